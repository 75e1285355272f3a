"""The HTTP service. A request goes gateway -> routes -> engine -> a batcher -> the model."""
