"""Choosing a device. A machine without a GPU plays one by answering torch's questions about the card."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch

from checkworthy import Detector, ModelError
from checkworthy.runtimes.hardware import has_bfloat16, resolve_device

without_gpu = pytest.mark.skipif(resolve_device("auto") == "cuda", reason="a GPU is present")


@pytest.fixture
def card_in_sight(monkeypatch):
    monkeypatch.setattr(ctypes, "CDLL", lambda name: None)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)


@without_gpu
def test_asking_for_an_absent_gpu_is_an_error():
    with pytest.raises(ModelError, match="no GPU"):
        Detector.load(device="cuda")


@pytest.mark.usefixtures("card_in_sight")
def test_a_card_is_used_only_if_this_torch_has_kernels_for_it(monkeypatch):
    ones = torch.ones
    monkeypatch.setattr(torch, "ones", lambda *size, device: ones(*size))
    assert resolve_device("auto") == "cuda"

    def no_kernel(*_, device):
        raise torch.AcceleratorError("CUDA error: no kernel image is available for execution on the device\nSearch")

    monkeypatch.setattr(torch, "ones", no_kernel)
    assert resolve_device("auto") == "cpu"
    with pytest.raises(ModelError, match=r"cannot compute on it \(CUDA error: no kernel image .* device\)\. Choose"):
        resolve_device("cuda")


@pytest.mark.usefixtures("card_in_sight")
@pytest.mark.parametrize(("generation", "native"), [(7, False), (8, True)], ids=["T4", "A100"])
def test_emulated_bfloat16_does_not_count(monkeypatch, generation, native):
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: SimpleNamespace(major=generation))
    monkeypatch.setattr(torch.cuda, "_check_bf16_tensor_supported", lambda _: True)
    assert torch.cuda.is_bf16_supported()
    assert has_bfloat16("cuda") is native


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system cannot pin a process")
def test_a_process_pinned_to_one_core_counts_one():
    script = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from checkworthy.runtimes.hardware import usable_cores; print(usable_cores())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120) == "1\n"
