"""What happens to real files: one turn in twenty is damaged, or the file gains a header and a trailer."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from benchmarks.speakers.writers import UNTOLD, Turn, Writer

SHARE = 0.05

_STRANGERS = [("Petra", "Lindqvist"), ("Desmond", "Achterberg"), ("Yusuf", "Baptiste"), ("Hana", "Kowalczyk")]
_HEADERS = [
    "Harbor Forum: The Spring Debate\n\nDate: 4 March 2025\nVenue: Customs House, Elmsworth\n\n",
    "Transcript\n\nPublished March 4, 2025\n\nThe following was lightly edited for clarity.\n\n",
]
_TRAILERS = [
    "Copyright 2025 Harbor Media. All rights reserved. No part of it may be used without written permission.",
    "END\n\nThe station airs the forum on Sundays. It reaches 40,000 homes.",
    "Related stories\n\nPort fees rose 6 percent last year.\n\nThe mayor denies it.",
    "This transcript was generated automatically and has not been checked.\n\nSend corrections to the desk.",
    "* * *\n\nNora Vellacott has covered the port since 2011. She lives in Elmsworth.",
]
_CLIPS = [
    *(("(BEGIN VIDEO CLIP)", "(END VIDEO CLIP)"), ("[Audio begins]", "[Audio ends]"), ("(VIDEO CLIP)", "")),
    *(("[Video plays]", ""), ("(SOUNDBITE OF CAMPAIGN AD)", ""), ("(A recording is played.)", "")),
]
_IN_CLIP = "The dredging killed 40,000 fish last year. Nobody was ever fined."


@dataclass(frozen=True)
class Block:
    """One turn as it is written, and whose each stretch of its words is. None is nobody who has a label."""

    gap: str
    label: str
    body: str
    said: tuple[tuple[str | None, str], ...]


Damage = Callable[[Turn, Writer, random.Random], Block]


def block(turn: Turn, writer: Writer) -> Block:
    written, opening = writer.turn(turn), " ".join(turn.sentences[:4])
    at = max(written.rfind(opening, 0, 120 + len(opening)), 0)
    return Block(writer.gap, written[:at], written[at:], ((writer.speaker(turn), turn.text),))


def _glued(turn: Turn, writer: Writer, _: random.Random) -> Block:
    whole = block(turn, writer)
    return replace(whole, gap="", label=whole.label.lstrip())


def _doubled(turn: Turn, writer: Writer, dice: random.Random) -> Block:
    whole = block(turn, writer)
    twice = re.sub(r":(?=\s*$)", "::", whole.label)
    return replace(whole, label=twice if twice != whole.label and dice.random() < 0.5 else whole.label * 2)


def _misspelt(turn: Turn, writer: Writer, dice: random.Random) -> Block:
    """Two letters change places, and then the name as written is the right one. Or the colon is mistyped."""
    whole = block(turn, writer)
    if whole.label.rstrip().endswith(":") and dice.random() < 0.5:
        return replace(whole, label=re.sub(r":(?=\s*$)", dice.choice([";", ".", " -", ""]), whole.label))
    name = turn.surname
    return block(replace(turn, surname=name[:-2] + name[-1] + name[-2], first=True), writer) if turn.rank > 1 else whole


def _used_once(turn: Turn, writer: Writer, dice: random.Random) -> Block:
    given, surname = dice.choice(_STRANGERS)
    surname += "".join(dice.choices("aeilnorst", k=3))
    return block(replace(turn, given=given, surname=surname, rank=9 + dice.randrange(90), first=True), writer)


def _clip(turn: Turn, writer: Writer, dice: random.Random) -> Block:
    whole, (begin, end) = block(turn, writer), dice.choice(_CLIPS)
    body = "\n\n".join(filter(None, (whole.body, begin, _IN_CLIP, end, end and "That was in May.")))
    after = ((whole.said[0][0], "That was in May."),) if end else ()
    return replace(whole, body=body, said=(*whole.said, (None, _IN_CLIP), *after))


def _untold(turn: Turn, _: Writer, dice: random.Random) -> Block:
    return replace(block(turn, dice.choice(list(UNTOLD.values()))), gap="\n\n")


DAMAGES: dict[str, Damage | None] = {
    "glued label": _glued,
    "doubled label": _doubled,
    "misspelt label": _misspelt,
    "label used once": _used_once,
    "clip": _clip,
    "header and trailer": None,
    "turns in an untold layout": _untold,
}


def damaged(turns: Sequence[Turn], writer: Writer, damage: str, seed: str) -> tuple[str, list[tuple[str | None, str]]]:
    """The text, and whose each stretch of its words is."""
    dice, harm = random.Random(seed), DAMAGES[damage]
    later = [at for at, turn in enumerate(turns) if at and not turn.first]
    chosen = dice.sample(later, min(len(later), max(1, round(SHARE * len(turns))))) if harm else []
    blocks = [
        harm(turn, writer, dice) if harm and at in chosen else block(turn, writer) for at, turn in enumerate(turns)
    ]
    parts, said = [writer.head], [stretch for one in blocks for stretch in one.said]
    for at, one in enumerate(blocks):
        if at and not one.gap and dice.random() < 0.5:  # Someone was cut off.
            parts[-1] = parts[-1].rstrip(".?!")
        parts.append(one.gap * bool(at) + one.label + one.body)
    text = writer.finish("".join(parts))
    if harm is None:
        header, trailer = "" if writer.head else dice.choice(_HEADERS), dice.choice(_TRAILERS)
        return f"{header}{text}\n\n{trailer}\n", [(None, header), *said, (None, trailer)]
    return text, said
