"""The architectures that only the two papers use."""
