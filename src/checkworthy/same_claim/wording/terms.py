"""The words of a text that carry its subject, each in one form."""

import re
from collections.abc import Iterator
from functools import lru_cache

from Stemmer import Stemmer

from checkworthy.same_claim.wording.figures import figures_in

_FUNCTION_WORDS = """
a about actually again all almost already also always am an and any anybody anyone anything are around as at be because
been being between both but by came can come comes coming could did do does doing done during each either else even ever
every for from get gets getting go goes going gone gonna got had has have having he her here him his how i if in into is
it its itself just know let like literally look many may me mean might much must my nearly now of off oh ok okay on once
one only onto or other others our out own really right said same say saying says see she should since so some something
still such tell than that the their them themselves then there these they thing things think this those though through
to too until upon us very want was way we well went were what when where whether which while who whom whose why will
with would yeah yes yet you your
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())
NEGATIONS = frozenset({"no", "not", "never", "none", "nothing", "nobody", "neither", "nor", "without", "hardly"})
_IRREGULAR = """
paid:pay spent:spend built:build made:make took:take taken:take gave:give given:give lost:lose won:win rose:rise
risen:rise fell:fall fallen:fall grew:grow grown:grow sold:sell bought:buy wrote:write written:write led:lead ran:run
held:hold brought:bring sent:send fought:fight cut:cut put:put kept:keep left:leave
"""
PAST_FORMS = dict(pair.split(":") for pair in _IRREGULAR.split())
_BASE_FORMS = PAST_FORMS | {"children": "child", "women": "woman", "men": "man"}
_TOKEN = re.compile(r"(?:[^\W\d_]\.){2,}|\d+/\d+|\w+(?:['’]\w+){0,2}|[,;:.?!—–()]|--")
_NOT = re.compile(r"cannot|(?:\w+n['’]|(?:do|does|did|is|are|was|were|has|have|had|could|would|should)n)t", re.I)
_CLITIC = re.compile(r"['’](?:(?:s|d|m|re|ve|ll)$)?", re.I)


def tokens_of(text: str) -> Iterator[str]:
    """Words as written, punctuation, and each figure as its `term`. "Didn't" gives "not", and "Wen's" gives "Wen"."""
    start = 0
    for figure in [*figures_in(text), None]:
        for token in _TOKEN.findall(text, start, figure.start if figure else len(text)):
            yield "not" if _NOT.fullmatch(token) else token if token.isalpha() else _CLITIC.sub("", token)
            if token.lower().endswith(("'ll", "’ll", "won't", "won’t")):
                yield "will"
        if figure:
            start = figure.end
            yield figure.term


@lru_cache(maxsize=100_000)
def term_of(token: str) -> str | None:
    """A token's stem; None for punctuation and for a word that any sentence may have."""
    word = token.lower()
    if word[0] == "#":
        return word
    if not word[0].isalnum() or word in FUNCTION_WORDS or word in NEGATIONS or len(word) > 40:
        return None
    # A stemmer must not be shared between threads, and is cheap to make.
    return str(Stemmer("english", 0).stemWord(_BASE_FORMS.get(word, word.replace(".", ""))))


def terms_of(text: str) -> list[str]:
    """The stems and figures of a text, in order."""
    return [term for token in tokens_of(text) if (term := term_of(token))]
