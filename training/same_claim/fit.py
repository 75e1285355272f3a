"""Trains the judge's network on pairs that a frozen encoder has read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, dropout
from torch.nn.utils.rnn import pad_sequence

from checkworthy.same_claim import network
from checkworthy.same_claim.alignment import Reading, aligned
from checkworthy.same_claim.encoder import Encoder
from checkworthy.same_claim.statement import Statement
from training.same_claim.pairs import TARGETS, Pair

COMPONENTS, SENSES, WORD_WIDTH, PAIR_WIDTH = 64, 8, 32, 32
BATCH, RATE, DECAY, DROPOUT = 96, 0.006, 0.05, 0.3
WEIGHT_OF = {
    "mined": 1.0,
    "checked": 1.0,
    "mistaken": 2.0,
    "grouped": 0.6,
    "reworded": 1.0,
    "written": 0.3,
    "edited": 0.2,
}

Weights = dict[str, torch.Tensor]
Batch = tuple[list[int], list[dict[str, torch.Tensor]]]


class Examples(NamedTuple):
    """Aligned pairs. Their words' states are cut to the `components` along which they vary most."""

    pairs: Sequence[Pair]
    sides: list[list[dict[str, torch.Tensor]]]
    components: np.ndarray
    scales: dict[str, tuple[torch.Tensor, torch.Tensor]]
    """The mean and the spread that were taken out of each feature."""

    @classmethod
    def of(cls, pairs: Sequence[Pair], encoder: Encoder) -> "Examples":
        statements = list(dict.fromkeys(statement for pair in pairs for statement in pair[:2]))
        readings: dict[Statement, Reading] = {}
        for start in range(0, len(statements), 2_000):
            some = statements[start : start + 2_000]
            tokens = encoder.tokens([statement.text for statement in some], torch.get_num_threads())
            readings |= dict(zip(some, map(Reading.of, some, tokens), strict=True))
        sample = np.vstack([reading.states for reading in list(readings.values())[::5]]).astype(np.float32)
        variances, axes = np.linalg.eigh(sample.T @ sample / len(sample))
        components = (axes / np.sqrt(variances.clip(1e-6)))[:, -COMPONENTS:].astype(np.float32)
        sides = [
            [
                {name: torch.from_numpy(getattr(side, name)) for name in ("words", "partners", "whole")}
                | {"states": torch.from_numpy(readings[statement].states @ components)}
                for side, statement in zip(aligned(readings[pair.one], readings[pair.other]), pair[:2], strict=True)
            ]
            for pair in pairs
        ]
        scales = {}
        for name in ("words", "whole"):
            spread, mean = torch.std_mean(torch.vstack([side[name] for both in sides for side in both]), dim=0)
            scales[name] = mean, spread + 0.1
            for side in (side for both in sides for side in both):
                side[name] = (side[name] - mean) / (spread + 0.1)
        return cls(pairs, sides, components, scales)

    def batches(self, places: Sequence[int], random: np.random.Generator) -> list[Batch]:
        """Of pairs of about one length."""
        order = sorted(places, key=lambda n: max(len(side["words"]) for side in self.sides[n]) + 8 * random.random())
        groups = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        return [(group, [_padded([self.sides[n][which] for n in group]) for which in (0, 1)]) for group in groups]


def trained(examples: Examples, places: Sequence[int], networks: int, epochs: int, seed: int = 0) -> Weights:
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    weights, batches = _initial(examples.sides[0][0], networks), examples.batches(places, random)
    targets = torch.tensor([TARGETS[pair.label] for pair in examples.pairs], dtype=torch.float32)[:, None]
    worth = torch.tensor([WEIGHT_OF[pair.kind] for pair in examples.pairs])[:, None, None]
    optimiser = torch.optim.AdamW(weights.values(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=epochs * len(batches), pct_start=0.1)
    for _ in range(epochs):
        for number in random.permutation(len(batches)):
            group, sides = batches[number]
            found = _log_odds(weights, sides, DROPOUT)
            binary_cross_entropy_with_logits(found, targets[group].expand_as(found), worth[group]).backward()
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
    return weights


@torch.no_grad()
def probabilities(weights: Weights, examples: Examples, places: Sequence[int]) -> np.ndarray:
    found = np.zeros((len(examples.pairs), 4))
    for group, sides in examples.batches(places, np.random.default_rng(0)):
        found[group] = _log_odds(weights, sides, 0).mean(dim=1).sigmoid()
    return found[places]


def exported(weights: Weights, examples: Examples) -> dict[str, np.ndarray]:
    """Weights that take features and states as they come."""
    plain = {name: values.detach() for name, values in weights.items()}
    for name, (mean, spread) in examples.scales.items():
        plain[name] = plain[name] / spread[:, None]
        shift = mean[None] @ plain[name]
        plain[f"{name}_bias"] = plain[f"{name}_bias"] - shift
    plain["projection"] = torch.from_numpy(examples.components) @ plain["projection"]
    return {name: values.contiguous().numpy() for name, values in plain.items()}


def _log_odds(weights: Weights, sides: list[dict[str, torch.Tensor]], dropped: float) -> torch.Tensor:
    senses = [side["states"] @ dropout(weights["projection"], dropped) for side in sides]
    summaries = [
        network.summary(
            torch, weights, side | {"senses": own, "partner_senses": others.take_along_dim(side["partners"], 2)}
        )
        for side, own, others in zip(sides, senses, senses[::-1], strict=True)
    ]
    return network.log_odds(torch, weights, *(dropout(summary, dropped / 3) for summary in summaries))


def _padded(sides: list[dict[str, torch.Tensor]]) -> dict[str, torch.Tensor]:
    """Each has an axis for the pairs, and one of length 1 for the networks."""
    batch = {name: pad_sequence([side[name] for side in sides], batch_first=True)[:, None] for name in sides[0]}
    mask = pad_sequence([torch.ones(len(side["words"]), 1) for side in sides], batch_first=True)[:, None]
    return batch | {"mask": mask, "partners": batch["partners"][..., None], "whole": batch["whole"][:, :, None]}


def _initial(side: dict[str, torch.Tensor], networks: int) -> Weights:
    shapes = {
        "projection": (COMPONENTS, SENSES),
        "words": (side["words"].shape[1], WORD_WIDTH),
        "senses": (3 * SENSES, WORD_WIDTH),
        "words_bias": (1, WORD_WIDTH),
        "hidden": (WORD_WIDTH, WORD_WIDTH),
        "hidden_bias": (1, WORD_WIDTH),
        "pooled": (3 * WORD_WIDTH, 2 * PAIR_WIDTH),
        "whole": (len(side["whole"]), 2 * PAIR_WIDTH),
        "whole_bias": (1, 2 * PAIR_WIDTH),
        "out": (PAIR_WIDTH, 3),
        "out_bias": (1, 3),
    }
    scale = {name: 0.1 if name == "projection" or name.endswith("bias") else 0.7 for name in shapes}
    return {
        name: (scale[name] * torch.randn(networks, *shape) / shape[0] ** 0.5).requires_grad_()
        for name, shape in shapes.items()
    }
