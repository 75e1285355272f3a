"""A tiny sentence encoder that needs no download, and indexes made with it."""

import json
import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from checkworthy.artifacts import registry
from checkworthy.fact_checks import build_index, read_archive

EXAMPLES = Path(__file__).parents[2] / "examples"
ARCHIVE = EXAMPLES / "fact-checks.csv"
WIDTH = 128


def tiny_encoder(folder, seed=0):
    """One layer that adds little to random word vectors, so texts are as near as the words that they share."""
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(seed)
    layer = "encoder.layer.0"
    dense = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
    dense += [f"{layer}.{part}.dense" for part in ("attention.output", "intermediate", "output")]
    norms = [f"{part}.LayerNorm" for part in ("embeddings", f"{layer}.attention.output", f"{layer}.output")]
    weights = {
        "embeddings.word_embeddings.weight": random.standard_normal((30522, WIDTH), np.float32),
        "embeddings.position_embeddings.weight": random.normal(0, 0.02, (128, WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, WIDTH)),
        **{f"{name}.weight": random.normal(0, 0.02, (WIDTH, WIDTH)) for name in dense},
        **{f"{name}.weight": np.ones(WIDTH) for name in norms},
        **{f"{name}.bias": np.zeros(WIDTH) for name in (*dense, *norms)},
    }
    save_file({name: values.astype(np.float32) for name, values in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "hidden_size": WIDTH, "num_hidden_layers": 1, "num_attention_heads": 2}
    config |= {"layer_norm_eps": 1e-12, "intermediate_size": WIDTH, "max_position_embeddings": 128}
    (folder / "config.json").write_text(json.dumps(config))
    shutil.copy(registry.find("default").folder / "tokenizer.json", folder)
    return folder


def example_index(folder, archive=ARCHIVE):
    """Builds `folder`/index from an archive, by default the invented one that goes with examples/debate.txt."""
    encoder = tiny_encoder(Path(folder, "encoder"))
    build_index(read_archive([archive]).fact_checks, Path(folder, "index"), encoder=str(encoder))
    return Path(folder, "index")
