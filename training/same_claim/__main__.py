"""`python -m training.same_claim english|multilingual` trains a judge, and puts it where the package ships it.

The English encoder learns with its network, so the judge needs a new name afterwards. The multilingual one stays as the
hub has it.
"""

import logging
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch

from checkworthy.artifacts import hub
from checkworthy.artifacts.weights import pack
from checkworthy.same_claim import judge
from checkworthy.same_claim.encoder import TOKENIZER, Encoder, PackedWords, stored_files
from training.same_claim import fit, pairs, states
from training.same_claim.edits import Editor

ENGLISH_EPOCHS, MULTILINGUAL_EPOCHS = 3, 2.5
LAST_RATE = 0.5
"""A judge that has read its pairs several times is too sure of itself. One slower pass over unread ones corrects it."""
FOREIGN_TURNS = 3
"""How often a group in another language comes round in an epoch of the multilingual judge."""


def with_edits(labelled: list[pairs.Pair]) -> list[pairs.Pair]:
    english = [pair for pair in labelled if pair.in_english]
    editor = Editor([pair.one.text for pair in pairs.mined("mined.tsv") if pair.in_english])
    same = list({pair.group: pair for pair in english if pair.label == "same" and pair.kind != "checked"}.values())
    written = [pair for pair in english if pair.kind == "written"]
    foreign = [pair for pair in labelled if not pair.in_english and pair.label == "same"]
    return [*labelled, *editor.pairs(same), *editor.shortened(same), *editor.padded(written), *editor.opened(foreign)]


def train_english(folder: Path) -> None:
    base = hub.base_folder(*judge.ENGLISH_BASE)
    model, encoder = states.learner(base), Encoder.of_files(stored_files(base))
    words, network = model.embeddings.word_embeddings.weight, fit.Trainable(encoder.width)
    exact, learned = words.clone(), [weight for weight in model.parameters() if weight.requires_grad]
    words[:] = torch.from_numpy(PackedWords.of(words.numpy())[np.arange(len(words))])  # As they will be shipped.
    for labelled, epochs, rate in ((pairs.labelled(), ENGLISH_EPOCHS, 1), (pairs.kept_for_last(), 1, LAST_RATE)):
        found = [pair for pair in with_edits(labelled) if pair.in_english]
        fit.train(network, found, fit.texts_of(found, encoder), states.learning(model), learned, epochs, rate)
    words[:] = exact
    with tempfile.TemporaryDirectory() as tuned:
        model.save_pretrained(tuned)
        for name in ("config.json", TOKENIZER):
            shutil.copyfile(base / name, Path(tuned, name))
        for name, content in stored_files(Path(tuned)).items():
            (folder / name).write_bytes(content)
    save(network, folder / f"{judge.ENGLISH}.safetensors")


def train_multilingual(folder: Path) -> None:
    encoder = Encoder.of_pretrained(hub.base_folder(*judge.MULTILINGUAL_BASE))
    network, first = fit.Trainable(encoder.width), with_edits(pairs.labelled())
    foreign = [pair for pair in first if not pair.in_english]
    first += [pair._replace(group=f"{pair.group} {turn}") for turn in range(1, FOREIGN_TURNS) for pair in foreign]
    for given, epochs, rate in (
        (first, MULTILINGUAL_EPOCHS, 1),
        (with_edits(pairs.kept_for_last()) + foreign, 1, LAST_RATE),
    ):
        found = [pair for pair in given if pair.kind != "headline"]
        texts = fit.texts_of(found, encoder)
        fit.train(network, found, texts, states.frozen(encoder, [one.ids for one in texts.values()]), [], epochs, rate)
    save(network, folder / f"{judge.MULTILINGUAL}.safetensors")


def save(network: fit.Trainable, path: Path) -> None:
    path.write_bytes(pack({name: values.detach().numpy() for name, values in network.weights.items()}, "float16"))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.manual_seed(0)
    {"english": train_english, "multilingual": train_multilingual}[sys.argv[1]](judge.SHIPPED)
