"""Metrics, folds and the experiments of the three papers."""
