"""The SVM for sums of Gaussians, by a working-set (decomposition) method.

Like LIBSVM, it improves some coefficients while the rest stay fixed, and stops when the most
violating pair is within the tolerance. But LIBSVM's working set is two points, and this one is
hundreds, so that NumPy does the work. Each *round* has three parts:

1. Select the working set: every free point, and the worst violators (`selection.py`).
2. Step: improve those coefficients (`steps.py`).
3. Update every point's score, with one product by K.

While many coefficients are far off, rounds take cheap gradient steps, or jump to the answer of a
smaller problem (`coarse_start.py`). After that *gradient phase* they take Newton steps, which reach
the optimum once the right points are free. A drag usually needs only those. Near the end, most
rounds update only the scores near the margin (`shrinking.py`). `polish.py` checks the result
against rounding.
"""

from typing import NamedTuple

import numpy as np

from explorer.maths.numerics.arrays import EPSILON, Floats, Indices
from explorer.maths.svm.dual import KKT_TOLERANCE, MAX_TOLERANCE, DualBounds, Iterate, Pausable
from explorer.maths.svm.rbf.coarse_start import coarse_start
from explorer.maths.svm.rbf.conditions import Conditions, check_conditions
from explorer.maths.svm.rbf.inverse_factor import InverseFactor
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix
from explorer.maths.svm.rbf.polish import polish
from explorer.maths.svm.rbf.selection import Selector
from explorer.maths.svm.rbf.shrinking import ShrunkProblem, shrinking_pays
from explorer.maths.svm.rbf.steps import Subproblem, gradient_steps, newton_steps

# Budgets, after which the fit is left to `polish`. With a huge C, rounds may only creep.
BASE_ROUNDS = 1000
POINTS_PER_EXTRA_ROUND = 4
MAX_STALLS = 12  # rounds that gain nothing

MAX_DRIFT = 10  # in tolerances: the rounding that updates may pile up in the final scores
SAME_THETA = 2  # in roundings: a weight that is this near its known value counts as unchanged

# Gradient steps are cheap but never exact, so these limits trade their rounds for Newton's.
FAR_VIOLATION = 0.3  # a mean violation above this means that the start is of little use
NEAR_VIOLATION = 0.001  # below this, the gradient phase ends
FEW_VIOLATORS = 60  # and so it does with no more violators than this
MAX_GRADIENT_DISTANCE = 3000  # C·K over the mean violation: the steps needed to cross the bounds
BASE_GRADIENT_ROUNDS = 40
POINTS_PER_EXTRA_GRADIENT_ROUND = 100
MIN_VIOLATORS_FOR_COARSE_START = 120  # fewer are as quickly put right by rounds

MAX_SHRUNK_ROUNDS = 10  # before every score is brought up to date

# A ridge on K shortens Newton's steps, but leaves the optimum where it is.
MIN_RIDGE = 1e-13  # of K's scale: just above its rounding, since K is nearly singular
RIDGE_GROWTH = 4  # each time that rounding proves larger
MAX_UNDAMPED_VIOLATORS = 4  # with more entering at once, a full step would meet many bounds
MAX_RIDGE_RATIO = 30  # a member with this much more ridge than is wanted now is added afresh
MEMBERS_PER_UPDATE = 128  # of the inverse; larger blocks are quicker, but pause less often


class KnownScores(NamedTuple):
    """Any θ of a Gaussian kernel, and its raw scores."""

    theta: Floats
    raw_scores: Floats
    rounding: float  # a bound on theirs


class WorkingSetSolver:
    """Solves the dual on a kernel matrix. `iterate` holds its answer so far.

    `inverse` is for the last Newton round's working set, and can serve the next fit too.
    """

    iterate: Iterate

    def __init__(
        self, matrix: KernelMatrix, signs: Floats, c: float, inverse: InverseFactor
    ) -> None:
        self.inverse = inverse
        self._matrix = matrix
        self._signs = signs
        self._c = c
        self._bounds = DualBounds(signs)
        self._selector = Selector(matrix)
        self._unit_rounding = EPSILON * c * matrix.scale  # in a score, from a coefficient of 1
        self._tolerance = KKT_TOLERANCE  # with the full allowance for rounding, however large
        self._rounding = 0.0  # from everything that has been added into the scores
        self._min_ridge = MIN_RIDGE * matrix.scale
        self._in_gradient_phase = True
        self._is_warm = False
        self._just_stalled = False
        self._stalls = 0
        self._round = 0

    def solve(self, dual_coef: Floats, known: KnownScores | None = None) -> Pausable[None]:
        """Take rounds from the given coefficients until they meet the optimality conditions."""
        self._bounds.rebalance(dual_coef)
        self._is_warm = bool(dual_coef.any())
        self._compute_scores(dual_coef, known)
        max_rounds = BASE_ROUNDS + len(dual_coef) // POINTS_PER_EXTRA_ROUND
        while True:
            yield
            residuals = self._signs - self.iterate.raw_scores
            now = check_conditions(self._bounds, self.iterate.dual_coef, residuals, self._tolerance)
            is_stuck = self._stalls > MAX_STALLS or self._round >= max_rounds
            if not (now.pair_violation <= self._tolerance or is_stuck):
                yield from self._take_round(now)
            elif self._scores_have_drifted():
                self._compute_scores(self.iterate.dual_coef)
            else:
                break
        yield from self._finish(now.pair_violation)

    def _take_round(self, now: Conditions) -> Pausable[None]:
        """Select, step and update."""
        if self._wants_coarse_start(now) and (yield from self._restart_from_coarse_problem()):
            self._round += 1
            return
        if not self._gradient_steps_pay(now):
            self._in_gradient_phase = False
        may_shrink = not (self._round == 0 or self._in_gradient_phase or self._just_stalled)
        improved = yield from self._improve(now)
        if may_shrink and shrinking_pays(self._matrix, now):
            improved = yield from self._take_shrunk_rounds(now, improved)
        yield

        score_change = self._update_scores(improved)
        dual_gain = (improved - now.dual_coef) @ (now.residuals - score_change / 2)
        self._just_stalled = not dual_gain > 0
        if self._just_stalled:
            self._stalls += 1
            self._in_gradient_phase = False
            self.inverse = InverseFactor()  # rounding in its updates may be the cause

    def _take_shrunk_rounds(self, start: Conditions, improved: Floats) -> Pausable[Floats]:
        """Go on from one Newton round with more, which update only the scores near the margin."""
        shrunk = ShrunkProblem(self._matrix, self._signs, self._c, start, self.inverse.members)
        for _ in range(MAX_SHRUNK_ROUNDS):
            gain = shrunk.move_to(improved)
            now = shrunk.conditions(improved, self._tolerance)
            if now.pair_violation <= self._tolerance or not gain > 0:
                break
            improved = yield from self._improve(now)
        return improved

    def _improve(self, now: Conditions) -> Pausable[Floats]:
        """Every point's coefficient after steps on a new working set."""
        entering = self._selector.entering(now, self._round, gradient_phase=self._in_gradient_phase)
        if self._just_stalled:
            working_set = now.pair  # a step on the most violating pair always gains
        else:
            working_set = self._selector.working_set(now.free, entering, now.residuals)

        if self._in_gradient_phase:
            improved = yield from self._gradient_step(working_set, now)
        else:
            ridge = now.mean_violation / self._c if len(entering) > MAX_UNDAMPED_VIOLATORS else 0
            improved = yield from self._newton_step(working_set, now, ridge)
        self._bounds.rebalance(improved)
        self._round += 1
        return improved

    # Which kind of step to take.

    def _gradient_steps_pay(self, now: Conditions) -> bool:
        """They do while many coefficients are far off, unless C makes the way too long."""
        max_rounds = BASE_GRADIENT_ROUNDS + len(self._signs) // POINTS_PER_EXTRA_GRADIENT_ROUND
        min_violation = FAR_VIOLATION if self._round == 0 else NEAR_VIOLATION
        return (
            self._round < max_rounds
            and len(now.violators) > FEW_VIOLATORS
            and now.mean_violation > min_violation
            and now.mean_violation > self._c * self._matrix.scale / MAX_GRADIENT_DISTANCE
        )

    def _wants_coarse_start(self, now: Conditions) -> bool:
        """It does with no start, or with one that a round has left far from the optimum."""
        return (
            self._round == (1 if self._is_warm else 0)
            and now.mean_violation > FAR_VIOLATION
            and len(now.violators) >= MIN_VIOLATORS_FOR_COARSE_START
            and not self._matrix.has_landmarks
        )

    # The steps.

    def _restart_from_coarse_problem(self) -> Pausable[bool]:
        """Replace every coefficient, and return whether that was possible."""
        neighbourhood = self._selector.neighbourhood
        dual_coef = yield from coarse_start(self._matrix, self._signs, self._c, neighbourhood)
        if dual_coef is None:
            return False
        self._bounds.rebalance(dual_coef)
        yield
        self._update_scores(dual_coef)
        self._in_gradient_phase = False
        self._just_stalled = False
        return True

    def _gradient_step(self, working_set: Indices, now: Conditions) -> Pausable[Floats]:
        """Every point's coefficient after gradient steps on the working set."""
        subproblem = self._subproblem(working_set, now)
        block = self._matrix.square_block(working_set)
        improved = now.dual_coef.copy()
        typical_slope = now.mean_violation / self._c
        improved[working_set] = yield from gradient_steps(subproblem, block, typical_slope)
        return improved

    def _newton_step(self, working_set: Indices, now: Conditions, ridge: float) -> Pausable[Floats]:
        """Every point's coefficient after Newton steps on the working set."""
        yield from self._update_inverse(working_set, max(ridge, self._min_ridge))
        members = self.inverse.members  # the working set, in the inverse's order
        subproblem = self._subproblem(members, now)
        improved = now.dual_coef.copy()
        improved[members] = yield from newton_steps(subproblem, self.inverse.root)
        return improved

    def _subproblem(self, working_set: Indices, now: Conditions) -> Subproblem:
        return Subproblem(
            dual_coef=now.dual_coef[working_set],
            gradient=now.residuals[working_set] / self._c,
            lower=self._bounds.lower[working_set],
            upper=self._bounds.upper[working_set],
        )

    def _update_inverse(self, working_set: Indices, ridge: float) -> Pausable[None]:
        """Remove the inverse's members that have left the working set, and add the new ones."""
        is_wanted = np.zeros(len(self._signs), bool)
        is_wanted[working_set] = True
        keep = is_wanted[self.inverse.members] & (self.inverse.ridges <= MAX_RIDGE_RATIO * ridge)
        self.inverse = self.inverse.restricted_to(keep)
        is_missing = is_wanted.copy()
        is_missing[self.inverse.members] = False
        while is_missing.any():
            new_members = is_missing.nonzero()[0][:MEMBERS_PER_UPDATE]
            rows = self._matrix.block(new_members, np.append(self.inverse.members, new_members))
            try:
                self.inverse = self.inverse.extended(new_members, rows, ridge)
                is_missing[new_members] = False
            except np.linalg.LinAlgError:  # rounding outweighs the ridge, so start again with more
                self._min_ridge *= RIDGE_GROWTH
                ridge = max(ridge, self._min_ridge)
                self.inverse = InverseFactor()
                is_missing = is_wanted.copy()
            yield

    # The scores.

    def _compute_scores(self, dual_coef: Floats, known: KnownScores | None = None) -> None:
        """Move to these coefficients, and work out their scores, from `known` or from scratch."""
        theta = self._matrix.theta(self._c * dual_coef)
        self._rounding = self._unit_rounding * np.abs(dual_coef).sum()
        if known is None:
            raw_scores = self._matrix.raw_scores(theta)
        else:
            change = theta - known.theta
            change[np.abs(change) <= SAME_THETA * EPSILON * np.abs(theta)] = 0
            raw_scores = known.raw_scores + self._matrix.raw_scores(change)
            self._rounding += known.rounding + EPSILON * np.abs(known.theta).sum()
        self._set_iterate(dual_coef, theta, raw_scores)

    def _update_scores(self, dual_coef: Floats) -> Floats:
        """Move to these coefficients, summing only those that changed. Returns the score change."""
        change = dual_coef - self.iterate.dual_coef
        theta_change = self._matrix.theta(self._c * change)
        score_change = self._matrix.raw_scores(theta_change)
        theta: Floats
        if self._matrix.has_landmarks:
            theta = self.iterate.theta + theta_change
        else:
            theta = self._c * dual_coef  # exactly 0 for a point that is no support vector
        self._rounding += self._unit_rounding * np.abs(change).sum()
        self._set_iterate(dual_coef, theta, self.iterate.raw_scores + score_change)
        return score_change

    def _set_iterate(self, dual_coef: Floats, theta: Floats, raw_scores: Floats) -> None:
        self._tolerance = KKT_TOLERANCE + self._unit_rounding * np.abs(dual_coef).sum()
        penalty = self._c * float(dual_coef @ raw_scores) / 2
        tolerance = min(self._tolerance, MAX_TOLERANCE)
        self.iterate = Iterate(
            dual_coef, theta, raw_scores, penalty, tolerance, rounding=self._rounding
        )

    def _scores_have_drifted(self) -> bool:
        return self._rounding > MAX_DRIFT * self._tolerance

    def _finish(self, pair_violation: float) -> Pausable[None]:
        typical_rounding = self._unit_rounding * float(np.linalg.norm(self.iterate.dual_coef))
        kkt_error = max(pair_violation, typical_rounding)
        self.iterate = yield from polish(
            self._matrix, self._signs, self._c, self.iterate, kkt_error
        )
