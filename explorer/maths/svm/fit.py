"""Fitting an SVM: solve the dual for α, find the intercept, and check the duality gap."""

import math
from time import perf_counter

import numpy as np

from explorer.maths.kernels import Kernel, Landmarks, Linear
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.dual import MAX_GAP, MAX_TOLERANCE, Iterate, best_intercept, hinge_losses
from explorer.maths.svm.problem import SvmProblem
from explorer.maths.svm.result import SvmFit
from explorer.maths.svm.solver_run import SolverRun

SNAP_DISTANCE = 1e-12  # an α this near its bound, in proportion, may be off it by rounding alone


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
    """Minimise ½‖θ‖² + C·Σ max(0, 1 − y·f(x)), for points (n, 2) with signs y = ±1.

    `start` is any earlier fit: the optimum is the same, but it is reached sooner. It is left as it
    was, and can be used again. After `seconds` the fit comes back `paused`, and passing that as
    `start` goes on from there.
    """
    deadline = perf_counter() + seconds
    problem = SvmProblem.checked(points, signs, kernel, c)
    run = SolverRun.start_or_resume(problem, start)
    fit = _solve(run, deadline)
    if run.is_warm and not (fit.converged or fit.paused):
        run.restart_cold()  # a start must never make the answer worse
        fit = _solve(run, deadline)
    if fit.paused:
        run.save_for(fit)
    return fit


def _solve(run: SolverRun, deadline: float) -> SvmFit:
    """Solve the dual until the deadline, and work out the model that its answer stands for."""
    problem = run.problem
    signs = problem.signs
    c = problem.c

    iterate = run.advance(deadline)
    alpha = c * np.abs(iterate.dual_coef)
    intercept = best_intercept(signs, iterate.raw_scores)
    scores = iterate.raw_scores + intercept
    losses = hinge_losses(signs, iterate, intercept)
    hinge = float(losses.sum())
    penalty = max(float(iterate.penalty), 0.0)
    objective = penalty + c * hinge

    gap = _duality_gap(problem, alpha, scores, losses, intercept)
    gap += run.stationarity_gap(iterate, alpha)
    relative_gap = float(gap / objective) if gap < objective else 1.0
    _snap_to_bounds(problem, iterate, alpha, scores, losses)
    model_rounding = min(run.model.score_rounding(iterate.theta), MAX_TOLERANCE)
    return SvmFit(
        points=problem.points,
        signs=signs,
        kernel=problem.kernel,
        c=c,
        alpha=alpha,
        bias=run.model.bias(iterate.theta, intercept),
        weights=iterate.theta if isinstance(problem.kernel, Linear | Landmarks) else None,
        scores=scores,
        hinge=hinge,
        penalty=penalty,
        objective=objective,
        gap=relative_gap,
        tolerance=max(iterate.tolerance, model_rounding),
        converged=not run.paused and iterate.optimal and relative_gap <= MAX_GAP,
        paused=run.paused,
        progress=run.progress(relative_gap),
        _model=run.model,
        _theta=iterate.theta,
        _intercept=intercept,
        _steps=run.steps,
        _raw_scores=iterate.raw_scores,
        _score_rounding=iterate.rounding,
        _inverse=run.reusable_inverse(),
    )


def _duality_gap(
    problem: SvmProblem, alpha: Floats, scores: Floats, losses: Floats, intercept: float
) -> float:
    """The primal objective minus the dual one, given that θ = Σ yαφ(x).

    It adds up terms that are each 0 at the optimum. Subtracting the objectives would lose digits.
    """
    signs = problem.signs
    slackness = np.abs(problem.c * losses - alpha * (1 - signs * scores)).sum()
    imbalance = abs(alpha @ signs) * (1 + abs(intercept))
    return float(slackness + imbalance)


def _snap_to_bounds(
    problem: SvmProblem, iterate: Iterate, alpha: Floats, scores: Floats, losses: Floats
) -> None:
    """Put α exactly on its bound, in place, where the point is clearly off the margin."""
    inside_margin = losses > 0
    beyond_margin = problem.signs * scores > 1 + 2 * iterate.tolerance
    alpha[inside_margin & (alpha > problem.c * (1 - SNAP_DISTANCE))] = problem.c
    alpha[beyond_margin & (alpha < SNAP_DISTANCE * alpha.max())] = 0
