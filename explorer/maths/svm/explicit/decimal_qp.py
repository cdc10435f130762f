"""The problem of `equality_qp.py` in decimal arithmetic, for when floats are not enough.

That happens on unscaled columns, such as a polynomial in salaries, and with a huge C.
"""

import decimal
import math

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices, decimals
from explorer.maths.numerics.elimination import pivot
from explorer.maths.svm.explicit.equality_qp import QpSolution
from explorer.maths.svm.explicit.feature_matrix import FeatureMatrix

# Work is counted in multiplications.
MAX_WORK = 20_000_000  # for one fit: a few seconds
MIN_SOLVES = 20  # a problem so large that the budget allows fewer is not begun
OVERHEAD_PER_SOLVE = 5000

RIDGE = 1e-40  # makes dependent edges solvable, and is too faint to move a score
SPARE_DIGITS = 90  # enough to resolve the ridge twice over
POINTS_PER_BLOCK = 1000  # limits the memory that arrays of decimals take


class DecimalQp:
    """Solves pivots' problems by the normal equations, with digits to spare."""

    def __init__(self, features: FeatureMatrix, signs: Floats, c: float) -> None:
        self._features = features
        self._signs = signs
        self._c = c
        self._work = 0
        # The terms of a score reach C·‖φ‖², and the normal equations double the digits needed.
        term_digits = max(math.log10(c) + 2 * math.log10(features.max_norm + 1), 0)
        self._digits = SPARE_DIGITS + 2 * int(term_digits)
        # Few coefficients change between pivots, so Σ base·φ(x) is updated and not recomputed.
        self._last_base: Floats = np.zeros(len(signs))
        self._feature_sum = decimals(np.zeros(len(features.phi)))
        self._columns: dict[int, Floats] = {}

    def solve(self, base: Floats, free: Indices) -> QpSolution | None:
        """As `EqualityQp.solve`. It also returns None once the budget of work is spent."""
        work = len(free) ** 2 * (len(self._features.phi) + len(free)) + OVERHEAD_PER_SOLVE
        self._work += work
        if work > MAX_WORK / MIN_SOLVES or self._work > MAX_WORK:
            return None
        with decimal.localcontext(prec=self._digits):
            theta, offsets = self._solve_normal_equations(base, free)
        offsets = offsets.astype(float)
        if not np.isfinite(offsets).all():
            return None
        return QpSolution(theta.astype(float), offsets, sensitivity=None)

    def _solve_normal_equations(self, base: Floats, free: Indices) -> tuple[Floats, Floats]:
        """θ and the offsets, as decimals."""
        c = decimals(self._c)
        self._update_feature_sum(base)
        columns = np.array([self._column(point) for point in free])
        anchor = columns[0]
        edges = columns[1:] - anchor
        sign_gaps = decimals(self._signs[free[1:]] - self._signs[free[0]])
        base_sum = _exact_total(base)
        base_theta_over_c = self._feature_sum - anchor * base_sum

        gram = edges @ edges.T + decimals(np.eye(len(edges)) * RIDGE) / c
        offsets = _solve_positive_definite(gram, sign_gaps / c - edges @ base_theta_over_c)
        theta = c * (base_theta_over_c + offsets @ edges)
        return theta, np.append(-offsets.sum() - base_sum, offsets)

    def _update_feature_sum(self, base: Floats) -> None:
        changed = (base != self._last_base).nonzero()[0]
        for block in np.array_split(changed, 1 + len(changed) // POINTS_PER_BLOCK):
            change = decimals(base[block]) - decimals(self._last_base[block])
            self._feature_sum += self._features.exact_sum(block, change)
        self._last_base = base.copy()

    def _column(self, point: int) -> Floats:
        if point not in self._columns:
            self._columns[point] = self._features.exact_sum(np.array([point]), decimals([1]))
        return self._columns[point]


def _exact_total(base: Floats) -> Floats:
    """Σ base. Nearly all are whole numbers, which floats add exactly and far faster."""
    is_whole = base % 1 == 0
    return decimals(base[~is_whole]).sum() + int(base[is_whole].sum())


def _solve_positive_definite(matrix: Floats, right_side: Floats) -> Floats:
    """Gauss–Jordan elimination, since NumPy's `solve` takes no decimals."""
    table = np.vstack([matrix, right_side])
    for column in range(len(matrix)):
        pivot(table[column:], 0, column)
    return table[-1]
