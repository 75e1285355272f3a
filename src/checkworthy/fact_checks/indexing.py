"""Builds an index, embedding only the texts that the one it replaces lacks."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from checkworthy.errors import InputError, ModelError
from checkworthy.fact_checks import store
from checkworthy.fact_checks.encoder import Encoder, StoredEncoder, in_8_bits
from checkworthy.fact_checks.fact_check import FactCheck
from checkworthy.fact_checks.lexical import LexicalIndex
from checkworthy.runtimes.hardware import usable_cores

_TEXTS_AT_ONCE = 1_000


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
    encoder: str | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> Changes:
    """Write an index of just these fact-checks, whole or not at all.

    `encoder` is the folder or hub id of a BERT sentence encoder. Without it, an earlier index in `folder` keeps its
    own, and a new one gets the encoder that the ranking and "likely" were set for.
    """
    if not fact_checks:
        raise InputError("An index needs at least one fact-check.")
    folder = Path(folder)
    store.check_replaceable(folder)
    earlier = _earlier(folder)
    stored = StoredEncoder.fetch(encoder) if encoder else earlier.encoder if earlier else StoredEncoder.fetch()
    vectors = _vectors_in(earlier) if earlier and earlier.encoder.files == stored.files else {}
    pairs = [(check.claim, check.title or check.claim) for check in fact_checks]
    changes = Changes(
        embedded=sum(claim not in vectors or title not in vectors for claim, title in pairs),
        removed=_count_missing(earlier.columns["claim"], {claim for claim, _ in pairs}) if earlier else 0,
    )
    with store.new_index(folder, stored) as draft:
        # Texts of one length run together, so sorting fills the batches.
        new = sorted({text for pair in pairs for text in pair if text not in vectors}, key=len)
        model = Encoder(stored, usable_cores())
        for start in range(0, len(new), _TEXTS_AT_ONCE):
            if progress:
                progress("Embedding", start, len(new))
            texts = new[start : start + _TEXTS_AT_ONCE]
            vectors.update(zip(texts, in_8_bits(model.embed(texts)), strict=True))
        np.save(draft / store.VECTORS, np.array([(vectors[claim], vectors[title]) for claim, title in pairs]))
        columns = {name: [getattr(check, name) for check in fact_checks] for name in store.FIELDS}
        with (draft / store.FACT_CHECKS).open("w", encoding="utf-8") as file:
            json.dump(columns, file)
        LexicalIndex.write((f"{check.claim} . {check.title or ''}" for check in fact_checks), draft, store.CLAIM_WORDS)
        LexicalIndex.write((check.article or "" for check in fact_checks), draft, store.ARTICLE_WORDS)
    return changes


def _earlier(folder: Path) -> store.Index | None:
    try:
        return store.read_index(folder)
    except store.NewerFormatError:
        raise
    except ModelError:  # There is none, or nothing in it can be trusted.
        return None


def _vectors_in(index: store.Index) -> dict[str, np.ndarray]:
    return {
        text: vectors[part]
        for part, name in enumerate(("claim", "title"))
        for text, vectors in zip(index.columns[name], index.vectors, strict=True)
        if text
    }


def _count_missing(claims: Sequence[str], kept: set[str]) -> int:
    return sum(claim not in kept for claim in claims)
