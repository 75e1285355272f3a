"""Refuses a batch that is plainly in a language that the model was not trained on.

A wrong refusal is worse than a missed one, so everything that says little about a language is set aside first:
names, links, tags, numbers, and any passage that has English grammar in it. What is left goes to CLD2.
"""

import random
import re
from collections.abc import Callable, Sequence

from checkworthy.errors import LanguageError

MULTILINGUAL_MODEL = "tweets-checkworthy"
_MULTILINGUAL = {"ar": "Arabic", "bg": "Bulgarian", "nl": "Dutch", "en": "English", "es": "Spanish", "tr": "Turkish"}

_SAMPLE = 40  # passages judged, so that the cost does not grow with the batch
_PASSAGE_CHARS = 400
_MIN_LETTERS = 13
_MIN_ASCII_LETTERS = 24  # a few English words alone can pass for another language
_MIN_WORDS = 3
_NAME_WEIGHT = 0.4
_PLAIN_SHARE = 0.7
_WORDS_PER_MARKER = 20

# Frequent in English and not in other languages: "is", "of", "was" and "we" are Dutch too, "he" and "has" Spanish.
_ENGLISH_MARKERS = """
    the and that this these those with without from have were been being will would should could they their them there
    you your our she his its it's i'm don't didn't what which who when where why how about after before because since
    than into under between during more many much very every only just said says say told wrote asked called means
    reads read replied shouted tweeted posted percent people year years yes hello welcome good thank thanks
    today yesterday tomorrow morning evening everyone please love know think want against again
"""
_MARKERS = frozenset(_ENGLISH_MARKERS.split())
# English too, unless the text is in one of the languages that share such words.
_WEAK_MARKER = re.compile(r"is|it|in|of|to|we|he|my|by|for|was|has|had|are|met|[a-z]{3,}ed")
_SHARE_SHORT_WORDS = frozenset(
    {"nl", "af", "fy", "de", "lb", "it", "es", "ca", "ro", "da", "no", "nn", "sv", "pl", "cs", "sk", "sl", "hr", "hu"}
)
# What CLD2 mistakes a language for in a sentence or two.
_LOOKALIKES = {
    "ar": ("fa", "ur", "ps", "sd"),
    "bg": ("mk", "ru", "sr", "uk", "be"),
    "en": ("sco",),
    "es": ("gl", "ca", "pt", "ia", "ie", "oc"),
    "nl": ("af", "fy"),
    "tr": ("az", "tk"),
}
_CERTAIN_LETTERS = 200  # from here on, lookalikes are told apart
_NO_LANGUAGE = ("un", "zzp", "tlh")  # unknown, Pig Latin, Klingon
_FIRST_NON_LATIN = "\u0370"
_ISO_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}

_NOT_PROSE = re.compile(r"(?:https?://|www\.|[@#&])\S+")
_PUNCTUATION = ".,;:!?\"'“”‘’«»()[]…-–—*"


def check_language(texts: Sequence[str], languages: Sequence[str], model: str) -> None:
    """Raise LanguageError if the texts, taken together, are plainly in none of `languages` (ISO 639-1; empty: any)."""
    if languages and (found := foreign_language(texts, languages)):
        raise LanguageError(_message(found, languages, model))


def foreign_language(texts: Sequence[str], languages: Sequence[str]) -> str | None:
    """The English name of the texts' language, if it is plainly none of `languages`."""
    passages = _sample(
        [text[at : at + _PASSAGE_CHARS] for text in _sample(texts) for at in range(0, len(text), _PASSAGE_CHARS)]
    )
    knows_english = "en" in languages
    enough = _PLAIN_SHARE * sum(map(len, passages))
    doubtful = [passage for passage in passages if not (knows_english and has_english(passage))]
    if sum(map(len, doubtful)) < enough or not (found := _identify(doubtful, languages)):
        return None
    code, name = found
    if knows_english and code not in _SHARE_SHORT_WORDS:
        doubtful = [passage for passage in doubtful if not _marked(passage, _WEAK_MARKER.fullmatch)]
    return name if sum(map(len, doubtful)) >= enough else None


def _sample(texts: Sequence[str]) -> Sequence[str]:
    # Not every nth text: in a file that alternates speech and translation, that could meet one language only.
    return texts if len(texts) <= _SAMPLE else [texts[i] for i in random.Random(0).sample(range(len(texts)), _SAMPLE)]


def has_english(passage: str) -> bool:
    """Whether English grammar runs through the passage, whatever else is in it."""
    return _marked(passage, _MARKERS.__contains__)


def _marked(passage: str, is_marker: Callable[[str], object]) -> bool:
    words = passage.lower().replace("’", "'").split()
    return sum(1 for word in words if is_marker(word.strip(_PUNCTUATION))) * _WORDS_PER_MARKER >= max(len(words), 1)


def _identify(passages: Sequence[str], languages: Sequence[str]) -> tuple[str, str] | None:
    """The code and name of the main language, if languages outside `languages` plainly make up the passages."""
    sentences = [
        [word for word in _NOT_PROSE.sub(" ", passage).split() if _is_word(word)]
        for passage in passages
        if not _is_list_of_names(passage)
    ]
    # A capitalised word may be a name, and in a text that is all capitals any word may be: both count for less.
    common = [word for words in sentences for word in words if not _capitalised(word)]
    counted = common if len(common) < _MIN_WORDS else [word for words in sentences for word in words]
    letters = sum(sum(map(str.isalpha, word)) * (1 if word == word.lower() else _NAME_WEIGHT) for word in counted)
    alphabet = [letter for word in common for letter in word if letter.isalpha()]
    if letters < (_MIN_ASCII_LETTERS if all(map(str.isascii, alphabet)) else _MIN_LETTERS):
        return None

    import pycld2

    prose = " ".join(word for words in sentences for i, word in enumerate(words) if i == 0 or not _capitalised(word))
    # CLD2 abstains between languages that share a script, though the script alone may rule the model out.
    other_script = sum(letter >= _FIRST_NON_LATIN for letter in alphabet) > _PLAIN_SHARE * len(alphabet)
    # It rejects control characters, lone surrogates and non-characters.
    reliable, _, guesses = pycld2.detect(
        "".join(filter(str.isprintable, prose)), isPlainText=True, bestEffort=other_script
    )
    accepted = {*_NO_LANGUAGE, *languages}
    if letters < _CERTAIN_LETTERS:
        accepted.update(code for language in languages for code in _LOOKALIKES.get(language, ()))
    foreign = [(code, name, share) for name, code, share, _ in guesses if _ISO_CODES.get(code, code) not in accepted]
    if not (reliable or other_script) or sum(share for *_, share in foreign) < 100 * _PLAIN_SHARE:
        return None
    code, name, _ = foreign[0]
    return code, name.replace("ChineseT", "Chinese").replace("_", " ").title()


def _is_word(token: str) -> bool:
    return any(map(str.isalpha, token)) and not any(map(str.isdigit, token))


def _is_list_of_names(passage: str) -> bool:
    return passage.isupper() and all(len(part.split()) <= _MIN_WORDS for part in passage.split(","))


def _capitalised(word: str) -> bool:
    return word != word.lower() and not word.isupper()


def _message(name: str, languages: Sequence[str], model: str) -> str:
    known = ", ".join(_MULTILINGUAL.get(language, language) for language in languages)
    advice = f"For {', '.join(_MULTILINGUAL.values())}, use the model '{MULTILINGUAL_MODEL}'. "
    return (
        f"The text looks like {name}, but the model '{model}' was trained on {known} only. "
        + ("" if _MULTILINGUAL.keys() <= set(languages) else advice)
        + "To score it anyway, pass --any-language (any_language over HTTP and in Python)."
    )
