"""Invented labelled sentences, and encoders small enough to train in a test."""

import csv
import random

from tokenizers import Tokenizer

from checkworthy.artifacts.registry import SHIPPED
from checkworthy.finetune.recipe import Recipe
from checkworthy.finetune.rows import Rows

THINGS = ["rents", "wages", "taxes", "exports", "burglaries", "fares", "pensions", "imports"]
PEOPLE = ["neighbours", "friends", "teachers", "nurses", "families", "hosts", "volunteers", "students"]
PLACES = ["Eastfield", "the valley", "this town", "the harbour", "our county", "the north", "the old quarter"]

TINY = {
    "bert": {},
    "roberta": {},
    "xlm-roberta": {},
    "electra": {"embedding_size": 16},
    "convbert": {"embedding_size": 32, "conv_kernel_size": 5},
}


def sentences(count, seed=0):
    """Distinct claims and pleasantries, one claim in three."""
    chance, found = random.Random(seed), {}
    while len(found) < count:
        place, amount = chance.choice(PLACES), chance.randint(2, 60)
        if len(found) % 3 == 0:
            found[f"In {place} {chance.choice(THINGS)} rose {amount} percent since {chance.randint(1990, 2020)}."] = 1
        else:
            first, second = chance.sample(PEOPLE, 2)
            found[f"{chance.choice(['Thank you', 'Good evening'])} to the {first} and {second} of {place}."] = 0
    return Rows.of(list(found), list(found.values()))


def tiny_encoder(folder, model_type="bert", layers=2):
    """A randomly initialised encoder saved as the hub would have it, with the default model's vocabulary."""
    import torch
    from transformers import AutoConfig, AutoModel

    tokenizer = Tokenizer.from_file(str(SHIPPED / "default" / "tokenizer.json"))
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": layers, "num_attention_heads": 2}
    config = AutoConfig.for_model(
        model_type, vocab_size=tokenizer.get_vocab_size(), initializer_range=0.1, **sizes, **TINY[model_type]
    )
    torch.manual_seed(0)
    AutoModel.from_config(config).save_pretrained(folder)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def small_recipe(architecture, base=None, **changes):
    network = {
        "architecture": architecture,
        "base": base and str(base),
        "embedding_size": 16,
        "hidden_size": 12,
        "filters": 8,
    }
    fit = {"epochs": 4, "batch_size": 16, "learning_rate": 0.005}
    return Recipe.model_validate({"about": {"name": "small"}, "network": network, "fit": fit}).changed(**changes)


def write_table(path, header, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter="\t" if path.suffix == ".tsv" else ",").writerows([header, *rows])
