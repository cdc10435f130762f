"""The active-set method's state: which coefficients are free to move, and where all of them are."""

import numpy as np

from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import DualBounds, ratio_test


class FreeSet:
    """The free points. Every other point's coefficient is fixed at its value in `base`.

    A free coefficient is its base, which is its nearer bound, plus an offset. That keeps
    1 − 10⁻³⁰ apart from 1, which matters when C or the features are huge.
    """

    def __init__(self, bounds: DualBounds, dual_coef: Floats, *, feature_count: int) -> None:
        self._bounds = bounds
        self.base = dual_coef.copy()  # (n,)
        bounds.rebalance(self.base)
        free = bounds.free(self.base)
        if len(free):
            # Only about feature_count + 1 can stay free, and it takes a pivot to fix each of the
            # others. So free at most twice that many. The rest enter later if they are violators.
            self.points = free[:: 1 + len(free) // (2 * feature_count + 3)]
        else:
            self.points = np.array([0])  # the intercept needs one point on the margin
        self.offsets = np.zeros(len(self.points))

    def rebase(self) -> None:
        """Measure each free coefficient from its nearer bound. Every pivot starts with this."""
        old_base = self.base[self.points]
        new_base = (old_base + self.offsets).round()
        self.offsets += old_base - new_base
        self.base[self.points] = new_base
        self._min_offsets = self._bounds.lower[self.points] - new_base
        self._max_offsets = self._bounds.upper[self.points] - new_base

    def allows(self, offsets: Floats) -> bool:
        """Whether these offsets are within bounds."""
        if len(self.points) == 1:
            return True  # Σd = 0 holds a lone coefficient still, so any excess is rounding
        return not ((offsets < self._min_offsets) | (offsets > self._max_offsets)).any()

    def move_to(self, offsets: Floats) -> None:
        self.offsets = offsets.clip(self._min_offsets, self._max_offsets)

    def move_to_first_bound(self, direction: Floats) -> None:
        """Move until a coefficient meets a bound, and fix it there."""
        blocking, step = ratio_test(self.offsets, direction, self._min_offsets, self._max_offsets)
        limits = self._max_offsets if direction[blocking] > 0 else self._min_offsets
        self.base[self.points[blocking]] += limits[blocking]
        self.move_to(self.offsets + step * direction)
        self.offsets = np.delete(self.offsets, blocking)
        self.points = np.delete(self.points, blocking)

    def add(self, point: int) -> None:
        self.points = np.append(self.points, point)
        self.offsets = np.append(self.offsets, 0)

    def dual_coef(self) -> Floats:
        """Every point's coefficient, in a new array."""
        dual_coef = self.base.copy()
        dual_coef[self.points] += self.offsets
        return dual_coef

    def room(self) -> Floats:
        """The distance from each free coefficient to its nearer bound."""
        return np.minimum(self.offsets - self._min_offsets, self._max_offsets - self.offsets)

    def fingerprint(self) -> int:
        """A number that is the same whenever the same points are free and the same are fixed."""
        return hash((frozenset(self.points.tolist()), self.base.tobytes()))
