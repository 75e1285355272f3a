"""A member's corrections of what counts as one claim."""

from itertools import count

import sqlalchemy as sa
from sqlalchemy import Row

from checkworthy.desk import decisions, transcripts
from checkworthy.desk.database import Writing
from checkworthy.desk.mentions import claim_keys, ensure_leads, link, new_claim, result_of, store_mentions, sum_up
from checkworthy.desk.schema import changes, claims, former_ids, mentions, similar
from checkworthy.errors import InputError


def claim_of(writing: Writing, transcript: Row, index: int) -> int:
    """The key of a sentence's claim, which is made if the sentence had none."""
    sentence = transcripts.sentence_at(writing.connection, transcript, index)
    if mention := _mention(writing, sentence):
        return mention.claim_key
    if not sentence.text.strip():
        raise InputError("A blank line makes no claim.")
    key, id = writing.key(), _unused_id(writing, transcript, index)
    store_mentions(writing, transcript, {index: sentence.key}, [(result_of(sentence), key)], {key: id}, ())
    ensure_leads(writing, [key])
    writing.announce("regrouped", claim_ids=[id])
    return key


def split(writing: Writing, claim: Row, transcript: Row, index: int) -> int:
    """Make one of a claim's sentences a claim of its own, with no decision. Gives its key."""
    mention = _mention(writing, transcripts.sentence_at(writing.connection, transcript, index))
    if mention is None or mention.claim_key != claim.key:
        raise InputError("That sentence is not one of the times that this claim was said.")
    if claim.times_said == 1:
        raise InputError("The claim was said only once, so there is nothing to split off.")
    key, id = writing.key(), _unused_id(writing, transcript, index)
    writing.insert(claims, [new_claim(key, id, mention.rank, mention.date)])
    writing.execute(sa.update(mentions).where(mentions.c.rank == mention.rank).values(claim_key=key))
    sum_up(writing, [claim.key])
    ensure_leads(writing, [claim.key, key])
    writing.announce("regrouped", claim_ids=[claim.id, id])
    return key


def join(writing: Writing, claim: Row, other: Row) -> None:
    """Give a claim another's sentences, history and id. Later repeats of either wording find it."""
    if claim.key == other.key:
        return
    for table in (mentions, changes, former_ids):
        writing.execute(sa.update(table).where(table.c.claim_key == other.key).values(claim_key=claim.key))
    writing.insert(former_ids, [{"id": other.id, "claim_key": claim.key}])
    alike = writing.connection.scalars(sa.select(similar.c.other_key).filter_by(claim_key=other.key)).all()
    link(writing, [(claim.key, key) for key in alike])
    for field in decisions.FIELDS:
        decisions.reconcile(writing, claim, field, getattr(other, field))
    sum_up(writing, [claim.key, other.key])
    writing.announce("regrouped", claim_ids=[claim.id, other.id])


def _mention(writing: Writing, sentence: Row) -> Row | None:
    return writing.execute(sa.select(mentions).where(mentions.c.sentence_key == sentence.key)).first()


def _unused_id(writing: Writing, transcript: Row, index: int) -> str:
    """A claim keeps its id when the sentence that it was named after leaves it."""
    ids = (f"{transcript.id}-{index}" + f"-{number}" * (number > 1) for number in count(1))
    return next(id for id in ids if not claim_keys(writing.connection, [id]))
