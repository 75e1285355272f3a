"""The trainer, calibration and export. Nothing that serves imports this."""
