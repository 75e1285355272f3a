"""What no model is trusted with before a sentence is folded: figures, one changed word, and whose claim it is."""

import re
from collections.abc import Sequence
from itertools import chain, product, takewhile

from checkworthy.languages.figures import Figure
from checkworthy.same_claim.reading import Reading, is_telling
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.wording import Wording, currency_differs

_I, _WE = "I", "we"
_ENGLISH_MARKS = {
    word: mark
    for mark, words in {"he": "he his him", "she": "she her", "you": "you your"}.items()
    for word in words.split()
}
_MANNER_OF_SPEAKING = re.compile(
    r"i (think|mean|believe|know|say|said|guess)|you (know|got|have|see|look)"
    r"|(let|tell|told) (me|you|us)|my (friends?|view)"
)
_BEFORE = 4
"""A pronoun counts from this many words before the first that both texts have."""
_FEW = 2


def keep_apart(one: Reading, other: Reading) -> bool:
    """Whether the two must not be folded, whatever the network says."""
    if about_another(one.statement, one.wording, other.statement, other.wording):
        return True
    return one.statement.plain != other.statement.plain and _conflict(one, other)


def _conflict(one: Reading, other: Reading) -> bool:
    ours, theirs = one.wording, other.wording
    return (
        ours.language is not theirs.language
        or not (ours.language.described and one.whole and other.whole)
        or currency_differs(ours, theirs)
        or _figures_conflict(ours, theirs)
        or _differ_in_one_place(ours, theirs)
    )


def has_every_figure(earlier: Wording, said: Wording) -> bool:
    """If not, hiding `said` would lose a figure."""
    return _figures_of(said, earlier).keys() <= set(earlier.figures)


def statistics(wording: Wording) -> list[tuple[str, str]]:
    """Each telling figure with a word soon after it: "87 million uninsured" stands so in any list of ills."""
    words = [(word.term, is_telling(word)) for word in wording.words if word.term]
    return [
        (term, after)
        for place, (term, telling) in enumerate(words)
        if telling
        for after, _ in words[place + 1 : place + 3]
    ]


def about_another(first: Statement, ours: Wording, second: Statement, theirs: Wording) -> bool:
    """Another person: "I voted for it" in another's mouth, or "he voted for it" on another day."""
    marks, their_marks = _marks(ours, theirs), _marks(theirs, ours)
    same_source = first.source == second.source
    same_name = (first.speaker or "").casefold() == (second.speaker or "").casefold()
    one_voice = same_name and bool(first.speaker)
    telling = any(is_telling(word) and word.term in theirs.terms for word in ours.words)
    persons, their_persons = ({_I if mark == _WE else mark for mark in each} for each in (marks, their_marks))
    if persons - their_persons and their_persons - persons and not (one_voice and telling):
        return True
    if _I in marks | their_marks:
        return not one_voice
    if _WE in marks & their_marks:
        return not (one_voice or (same_source and (same_name or telling)))
    if _WE in marks | their_marks and not (one_voice or same_source or telling):
        return True
    return bool(persons & their_persons) and not (telling or (same_source and same_name))


def _marks(wording: Wording, other: Wording) -> set[str]:
    """The pronouns among the words that the other has too or just before them."""
    language, forms = wording.language, [word.form for word in wording.words]
    shared = [place for place, word in enumerate(wording.words) if word.term in other.terms] or [0, len(forms) - 1]
    found = set()
    for place in range(max(shared[0] - _BEFORE, 0), min(shared[-1] + 2, len(forms))):
        form, pairs = forms[place], (" ".join(forms[start : start + 2]) for start in (max(place - 1, 0), place))
        if any(map(_MANNER_OF_SPEAKING.fullmatch, pairs)):
            continue
        if language.code == "en" and form in ("me", "us"):
            found |= {"me"} if wording.written(wording.words[place]) != "US" else set()
        elif form in language.first_person:
            found.add(_I)
        elif form in language.first_person_plural:
            found.add(_WE)
        elif language.code != "en":
            found |= {"he"} if place == 0 and form in language.pointing else set()
        elif mark := _ENGLISH_MARKS.get(form.partition("'")[0]):
            found.add(mark)
    return found


def _figures_conflict(one: Wording, other: Wording) -> bool:
    """Each has a figure that the other lacks and they share none, or they give two figures for one thing."""
    ours, theirs = _figures_of(one, other), _figures_of(other, one)
    shared, their_shared = ([term for term in each if term in ours and term in theirs] for each in (ours, theirs))
    if not shared:
        return bool(ours and theirs)
    lone = list(product(ours.keys() - theirs.keys(), theirs.keys() - ours.keys()))
    if len(lone) > 1 and set(statistics(one)) & set(statistics(other)):
        return False  # Two lists with one item in common.
    moved = zip(shared, their_shared, strict=True)  # "From 9 to 4" is not "from 4 to 9".
    return any(ours[first] & theirs[second] for first, second in chain(lone, moved) if first != second)


def _figures_of(wording: Wording, other: Wording) -> dict[str, set[str]]:
    """What each figure is of, going by the words beside it. Two years, or two ranks, are taken to be of one thing."""
    found: dict[str, set[str]] = {}
    for place, word in enumerate(wording.words):
        if word.figure and word.figure.value and not _borne_out(word.figure, other):
            before, after = wording.words[:place][-1:], wording.words[place + 1 : place + 3]
            things = found.setdefault(word.figure.term, set())
            things.update(f"{one.term or one.form} {word.figure.unit}" for one in before)
            things.update([one.term for one in after if one.term][:1], {word.figure.unit} & {"year", "rank"})
    return found


def _borne_out(figure: Figure, other: Wording) -> bool:
    """ "Millions" is, by "6 million" or "tens of millions"."""
    return figure.unit == "roughly" and any(
        word.figure and word.figure.unit in ("count", "roughly") and 1 < word.figure.value / figure.value < 1000
        for word in other.words
    )


def _differ_in_one_place(one: Wording, other: Wording) -> bool:
    """The same sentence but for a few words in one place, for two that changed places, or for a promise made of it.

    An encoder finds "Ohio" as like "Texas" as "kids" is like "children", and here it has nothing else to go by.
    Small words count only past the opening, which is often filler.
    """
    ours, theirs = ([word.form for word in each.words] for each in (one, other))
    start, end = _alike_at_first(ours, theirs), _alike_at_first(ours[::-1], theirs[::-1])
    fewer, more = sorted((each.words[start : max(len(each.words) - end, 0)] for each in (one, other)), key=len)
    if 0 < len(fewer) <= _FEW and len(more) <= _FEW + 1 and (start > 1 or any(word.term for word in fewer + more)):
        return True
    if one.looks_ahead != other.looks_ahead:
        return len(one.terms ^ other.terms) <= 2
    ours, theirs = ([word.term for word in each.words if word.term] for each in (one, other))
    return sorted(ours) == sorted(theirs) and sum(map(str.__ne__, ours, theirs)) == 2


def _alike_at_first(ours: Sequence[str], theirs: Sequence[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, ours, theirs))))
