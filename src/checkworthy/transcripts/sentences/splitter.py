"""Cuts a passage into sentences: at its punctuation, and where that is missing, into pieces of a sentence's size."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from checkworthy.languages import Language, describe, word_count, word_spans
from checkworthy.transcripts.sentences import english, general, run_ons
from checkworthy.transcripts.sentences.stops import LONGEST_QUOTE, is_stopped

Span = tuple[int, int]

_COMMAS = (", ", "; ", " -- ", "，", "、", "；", "،")
_LONGEST_WORD = 1000
_OPEN_QUOTE = re.compile(r"(?:„[^“”]*|^[^„]*“[^”]*|«\s?[^»\s][^»]*|「[^」]*)$")
_PHRASE_END = 3.0
"""The log-odds that a space adds in a script that has none between words."""


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """The sentences of a passage, with single spaces. `language` is an ISO 639-1 code; None is English."""
    text = " ".join(text.split())
    return [text[start:end] for start, end in sentence_spans(text, language=language)]


def sentence_spans(text: str, hints: Mapping[int, float] | None = None, language: str | None = None) -> Iterator[Span]:
    """Spans that cover every word of single-spaced `text`. `hints` favours offsets where punctuation is missing."""
    rules = describe(language)
    beginnings = english.beginnings(text) if rules.code == "en" else general.beginnings(text, rules)
    for start, end in pairwise([0, *beginnings, len(text)]):
        yield from _sentence_sized(text, start, end - (text[end - 1 : end] == " "), hints or {}, rules)


def is_complete(sentence: str, language: str | None = None) -> bool:
    """Whether no words that follow could belong to this sentence."""
    if not is_stopped(sentence):
        return False
    if len(sentence) < LONGEST_QUOTE and (sentence.count('"') % 2 or _OPEN_QUOTE.search(sentence)):
        return False
    rules = describe(language)
    return english.is_complete(sentence) if rules.code == "en" else general.is_complete(sentence, rules)


def _sentence_sized(text: str, start: int, end: int, hints: Mapping[int, float], language: Language) -> Iterator[Span]:
    sentence = text[start:end]
    size = word_count(sentence)
    longest = 150 if size > 25 and sum(map(sentence.count, _COMMAS)) * 40 > size else 60 if is_stopped(sentence) else 25
    if size <= longest and len(sentence) <= 2 * _LONGEST_WORD:
        if sentence:
            yield start, end
        return
    spans = [
        (start + at, start + min(at + _LONGEST_WORD, right))
        for left, right in word_spans(sentence)
        for at in range(left, right, _LONGEST_WORD)
    ]
    by_word = {
        index: hints.get(left, 0.0) + _PHRASE_END * (not language.spaced and text[left - 1] == " ")
        for index, (left, _) in enumerate(spans)
    }
    words = [text[left:right] for left, right in spans]
    for first, following in pairwise([0, *run_ons.cuts(words, by_word, language), len(words)]):
        yield spans[first][0], spans[following - 1][1]
