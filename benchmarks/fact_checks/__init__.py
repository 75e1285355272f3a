"""The measurements of docs/fact-checks.md. Each module is a command: `python -m benchmarks.fact_checks.retrieval`."""
