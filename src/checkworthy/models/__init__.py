"""Artifacts, architectures and runtimes. Knows no HTTP and no transcript."""
