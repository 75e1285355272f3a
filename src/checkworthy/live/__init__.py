"""A live feed: push a piece of it, and get the sentences that it completes. docs/live.md describes it."""

from checkworthy.live.feed import Feed, Update
from checkworthy.live.silences import with_silences

__all__ = ["Feed", "Update", "with_silences"]
