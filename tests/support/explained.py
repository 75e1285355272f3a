"""A result with a known explanation, for the tests of the formats."""

from checkworthy.results import Attribution, Reduction, Result

TEXT = "🏠 Café rents rose 40 percent, sadly."
WEIGHTS = {"🏠": 0.0, "Café": 0.2, "rents": 0.05, "rose": 0.5, "40": 1.0, "percent,": 0.1, "sadly.": -0.4}


def explained(**changes):
    words = [Attribution(w, TEXT.index(w), TEXT.index(w) + len(w), weight) for w, weight in WEIGHTS.items()]
    reduced = Reduction("Café rose 40", [(2, 6), (13, 20)], 0.81, empty=False)
    fields = {"index": 3, "text": TEXT, "score": 0.97, "flagged": True, "speaker": "MORENO", "start_time": 3723.9}
    return Result(**fields | {"attributions": words, "completeness_error": 0.02, "reduced": reduced} | changes)
