"""Trains the judges: `python -m training.same_claim english|multilingual`. With `--folds`, cross-validates instead."""

import sys
import zlib

import numpy as np
from safetensors.numpy import save_file
from sklearn.metrics import average_precision_score

from checkworthy.artifacts import hub
from checkworthy.same_claim import judge, network
from checkworthy.same_claim.encoder import Encoder, stored_files
from training.same_claim import fit, pairs
from training.same_claim.edits import Editor

NETWORKS, EPOCHS, FOLDS = 3, 12, 3


def all_pairs(*, multilingual: bool) -> list[pairs.Pair]:
    found = [*pairs.mined(), *pairs.written(), *pairs.reworded()]
    english = [pair for pair in found if pair.one.language == "en"]
    editor = Editor([pair.one.text for pair in english if pair.kind == "mined"])
    same = [pair for pair in english if pair.label == "same"]
    edited = [*editor.pairs(same), *editor.padded([pair for pair in english if pair.kind != "mined"])]
    return [*([*found, *pairs.translated()] if multilingual else english), *pairs.checked(), *edited]


def encoder_for(*, multilingual: bool) -> Encoder:
    """The English one is packed first, as the judge must learn from the states that it will get."""
    if multilingual:
        return Encoder.of_pretrained(hub.base_folder(*judge.MULTILINGUAL_BASE))
    for name, content in stored_files(hub.base_folder(*judge.ENGLISH_BASE)).items():
        (judge.SHIPPED / name).write_bytes(content)
    return Encoder.of_files(judge.english_files())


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


if __name__ == "__main__":
    multilingual = {"english": False, "multilingual": True}[sys.argv[1]]
    read = fit.Examples.of(all_pairs(multilingual=multilingual), encoder_for(multilingual=multilingual))
    if "--folds" in sys.argv:
        print_thresholds(read, held_out(read))
    else:
        trained = fit.exported(fit.trained(read, range(len(read.pairs)), NETWORKS, EPOCHS), read)
        save_file(trained, judge.SHIPPED / f"{judge.MULTILINGUAL if multilingual else judge.ENGLISH}.safetensors")
