"""What a newsroom stores: transcripts, claims, decisions and members. It knows no HTTP. docs/desk.md describes it."""

from checkworthy.desk.desk import Desk, Scored
from checkworthy.desk.errors import ConflictError, DatabaseError, NotFoundError
from checkworthy.desk.records import Added, Claim, StoredTranscript
from checkworthy.desk.review_files import parse_review
from checkworthy.desk.transcripts import Origin

__all__ = [
    "Added",
    "Claim",
    "ConflictError",
    "DatabaseError",
    "Desk",
    "NotFoundError",
    "Origin",
    "Scored",
    "StoredTranscript",
    "parse_review",
]
