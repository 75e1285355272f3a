"""Pretrained word vectors for the textCNN and the BiLSTM, made from a hub encoder's token embeddings."""

from collections.abc import Sequence

import numpy as np
import torch
from safetensors import safe_open
from tokenizers import Tokenizer

from checkworthy.artifacts import hub
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows
from checkworthy.finetune.trainer import Trainer
from checkworthy.runtimes.model import Model

_SPREAD = 0.4
"""The standard deviation of the vectors' values: about that of GloVe's, which such networks usually read."""


def with_word_vectors(trainer: Trainer, recipe: Recipe, texts: Sequence[str], encoder: str) -> Model:
    """An untrained model with a frozen vector for every word of `texts`. No label has a part in them.

    A word's vector is the mean of its tokens' embeddings, on their first principal components.
    """
    # Twice, since a word that is seen once would stay unknown.
    model = trainer.new_model(recipe, Rows.of([*texts, *texts], np.zeros(2 * len(texts))))
    folder, vocabulary = hub.base_folder(encoder, None), model.encoding.tokenizer.get_vocab()
    with safe_open(folder / "model.safetensors", "pt") as file:
        table = file.get_tensor(next(name for name in file.keys() if "word_embeddings" in name))  # noqa: SIM118
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    words = tokenizer.encode_batch(sorted(vocabulary, key=vocabulary.__getitem__), add_special_tokens=False)
    vectors = torch.stack([table[word.ids].mean(0) for word in words])
    vectors -= vectors.mean(0)
    vectors = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -recipe.network.embedding_size :]
    embeddings = model.torch.network.get_parameter("words.weight").requires_grad_(False).zero_()
    embeddings[:, : vectors.shape[1]] = vectors * _SPREAD / vectors.std()
    return model
