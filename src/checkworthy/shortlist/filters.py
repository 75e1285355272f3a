"""Which sentences a user asked to see: by speaker, by kind of claim, or only the flagged."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from checkworthy.errors import InputError
from checkworthy.languages import bare_words
from checkworthy.results import KINDS, Result

Names = str | Iterable[str]
"""One name, or several."""

_MOST_LISTED = 40
_PLAIN_LETTERS = str.maketrans({"ı": "i", "ø": "o", "æ": "ae", "ł": "l", "đ": "d"})
"""Letters that Unicode does not take apart. The first also makes "YILDIZ" and "Yıldız" one name."""
_SPELT_OUT = str.maketrans(dict(zip("äöüøåÄÖÜØÅ", ["ae", "oe", "ue", "oe", "aa"] * 2, strict=True)))


@dataclass(frozen=True, slots=True)
class SpeakerFilter:
    """Keeps some speakers and leaves out others, by names as a user types them.

    Letter case, accents and punctuation do not count, and a part of a name is enough: "o'neil" is "DEREK O’NEIL".
    """

    only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    @classmethod
    def of(cls, only: Names = (), without: Names = ()) -> "SpeakerFilter":
        """The filter for the names given."""
        return cls(_several(only), _several(without))

    def kept(self, speakers: Collection[str | None]) -> set[str | None]:
        """Those of one file's speakers who pass. None, the unknown speaker, passes unless `only` names somebody."""
        wanted = _named(self.only, speakers) if self.only else set(speakers)
        return wanted - _named(self.without, speakers)

    def check(self, files: Iterable[Collection[str | None]]) -> None:
        """Raise an InputError, which lists the speakers, if a name matches nobody in any of the files."""
        files = list(files)
        for name in (*self.only, *self.without):
            if not any(_named([name], speakers) for speakers in files):
                known = list(dict.fromkeys(speaker for speakers in files for speaker in speakers if speaker))
                more = f", and {len(known) - _MOST_LISTED:,} more" if len(known) > _MOST_LISTED else ""
                listed = f"The speakers are: {', '.join(known[:_MOST_LISTED])}{more}."
                raise InputError(f"No speaker matches “{name}”. {listed if known else 'The text names no speakers.'}")


@dataclass(frozen=True, slots=True)
class Filter:
    """Whether a result passes every filter of a call."""

    speakers: Mapping[str | None, set[str | None]]
    """For each file, the speakers who pass."""
    kinds: tuple[str, ...] = ()
    flagged: bool = False

    @classmethod
    def of(
        cls,
        speakers: Iterable[tuple[str | None, str | None]],
        names: SpeakerFilter,
        kinds: Names = (),
        flagged: bool = False,
    ) -> "Filter":
        """Check the names against each sentence's file and speaker, and the kinds against `KINDS`."""
        by_file: dict[str | None, dict[str | None, None]] = {}
        for file, speaker in speakers:
            by_file.setdefault(file, {})[speaker] = None
        names.check(by_file.values())
        kinds = tuple(kind.strip().casefold() for kind in _several(kinds))
        if unknown := [kind for kind in kinds if kind not in KINDS]:
            raise InputError(f"There is no kind of claim called “{unknown[0]}”. The kinds are: {', '.join(KINDS)}.")
        return cls({file: names.kept(found) for file, found in by_file.items()}, kinds, flagged)

    def __call__(self, result: Result) -> bool:
        return (
            result.speaker in self.speakers[result.file]
            and (result.flagged or not self.flagged)
            and (result.kind in self.kinds or not self.kinds)
        )


def _several(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names))


def _named(names: Iterable[str], speakers: Collection[str | None]) -> set[str | None]:
    """The speakers that any of the names stands for. "Müller" is typed as "Muller", or else as "Mueller"."""
    labels = {speaker: _words(speaker) for speaker in speakers if speaker}
    spelt_out = {speaker: _words(speaker.translate(_SPELT_OUT)) for speaker in labels}
    found: set[str | None] = set()
    for name in names:
        found |= _fitting(name, labels) or _fitting(name.translate(_SPELT_OUT), spelt_out)
    return found


def _fitting(name: str, labels: Mapping[str, tuple[str, ...]]) -> set[str]:
    words = _words(name)
    # Where one speaker is just "TRUMP", that word does not also mean "MELANIA TRUMP".
    exact = {speaker for speaker, label in labels.items() if label == words and (words or speaker == name)}
    if len(words) <= 1 and (exact or not words):
        return exact
    fuller = {speaker for speaker, label in labels.items() if set(words) <= set(label)}
    return fuller or {speaker for speaker, label in labels.items() if _shortens(label, words)}


def _shortens(label: tuple[str, ...], name: tuple[str, ...]) -> bool:
    """Whether a file's label is the end of a name that the user typed in full: "SANDERS" for "Bernie Sanders"."""
    return bool(label) and name[-len(label) :] == label


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", re.sub("['’‘`´ʼ]", "", name)).casefold().translate(_PLAIN_LETTERS)
    return tuple(bare_words("".join(letter for letter in letters if not unicodedata.combining(letter))))
