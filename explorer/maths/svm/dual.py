"""The SVM's dual problem, its optimality conditions, and the intercept.

With the kernel matrix Kᵢⱼ = φ(xᵢ)·φ(xⱼ), the textbook's dual is

    maximise  Σ αᵢ − ½·ΣΣ αᵢαⱼyᵢyⱼKᵢⱼ    subject to  0 ≤ αᵢ ≤ C  and  Σ yᵢαᵢ = 0

The solvers work on `dual_coef`, dᵢ = yᵢαᵢ/C. That is scikit-learn's `dual_coef_` divided by C, so
that every bound is −1, 0 or 1. Then θ = C·Σ dᵢφ(xᵢ), and the dual, divided by C, is

    maximise  y·d − ½C·d·K·d    subject to  Σ dᵢ = 0,  0 ≤ dᵢ ≤ 1 if yᵢ = +1,  −1 ≤ dᵢ ≤ 0 if not

Its gradient is the residual y − θ·φ(x). The optimality (KKT) conditions say that, with the
intercept included, no coefficient has room to move the way that its residual y − f(x) points:

    α = 0        y·f(x) ≥ 1    on or beyond the margin
    0 < α < C    y·f(x) = 1    on the margin: the point is *free*
    α = C        y·f(x) ≤ 1    on the margin or on its wrong side

A point that breaks its condition is a *violator*.
"""

import math
from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices

KKT_TOLERANCE = 1e-9  # how far a score may miss its condition, before any allowance for rounding
MAX_TOLERANCE = 1e-4  # the same, with the largest allowance
MAX_GAP = 1e-6  # the relative duality gap of a converged fit

# Rebalancing changes a free coefficient by at most this many times its own size. With a huge C,
# even a tiny coefficient shapes θ.
MAX_REBALANCE_RATIO = 1e3

T = TypeVar("T")
# Work that may take long. Each bare `yield` is a place where the fit can pause, and
# `result = yield from work()` is a call that can pause inside.
Pausable = Generator[None, None, T]


@dataclass(frozen=True, eq=False)
class Iterate:
    """A solver's answer so far. Its arrays are never written to again."""

    dual_coef: Floats  # (n,)
    theta: Floats  # the weight of each feature, or of each Gaussian
    raw_scores: Floats  # (n,): the scores without the intercept
    penalty: float  # ½‖θ‖²
    tolerance: float = KKT_TOLERANCE  # with the solver's allowance for rounding
    optimal: bool = False  # it meets every condition, and rounding did not decide the answer
    rounding: float = math.inf  # a bound on how far `raw_scores` are from θ's, if there is one


class DualBounds:
    """The constraints on the dual coefficients: lower ≤ d ≤ upper, and Σd = 0."""

    def __init__(self, signs: Floats) -> None:
        self.upper = (signs + 1) / 2
        self.lower = self.upper - 1

    def free(self, dual_coef: Floats) -> Indices:
        """The points whose coefficients lie strictly between their bounds."""
        return ((dual_coef > self.lower) & (dual_coef < self.upper)).nonzero()[0]

    def violations(self, dual_coef: Floats, residuals: Floats) -> Floats:
        """How far each residual y − f(x) breaks its point's condition, or 0 if it does not."""
        should_rise = (residuals > 0) & (dual_coef < self.upper)
        should_fall = (residuals < 0) & (dual_coef > self.lower)
        return np.where(should_rise | should_fall, np.abs(residuals), 0)

    def most_violating_pair(self, dual_coef: Floats, residuals: Floats) -> Indices:
        """The point that gains most by a rise in its coefficient, and the one by a fall.

        As in LIBSVM, the coefficients are optimal when the first one's residual is no larger than
        the second's. That test needs no intercept.
        """
        can_rise = np.where(dual_coef < self.upper, residuals, -np.inf)
        can_fall = np.where(dual_coef > self.lower, residuals, np.inf)
        return np.array([can_rise.argmax(), can_fall.argmin()])

    def rebalance(self, dual_coef: Floats) -> None:
        """Restore Σd = 0, in place, by moving the free coefficients if they have the room."""
        excess = dual_coef.sum()
        if abs(excess) <= 4 * EPSILON * np.abs(dual_coef).sum():
            return
        free = self.free(dual_coef)
        bound = self.lower if excess > 0 else self.upper
        room = np.abs(dual_coef[free] - bound[free])
        room = np.minimum(room, MAX_REBALANCE_RATIO * np.abs(dual_coef[free]))
        if room.sum() > abs(excess):
            dual_coef[free] -= room * (excess / room.sum())
            return
        # Otherwise take the excess from the class that has it, smallest coefficients first.
        donors = (dual_coef * excess > 0).nonzero()[0]
        donors = donors[np.argsort(np.abs(dual_coef[donors]))]
        sizes = np.abs(dual_coef[donors])
        dual_coef[donors] = np.sign(excess) * (np.cumsum(sizes) - abs(excess)).clip(0, sizes)


def ratio_test(
    values: Floats, direction: Floats, lower: Floats, upper: Floats
) -> tuple[int, float]:
    """The first of values + step·direction to meet a bound, and the step at which it does."""
    room = np.where(direction > 0, upper - values, values - lower)
    steps = (room + 1e-300) / np.abs(direction)  # a value that stays on its bound never blocks
    blocking = int(steps.argmin())
    return blocking, float(steps[blocking])


def best_intercept(signs: Floats, raw_scores: Floats) -> float:
    """The intercept with the least hinge loss, or the middle one if a whole interval ties.

    The loss has a kink at each residual. Its slope starts at minus the number of positive points
    and rises by 1 at each kink, so it is 0 just after that many.
    """
    positives = np.count_nonzero(signs > 0)
    kinks = np.partition(signs - raw_scores, positives)
    return float(kinks[:positives].max() + kinks[positives]) / 2


def hinge_losses(signs: Floats, iterate: Iterate, intercept: float) -> Floats:
    """max(0, 1 − y·f(x)) for each point.

    A loss within twice the tolerance counts as 0, so that a huge C does not magnify rounding.
    """
    losses = np.maximum(signs * (signs - iterate.raw_scores - intercept), 0)
    losses[(losses > 0) & (losses <= 2 * iterate.tolerance)] = 0
    return losses


def better_iterate(signs: Floats, c: float, old: Iterate | None, new: Iterate) -> Iterate:
    """The one with the lower primal objective. One with θ = 0 loses, as it has no boundary."""
    if old is None or old.penalty == 0:
        return new
    if new.penalty == 0:
        return old

    def objective(iterate: Iterate) -> float:
        intercept = best_intercept(signs, iterate.raw_scores)
        return c * hinge_losses(signs, iterate, intercept).sum() + iterate.penalty

    return min(new, old, key=objective)
