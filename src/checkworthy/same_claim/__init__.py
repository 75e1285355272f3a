"""The one answer to "do these two texts make the same claim?", for repeats, earlier fact-checks and the desk."""

from checkworthy.same_claim.judge import Judge, Verdict
from checkworthy.same_claim.search import nearest
from checkworthy.same_claim.statement import Statement

__all__ = ["Judge", "Statement", "Verdict", "nearest"]
