"""From a scored transcript to the few claims that a desk should assign."""

ENTRIES = 15
"""About as many claims as a desk can check from one debate."""
