"""Holding out a random share of the points, to test a model on."""

import math

import numpy as np

from explorer.core.errors import InputError
from explorer.core.points import Points, Target
from explorer.core.settings import Number
from explorer.maths.numerics.arrays import Indices

TEST_SHARE = Number(
    "Test share",
    0.2,
    "Hold out this share of the points at random, the same share of each class.",
    low=0,
    high=0.99,
)
_SHARE_DECIMALS = 6  # 0.07 × 100 is a little over 7 in floating point, and must not round up to 8


def hold_out(points: Points, share: float, predicts: Target, seed: int | None = None) -> Points:
    """The points with a new split. Without a seed, each call gives another.

    The count is rounded up, as in scikit-learn, but every class keeps a training point.
    """
    strata = points.classes if predicts == "class" else np.zeros(len(points), dtype=int)
    total = math.ceil(round(share * len(points), _SHARE_DECIMALS))
    quotas = _quotas(np.bincount(strata), total)
    if share and not quotas.any():
        raise InputError("There are too few points to hold any out.")
    shuffled = np.random.default_rng(seed).permutation(len(points))
    is_test = np.zeros(len(points), dtype=bool)
    for stratum, quota in enumerate(quotas):
        is_test[shuffled[strata[shuffled] == stratum][:quota]] = True
    return points.changed(slice(None), test=is_test)


def _quotas(sizes: Indices, total: int) -> Indices:
    """Share `total` in proportion to the sizes. What is left goes to the largest remainders."""
    fair = sizes * total / max(sizes.sum(), 1)
    most = np.maximum(sizes - 1, 0)
    quotas = np.minimum(fair.astype(int), most)
    while quotas.sum() < min(total, most.sum()):
        quotas[np.where(quotas < most, fair - quotas, -np.inf).argmax()] += 1
    return quotas
