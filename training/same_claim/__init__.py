"""Makes the judge of `checkworthy.same_claim`: `python -m training.same_claim`."""
