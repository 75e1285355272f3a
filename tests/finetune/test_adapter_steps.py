import torch
from support.labelled import sentences, small_recipe, tiny_encoder

from checkworthy.finetune.adapter_steps import fused_adapters
from checkworthy.finetune.trainer import Trainer


def test_fused_adapters_have_pefts_outputs_and_gradients_and_leave_no_trace(tmp_path):
    rows = sentences(6)
    recipe = small_recipe("encoder", tiny_encoder(tmp_path, layers=3), network={"lora": {"first_layer": 1}})
    model = Trainer("cpu").new_model(recipe, rows)
    runtime, windows = model.torch, model.encoding.windows(rows.texts)
    runtime.half = None
    trained = [parameter for parameter in runtime.network.parameters() if parameter.requires_grad]
    for parameter in trained:
        torch.nn.init.normal_(parameter, std=0.1)

    def step():
        outputs = runtime.run(windows)
        return [outputs, *torch.autograd.grad(outputs.sin().sum(), trained)]

    with fused_adapters(runtime.network, torch.float32):
        fused = step()
    assert not any("forward" in vars(layer) for layer in runtime.network.modules())
    torch.testing.assert_close(fused, step(), atol=1e-4, rtol=1e-4)
