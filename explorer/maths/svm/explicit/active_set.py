"""The SVM on explicit features, by an active-set method for quadratic programs.

With p features, about p + 1 points at most lie on the margin. So keep a small set of free points,
fix every other coefficient, and repeat this *pivot*:

1. Solve for the free coefficients that put their points on the margin (`EqualityQp`).
2. Move towards them. If one meets a bound on the way, fix it there and go back to 1.
3. Free the worst violator. If there is none, this is the optimum.

A pivot frees or fixes one point. That is quick after an edit but slow from nothing, so a first fit
starts from the interior-point method's answer. Where rounding could have decided the result, the
last pivots are taken in decimals.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.svm.dual import (
    KKT_TOLERANCE,
    MAX_TOLERANCE,
    DualBounds,
    Iterate,
    Pausable,
    better_iterate,
)
from explorer.maths.svm.explicit.decimal_qp import DecimalQp
from explorer.maths.svm.explicit.equality_qp import EqualityQp, Ray
from explorer.maths.svm.explicit.feature_matrix import FeatureMatrix
from explorer.maths.svm.explicit.free_set import FreeSet
from explorer.maths.svm.interior_point import interior_point, round_to_bounds

MAX_SCORE_ERROR = 1e-6  # if rounding could move a score further, decimals take over
INTERIOR_POINT_GAP = 1e-10  # tight, so that few pivots are left to do
MIN_ROUNDING = 1e-12  # a smaller violation is never worth a pivot

# Pivots to try first. More would waste time where the interior-point method is needed after all.
WARM_PIVOTS = 30
POINTS_PER_EXTRA_WARM_PIVOT = 30
MAX_WARM_PIVOTS = 200
COLD_PIVOTS = 12
MIN_POINTS_TO_SKIP_COLD_PIVOTS = 30

# Pivots after the interior-point method, before the fit is given up as unconverged.
FINAL_PIVOTS = 1000
FINAL_PIVOTS_PER_FEATURE = 20
MAX_FINAL_WORK = 10**10  # pivots × entries of φ, which limits the time on the largest problems


class ActiveSetSolver:
    """Solves the dual on a matrix of features. `iterate` holds its answer so far."""

    iterate: Iterate

    def __init__(
        self,
        features: FeatureMatrix,
        signs: Floats,
        c: float,
        *,
        max_score_error: float = MAX_SCORE_ERROR,
    ) -> None:
        self.features = features
        self._signs = signs
        self._c = c
        self._bounds = DualBounds(signs)
        self._float_qp = EqualityQp(features, signs, c, max_score_error)

    @cached_property
    def _decimal_qp(self) -> DecimalQp:
        return DecimalQp(self.features, self._signs, self._c)

    def solve(self, dual_coef: Floats) -> Pausable[None]:
        """Pivot from the given coefficients. If that takes long, start from the interior."""
        phi = self.features.phi
        solved = yield from self._pivot(dual_coef, _first_budget(dual_coef), show_pivots=True)
        if solved:
            return
        best = None
        for latest in interior_point(phi, self._signs, self._c, gap=INTERIOR_POINT_GAP):
            best = better_iterate(self._signs, self._c, best, latest)
            self.iterate = best
            yield
        dual_coef = round_to_bounds(latest.dual_coef, latest.raw_scores, self._signs)
        # Until they reach the optimum, the pivots' θ may be worse than the one just found.
        yield from self._pivot(dual_coef, _final_budget(phi), show_pivots=False)

    def _pivot(self, dual_coef: Floats, budget: int, *, show_pivots: bool) -> Pausable[bool]:
        """Take up to `budget` pivots, and return whether they reached the optimum.

        `FreeSet` holds each coefficient as a base, which is its nearer bound, plus an offset.
        """
        qp: EqualityQp | DecimalQp = self._float_qp
        free_set = FreeSet(self._bounds, dual_coef, feature_count=len(self.features.phi))
        visited: set[int] = set()
        for _ in range(budget):
            free_set.rebase()
            solution = qp.solve(free_set.base, free_set.points)
            if solution is None:
                return False
            if isinstance(solution, Ray):
                free_set.move_to_first_bound(solution.direction)
                continue
            if not free_set.allows(solution.offsets):
                free_set.move_to_first_bound(solution.offsets - free_set.offsets)
                continue
            free_set.move_to(solution.offsets)

            rounding = self._score_rounding(solution.theta, free_set)
            iterate = self._make_iterate(solution.theta, free_set, rounding)
            if iterate is None:
                return False
            violator, violation = self._worst_violator(iterate, free_set)
            looks_optimal = violation <= rounding
            if (
                looks_optimal
                and rounding <= MAX_TOLERANCE
                and self._float_qp.is_reliable(solution, iterate.dual_coef, free_set.room())
            ):
                self.iterate = replace(iterate, optimal=True)
                return True
            if show_pivots:
                self.iterate = iterate
            yield

            state = free_set.fingerprint()
            if not looks_optimal and state not in visited:
                visited.add(state)
                free_set.add(violator)
            elif qp is self._float_qp:  # rounding has led to a doubtful optimum, or in a circle
                qp = self._decimal_qp
                visited.clear()
            else:
                return False
        return False

    def _score_rounding(self, theta: Floats, free_set: FreeSet) -> float:
        """A generous estimate of the rounding in θ·φ(x) at the free points."""
        term_sizes = np.abs(theta) @ self.features.magnitudes[:, free_set.points]
        return MIN_ROUNDING + 16 * EPSILON * term_sizes.max()

    def _make_iterate(self, theta: Floats, free_set: FreeSet, rounding: float) -> Iterate | None:
        """The iterate for θ, or None if its objective would overflow."""
        raw_scores = theta @ self.features.phi
        squared_norm = float(theta @ theta)
        if not np.isfinite(self._c * (squared_norm + raw_scores @ raw_scores)):
            return None
        tolerance = min(KKT_TOLERANCE + rounding, MAX_TOLERANCE)
        return Iterate(free_set.dual_coef(), theta, raw_scores, squared_norm / 2, tolerance)

    def _worst_violator(self, iterate: Iterate, free_set: FreeSet) -> tuple[int, float]:
        """The fixed point that breaks its condition most, and by how much."""
        residuals = self._signs - iterate.raw_scores
        intercept = residuals[free_set.points[0]]  # any free point is on the margin
        violations = self._bounds.violations(iterate.dual_coef, residuals - intercept)
        violations[free_set.points] = 0
        worst = int(violations.argmax())
        return worst, violations[worst]


def _first_budget(dual_coef: Floats) -> int:
    n = len(dual_coef)
    if dual_coef.any():
        return min(WARM_PIVOTS + n // POINTS_PER_EXTRA_WARM_PIVOT, MAX_WARM_PIVOTS)
    return COLD_PIVOTS if n < MIN_POINTS_TO_SKIP_COLD_PIVOTS else 0


def _final_budget(phi: Floats) -> int:
    return min(FINAL_PIVOTS + FINAL_PIVOTS_PER_FEATURE * len(phi), MAX_FINAL_WORK // phi.size)
