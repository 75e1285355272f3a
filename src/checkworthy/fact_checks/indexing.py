"""Builds an index, embedding only the texts that the one it replaces lacks."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checkworthy.artifacts import hub
from checkworthy.errors import InputError, ModelError
from checkworthy.fact_checks import store
from checkworthy.fact_checks.encoder import DEFAULT_ENCODER, StoredEncoder
from checkworthy.fact_checks.fact_check import FactCheck
from checkworthy.fact_checks.lexical import LexicalIndex
from checkworthy.languages import detect, detect_each, language_code
from checkworthy.runtimes.hardware import usable_cores
from checkworthy.same_claim import Judge
from checkworthy.same_claim.encoder import Encoder
from checkworthy.same_claim.judge import MULTILINGUAL_BASE
from checkworthy.same_claim.search import in_8_bits

_TEXTS_AT_ONCE = 1_000

Progress = Callable[[str, int, int], None]


@dataclass(frozen=True, slots=True)
class Changes:
    """How an index differs from the one that it replaced, in fact-checks."""

    embedded: int
    """Those whose claim or title was new."""
    removed: int
    """Those whose claim is no longer in the archive."""


def build_index(
    fact_checks: Sequence[FactCheck],
    folder: str | Path,
    *,
    language: str | None = None,
    multilingual: bool = False,
    encoder: str | None = None,
    progress: Progress | None = None,
) -> Changes:
    """Write an index of just these fact-checks, whole or not at all.

    `language` overrules the detection of each claim's. `multilingual` lets claims in any language find those of an
    English archive; an archive in another language, or an earlier index that had it, implies it. `encoder` is the
    folder or hub id of a BERT sentence encoder for English. Without it, an earlier index in `folder` that was given
    one keeps it, and any other gets the encoder that the ranking and "likely" were set for.
    """
    if not fact_checks:
        raise InputError("An index needs at least one fact-check.")
    folder = Path(folder)
    store.check_replaceable(folder)
    earlier = _earlier(folder)
    keeps = earlier and not encoder and earlier.encoder.name != DEFAULT_ENCODER
    stored = earlier.encoder if earlier and keeps else StoredEncoder.fetch(encoder or DEFAULT_ENCODER)
    columns = {name: [getattr(check, name) for check in fact_checks] for name in store.FIELDS}
    claims, titles = columns["claim"], columns["title"]
    languages = [language_code(language)] * len(claims) if language else detect_each(claims, detect(claims))
    columns["language"] = [code or "en" for code in languages]
    known = _by_text(earlier, earlier.vectors) if earlier and earlier.encoder.files == stored.files else {}
    changes = Changes(
        embedded=sum(
            claim not in known or (title or claim) not in known for claim, title in zip(claims, titles, strict=True)
        ),
        removed=_count_missing(earlier.columns["claim"], set(claims)) if earlier else 0,
    )
    had = _by_text(earlier, earlier.multilingual) if earlier and earlier.multilingual is not None else {}
    with store.new_index(folder, stored) as draft:
        if multilingual or had or store.main_languages(columns["language"]) - {"en"}:
            hub.base_folder(*MULTILINGUAL_BASE)
            wide = Judge.load(["mul"]).encoder
            np.save(draft / store.MULTILINGUAL, vectors_of(claims, titles, wide, usable_cores(), had, progress))
        np.save(draft / store.VECTORS, vectors_of(claims, titles, stored.opened(), usable_cores(), known, progress))
        with (draft / store.FACT_CHECKS).open("w", encoding="utf-8") as file:
            json.dump(columns, file)
        texts = (f"{check.claim} . {check.title or ''}" for check in fact_checks)
        LexicalIndex.write(texts, columns["language"], draft, store.CLAIM_WORDS)
        articles = (check.article or "" for check in fact_checks)
        LexicalIndex.write(articles, columns["language"], draft, store.ARTICLE_WORDS)
    return changes


def vectors_of(
    claims: Sequence[str],
    titles: Sequence[str | None],
    encoder: Encoder,
    threads: int,
    known: dict[str, np.ndarray] | None = None,
    progress: Progress | None = None,
) -> np.ndarray:
    """As an `Index` holds them."""
    vectors, pairs = dict(known or {}), [(claim, title or claim) for claim, title in zip(claims, titles, strict=True)]
    # Texts of one length run together, so sorting fills the batches.
    new = sorted({text for pair in pairs for text in pair if text not in vectors}, key=len)
    for start in range(0, len(new), _TEXTS_AT_ONCE):
        if progress:
            progress("Embedding", start, len(new))
        texts = new[start : start + _TEXTS_AT_ONCE]
        vectors.update(zip(texts, in_8_bits(encoder.embed(texts, threads)), strict=True))
    return np.array([(vectors[claim], vectors[title]) for claim, title in pairs])


def _earlier(folder: Path) -> store.Index | None:
    try:
        return store.read_index(folder)
    except store.NewerFormatError:
        raise
    except ModelError:  # There is none, or nothing in it can be trusted.
        return None


def _by_text(index: store.Index, table: np.ndarray) -> dict[str, np.ndarray]:
    return {
        text: vectors[part]
        for part, name in enumerate(("claim", "title"))
        for text, vectors in zip(index.columns[name], table, strict=True)
        if text
    }


def _count_missing(claims: Sequence[str], kept: set[str]) -> int:
    return sum(claim not in kept for claim in claims)
