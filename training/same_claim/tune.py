"""Trains the English encoder further, so that a claim's other wordings come nearer than other claims on its subject."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from torch.nn.functional import cross_entropy, normalize
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from checkworthy.same_claim import network
from training.same_claim.pairs import TARGETS, Pair

EPOCHS, BATCH, RATE, SHARPNESS = 2, 32, 5e-5, 20
PAIRS_OF_A_GROUP = 2
KEPT = 0.7
"""Of the change in each weight. Going back part of the way keeps what the encoder knew of other subjects."""
_AT_ONCE = 32


def tune(base: Path, pairs: Sequence[Pair], folder: Path) -> None:
    """Each text has to pick out its partner from a batch of others, among them one that was labelled as near it."""
    torch.manual_seed(0)
    random, model, tokenizer = Random(0), AutoModel.from_pretrained(base), AutoTokenizer.from_pretrained(base)
    model.embeddings.requires_grad_(False)
    alike, rivals = defaultdict(list), defaultdict(list)
    for one, other, label, _, group in pairs:
        if TARGETS[label][network.SHARED]:
            alike[group].append((one.text, other.text))
        elif label == "other":
            rivals[one.text].append(other.text)
            rivals[other.text].append(one.text)
    # A batch has no two pairs of one group, which would be taken for different claims.
    rounds = [
        [random.choice(found) for found in alike.values() if len(found) > turn]
        for _ in range(EPOCHS)
        for turn in range(PAIRS_OF_A_GROUP)
    ]
    batches = [
        mixed[start : start + BATCH]
        for mixed in (random.sample(each, len(each)) for each in rounds)
        for start in range(0, len(mixed), BATCH)
    ]
    optimiser = torch.optim.AdamW([each for each in model.parameters() if each.requires_grad], RATE, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        hard = [random.choice(near) for one, other in batch if (near := rivals[one] + rivals[other])]
        vectors = _embedded(model, tokenizer, [one for one, _ in batch] + [other for _, other in batch] + hard)
        own = torch.arange(2 * len(batch))
        cosines = (vectors[own] @ vectors.T).index_put((own, own), torch.tensor(-1.0))
        cross_entropy(SHARPNESS * cosines, own.roll(len(batch))).backward()
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
    untrained = AutoModel.from_pretrained(base).state_dict()
    model.load_state_dict({name: untrained[name].lerp(values, KEPT) for name, values in model.state_dict().items()})
    model.save_pretrained(folder)
    for name in ("config.json", "tokenizer.json"):
        (folder / name).write_bytes((base / name).read_bytes())


def _embedded(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, texts: Sequence[str]) -> torch.Tensor:
    order, parts = torch.tensor([len(text) for text in texts]).argsort(), []
    for some in order.split(_AT_ONCE):
        tokens = tokenizer([texts[n] for n in some], padding=True, truncation=True, max_length=64, return_tensors="pt")
        with torch.autocast("cpu", torch.bfloat16):
            states = model(**tokens).last_hidden_state
        parts.append((states.float() * tokens["attention_mask"][..., None]).sum(dim=1))
    return normalize(torch.cat(parts))[order.argsort()]
