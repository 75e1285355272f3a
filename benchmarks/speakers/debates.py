"""The CheckThat! 2021 debates (Shaar et al. 2021, task 1B) as turns."""

import re
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchmarks.speakers.writers import Turn

_GIVEN = ("Nora", "Omar", "Tessa", "Colin", "Paula", "Ivo", "Mara")
_SURNAMES = (
    "Vellacott",
    "Tisdale",
    "Marlowe",
    "Ashby",
    "Strand",
    "Marchetti",
    "Whitlock",
    "Kerrigan",
    "Dalgety",
    "Frith",
)
_PARTS = (
    r"question|reporter|audience|member|unknown|unidentified|male|female|announcer|moderator|narrator"
    r"|supporter|activist"
)
_NO_GIVEN_NAME = r"Mr|Mrs|Ms|Dr|Sen\w*|Gov\w*|Sec\w*|Pres\w*|Rep|Speaker|Mayor|The|And|But|So|Now|Well|When|If|That"


def read_debate(path: Path) -> list[Turn]:
    """Remarks in brackets are taken out, since the source does not say which were spoken."""
    rows = [line.split("\t")[1:3] for line in path.read_text(encoding="utf-8").splitlines() if line.count("\t") >= 2]
    speech = " ".join(text for _, text in rows)
    people: dict[str, tuple[str, str]] = {}
    spoken: list[tuple[tuple[str, str], str, str]] = []
    for label, text in rows:
        if label == "SYSTEM":
            if spoken and (reaction := re.search(r"applause|laughter|crosstalk", text.lower())):
                spoken[-1] = (*spoken[-1][:2], reaction[0])
        elif re.search(
            r"\w", words := " ".join(re.sub(r"\([^()]*\)|(?:^|\[)[^\[\]]*\]|^:|COMMERCIAL BREAK", " ", text).split())
        ):
            if label not in people:
                people[label] = _person(label, speech, set(people.values()))
            spoken.append((people[label], words, ""))
    ranks = {person: rank for rank, (person, _) in enumerate(Counter(row[0] for row in spoken).most_common())}
    turns: list[Turn] = []
    seen, start = set(), 0
    for person, run in groupby(spoken, lambda row: row[0]):
        _, sentences, reactions = zip(*run, strict=True)
        turns.append(Turn(*person, ranks[person], person not in seen, sentences, start, reactions[-1]))
        seen.add(person)
        start += 1 + len(turns[-1].text) // 15
    return turns


def _person(label: str, speech: str, taken: set[tuple[str, str]]) -> tuple[str, str]:
    """The speaker's real name, which speech also mentions. A part, or a namesake, gets an invented one."""
    *before, surname = re.sub(r",.*| \(.*| JR\.", "", label).title().split()
    given = [word for word in before if word.isalpha() and not re.fullmatch(_NO_GIVEN_NAME, word)]
    heard = Counter(
        word for word in re.findall(rf"\b([A-Z][a-z]+) {surname}\b", speech) if not re.fullmatch(_NO_GIVEN_NAME, word)
    )
    person = (given or [word for word, _ in heard.most_common(1)] or [_GIVEN[len(taken) % len(_GIVEN)]])[0], surname
    used = {name for _, name in taken}
    if person in taken or not (surname in used or re.fullmatch(_PARTS, surname.lower())):
        return person
    return _GIVEN[len(taken) % len(_GIVEN)], next(name for name in _SURNAMES if name not in used)
