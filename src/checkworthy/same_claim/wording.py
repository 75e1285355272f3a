"""What embeddings blur in a claim: its figures, its currency, what it denies and which way it points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from checkworthy.languages import Language, describe, opposed
from checkworthy.same_claim.terms import Word, words_of

MAX_CHARS = 2_000
"""How much of a text is compared. A spoken sentence has about 100 characters."""

_CLAUSE_BREAK = re.compile(r"[,;:.?!—–()]|--")
_NOT_DENYING = re.compile(r"not (?:only|just)|no (?:matter|doubt|question)|no s[oó]lo|nicht nur|n[aã]o s[oó]")
_AHEAD = re.compile(
    r"\b(?:will|won.t|gonna|should|must|(?:going|wants?|needs?|plans?|have|got) to)\b|\w['’]ll\b", re.IGNORECASE
)
_CURRENCIES = {
    "other dollars": r"\b(?:A|AU|C|CA|NZ|HK|S|MX)\$|\b(?:australian|canadian) dollars?\b",
    "reais": r"\bR\$|\breais\b",
    "dollars": r"\$|\bUSD\b|\bd[oóò]l+ar(?:s|es|i|o)?\b|\bbucks\b",
    "pounds": r"£|\bGBP\b|\b(?:pounds?|quid|libras?|pfund|sterlin[ge]?|pond)\b",
    "euros": r"€|\b(?:EUR|euros?|avro)\b",
    "yen": r"¥|\byen\b",
    "yuan": r"\b(?:yuan|renminbi)\b",
    "rupees": r"₹|\brupees?\b",
    "pesos": r"\bpesos\b",
    "francs": r"\b(?:CHF|francs|franken|francos|franchi)\b",
    "crowns": r"\b(?:kroner|kronor|kronen|coronas)\b",
    "lira": r"₺|\b(?:TL|lira\w{0,3})\b",
    "roubles": r"₽|\b(?:ro?ubles?|rubel|rublos?)\b",
}
_CURRENCY = re.compile("|".join(f"({spellings})" for spellings in _CURRENCIES.values()), re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Wording:
    """The lists have a value for each word."""

    text: str
    language: Language
    words: list[Word]
    negated: list[bool]
    """Whether a negation bears on it."""
    directions: list[frozenset[str]]
    """Which of "up", "down", "for", "against" and the like it says."""
    terms: frozenset[str]
    currencies: frozenset[str]

    @classmethod
    def of(cls, text: str, language: str | None = None) -> "Wording":
        """The wording of a text's first `MAX_CHARS` characters."""
        text, known = text[:MAX_CHARS], describe(language)
        words = list(words_of(text, language))
        forms = ["", *(word.form for word in words)]
        directions = [_directions(before, form, known) for before, form in zip(forms, forms[1:], strict=False)]  # noqa: RUF007
        currencies = frozenset(list(_CURRENCIES)[(found.lastindex or 1) - 1] for found in _CURRENCY.finditer(text))
        terms = frozenset(word.term for word in words if word.term)
        return cls(text, known, words, list(_negated(text, words, known)), directions, terms, currencies)

    @property
    def figures(self) -> list[str]:
        """Each unit's figures as they follow one another. Zero is left out: it counts as a negation."""
        found = [word.figure for word in self.words if word.figure and word.figure.value]
        return list(dict.fromkeys(figure.term for figure in sorted(found, key=lambda figure: figure.unit)))

    @property
    def looks_ahead(self) -> bool:
        """Whether it promises, foretells or demands something. Only English is told."""
        return self.language.code == "en" and bool(_AHEAD.search(self.text))

    def written(self, word: Word) -> str:
        """As the text has it."""
        return self.text[word.start : word.end]

    def is_name(self, word: Word) -> bool:
        """Going by a capital inside the sentence, in a language where that tells."""
        capital = word is not self.words[0] and self.text[word.start].isupper() and not self.text.isupper()
        return capital and word.term is not None and not word.figure and not self.language.capital_nouns

    def denied_of(self, other: "Wording") -> set[str]:
        """What it denies of the things that both speak of. Across languages, only whether it denies anything."""
        denied = {word.term or "" for word, negated in zip(self.words, self.negated, strict=True) if negated}
        return denied & other.terms if self.language is other.language else {"" for _ in denied}


def negation_differs(one: Wording, other: Wording) -> bool:
    """Whether one denies something that both speak of, and the other does not."""
    first, second = one.denied_of(other), other.denied_of(one)
    return bool(first or second) and not first & second and one.language.described and other.language.described


def opposite_words(one: Wording, other: Wording) -> tuple[str, str] | None:
    """A word of each that points the other way, such as "rose" and "fell", where neither says both."""
    ours, theirs = (
        {side: each.written(w) for w, sides in zip(each.words, each.directions, strict=True) for side in sides}
        for each in (one, other)
    )
    for side in sorted(ours.keys() - theirs.keys()):
        for other_side in sorted(theirs.keys() - ours.keys()):
            if opposed(frozenset([side]), frozenset([other_side])):
                return ours[side], theirs[other_side]
    return None


def currency_differs(one: Wording, other: Wording) -> bool:
    """Whether each names a currency that the other does not."""
    return bool(one.currencies - other.currencies and other.currencies - one.currencies)


def _negated(text: str, words: Sequence[Word], language: Language) -> Iterator[bool]:
    """In a clause that denies something, the words from the one before the denial on: "pays no tax".

    A denial that ends its clause, as in German and Turkish, bears on all of it.
    """
    first = 0
    for end, word in enumerate(words, 1):
        if end < len(words) and not _CLAUSE_BREAK.search(text, word.end, words[end].start):
            continue
        forms = [each.form for each in words[first:end]]
        denials = [
            place
            for place, form in enumerate(forms)
            if denies(form, language) and not _NOT_DENYING.fullmatch(" ".join(forms[place : place + 2]))
        ]
        start = len(forms)
        if denials:  # In "didn't", the word before is part of the denial.
            start = denials[0] - (not forms[denials[0]].endswith("n't")) if denials[0] < len(forms) - 1 else 0
        yield from (place >= start for place in range(len(forms)))
        first = end


@lru_cache(maxsize=100_000)
def denies(form: str, language: Language) -> bool:
    """Whether a word is a negation, or zero."""
    return form in ("#0", "#0%") or bool(language.negations_in(form))


@lru_cache(maxsize=100_000)
def _directions(before: str, form: str, language: Language) -> frozenset[str]:
    """Some take two words: "voted for"."""
    return language.directions_in(f"{before} {form}") - language.directions_in(before)
