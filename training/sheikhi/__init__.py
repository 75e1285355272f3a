"""The experiments of Sheikhi et al. (2023), from data to tables. Run with `python -m training.sheikhi`."""
