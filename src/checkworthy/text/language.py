"""Refuses a batch that is plainly in a language that the model was not trained on.

A wrong refusal is worse than a missed one, so everything that says little about a language is set aside first:
names, links, tags, numbers, and any passage that has English grammar in it. What is left goes to py3langid.
"""

import random
import re
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from checkworthy.errors import LanguageError

if TYPE_CHECKING:
    from py3langid.langid import LanguageIdentifier

MULTILINGUAL_MODEL = "tweets-checkworthy"
_MULTILINGUAL = ("ar", "bg", "nl", "en", "es", "tr")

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
# What a language is mistaken for in a sentence or two.
_LOOKALIKES = {
    "ar": ("fa", "ur", "ps", "sdh"),
    "bg": ("mk", "ru", "sr", "uk", "be"),
    "es": ("gl", "ca", "pt", "oc"),
    "nl": ("af", "fy"),
    "tr": ("az", "tk"),
}
_CERTAIN_LETTERS = 200  # from here on, lookalikes are told apart
# Labels of py3langid that count as a wider language: Nigerian Pidgin as English, Cantonese as Chinese.
_VARIETIES = {"pcm": "en", "ary": "ar", "arz": "ar", "yue": "zh", "wuu": "zh", "ext": "es", "an": "es", "crh": "tr"}
_NO_LANGUAGE = "zxx"
_MIN_CHANCE = 0.3
_MIN_ODDS = 100  # of the language found, against all those of the model together

_FIRST_NON_LATIN = "\u0370"
# Kana, Han and Hangul, where one character says as much as a few letters.
_SYLLABLES = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f"
_SYLLABLE = re.compile(f"[{_SYLLABLES}]")
_SYLLABLE_WEIGHT = 4
# With Thai, Lao, Tibetan, Burmese and Khmer: scripts that put no space around a number, a name or a link.
_DENSE = f"{_SYLLABLES}\u0e00-\u109f\u1780-\u17ff"
_DENSE_RUN = re.compile(f"[{_DENSE}]+")
_NOT_PROSE = re.compile(rf"(?:https?://|www\.|&)[^\s{_DENSE}]+|[@#][^\s#，。：、！？]+#?")
_PUNCTUATION = ".,;:!?\"'“”‘’«»()[]…-–—*"
_loading = threading.Lock()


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
    if sum(map(len, doubtful)) < enough or not (code := _identify(doubtful, languages)):
        return None
    if knows_english and code not in _SHARE_SHORT_WORDS:
        doubtful = [passage for passage in doubtful if not _marked(passage, _WEAK_MARKER.fullmatch)]
    return _name(code) if sum(map(len, doubtful)) >= enough else None


def _sample(texts: Sequence[str]) -> Sequence[str]:
    # Not every nth text: in a file that alternates speech and translation, that could meet one language only.
    return texts if len(texts) <= _SAMPLE else [texts[i] for i in random.Random(0).sample(range(len(texts)), _SAMPLE)]


def has_english(passage: str) -> bool:
    """Whether English grammar runs through the passage, whatever else is in it."""
    return _marked(passage, _MARKERS.__contains__)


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
    other = [word for word in every if next(filter(str.isalpha, word)) >= _FIRST_NON_LATIN]
    if sum(map(_weight, other)) > _PLAIN_SHARE * sum(map(_weight, every)):
        return " ".join(other), letters, True
    # A few words in another script are a quoted name or slogan, and their many bytes would outvote the rest.
    aside = set(other)
    prose = [w for words in sentences for at, w in enumerate(words) if w not in aside and not (at and _capitalised(w))]
    return " ".join(prose), letters, False


def _identify(passages: Sequence[str], languages: Sequence[str]) -> str | None:
    """The code of the passages' main language, if that is plainly none of `languages`."""
    if not (evidence := _evidence(passages)):
        return None
    prose, letters, other_script = evidence
    accepted = {_NO_LANGUAGE, *languages}
    if letters < _CERTAIN_LETTERS:
        accepted.update(code for language in languages for code in _LOOKALIKES.get(language, ()))
    with _loading:
        identifier = _identifier()
    chances: Counter[str] = Counter()
    for code, chance in identifier.rank(prose):
        chances[_VARIETIES.get(code, code)] += chance
    ((code, best),) = chances.most_common(1)
    # Between languages that share a script it may be unsure, though the script alone rules the model out.
    is_plain = (other_script or best >= _MIN_CHANCE) and best > _MIN_ODDS * sum(chances[each] for each in accepted)
    return code if is_plain else None


@cache
def _identifier() -> "LanguageIdentifier":
    """Loading takes 0.4 seconds and 100 MB, which text with English grammar in it never pays."""
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def _name(code: str) -> str:
    from babel import Locale

    return Locale("en").languages.get(code, code)


def _weight(word: str) -> float:
    letters = sum(map(str.isalpha, word))
    return letters * (_SYLLABLE_WEIGHT if _SYLLABLE.match(word) else 1 if word == word.lower() else _NAME_WEIGHT)


def _is_word(token: str) -> bool:
    return any(map(str.isalpha, token)) and not any(map(str.isdigit, token))


def _is_list_of_names(passage: str) -> bool:
    capitals = passage.isupper() and not _DENSE_RUN.search(passage)
    return capitals and all(len(part.split()) <= _MIN_WORDS for part in passage.split(","))


def _capitalised(word: str) -> bool:
    return word != word.lower() and not word.isupper()


def _message(name: str, languages: Sequence[str], model: str) -> str:
    known = ", ".join(map(_name, languages))
    advice = f"For {', '.join(map(_name, _MULTILINGUAL))}, use the model '{MULTILINGUAL_MODEL}'. "
    return (
        f"The text looks like {name}, but the model '{model}' was trained on {known} only. "
        + ("" if set(_MULTILINGUAL) <= set(languages) else advice)
        + "To score it anyway, pass --any-language (any_language over HTTP and in Python)."
    )
