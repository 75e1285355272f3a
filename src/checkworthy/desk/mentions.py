"""Storing sentences, and the claims that they make."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Row

from checkworthy.desk import full_text, vectors
from checkworthy.desk.database import Writing, in_parts, rows_with
from checkworthy.desk.grouping import Grouping
from checkworthy.desk.schema import (
    claims,
    former_ids,
    mentions,
    rank_of,
    sentences,
    similar,
    speakers,
    storable,
    transcripts,
)
from checkworthy.results import Result

_SAME_NAME = (
    "text",
    "score",
    "flagged",
    "speaker",
    "start_time",
    "end_time",
    "kind",
    "needs_context",
    "language",
    "model",
)
_LONGEST_NAME = 500
"""A longer one does not fit an index's entry, and is no name that anybody would filter by."""


@dataclass(frozen=True, slots=True)
class NewMention:
    """A sentence that has just been stored as a claim, with what a watch needs to know of it."""

    rank: int
    claim_key: int
    result: Result
    terms: str


def result_of(row: Row, **more: Any) -> Result:
    """A row of `sentences` as a result."""
    own = {name: getattr(row, name) for name in _SAME_NAME}
    return Result(index=row.position, columns=row.cells or {}, priority=row.priority, **own, **more)


def store_sentences(writing: Writing, transcript: Row, results: Sequence[Result]) -> dict[int, int]:
    """Append sentences to a transcript. Gives each one's key by its index."""
    keys = dict(zip((result.index for result in results), writing.keys(len(results)), strict=True))
    rows = [
        {name: getattr(result, name) for name in _SAME_NAME}
        | {"key": keys[result.index], "transcript_key": transcript.key, "position": result.index}
        | {"priority": _priority(result), "cells": dict(result.columns) or None, "speaker_corrected": False}
        for result in results
    ]
    writing.insert(sentences, rows)
    count = transcripts.c.sentence_count + len(results)
    writing.execute(sa.update(transcripts).where(transcripts.c.key == transcript.key).values(sentence_count=count))
    note_speakers(writing, transcript.key, {result.speaker for result in results})
    return keys


def note_speakers(writing: Writing, transcript_key: int, names: Iterable[str | None]) -> None:
    """Add to the list of who speaks in a transcript."""
    known = writing.connection.scalars(sa.select(speakers.c.name).where(speakers.c.transcript_key == transcript_key))
    new = set(filter(None, map(indexed_name, names))).difference(known)
    writing.insert(speakers, [{"name": name, "transcript_key": transcript_key} for name in new])


def indexed_name(speaker: str | None) -> str | None:
    """A speaker's name as the filters know it."""
    return speaker and storable(speaker)[:_LONGEST_NAME]


def store_grouped(writing: Writing, transcript: Row, keys: dict[int, int], grouping: Grouping) -> list[NewMention]:
    """Make each of the stored sentences a new claim, or a repeat of the one that it was judged the same as."""
    grouping.catch_up(writing.connection)
    results = grouping.results
    others = {*grouping.repeats.values(), *(other for _, other in grouping.similar)}
    query = sa.select(mentions.c.sentence_key, mentions.c.claim_key)
    stored = rows_with(writing.connection, query, mentions.c.sentence_key, [key for key in others if key >= 0])
    claim_of: dict[int, int] = {row.sentence_key: row.claim_key for row in stored}
    leading: list[int] = []
    for place in range(len(results)):
        lead = grouping.repeats.get(place)
        if lead not in claim_of:  # It repeats nothing, or something that has been forgotten meanwhile.
            leading.append(place)
        claim_of[~place] = claim_of[lead] if lead in claim_of else writing.key()
    new_ids = {claim_of[~place]: f"{transcript.id}-{results[place].index}" for place in leading}
    said = [(result, claim_of[~place]) for place, result in enumerate(results)]
    found = store_mentions(writing, transcript, keys, said, new_ids, {results[place].index for place in leading})
    judge, leads = vectors.judge_for(grouping.english), [keys[results[place].index] for place in leading]
    vectors.store(writing, transcript.key, grouping.english, leads, judge.name, grouping.numbers[leading])
    link(writing, [(claim_of[~place], claim_of[other]) for place, other in grouping.similar if other in claim_of])
    return found


def store_mentions(
    writing: Writing,
    transcript: Row,
    keys: dict[int, int],
    said: Sequence[tuple[Result, int]],
    new_ids: dict[int, str],
    leading: Collection[int],
) -> list[NewMention]:
    """Store sentences, each with its claim's key. `new_ids` has the claims to make, and `leading` is by index."""
    found = [
        NewMention(rank_of(_priority(one), keys[one.index]), claim, one, full_text.terms(one.text, one.language))
        for one, claim in said
    ]
    first = {one.claim_key: one for one in reversed(found) if one.claim_key in new_ids}
    writing.insert(claims, [new_claim(key, new_ids[key], one.rank, transcript.date) for key, one in first.items()])
    rows = [
        {"rank": one.rank, "sentence_key": keys[one.result.index], "claim_key": one.claim_key}
        | {"transcript_key": transcript.key, "date": transcript.date, "leads": one.result.index in leading}
        | {"speaker": indexed_name(one.result.speaker), "kind": one.result.kind}
        for one in found
    ]
    writing.insert(mentions, rows)
    full_text.index(writing, {one.rank: one.terms for one in found})
    sum_up(writing, {one.claim_key for one in found if first.get(one.claim_key) is not one})
    writing.state["languages"] = sorted({*writing.state["languages"], *(one.language or "en" for one, _ in said)})
    return found


def new_claim(key: int, id: str, rank: int, date: str) -> dict[str, Any]:
    """The row of a claim that has been said once."""
    said = {"rank": rank, "times_said": 1, "first_said": date, "last_said": date}
    return {"key": key, "id": id, "version": 1, "status": "open"} | said


def claim_keys(connection: sa.Connection, ids: Collection[str]) -> dict[str, int]:
    """The key of the claim that each id stands for, also if that one has since been joined to another."""
    own = rows_with(connection, sa.select(claims.c.id, claims.c.key), claims.c.id, ids)
    keys: dict[str, int] = {row.id: row.key for row in own}
    joined = rows_with(connection, sa.select(former_ids), former_ids.c.id, set(ids) - keys.keys())
    return keys | {row.id: row.claim_key for row in joined}


def link(writing: Writing, pairs: Iterable[tuple[int, int]]) -> None:
    """Note that claims are similar."""
    wanted = {both for one, other in pairs if one != other for both in ((one, other), (other, one))}
    known = rows_with(writing.connection, sa.select(similar), similar.c.claim_key, {one for one, _ in wanted})
    new = wanted.difference(map(tuple, known))
    writing.insert(similar, [{"claim_key": one, "other_key": other} for one, other in new])


def sum_up(writing: Writing, keys: Collection[int]) -> None:
    """Bring claims up to date with their mentions. One that has none left is deleted."""
    own = mentions.c.claim_key == claims.c.key
    totals = {
        "rank": sa.func.min(mentions.c.rank),
        "times_said": sa.func.count(),
        "first_said": sa.func.min(mentions.c.date),
        "last_said": sa.func.max(mentions.c.date),
    }
    values = {name: sa.select(total).where(own).scalar_subquery() for name, total in totals.items()}
    for part in in_parts(keys):
        writing.execute(sa.delete(claims).where(claims.c.key.in_(part), ~sa.exists().where(own)))
        writing.execute(sa.update(claims).where(claims.c.key.in_(part)).values(version=claims.c.version + 1, **values))


def ensure_leads(writing: Writing, keys: Collection[int]) -> None:
    """A claim that has lost the sentence that led it is led by its best one, so that later repeats still find it."""
    leads = mentions.alias()
    query = (
        sa.select(*mentions.c["rank", "sentence_key", "transcript_key"], sentences.c.language)
        .join_from(claims, mentions, mentions.c.rank == claims.c.rank)
        .join(sentences)
        .where(~sa.exists().where(leads.c.claim_key == claims.c.key, leads.c.leads))
    )
    for row in rows_with(writing.connection, query, claims.c.key, keys):
        writing.execute(sa.update(mentions).where(mentions.c.rank == row.rank).values(leads=True))
        vectors.store(writing, row.transcript_key, vectors.is_english(row.language), [row.sentence_key])


def _priority(result: Result) -> float:
    return result.score if result.priority is None else result.priority
