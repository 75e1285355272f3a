"""An upload as sentences. A child process runs this, so it does not import BentoML."""

from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from checkworthy.errors import InputError
from checkworthy.results import are_strangers
from checkworthy.sentence import Sentence
from checkworthy.transcripts import parse_transcript


class Reading(NamedTuple):
    """The sentences of a file, and which of them have nothing to do with the one before."""

    sentences: list[Sentence]
    post_starts: list[int]
    posts: bool = False
    """Whether each row or line was taken whole."""


def read(content: bytes | str, *, lines: bool, posts: bool, keep_speakers: bool, **options: Any) -> Reading:
    """With `posts`, each row or line is taken whole, unless `keep_speakers` is set and the file is a conversation."""
    parse = partial(parse_transcript, content, lines=lines, **options)
    if not lines and not posts:
        return _split(parse())
    if not lines and keep_speakers:
        with suppress(InputError):
            found = _split(parse())
            if not found.post_starts and _is_conversation(found.sentences):
                return found
    sentences = parse(split=not posts)
    return Reading(sentences, [one.index for one in sentences], posts=True)


def _is_conversation(sentences: list[Sentence]) -> bool:
    """Posts may quote somebody as "Name: ...", so one name without times is not enough."""
    several = len({one.speaker for one in sentences} - {None}) > 1
    return 2 * sum(one.start_time is not None or (several and bool(one.speaker)) for one in sentences) > len(sentences)


def _split(sentences: list[Sentence]) -> Reading:
    # Sentences of one row share its cells, which can be many.
    rows = [(before, one) for before, one in pairwise(sentences) if before.columns is not one.columns]
    return Reading(sentences, [one.index for before, one in rows if are_strangers(before, one)])  # type: ignore[arg-type]
