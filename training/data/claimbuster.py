"""The debate data: ClaimBuster to train and choose on, and the CheckThat! sets that are only reported on."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Literal

import numpy as np

from checkworthy.artifacts.manifest import Strict
from checkworthy.finetune.rows import Rows
from training.data import augment, names
from training.name_debiasing import Options as Evening
from training.workspace import DATA, read_json

HARD_DEBATES = ("2000-10-17.txt", "2008-10-07.txt", "2012-10-16.txt", "2016-10-19.txt")
"""Held out whole, borderline sentences and all. Every choice of model, calibration and threshold is made on them."""


def strict_set() -> Rows:
    """3xNCS.json, the strictly labelled set of Sheikhi et al."""
    records = read_json(DATA / "claimbuster" / "3xNCS.json")
    return Rows.of([record["text"] for record in records], [record["label"] for record in records])


class Options(Strict):
    """A recipe's `data` table."""

    source: Literal["claimbuster", "distilled"] = "claimbuster"
    share: float = 1.0
    """The share of the rows to use, for a quick trial."""
    three_way: bool = False
    """A second output says whether the sentence is factual at all, important or not."""
    strict_weight: float = 1.0
    reduced: int = 0
    """How many reduced claims to add."""
    swaps: int = 0
    """How many copies with other names each row gets that names a party or a politician."""
    captions: float = 0.0
    """The share of rows that lose their capitals and punctuation."""
    passages: int = 0
    evening: Evening | None = None


def labelled_rows(options: Options) -> Rows:
    records = [record for name in ("crowdsourced", "groundtruth") for record in table(f"claimbuster/{name}.csv")]
    records = [record for record in records if record["File_id"] not in HARD_DEBATES]
    strict = set(strict_set().texts)
    targets = [[record["Verdict"] == "1", record["Verdict"] != "-1"][: 1 + options.three_way] for record in records]
    weights = [options.strict_weight if record["Text"] in strict else 1.0 for record in records]
    rows = Rows.of([record["Text"] for record in records], targets, weights).without(reserved_texts())
    return rows.take(np.flatnonzero(np.random.default_rng(0).random(len(rows)) < options.share))


def augmented(rows: Rows, options: Options, random: np.random.Generator) -> Rows:
    copies = [names.swapped_copies(rows, random) for _ in range(options.swaps)]
    if options.reduced:
        copies.append(augment.reduced_claims(rows, options.reduced, random))
    if options.passages:
        copies.append(augment.passages(rows, options.passages, 75, random))
    return augment.with_captions(sum(copies, rows), options.captions, random)


def hard_debates() -> dict[str, Rows]:
    records = (record for record in table("claimbuster/crowdsourced.csv") if record["File_id"] in HARD_DEBATES)
    return _grouped((record["File_id"], record["Text"], record["Verdict"] == "1") for record in records)


def hard_split() -> Rows:
    first, *rest = hard_debates().values()
    return sum(rest, first)


def dev_test_2024() -> Rows:
    records = table("checkthat2024/CT24_checkworthy_english_dev-test.tsv")
    return Rows.of([record["Text"] for record in records], [record["class_label"] == "Yes" for record in records])


def debates_2019(split: str = "Test") -> dict[str, Rows]:
    records = table(f"checkthat2019/CT19-T1-{split}.csv")
    return _grouped((record["file_name"], record["text"], record["label"] == "1") for record in records)


def reserved_texts() -> list[str]:
    """What no model may be trained on."""
    return [text for rows in (hard_split(), dev_test_2024(), *debates_2019().values()) for text in rows.texts]


@cache
def table(name: str) -> list[dict[str, str]]:
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if name.endswith(".tsv") else ","))


def _grouped(records: Iterable[tuple[str, str, bool]]) -> dict[str, Rows]:
    groups = defaultdict(list)
    for group, text, label in records:
        groups[group].append((text, label))
    return {group: Rows.of([text for text, _ in rows], [label for _, label in rows]) for group, rows in groups.items()}
