"""The ways in which a sentence can be shortened without changing what the speaker asserts."""

import re
from typing import NamedTuple

from checkworthy.explain.quotes import cues, grammar
from checkworthy.explain.quotes.fillers import before_tag, past_openers
from checkworthy.explain.quotes.scope import Joint, head_can_go, tail_can_go

LONGEST = 800
"""A text of more characters is no single sentence, and is left whole."""
MOST_JOINTS = 8

_QUOTATION_MARK = re.compile(r"""["“”„«»‘(\[]|(?<!\w)'|\bquote\b""")


class Cut(NamedTuple):
    """A stretch that may stand for its sentence."""

    start: int
    end: int
    dropped: tuple[str, ...] = ()
    """The clauses left out, other than empty words. The model must find them less worth checking than the stretch."""


def safe_cuts(sentence: str) -> list[Cut]:
    """The sentence less only its empty words, and then each shorter run of its clauses that is safe to quote."""
    text = sentence.replace("’", "'")
    if len(text) > LONGEST or cues.UNSAFE.search(text):
        return [Cut(0, len(text))]
    first = past_openers(text, 0)
    last = before_tag(text, first)
    joints = _joints(text, first, last)
    cuts = [Cut(first, last)]
    for before in (None, *joints):
        start, head = (past_openers(text, before.start), text[first : before.end]) if before else (first, "")
        for after in (None, *joints):
            end, tail = (after.end, text[after.start : last]) if after else (last, "")
            kept = text[start:end]
            if (
                (before or after)
                and grammar.is_whole(kept)
                and (before is None or head_can_go(head, before, kept))
                and (after is None or tail_can_go(kept, after, tail))
            ):
                cuts.append(Cut(start, end, tuple(filter(None, (head, tail)))))
    return cuts


def _joints(text: str, first: int, last: int) -> list[Joint]:
    """The places where a clause or an addition to one begins, up to the first quotation mark or bracket."""
    mark = _QUOTATION_MARK.search(text)
    joints = []
    for found in grammar.JOINT.finditer(text, first, min(last, mark.start()) if mark else last):
        word, pause = (found["word"] or "").strip(", ").lower(), found["pause"].strip()
        rest = text[past_openers(text, found.end()) : last]
        if word == "so" and rest.startswith("that "):
            opens_clause, adds = False, True
        else:
            # After a bare comma or a bare "and", a noun may as well be the next item of a list.
            listing = pause != ";" and (not word or (word == "and" and not pause))
            opens_clause = bool((grammar.PERSONAL_CLAUSE if listing else grammar.SUBJECT_AND_VERB).match(rest))
            adds = word in ("", "and") and bool((grammar.FURTHER_VERB if word else grammar.ADDITION).match(rest))
        if opens_clause or adds:
            joints.append(Joint(found.start(), found.end(), word, pause, opens_clause))
    return joints[:MOST_JOINTS]
