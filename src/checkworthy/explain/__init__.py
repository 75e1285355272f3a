"""Which words made a score: attributions and input reduction, the same for every architecture."""
