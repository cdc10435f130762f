"""The careful parts of Newton's method on the logistic loss: its linear system and its step."""

from __future__ import annotations

import math
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from explorer.maths.log_loss import log_loss
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.qr import blocked_qr_factor, qr_factor

_MAX_ITERATIONS = 1000  # a guard: an ordinary fit takes about ten
# Expected gains, as shares of the objective.
_CONVERGED_GAIN = 1e-13  # about the least that a sum of rounded losses can show
_STALLED_GAIN = 1e-9  # close enough, if rounding stops all progress before that

_SUFFICIENT_DECREASE = 1e-4  # the usual constant of Armijo's rule
_MIN_STEP_LENGTH = 1e-30  # where the loss is nearly flat, Newton's step can be vastly too long
# A full step gains half the decrement on a quadratic, and 1 − 1/e of it on an exponential tail.
_TAIL_GAIN = 0.55
_MAX_STEP_LENGTH = 8  # on that tail, longer steps save iterations

# These keep the Hessian invertible when the curvature of most points has underflowed.
_MIN_ROW_SCALE = 1e-40
_RELATIVE_DAMPING = 1e-14
_ABSOLUTE_DAMPING = 1e-150


class NewtonStatus(Enum):
    RUNNING = auto()
    CONVERGED = auto()
    LOW_ENOUGH = auto()  # the objective fell to its `stop_value`
    FAILED = auto()


@dataclass(frozen=True, eq=False)
class NewtonState(ReadOnlyArrays):
    parameters: Floats
    iterations: int = 0
    relative_gain: float = 1.0  # the share of the objective that the last step expected to remove
    status: NewtonStatus = NewtonStatus.RUNNING

    @property
    def progress(self) -> float:
        """From 0 to 1: the share of the digits that are right, or of the iterations used."""
        gain = min(max(self.relative_gain, _CONVERGED_GAIN), 1.0)
        return max(math.log(gain) / math.log(_CONVERGED_GAIN), self.iterations / _MAX_ITERATIONS)


@dataclass(frozen=True, eq=False)
class LogisticObjective:
    """Σ log-loss(margin) + ½‖to_penalty @ θ‖², where the margins are θ @ signed_design."""

    signed_design: Floats  # (parameters, n): each point's features times its sign
    to_penalty: Floats  # the textbook's √λ·I, in these parameters
    stop_value: float  # an objective at which to stop short of the optimum

    def at(self, parameters: Floats) -> Evaluation:
        return Evaluation.of(parameters @ self.signed_design, self.to_penalty @ parameters)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The objective at some parameters θ, and the terms that it is made of."""

    margins: Floats
    penalty_terms: Floats  # √λ·θ
    value: float

    @classmethod
    def of(cls, margins: Floats, penalty_terms: Floats) -> Evaluation:
        value = log_loss(margins).sum() + penalty_terms @ penalty_terms / 2
        return cls(margins, penalty_terms, float(value))


def solve_newton_system(
    objective: LogisticObjective, curvatures: Floats, gradient: Floats
) -> tuple[Floats, float]:
    """The direction −H⁻¹g and the decrement gᵀH⁻¹g, where H = Xᵀ·diag(curvatures)·X + λI.

    It works on a factor R with RᵀR = H, because forming H would lose half the digits.
    """
    scales = np.sqrt(curvatures)
    scales = np.maximum(scales, _MIN_ROW_SCALE * scales.max())

    def block_at(rows: slice) -> Floats:
        return (objective.signed_design[:, rows] * scales[rows]).T

    factor = blocked_qr_factor(len(scales), block_at)
    damping = np.diag(_RELATIVE_DAMPING * np.abs(factor).max(axis=0) + _ABSOLUTE_DAMPING)
    factor = qr_factor(np.vstack([factor, objective.to_penalty, damping]))
    # Reversed, Rᵀ is an upper triangle too, so `solve` only substitutes and swaps no rows.
    halfway = np.linalg.solve(factor.T[::-1, ::-1], -gradient[::-1])[::-1]
    return np.linalg.solve(factor, halfway), float(halfway @ halfway)


def line_search(
    objective: LogisticObjective,
    state: NewtonState,
    current: Evaluation,
    direction: Floats,
    decrement: float,
) -> NewtonState:
    """Move along `direction` by a length that lowers the objective, and judge convergence."""
    iterations = state.iterations + 1
    gain = decrement / current.value
    if gain <= _CONVERGED_GAIN:
        # The last step gains too little to measure, but it doubles the weights' right digits.
        parameters: Floats = state.parameters + direction
        harmless = objective.at(parameters).value <= current.value * (1 + _CONVERGED_GAIN)
        if not harmless:
            parameters = state.parameters
        return NewtonState(parameters, iterations, gain, NewtonStatus.CONVERGED)

    # Near the optimum, rounding may hide any further gain, or promise one that never comes.
    length = _step_length(objective, current, direction, decrement)
    if not length:
        status = NewtonStatus.CONVERGED if gain < _STALLED_GAIN else NewtonStatus.FAILED
        return NewtonState(state.parameters, iterations, gain, status)
    if state.relative_gain <= gain < _STALLED_GAIN and length != 1:
        status = NewtonStatus.CONVERGED
    elif iterations >= _MAX_ITERATIONS:
        status = NewtonStatus.FAILED
    else:
        status = NewtonStatus.RUNNING
    return NewtonState(state.parameters + length * direction, iterations, gain, status)


def _step_length(
    objective: LogisticObjective, current: Evaluation, direction: Floats, decrement: float
) -> float:
    """Halve the step until it lowers the objective, or double it while it does. 0 if none does."""
    margin_change = direction @ objective.signed_design
    penalty_change = objective.to_penalty @ direction

    def value_at(length: float) -> float:
        margins = current.margins + length * margin_change
        return Evaluation.of(margins, current.penalty_terms + length * penalty_change).value

    length = 1.0
    value = value_at(length)
    if current.value - value > _TAIL_GAIN * decrement:
        while length < _MAX_STEP_LENGTH:
            further = value_at(2 * length)
            if not further < value:
                break
            length *= 2
            value = further
        return length
    while not value < current.value - _SUFFICIENT_DECREASE * length * decrement:
        length /= 2
        if length < _MIN_STEP_LENGTH:
            return 0.0
        value = value_at(length)
    return length
