"""A sentence less the words at its edges that say nothing: "And look,", "The fact is that", a last ", by the way".

Only what is listed may go. "No," and "Yes," answer somebody, and "I think" hedges, so they stay.
"""

import re
from dataclasses import replace
from functools import cache

from checkworthy.languages import describe, is_question, word_count
from checkworthy.results import Quote, Result

LONGEST = 800
"""A text of more characters is no single sentence, and is left whole."""
SHORTEST_WORDS = 4
"""Fewer words state no claim."""


def _any_of(words: str) -> str:
    """A pattern for any one of the words, in which `_` stands for a space."""
    return rf"\b(?:{'|'.join(words.split()).replace('_', ' ')})\b"


_DASH = r"(?:\s*(?:--+|[—–])\s*|\s-\s)"
_PAUSE = rf"(?:[,:] |{_DASH})"
_IRONY = r"\?|/s\b|^\W*(?:oh|sure|right|yeah)\b|" + _any_of("apparently supposedly allegedly so_much_for as_if")
"""With a question, a sentence of which no part is known to be asserted."""

_PRONOUN = _any_of("i we you he she it they there")
_FILLER = _any_of(
    """well now look listen see okay ok um uh again once_again also anyway actually frankly quite_frankly honestly
    in_fact indeed as_a_matter_of_fact by_the_way incidentally you_know you_see i_mean plus besides moreover furthermore
    meanwhile in_addition in_other_words for_example for_instance after_all remember at_the_end_of_the_day
    with_(?:all_)?(?:due_)?respect first(?:ly|_of_all)? second(?:ly|_of_all)? third(?:ly)? finally lastly
    number_(?:one|two|three) guess_what make_no_mistake believe_me believe_it_or_not (?:un)?fortunately sadly obviously
    clearly to_your_point to_be_(?:clear|honest) as_(?:you|we)_(?:all_|probably_|may_)?know
    as_i(?:'ve|_have)?_(?:just_)?(?:said|mentioned|noted)(?:_before|_earlier|_yesterday)?"""
)
_ADDRESS = _any_of(
    r"""(?:mr\.?|madam)_(?:deputy_)?(?:speaker|president|chair(?:man|woman)?) folks my_friends ladies_and_gentlemen
    sir ma'am my_fellow_americans"""
)
_OPENER = (
    rf"(?:(?:and|but)\b(?! for\b)|so(?=,| {_PRONOUN}| {_any_of('the this what when let')})),? "
    rf"|(?:{_FILLER}|{_ADDRESS}){_PAUSE}(?!{_any_of('and or second third fourth')})"
)
_STAMMER = rf"(?P<said>(?:[\w']+ ){{0,7}}[\w']+){_DASH}(?=(?P=said)\b)"

_ADVERBS = rf"(?:{_any_of('also just simply all do now again first really very absolutely')} )*"
_FRAMES = (
    rf"(?:i(?: will|'ll| can| want to| have to| must)|let me) {_ADVERBS}"
    rf"(?:{_any_of('say tell_you note add point_out stress remind_(?:you|the_house)')}|be {_ADVERBS}(?:clear|honest))"
    r"(?: this| something)?(?!.*\b(?:when|once|until|if|unless)\b)",  # "I will say that it works when I see it."
    rf"i(?: would|'d) {_ADVERBS}(?:note|add|point out|remind you)(?: all| to (?:you|him|her))?",
    rf"(?:let's|let us) {_ADVERBS}(?:be {_ADVERBS}(?:clear|honest)|remember|not forget|face it)",
    rf"i(?:'m| am) telling you|(?:keep|bear) in mind|(?:i|we) {_ADVERBS}know|what (?:i|we) {_ADVERBS}know is",
    r"(?:here(?:'s| is) )?the (?:simple |plain |sad )?(?:fact|truth|reality|bottom line|point|good news|thing)"
    r"(?: of the matter| here)?(?: is|(?=:))",
)
_VERB = _any_of("am is are was were has have had do does did would will can could must rose fell [a-z]+(?:n't|ed)")
_CLAUSE = (
    rf"{_PRONOUN}(?:'[a-z]+| (?!{_any_of('and or know mean who')})[a-z])"
    rf"|(?:{_any_of('the a an our my his her their every all most no in over since [a-z]+s')}|(?-i:[A-Z])|[\d$£€])"
    rf".*{_VERB}"
)
_FRAME = rf"(?:{'|'.join(_FRAMES)})(?:(?:,? that,? |{_PAUSE})(?={_CLAUSE})| (?=(?:i|we|he|she|they|there)\b))"
"""Words by which speakers vouch for the clause that follows."""
_TAG = (
    rf"(?<=[\w%])(?:, |{_DASH})(?:{_ADDRESS}|{_any_of('by_the_way (?:quite_)?frankly okay you_know believe_me')})[.!]?$"
)


def with_quote(result: Result) -> Result:
    """The result with its quote."""
    return replace(result, quote=quote(result.text, result.language))


def quote(sentence: str, language: str | None = None) -> Quote:
    """The stretch that is left. A question, irony and a language that has no description are left whole."""
    text, english = sentence.replace("’", "'"), language in (None, "en")
    start, end = 0, len(text)
    if len(text) > LONGEST or is_question(text) or (english and _compiled(_IRONY).search(text)):
        return Quote(sentence, start, end)
    opening = _compiled(f"{_OPENER}|{_STAMMER}|{_FRAME}" if english else _empty_openers(language))
    while (found := opening.match(text, start)) and word_count(text[found.end() :]) >= SHORTEST_WORDS:
        start = found.end()
    if (
        english
        and (tag := _compiled(_TAG).search(text, start))
        and word_count(text[start : tag.start()]) >= SHORTEST_WORDS
    ):
        end = tag.start()
    return Quote(sentence[start:end], start, end)


def _empty_openers(language: str | None) -> str:
    words = "|".join(map(re.escape, sorted(describe(language).empty_openers)))
    return f"(?:{words or '(?!)'})[,:!] "


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """On first use, which a command that only scores never comes to."""
    return re.compile(pattern, re.IGNORECASE)
