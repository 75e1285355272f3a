"""A model ready to compute: its encoding, a runtime for scores, and a torch network for gradients."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Protocol

import numpy as np
from tokenizers import Tokenizer

from checkworthy.artifacts import registry
from checkworthy.artifacts.artifact import LEXICON, TOKENIZER, Artifact
from checkworthy.artifacts.manifest import Manifest
from checkworthy.artifacts.weights import unpack
from checkworthy.errors import ModelError
from checkworthy.results import KINDS, Assessment
from checkworthy.runtimes import early_exit, onnx
from checkworthy.text.encoding import Encoding, Window, base_tokenizer

if TYPE_CHECKING:
    from checkworthy.runtimes.torch.runtime import TorchRuntime

_NEEDS_CONTEXT = 0.4
"""Below a half, since context that was not needed costs a reader less than context that was."""


class Runtime(Protocol):
    """Whatever computes a network: an ONNX graph or torch."""

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        """The network's raw outputs, a row for each window."""
        ...


class Model:
    """Turns texts into a network's outputs, and those into scores. A `prefilter` answers first for the obvious ones."""

    def __init__(
        self,
        manifest: Manifest,
        encoding: Encoding,
        load_torch: Callable[[], "TorchRuntime"],
        runtime: Runtime | None = None,
        prefilter: "Model | None" = None,
    ) -> None:
        self.manifest, self.encoding, self.prefilter = manifest, encoding, prefilter
        self._load_torch, self._lock = load_torch, threading.Lock()
        self._torch: TorchRuntime | None = None
        self.runtime: Runtime = runtime or self.torch

    @classmethod
    def open(cls, artifact: Artifact, device: str, threads: int) -> "Model":
        """The artifact's model on `device`, with the prefilter that its manifest names."""
        settings, prefilter = artifact.manifest.network, None
        if artifact.manifest.prefilter:
            prefilter = cls.open(registry.find(artifact.manifest.prefilter.model), device, threads)
            if prefilter.manifest.network.outputs != settings.outputs:
                raise ModelError(f"The model in {artifact.folder} does not have the outputs of its prefilter.")
        # Read now: the folder may be replaced by a newer model before the first explanation is asked for.
        stored = artifact.weights.read_bytes()
        try:
            runtime = onnx.runtime(settings, stored, threads) if device == "cpu" else None
            load_torch = partial(_load_torch, artifact.manifest, stored, device, threads)
            return cls(artifact.manifest, _encoding(artifact), load_torch, runtime, prefilter)
        except (KeyError, RuntimeError) as error:
            raise ModelError(f"The model in {artifact.folder} does not fit its manifest: {error}") from error

    @property
    def torch(self) -> "TorchRuntime":
        """The same weights in torch, loaded on first use."""
        with self._lock:
            self._torch = self._torch or self._load_torch()
            return self._torch

    def in_torch(self) -> "Model":
        """This model with its scores from torch too, which is what ONNX Runtime is checked against."""
        return Model(
            self.manifest, self.encoding, lambda: self.torch, prefilter=self.prefilter and self.prefilter.in_torch()
        )

    def log_odds(self, windows: Sequence[Window]) -> np.ndarray:
        return self.manifest.calibration.log_odds(self.runtime.outputs(windows)) if windows else np.zeros(0)

    def raw_outputs(self, texts: Sequence[str]) -> np.ndarray:
        """Every output of the network for each text, at its highest window."""
        highest = np.full((len(texts), self.manifest.network.outputs), -np.inf)
        if windows := self.encoding.windows(texts):
            np.maximum.at(highest, [window.owner for window in windows], self.runtime.outputs(windows))
        return highest

    def probabilities(self, texts: Sequence[str]) -> list[float]:
        """A text scores as its highest window does, and a blank one scores 0."""
        return [found.score for found in self.assess(texts)]

    def assess(self, texts: Sequence[str]) -> list[Assessment]:
        """Each text's score, with whatever else the model was trained to say."""
        distinct = [text for text in dict.fromkeys(texts) if text.strip()]
        outputs, ranking = self._prefiltered_outputs(distinct), self.manifest.ranking_outputs
        columns = [sigmoid(self.manifest.calibration.log_odds(outputs)).round(6).tolist()]
        if ranking:
            kinds = outputs[:, ranking.first_kind : ranking.first_kind + len(KINDS)].argmax(axis=1)
            columns += [
                sigmoid(outputs[:, ranking.assignable]).round(6).tolist(),
                [KINDS[kind] for kind in kinds],
                (sigmoid(outputs[:, ranking.needs_context]) >= _NEEDS_CONTEXT).tolist(),
            ]
        found = dict(zip(distinct, map(Assessment, *columns), strict=True))
        blank = Assessment(0.0, 0.0, "other", False) if ranking else Assessment(0.0)
        return [found.get(text, blank) for text in texts]

    def _prefiltered_outputs(self, texts: list[str]) -> np.ndarray:
        if not (self.prefilter and self.manifest.prefilter):
            return self.raw_outputs(texts)
        return early_exit.completed(
            self.prefilter.raw_outputs(texts),
            self.manifest.prefilter.below,
            lambda rows: self.raw_outputs([texts[row] for row in rows]),
        )


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    """Probabilities from log-odds, without overflow."""
    return np.exp(-np.logaddexp(0, -log_odds))


def _load_torch(manifest: Manifest, stored: bytes, device: str, threads: int) -> "TorchRuntime":
    from checkworthy.runtimes.torch.runtime import TorchRuntime

    return TorchRuntime.restore(manifest.network, unpack(stored), device, threads)


def _encoding(artifact: Artifact) -> Encoding:
    settings, lexicon = artifact.manifest.network, None
    if path := artifact.file(LEXICON):
        from checkworthy.text.posts.lexicon import Lexicon

        lexicon = Lexicon.from_json(path.read_text(encoding="utf-8"))
    if path := artifact.file(TOKENIZER):
        tokenizer = Tokenizer.from_file(str(path))
    else:
        tokenizer = base_tokenizer(settings.base_folder())
    return Encoding(tokenizer, artifact.manifest.text, lexicon)
