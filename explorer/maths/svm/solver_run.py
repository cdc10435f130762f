"""Choosing the solver for a kernel, and running it a slice of time at a time."""

import math
from dataclasses import replace
from time import perf_counter
from weakref import WeakKeyDictionary

import numpy as np

from explorer.maths.kernels import Gaussian, Landmarks
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.svm.dual import MAX_GAP, Iterate, better_iterate
from explorer.maths.svm.explicit.active_set import ActiveSetSolver
from explorer.maths.svm.explicit.feature_maps import FeatureMap, feature_map_for
from explorer.maths.svm.explicit.feature_matrix import MappedFeatureMatrix
from explorer.maths.svm.problem import SvmProblem
from explorer.maths.svm.rbf.expansion import RbfExpansion
from explorer.maths.svm.rbf.inverse_factor import InverseFactor
from explorer.maths.svm.rbf.kernel_matrix import KernelMatrix
from explorer.maths.svm.rbf.working_set import WorkingSetSolver
from explorer.maths.svm.result import SvmFit
from explorer.maths.svm.warm_start import initial_dual_coef, initial_inverse, initial_scores

MAX_EXPLICIT_LANDMARKS = 64  # a pivot on explicit features costs about their number cubed
STEPS_TO_HALFWAY = 500  # of the progress shown while the duality gap is not falling
MAX_PAUSED_PROGRESS = 0.99  # 1 means finished

# A running solver changes, so it cannot be part of a frozen fit. It waits here until the paused
# fit is resumed or dropped. It only saves time: without it, a fit resumes from its α.
_paused_runs: WeakKeyDictionary[SvmFit, "SolverRun"] = WeakKeyDictionary()


class SolverRun:
    """One problem and the solver at work on it. A step is the work between two places to pause."""

    model: FeatureMap | RbfExpansion  # turns θ into scores
    _solver: ActiveSetSolver | WorkingSetSolver

    def __init__(self, problem: SvmProblem, start: SvmFit | None) -> None:
        self.problem = problem
        self.paused = False
        self.steps = 0
        self._min_steps = 0  # it does not pause before these are done
        self._progress = 0.0
        self._start_solver(start)

    @staticmethod
    def start_or_resume(problem: SvmProblem, start: SvmFit | None) -> "SolverRun":
        """The run that `start` paused, if it was on this problem. Otherwise a new one."""
        if start is None or not start.paused or not problem.matches(start):
            return SolverRun(problem, start)
        run = _paused_runs.pop(start, None)
        if run is None:
            # `start` is a copy, or was resumed before. The new solver may have to repeat the old
            # one's steps, so it takes that many before it pauses, or it might never get further.
            run = SolverRun(problem, start)
            run.steps = start._steps
            run._min_steps = 2 * start._steps
            run._progress = start.progress
        return run

    def save_for(self, paused_fit: SvmFit) -> None:
        """Keep this run until `paused_fit` is resumed or dropped."""
        _paused_runs[paused_fit] = self

    def restart_cold(self) -> None:
        """Start again from α = 0."""
        self._start_solver(None)

    def _start_solver(self, start: SvmFit | None) -> None:
        problem = self.problem
        kernel = problem.kernel
        dual_coef = initial_dual_coef(problem, start)
        if isinstance(kernel, Gaussian) or (
            isinstance(kernel, Landmarks) and _has_many_landmarks(kernel)
        ):
            self.model = RbfExpansion(kernel, problem.points)
            matrix = KernelMatrix(kernel, self.model.centres, problem.points)
            inverse = initial_inverse(problem, start)
            self._solver = WorkingSetSolver(matrix, problem.signs, problem.c, inverse)
            self._work = self._solver.solve(dual_coef, initial_scores(problem, start))
        else:
            self.model = feature_map_for(kernel, problem.points)
            features = MappedFeatureMatrix(self.model, problem.points)
            self._solver = ActiveSetSolver(features, problem.signs, problem.c)
            self._work = self._solver.solve(dual_coef)
        self.is_warm = bool(dual_coef.any())
        self._best_at_pause: Iterate | None = None

    def advance(self, deadline: float) -> Iterate:
        """Run the solver to its end, or pause it once `perf_counter` passes the deadline."""
        for _ in self._work:
            checkpoint()
            self.steps += 1
            if self.steps > self._min_steps and perf_counter() >= deadline:
                self.paused = True
                return self._provisional_iterate()
        self.paused = False
        return self._solver.iterate

    def _provisional_iterate(self) -> Iterate:
        """The best θ of any pause, to draw, with the latest coefficients, to go on from.

        The solvers do not lower the primal objective at every step, so the latest θ may be worse.
        """
        latest = self._solver.iterate
        best = better_iterate(self.problem.signs, self.problem.c, self._best_at_pause, latest)
        self._best_at_pause = best
        return replace(best, dual_coef=latest.dual_coef)

    def stationarity_gap(self, iterate: Iterate, alpha: Floats) -> float:
        """½‖θ − Σ yαφ(x)‖²: what the duality gap gains if θ is not the one that α stands for."""
        if iterate.theta is not self._solver.iterate.theta:
            return math.inf  # θ is from an earlier pause, so the gap is unknown
        if isinstance(self._solver, WorkingSetSolver):
            return 0.0  # it computes θ from α
        if iterate.optimal:
            return 0.0  # the difference is rounding, which the solver has shown to be harmless
        theta_of_alpha = self._solver.features.phi @ (alpha * self.problem.signs)
        return float(np.square(iterate.theta - theta_of_alpha).sum() / 2)

    def progress(self, relative_gap: float) -> float:
        """A rough figure from 0 to 1 that never falls, from the gap's digits or the steps taken."""
        if not self.paused:
            return 1.0
        fraction_of_digits = abs(math.log(max(relative_gap, MAX_GAP), MAX_GAP))
        by_gap = math.sqrt(fraction_of_digits)
        by_steps = self.steps / (self.steps + STEPS_TO_HALFWAY)
        self._progress = max(self._progress, MAX_PAUSED_PROGRESS * max(by_gap, by_steps))
        return self._progress

    def reusable_inverse(self) -> InverseFactor | None:
        """The solver's inverse, for a Gaussian kernel: moving one point changes one row of K."""
        if isinstance(self._solver, WorkingSetSolver) and isinstance(self.problem.kernel, Gaussian):
            return self._solver.inverse
        return None


def _has_many_landmarks(kernel: Landmarks) -> bool:
    every_point_is_one = not kernel.centres
    return every_point_is_one or len(kernel.centres) > MAX_EXPLICIT_LANDMARKS
