"""What the process may compute on."""

import ctypes
import math
import os
import sys
from contextlib import suppress
from pathlib import Path

from checkworthy.errors import InputError, ModelError

CGROUP = Path("/sys/fs/cgroup")


class GpuMemoryError(ModelError):
    """The GPU has no room for a model, or for even one text."""


def usable_cores() -> int:
    """Cores after affinity and a container's CPU quota. More threads than that get throttled and run slower."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):  # Versions 2 and 1.
        with suppress(OSError, ValueError):  # No quota is written as "max", or as -1.
            quota, period = (int(number) for file in files for number in (CGROUP / file).read_text().split())
            if quota > 0:
                return min(cores, math.ceil(quota / period))
    return cores


def resolve_device(device: str) -> str:
    """`cpu` or `cuda`. `auto` takes a GPU only if torch can compute on it. Imports torch only if there is a driver."""
    if device not in ("auto", "cpu", "cuda"):
        raise InputError(f"Unknown device {device!r}: choose auto, cpu or cuda.")
    if device == "cpu":
        return device
    fault = _gpu_fault()
    if fault and device == "cuda":
        raise ModelError(
            f"The device cuda was asked for, but no GPU is usable: {fault}. Choose cpu or auto to run without one."
        )
    return "cpu" if fault else "cuda"


def has_bfloat16(device: str) -> bool:
    """Whether `cpu` or `cuda` has bfloat16 instructions. Without them torch emulates it, more slowly than float32."""
    import torch

    if device == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def _gpu_fault() -> str | None:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return "there is no NVIDIA driver"
    import torch

    if not torch.cuda.is_available():
        return f"torch {torch.__version__} finds none. It takes a CUDA build that the driver supports"
    # `is_available` is also true of a card that this build has no kernels for, or that another process has filled.
    try:
        square = torch.ones(2, 2, device="cuda")
        (square @ square).sum().item()
    except RuntimeError as error:
        return f"torch {torch.__version__} cannot compute on it ({str(error).strip().splitlines()[0]})"
    return None
