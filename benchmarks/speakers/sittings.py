"""Real speech from five parliaments, shared out among invented speakers and written as each one's record is."""

import random
import re
from collections.abc import Callable
from itertools import islice

from benchmarks.speakers.writers import Turn, Writer
from training.data import speech

_PEOPLE = [("Ana", "Lindow"), ("Rui", "Aubert"), ("Eva", "Iriarte"), ("Ilker", "Tavares"), ("Uta", "Morel")]


def _record(chair: str, label: Callable[[Turn], str], name: Callable[[Turn], str], note: str) -> Writer:
    return Writer(
        lambda turn: f"{label(turn) if turn.rank else chair} " + turn.paragraphs("\n\n") + note * bool(turn.reaction),
        lambda turn: name(turn) if turn.rank else chair.rstrip(":. –"),
    )


def _capitals(turn: Turn) -> str:
    return turn.name.upper()


RECORDS = {
    "es": _record("La señora PRESIDENTA:", lambda t: f"El señor {_capitals(t)}:", _capitals, " (Aplausos)."),
    "de": _record("Präsidentin:", lambda t: f"{t.name} (SPD):", lambda t: t.name, "\n\n(Beifall bei der SPD)"),
    "fr": _record(
        "M. le président.", lambda t: f"Mme {t.name}.", lambda t: t.name, " (Exclamations sur divers bancs.)"
    ),
    "pt": _record("O SR. PRESIDENTE –", lambda t: f"A SRA. {_capitals(t)} (PT - RS) –", _capitals, " (Palmas.)"),
    "tr": _record("BAŞKAN –", lambda t: f"{_capitals(t)} (Konya) –", _capitals, " (CHP sıralarından alkışlar)"),
}


def sitting(code: str, sentences: int, *, tuning: bool) -> list[Turn]:
    """Sentences with brackets or labels are passed over, since the source does not say who spoke those."""
    rows = speech.read(speech.sources(code)[0])
    said = (
        text
        for _, text in (rows if tuning else rows[len(rows) // 2 :])
        if not re.search(r"[()\[\]]|[A-ZŞ]{4} ?[:–]", text)
    )
    dice, turns, rank = random.Random(code), [], 0
    while sentences > 0 and (taken := tuple(islice(said, dice.choice([1, 2, 5, 20])))):
        rank = (rank + dice.randrange(1, len(_PEOPLE))) % len(_PEOPLE)
        turns.append(Turn(*_PEOPLE[rank], rank, True, taken, 0, dice.choice(["", "applause"])))
        sentences -= len(taken)
    return turns
