"""The shipped debate models beside their peers: `python -m benchmarks.field` writes docs/comparison.md."""
