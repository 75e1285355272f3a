"""Trains the judge's network, and with it the English encoder."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from checkworthy.same_claim import network
from checkworthy.same_claim.encoder import Encoder
from checkworthy.same_claim.reading import TRAITS, keys_and_traits
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.wording import Wording
from training.same_claim.pairs import TARGETS, Pair
from training.same_claim.states import States

WIDTH, PAIRS_OF_A_GROUP, PAIRS_OF_A_BATCH = 128, 12, 108
ENCODER_RATE, NETWORK_RATE, WARM_UP = 1.2e-4, 1e-3, 0.05
NEARNESS, SHARPNESS = 0.4, 20
"""The weight of a second loss, which makes a claim's wordings nearer than any other text, and its scale on cosines."""
CHANCE_OF = {"checked": 1.7, "headline": 3.0, "edited": 0.7}
"""Of a pair's being drawn from its group, where the rest have 1. One that is not `other` has 2.5 times that."""
_PARTS = 3
"""A batch runs in parts of about one length, so that little is padding."""

log = logging.getLogger(__name__)


class Text(NamedTuple):
    """A row to a token."""

    ids: Tensor
    keys: Tensor
    traits: Tensor
    embeddings: Tensor


class Trainable(network.Network):
    """The network on torch's tensors."""

    def __init__(self, width_of_states: int) -> None:
        shapes = {
            "senses": (width_of_states, WIDTH),
            "compared": (3 * WIDTH, WIDTH),
            "facts": (6 + 5 * TRAITS, WIDTH),
            "pair": (4 * WIDTH + 1, WIDTH),
            "out": (WIDTH, 3),
        }
        for layer in range(network.LAYERS):
            shapes |= {f"{layer}.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value", "attended")}
            shapes |= {f"{layer}.widen": (WIDTH, 2 * WIDTH), f"{layer}.narrow": (2 * WIDTH, WIDTH)}
        layers = {name: torch.nn.Linear(*shape) for name, shape in shapes.items()}
        weights = {f"{name}.{part}": own for name, layer in layers.items() for part, own in layer.named_parameters()}
        first = {"partners": torch.tensor([8.0, 2, 2]), "falloff": torch.tensor([1, 0.3, 0.1, 0]).reshape(-1, 1, 1)}
        super().__init__(weights | {name: torch.nn.Parameter(values) for name, values in first.items()})

    def linear(self, values: Tensor, name: str) -> Tensor:
        return functional.linear(values, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def joined(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(list(parts), dim=-1)

    def highest(self, values: Tensor, axis: int) -> Tensor:
        return values.max(dim=axis, keepdim=True).values

    def rectified(self, values: Tensor) -> Tensor:
        return values.relu()

    def softmax(self, values: Tensor) -> Tensor:
        return values.softmax(dim=-1)

    def normalised(self, values: Tensor) -> Tensor:
        return functional.layer_norm(values, values.shape[-1:])

    def distances(self, length: int) -> Tensor:
        return torch.from_numpy(super().distances(length))


def texts_of(pairs: Sequence[Pair], encoder: Encoder) -> dict[Statement, Text]:
    texts = {}
    for said in dict.fromkeys(statement for pair in pairs for statement in pair[:2]):
        (tokens,) = encoder.tokens([said.text])
        described = keys_and_traits(Wording.of(said.text, said.language), tokens)
        ids, keys, traits, embeddings = map(torch.from_numpy, (tokens.ids, *described, tokens.embeddings))
        texts[said] = Text(ids, keys, traits, functional.normalize(embeddings).bfloat16())
    return texts


def train(
    judge: Trainable,
    pairs: Sequence[Pair],
    texts: dict[Statement, Text],
    states: States,
    encoder_weights: Sequence[Tensor],
    epochs: float,
    share_of_rates: float = 1,
) -> None:
    """An epoch draws some pairs from each group."""
    batches = list(_batches(pairs, epochs))
    weights = [*encoder_weights, *judge.weights.values()]
    rates = [(list(judge.weights.values()), NETWORK_RATE), (list(encoder_weights), ENCODER_RATE)]
    optimiser = torch.optim.AdamW(
        [{"params": own, "lr": rate * share_of_rates} for own, rate in rates], betas=(0.9, 0.98), fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / len(batches) / WARM_UP, (1 - step / len(batches)) / (1 - WARM_UP))
    )
    losses = []
    for step, batch in enumerate(batches, 1):
        found, vectors, places = forward(judge, batch, texts, states)
        targets = torch.tensor([TARGETS[pair.label] for pair in batch])
        known = ~targets.isnan()
        loss = functional.binary_cross_entropy_with_logits(found[known], targets[known])
        (loss + NEARNESS * _nearness_loss(batch, vectors, places) if encoder_weights else loss).backward()
        torch.nn.utils.clip_grad_norm_(weights, 1, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0:
            log.info("Step %d of %d: loss %.3f", step, len(batches), np.mean(losses[-100:]))


@torch.autocast("cpu", torch.bfloat16)
def forward(
    judge: Trainable, batch: Sequence[Pair], texts: dict[Statement, Text], states: States
) -> tuple[Tensor, Tensor, Tensor]:
    """Each pair's log-odds, a vector for each different text, and the places of each pair's two among those."""
    said = sorted(dict.fromkeys(one for pair in batch for one in pair[:2]), key=lambda one: len(texts[one].ids))
    own, place_of = [texts[one] for one in said], {one: place for place, one in enumerate(said)}
    lengths, read = torch.tensor([len(text.ids) for text in own]), states([text.ids for text in own])
    vectors = functional.normalize(read.sum(dim=1, dtype=torch.float32))
    _, keys, traits, embeddings = (pad_sequence(list(rows), batch_first=True) for rows in zip(*own, strict=True))
    present = (torch.arange(read.shape[1]) < lengths[:, None])[..., None]
    columns = judge.senses(read), traits.bfloat16(), present.bfloat16(), functional.normalize(read, dim=2)
    places = torch.tensor([[place_of[one] for one in pair[:2]] for pair in batch])
    # The shorter text of each pair goes first, and is padded less.
    shorter_first, order, found = places.sort().values, lengths[places].sum(dim=1).argsort(), []
    for rows in shorter_first[order].chunk(_PARTS):
        one, other = (
            [column[:, : lengths[some].max()].index_select(0, some) for column in (*columns, embeddings, keys)]
            for some in rows.T
        )
        likeness = network.Likeness(
            one[3] @ other[3].mT,
            one[4] @ other[4].mT,
            (one[5][:, :, None] == other[5][:, None]).bfloat16(),
            vectors[rows].prod(dim=1).sum(dim=1)[:, None, None],
        )
        found.append(judge.log_odds(network.Side(*one[:3]), network.Side(*other[:3]), likeness))
    log_odds = torch.cat(found)[order.argsort()].float()
    return torch.where(places[:, :1] > places[:, 1:], log_odds[:, [1, 0, 2, 3]], log_odds), vectors, places


def _nearness_loss(batch: Sequence[Pair], vectors: Tensor, places: Tensor) -> Tensor:
    """A text's rivals are those of other groups, and those of its own that were labelled as another claim."""
    alike = torch.tensor([pair.label != "other" for pair in batch])
    numbers, groups = (
        {pair.group: number for number, pair in enumerate(batch)},
        torch.zeros(len(vectors), dtype=torch.long),
    )
    groups[places] = torch.tensor([numbers[pair.group] for pair in batch])[:, None]
    rivals, cosines = groups[:, None] != groups, SHARPNESS * vectors @ vectors.T
    rivals[*places[~alike & torch.tensor([pair.kind != "edited" for pair in batch])].T] = True
    nearest_rival = cosines.masked_fill(~(rivals | rivals.T), -SHARPNESS).logsumexp(dim=1)
    return functional.softplus(nearest_rival[places[alike]] - cosines[*places[alike].T][:, None]).mean()


def _batches(pairs: Sequence[Pair], epochs: float) -> Iterator[list[Pair]]:
    random, groups = Random(0), defaultdict(list)
    for pair in pairs:
        groups[pair.group].append(pair)

    def lot(pair: Pair) -> float:
        return random.expovariate(CHANCE_OF.get(pair.kind, 1) * (1 if pair.label == "other" else 2.5))

    turns = [group for _ in range(int(epochs) + 1) for group in random.sample(list(groups.values()), len(groups))]
    batch: list[Pair] = []
    for group in turns[: int(epochs * len(groups))]:
        batch += sorted(group, key=lot)[:PAIRS_OF_A_GROUP]
        if len(batch) >= PAIRS_OF_A_BATCH:
            yield batch
            batch = []
