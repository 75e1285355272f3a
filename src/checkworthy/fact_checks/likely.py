"""Whether a near fact-check is likely to be of the same claim. The nearest one seldom is."""

from checkworthy.fact_checks.wording.claims import Wording


def is_likely(said: Wording, checked: Wording, cosine: float, title_cosine: float, same_speaker: bool) -> bool:
    """Reads only the pair, so it means the same in an archive of any size."""
    ours, theirs = set(said.terms), set(checked.terms)
    shared = len(ours & theirs)
    return shared >= 2 and cosine + shared / (len(ours) + len(theirs)) >= 1.05
