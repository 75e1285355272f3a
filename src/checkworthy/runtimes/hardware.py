"""What the process may compute on."""

import ctypes
import os
import sys
from pathlib import Path

from checkworthy.errors import InputError, ModelError

_CGROUP = Path("/sys/fs/cgroup")


def usable_cores(cgroup: Path = _CGROUP) -> int:
    """Cores after affinity and a container's CPU quota. More threads than that get throttled and run slower."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        if all((cgroup / name).is_file() for name in files):
            quota, period = " ".join((cgroup / name).read_text() for name in files).split()
            if quota.isdigit():
                cores = min(cores, int(quota) // int(period))
    return max(cores, 1)


def resolve_device(device: str) -> str:
    """`cpu` or `cuda`. Imports torch only where an NVIDIA driver is installed."""
    if device not in ("auto", "cpu", "cuda"):
        raise InputError(f"Unknown device {device!r}: choose auto, cpu or cuda.")
    if device != "cpu" and _has_gpu():
        return "cuda"
    if device == "cuda":
        raise ModelError(
            "The device cuda was asked for, but no GPU is usable: it takes an NVIDIA GPU, its driver and "
            "a CUDA build of torch. Choose cpu or auto to run without one."
        )
    return "cpu"


def _has_gpu() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    import torch

    return torch.cuda.is_available()
