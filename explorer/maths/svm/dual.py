"""The dual problem, which every solver here works on.

Each point has a share s = y·α/C: from 0 to 1 if it is positive, from −1 to 0 if not. Shares sum
to 0, and θ = C·Σ s·φ(x). At the optimum no share can move the way its residual y − f(x) points.
So a *free* point, whose share is strictly between its bounds, lies on the margin.
"""

from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices

TOLERANCE = 1e-9  # how far a score may miss its condition, rounding aside
GAP = 1e-6  # the largest relative duality gap of a converged fit
LOOSEST = 1e-4  # the most that rounding may excuse


@dataclass(frozen=True, eq=False)
class Estimate:
    """Where a solver stands. Its arrays are never written to again."""

    shares: Floats
    theta: Floats  # the weight of each feature, or of each bump
    raw: Floats  # scores without the intercept
    penalty: float
    tolerance: float = TOLERANCE
    optimal: bool = False  # the solver has checked every condition


class Box:
    """The bounds on the shares."""

    def __init__(self, signs: Floats) -> None:
        self.high = (signs + 1) / 2
        self.low = self.high - 1

    def free(self, shares: Floats) -> Indices:
        return ((shares > self.low) & (shares < self.high)).nonzero()[0]

    def violations(self, shares: Floats, residuals: Floats) -> Floats:
        """The size of each residual that its share could follow, and 0 for the others."""
        return np.maximum(residuals * (shares < self.high), -residuals * (shares > self.low))

    def extremes(self, shares: Floats, residuals: Floats) -> Indices:
        """The point that most wants its share to rise, and the one that most wants it to fall."""
        rising = np.where(shares < self.high, residuals, -np.inf)
        falling = np.where(shares > self.low, residuals, np.inf)
        return np.array([rising.argmax(), falling.argmin()])

    def balance(self, shares: Floats) -> None:
        """Make the shares sum to 0, in place, by moving the free ones if they have the room."""
        excess = shares.sum()
        if abs(excess) <= 4 * EPSILON * np.abs(shares).sum():
            return
        free = self.free(shares)
        room = (shares - (self.low if excess > 0 else self.high))[free]
        room = np.copysign(np.minimum(np.abs(room), 1e3 * np.abs(shares[free])), excess)
        if abs(room.sum()) > abs(excess):
            shares[free] -= room * (excess / room.sum())
        else:
            heavy = (shares * excess > 0).nonzero()[0]
            heavy = heavy[np.argsort(np.abs(shares[heavy]))]
            left = np.cumsum(np.abs(shares[heavy])) - abs(excess)
            shares[heavy] = np.sign(excess) * left.clip(0, np.abs(shares[heavy]))


def first_blocked(shares: Floats, move: Floats, low: Floats, high: Floats) -> tuple[int, float]:
    """The share that meets a bound first along `move`, and how many times `move` that takes."""
    room = np.where(move > 0, high - shares, shares - low)
    times = (room + 1e-300) / np.abs(move)
    first = int(times.argmin())
    return first, float(times[first])


def hinge_losses(signs: Floats, estimate: Estimate) -> tuple[float, Floats]:
    """The best intercept (the middle one, if many tie) and each point's loss with it.

    A loss within the tolerance counts as none: a huge C must not magnify rounding.
    """
    residuals, positives = signs - estimate.raw, np.count_nonzero(signs > 0)
    ranked = np.partition(residuals, positives)
    intercept = float(ranked[:positives].max() + ranked[positives]) / 2
    losses = signs * (residuals - intercept)
    return intercept, losses * (losses > 2 * estimate.tolerance)


def better(signs: Floats, c: float, old: Estimate | None, new: Estimate) -> Estimate:
    """The estimate to show: the one with the lower objective, if it has a boundary at all."""
    if old is None or old.penalty == 0:
        return new
    if new.penalty == 0:
        return old
    return min(new, old, key=lambda one: c * hinge_losses(signs, one)[1].sum() + one.penalty)
