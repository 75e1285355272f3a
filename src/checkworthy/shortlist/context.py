"""What was said around a claim: enough of the turn, and of the question that it answers, to assign it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, groupby, islice, takewhile

from checkworthy.languages import bare_words, describe, is_question, word_count
from checkworthy.results import Context, Mention, Result, breaks

ENOUGH_WORDS = 15
"""Sentences of the turn are added before a claim until they have this many words, and twice as many if it leans on
them."""
MOST_SENTENCES = 4
"""Taken from any one turn."""
LONGEST_ANSWER = 15
"""Further into a turn than this many sentences, a speaker has left the question behind."""
INTERJECTION_WORDS = 10
"""A turn this short, such as "Go ahead, Senator.", does not come between a question and its answer."""

_Place = tuple[str | None, int]


def with_context(chosen: Iterable[Result], transcript: Iterable[Result], posts: bool = False) -> list[Result]:
    """The chosen results, each with its context from `transcript`, which has every sentence of their files.

    A result that has a context keeps it. `posts` get an empty one: what stands beside a post is a stranger's.
    """
    if posts:
        return [replace(result, context=Context([], [])) for result in chosen]
    said = {(result.file, result.index): result for result in transcript}
    gaps = breaks(said.values())
    return [result if result.context else replace(result, context=_context(result, said, gaps)) for result in chosen]


def _context(claim: Result, said: dict[_Place, Result], gaps: set[_Place]) -> Context:
    earlier = list(islice(_neighbours(claim, said, gaps, -1), LONGEST_ANSWER + 3 * MOST_SENTENCES))
    own = _turn(earlier, claim.speaker)
    leans = claim.needs_context or _points_back(claim)
    before = _enough(own, ENOUGH_WORDS * (2 if leans else 1))
    if len(own) <= LONGEST_ANSWER:
        before += _prompt(earlier[len(own) :], opens_turn=not own or (leans and len(before) == len(own)))
    later = list(islice(_neighbours(claim, said, gaps, 1), 2))
    after = _enough(_turn(later, claim.speaker), ENOUGH_WORDS // 2) or later[:1]
    return Context([Mention.of(result) for result in reversed(before)], [Mention.of(result) for result in after])


def _points_back(claim: Result) -> bool:
    """Whether it opens with a word such as "he" or "that", after any "and" or "well"."""
    language = describe(claim.language)
    words = dropwhile(language.conjunctions.__contains__, bare_words(language.fold(claim.text[:60])))
    return next(words, "").partition("'")[0] in language.pointing


def _prompt(earlier: Sequence[Result], opens_turn: bool) -> list[Result]:
    """What a turn responds to, nearest first: the question, or else the last words, which its opening may pick up."""
    turns = [list(turn)[:MOST_SENTENCES] for _, turn in groupby(earlier, key=lambda result: result.speaker)]
    for turn in turns[:3]:
        asked = [place for place, result in enumerate(turn[:2]) if is_question(result.text)]
        if asked:  # A question further from the end of a turn is rhetorical.
            return _enough(turn[asked[0] :], ENOUGH_WORDS)
        if sum(word_count(result.text) for result in turn) > INTERJECTION_WORDS:
            return _enough(turn, ENOUGH_WORDS) if opens_turn else []
    return _enough(turns[0], ENOUGH_WORDS) if turns and opens_turn else []


def _neighbours(claim: Result, said: dict[_Place, Result], gaps: set[_Place], step: int) -> Iterator[Result]:
    """The sentences on one side of a claim, nearest first, up to a gap, a blank line or a stranger's text."""
    index = claim.index + step
    while (found := said.get((claim.file, index))) and found.text.strip():
        if (claim.file, max(index, index - step)) in gaps:
            return
        yield found
        index += step


def _turn(sentences: Iterable[Result], speaker: str | None) -> list[Result]:
    return list(takewhile(lambda result: result.speaker == speaker, sentences))


def _enough(sentences: Sequence[Result], words: int) -> list[Result]:
    """The first few, until they have that many words between them."""
    taken: list[Result] = []
    for result in sentences[:MOST_SENTENCES]:
        if words <= 0:
            break
        taken.append(result)
        words -= word_count(result.text)
    return taken
