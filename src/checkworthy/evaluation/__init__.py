"""How well a detector does on labelled texts, and where it goes wrong."""

from checkworthy.evaluation.analysis import Evaluation, evaluate

__all__ = ["Evaluation", "evaluate"]
