"""The one answer to "do these two texts make the same claim?", for repeats, earlier fact-checks and the desk."""

from checkworthy.same_claim.judge import Judge, Verdict, load_in_background
from checkworthy.same_claim.search import nearest
from checkworthy.same_claim.statement import Statement

__all__ = ["Judge", "Statement", "Verdict", "load_in_background", "nearest"]
