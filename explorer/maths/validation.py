"""Judging a model: folds, the best of a grid, the confusion matrix, and tests of error counts."""

import math
from collections.abc import Iterator
from typing import Literal

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices

_NEIGHBOURS = 5  # enough to outvote a mislabelled point


def stratified_folds(classes: Indices, count: int, seed: int = 0) -> Indices:
    """A fold number for each point. Sizes differ by at most one, overall and within each class."""
    if count < 1:
        raise ValueError("There must be at least one fold.")
    # Sort the points by class, then deal them out to the folds in turn.
    folds = np.empty(len(classes), dtype=int)
    folds[_shuffled_by_class(classes, seed)] = np.arange(len(classes)) % count
    return folds


def stratified_order(classes: Indices, seed: int = 0) -> Indices:
    """The rows in a random order, in which every start holds the classes in proportion.

    Each class's share of it is also spread evenly over the `stratified_folds` of the same seed.
    """
    by_class = _shuffled_by_class(classes, seed)
    _, counts = np.unique(classes, return_counts=True)
    way_through_class = np.concatenate([np.arange(count) / count for count in counts])
    return by_class[np.argsort(way_through_class, kind="stable")]


def _shuffled_by_class(classes: Indices, seed: int) -> Indices:
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    return shuffled[np.argsort(np.asarray(classes)[shuffled], kind="stable")]


def snake_order(shape: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Every index of a grid, along one row and back along the next, so that each has a neighbour
    just before it."""
    if not shape:
        yield ()
        return
    rest = list(snake_order(shape[1:]))
    for first in range(shape[0]):
        yield from ((first, *others) for others in rest)
        rest.reverse()


def best_index(merits: Floats, on_tie: Literal["first", "middle"]) -> tuple[int, ...]:
    """Where a grid is highest, NaN aside. The middle of a plateau is furthest from its slopes."""
    tied = np.argwhere(merits == np.nanmax(merits))
    distances = np.square(tied - tied.mean(axis=0)).sum(axis=1)
    return tuple(tied[distances.argmin() if on_tie == "middle" else 0].tolist())


def confusion(actual: Indices, predicted: Indices, count: int) -> Indices:
    """How many points of each class (a row) were given each class (a column)."""
    cells = np.asarray(actual, dtype=int) * count + np.asarray(predicted, dtype=int)
    return np.bincount(cells, minlength=count * count).reshape(count, count)


def binomial_tail(count: int, trials: int, chance: float) -> float:
    """The probability of `count` or more successes in `trials`, each with a positive `chance`."""
    if count <= 0 or chance >= 1:
        return 1.0
    successes = np.arange(trials)
    # Each probability is the one before it times this ratio.
    ratios = (trials - successes) / (successes + 1) * chance / (1 - chance)
    log_probabilities = trials * math.log1p(-chance) + np.cumsum(np.log(ratios))
    return float(np.exp(log_probabilities[count - 1 :]).sum())


def nearest_neighbour_votes(known: Floats, classes: Indices, points: Floats) -> Indices:
    """For each of `points` (m×2), the commonest class among the nearest of `known` (n×2)."""
    x_gaps = np.subtract.outer(points[:, 0], known[:, 0])
    y_gaps = np.subtract.outer(points[:, 1], known[:, 1])
    count = min(_NEIGHBOURS, len(known))
    nearest = np.argpartition(x_gaps**2 + y_gaps**2, count - 1, axis=1)[:, :count]
    votes = classes[nearest, None] == np.arange(classes.max() + 1)
    return votes.sum(axis=1).argmax(axis=1)
