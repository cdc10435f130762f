"""How far some coefficients are from meeting the optimality conditions."""

from typing import NamedTuple

from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.svm.dual import DualBounds


class Conditions(NamedTuple):
    """What a round starts from."""

    dual_coef: Floats  # (n,)
    residuals: Floats  # (n,): y − f(x), with the intercept that suits the free points
    free: Indices
    violators: Indices  # the points at a bound that break their conditions, worst first
    mean_violation: float  # of those
    pair: Indices  # the most violating pair
    pair_violation: float


def check_conditions(
    bounds: DualBounds, dual_coef: Floats, residuals: Floats, tolerance: float
) -> Conditions:
    """`residuals` may have any intercept. The tolerance is for a pair, so each point has half."""
    pair = bounds.most_violating_pair(dual_coef, residuals)
    free = bounds.free(dual_coef)
    on_margin = free if len(free) else pair
    residuals = residuals - residuals[on_margin].sum() / len(on_margin)
    violations = bounds.violations(dual_coef, residuals)
    violations[free] = 0
    violators = (violations > tolerance / 2).nonzero()[0]
    sizes = violations[violators]
    return Conditions(
        dual_coef,
        residuals,
        free,
        violators=violators[(-sizes).argsort()],
        mean_violation=sizes.sum() / max(len(sizes), 1),
        pair=pair,
        pair_violation=residuals[pair[0]] - residuals[pair[1]],
    )
