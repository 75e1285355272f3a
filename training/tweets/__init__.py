"""The tweet detectors and the experiments of Hüsünbeyi et al. (2022). Run with `python -m training.tweets`."""
