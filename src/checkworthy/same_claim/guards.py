"""What no model is trusted with before one sentence is put under another: figures, sense, and whose claim it is."""

import re
from collections.abc import Collection
from itertools import chain, product

from checkworthy.same_claim.alignment import Reading, is_telling
from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.wording import Wording, currency_differs, negation_differs, opposite_words

_I, _WE, _FUTURE = "I", "we", "will"
_ENGLISH_MARKS = {
    word: mark
    for mark, words in {"he": "he his him", "she": "she her", "you": "you your", _FUTURE: "will gonna"}.items()
    for word in words.split()
}
_MANNER_OF_SPEAKING = re.compile(
    r"i (think|mean|believe|know|say|said|guess)|you (know|got|have|see|look)"
    r"|(let|tell|told) (me|you|us)|my (friends?|view)"
)
_BEFORE = 4
"""A pronoun counts from this many words before the first that both texts have."""


def conflict(one: Reading, other: Reading) -> bool:
    """Whether the two must stay apart, whatever the network says."""
    ours, theirs = one.wording, other.wording
    return (
        ours.language is not theirs.language
        or not (ours.language.described and one.whole and other.whole)
        or {ours.is_name(word) for word in ours.words if word.term in theirs.terms} == {True}  # Only names in common.
        or min(len(ours.terms), len(theirs.terms)) < 2  # "That is not true."
        or currency_differs(ours, theirs)
        or _figures_conflict(ours, theirs)
        or (negation_differs(ours, theirs) and (_denies(ours, theirs) or _denies(theirs, ours)))
        or _names_differ(ours, theirs)
        or bool(opposite_words(ours, theirs))
        or one_thing_changed(ours, theirs, exactly=True)
        or _one_small_word_changed(ours, theirs)
    )


def has_every_figure(earlier: Wording, said: Wording) -> bool:
    """If not, hiding `said` would lose a figure."""
    return set(said.figures) <= set(earlier.figures)


def share_a_statistic(one: Wording, other: Wording) -> bool:
    """A telling figure with the same word soon after it, as "87 million uninsured" has in any list of ills."""
    ours, theirs = (
        {
            (word.term, after.term)
            for place, word in enumerate(words)
            if is_telling(word)
            for after in words[place + 1 : place + 3]
        }
        for words in ([word for word in each.words if word.term] for each in (one, other))
    )
    return bool(ours & theirs)


def about_another(first: Statement, ours: Wording, second: Statement, theirs: Wording) -> bool:
    """Another person or time: "I voted for it" in another's mouth, or "he voted for it" on another day."""
    marks, their_marks = _marks(ours, theirs), _marks(theirs, ours)
    same_source = first.source == second.source
    same_name = (first.speaker or "").casefold() == (second.speaker or "").casefold()
    one_voice = same_name and bool(first.speaker)
    telling = any(is_telling(word) and word.term in theirs.terms for word in ours.words)
    if (_FUTURE in marks) != (_FUTURE in their_marks):
        return True
    persons, their_persons = (
        {_I if mark == _WE else mark for mark in each} - {_FUTURE} for each in (marks, their_marks)
    )
    if persons - their_persons and their_persons - persons:
        return True
    if _I in marks | their_marks:
        return not one_voice
    if _WE in marks & their_marks:
        return not (one_voice or (same_source and (same_name or telling)))
    if _WE in marks | their_marks and not (one_voice or same_source or telling):
        return True
    return bool(persons & their_persons) and not (telling or (same_source and same_name))


def _marks(wording: Wording, other: Wording) -> set[str]:
    """The pronouns, and talk of the future, among the words that the other has too or just before them."""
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
        if language.code == "en" and (form.endswith(("'ll", "won't")) or forms[place : place + 2] == ["going", "to"]):
            found.add(_FUTURE)
    return found


def _denies(one: Wording, other: Wording) -> bool:
    """A negation that bears on much of what the two share, or on nothing else. One in an aside does not count."""
    denied = one.denied_of(other)
    return bool(denied) and (2 * len(denied) >= len(one.terms & other.terms) or denied == one.denied_of(one))


def _figures_conflict(one: Wording, other: Wording) -> bool:
    """Each has a figure that the other lacks and they share none, or they give two figures for one thing."""
    ours, theirs = _figures_of(one), _figures_of(other)
    shared, their_shared = ([term for term in each if term in ours and term in theirs] for each in (ours, theirs))
    if not shared:
        return bool(ours and theirs)
    lone = product(ours.keys() - theirs.keys(), theirs.keys() - ours.keys())
    moved = zip(shared, their_shared, strict=True)  # "From 9 to 4" is not "from 4 to 9".
    return any(ours[first] & theirs[second] for first, second in chain(lone, moved) if first != second)


def _figures_of(wording: Wording) -> dict[str, set[str]]:
    """What each figure is of, going by the words beside it. Two years, or two ranks, are taken to be of one thing."""
    found: dict[str, set[str]] = {}
    for place, word in enumerate(wording.words):
        if word.figure and word.figure.value:
            before, after = wording.words[:place][-1:], wording.words[place + 1 : place + 3]
            things = found.setdefault(word.figure.term, set())
            things.update(f"{one.term or one.form} {word.figure.unit}" for one in before)
            things.update([one.term for one in after if one.term][:1], {word.figure.unit} & {"year", "rank"})
    return found


def _names_differ(one: Wording, other: Wording) -> bool:
    """Each names somebody or somewhere that the other does not, beside a word that both have."""
    ours, theirs = (
        {
            beside
            for place, word in enumerate(each.words)
            if each.is_name(word) and word.form[:5] not in {their.form[:5] for their in others.words}
            for beside in [near.term for near in each.words[max(place - 3, 0) : place + 3] if near.term]
        }
        for each, others in ((one, other), (other, one))
    )
    return bool(ours & theirs)


def one_thing_changed(one: Wording, other: Wording, *, exactly: bool = False) -> bool:
    """The same sentence but for a word or name in one place, or with two that changed places.

    An encoder finds "Ohio" as like "Texas" as "kids" is like "children", and here it has nothing else to go by.
    Unless `exactly`, the two may also differ in words that any sentence has.
    """
    ours, theirs = (list(dict.fromkeys(_frame(each, (), exactly=False))) for each in (one, other))
    if set(ours) == set(theirs):
        changed = [first for first, second in zip(ours, theirs, strict=True) if first != second]
        few = len(changed) == 2
    else:
        changed = list(set(ours) ^ set(theirs))
        few = 0 < len(set(ours) - set(theirs)) <= 2 and 0 < len(set(theirs) - set(ours)) <= 2
    return few and _frame(one, changed, exactly=exactly) == _frame(other, changed, exactly=exactly)


def _one_small_word_changed(one: Wording, other: Wording) -> bool:
    """Past the opening, which is often filler: "during the pandemic" and "since the pandemic"."""
    ours, theirs = (_frame(each, (), exactly=True) for each in (one, other))
    changed = [place for place, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1]]
    return len(ours) == len(theirs) and len(changed) == 1 and changed[0] > 1


def _frame(wording: Wording, blanks: Collection[str], *, exactly: bool) -> list[str]:
    """Its terms and its "I", "he" and "she", or `exactly` all its words, with one blank for each run of `blanks`."""
    kept = (word for word in wording.words if exactly or word.term or word.form in ("i", "he", "she"))
    parts = ["" if part in blanks else part for part in (word.term or word.form for word in kept)]
    return [part for place, part in enumerate(parts) if part or parts[place - 1 : place] != [""]]
