"""The debate data: ClaimBuster to train and choose on, and the CheckThat! sets that are only reported on."""

import csv
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from checkworthy.finetune.rows import Rows
from training.workspace import DATA, read_json

HARD_DEBATES = ("2000-10-17.txt", "2008-10-07.txt", "2012-10-16.txt", "2016-10-19.txt")
"""Held out whole, borderline sentences and all. Every choice of model, calibration and threshold is made on them."""


def strict_set() -> Rows:
    """3xNCS.json, the strictly labelled set of Sheikhi et al."""
    records = read_json(DATA / "claimbuster" / "3xNCS.json")
    return Rows.of([record["text"] for record in records], [record["label"] for record in records])


def labelled_rows() -> Rows:
    """Two targets: whether the sentence is check-worthy, and whether it is factual at all, important or not."""
    records = [record for name in ("crowdsourced", "groundtruth") for record in table(f"claimbuster/{name}.csv")]
    records = [record for record in records if record["File_id"] not in HARD_DEBATES]
    targets = [[record["Verdict"] == "1", record["Verdict"] != "-1"] for record in records]
    return Rows.of([record["Text"] for record in records], targets).without(reserved_texts())


def hard_debates() -> dict[str, Rows]:
    records = (record for record in table("claimbuster/crowdsourced.csv") if record["File_id"] in HARD_DEBATES)
    return _grouped((record["File_id"], record["Text"], record["Verdict"] == "1") for record in records)


def hard_split() -> Rows:
    first, *rest = hard_debates().values()
    return sum(rest, first)


def dev_test_2024() -> Rows:
    records = table("checkthat2024/CT24_checkworthy_english_dev-test.tsv")
    return Rows.of([record["Text"] for record in records], [record["class_label"] == "Yes" for record in records])


def debates_2019() -> dict[str, Rows]:
    records = table("checkthat2019/CT19-T1-Test.csv")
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
