"""What differs between languages, as data, and how a text's language is told. docs/languages.md has the overview."""

from checkworthy.languages.codes import language_code, language_name
from checkworthy.languages.description import DESCRIBED, Language, describe, opposed
from checkworthy.languages.detection import detect, detect_each
from checkworthy.languages.scripts import bare_words, direction_of, is_question, split_words, word_count, word_spans

__all__ = [
    "DESCRIBED",
    "Language",
    "bare_words",
    "describe",
    "detect",
    "detect_each",
    "direction_of",
    "is_question",
    "language_code",
    "language_name",
    "opposed",
    "split_words",
    "word_count",
    "word_spans",
]
