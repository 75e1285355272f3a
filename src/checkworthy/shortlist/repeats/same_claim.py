"""Whether a sentence makes the same claim as an entry. Folding hides a claim from the desk, so doubt means no."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from checkworthy.fact_checks.wording.claims import MAX_CHARS, Wording, negation_differs, opposite_words
from checkworthy.fact_checks.wording.terms import term_of, terms_of
from checkworthy.results import Result

_SHARE_OF_REPEAT, _SHARE_OF_ENTRY = 0.7, 0.4
"""How much of each the other must hold. The entry stays in sight, so it may say more than its repeat."""
_FIGURE_WEIGHT = 2

_FILLER = frozenset(
    terms_of(
        "people Americans folks America country nation United States today currently fact truth reality way talk "
        "talking understand remember believe need make sure clear point lot dollars got over cannot absolutely "
        "approximately roughly total entire whole mention mentioned see seen use example course frankly #1th"
    )
) | {"#0", "#0%"}
_SYNONYMS = (
    "rise increase up grow climb jump soar",
    "fall decrease down drop decline shrink",
    "cut reduce slash",
    "largest biggest greatest",
    "richest wealthiest",
    "jail prison incarcerated",
    "child kid",
    "company corporation",
    "home house",
    "year annually annual",
    "build construct",
    "create add",
)
_SAME_AS = {term: terms[0] for terms in map(terms_of, _SYNONYMS) for term in terms}
_OWN = frozenset({"i", "my", "me"})
_POINTING = frozenset({"he", "she", "his", "her", "him", "you", "your"})
_VAGUE = frozenset({"it", "they", "that", "this", "those", "these", "them"})
_FUTURE = frozenset({"will", "would", "going", "gonna"})


@dataclass(frozen=True, slots=True)
class Claim:
    """A sentence, prepared for comparing."""

    result: Result
    wording: Wording
    terms: list[str]
    weights: dict[str, int]

    @classmethod
    def of(cls, result: Result) -> "Claim":
        """Without filler, and with one term for words such as "rose" and "went up"."""
        wording = Wording.of(result.text)
        terms = [_SAME_AS.get(term, term) for term in wording.terms if term not in _FILLER]
        return cls(result, wording, terms, {term: _FIGURE_WEIGHT if term[0] == "#" else 1 for term in terms})

    @property
    def words(self) -> set[str]:
        """Every word, in small letters."""
        return set(map(str.lower, self.wording.tokens))

    @property
    def names(self) -> set[str]:
        """The terms that are written with a capital inside the sentence, unless all of it is."""
        tokens = [] if self.result.text.isupper() else self.wording.tokens[1:]
        return {term for token in tokens if token[0].isupper() and (term := term_of(token)) in self.weights and term}


def repeats(said: Claim, entry: Claim) -> bool:
    """Whether the desk loses nothing by seeing `said` only under `entry`."""
    if said.result.text == entry.result.text:
        return not _about_another(said, entry)
    shared = sum(weight for term, weight in said.weights.items() if term in entry.weights)
    return (
        shared >= (2 if said.weights == entry.weights else 4)
        and shared >= _SHARE_OF_REPEAT * sum(said.weights.values())
        and shared >= _SHARE_OF_ENTRY * sum(entry.weights.values())
        and max(len(said.result.text), len(entry.result.text)) <= MAX_CHARS
        and _figures_agree(said, entry)
        and not negation_differs(said.wording, entry.wording)
        and not opposite_words(said.wording, entry.wording)
        and not _about_another(said, entry)
        and not _one_part_changed(said, entry)
    )


def _figures_agree(said: Claim, entry: Claim) -> bool:
    """The entry has each of the repeat's figures, in the same order: "from 9 to 4" is not "from 4 to 9"."""
    ours, theirs = ([term for term in claim.weights if term[0] == "#"] for claim in (said, entry))
    return [term for term in theirs if term in ours] == ours


def _about_another(said: Claim, entry: Claim) -> bool:
    """ "I voted for it" is another claim in another's mouth, and "he voted for it" on another day."""
    if said.names - entry.weights.keys() and entry.names - said.weights.keys():
        return True
    one, other = said.result, entry.result
    same_speaker = (one.speaker or "").casefold() == (other.speaker or "").casefold()
    if same_speaker and one.file == other.file:
        return False
    words = said.words | entry.words
    if words & _POINTING or (words & _OWN and not same_speaker):
        return True
    return bool(words & _VAGUE) and len(said.weights) < 4


def _one_part_changed(said: Claim, entry: Claim) -> bool:
    """Between like sentences, a word in place of another ("violent" and "property" crime), or two that swap roles."""
    ours, theirs = ([term for term in a.weights if term in b.weights] for a, b in ((said, entry), (entry, said)))
    moved = [(first, second) for first, second in zip(ours, theirs, strict=True) if first != second]
    if len(moved) == 2 and not any(term[0] == "#" for term in moved[0]):
        return True
    for change, *bounds in SequenceMatcher(None, said.terms, entry.terms, autojunk=False).get_opcodes():
        lost, gained = set(said.terms[bounds[0] : bounds[1]]), set(entry.terms[bounds[2] : bounds[3]])
        if change == "replace" and lost - entry.weights.keys() and gained - said.weights.keys():
            return True
    return False
