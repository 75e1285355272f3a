"""Runs a network in torch: on a GPU, for gradients, and for architectures that have no ONNX graph."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from copy import deepcopy
from functools import cached_property, partial
from typing import TypeVar

import numpy as np
import torch
from torch import nn

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.artifacts.weights import Weights
from checkworthy.runtimes.batching import by_length, in_given_order, pad
from checkworthy.runtimes.hardware import GpuMemoryError, has_bfloat16
from checkworthy.runtimes.torch import networks
from checkworthy.runtimes.torch.networks import Network
from checkworthy.runtimes.torch.sharing import move
from checkworthy.text.encoding import Window

T = TypeVar("T")

_TOKEN_BUDGETS = {"cpu": 1024, "cuda": 32768}
_REFUSED_MEMORY = ("out of memory", "_STATUS_ALLOC_FAILED")
"""How torch, CUDA itself, cuBLAS and cuDNN say it. Only torch's own error has a type to tell it by."""


class TorchRuntime:
    """A network on a device. `half` is the type that matrix products run in; without it they run in float32."""

    def __init__(self, network: Network, device: str, half: torch.dtype | None = None) -> None:
        self.network, self.device, self.half = network, device, half
        self.token_budget = _TOKEN_BUDGETS[device]
        self.within_memory(partial(move, network, device))

    @classmethod
    def restore(cls, settings: NetworkSettings, weights: Weights, device: str, threads: int) -> "TorchRuntime":
        """A stored network, ready to score in float32. In less, a GPU's rounding makes a score depend on its batch."""
        torch.set_num_threads(threads)
        if device == "cuda":
            torch.backends.cudnn.allow_tf32 = False  # LSTMs and convolutions would keep no more bits than float16.
        return cls(networks.restore(settings, weights), device)

    @cached_property
    def rough(self) -> "TorchRuntime":
        """An encoder in bfloat16, states and all, which takes a third of the time. Any other network as it is."""
        if self.half or not hasattr(self.network, "encoder") or not has_bfloat16(self.device):
            return self
        same = {id(parameter): parameter for parameter in self.network.parameters()}
        twin = TorchRuntime(deepcopy(self.network, same), self.device, torch.bfloat16)
        twin.pass_states_in_half()
        twin.network.tune_for_gradients()
        if not hasattr(self.network.encoder, "shared_base"):  # A copy of a base would be too large.
            for layer in twin.network.modules():
                if isinstance(layer, nn.Linear):
                    layer.weight = nn.Parameter(layer.weight.bfloat16(), requires_grad=False)
        return twin

    def pass_states_in_half(self) -> AbstractContextManager[object]:
        """Keep an encoder's states in `half` between its layers, for good or until the context that this gives ends."""
        embeddings, half = dict(self.network.named_modules()).get("encoder.embeddings"), self.half
        if not (embeddings and half and self.device == "cpu"):  # A GPU's autocast turns them back at each layer norm.
            return nullcontext()
        return embeddings.register_forward_hook(lambda _, __, states: states.to(half))

    def within_memory(self, work: Callable[[], T]) -> T:
        """What `work` gives. Each time that the GPU runs out of memory, it starts again with smaller batches."""
        try:
            while True:
                try:
                    return work()
                except RuntimeError as error:
                    if not any(words in str(error) for words in _REFUSED_MEMORY):
                        raise
                torch.cuda.empty_cache()  # Only now: the error's traceback held the failed batch's tensors.
                if self.token_budget == 1:
                    raise GpuMemoryError(
                        "The GPU is out of memory, even for one text at a time. "
                        "Stop other programs that use it, or choose a smaller model or the device cpu."
                    )
                self.token_budget = max(1, self.token_budget // 4)
        finally:
            self.token_budget = _TOKEN_BUDGETS[self.device]

    def batches(self, windows: Sequence[Window], copies: int = 1) -> list[list[int]]:
        """Positions of windows that can run together, when each is to be run `copies` times."""
        return list(by_length(windows, self.token_budget // copies, padded=self.network.ignores_padding))

    def tensors(self, windows: Sequence[Window]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Token ids, their mask, and each window's features (none, for most models)."""
        features = np.array([() if window.features is None else window.features for window in windows], np.float32)
        ids, mask, extra = (torch.from_numpy(array).to(self.device) for array in (*pad(windows), features))
        return ids, mask, extra

    def precision(self) -> torch.autocast:
        """The context in which matrix products run in `half`."""
        return torch.autocast(self.device, self.half, enabled=self.half is not None)

    def forward(self, embeddings: torch.Tensor, mask: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        """Raw outputs in float32, from embeddings that the caller may have changed or wants gradients for."""
        with self.precision():
            return self.network(embeddings, mask, features).float()

    def run(self, windows: Sequence[Window]) -> torch.Tensor:
        """Raw outputs for windows that make one batch."""
        ids, mask, features = self.tensors(windows)
        return self.forward(self.network.embed(ids), mask, features)

    def outputs(self, windows: Sequence[Window]) -> np.ndarray:
        """Raw outputs for any number of windows, a row for each, in the order given."""
        return self.within_memory(partial(self._outputs, windows))

    @torch.no_grad()
    def _outputs(self, windows: Sequence[Window]) -> np.ndarray:
        batches = self.batches(windows)
        answers = (self.network.answer(self.run([windows[i] for i in batch])) for batch in batches)
        return in_given_order(batches, [answer.cpu().numpy() for answer in answers])
