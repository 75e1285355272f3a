"""Uploads as sentences. A child process runs this, so it does not import BentoML."""

import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from checkworthy.errors import InputError
from checkworthy.languages import detect
from checkworthy.results import are_strangers
from checkworthy.sentence import Sentence, Transcript, unsettled_notice
from checkworthy.serving.problems import past_limit
from checkworthy.transcripts import parse_transcript, split_sentences

NOTICE_CHARS = 2_000


class Reading(NamedTuple):
    """Each file's sentences, under its name."""

    transcripts: dict[str, Transcript]
    posts: bool
    """Whether each row or line was taken whole."""

    @property
    def sentences(self) -> Transcript:
        """Those of the only file."""
        if len(self.transcripts) > 1:
            raise InputError("Send one transcript at a time to this route.")
        return next(iter(self.transcripts.values()))

    def notices(self) -> dict[str, str]:
        """The reply's `notice` and `left_out`, where there is anything to say."""
        lines = {"notice": self._said(_doubts), "left_out": self._said(lambda one: one.left_out_notice)}
        return {field: line for field, line in lines.items() if line}

    def _said(self, line_on: Callable[[Transcript], str | None]) -> str:
        lines = {name: line for name, one in self.transcripts.items() if (line := line_on(one))}
        named = (f"{name}: {line}" if len(self.transcripts) > 1 else line for name, line in lines.items())
        return textwrap.shorten(" ".join(named), NOTICE_CHARS, placeholder=" …")


def read(files: Mapping[str, bytes | str], *, max_sentences: int, **options: Any) -> Reading:
    """The options are `posts`, `keep_speakers` and those of `parse_transcript`."""
    found: dict[str, tuple[Transcript, bool]] = {}
    for name, content in files.items():
        found[name] = _read_one(content, filename=name or None, max_sentences=max_sentences, **options)
        if sum(len(sentences) for sentences, _ in found.values()) > max_sentences:
            raise past_limit("The files have too many sentences between them", max_sentences, "max_texts")
    return Reading({name: one for name, (one, _) in found.items()}, all(posts for _, posts in found.values()))


def sentences_of(text: str) -> list[str]:
    """Running text, split by the rules of its language."""
    return split_sentences(text, detect([text]))


def _read_one(
    content: bytes | str, *, lines: bool, posts: bool, keep_speakers: bool = False, **options: Any
) -> tuple[Transcript, bool]:
    """With `posts`, each row or line is taken whole, unless `keep_speakers` is set and the file is a conversation."""
    parse = partial(parse_transcript, content, lines=lines, **options)
    if not lines and not posts:
        return parse(), False
    if not lines and keep_speakers:
        with suppress(InputError):
            if _is_conversation(sentences := parse()):
                return sentences, False
    return parse(split=not posts), True


def _is_conversation(sentences: list[Sentence]) -> bool:
    """Posts may quote somebody as "Name: ...", so one name without times is not enough."""
    if any(are_strangers(before, one) for before, one in pairwise(sentences)):  # type: ignore[arg-type]
        return False
    several = len({one.speaker for one in sentences} - {None}) > 1
    return 2 * sum(one.start_time is not None or (several and bool(one.speaker)) for one in sentences) > len(sentences)


def _doubts(transcript: Transcript) -> str:
    return " ".join(filter(None, (*transcript.warnings, unsettled_notice(transcript))))
