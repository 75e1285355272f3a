"""Scores a folder tree, one output to an input, on one machine or on a Ray cluster."""

from checkworthy.batch.job import Summary, run_batch
from checkworthy.batch.scorer import Options

__all__ = ["Options", "Summary", "run_batch"]
