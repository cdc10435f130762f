"""Logistic regression, by Newton's method.

A point with features x and sign y = ±1 has the score θ·x and the margin m = y·θ·x.

    minimise  Σ log(1 + exp(−m)) + (λ/2)‖θ‖²
    gradient  g = λθ − Σ σ(−m)·y·x
    Hessian   H = λI + Σ σ(m)·σ(−m)·xxᵀ

The intercept is not penalised. Each iteration moves θ along −H⁻¹g.
"""

import contextlib
import math
import time
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from explorer.maths.features import Monomials
from explorer.maths.log_loss import log_loss, sigmoid  # noqa: F401 (released under this module)
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.logistic_newton import (
    LogisticObjective,
    NewtonState,
    NewtonStatus,
    line_search,
    newton_direction,
)
from explorer.maths.numerics.logistic_problem import ConditionedProblem, LogisticProblem
from explorer.maths.numerics.newton_basis import NewtonPolynomial
from explorer.maths.numerics.overflow import RangeError, finite
from explorer.maths.numerics.separability import SEPARATED_LOSS, is_separable

_MAX_PAUSED_PROGRESS = 0.99  # 1 would mean finished
_MAX_EARLIER_SCORE = 1e100  # its square must not overflow

# A fit to a sample saves about half of the steps on all the points, if the sample is large enough.
_POINTS_PER_SAMPLED = 16
_MIN_SAMPLE = 300
_SAMPLED_PER_WEIGHT = 30
_MAX_SAMPLE_ITERATIONS = 12  # these cannot pause, so together they cost less than one full step


@dataclass(frozen=True, eq=False)
class LogisticFit(ReadOnlyArrays):
    """A fit to n points with d features."""

    weights: Floats  # θ: (d,), in the units of the inputs
    scores: Floats  # (n,)
    loss: float  # Σ log-loss
    penalty: float  # ½‖θ‖², without the intercept
    objective: float  # loss + λ·penalty
    separable: bool  # there is no optimum, and `weights` are one moment on the way to infinity
    converged: bool
    paused: bool
    progress: float  # from 0 to 1
    features: Monomials
    polynomial: NewtonPolynomial  # the score, in a form that is accurate to evaluate
    # What a paused fit needs in order to go on.
    fingerprint: bytes
    level: int
    state: NewtonState
    began_warm: bool  # so that if it fails, a cold start is still to be tried

    # How far a score may be from the optimum's. The last Newton step leaves far less as a rule.
    tolerance = 1e-9

    @property
    def separated(self) -> bool:
        """Whether it is `separable` with no point left on the boundary."""
        return self.separable and self.loss <= SEPARATED_LOSS

    def decision(self, inputs: Floats) -> Floats:
        """The (m,) scores of inputs of shape (m, width)."""
        return self.polynomial(inputs)

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The score at every (x, y), with shape (len(ys), len(xs))."""
        return self.polynomial.grid(xs, ys)

    @np.errstate(all="ignore")
    def weights_about(self, centre: Floats) -> Floats:
        """The score's weights on the monomials of x − centre, for two inputs and an intercept."""
        if not centre.any():
            return self.weights
        return self.polynomial.basis.about(centre).to_monomials() @ self.polynomial.coefficients


# Making a design takes as long as several steps. It can be huge, so only the latest is kept.
_last_paused: WeakKeyDictionary[LogisticFit, ConditionedProblem] = WeakKeyDictionary()


@np.errstate(all="ignore")
def fit_logistic(
    inputs: Floats,
    signs: Floats,
    features: Monomials,
    ridge: float = 1.0,
    start: LogisticFit | None = None,
    *,
    seconds: float = math.inf,
) -> LogisticFit:
    """Minimise Σ log-loss + (ridge/2)·‖θ‖², for inputs of shape (n, width) and n signs of ±1.

    `start` may be any earlier fit. After `seconds` the fit comes back paused, to be the next start.
    """
    deadline = time.perf_counter() + seconds
    problem = LogisticProblem.of(inputs, signs, features, ridge)

    if start is not None and start.paused and start.fingerprint == problem.fingerprint:
        conditioned = _last_paused.pop(start, None) or _condition(problem, level=start.level)
        state = _minimise(conditioned, start.state, deadline)
        if not (start.began_warm and state.status is NewtonStatus.FAILED):
            return _result(conditioned, state, began_warm=start.began_warm)
        del conditioned  # frees its design before the next is made

    # Without an optimum, where Newton's method stops would depend on where it began.
    elif start is not None and problem.has_optimum:
        fit = _fit_from_earlier(problem, start, deadline)
        if fit is not None:
            return fit

    conditioned = _condition(problem)
    return _result(conditioned, _minimise(conditioned, _first_state(conditioned), deadline))


def newtons_method(
    objective: LogisticObjective,
    state: NewtonState,
    deadline: float = math.inf,
    *,
    last_iteration: float = math.inf,
) -> NewtonState:
    """Iterate from `state` until the objective stops falling, or the deadline passes."""
    current = objective.at(state.parameters)
    while state.status is NewtonStatus.RUNNING:
        if current.value <= objective.stop_value or not len(state.parameters):
            return replace(state, status=NewtonStatus.LOW_ENOUGH)
        direction, decrement = newton_direction(objective, current)
        state, current = line_search(objective, state, current, direction, decrement)
        if time.perf_counter() >= deadline or state.iterations >= last_iteration:
            break
    return state


def _condition(
    problem: LogisticProblem, *, level: int = 0, earlier_scores: Floats | None = None
) -> ConditionedProblem:
    _last_paused.clear()  # so that two designs are never held at once
    return ConditionedProblem(problem, level=level, earlier_scores=earlier_scores)


def _first_state(conditioned: ConditionedProblem) -> NewtonState:
    """With many points, the optimum for a sample of them. Otherwise θ = 0."""
    count = len(conditioned.problem.signs) // _POINTS_PER_SAMPLED
    is_enough = count >= _MIN_SAMPLE + _SAMPLED_PER_WEIGHT * conditioned.model.count
    if not (is_enough and conditioned.problem.has_optimum):
        return conditioned.cold_start()
    sample = conditioned.objective.sampled(count)
    state = newtons_method(sample, conditioned.cold_start(), last_iteration=_MAX_SAMPLE_ITERATIONS)
    return conditioned.start_at(state.parameters)


def _minimise(conditioned: ConditionedProblem, state: NewtonState, deadline: float) -> NewtonState:
    """Newton's method, with new parameters whenever the objective sinks too far for the old."""
    state = newtons_method(conditioned.objective, state, deadline)
    while conditioned.needs_next_level(state):
        state = conditioned.next_level(state)
        state = newtons_method(conditioned.objective, state, deadline)
    return state


def _fit_from_earlier(
    problem: LogisticProblem, earlier: LogisticFit, deadline: float
) -> LogisticFit | None:
    """The fit from a warm start, or None if Newton's method fails from there."""
    scores = None
    with contextlib.suppress(RangeError):  # these points may be too far away for it to score
        scores = earlier.decision(problem.columns.T).clip(-_MAX_EARLIER_SCORE, _MAX_EARLIER_SCORE)
    weights = earlier.weights if earlier.features == problem.features else None
    conditioned = _condition(problem, earlier_scores=scores)
    state = _minimise(conditioned, conditioned.warm_start(weights), deadline)
    if state.status is NewtonStatus.FAILED:
        return None
    return _result(conditioned, state, began_warm=True)


def _result(
    conditioned: ConditionedProblem, state: NewtonState, *, began_warm: bool = False
) -> LogisticFit:
    problem = conditioned.problem
    signed_design = conditioned.objective.signed_design
    weights = conditioned.model.weights(state.parameters)
    final = conditioned.objective.at(state.parameters)
    penalty = float(finite(np.square(weights[problem.features.penalised]).sum() / 2))

    paused = state.status is NewtonStatus.RUNNING
    separable = problem.intercept_separates
    if not (separable or paused or problem.ridge):
        separable = is_separable(signed_design, state.parameters, newtons_method)
    if paused:
        converged = False
    elif separable:
        converged = True
    else:
        failed = state.status is NewtonStatus.FAILED
        converged = not failed and conditioned.is_accurate(state.parameters, final.margins)

    fit = LogisticFit(
        weights=weights,
        scores=final.margins * problem.signs,
        loss=final.loss,
        penalty=penalty,
        objective=final.loss + problem.ridge * penalty,
        separable=separable,
        converged=converged,
        paused=paused,
        progress=min(state.progress, _MAX_PAUSED_PROGRESS) if paused else 1.0,
        features=problem.features,
        polynomial=conditioned.polynomial(state.parameters),
        fingerprint=problem.fingerprint if paused else b"",
        level=conditioned.level,
        state=state,
        began_warm=began_warm,
    )
    if paused:
        _last_paused[fit] = conditioned
    return fit
