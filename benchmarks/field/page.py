"""docs/comparison.md and its plot, made from the committed results."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from benchmarks import common
from training import workspace


def write_page(docs: Path) -> None:
    workspace.render(Path(__file__).with_name("page.md.j2"), docs / "comparison.md", **_results())


def draw(path: Path) -> None:
    results, figure = _results(), Figure(figsize=(10, 5), layout="constrained")
    titles = {"f1": "F1 on the 2024 dev-test", "hard": "Average precision on the held-out debates"}
    for axes, (key, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        for number, (name, found) in enumerate(results["accuracy"]["peers"].items()):
            if key in found:
                (x, left, right), (y, low, high) = results["speed"]["peers"][name]["rate"], found[key]
                style = {
                    "color": f"C{number}",
                    "fmt": "osD<>^vPX"[number],
                    "markersize": 8,
                    "elinewidth": 1,
                    "capsize": 3,
                }
                axes.errorbar(x, y, [[y - low], [high - y]], [[x - left], [right - x]], label=name, **style)
        axes.set(xscale="log", xlabel="Sentences a second", title=title)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.grid(alpha=0.3)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=110)


def _results() -> dict[str, Any]:
    results = {path.stem: workspace.read_json(path) for path in (common.RESULTS / "field").glob("*.json")}
    results["shapes"] = workspace.read_json(workspace.RESULTS / "shapes.json")
    results["own_labels"] = workspace.read_json(common.RESULTS / "own_labels.json")
    results["accuracy"]["peers"] |= results.pop("slow_peers")["peers"]
    return results
