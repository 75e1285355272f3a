"""What a cascade, a smaller vocabulary and static int8 scales would save and cost, on the held-out debates."""

import json
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer

from benchmarks.field import peers
from checkworthy import Detector
from training.data import claimbuster, distil


def measure() -> dict[str, Any]:
    detector, texts = Detector.load("default", device="cpu"), claimbuster.hard_split().texts
    seen = claimbuster.labelled_rows(claimbuster.Options()).texts
    seen += distil.unlabelled_texts(seen)
    return {
        "cascade": _cascade(detector, texts),
        "vocabulary": _vocabulary(detector.model.encoding.tokenizer, seen, texts),
        "static_gap": _static_gap(detector, seen[::100], texts[::3]),
    }


def _cascade(detector: Detector, texts: list[str]) -> list[dict[str, float]]:
    """TF-IDF dismisses the sentences that it ranks lowest."""
    order = np.argsort(peers.tfidf().score(texts))
    flagged = np.array(detector.probabilities(texts))[order] >= detector.threshold
    tokens = np.array([len(found.ids) for found in detector.model.encoding.tokenizer.encode_batch(texts)])[order]
    return [
        {
            "dismissed": share,
            "tokens_saved": tokens[: int(share * len(texts))].sum() / tokens.sum(),
            "flags_lost": flagged[: int(share * len(texts))].sum() / flagged.sum(),
        }
        for share in (0.25, 0.5)
    ]


def _vocabulary(tokenizer: Tokenizer, seen: list[str], texts: list[str]) -> dict[str, float]:
    """Only single characters and the tokens of the training text are kept."""
    used = {token for found in tokenizer.encode_batch(seen) for token in found.tokens} | {"[UNK]"}
    settings = json.loads(tokenizer.to_str())
    whole = settings["model"]["vocab"]
    kept = {token: at for token, at in whole.items() if token in used or len(token.removeprefix("##")) == 1}
    settings["model"]["vocab"] = kept
    before, after = (
        sum(len(found.ids) for found in one.encode_batch(texts))
        for one in (tokenizer, Tokenizer.from_str(json.dumps(settings)))
    )
    return {"kept": len(kept) / len(whole), "more_tokens": after / before - 1}


def _static_gap(detector: Detector, sample: list[str], texts: list[str]) -> float:
    """The most that a score moves when each layer's input is rounded to 256 levels over a fixed range, in torch."""
    model = detector.model.in_torch()
    exact, ranges, rounding = model.probabilities(texts), {}, False

    def observe_or_round(layer: torch.nn.Module, inputs: tuple[torch.Tensor]) -> torch.Tensor:
        low, high = ranges.get(layer, (0.0, 0.0))
        if rounding:
            step = (high - low) / 255
            return (inputs[0].clamp(low, high) / step).round() * step
        ranges[layer] = (min(low, inputs[0].min().item()), max(high, inputs[0].max().item()))
        return inputs[0]

    for layer in model.torch.network.encoder.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(observe_or_round)
    model.probabilities(sample)
    rounding = True
    return float(np.abs(np.subtract(model.probabilities(texts), exact)).max())
