"""`python -m benchmarks.speakers`. It takes about a quarter of an hour, and nothing in it is timed."""

import argparse
import sys
from collections import Counter

from benchmarks.common import DATA, save
from benchmarks.speakers.debates import read_debate
from benchmarks.speakers.scoring import round_trip
from benchmarks.speakers.writers import SHAPES, WRITERS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("layouts", nargs="*", help="only these, and save nothing")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth debate")
    options = parser.parse_args()
    debates = [read_debate(path) for path in sorted(DATA.glob("checkthat2021-debates/*/*.tsv"))]
    debates = [turns for turns in debates if len(turns) > 2][:: options.every]  # A speech has no turns to get wrong.
    figures = {}
    for shape in SHAPES:
        for name in [name for name in options.layouts or WRITERS if WRITERS[name].reflows or shape == "as published"]:
            counts = sum((round_trip(turns, WRITERS[name], shape) for turns in debates), Counter[str]())
            total = counts["right"] + counts["wrong"] + counts["unnamed"]
            figures[f"{name}; {shape}"] = row = {
                "sentences": total,
                "wrong_percent": round(100 * counts["wrong"] / total, 3),
                "right_percent": round(100 * counts["right"] / total, 2),
                "words_lost": counts["lost"],
                "words_added": counts["added"],
            }
            print(name, shape, *row.values(), sep="\t", file=sys.stderr)
    if not options.layouts:
        save("speakers", {"debates": len(debates), "turns": sum(map(len, debates)), "layouts": figures})


if __name__ == "__main__":
    main()
