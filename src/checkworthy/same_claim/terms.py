"""The words of a text, and the one form under which each is searched for."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from Stemmer import Stemmer

from checkworthy.languages import Language, describe, word_spans
from checkworthy.languages.figures import Figure, figures_in
from checkworthy.languages.scripts import has_unspaced

# Stored indexes hold English terms, so these two lists and the stemmer must stay as they are.
_FUNCTION_WORDS = """
a about actually again all almost already also always am an and any anybody anyone anything are around as at be because
been being between both but by came can come comes coming could did do does doing done during each either else even ever
every for from get gets getting go goes going gone gonna got had has have having he her here him his how i if in into is
it its itself just know let like literally look many may me mean might much must my nearly now of off oh ok okay on once
one only onto or other others our out own really right said same say saying says see she should since so some something
still such tell than that the their them themselves then there these they thing things think this those though through
to too until upon us very want was way we well went were what when where whether which while who whom whose why will
with would yeah yes yet you your no not never none nothing nobody neither nor without hardly cannot
"""
_IRREGULAR = """
paid:pay spent:spend built:build made:make took:take taken:take gave:give given:give lost:lose won:win rose:rise
risen:rise fell:fall fallen:fall grew:grow grown:grow sold:sell bought:buy wrote:write written:write led:lead ran:run
held:hold brought:bring sent:send fought:fight kept:keep left:leave children:child women:woman men:man
"""
_FUNCTION, _BASE_FORMS = frozenset(_FUNCTION_WORDS.split()), dict(pair.split(":") for pair in _IRREGULAR.split())
_LETTERS = r"[^\s!-/:-@\[-`{-¿\u2000-\u2bff\u3000-\u3004\uff01-\uff0f\uff1a-\uff1f،؛؟।]+"
"""Whatever is no space, punctuation or symbol. `\\w` would cut a Hindi word at each vowel sign."""
_WORD = re.compile(rf"(?:[^\W\d_]\.){{2,}}|\d+/\d+|{_LETTERS}(?:['’]{_LETTERS}){{0,2}}")
_CLITIC = re.compile(r"'(?:(?:s|d|m|re|ve|ll)$)?")
_LONGEST_WORD = 40


class Word(NamedTuple):
    """A word or a whole figure, and where it stands."""

    start: int
    end: int
    form: str
    """In lower case."""
    term: str | None
    """Its stem, or a figure's value. None for a word that any sentence may have."""
    figure: Figure | None = None


def words_of(text: str, language: str | None = None) -> Iterator[Word]:
    """In order."""
    start, known = 0, describe(language)
    for figure in [*figures_in(text, language), None]:
        for found in _WORD.finditer(text, start, figure.start if figure else len(text)):
            for first, last in word_spans(found[0]) if has_unspaced(found[0]) else [(0, len(found[0]))]:
                yield Word(found.start() + first, found.start() + last, *_forms(found[0][first:last], known))
        if figure:
            start = figure.end
            yield Word(figure.start, figure.end, figure.term, figure.term, figure)


def terms_of(text: str, language: str | None = None) -> list[str]:
    """The stems and figures of a text, in order."""
    return [word.term for word in words_of(text, language) if word.term]


@lru_cache(maxsize=100_000)
def _forms(written: str, language: Language) -> tuple[str, str | None]:
    form = language.fold(written)
    if language.code == "en":
        bare = _CLITIC.sub("", form)
        content = None if bare in _FUNCTION or form.endswith("n't") else _BASE_FORMS.get(bare, bare.replace(".", ""))
    else:
        content = None if form in language.negations else "".join(language.content_words(written))
    if not content or len(content) > _LONGEST_WORD:
        return form, None
    # A stemmer must not be shared between threads, and is cheap to make.
    return form, str(Stemmer(language.stemmer, 0).stemWord(content)) if language.stemmer else content
