"""docs/tweets.md and the model cards' tables, made from the committed results."""

from pathlib import Path
from typing import Any

from checkworthy.finetune.export import Figures
from training import workspace
from training.tweets.checkthat import LAB_METRICS

ABLATIONS = ("plain", "preprocessed", "positives-2021", "categories", "fusion-basic", "fusion-lftk", "bigru")
# Weighted F1 in Hüsünbeyi et al. (2022): their best of all runs; each encoder on preprocessed 1A (Tables 3 and 4); and
# the row of English 1A nearest to each ablation.
PAPER = {
    "best": {"english": {"1A": 0.854, "1B": 0.826, "1C": 0.906}, "turkish": {"1A": 0.822, "1B": 0.788, "1C": 0.782}},
    "encoders": {
        "bertweet": 0.820,
        "xlm-r": 0.793,
        "convbert": 0.843,
        "electra": 0.677,
        "berturk": 0.822,
        "convberturk": 0.787,
        "electra-turkish": 0.789,
    },
    "ablations": dict(zip(ABLATIONS, (0.839, 0.843, 0.853, 0.821, 0.684, 0.680, 0.803), strict=True)),
}


def write_page(results: Path, docs: Path) -> None:
    """Write tweets.md under `docs`."""
    found = {
        path.relative_to(results).with_suffix("").as_posix(): workspace.read_json(path)
        for path in results.rglob("*.json")
    }
    template = Path(__file__).with_name("page.md.j2")
    workspace.render(template, docs / "tweets.md", results=found, paper=PAPER, lab=LAB_METRICS, recipe=workspace.recipe)


def card_figures(languages: dict[str, Any]) -> Figures:
    """One subtask's figures, as its model card shows them."""
    return {
        "CheckThat! 2022 dev_test, at the model's threshold": {
            language.title(): {
                "Weighted F1": found["model"]["weighted_f1"],
                "F1 of the positive class": found["model"]["f1"],
                "Accuracy": found["model"]["accuracy"],
                "Weighted F1 of the majority class": found["majority"]["weighted_f1"],
            }
            for language, found in languages.items()
        }
    }
