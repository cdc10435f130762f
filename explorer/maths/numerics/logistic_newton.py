"""The careful parts of Newton's method on the logistic loss: its linear system and its step."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from explorer.maths.log_loss import log_loss, log_loss_slopes
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.qr import blocked_qr_factor, blocks, cached_rows, qr_factor

_MAX_ITERATIONS = 1000  # a guard: an ordinary fit takes about ten
# Expected gains, as shares of the objective.
_CONVERGED_GAIN = 1e-13  # about the least that a sum of rounded losses can show
_STALLED_GAIN = 1e-9  # close enough, if rounding stops all progress before that

_SUFFICIENT_DECREASE = 1e-4  # the usual constant of Armijo's rule
_MIN_STEP_LENGTH = 1e-30  # where the loss is nearly flat, Newton's step can be vastly too long
# A full step gains half the decrement on a quadratic, and 1 − 1/e of it on an exponential tail.
_TAIL_GAIN = 0.55
_MAX_STEP_LENGTH = 8  # on that tail, longer steps save iterations

_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2
_MAX_CONDITION = 1e9  # of a Hessian that may be inverted: its step then has six right digits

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
        margins = parameters @ self.signed_design
        penalty_terms = self.to_penalty @ parameters
        loss = sum(float(log_loss(margins[rows]).sum()) for rows in self.blocks())
        value = loss + float(penalty_terms @ penalty_terms) / 2
        return Evaluation(parameters, margins, penalty_terms, loss, value)

    def blocks(self) -> Iterator[slice]:
        """The points, a few at a time, so that their arrays stay in the cache."""
        size, count = self.signed_design.shape
        return blocks(count, cached_rows(size))

    def sampled(self, count: int) -> LogisticObjective:
        """The same problem on so many of the points, with their share of the penalty."""
        total = self.signed_design.shape[1]
        # Multiples of the golden ratio are evenly spread, yet follow no pattern in the rows' order.
        rows = np.sort((np.arange(count) * _GOLDEN_RATIO % 1 * total).astype(int))
        to_penalty = self.to_penalty * math.sqrt(count / total)
        return LogisticObjective(self.signed_design.take(rows, axis=1), to_penalty, self.stop_value)


@dataclass(frozen=True, eq=False)
class Evaluation:
    """The objective at some parameters θ, and the terms that it is made of."""

    parameters: Floats
    margins: Floats
    penalty_terms: Floats  # √λ·θ
    loss: float
    value: float


def newton_direction(objective: LogisticObjective, current: Evaluation) -> tuple[Floats, float]:
    """The direction −H⁻¹g, and the decrement gᵀH⁻¹g."""
    gradient = current.penalty_terms @ objective.to_penalty
    hessian = objective.to_penalty.T @ objective.to_penalty
    curvatures = np.empty(len(current.margins))
    for rows in objective.blocks():
        design = objective.signed_design[:, rows]
        errors, curvatures[rows] = log_loss_slopes(current.margins[rows])
        gradient -= design @ errors
        weighted = design * np.sqrt(curvatures[rows])
        hessian += weighted @ weighted.T

    inverse = _accurate_inverse(hessian)
    if inverse is None:
        return _solve_without_hessian(objective, curvatures, gradient)
    direction = -inverse @ gradient
    return direction, -float(gradient @ direction)


def _accurate_inverse(hessian: Floats) -> Floats | None:
    """H⁻¹, unless the rounding in H leaves too few of its digits right."""
    scales = hessian.diagonal() ** -0.5
    scaling = scales[:, None] * scales
    try:
        inverse = np.linalg.inv(hessian * scaling)
    except np.linalg.LinAlgError:
        return None
    return inverse * scaling if np.abs(inverse).max() < _MAX_CONDITION else None


def _solve_without_hessian(
    objective: LogisticObjective, curvatures: Floats, gradient: Floats
) -> tuple[Floats, float]:
    """It works on a factor R with RᵀR = H, which has twice as many right digits as H."""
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
) -> tuple[NewtonState, Evaluation]:
    """Move along `direction` by a length that lowers the objective, and judge convergence."""
    iterations = state.iterations + 1
    gain = decrement / current.value
    if gain <= _CONVERGED_GAIN:
        # The last step gains too little to measure, but it doubles the weights' right digits.
        last = objective.at(state.parameters + direction)
        if not last.value <= current.value * (1 + _CONVERGED_GAIN):
            last = current
        return NewtonState(last.parameters, iterations, gain, NewtonStatus.CONVERGED), last

    # Near the optimum, rounding may hide any further gain, or promise one that never comes.
    length, reached = _step(objective, current, direction, decrement)
    if not length:
        status = NewtonStatus.CONVERGED if gain < _STALLED_GAIN else NewtonStatus.FAILED
    elif state.relative_gain <= gain < _STALLED_GAIN and length != 1:
        status = NewtonStatus.CONVERGED
    elif iterations >= _MAX_ITERATIONS:
        status = NewtonStatus.FAILED
    else:
        status = NewtonStatus.RUNNING
    return NewtonState(reached.parameters, iterations, gain, status), reached


def _step(
    objective: LogisticObjective, current: Evaluation, direction: Floats, decrement: float
) -> tuple[float, Evaluation]:
    """Halve the step until it lowers the objective, or double it while it does.

    Returns its length, which is 0 if none does, and where it ends.
    """
    length = 1.0
    reached = objective.at(current.parameters + direction)
    if current.value - reached.value > _TAIL_GAIN * decrement:
        while length < _MAX_STEP_LENGTH:
            further = objective.at(current.parameters + 2 * length * direction)
            if not further.value < reached.value:
                break
            length *= 2
            reached = further
        return length, reached
    while not reached.value < current.value - _SUFFICIENT_DECREASE * length * decrement:
        length /= 2
        if length < _MIN_STEP_LENGTH:
            return 0.0, current
        reached = objective.at(current.parameters + length * direction)
    return length, reached
