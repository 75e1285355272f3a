"""`python -m training.same_claim encoder|english|multilingual` trains the English encoder, or a judge's network.

With `--folds`, it cross-validates a network instead.
"""

import sys
import tempfile
import zlib
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.metrics import average_precision_score

from checkworthy.artifacts import hub
from checkworthy.same_claim import judge, network
from checkworthy.same_claim.encoder import Encoder, stored_files
from training.same_claim import fit, pairs, tune
from training.same_claim.edits import Editor

NETWORKS, EPOCHS, FOLDS = 3, 10, 3


def labelled() -> list[pairs.Pair]:
    sets = pairs.mined, pairs.grouped, pairs.written, pairs.reworded, pairs.checked, pairs.translated
    return [pair for read in sets for pair in read()]


def in_english(found: list[pairs.Pair]) -> list[pairs.Pair]:
    return [pair for pair in found if pair.one.language == pair.other.language == "en"]


def all_pairs(found: list[pairs.Pair], *, multilingual: bool) -> list[pairs.Pair]:
    """The labelled ones and edits of them. For the multilingual judge, a pair in another language counts thrice."""
    english = in_english(found)
    editor = Editor([pair.one.text for pair in english if pair.kind == "mined"])
    same = [pair for pair in english if pair.label == "same" and pair.kind in ("mined", "written", "reworded")]
    edited = [*editor.pairs(same), *editor.padded([pair for pair in english if pair.kind in ("written", "reworded")])]
    if not multilingual:
        return [*english, *edited, *editor.placed(same)]
    foreign = [pair for pair in found if {pair.one.language, pair.other.language} != {"en"}]
    opened = editor.opened([pair for pair in foreign if pair.label == "same"])
    return [*3 * foreign, *opened, *(pair for pair in english if pair.kind != "grouped"), *edited[::2]]


def encoder_for(*, multilingual: bool) -> Encoder:
    """As the judge will have it."""
    if multilingual:
        return Encoder.of_pretrained(hub.base_folder(*judge.MULTILINGUAL_BASE))
    return Encoder.of_files(judge.english_files())


def train_encoder() -> None:
    """The English network must be trained again after it, and the judge be given a new name."""
    with tempfile.TemporaryDirectory() as folder:
        tune.tune(hub.base_folder(*judge.ENGLISH_BASE), in_english(labelled()), Path(folder))
        for name, content in stored_files(Path(folder)).items():
            (judge.SHIPPED / name).write_bytes(content)


def held_out(examples: fit.Examples) -> np.ndarray:
    """Each pair's probabilities, from a network that saw nothing of its group."""
    folds = np.array([zlib.crc32(pair.group.encode()) % FOLDS for pair in examples.pairs])
    found = np.zeros((len(folds), 4))
    for fold in range(FOLDS):
        weights = fit.trained(examples, np.flatnonzero(folds != fold).tolist(), 1, EPOCHS)
        found[folds == fold] = fit.probabilities(weights, examples, np.flatnonzero(folds == fold).tolist())
    return found


def print_thresholds(examples: fit.Examples, found: np.ndarray) -> None:
    targets = np.array([pairs.TARGETS[pair.label] for pair in examples.pairs], bool)
    kinds = np.array([pair.kind for pair in examples.pairs])
    for kind, output in (("mined", network.SHARED), ("checked", network.LIKELY)):
        right, given = targets[kinds == kind, output], found[kinds == kind, output]
        print(f"{kind}: average precision {average_precision_score(right, given):.3f}")
        for least in (0.5, 0.6, 0.7, 0.8, 0.9):
            called = right[given >= least]
            print(f"  from {least}: precision {called.mean():.2f}, recall {called.sum() / right.sum():.2f}")


def train_network(*, multilingual: bool) -> None:
    found = all_pairs([*labelled(), *pairs.mistaken()], multilingual=multilingual)
    read = fit.Examples.of(found, encoder_for(multilingual=multilingual))
    if "--folds" in sys.argv:
        print_thresholds(read, held_out(read))
    else:
        trained = fit.exported(fit.trained(read, range(len(read.pairs)), NETWORKS, EPOCHS), read)
        save_file(trained, judge.SHIPPED / f"{judge.MULTILINGUAL if multilingual else judge.ENGLISH}.safetensors")


if __name__ == "__main__":
    if sys.argv[1] == "encoder":
        train_encoder()
    else:
        train_network(multilingual={"english": False, "multilingual": True}[sys.argv[1]])
