"""Where training gets its tokens' states: from an encoder that learns too, or from one that stays as it is."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AttentionInterface, BertModel

from checkworthy.same_claim.encoder import Encoder

States = Callable[[Sequence[Tensor]], Tensor]
"""From the ids of texts, shortest first, to their states, padded with zeros."""

_FROZEN_LAYERS, _PARTS, _ROUND = 2, 5, 64


def learner(base: Path) -> BertModel:
    """Without dropout, which on a CPU would take a third of the time."""
    AttentionInterface.register("within_texts", _within_texts)
    model = BertModel.from_pretrained(
        base, hidden_dropout_prob=0, attn_implementation="within_texts", add_pooling_layer=False
    )
    for part in (model.embeddings, *model.encoder.layer[:_FROZEN_LAYERS]):
        part.requires_grad_(False)
    return model


def learning(model: BertModel) -> States:
    """The texts run as one row with no padding between them, of a round length so that kernels are used again."""

    def states(ids: Sequence[Tensor]) -> Tensor:
        row = [*ids, torch.zeros(_ROUND - sum(map(len, ids)) % _ROUND, dtype=torch.long)]
        lengths = list(map(len, row))
        places = torch.cat([torch.arange(length) for length in lengths])
        tokens = torch.cat(row)[None]
        hidden = model.embeddings(tokens, torch.zeros_like(tokens), places[None]).bfloat16()
        return _padded(model.encoder(hidden, lengths=lengths).last_hidden_state[0], lengths[:-1])[0]

    return states


def frozen(encoder: Encoder, ids: Sequence[Tensor]) -> States:
    known: dict[Tensor, Tensor] = {}
    by_length = sorted(ids, key=len)
    for start in range(0, len(ids), 2_000):
        some = by_length[start : start + 2_000]
        found = encoder.states((own.tolist() for own in some), torch.get_num_threads())
        known |= {own: torch.from_numpy(states).bfloat16() for own, states in zip(some, found, strict=True)}
    return lambda some: pad_sequence([known[own] for own in some], batch_first=True)


def _within_texts(_: Any, query: Tensor, key: Tensor, value: Tensor, *__: Any, **given: Any) -> tuple[Tensor, None]:
    """Attention over such a row, in parts of about one length."""
    *lengths, spare = given["lengths"]
    step = len(lengths) // _PARTS + 1
    parts = [lengths[start : start + step] for start in range(0, len(lengths), step)]
    rows = torch.stack([each[0].transpose(0, 1) for each in (query * given["scaling"], key, value)], dim=1)
    *pieces, rest = rows.split([*map(sum, parts), spare])
    read = []
    for piece, own in zip(pieces, parts, strict=True):
        padded, present = _padded(piece, own)
        queries, keys, values = padded.permute(2, 0, 3, 1, 4).contiguous()
        shares = (queries @ keys.mT - (1e4 * ~present[:, None, None]).bfloat16()).softmax(dim=-1)
        read.append((shares @ values).transpose(1, 2).flatten(0, 1).index_select(0, present.flatten().nonzero()[:, 0]))
    return torch.cat([*read, rest[:, 0]])[None], None


def _padded(rows: Tensor, lengths: Sequence[int]) -> tuple[Tensor, Tensor]:
    """Texts that follow one another in `rows`, each in a row of its own; and which places hold a token."""
    present = torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]
    padded = rows.new_zeros(present.numel(), *rows.shape[1:])
    padded = padded.index_copy(0, present.flatten().nonzero()[:, 0], rows[: sum(lengths)])
    return padded.unflatten(0, present.shape), present
