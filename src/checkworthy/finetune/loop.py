"""The training loop. A run that is stopped and resumed ends with the same weights as one that was not."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from checkworthy.finetune import vocabulary_steps
from checkworthy.finetune.recipe import Fit
from checkworthy.finetune.rows import Rows
from checkworthy.runtimes.torch.runtime import TorchRuntime
from checkworthy.text.encoding import Window

CHECKPOINT_SECONDS = 120.0
_EXIT_WEIGHT = 0.2
"""An early exit only has to know the obvious, so it must not bend the lower layers to its own needs."""


@dataclass(frozen=True)
class Encoded:
    """Rows with the one window of each that training reads."""

    rows: Rows
    windows: list[Window]
    output_weights: tuple[float, ...] = (1.0,)

    def loss(self, outputs: torch.Tensor, positions: Sequence[int]) -> torch.Tensor:
        """Cross-entropy, weighted and summed over the labels that are known."""
        targets = torch.from_numpy(self.rows.targets[positions]).to(outputs.device)
        weights = torch.from_numpy(self.rows.weights[positions]).to(outputs.device).unsqueeze(1) * ~targets.isnan()
        weights = weights * weights.new_tensor(self.output_weights)
        loss = partial(binary_cross_entropy_with_logits, target=targets.nan_to_num(), weight=weights, reduction="sum")
        head, *early = outputs.split(targets.shape[1], dim=1)
        return loss(head) + _EXIT_WEIGHT * sum(map(loss, early))


def run_loop(
    runtime: TorchRuntime,
    data: Encoded,
    held_out: Encoded | None,
    fit: Fit,
    checkpoint: Path | None,
    progress: Callable[[int, int], None],
) -> None:
    """Train the network in place, resuming from `checkpoint` if it exists."""
    parameters = [parameter for parameter in runtime.network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, fit.learning_rate, weight_decay=fit.weight_decay, fused=True)
    per_epoch = math.ceil(len(data.rows) / fit.batch_size)
    total = per_epoch * fit.epochs
    state: dict[str, Any] = {"step": 0, "kept": [], "lowest_loss": math.inf}
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, map_location=runtime.device, weights_only=True)
        _assign(parameters, state.pop("parameters"))
        optimiser.load_state_dict(state.pop("optimiser"))

    saved = time.monotonic()
    for step, batch in enumerate(_batches(data.windows, fit), 1):
        if step <= state["step"]:
            continue
        torch.manual_seed(fit.seed * 1_000_003 + step)
        optimiser.param_groups[0]["lr"] = fit.learning_rate * _schedule(step, total, fit.warmup)
        _backward(runtime, data, batch)
        if fit.clip:
            torch.nn.utils.clip_grad_norm_(parameters, fit.clip, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        state["step"] = step

        if fit.keep == "best" and held_out and step % per_epoch == 0:
            loss = _held_out_loss(runtime, held_out)
            if loss < state["lowest_loss"]:
                state["lowest_loss"], state["kept"] = loss, [parameter.detach().clone() for parameter in parameters]
        if fit.keep == "average" and (averaged := step - 2 * total // 3) > 0:
            state["kept"] = state["kept"] or [parameter.detach().clone() for parameter in parameters]
            for mean, parameter in zip(state["kept"], parameters, strict=True):
                mean.lerp_(parameter.detach(), 1 / averaged)
        if checkpoint and time.monotonic() - saved >= CHECKPOINT_SECONDS:
            _save(checkpoint, state | {"parameters": parameters, "optimiser": optimiser.state_dict()})
            saved = time.monotonic()
        progress(step, total)

    _assign(parameters, state["kept"] or parameters)
    runtime.network.eval()


def _batches(windows: Sequence[Window], fit: Fit) -> Iterator[list[int]]:
    random = np.random.default_rng(fit.seed)
    pool = fit.batch_size * fit.sort_pool
    for _ in range(fit.epochs):
        order = random.permutation(len(windows)).tolist()
        for start in range(0, len(order), pool):
            order[start : start + pool] = sorted(order[start : start + pool], key=lambda i: len(windows[i].ids))
        for start in random.permutation(range(0, len(order), fit.batch_size)):
            yield order[start : start + fit.batch_size]


def _backward(runtime: TorchRuntime, data: Encoded, batch: list[int]) -> None:
    """The batch's gradient, gathered from parts of like length so that a large batch needs little padding."""
    runtime.network.train()
    windows = [data.windows[position] for position in batch]
    if (outputs := vocabulary_steps.outputs(runtime, windows)) is not None:
        (data.loss(outputs, batch) / len(batch)).backward()
        return
    for part in runtime.batches(windows):
        outputs = runtime.run([windows[place] for place in part])
        (data.loss(outputs, [batch[place] for place in part]) / len(batch)).backward()


def _held_out_loss(runtime: TorchRuntime, held_out: Encoded) -> float:
    runtime.network.eval()
    return held_out.loss(torch.from_numpy(runtime.outputs(held_out.windows)), list(range(len(held_out.rows)))).item()


def _schedule(step: int, total: int, warmup: float | None) -> float:
    if warmup is None:
        return 1.0
    rising = max(warmup * total, 1)
    return min(step / rising, (total - step + 1) / (total - rising + 1))


@torch.no_grad()
def _assign(parameters: Sequence[torch.Tensor], values: Sequence[torch.Tensor]) -> None:
    for parameter, value in zip(parameters, values, strict=True):
        parameter.copy_(value)


def _save(checkpoint: Path, state: dict[str, Any]) -> None:
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = checkpoint.with_suffix(".partial")
    torch.save(state, partial)
    partial.replace(checkpoint)
