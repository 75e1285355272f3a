"""Choosing a device. A machine without a GPU plays one by answering torch's questions about the card."""

import ctypes
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import torch

from checkworthy import Detector, ModelError
from checkworthy.artifacts import registry
from checkworthy.runtimes import hardware
from checkworthy.runtimes.hardware import GpuMemoryError, has_bfloat16, resolve_device
from checkworthy.runtimes.model import Model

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


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu/cpu.cfs_quota_us": "300000", "cpu/cpu.cfs_period_us": "100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
        ({}, 8),
    ],
)
def test_a_containers_quota_counts(tmp_path, monkeypatch, files, cores):
    (tmp_path / "cpu").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(f"{content}\n")
    monkeypatch.setattr(hardware, "CGROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    assert hardware.usable_cores() == cores


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 20.00 MiB"),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
    ],
)
def test_a_full_gpu_gets_smaller_batches_and_is_then_named(monkeypatch, error):
    model, texts = Detector.load("bilstm", device="cpu").model.in_torch(), [f"It rose {n}%." for n in range(8)]
    expected, forward = model.probabilities(texts), model.torch.forward

    def small_card(embeddings, *others):
        if len(embeddings) > room:
            raise error
        return forward(embeddings, *others)

    monkeypatch.setattr(model.torch, "forward", small_card)
    room = 2
    assert model.probabilities(texts) == pytest.approx(expected, abs=1e-5)
    room = 0
    with pytest.raises(GpuMemoryError, match="device cpu"):
        model.probabilities(texts)


def test_a_model_that_does_not_fit_the_gpu_is_not_called_damaged(monkeypatch):
    def full(*_):
        raise torch.OutOfMemoryError("CUDA out of memory.")

    monkeypatch.setattr(torch.nn.Module, "to", full)
    with pytest.raises(GpuMemoryError):
        Model.open(registry.find("bilstm"), "cuda", 1)


def test_a_gpu_scores_in_float32(monkeypatch):
    monkeypatch.setattr(torch.nn.Module, "to", lambda *_: None)
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", True)
    assert Model.open(registry.find("bilstm"), "cuda", 1).runtime.half is None
    assert not torch.backends.cudnn.allow_tf32
