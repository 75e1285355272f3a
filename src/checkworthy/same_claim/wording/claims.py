"""A claim's wording, and the ways in which two like claims can still say different things."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from checkworthy.same_claim.wording.figures import Figure, figures_in
from checkworthy.same_claim.wording.terms import NEGATIONS, term_of, tokens_of

MAX_CHARS = 2_000
"""How much of a text is compared. A spoken sentence has about 100 characters."""

_OPPOSITES = [
    (
        "up rise increase grow growth climb raise boost expand gain add create soar skyrocket surge jump hike",
        "down fall decrease shrink decline drop cut reduce reduction lower lose loss slash plummet eliminate destroy",
    ),
    (
        "more higher bigger larger greater above over longer faster",
        "less fewer lower smaller below under shorter slower",
    ),
    (
        "most highest biggest largest greatest longest fastest top",
        "least fewest lowest smallest shortest slowest bottom",
    ),
    ("better best improve stronger strongest safer safest", "worse worst worsen weaker weakest"),
    ("support back favor endorse approve pass sign allow", "against oppose opposition reject block veto repeal ban"),
    ("win winner", "lose loser"),
    ("before", "after"),
    ("surplus", "deficit"),
    ("rich richer richest wealthy wealthiest", "poor poorer poorest"),
    ("open begin start", "close shut end stop"),
    ("import", "export"),
    ("all every everyone everybody always", "few some rarely"),
]
_POLES = [[{term_of(word) or word for word in side.split()} for side in axis] for axis in _OPPOSITES]
_DIRECTIONAL = frozenset(word for axis in _POLES for side in axis for word in side)
_DENIALS = {term_of(word) or word for word in ["false", "untrue", "myth", "deny", "fail", "refuse", "#0", "#0%"]}
_CLAUSE_BREAKS = frozenset([*",;:.?!—–()", "--", "but", "because", "while", "although", "though", "whereas"])
_NEGATIVE_PREFIXES = ("un", "non", "il", "im", "in", "ir", "dis", "anti")


@dataclass(frozen=True, slots=True)
class Wording:
    """What is compared of a claim."""

    text: str
    tokens: list[str]
    terms: list[str]
    figures: list[Figure]
    negated: frozenset[str]
    """The terms that a negation bears on."""
    directions: dict[str, str]
    """Each word that has an opposite, by its term, in order."""

    @classmethod
    def of(cls, text: str) -> "Wording":
        """The wording of a text's first `MAX_CHARS` characters."""
        text = text[:MAX_CHARS]
        tokens = list(tokens_of(text))
        stems = [term_of(token) or token.lower() for token in tokens]
        directions = {stem: token for stem, token in zip(stems, tokens, strict=True) if stem in _DIRECTIONAL}
        if ("vote", "for") in pairwise(stems):
            directions["support"] = "voted for"
        terms = [term for token in tokens if (term := term_of(token))]
        return cls(text, tokens, terms, figures_in(text), frozenset(_negated(stems)) & set(terms), directions)

    @property
    def figure_order(self) -> list[str]:
        """Each unit's figures as they follow one another. Zero is left out: it counts as a negation."""
        by_unit = sorted(self.figures, key=lambda figure: figure.unit)
        return list(dict.fromkeys(figure.term for figure in by_unit if figure.value))


def _negated(stems: Sequence[str]) -> Iterator[str]:
    """In each clause that denies something, the words from the one before the denial on: "pays no tax"."""
    for _, words in groupby(stems, _CLAUSE_BREAKS.__contains__):
        clause = list(words)
        for place, stem in enumerate(clause):
            if (stem in NEGATIONS or stem in _DENIALS) and clause[place : place + 2] not in _NOT_DENYING:
                yield from clause[max(place - 1, 0) :] if place < len(clause) - 1 else clause
                break


_NOT_DENYING = (["not", "only"], ["not", "just"], ["no", "matter"], ["no", "doubt"], ["no", "question"])


def negation_differs(one: Wording, other: Wording) -> bool:
    """Whether one denies something that both speak of, and the other does not."""
    ours, theirs = set(one.terms), set(other.terms)
    first, second = one.negated & theirs, other.negated & ours
    return bool(first or second) and not first & second


def opposite_words(one: Wording, other: Wording) -> tuple[str, str] | None:
    """A word of each that points the other way, such as "rose" and "fell", or "legal" and "illegal"."""
    for positive, negative in _POLES if one.directions and other.directions else ():
        ours, theirs = (
            [
                (stem in positive, word)
                for stem, word in wording.directions.items()
                if stem in positive or stem in negative
            ]
            for wording in (one, other)
        )
        signs = [[sign for sign, _ in groupby(sign for sign, _ in side)] for side in (ours, theirs)]
        if ours and theirs and len(signs[0]) == len(signs[1]) and signs[0] != signs[1]:
            return ours[0][1], theirs[0][1]
    ours_only, theirs_only = (
        {word for word in map(str.lower, first.tokens) if len(word) > 3} - set(map(str.lower, second.tokens))
        for first, second in ((one, other), (other, one))
    )
    for prefix in _NEGATIVE_PREFIXES:
        for word in sorted(ours_only):
            if prefix + word in theirs_only:
                return word, prefix + word
            if word.startswith(prefix) and word.removeprefix(prefix) in theirs_only:
                return word, word.removeprefix(prefix)
    return None


def unshared_figures(one: Wording, other: Wording) -> list[str]:
    """The figures of the first that the second lacks, as they are written."""
    theirs = {figure.term for figure in other.figures}
    return list({f.term: one.text[f.start : f.end] for f in one.figures if f.term not in theirs}.values())


def differences(said: Wording, checked: Wording) -> list[str]:
    """What a reader should know before carrying a rating over from the claim that was checked."""
    found = []
    here, there = (", ".join(unshared_figures(*pair)[:4]) for pair in ((said, checked), (checked, said)))
    if here and there:
        found.append(f"The figures differ: {here} here, {there} in the earlier claim.")
    elif here or there:
        found.append(f"Figures that only {'this sentence' if here else 'the earlier claim'} gives: {here or there}.")
    elif said.figure_order != checked.figure_order:
        found.append("The figures stand in another order.")
    if negation_differs(said, checked):
        denying = "This sentence" if said.negated & set(checked.terms) else "The earlier claim"
        found.append(f"{denying} has a negation that the other lacks.")
    if opposites := opposite_words(said, checked):
        found.append("The sense may be opposite: “{}” here, “{}” in the earlier claim.".format(*opposites))
    return found
