"""What a reader should know before carrying a rating over from the claim that was checked."""

from checkworthy.same_claim.wording import Wording, currency_differs, negation_differs, opposite_words

_LISTED = 4


def differences(said: Wording, checked: Wording) -> list[str]:
    """Sentences for a reader. Finding none does not show that the two agree."""
    found = []
    here, there = _own_figures(said, checked), _own_figures(checked, said)
    if here and there:
        found.append(f"The figures differ: {here} here, {there} in the earlier claim.")
    elif here or there:
        found.append(f"Figures that only {'this sentence' if here else 'the earlier claim'} gives: {here or there}.")
    elif said.figures != checked.figures:
        found.append("The figures stand in another order.")
    if currency_differs(said, checked):
        here, there = (", ".join(sorted(each.currencies)) for each in (said, checked))
        found.append(f"The currency differs: {here} here, {there} in the earlier claim.")
    if negation_differs(said, checked):
        denying = "This sentence" if said.denied_of(checked) else "The earlier claim"
        found.append(f"{denying} has a negation that the other lacks.")
    if opposites := opposite_words(said, checked):
        found.append("The sense may be opposite: “{}” here, “{}” in the earlier claim.".format(*opposites))
    here, there = _own_names(said, checked), _own_names(checked, said)
    if here and there and said.language is checked.language:
        found.append(f"The names differ: {here} here, {there} in the earlier claim.")
    return found


def _own_figures(one: Wording, other: Wording) -> str:
    """As they are written."""
    own = {word.term: one.written(word) for word in one.words if word.figure and word.term not in other.terms}
    return ", ".join(list(own.values())[:_LISTED])


def _own_names(one: Wording, other: Wording) -> str:
    names: list[str] = []
    end = -2
    for word in one.words:
        if one.is_name(word) and word.term not in other.terms:
            names.append(f"{names.pop()} {one.written(word)}" if word.start == end + 1 else one.written(word))
            end = word.end
    return ", ".join(list(dict.fromkeys(names))[:_LISTED])
