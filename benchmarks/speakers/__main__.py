"""`python -m benchmarks.speakers`. It takes about a minute, and nothing in it is timed.

Faults are looked for in every other debate, with `--tuning`. The figures that are saved come from the rest.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import cycle

from benchmarks.common import DATA, save
from benchmarks.speakers.damage import DAMAGES, damaged
from benchmarks.speakers.debates import read_debate
from benchmarks.speakers.scoring import compare, written
from benchmarks.speakers.sittings import RECORDS, sitting
from benchmarks.speakers.writers import SHAPES, UNTOLD, WRITERS, Writer


def conditions() -> Iterator[tuple[str, str, Writer]]:
    for shape in SHAPES:
        yield from ((shape, name, w) for name, w in WRITERS.items() if w.reflows or shape == "as published")
    for damage in DAMAGES:
        yield from ((damage, name, writer) for name, writer in WRITERS.items() if writer.is_text)
    yield from (("untold layout", name, writer) for name, writer in UNTOLD.items())


def figures(counts: Counter[str]) -> dict[str, float]:
    total = counts["right"] + counts["wrong"] + counts["unnamed"]
    return {
        "sentences": total,
        "wrong_percent": round(100 * counts["wrong"] / total, 3),
        "right_percent": round(100 * counts["right"] / total, 2),
        "words_lost": counts["lost"],
        "words_added": counts["added"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="only these layouts or conditions, and save nothing")
    parser.add_argument("--sentences", type=int, default=1_000, metavar="N", help="for each layout and condition")
    parser.add_argument("--tuning", action="store_true", help="use the other debates, show each fault, save nothing")
    options = parser.parse_args()
    debates = [read_debate(path) for path in sorted(DATA.glob("checkthat2021-debates/*/*.tsv"))]
    debates = [turns for turns in debates if len(turns) > 20][not options.tuning :: 2]  # A speech has too few turns.
    rows: dict[str, dict[str, Counter[str]]] = {}
    for number, (condition, name, writer) in enumerate(conditions()):
        if options.only and not {condition, name} & set(options.only):
            continue
        counts, left = Counter[str](), options.sentences
        for turns in cycle(debates[number % len(debates) :] + debates[: number % len(debates)]):
            taken = [turn for turn in turns if (left := left - len(turn.sentences)) > -len(turn.sentences)]
            if condition in DAMAGES:
                text, said = damaged(taken, writer, condition, f"{name} {left}")
            else:
                text, said = written(taken, writer, condition if condition in SHAPES else "as published")
            counts += compare(text, said, show=f"{condition}; {name}" if options.tuning else None)
            if left < 200:
                break
        rows.setdefault(condition, {})[name] = counts
    for code, writer in RECORDS.items() if not options.only or "other languages" in options.only else ():
        turns = sitting(code, options.sentences, tuning=options.tuning)
        for shape in ("as published", "hard-wrapped"):
            name = f"{code}, {shape}"
            counts = compare(*written(turns, writer, shape), show=name if options.tuning else None)
            rows.setdefault("other languages", {})[name] = counts
    totals = {condition: figures(sum(layouts.values(), Counter[str]())) for condition, layouts in rows.items()}
    for condition, row in totals.items():
        print(condition, *row.values(), sep="\t", file=sys.stderr)
    if not (options.only or options.tuning):
        layouts = {f"{name}; {condition}": figures(row[name]) for condition, row in rows.items() for name in row}
        save("speakers", {"debates": len(debates), "conditions": totals, "layouts": layouts})


if __name__ == "__main__":
    main()
