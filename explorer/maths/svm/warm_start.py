"""Carrying an earlier fit over to new points and settings.

The dual's constraints do not involve positions, so the old α is nearly feasible after any edit.
A poor guess costs time, but does not change the optimum.
"""

import numpy as np

from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import KKT_TOLERANCE
from explorer.maths.svm.problem import SvmProblem
from explorer.maths.svm.rbf.inverse_factor import InverseFactor
from explorer.maths.svm.rbf.working_set import KnownScores
from explorer.maths.svm.result import SvmFit

MAX_C_RATIO = 100  # after a larger change in C, the old α is taken to be no help
MAX_MOVED_POINTS = 4  # with more, the scores are as quickly worked out afresh
MAX_CARRIED_ROUNDING = KKT_TOLERANCE / 10


def initial_dual_coef(problem: SvmProblem, start: SvmFit | None) -> Floats:
    """Each point's earlier coefficient, or 0 if it is new or has changed class.

    They lie within their bounds, but may not sum to 0.
    """
    if (
        start is None
        or type(start.kernel) is not type(problem.kernel)
        or not 1 / MAX_C_RATIO < problem.c / start.c < MAX_C_RATIO
    ):
        return np.zeros(len(problem.signs))
    # With a hard margin, α does not depend on C. Otherwise an α at C should stay at the new C.
    is_hard_margin = start.alpha.max() < min(problem.c, start.c)
    scale = problem.c if is_hard_margin else start.c
    dual_coef: Floats = start.alpha * start.signs / scale
    if len(problem.points) != len(start.points):
        dual_coef = _match_points(dual_coef, start.points, problem.points)
    return np.where(dual_coef * problem.signs > 0, dual_coef, 0.0)


def _match_points(old_coef: Floats, old_points: Floats, new_points: Floats) -> Floats:
    """The coefficient of the old point at each new point's position, or 0 if there is none."""
    # x + πy is one sortable number that tells positions apart, even on a grid.
    old_keys = old_points @ [1, np.pi]
    new_keys = new_points @ [1, np.pi]
    order = np.argsort(old_keys)
    candidates = order[np.searchsorted(old_keys[order], new_keys).clip(max=len(old_keys) - 1)]
    is_match = old_keys[candidates] == new_keys
    if is_match.any():
        return np.where(is_match, old_coef[candidates], 0.0)
    # All have moved, as when a new point changes the scaling, so go by their order.
    return np.append(old_coef, np.zeros(len(new_points)))[: len(new_points)]


def initial_scores(problem: SvmProblem, start: SvmFit | None) -> KnownScores | None:
    """The earlier fit's θ and raw scores, for the new positions and C. None if they are no help."""
    kernel = problem.kernel
    points = problem.points
    if (
        start is None
        or not isinstance(kernel, Gaussian)
        or start.kernel != kernel
        or len(start.points) != len(points)
    ):
        return None
    scale = problem.c / start.c
    rounding = scale * start._score_rounding
    moved = np.unique((points != start.points).ravel().nonzero()[0] // 2)
    if len(moved) > MAX_MOVED_POINTS or rounding > MAX_CARRIED_ROUNDING:
        return None
    theta = scale * start._theta
    raw_scores = scale * start._raw_scores
    if len(moved):
        new_rows = kernel(points[moved], points)
        raw_scores += theta[moved] @ (new_rows - kernel(start.points[moved], points))
        raw_scores[moved] = new_rows @ theta
    return KnownScores(theta, raw_scores, rounding)


def initial_inverse(problem: SvmProblem, start: SvmFit | None) -> InverseFactor:
    """The earlier fit's inverse, without the points that have moved or gone."""
    if start is None or start._inverse is None or start.kernel != problem.kernel:
        return InverseFactor()
    members = start._inverse.members
    exists = members < len(problem.points)
    positions = problem.points.take(members, axis=0, mode="clip")
    is_unmoved = (positions == start.points[members]).all(axis=1)
    return start._inverse.restricted_to(exists & is_unmoved)
