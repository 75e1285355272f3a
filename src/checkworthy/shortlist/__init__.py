"""From a scored transcript to the few claims that a desk should assign."""
