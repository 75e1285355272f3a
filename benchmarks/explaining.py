"""Reduction with `bilstm` against a plain Captum loop that takes one sentence at a time."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from captum.attr import LayerIntegratedGradients

from benchmarks import common
from checkworthy import Detector
from checkworthy.explain.gradients import ROUNDS, TOLERANCE, TokenWeights
from checkworthy.runtimes.model import Model

CAPTUM_DEFAULT = [("gausslegendre", 50)]


def plain_weights(model: Model, text: str, rounds: Sequence[tuple[str, int]]) -> np.ndarray:
    """Each word's attribution, after as many of the rounds as it takes to be within the tolerance."""
    window = model.encoding.windows([text], origins=True)[0]
    ids, mask, features = model.torch.tensors([window])
    origins, layer = np.array(window.origins, dtype=int), torch.nn.Identity()
    embeddings = model.torch.network.embed(ids)
    baseline = embeddings * torch.from_numpy(origins < 0)[:, None]

    def forward(embeddings: torch.Tensor, mask: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        return model.torch.forward(layer(embeddings), mask, features)[:, 0] * model.manifest.calibration.scale

    change = (forward(embeddings, mask, features) - forward(baseline, mask, features)).item()
    captum, tokens = LayerIntegratedGradients(forward, layer), None
    for method, steps in rounds:
        found = (
            captum.attribute(embeddings, baseline, None, (mask, features), steps, method).sum(-1)[0].detach().numpy()
        )
        tokens = found if tokens is None else (tokens + found) / 2
        if TokenWeights(tokens, change).error < TOLERANCE:
            break
    spans = (match.span() for match in re.finditer(r"\S+", text))
    return np.array([tokens[(origins >= start) & (origins < end)].sum(dtype=float) for start, end in spans]).round(5)


def plain_reduction(model: Model, text: str, threshold: float) -> str:
    flagged, words = model.probabilities([text])[0] >= threshold, text.split()
    kept = list(range(len(words)))
    for word in np.argsort(plain_weights(model, text, ROUNDS) * (1 if flagged else -1), kind="stable"):
        shorter = [position for position in kept if position != word]
        if (model.probabilities([" ".join(words[position] for position in shorter)])[0] >= threshold) != flagged:
            break
        kept = shorter
    return " ".join(words[position] for position in kept)


def reduction(texts: list[str]) -> dict[str, float]:
    detector = Detector.load("bilstm", device="cpu")
    in_torch = detector.model.in_torch()
    sample = [text for text in texts if 0 < len(re.findall(r"\w+", text)) < 50][::6]
    detector.explain(sample[:1])
    ours, results = common.timed(lambda: detector.explain(sample, attribute=False))
    plain, reduced = common.timed(lambda: [plain_reduction(in_torch, text, detector.threshold) for text in sample])
    same = sum(result.reduced.text == text for result, text in zip(results, reduced, strict=True))
    return common.compared(len(sample), ours, plain) | {"same_output": same}


if __name__ == "__main__":
    common.save("explaining", {"reduction": reduction(common.debate_texts())})
