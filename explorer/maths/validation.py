"""Judging a classifier: folds for cross-validation, and the confusion matrix."""

import numpy as np

from explorer.maths.arrays import Indices


def stratified_folds(classes: Indices, count: int, seed: int = 0) -> Indices:
    """A fold number for each point. Sizes differ by at most one, overall and within each class."""
    if count < 1:
        raise ValueError("There must be at least one fold.")
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = shuffled[np.argsort(np.asarray(classes)[shuffled], kind="stable")]
    folds = np.empty(len(classes), dtype=int)
    folds[dealt] = np.arange(len(classes)) % count
    return folds


def confusion(actual: Indices, predicted: Indices, count: int) -> Indices:
    """How many points of each class (a row) were given each class (a column)."""
    cells = np.asarray(actual, dtype=int) * count + np.asarray(predicted, dtype=int)
    return np.bincount(cells, minlength=count * count).reshape(count, count)
