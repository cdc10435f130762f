"""Lifting points into a space where a flat plane parts them.

Any score splits as f(x) = linear part + g(x). With the remainder g as a third coordinate, f is
linear in (x₁, x₂, g), so the curved boundary f = 0 is a plane's cut through the surface g.
"""

from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats

# With so light a penalty, a plane errs only if no margin is wider than 10⁻⁵ standard deviations.
_RIDGE = 1e-10
_MAX_NEWTON_STEPS = 200
_MAX_HALVINGS = 60
_FLAT_SPREAD = (
    1e-9  # of the widest; along a direction with less, the points only differ by rounding
)


@dataclass(frozen=True, eq=False)
class LinearScore:
    """offset + slopes·(p − origin). It is 0 on a plane, and ±1 on that plane's margins."""

    origin: Floats  # near the points, so that no digits cancel
    slopes: Floats
    offset: float

    def __call__(self, positions: Floats) -> Floats:
        """For positions of shape (..., d)."""
        return (positions - self.origin) @ self.slopes + self.offset

    def plus_height(self) -> "LinearScore":
        """This score plus one more coordinate, which is the remainder."""
        return LinearScore(np.append(self.origin, 0.0), np.append(self.slopes, 1.0), self.offset)


def linear_part(positions: Floats, scores: Floats) -> LinearScore:
    """The least-squares fit to the scores at (n, d) positions: it leaves the least remainder."""
    scaling = Scaling.of(positions)
    mean = float(scores.mean())
    slopes, *_ = np.linalg.lstsq(scaling.apply(positions), scores - mean, rcond=_FLAT_SPREAD)
    return LinearScore(scaling.centre, slopes / scaling.spread, mean)


def parting_plane(positions: Floats, signs: Floats) -> LinearScore:
    """The plane with the widest margin between (n, d) positions, in standardised units.

    It minimises Σ max(0, 1 − y·f)² + λ‖θ‖² by Newton's method, with λ nearly 0. So if no plane
    separates the signs, it is the one with the least squared hinge loss.
    """
    scaling = Scaling.of(positions)
    rows = signs[:, None] * np.column_stack([np.ones(len(signs)), scaling.apply(positions)])
    ridge_roots = np.sqrt(_RIDGE) * np.eye(rows.shape[1])[1:]  # the intercept is free

    def objective(theta: Floats) -> float:
        shortfalls = np.maximum(1 - rows @ theta, 0)
        return float(shortfalls @ shortfalls + _RIDGE * theta[1:] @ theta[1:])

    theta = np.zeros(rows.shape[1])
    value = objective(theta)
    for _ in range(_MAX_NEWTON_STEPS):
        # Newton's step is ridge regression on the points that fall short of their margin.
        short = rows @ theta < 1
        targets = np.repeat([1.0, 0.0], [short.sum(), len(ridge_roots)])
        goal, *_ = np.linalg.lstsq(np.vstack([rows[short], ridge_roots]), targets)
        trials = (theta + (goal - theta) / 2**halvings for halvings in range(_MAX_HALVINGS))
        better = next((trial for trial in trials if objective(trial) < value), None)
        if better is None:
            break
        theta = better
        value = objective(theta)
        if np.array_equal(short, rows @ goal < 1):
            break
    return LinearScore(scaling.centre, theta[1:] / scaling.spread, float(theta[0]))
