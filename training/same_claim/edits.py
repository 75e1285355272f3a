"""Minimal pairs, made by editing a real sentence and setting it against itself or against its paraphrase."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from checkworthy.same_claim.statement import Statement
from checkworthy.same_claim.terms import Word, words_of
from training.same_claim.pairs import Pair

_OPPOSITES = """
rose/fell risen/fallen up/down increased/decreased increase/decrease raised/cut more/less higher/lower highest/lowest
largest/smallest biggest/smallest most/least best/worst better/worse created/destroyed added/lost won/lost for/against
signed/vetoed passed/blocked supported/opposed growing/shrinking grew/shrank strongest/weakest fastest/slowest
above/below over/under saved/cost reduce/raise reduced/raised expand/shrink first/last always/never richest/poorest
bought/sold ended/started protect/destroy accepted/refused rich/poor ahead/behind longest/shortest every/no all/none
"""
_KINDS = """
day/week/month/year/decade/hour days/weeks/months/years/decades/hours last/next/this he/she his/her we/they/you
country/state/city/world/region federal/state/local Republicans/Democrats Republican/Democrat women/men/children
seniors/veterans/students/farmers/teachers families/businesses/workers jobs/homes/schools January/April/June/October
China/Japan/Mexico/Russia/Iran/India/France Australia/America/Britain/Canada tax/wage/price deficit/debt/surplus
"""
_AUXILIARY = re.compile(r"\b(?:is|are|was|were|has|have|had|will|can|would|did|does)\b(?! not|n't|n’t)")
_PAST = re.compile(r"\b(?:has|have|had|'ve) (?:been )?(\w{3,})ed\b")
_OPENERS = (
    "And look, |You know, |The fact is that |Let me be very clear: |I think people should know that |Remember, |"
    "As I said before, |Well, the truth is |Folks, |And by the way, |Everybody knows that |Think about it, |So "
)
_FOREIGN_OPENERS = {
    "es": "Y |Señorías, |Como saben, |Lo cierto es que |Pues bien, |Además, ",
    "de": "Und |Meine Damen und Herren, |Aber |Sehen Sie, |Fakt ist: |Nun, ",
    "fr": "Mais |Mes chers collègues, |Or |Vous le savez, |Enfin, ",
    "pt": "E |Olha, |Na verdade, |Então, ",
    "it": "E |Guardi, |Inoltre, ",
    "nl": "En |Kijk, |Maar ",
    "tr": "Ama |Bakın, |Değerli arkadaşlar, |Üstelik ",
}
_CLOSERS = ", and that's a fact.|, believe me.|, okay?|, and that is a disgrace.|, as you all know.|, right now."
_NAME = re.compile(r"(?<=[a-z,] )(?<!\bthe )[A-Z][a-z]+(?: [A-Z][a-z]+)*(?![\w'’])")
_DROPPABLE = re.compile(
    r" (?:in|across|of) (?:the )?(?:[A-Z][a-z]+ ?)+(?<! )(?![\w'’])"
    r"| (?!only|hardly|barely|rarely|scarcely|nearly|falsely)[a-z]{3,}ly\b"
)
_UNNAMED = ("him", "her", "them", "this country", "our state", "my opponent")
_DENIALS = ("It is not true that ", "It's a lie that ", "I never said that ", "It is a myth that ", "They deny that ")

Edit = Callable[[str, Sequence[Word]], str | None]


class Editor:
    """Each edit is given a text and the words of it that its partner has too, and gives None if it finds no place."""

    def __init__(self, texts: Sequence[str], seed: int = 0) -> None:
        self._random, self._after = Random(seed), defaultdict(set)
        for text in texts:
            words = list(words_of(text))
            for before, word in zip(words, words[1:], strict=False):  # noqa: RUF007
                if word.term and not word.figure:
                    self._after[before.form, text[word.start].isupper(), word.form[-1] == "s"].add(_written(text, word))
        self._edits: dict[Edit, str] = {
            self._figure: "changed",
            self._negation: "changed",
            self._opposite: "changed",
            self._kind: "other",
            self._word: "other",
            self._name: "other",
            self._roles: "other",
            self._future: "other",
            self._filler: "same",
        }

    def pairs(self, same: Sequence[Pair]) -> Iterator[Pair]:
        """From each pair of one claim: its first text edited against itself, and edited against the second."""
        for pair in same:
            for partner in (pair.one, pair.other):
                theirs = {word.term or word.form for word in words_of(partner.text)}
                shared = [word for word in words_of(pair.one.text) if (word.term or word.form) in theirs]
                for edit, label in self._random.sample(list(self._edits.items()), len(self._edits)):
                    if (text := edit(pair.one.text, shared)) and text != pair.one.text:
                        yield Pair(replace(pair.one, text=text), partner, label, "edited", pair.group)
                        break

    def padded(self, written: Sequence[Pair]) -> Iterator[Pair]:
        """Short claims with filler around them, and joined to other claims as speakers list them."""
        spoken = [pair for pair in written if not pair.other.text.startswith("Says")]
        same = [pair for pair in spoken if pair.label == "same"]

        def joined(statement: Statement) -> Statement:
            first, second = self._random.sample([statement.text, self._random.choice(same).one.text], 2)
            link = self._random.choice([", and ", ", while ", ", and yet ", "; "])
            return replace(statement, text=first.rstrip(".") + link + _continued(second))

        for one, other, _, _, group in {pair.group: pair for pair in reversed(same)}.values():
            yield Pair(replace(one, text=self._filler(one.text, [])), one, "same", "edited", group)
            yield Pair(other, other, "same", "edited", group)
            yield Pair(joined(one), other, "more", "edited", group)
            yield Pair(joined(one), joined(other), "overlap", "edited", group)
            # Without these, any two long sentences would be taken to overlap.
            yield Pair(joined(one), joined(self._random.choice(same).other), "other", "edited", group)
        for one, other, label, _, group in (pair for pair in spoken if pair.label == "other"):
            if self._random.random() < 0.25:
                yield Pair(joined(one), self._random.choice([other, joined(other)]), label, "edited", group)

    def shortened(self, same: Sequence[Pair]) -> Iterator[Pair]:
        """Without these, two texts that are almost word for word alike would nearly always be labelled as different."""
        for one, other, _, _, group in same:
            words = one.text.split()
            droppable = [found for found in _DROPPABLE.finditer(one.text) if 4 * len(found[0]) < len(one.text)]
            if droppable and (found := self._random.choice(droppable)):
                text = one.text[: found.start()] + one.text[found.end() :]
                yield Pair(replace(one, text=text), one, "shared", "edited", group)
            elif len(words) > 12:
                quoted = " ".join(words[self._random.randint(0, 3) : len(words) - self._random.randint(0, 2)])
                yield Pair(one, replace(one, text=f'"{quoted}"'), "shared", "edited", group)
            if not (names := list(_NAME.finditer(other.text))) or self._random.random() < 0.5:
                continue
            found = self._random.choice(names)
            text = other.text[: found.start()] + self._random.choice(_UNNAMED) + other.text[found.end() :]
            yield Pair(replace(other, text=text), other, "alike", "edited", group)

    def opened(self, foreign: Sequence[Pair]) -> Iterator[Pair]:
        """Claims in other languages, with and without a speaker's opening words."""
        for said, group in {said: pair.group for pair in foreign for said in pair[:2]}.items():
            if openers := _FOREIGN_OPENERS.get(said.language or ""):
                text = self._random.choice(openers.split("|")) + _continued(said.text)
                yield Pair(replace(said, text=text), said, "same", "edited", group)

    def _figure(self, text: str, shared: Sequence[Word]) -> str | None:
        def other(word: Word) -> str:
            return re.sub(r"\d+", lambda n: str(int(n[0]) + self._random.randint(2, 30)), _written(text, word), count=1)

        return self._replaced(text, [word for word in shared if word.figure and word.figure.unit != "year"], other)

    def _negation(self, text: str, _: Sequence[Word]) -> str | None:
        if self._random.random() < 0.3:
            return self._random.choice(_DENIALS) + _continued(text)
        return _AUXILIARY.sub(lambda found: found[0] + self._random.choice([" not", " never"]), text, count=1)

    def _opposite(self, text: str, shared: Sequence[Word]) -> str | None:
        return self._swapped(text, [word for word in shared if word.term], _OPPOSITES.split())

    def _kind(self, text: str, shared: Sequence[Word]) -> str | None:
        return self._swapped(text, shared, _KINDS.split())

    def _word(self, text: str, shared: Sequence[Word], *, name: bool = False) -> str | None:
        """For one that follows the same word in another text."""
        before = {word: earlier.form for earlier, word in zip(shared, shared[1:], strict=False)}  # noqa: RUF007
        choices = {
            word: sorted(self._after[form, name, word.form[-1] == "s"] - {_written(text, word)})
            for word, form in before.items()
            if word.term and not word.figure and text[word.start].isupper() == name and len(word.form) > 3
        }
        return self._replaced(text, [w for w in choices if choices[w]], lambda w: self._random.choice(choices[w]))

    def _name(self, text: str, shared: Sequence[Word]) -> str | None:
        return self._word(text, shared, name=True)

    def _roles(self, text: str, shared: Sequence[Word]) -> str | None:
        """Two names or plurals that stand apart change places."""
        nouns = [w for w in shared if w.term and not w.figure and (w.form[-1] == "s" or text[w.start].isupper())]
        if len(nouns) < 2 or shared.index(last := nouns[-1]) - shared.index(first := nouns[0]) < 3 or len(text) > 90:
            return None
        swapped = _written(text, last) + text[first.end : last.start] + _written(text, first)
        return text[: first.start] + swapped + text[last.end :]

    def _future(self, text: str, _: Sequence[Word]) -> str | None:
        return _PAST.sub(lambda found: f"{self._random.choice(['will', 'should', 'must'])} {found[1]}e", text, count=1)

    def _filler(self, text: str, _: Sequence[Word]) -> str:
        if self._random.random() < 0.3:
            return text.rstrip(".") + self._random.choice(_CLOSERS.split("|"))
        return self._random.choice(_OPENERS.split("|")) + _continued(text)

    def _swapped(self, text: str, words: Sequence[Word], groups: Sequence[str]) -> str | None:
        others = {word: set(group.split("/")) - {word} for group in groups for word in group.split("/")}
        places = [word for word in words if _written(text, word) in others]
        return self._replaced(text, places, lambda word: self._random.choice(sorted(others[_written(text, word)])))

    def _replaced(self, text: str, places: Sequence[Word], other: Callable[[Word], str]) -> str | None:
        """Wherever the chosen word stands, as speakers repeat themselves."""
        if not places:
            return None
        word = self._random.choice(places)
        new = other(word)
        return re.sub(rf"(?<!\w){re.escape(_written(text, word))}(?!\w)", lambda _: new, text)


def _written(text: str, word: Word) -> str:
    return text[word.start : word.end]


def _continued(text: str) -> str:
    return text[0].lower() + text[1:]
