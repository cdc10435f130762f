"""Shrinking, as LIBSVM calls it: following only the points that may yet change.

A point that is well clear of the margin, on the side that its coefficient asks for, will probably
stay there. Rounds on the other points are much cheaper, since their rows of K can be stored.
"""

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.dual import DualBounds
from explorer.maths.svm.rbf.conditions import Conditions, check_conditions
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix

# How many points are followed. More leave fewer surprises, but make each round slower.
BASE_POINTS = 300
SHARE_OF_POINTS = 0.04

MAX_FREE = 200  # more rows take longer to compute than a few products by K
MAX_VIOLATORS_PER_POINT = 0.3  # of those followed. With more, the margin has yet to settle.


def shrinking_pays(matrix: KernelMatrix, now: Conditions) -> bool:
    """It never does for landmarks, where each entry of K is itself a long sum."""
    return (
        len(now.free) <= MAX_FREE
        and len(now.violators) <= MAX_VIOLATORS_PER_POINT * _follow_count(len(now.residuals))
        and not matrix.has_landmarks
    )


class ShrunkProblem:
    """The residuals of a working set, the violators, and the points nearest the margin."""

    def __init__(
        self, matrix: KernelMatrix, signs: Floats, c: float, start: Conditions, working_set: Indices
    ) -> None:
        self._matrix = matrix
        self._c = c
        self._points = _points_to_follow(start.residuals, np.append(working_set, start.violators))
        self._bounds = DualBounds(signs[self._points])
        self._dual_coef = start.dual_coef[self._points]
        self._residuals = start.residuals[self._points]
        self._rows = np.empty((len(self._points), len(self._points)))  # of K, as they are needed
        self._has_row = np.zeros(len(self._points), bool)

    def move_to(self, dual_coef: Floats) -> float:
        """Update the residuals for these coefficients (n,). Returns what the dual gains."""
        change = dual_coef[self._points] - self._dual_coef
        changed = change.nonzero()[0]
        new = changed[~self._has_row[changed]]
        if len(new):
            self._rows[new] = self._matrix.block(self._points[new], self._points)
            self._has_row[new] = True
        score_change = (self._c * change[changed]) @ self._rows.take(changed, axis=0)
        gain = change @ (self._residuals - score_change / 2)
        self._dual_coef = dual_coef[self._points]
        self._residuals = self._residuals - score_change
        return float(gain)

    def conditions(self, dual_coef: Floats, tolerance: float) -> Conditions:
        """After `move_to` these coefficients. The other points count as meeting theirs."""
        own = check_conditions(self._bounds, self._dual_coef, self._residuals, tolerance)
        residuals = np.zeros(len(dual_coef))
        residuals[self._points] = own.residuals
        return own._replace(
            dual_coef=dual_coef,
            residuals=residuals,
            free=self._points[own.free],
            violators=self._points[own.violators],
            pair=self._points[own.pair],
        )


def _follow_count(point_count: int) -> int:
    return BASE_POINTS + int(SHARE_OF_POINTS * point_count)


def _points_to_follow(residuals: Floats, required: Indices) -> Indices:
    count = len(required) + _follow_count(len(residuals))
    if count >= len(residuals):
        return np.arange(len(residuals))
    distances = np.abs(residuals)
    distances[required] = -1
    return distances.argpartition(count)[:count]
