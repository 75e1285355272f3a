"""Data sets, the trainer, calibration, export and evaluation. Nothing that serves imports this."""
