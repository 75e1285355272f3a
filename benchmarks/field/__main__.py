from typing import Annotated

import typer

from benchmarks import common
from benchmarks.field import accuracy, agreement, explanations, languages, page, release, shortlist, speed
from training import workspace

PARTS = {
    "accuracy": accuracy.measure,
    "slow_peers": accuracy.slow_peers,
    "agreement": agreement.measure,
    "shortlist": shortlist.measure,
    "faithfulness": explanations.faithfulness,
    "languages": languages.measure,
    "speed": speed.measure,
    "release": release.measure,
    "start_up": languages.start_up,
    "explaining": explanations.speed,
}


def main(parts: Annotated[list[str] | None, typer.Argument(help=f"Some of {', '.join(PARTS)}.")] = None) -> None:
    if unknown := set(parts or ()) - PARTS.keys():
        raise typer.BadParameter(f"There is no part named {', '.join(sorted(unknown))}.")
    for part in parts or PARTS:
        common.save(f"field/{part}", PARTS[part]())
    page.write_page(workspace.DOCS)
    page.draw(workspace.DOCS / "images" / "accuracy-speed.png")


typer.run(main)
