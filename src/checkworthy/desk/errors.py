"""What can go wrong at a desk, beside bad input."""

from checkworthy.errors import CheckworthyError, InputError


class NotFoundError(InputError):
    """The desk has no transcript, claim, watch or member of that id or name."""


class ConflictError(InputError):
    """Somebody else got there first, and nothing was changed."""


class DatabaseError(CheckworthyError):
    """The database is out of reach, full, damaged, or too new."""
