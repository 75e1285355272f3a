"""Models on disk: the manifest, the weights, where each is found, and the ones that ship."""
