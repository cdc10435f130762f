"""A start for a large Gaussian fit, from the answer to a much smaller problem.

Close points of one class are merged into groups, and the kernel is replaced by a few features that
nearly give it. The interior-point method solves that, and each group's α is dealt to its points.
"""

import math
from typing import NamedTuple

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.dual import Pausable
from explorer.maths.svm.interior_point import interior_point, round_to_bounds
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix

# A coarser problem is quicker, but leaves more rounds to do. C magnifies its errors.
MAX_CELL_SIZE = 0.25  # in neighbourhoods
CELL_SIZE_TIMES_ROOT_C = 0.7
PURE_CELL_FACTOR = 2.5  # most points there are no support vectors, so their places matter less
CELLS_PER_ROW = 1e7  # makes one number of a cell's column and row
GAP = 3e-4  # for the interior-point method. Merging makes larger errors than this.

# The features' error is the mean of what they miss of K's diagonal, which is all ones.
TOTAL_ERROR_TIMES_C = 200  # the aim for its sum over the points,
MIN_ERROR = 1e-10  # with the mean within these limits
MAX_ERROR = 0.01
MAX_RANK = 220  # an interior-point step costs the rank squared for each group
POINTS_PER_RANK = 10  # with more features than that, rounds are quicker
TRIAL_RANK = 40  # if the error is still over MAX_TRIAL_ERROR here, σ is too narrow to go on
MAX_TRIAL_ERROR = 0.5

MAX_SURPLUS_FREE = 500  # beyond two per feature; Newton steps would fix them one at a time


class _Groups(NamedTuple):
    of_point: Indices  # (n,): each point's group
    counts: Indices  # (groups,)
    means: Floats  # (groups, 2)
    signs: Floats  # (groups,)


def coarse_start(
    matrix: KernelMatrix, signs: Floats, c: float, neighbourhood: float
) -> Pausable[Floats | None]:
    """Near-optimal coefficients (n,), or None if the kernel needs too many features."""
    cell_size = min(CELL_SIZE_TIMES_ROOT_C / math.sqrt(c), MAX_CELL_SIZE) * neighbourhood
    groups = _merge_neighbours(matrix.points, signs, cell_size)
    phi = yield from _low_rank_features(matrix.gaussian, groups, c)
    if phi is None:
        return None
    for iterate in interior_point(phi, groups.signs, c, gap=GAP, counts=groups.counts):
        final = iterate
        yield
    dual_coef = round_to_bounds(
        final.dual_coef[groups.of_point], final.raw_scores[groups.of_point], signs
    )
    dual_coef = signs * _deal_out(np.abs(dual_coef), groups)
    free = (dual_coef % 1).nonzero()[0]
    if len(free) > MAX_SURPLUS_FREE + 2 * len(phi):
        _pool_neighbours(dual_coef, free, matrix.points, signs)
    return dual_coef.clip(-1, 1)


def _merge_neighbours(points: Floats, signs: Floats, cell_size: float) -> _Groups:
    """One group for each class in each cell of a grid. Where no classes mix, cells are larger."""
    large_cells = _cell_numbers(points, PURE_CELL_FACTOR * cell_size)
    _, of_point, counts = np.unique(large_cells, return_inverse=True, return_counts=True)
    is_pure = np.abs(np.bincount(of_point, weights=signs)) == counts
    # Adding a half tells the large cells from the small.
    keys = signs * np.where(is_pure[of_point], large_cells + 0.5, _cell_numbers(points, cell_size))
    _, first_points, of_point, counts = np.unique(
        keys, return_index=True, return_inverse=True, return_counts=True
    )
    means = np.column_stack([np.bincount(of_point, weights=axis) / counts for axis in points.T])
    return _Groups(of_point, counts, means, signs[first_points])


def _cell_numbers(points: Floats, cell_size: float) -> Floats:
    """For each point, a whole number from 1 up."""
    columns, rows = (np.floor((axis - axis.min()) / cell_size) for axis in points.T)
    return np.asarray(1 + columns + CELLS_PER_ROW * rows)


def _low_rank_features(gaussian: Gaussian, groups: _Groups, c: float) -> Pausable[Floats | None]:
    """φ (rank, groups) with φᵀφ close to the groups' kernel matrix, or None."""
    point_count = len(groups.of_point)
    target_error = min(max(TOTAL_ERROR_TIMES_C / (c * point_count), MIN_ERROR), MAX_ERROR)
    max_rank = min(MAX_RANK, point_count // POINTS_PER_RANK)
    for factor in gaussian.factors(groups.means, max_rank):
        error = factor.residual_diagonal @ groups.counts / point_count
        if error < target_error:
            break
        if len(factor.rows) == TRIAL_RANK and error > MAX_TRIAL_ERROR:
            break
        yield
    return None if error > MAX_ERROR else factor.rows


def _deal_out(sizes: Floats, groups: _Groups) -> Floats:
    """Share out each group's total |d| as 1, 1, …, a fraction, 0, …, to leave one point free."""
    group_starts = np.cumsum(groups.counts) - groups.counts
    places_when_sorted = np.argsort(np.argsort(groups.of_point, kind="stable"))
    places_in_group = places_when_sorted - group_starts[groups.of_point]
    group_totals = sizes * groups.counts[groups.of_point]
    return (group_totals - places_in_group).clip(0, 1)


def _pool_neighbours(dual_coef: Floats, free: Indices, points: Floats, signs: Floats) -> None:
    """Round the free coefficients to their bounds, in place, keeping each region's total.

    A flat score leaves whole regions on the margin, and so free. This walks through each class in
    vertical strips, and carries each rounding error on to the next point.
    """
    xs, ys = points[free].T
    points_per_strip = math.isqrt(4 * len(free))
    strips = np.argsort(np.argsort(xs)) // points_per_strip
    path = free[np.lexsort((ys, strips, signs[free]))]
    running_total = np.cumsum(np.abs(dual_coef[path])).round()
    dual_coef[path] = signs[path] * np.diff(running_total, prepend=0)
