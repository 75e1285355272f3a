"""From text to the token windows that a network reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Tokenizer

from checkworthy.artifacts.artifact import TOKENIZER
from checkworthy.artifacts.manifest import TextSettings
from checkworthy.text.styled import plain

if TYPE_CHECKING:
    from checkworthy.text.posts.lexicon import Lexicon

_CURRENCY_SIGN = re.compile("[£¥\u20a0-\u20c0]")


@dataclass(slots=True)
class Window:
    """A stretch of one text's tokens, with the special tokens around it."""

    owner: int
    """The text's position among those encoded."""
    ids: list[int]
    features: np.ndarray | None = None
    origins: list[int] | None = None
    """For each token, a character of the user's text that it came from; -1 for special tokens."""


class Encoding:
    """A model's tokenizer, with the preparation that its manifest asks for."""

    def __init__(self, tokenizer: Tokenizer, settings: TextSettings, lexicon: "Lexicon | None" = None) -> None:
        self.tokenizer, self.settings, self.lexicon = for_whole_texts(tokenizer), settings, lexicon
        probe = tokenizer.encode("a")
        own = [position for position, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self._prefix, self._suffix = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]

    def windows(self, texts: Sequence[str], *, origins: bool = False) -> list[Window]:
        """Every text's windows, in order. Those of a long text overlap by half, so no claim is cut in all of them."""
        prepared = [self._prepare(text) for text in texts]
        encode = self.tokenizer.encode_batch if origins else self.tokenizer.encode_batch_fast
        encoded = encode([text for text, _ in prepared], add_special_tokens=False)
        features = self._features(texts)
        size = self.settings.window
        windows = []
        for owner, tokens in enumerate(encoded):
            ids = tokens.ids
            # A token's offsets may take in the space before it, so its last character says which word it is in.
            sources = [prepared[owner][1][max(end - 1, 0)] for _, end in tokens.offsets] if origins else []
            last = max(len(ids) - size, 0)
            for start in (*range(0, last, size // 2), last):
                window = Window(owner, self._prefix + ids[start : start + size] + self._suffix, features[owner])
                if origins:
                    window.origins = [-1] * len(self._prefix) + sources[start : start + size] + [-1] * len(self._suffix)
                windows.append(window)
        return windows

    def _prepare(self, text: str) -> tuple[str, Sequence[int]]:
        """The text as the network reads it, and where each of its characters stood in the original."""
        text, sources = plain(text)
        if self.settings.lower_capitals and _mostly_capitals(text):
            text = "".join(character.lower()[0] for character in text)  # "İ" would become two.
        if self.settings.one_currency:
            text = _CURRENCY_SIGN.sub("$", text)
        if self.settings.preprocess:
            from checkworthy.text.posts.preprocess import preprocess

            text, places = preprocess(text, self.settings.language)
            sources = [sources[place] for place in places]
        if self.settings.categories and self.lexicon is not None:
            from checkworthy.text.posts.lexicon import append_categories

            text, sources = append_categories(text, list(sources), self.lexicon)
        return text, sources

    def _features(self, texts: Sequence[str]) -> Sequence[np.ndarray | None]:
        if self.settings.features is None:
            return [None] * len(texts)
        from checkworthy.text.posts.features import extract

        return list(extract(texts, self.settings.features, self.lexicon))


def for_whole_texts(tokenizer: Tokenizer) -> Tokenizer:
    """The tokenizer, set to cut and pad nothing, and to read "[SEP]" in a transcript as text."""
    if tokenizer.truncation or tokenizer.padding or not tokenizer.encode_special_tokens:  # A shared one may be in use.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
    return tokenizer


@cache
def base_tokenizer(folder: Path) -> Tokenizer:
    """Shared by all that is built on the base: a multilingual one takes most of a second, and hundreds of megabytes."""
    return for_whole_texts(Tokenizer.from_file(str(folder / TOKENIZER)))


def _mostly_capitals(text: str) -> bool:
    """Captions keep a few small letters, as in "McCAIN" and "1990s"."""
    return sum(map(str.isupper, text)) > 3 * sum(map(str.islower, text))
