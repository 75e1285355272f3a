"""Words at either end of a clause that say nothing about its claim. Only what is listed here may go unread."""

import re

from checkworthy.explain.quotes import grammar
from checkworthy.explain.quotes.grammar import DASH, any_of, pattern

_FILLER = any_of(
    """well now look listen see okay ok yes no um uh again once_again also anyway actually frankly quite_frankly
    honestly in_fact indeed as_a_matter_of_fact by_the_way incidentally you_know you_see i_mean plus besides moreover
    furthermore however meanwhile therefore in_addition in_other_words for_example for_instance after_all remember
    at_the_end_of_the_day with_(?:all_)?(?:due_)?respect first(?:ly|_of_all)? second(?:ly|_of_all)? third(?:ly)? finally
    lastly number_(?:one|two|three) guess_what make_no_mistake believe_me believe_it_or_not (?:un)?fortunately sadly
    obviously clearly to_your_point to_be_(?:clear|honest)"""
)
_REMINDER = (
    r"as (?:(?:you|we) (?:all |probably |may )?know|i(?:'ve| have)? (?:just )?"
    + any_of("said mentioned noted explained pointed_out")
    + r"(?: (?:to|at|in|before|earlier|yesterday)\b(?: [a-z]+){0,7})?)"
)
_ADDRESS = any_of(
    r"""(?:mr\.?|madam)_(?:deputy_)?(?:speaker|president|chair(?:man|woman)?) folks my_friends ladies_and_gentlemen
    sir ma'am my_fellow_americans"""
)
_OPENER = pattern(
    r"(?:(?:and|but)(?: yet)?\b(?! for\b)|yet(?=,)"
    rf"|so(?=,| {any_of('i we you he she it they there the this what when let')})),? "
    rf"|(?:{_FILLER}|{_REMINDER}|{_ADDRESS})(?:[,:] |{DASH})(?!{any_of('and or second third fourth')})"
)
_STAMMER = pattern(rf"(?P<said>(?:[\w']+ ){{0,7}}[\w']+){DASH}(?=(?P=said)\b)")
_TAG = pattern(
    rf"(?:, |{DASH})(?:{_ADDRESS}|"
    + any_of("by_the_way frankly quite_frankly honestly okay ok you_know believe_me period plain_and_simple in_fact")
    + r")[.!]?$"
)

_ADVERBS = rf"(?:{any_of('also just simply all do now only again first here today really very absolutely')} )*"
_TELL = any_of("say tell_you note add point_out mention stress emphasi[sz]e remind_(?:you|everyone|the_house)")
# Frames by which speakers vouch for what follows. "I think" and "I would say that" are none: they hedge, and so stay.
_FRAMES = (
    rf"(?:i(?: will|'ll| can| want to| would like to| have to| must|(?: would|'d)(?! say that))|let me) {_ADVERBS}"
    rf"(?:{_TELL}|be {_ADVERBS}(?:clear|honest|frank)|(?:start|begin) by (?:saying|noting|observing))"
    r"(?: this| something)?",
    rf"(?:let's|let us) {_ADVERBS}(?:be {_ADVERBS}(?:clear|honest)|remember|not forget|face it)",
    r"i(?:'m| am) telling you|what i(?:'m| am) saying is|(?:keep|bear) in mind",
    rf"(?:i|we) {_ADVERBS}(?:know|recogni[sz]e)|what (?:i|we) {_ADVERBS}know is",
    r"what(?:(?:'s| has)? happened| (?:i|we)(?:'ve| have|'re| are) (?:seen|seeing)) (?:is|was)",
    rf"(?:i(?:'m| am)|we(?:'re| are)) {_ADVERBS}(?:proud|pleased|glad|happy)(?: to (?:say|report|announce))?",
    rf"(?:(?:i think )?it(?:'s| is) {_ADVERBS}important to|(?:we|you) (?:have|need) to) (?:remember|note|understand)",
    r"(?:here(?:'s| is) )?the (?:simple |plain |sad )?"
    + any_of("fact truth reality bottom_line problem point good_news thing issue")
    + r"(?: of the matter| here| with (?:this|that))?(?: is| remains|(?=[:,])(?!,[^,]{1,40}, (?:is|was|remains) ))",
    rf"it(?:'s| is) {_ADVERBS}(?:true|clear|a fact)",
)
_ASSERTION = pattern(rf"(?:{'|'.join(_FRAMES)})(?P<joint>(?:,? is)?,? that,? |[,:] |{DASH}| )")


def past_openers(text: str, start: int) -> int:
    """Where the words begin to say something: after "And look,", "The fact is that" or a stammer."""
    while True:
        found = _OPENER.match(text, start) or _STAMMER.match(text, start) or _assertion(text, start)
        if not found or len(text[found.end() :].split()) < grammar.SHORTEST_WORDS:
            return start
        start = found.end()


def before_tag(text: str, start: int) -> int:
    """Where the words end, less a last ", by the way" or ", Mr. Speaker"."""
    tag = _TAG.search(text, start)
    return tag.start() if tag and grammar.is_whole(text[start : tag.start()]) else len(text)


def _assertion(text: str, start: int) -> re.Match[str] | None:
    found = _ASSERTION.match(text, start)
    if not found:
        return None
    rest, joint = text[found.end() :], found["joint"]
    # "I will say that it works when I see it" vouches for nothing yet.
    if re.search(r"^with\b|\b(?:when|once|until|if|unless)\b", rest) and re.search(r"\b(?:say|tell)\b", found[0]):
        return None
    if joint == " ":
        return found if grammar.PERSONAL_CLAUSE.match(rest) and not re.match(r"you\b", rest) else None
    is_clause = (joint != " that " or grammar.CLAUSE_OPENING.match(rest)) and grammar.FINITE.search(rest)
    return found if is_clause else None
