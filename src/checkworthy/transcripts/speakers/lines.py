"""Whether a line stops at the end of a sentence, in the language being read."""

from checkworthy.transcripts import options
from checkworthy.transcripts.sentences import segments


def dangles(text: str) -> bool:
    """Whether the text stops where a sentence cannot."""
    return segments.dangles(text, options.current().language)


def ends_sentence(text: str) -> bool:
    """Whether a new turn could well begin after the text."""
    return segments.ends_sentence(text, options.current().language)


def begins_sentence(text: str) -> bool:
    """Whether the text starts with a word whose capital letter can only open a sentence."""
    return segments.begins_sentence(text, options.current().language)
