"""Merging a review file's marks with what the desk has."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy import Row

from checkworthy.desk import decisions, regrouping, transcripts, values
from checkworthy.desk.database import Writing
from checkworthy.desk.review_files import Review
from checkworthy.desk.schema import changes, claims, sentences
from checkworthy.errors import InputError


def merge(writing: Writing, transcript: Row, review: Review, author: str) -> int:
    """Take in the marks, and give how many disagree with the desk. Merging a review again changes nothing."""
    stored = writing.execute(
        sa.select(sentences).filter_by(transcript_key=transcript.key).order_by(sentences.c.position)
    ).all()
    places = _places(review, stored)
    marks: dict[tuple[int, str], list[str]] = defaultdict(list)
    names: dict[int, str | None] = {}
    disagreements = 0
    for number, (field, index, given) in enumerate([*review.marks, *review.disputed]):
        sentence = stored[places[index]]
        if field == "speaker":
            name, present = values.line(given, "speaker's name"), names.get(sentence.position, sentence.speaker)
            if not sentence.speaker_corrected and sentence.position not in names:
                names[sentence.position] = name
            elif name != present and _dispute_speaker(writing, transcript, sentence.position, present, name, author):
                names[sentence.position] = None  # Rather nobody than the wrong person.
                disagreements += 1
        elif sentence.text.strip() and (value := decisions.checked(field, given)):
            earlier = marks[regrouping.claim_of(writing, transcript, sentence.position), field]
            # Of a claim that was said twice, one reviewer keeps one time and dismisses the other.
            if field == "decision" and number < len(review.marks):
                earlier[:] = ["kept" if "kept" in earlier else value]
            else:
                earlier.append(value)
    for (key, field), said in marks.items():
        disagreements += sum(decisions.merge(writing, key, field, value, author) for value in said)
    if names:
        transcripts.name_speakers(writing, transcript, names)
    return disagreements


def _places(review: Review, stored: Sequence[Row]) -> dict[int, int]:
    """Where each marked sentence stands on the desk, which another release may have cut into other sentences."""
    words = ["".join(row.text.split()) for row in stored]
    by_text = defaultdict(list)
    for place, text in reversed(list(enumerate(words))):
        by_text[text].append(place)
    theirs = ["".join(result.text.split()) for result in review.results]
    places = {index: by_text[text].pop() for index, text in enumerate(theirs) if by_text.get(text)}
    for index in sorted({index for _, index, _ in (*review.marks, *review.disputed)} - places.keys()):
        overlapping = [
            place
            for place, text in enumerate(words)
            if theirs[index] in text or (text in theirs[index] and 2 * len(text) >= len(theirs[index]))
        ]
        if not overlapping:
            raise InputError(
                f"The desk has this transcript, but read otherwise: it lacks the marked sentence at index {index}. "
                "Nothing was merged. To use the review's reading, forget the desk's copy first."
            )
        places[index] = min(overlapping, key=lambda place: abs(place - index))
    return places


def _dispute_speaker(
    writing: Writing, transcript: Row, index: int, present: str | None, name: str | None, author: str
) -> bool:
    """Keep both names in sight on the sentence's claim. Gives whether this one is news."""
    key = regrouping.claim_of(writing, transcript, index)
    if writing.execute(sa.select(changes).filter_by(claim_key=key, field="speaker", value=name)).first():
        return False
    if present:
        decisions.record(writing, key, "speaker", present, None, disputed=True)
    decisions.record(writing, key, "speaker", name, author, disputed=True)
    writing.execute(sa.update(claims).filter_by(key=key).values(version=claims.c.version + 1))
    return True
