"""A claim's quote, context, repeats and earlier fact-checks in words, the same in every format."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from checkworthy.languages import describe, direction_of, word_count
from checkworthy.reports.report import clock, shown_score
from checkworthy.results import TRANSCRIBED_BY, UNSURE_FIGURES, Match, Mention, Result

UNKNOWN = "speaker unknown"
PRIORITY = "Priority says how likely a desk is to assign the claim."
RATINGS = "A rating belongs to the claim that was checked before. It is no verdict on this one."

_WEB_ADDRESS = re.compile(r"https?://[^\s\x00-\x1f]+", re.IGNORECASE)


class Passage(NamedTuple):
    """Sentences of one speaker from around a claim. "…" stands where some are left out."""

    speaker: str | None
    """None only if the claim has no speaker either."""
    text: str

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def quoted(result: Result) -> str:
    """The quote, or the whole text. It is cut from the text, since an HTTP client may send any words as a quote."""
    return (result.quote and result.text[max(result.quote.start, 0) : result.quote.end]) or result.text


def shortened(result: Result) -> bool:
    """Whether the quote leaves words out, so that the sentence needs showing too."""
    return word_count(quoted(result)) < word_count(result.text)


def before(result: Result) -> list[Passage]:
    """What was said before the claim."""
    said = result.context.before if result.context else []
    found = _passages(said, result)
    if said and said[-1].index != result.index - 1:
        found[-1] = found[-1]._replace(text=f"{found[-1].text} …")
    return found


def after(result: Result) -> list[Passage]:
    """What was said after the claim."""
    return _passages(result.context.after if result.context else [], result)


def whereabouts(said: Mention | Result) -> list[str]:
    """Who said a sentence, in which file and when, as far as that is known. Without a time, its index finds it."""
    place = f"index {said.index}" if said.start_time is None else clock(said.start_time)
    return [part for part in (said.speaker, said.file, place) if part]


def traits(result: Result, threshold: float) -> list[str]:
    """What else an editor should know of an entry at a glance."""
    found = [
        result.kind,
        "needs its context" if result.needs_context else None,
        f"said {len(result.repeats) + 1} times" if result.repeats else None,
        None if result.priority is None else f"priority {result.priority:.2f}",
        f"score {shown_score(result.score, threshold)}{'' if result.flagged else ', below the threshold'}",
    ]
    return [trait for trait in found if trait]


def unsure(result: Result) -> str | None:
    """The figures in it that a speech recogniser may have misheard."""
    figures = result.columns.get(UNSURE_FIGURES)
    return f"The transcription is unsure of: {figures}" if figures else None


def machine_transcribed(results: Iterable[Result]) -> str | None:
    """The warning that a report of a recording carries once."""
    models = ", ".join(dict.fromkeys(filter(None, (result.columns.get(TRANSCRIBED_BY) for result in results))))
    return f"The words are machine-transcribed ({models}): listen before you quote." if models else None


def own_columns(result: Result) -> dict[str, str]:
    """The cells of the user's table that hold something."""
    marks = (TRANSCRIBED_BY, UNSURE_FIGURES)
    return {name: value for name, value in result.columns.items() if value and name not in marks}


def direction(result: Result) -> str:
    """Which way its text runs: "ltr" or "rtl"."""
    return describe(result.language).direction if result.language else direction_of(result.text)


def matches(result: Result) -> list[Match]:
    """Its earlier fact-checks, and under them the closest others."""
    return [*(result.fact_checks or ()), *(result.closest_fact_checks or ())]


def repeat(said: Mention) -> str:
    """Another time that the claim was made."""
    return f"{', '.join(whereabouts(said))}: {said.text}"


def likeness(match: Match) -> str:
    """What an earlier fact-check is to a sentence."""
    if match.likely:
        return "Checked before, possibly the same claim"
    return "A near fact-check, probably of another claim, and no verdict on this one"


def earlier_claim(match: Match) -> str:
    """The claim that was checked, with who made it, its own rating, and how it differs from the sentence."""
    source = ", ".join(filter(None, (match.claimant, match.date)))
    parts = [f"“{match.claim}”{f' ({source})' if source else ''}."]
    if match.rating:
        parts.append(f"That claim was rated “{match.rating}”.")
    return " ".join([*parts, *match.differences])


def link(match: Match) -> str | None:
    """The fact-check's address, if it is safe to link to."""
    return match.url if match.url and _WEB_ADDRESS.fullmatch(match.url) else None


def fact_check(match: Match) -> str:
    """An earlier fact-check on one line."""
    return f"{likeness(match)}: {earlier_claim(match)} {link(match) or ''}".rstrip()


def _passages(sentences: list[Mention], claim: Result) -> list[Passage]:
    named = claim.speaker or any(said.speaker for said in sentences)
    found: list[Passage] = []
    last: Mention | None = None
    for said in sentences:
        text = f"… {said.text}" if last and said.index != last.index + 1 else said.text
        if last and said.speaker == last.speaker:
            text = f"{found.pop().text} {text}"
        found.append(Passage(said.speaker or (UNKNOWN if named else None), text))
        last = said
    return found
