"""Adapters over one base, on two devices. torch's `meta` device stands in for a GPU where there is none."""

import gc
import weakref

import pytest
import torch
from support.labelled import tiny_encoder

from checkworthy.artifacts.manifest import NetworkSettings
from checkworthy.runtimes.torch import networks
from checkworthy.runtimes.torch.sharing import move

GPU = pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU"))


@pytest.mark.parametrize("device", ["meta", GPU])
def test_each_device_holds_the_base_once_and_only_while_it_is_used(tmp_path, device):
    settings = NetworkSettings(architecture="encoder", base=str(tiny_encoder(tmp_path)), lora={"rank": 2})
    staying, *moved = (networks.build(settings) for _ in range(3))
    move(moved[0], device)
    move(moved[1], device)

    def table(network):
        return network.encoder.get_input_embeddings().weight

    assert {parameter.device.type for parameter in staying.parameters()} == {"cpu"}
    assert {parameter.device.type for network in moved for parameter in network.parameters()} == {device}
    assert table(moved[0]) is table(moved[1])
    assert not table(moved[0]).requires_grad

    there = weakref.ref(table(moved.pop()))
    moved.clear()
    gc.collect()
    assert there() is None
