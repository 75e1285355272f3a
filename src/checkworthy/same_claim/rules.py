"""Whether a sentence makes the same claim as an entry. Folding hides a claim from the desk, so doubt means no."""

from difflib import SequenceMatcher

from checkworthy.same_claim.rules_claim import FUTURE, POINTING, SPEAKER, Claim
from checkworthy.same_claim.wording.claims import MAX_CHARS, negation_differs, opposite_words

_SHARE_OF_REPEAT, _SHARE_OF_ENTRY = 0.66, 0.4
"""How much of each the other must hold. The entry stays in sight, so it may say more than its repeat."""
_SHARE_WITH_NEW_NAME = 0.8
_SHARE_WITH_ANCHOR = 0.5
"""Enough of a repeat that has the entry's telling figure, with the same words beside it."""
_BESIDE = 3
_VAGUE = frozenset({"it", "they", "that", "this", "those", "these", "them"})


def repeats(said: Claim, entry: Claim) -> bool:
    """Whether the desk loses nothing by seeing `said` only under `entry`."""
    if said.result.text == entry.result.text:
        return not _about_another(said, entry)
    return (
        _alike(said, entry)
        and max(len(said.result.text), len(entry.result.text)) <= MAX_CHARS
        and _figures_agree(said, entry)
        and not negation_differs(said.wording, entry.wording)
        and not opposite_words(said.wording, entry.wording)
        and not _about_another(said, entry)
        and not _roles_swapped(said, entry)
        and not _word_replaced(said, entry)
    )


def _alike(said: Claim, entry: Claim) -> bool:
    both_deny = bool(said.wording.negated & entry.wording.negated)
    shared = both_deny + sum(weight for term, weight in said.weights.items() if term in entry.weights)
    words = {term for term in said.weights if term[0] != "#" and term in entry.weights}
    if shared < 3 or not words:
        return False
    of_repeat, of_entry = (shared / (both_deny + sum(claim.weights.values())) for claim in (said, entry))
    if of_repeat == 1 and of_entry >= 0.6 and words - said.names:
        return True
    # A name that only the repeat has may be what its claim is about.
    least = _SHARE_WITH_NEW_NAME if said.names - entry.weights.keys() else _SHARE_OF_REPEAT
    if (
        shared >= (4 if of_repeat == 1 else 5)
        and len(words) >= 2
        and of_repeat >= least
        and of_entry >= _SHARE_OF_ENTRY
    ):
        return True
    return of_repeat >= _SHARE_WITH_ANCHOR and any(
        len(_beside(figure, said) & _beside(figure, entry)) >= 2 for figure in said.anchors & entry.anchors
    )


def _beside(figure: str, claim: Claim) -> set[str]:
    terms = claim.terms
    place = terms.index(figure)
    return set(terms[max(place - _BESIDE, 0) : place + _BESIDE + 1]) - {figure}


def _figures_agree(said: Claim, entry: Claim) -> bool:
    """The entry has each of the repeat's figures, in the same order: "from 9 to 4" is not "from 4 to 9"."""
    ours, theirs = said.wording.figure_order, entry.wording.figure_order
    return [term for term in theirs if term in ours] == ours


def _about_another(said: Claim, entry: Claim) -> bool:
    """Another person, place or time: "I voted for it" in another's mouth, or "he voted for it" on another day."""
    if said.names - entry.weights.keys() and entry.names - said.weights.keys():
        return True
    ours, theirs = said.marks_on(entry), entry.marks_on(said)
    if (FUTURE in ours) != (FUTURE in theirs) or (ours - theirs and theirs - ours):
        return True
    same_speaker = (said.result.speaker or "").casefold() == (entry.result.speaker or "").casefold()
    if same_speaker and said.result.file == entry.result.file:
        return False
    if SPEAKER in ours | theirs and not same_speaker:
        return True
    pointing = (ours | theirs).intersection(POINTING) and not said.anchors
    vague = _VAGUE.intersection(map(str.lower, said.wording.tokens)) and sum(said.weights.values()) < 5
    return bool(pointing or vague)


def _roles_swapped(said: Claim, entry: Claim) -> bool:
    """As in "men earn more than women" and "women earn more than men"."""
    ours, theirs = (
        [part for part in dict.fromkeys(a.parts) if part in b.parts] for a, b in ((said, entry), (entry, said))
    )
    moved = [place for place, (first, second) in enumerate(zip(ours, theirs, strict=True)) if first != second]
    return len(moved) == 2 and (moved[1] - moved[0] > 1 or "than" in said.wording.tokens)


def _word_replaced(said: Claim, entry: Claim) -> bool:
    """New words in the same place of like sentences, such as "violent" for "property" crime, or "Wen" for "I"."""
    changes = SequenceMatcher(None, said.parts, entry.parts, autojunk=False).get_opcodes()
    for change, start, end, entry_start, entry_end in changes:
        ours, theirs = said.parts[start:end], entry.parts[entry_start:entry_end]
        if change != "replace":
            continue
        # Of a longer change, what counts is its edge against the words that the two share.
        edges = [(ours[0], theirs[0])] * (start > 0) + [(ours[-1], theirs[-1])] * (end < len(said.parts))
        telling = max(len(ours), len(theirs)) <= 3 or said.anchors.intersection(said.parts[max(start - 1, 0) : end + 2])
        if telling and any(one not in entry.parts and other not in said.parts for one, other in edges):
            return True
    return False
