"""Tells the language of a file or a row.

Calling English text foreign is the worse mistake, so everything that says little about a language is set aside first:
names, links, tags, numbers, and any passage that has English grammar in it.
"""

import random
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from checkworthy.languages.codes import SAME_AS
from checkworthy.languages.description import DESCRIBED, describe
from checkworthy.languages.identifiers import identify
from checkworthy.languages.scripts import HAN, UNSPACED

_SAMPLE = 60  # passages judged, so that the cost does not grow with the file
_PASSAGE_CHARS = 400
_MIN_LETTERS = 13
_MIN_ASCII_LETTERS = 18  # a few English words alone can pass for another language
_CERTAIN_LETTERS = 200  # from here on, lookalikes are told apart
_MIN_WORDS = 3
_MIN_FUNCTION_WORDS = 2
_SHORT_SENTENCE_CHARS = 120
_NAME_WEIGHT = 0.4
_SYLLABLE_WEIGHT = 4
_MOST = 0.7
_WORDS_PER_MARKER = 20

# Frequent in English and not in other languages: "is", "of", "was" and "we" are Dutch too, "he" and "has" Spanish.
_ENGLISH_MARKERS = """
    the and that this these those with without from have were being would should could they their them there
    you your our she his its it's i'm don't didn't what which who when where why how about after before because since
    than into between during more many much very every only said says say told wrote asked called means
    reads read replied shouted tweeted posted percent people year years yes hello welcome good thank thanks
    today yesterday tomorrow morning evening everyone please know think against again
"""
_MARKERS = frozenset(_ENGLISH_MARKERS.split())
# English too, unless the text is in one of the languages that share such words.
_WEAK_MARKER = re.compile(r"is|it|in|of|to|we|he|my|by|for|was|has|had|are|met|will|want|under|been|just|[a-z]{3,}ed")
_SECOND_OPINION = frozenset({"is", "it", "of", "to", "we", "my", "by", "for", "was", "has", "had", "are", "will"})
_SHARE_SHORT_WORDS = frozenset(
    {"nl", "af", "fy", "de", "lb", "it", "es", "ca", "ro", "da", "no", "sv", "pl", "cs", "sk", "sl", "hr", "hu"}
)
# What a sentence or two can be mistaken for.
_LOOKALIKES = (
    {"ar", "fa", "ur", "ps"},
    {"bg", "mk", "ru", "sr", "uk", "be"},
    {"es", "gl", "ca", "oc"},
    {"pt", "gl"},
    {"it", "co"},
    {"nl", "af", "fy"},
    {"tr", "az", "tk"},
    {"no", "da"},
    {"hr", "bs", "sr"},
    {"id", "ms"},
    {"cs", "sk"},
    {"hi", "mr", "ne", "bh"},
)
# Latin, constructed languages and French creoles: CLD2 finds them in a few words of almost anything.
_UNLIKELY = frozenset({"un", "xx", "la", "ia", "ie", "vo", "eo", "crs", "mfe", "tlh", "zzp", "zxx"})

_FIRST_NON_LATIN = "\u0370"
_SYLLABLE = re.compile(f"[{HAN}\u3040-\u30ff\uac00-\ud7af\uff66-\uff9f]")
"""Kana, Han and Hangul, where one character says as much as a few letters."""
_DENSE = f"{UNSPACED}\uac00-\ud7af"
"""Scripts that put no space around a number, a name or a link."""
_DENSE_RUN = re.compile(f"[{_DENSE}]+")
_NOT_PROSE = re.compile(rf"(?:https?://|www\.|&)[^\s{_DENSE}]+|[@#][^\s#，。：、！？]+#?")
_PUNCTUATION = ".,;:!?\"'“”‘’«»()[]…-–—*"


class Finding(NamedTuple):
    """The language that most of some texts are in."""

    code: str
    share: float
    """Of the characters, from 0 to 1."""
    rivals: frozenset[str]
    """Languages so like it that this much text cannot rule them out."""


def detect(texts: Sequence[str]) -> str | None:
    """The ISO 639-1 code of the language that most of the texts are in. None if they say too little."""
    found = survey(texts)
    return found.code if found else _by_function_words(texts[0]) if len(texts) == 1 else None


def detect_each(texts: Sequence[str], otherwise: str | None) -> list[str | None]:
    """Each text's own language where that is sure, or else `otherwise`, which is that of their file."""
    findings = (_survey([text[:_PASSAGE_CHARS]]) for text in texts)
    return [found.code if found and otherwise not in found.rivals else otherwise for found in findings]


def survey(texts: Sequence[str]) -> Finding | None:
    """As `detect`, with how plain the case is, and with no guess at a short sentence."""
    passages = [text[at : at + _PASSAGE_CHARS] for text in _sample(texts) for at in range(0, len(text), _PASSAGE_CHARS)]
    return _survey(_sample(passages))


def has_english(passage: str) -> bool:
    """Whether English grammar runs through the passage, whatever else is in it."""
    return _marked(passage, _MARKERS.__contains__)


def _sample(texts: Sequence[str]) -> Sequence[str]:
    # Not every nth text: in a file that alternates speech and translation, that could meet one language only.
    return texts if len(texts) <= _SAMPLE else [texts[i] for i in random.Random(0).sample(range(len(texts)), _SAMPLE)]


def _survey(passages: Sequence[str]) -> Finding | None:
    if not (size := sum(map(len, passages))):
        return None
    doubtful = [passage for passage in passages if not has_english(passage)]
    if 2 * (share := sum(map(len, doubtful)) / size) <= 1:
        return Finding("en", 1 - share, frozenset())
    if not (evidence := _evidence(doubtful)):
        return None
    prose, letters, other_script = evidence
    if not (code := _identify(prose, guess=other_script or letters >= _CERTAIN_LETTERS)):
        return None
    if code == "en":  # CLD2 falls back on English in a few words of any language, so it needs a second opinion.
        return Finding(code, 1.0, frozenset()) if _marked(prose, _SECOND_OPINION.__contains__) else None
    if code not in _SHARE_SHORT_WORDS:
        share = sum(len(passage) for passage in doubtful if not _marked(passage, _WEAK_MARKER.fullmatch)) / size
    rivals = [group for group in _LOOKALIKES if code in group and letters < _CERTAIN_LETTERS]
    return Finding(code, share, frozenset().union(*rivals)) if 2 * share > 1 else None


def _by_function_words(text: str) -> str | None:
    """For a sentence too short for CLD2, such as "El paro ha subido un 42 %": the described language of its grammar."""
    tokens = text.replace("’", "'").split()
    if len(text) > _SHORT_SENTENCE_CHARS or len(tokens) < _MIN_WORDS:
        return None
    words = {word.strip(_PUNCTUATION + "¿¡") for word in (tokens[0].lower(), *tokens[1:])}
    english = describe("en").speech | describe("en").dangling | {"am"}
    if 2 * len(words & english) >= len(words):
        return None
    counts = {code: len(words & describe(code).speech) for code in DESCRIBED}
    code, rival, *_ = sorted(counts, key=counts.__getitem__, reverse=True)
    own = words & describe(code).speech - english
    plain = counts[code] > counts[rival] and len(own) >= _MIN_FUNCTION_WORDS and 3 * counts[code] >= len(words)
    return code if plain else None


def _marked(passage: str, is_marker: Callable[[str], object]) -> bool:
    words = passage.lower().replace("’", "'").split()
    return sum(1 for word in words if is_marker(word.strip(_PUNCTUATION))) * _WORDS_PER_MARKER >= max(len(words), 1)


def _evidence(passages: Sequence[str]) -> tuple[str, float, bool] | None:
    """The words that tell a language, their weight in letters, and whether they are in a script other than Latin.

    None if they are too few to judge by.
    """
    sentences = [
        [word for word in _DENSE_RUN.sub(r" \g<0> ", _NOT_PROSE.sub(" ", passage)).split() if _is_word(word)]
        for passage in passages
        if not _is_list_of_names(passage)
    ]
    # A capitalised word may be a name, and in a text that is all capitals any word may be: both count for less.
    every = [word for words in sentences for word in words]
    common = [word for word in every if not _capitalised(word)]
    letters = sum(map(_weight, common if len(common) < _MIN_WORDS else every))
    if letters < (_MIN_ASCII_LETTERS if "".join(filter(str.isalpha, "".join(common))).isascii() else _MIN_LETTERS):
        return None
    other = [word for word in every if not word.isascii() and next(filter(str.isalpha, word)) >= _FIRST_NON_LATIN]
    if other and sum(map(_weight, other)) > _MOST * sum(map(_weight, every)):
        return " ".join(other), letters, True
    # A few words in another script are a quoted name or slogan, and their many bytes would outvote the rest.
    aside = set(other)
    prose = [w for words in sentences for at, w in enumerate(words) if w not in aside and not (at and _capitalised(w))]
    return " ".join(prose), letters, False


def _identify(prose: str, guess: bool) -> str | None:
    """CLD2's best `guess` will do where the script or the length of the text has ruled English out."""
    # CLD2 drops whatever repeats, and so would find nothing in a slogan that is posted a hundred times.
    prose = " ".join(dict.fromkeys(prose.split())) if len(prose) > _PASSAGE_CHARS else prose
    printable = prose if prose.isprintable() else "".join(filter(str.isprintable, prose))
    code, reliable = identify(printable, guess)
    return SAME_AS.get(code, code) if (reliable or guess) and code not in _UNLIKELY else None


def _weight(word: str) -> float:
    letters = sum(map(str.isalpha, word))
    return letters * (_SYLLABLE_WEIGHT if _SYLLABLE.match(word) else 1 if word == word.lower() else _NAME_WEIGHT)


def _is_word(token: str) -> bool:
    return token.isalpha() or (any(map(str.isalpha, token)) and not any(map(str.isdigit, token)))


def _is_list_of_names(passage: str) -> bool:
    capitals = passage.isupper() and not _DENSE_RUN.search(passage)
    return capitals and all(len(part.split()) <= _MIN_WORDS for part in passage.split(","))


def _capitalised(word: str) -> bool:
    return word != word.lower() and not word.isupper()
