"""Finds the claims worth fact-checking, who said them, and the words that made it so."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from checkworthy.errors import CheckworthyError, InputError, LanguageError, LimitError, ModelError
from checkworthy.results import Attribution, Context, Match, Mention, Quote, Reduction, Result
from checkworthy.sentence import LeftOut, Sentence, Transcript

if TYPE_CHECKING:
    from checkworthy.desk import Desk
    from checkworthy.detector import Detector
    from checkworthy.evaluation import evaluate
    from checkworthy.evaluation.labels import read_labels
    from checkworthy.fact_checks import FactChecks
    from checkworthy.live import Feed
    from checkworthy.transcripts import read_transcript
    from checkworthy.transcripts.recordings import Transcriber

__all__ = [
    "Attribution",
    "CheckworthyError",
    "Context",
    "Desk",
    "Detector",
    "FactChecks",
    "Feed",
    "InputError",
    "LanguageError",
    "LeftOut",
    "LimitError",
    "Match",
    "Mention",
    "ModelError",
    "Quote",
    "Reduction",
    "Result",
    "Sentence",
    "Transcriber",
    "Transcript",
    "evaluate",
    "read_labels",
    "read_transcript",
]

# Loaded on first use, so that `checkworthy --help` does not wait for a runtime.
_LAZY = {
    "Desk": "checkworthy.desk",
    "Detector": "checkworthy.detector",
    "FactChecks": "checkworthy.fact_checks",
    "Feed": "checkworthy.live",
    "Transcriber": "checkworthy.transcripts.recordings",
    "evaluate": "checkworthy.evaluation",
    "read_labels": "checkworthy.evaluation.labels",
    "read_transcript": "checkworthy.transcripts",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'checkworthy' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
