"""Selecting a round's working set: every free point, and the worst violators.

Close points have nearly the same column of K, so correcting one corrects its neighbours too. Only
the worst violator of each neighbourhood enters.
"""

import math

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.rbf.conditions import Conditions
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix

# A larger working set needs fewer rounds, but each costs its size squared or more.
MAX_ENTERING = 400
GRADIENT_SET_SIZE = 800  # free and entering points together, in the gradient phase
MIN_GRADIENT_ENTERING = 120  # however many are free
# After an edit, most violators are gone once the free points are back on the margin.
FIRST_NEWTON_ENTERING = 2

MAX_WORKING_SET = 2000  # its inverse takes 32 MB. A larger set is cut down to:
NEAREST_COUNT = 500  # the points nearest to the worst one,
EXTREME_COUNT = 200  # and this many of the highest residuals, and of the lowest

MIN_CELLS_ACROSS = 4  # of the points' extent, however wide σ is
CELL_SHIFT = 0.618  # per round; the golden ratio keeps the cells' edges from repeating
CELLS_PER_AXIS = 4096  # cell numbers wrap around here, so that a cell's key is one exact float
_KEY_WEIGHTS = np.array([2.0, 2.0 * CELLS_PER_AXIS])


class Selector:
    """Chooses working sets among one problem's points."""

    def __init__(self, matrix: KernelMatrix) -> None:
        self._positions = matrix.points
        self.neighbourhood = math.sqrt(matrix.gaussian.sigma2)  # within this, points act alike
        extent = np.ptp(matrix.points[matrix.sample], axis=0).max()
        if extent > 0:
            self.neighbourhood = min(self.neighbourhood, extent / MIN_CELLS_ACROSS)

    def entering(self, now: Conditions, round_index: int, *, gradient_phase: bool) -> Indices:
        """The violators that join the free points in this round, worst first."""
        if gradient_phase:
            limit = min(max(GRADIENT_SET_SIZE - len(now.free), MIN_GRADIENT_ENTERING), MAX_ENTERING)
        else:
            limit = FIRST_NEWTON_ENTERING if round_index == 0 else MAX_ENTERING
        return self._worst_per_cell(now.violators, now.residuals, round_index)[:limit]

    def _worst_per_cell(self, worst_first: Indices, residuals: Floats, round_index: int) -> Indices:
        """In each cell of a grid, the worst point that should rise and the worst to fall."""
        positions = self._positions.take(worst_first, axis=0) / self.neighbourhood
        cells = np.floor(positions + CELL_SHIFT * round_index)
        keys = (cells % CELLS_PER_AXIS).dot(_KEY_WEIGHTS) + (residuals[worst_first] > 0)
        by_key = keys.argsort(kind="stable")
        sorted_keys = keys[by_key]
        is_first = np.ones(len(keys), bool)
        is_first[by_key[1:]] = sorted_keys[1:] != sorted_keys[:-1]
        return worst_first[is_first]

    def working_set(self, free: Indices, entering: Indices, residuals: Floats) -> Indices:
        """The free and entering points, or the most useful of them if they are too many."""
        candidates = np.concatenate([free, entering])
        if len(candidates) <= MAX_WORKING_SET:
            return candidates
        worst = candidates[np.abs(residuals[candidates]).argmax()]
        distances = np.abs(self._positions[candidates] - self._positions[worst]).max(axis=1)
        nearest = candidates[np.argsort(distances)[:NEAREST_COUNT]]
        by_residual = candidates[np.argsort(residuals[candidates])]
        lowest = by_residual[:EXTREME_COUNT]
        highest = by_residual[-EXTREME_COUNT:]
        return np.unique(np.concatenate([nearest, lowest, highest]))
