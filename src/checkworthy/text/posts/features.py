"""The hand-made features that the paper joins to an encoder's output. Give them the text as it was written."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from checkworthy.errors import ModelError
from checkworthy.text.posts import linguistic
from checkworthy.text.posts.extras import require
from checkworthy.text.posts.lexicon import Lexicon
from checkworthy.text.posts.patterns import URL

KINDS = ("basic9", "basic6", "lftk")
_ANY_LANGUAGE = ("words", "characters", "punctuation", "emoji", "has_emoji", "has_outside_link")
_ENGLISH_ONLY = ("word_categories", "complexity", "sentiment")

_LINK = re.compile(URL)
_TWITTER_LINK = re.compile(r"(?:https?://)?(?:(?:[\w-]+\.)?(?:twitter|x)\.com|t\.co)(?![\w.-])", re.IGNORECASE)
_SENTIMENT_WORDS = 200  # VADER's time grows with the square of the length, so long texts go in parts


def feature_names(kind: str) -> list[str]:
    """The columns of `extract`, in order."""
    if kind not in KINDS:
        raise ModelError(f"Unknown features {kind!r}; choose from {', '.join(KINDS)}.")
    if kind == "lftk":
        return linguistic.names()
    return [*_ANY_LANGUAGE, *(_ENGLISH_ONLY if kind == "basic9" else ())]


def extract(texts: Sequence[str], kind: str, lexicon: Lexicon | None = None) -> np.ndarray:
    """One unscaled float32 row for each text. Only "basic9" uses `lexicon`, and takes Empath if given none."""
    width = len(feature_names(kind))
    if kind == "lftk":
        rows = linguistic.extract(texts)
    elif kind == "basic9":
        categories = Lexicon.open_default() if lexicon is None else lexicon
        rows = [_counts(text) + _english(text, categories) for text in texts]
    else:
        rows = [_counts(text) for text in texts]
    return np.nan_to_num(np.array(rows, dtype=np.float32).reshape(len(texts), width), posinf=0, neginf=0)


def _counts(text: str) -> list[float]:
    emoji = require("emoji", "features").emoji_count(text)
    return [
        len(text.split()),
        len(text),
        sum(unicodedata.category(char)[0] == "P" for char in _LINK.sub(" ", text)),
        emoji,
        emoji > 0,
        any(not _TWITTER_LINK.match(link) for link in _LINK.findall(text)),
    ]


def _english(text: str, lexicon: Lexicon) -> list[float]:
    words = _LINK.sub(" ", text).split()
    return [len({name for _, name in lexicon.matches(text)}), _complexity(words), _sentiment(words)]


def _complexity(words: Sequence[str]) -> float:
    """The Automated Readability Index (Smith and Senter 1967): roughly a US school grade."""
    words = [word for word in words if any(map(str.isalnum, word))]
    if not words:
        return 0.0
    lengths = [sum(map(str.isalnum, word)) for word in words]
    sentences = 1 + sum(word.rstrip("\"'”’)").endswith((".", "!", "?")) for word in words[:-1])
    return 4.71 * fmean(lengths) + 0.5 * len(lengths) / sentences - 21.43


def _sentiment(words: Sequence[str]) -> float:
    """VADER's compound score (Hutto and Gilbert 2014), from -1 to 1."""
    parts = [" ".join(words[at : at + _SENTIMENT_WORDS]) for at in range(0, len(words), _SENTIMENT_WORDS)]
    return fmean(_vader().polarity_scores(part)["compound"] for part in parts or [""])


@cache
def _vader() -> Any:
    return require("vaderSentiment.vaderSentiment", "features").SentimentIntensityAnalyzer()
