"""The models and the index that a command's options name."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from checkworthy.errors import InputError

if TYPE_CHECKING:
    from checkworthy.detector import Detector
    from checkworthy.fact_checks import FactChecks


class Loaded(NamedTuple):
    """What `--model`, `--reducer` and `--fact-checks` stand for."""

    detector: "Detector"
    reducer: "Detector | None"
    fact_checks: "FactChecks | None"


def load(
    model: str | None,
    device: str,
    threshold: float | None = None,
    recall: float | None = None,
    explain: bool = False,
    reducer: str | None = None,
    fact_checks: Path | None = None,
    checked_before: str | None = None,
) -> Loaded:
    """Open them, and refuse options that do not go together before any file is read."""
    from checkworthy.detector import Detector

    if reducer and not explain:
        raise InputError("--reducer only matters with --explain. Add --explain, or leave it out.")
    if checked_before and not fact_checks:
        raise InputError("--checked-before only matters with --fact-checks. Add an index, or leave it out.")
    detector = Detector.load(model, device=device)
    detector.threshold_for(threshold, recall)
    index = None
    if fact_checks:
        from checkworthy.fact_checks import FactChecks

        index = FactChecks.load(fact_checks).checked_before(checked_before)
    return Loaded(detector, Detector.load(reducer, device=device) if reducer else None, index)
