"""Fitting an SVM: check the arguments, run a solver for the time allowed, judge the result."""

import math
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter

import numpy as np

from explorer.maths.kernels import Gaussian, Kernel, Landmarks, Polynomial
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.overflow import RangeError
from explorer.maths.svm.dual import GAP, LOOSEST, Estimate, better, hinge_losses
from explorer.maths.svm.faces import Faces
from explorer.maths.svm.features import Features
from explorer.maths.svm.models import Bumps, Gram
from explorer.maths.svm.pivots import solve_features
from explorer.maths.svm.result import SvmFit
from explorer.maths.svm.rounds import Rounds
from explorer.maths.svm.warm import carry_factor, carry_shares

FEW_LANDMARKS = 64  # up to here, their features are written out


@np.errstate(all="ignore")  # the solvers check their own numbers
def fit_svm(
    points: Floats,
    signs: Floats,
    kernel: Kernel,
    c: float,
    start: SvmFit | None = None,
    *,
    seconds: float = math.inf,
) -> SvmFit:
    """Fit an SVM to points (n×2) with signs ±1.

    `start` is any earlier fit: the optimum is the same, but it is reached sooner. After `seconds`
    the fit comes back `paused`, and passing it as `start` goes on from there.
    """
    deadline = perf_counter() + seconds
    points, signs, c = np.array(points, float), np.array(signs, float), float(c)
    _check(points, signs, kernel, c)
    job, steps, owed, progress = None, 0, 0, 0.0
    if start is not None and start.paused and _same_problem(start, points, signs, kernel, c):
        job, steps, progress = start._scratch.pop("job", None), start._steps, start.progress
        # A paused solver can go on only once, and not in a copy. A new one must get further.
        owed = 0 if job else 2 * steps
    job = job or _Job(points, signs, kernel, c, start)
    while True:
        for estimate in job.estimates:
            job.estimate = estimate
            steps += 1
            if steps > owed and perf_counter() >= deadline:
                return job.result(steps, progress, paused=True)
        fit = job.result(steps, progress, paused=False)
        if fit.converged or not job.warm:
            return fit
        job = _Job(points, signs, kernel, c, None)  # a start must never make the answer worse


def _check(points: Floats, signs: Floats, kernel: Kernel, c: float) -> None:
    if points.shape[1:] != (2,) or signs.shape != points.shape[:1]:
        raise ValueError("An SVM needs points of shape n×2 and one sign for each.")
    if not np.abs(points).max(initial=0) <= 1e150:
        raise RangeError("Coordinates must be finite numbers, no larger than 1e150.")
    if (np.abs(signs) != 1).any():
        raise ValueError("Every sign must be +1 or −1.")
    if abs(signs.sum()) == len(signs):
        raise ValueError("An SVM needs points of both classes.")
    if not 1e-30 <= c <= 1e30:
        raise ValueError("C must be a positive number, from 1e-30 to 1e30.")
    if not isinstance(kernel, Kernel):
        raise ValueError("The kernel must be Linear, Polynomial, Gaussian or Landmarks.")


def _same_problem(fit: SvmFit, points: Floats, signs: Floats, kernel: Kernel, c: float) -> bool:
    same_data = np.array_equal(fit.points, points) and np.array_equal(fit.signs, signs)
    return same_data and (fit.kernel, fit.c) == (kernel, c)


class _Job:
    """One problem and its running solver."""

    model: Features | Bumps
    estimates: Iterator[Estimate]
    estimate: Estimate
    shown: Estimate | None = None

    def __init__(
        self, points: Floats, signs: Floats, kernel: Kernel, c: float, start: SvmFit | None
    ) -> None:
        self.points, self.signs, self.kernel, self.c = points, signs, kernel, c
        shares = carry_shares(start, points, signs, kernel, c)
        self.warm = shares.any()
        if isinstance(kernel, Gaussian) or (
            isinstance(kernel, Landmarks) and not 0 < len(kernel.centres) <= FEW_LANDMARKS
        ):
            self.model = Bumps(kernel, points)
            factor = carry_factor(start, points, kernel)
            self.rounds = Rounds(Gram(kernel, self.model, points), signs, c, shares, factor)
            self.estimates = iter(self.rounds)
        else:
            self.model = Features(kernel, points)
            self.faces = Faces(self.model.columns(points), signs, c, (self.model, points))
            self.estimates = solve_features(self.faces, shares)

    def result(self, steps: int, progress: float, paused: bool) -> SvmFit:
        estimate, signs, c = self.estimate, self.signs, self.c
        if paused:  # the solver's path is no steady descent, so an earlier model may be better
            self.shown = better(signs, c, self.shown, estimate)
            estimate = replace(self.shown, shares=estimate.shares)
        intercept, losses = hinge_losses(signs, estimate)
        scores, alpha = estimate.raw + intercept, c * np.abs(estimate.shares)
        hinge, penalty = float(losses.sum()), max(float(estimate.penalty), 0.0)
        objective = c * hinge + penalty
        # Primal minus dual, as a sum of terms that are each 0 at the optimum.
        gap = np.abs(c * losses - alpha * (1 - signs * scores)).sum()
        gap += abs(alpha @ signs) * (1 + abs(intercept))
        bias, scratch = intercept, dict[str, object](job=self if paused else None)
        tolerance = estimate.tolerance
        if isinstance(self.model, Features):
            bias = self.model.bias(estimate.theta, intercept)
            if not estimate.optimal:  # otherwise the difference is rounding, shown to be harmless
                gap += np.square(estimate.theta - self.faces.phi @ (alpha * signs)).sum() / 2
        else:
            scratch["factor"] = self.rounds.factor
            # However exact the weights are, their bumps cancel when a new point is scored.
            rounding = EPSILON * float(np.abs(estimate.theta).sum())
            tolerance = max(tolerance, min(rounding, LOOSEST))
        certain = gap < objective and estimate.theta is self.estimate.theta
        gap = float(gap / objective) if certain else 1.0
        # Rounding can leave α a hair from its bound, though the point is clearly off the margin.
        alpha[(alpha > c * (1 - 1e-12)) & (losses > 0)] = c
        alpha[(alpha < 1e-12 * alpha.max()) & (signs * scores > 1 + 2 * estimate.tolerance)] = 0
        nearness = max(math.sqrt(abs(math.log(max(gap, GAP), GAP))), steps / (steps + 500))
        return SvmFit(
            points=self.points,
            signs=signs,
            kernel=self.kernel,
            c=c,
            alpha=alpha,
            bias=bias,
            weights=None if isinstance(self.kernel, Gaussian | Polynomial) else estimate.theta,
            scores=scores,
            hinge=hinge,
            penalty=penalty,
            objective=objective,
            gap=gap,
            tolerance=tolerance,
            converged=not paused and estimate.optimal and gap <= GAP,
            paused=paused,
            progress=max(progress, 0.99 * nearness) if paused else 1.0,
            _model=self.model,
            _theta=estimate.theta,
            _intercept=intercept,
            _steps=steps,
            _scratch=scratch,
        )
