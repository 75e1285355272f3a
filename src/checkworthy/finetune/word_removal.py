"""How training texts are reduced: the procedure that comes nearest to the data of Sheikhi et al. (2023).

It is not the order of `explain.reduction`, which keeps the words that most support the label and so leaves one word of
nearly every claim. docs/input-reduction.md compares the candidates.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from captum.attr import IntegratedGradients

from checkworthy.runtimes.model import Model
from checkworthy.text.encoding import Window

_STEPS = 10
"""Of the integral. Only the order of the words is read from it, so it need not be exact."""


@dataclass(frozen=True)
class Procedure:
    """The choices that the paper leaves open. The defaults are those nearest to its data."""

    importance: Callable[[np.ndarray, bool], np.ndarray] = lambda attributions, _: np.abs(attributions)
    """From the words' attributions to the positive class, and the predicted label. The lowest goes first."""
    of_probability: bool = True
    """Whether the probability is attributed, as in the paper's formula, or the log-odds."""
    recompute: bool = False
    """Whether the attributions are computed again after each removal."""


@dataclass(frozen=True, slots=True)
class _Word:
    text: str
    ids: list[int]


def remove_words(reducer: Model, texts: Sequence[str], procedure: Procedure) -> list[str]:
    """What is left of each text when one more removal would change the label that a textCNN or BiLSTM gives it.

    The label is that of a probability of 0.5, and no words at all are no claim. A text is cut to the reducer's window.
    """
    kept = [_words(reducer, text) for text in texts]
    labels = _labels(reducer, kept)
    active = [position for position, words in enumerate(kept) if words]
    importance: dict[int, np.ndarray] = {}
    while active:
        if procedure.recompute or not importance:
            found = _attributions(reducer, [kept[position] for position in active], procedure.of_probability)
            importance = {i: procedure.importance(each, labels[i]) for i, each in zip(active, found, strict=True)}
        least = {i: int(importance[i].argmin()) for i in active}
        shorter = [kept[i][:place] + kept[i][place + 1 :] for i, place in least.items()]
        active = []
        for (i, place), words, label in zip(least.items(), shorter, _labels(reducer, shorter), strict=True):
            if label == labels[i]:
                kept[i], importance[i] = words, np.delete(importance[i], place)
                if words:
                    active.append(i)
    return [" ".join(word.text for word in words) for words in kept]


def _words(reducer: Model, text: str) -> list[_Word]:
    """These networks' tokens never cross a space, so a word has the same ones wherever it stands."""
    words, room = [], reducer.manifest.text.window
    for word in text.split():
        if room and (ids := reducer.encoding.tokenizer.encode(word).ids[:room]):
            words.append(_Word(word, ids))
            room -= len(ids)
    return words


def _window(words: Sequence[_Word]) -> Window:
    return Window(0, [token for word in words for token in word.ids])


def _labels(reducer: Model, texts: Sequence[Sequence[_Word]]) -> list[bool]:
    log_odds = iter(reducer.log_odds([_window(words) for words in texts if words]))
    return [bool(words and next(log_odds) >= 0) for words in texts]


def _attributions(reducer: Model, texts: Sequence[Sequence[_Word]], of_probability: bool) -> list[np.ndarray]:
    """Integrated gradients from zero embeddings, summed over each word's tokens and their dimensions."""
    runtime, calibration = reducer.torch, reducer.manifest.calibration

    def output(shares: torch.Tensor, embeddings: torch.Tensor, *rest: torch.Tensor) -> torch.Tensor:
        outputs = runtime.forward(embeddings * shares.unsqueeze(-1), *rest)
        log_odds = outputs[:, calibration.output] * calibration.scale + calibration.bias
        return log_odds.sigmoid() if of_probability else log_odds

    windows, found = [_window(words) for words in texts], {}
    for batch in runtime.batches(windows):
        ids, mask, features = runtime.tensors([windows[position] for position in batch])
        given = (runtime.network.embed(ids).detach(), mask, features)
        rows = IntegratedGradients(output).attribute(
            mask.float(),
            additional_forward_args=given,
            n_steps=_STEPS,
            method="riemann_middle",
            internal_batch_size=2 * len(batch),
        )
        for position, row in zip(batch, rows.detach().cpu().numpy(), strict=True):
            lengths = np.array([len(word.ids) for word in texts[position]])
            found[position] = np.add.reduceat(row, lengths.cumsum() - lengths)
    return [found[position] for position in range(len(texts))]
