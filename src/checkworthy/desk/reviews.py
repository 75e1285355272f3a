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
    for field, index, given in review.marks:
        sentence = stored[places[index]]
        if field == "speaker":
            name = values.line(given, "speaker's name")
            if not sentence.speaker_corrected:
                names[sentence.position] = name
            elif name != sentence.speaker and _dispute_speaker(writing, transcript, sentence, name, author):
                names[sentence.position] = None  # Rather nobody than the wrong person.
                disagreements += 1
        elif sentence.text.strip() and (value := decisions.checked(field, given)):
            marks[regrouping.claim_of(writing, transcript, sentence.position), field].append(value)
    for (key, field), given_values in marks.items():
        # Of a claim that was said twice, a reviewer keeps one and dismisses the other.
        for value in ["kept"] if field == "decision" and "kept" in given_values else dict.fromkeys(given_values):
            disagreements += decisions.merge(writing, key, field, value, author)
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
    for index in sorted({index for _, index, _ in review.marks} - places.keys()):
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


def _dispute_speaker(writing: Writing, transcript: Row, sentence: Row, name: str | None, author: str) -> bool:
    """Keep both names in sight on the sentence's claim. Gives whether this one is news."""
    key = regrouping.claim_of(writing, transcript, sentence.position)
    if writing.execute(sa.select(changes).filter_by(claim_key=key, field="speaker", value=name)).first():
        return False
    if sentence.speaker:
        decisions.record(writing, key, "speaker", sentence.speaker, None, disputed=True)
    decisions.record(writing, key, "speaker", name, author, disputed=True)
    writing.execute(sa.update(claims).filter_by(key=key).values(version=claims.c.version + 1))
    return True
