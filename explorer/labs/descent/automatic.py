"""What descent chooses by itself, so that it arrives: scaling, the step size and the steps."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from explorer.core import formatting
from explorer.labs.common.methods import Method
from explorer.labs.descent.convergence import NARROW_RATIO, relative_gap
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.bowl import Bowl
from explorer.maths.descent import Run
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.fast_steps import MAX_SCAN_SIZE
from explorer.maths.numerics.overflow import RangeError, finite

if TYPE_CHECKING:
    from explorer.labs.descent.settings import DescentSettings

_RANK_TOLERANCE = 1e3 * EPSILON  # a curvature below this share of the largest is rounding error

_ADAM_STEPS_TO_CROSS = 12  # Adam's steps are about η long, whatever the slope
_DEFAULT_ADAM_RATE = 0.1  # for a start that has nowhere to go
_MAX_DISTANCE_RATIO = 1000  # a first step then raises the loss far less than a millionfold
_MAX_HELD_RATE = 2  # times the safe step, which is under half the step that diverges

_STEP_COUNTS = (60, 100, 200, 500, 1000, 2000, 5000, 10_000)  # more could not follow the mouse
_MAX_LOOPED_STEPS = 2000  # steps that are taken one by one cost about ten times as much
_MAX_DRAWN_POINTS = 1_000_000  # over all of SGD's batches
# The `relative_gap` to aim for. SGD's only falls as 1/√steps.
_TARGET_GAP = 1e-4
_TARGET_GAP_FOR_SGD = 3e-3
_PRINTED_GAP = 1e-7  # too small to change a printed weight


def needs_scaling(inputs: Floats, features: Monomials) -> bool:
    """Whether the valley is narrow on these (n, width) inputs, and scaling would widen it."""
    scaling = Scaling.of(inputs, centred=features.intercept)
    scaled = _curvatures(features, scaling.apply(inputs))
    # Dependent features leave level directions, along which there is no need to move.
    rank = np.count_nonzero(scaled > _RANK_TOLERANCE * scaled[0])
    if rank == 0:
        return False
    scaled_ratio = _curvature_ratio(scaled[:rank])
    unscaled_ratio = _curvature_ratio(_curvatures(features, inputs)[:rank])
    return unscaled_ratio > max(NARROW_RATIO, scaled_ratio)


def _curvatures(features: Monomials, inputs: Floats) -> Floats:
    """The eigenvalues of the Gram matrix, largest first, or zeros if it overflows."""
    try:
        design = features(inputs)
        return np.linalg.eigvalsh(finite(design.T @ design))[::-1]
    except RangeError:
        return np.zeros(len(features))


def _curvature_ratio(curvatures: Floats) -> float:
    return float(curvatures[0] / curvatures[-1]) if curvatures[-1] > 0 else math.inf


def automatic_rate(
    lab: "DescentSettings",
    problem: LeastSquaresProblem,
    method: Method,
    start: Floats,
    previous: float | None,
) -> float:
    """A step size that never diverges. The `previous` one, if given, stays while it is safe."""
    if method == "adam":
        return previous or _adam_rate(lab, problem, start)
    safe_rate = problem.bowl.safe_step(lab.batch if method == "sgd" else None)
    if previous and previous <= _MAX_HELD_RATE * safe_rate:
        return previous
    if lab.steps is None and method != "sgd":
        return formatting.rounded(min(safe_rate, _gentle_rate(problem, start)), 2)
    return formatting.rounded(safe_rate, 2)


def _adam_rate(lab: "DescentSettings", problem: LeastSquaresProblem, start: Floats) -> float:
    """A share of the distance that a weight may have to go."""
    if lab.adam_scale == "optimum":
        distance = np.abs(start - problem.best.weights).max()
    else:
        distance = _distance_from_errors(problem.bowl, start)
    return formatting.rounded(distance / _ADAM_STEPS_TO_CROSS, 1) or _DEFAULT_ADAM_RATE


def _distance_from_errors(bowl: Bowl, start: Floats) -> float:
    """How far a weight must move to change the predictions by as much as they now miss.

    The weight with the least effect decides, unless the one with the most would then blow up.
    """
    curvatures = bowl.hessian.diagonal()
    distances = math.sqrt(2 * bowl.value(start)) / np.sqrt(curvatures[curvatures > 0])
    if len(distances) == 0:
        return 0.0
    return float(min(distances.max(), _MAX_DISTANCE_RATIO * distances.min()))


def _gentle_rate(problem: LeastSquaresProblem, start: Floats) -> float:
    """The η at which GD needs the whole of the shortest run to get every printed digit right.

    In a round bowl the safe rate arrives in three steps, which leaves nothing to watch.
    """
    first_gap = relative_gap(problem, start)
    if not _PRINTED_GAP < first_gap < math.inf:
        return math.inf
    # Along the flattest direction, each step keeps 1 − η·curvature of the gap.
    kept = (_PRINTED_GAP / first_gap) ** (1 / _STEP_COUNTS[0])
    curvatures = problem.bowl.curvatures
    return (1 - kept) / float(curvatures[curvatures > 0].min(initial=math.inf)) or math.inf


def automatic_steps(
    lab: "DescentSettings", problem: LeastSquaresProblem, run_for: Callable[[int], Run]
) -> int:
    """The first round number of steps at which the leading method arrives, or else the most."""
    target_gap = _TARGET_GAP_FOR_SGD if lab.method == "sgd" else _TARGET_GAP
    max_steps = _max_steps(lab, len(problem.features))
    *shorter, longest = [steps for steps in _STEP_COUNTS if steps <= max_steps]
    for steps in shorter:
        run = run_for(steps)
        if run.diverged or relative_gap(problem, run.weights) <= target_gap:
            return steps
    return longest


def _max_steps(lab: "DescentSettings", weight_count: int) -> int:
    """How many steps every method in the race can take, and still follow the mouse."""
    max_steps = _STEP_COUNTS[-1]
    state_size = 2 * weight_count if "momentum" in lab.methods else weight_count
    if "adam" in lab.methods or state_size > MAX_SCAN_SIZE:
        max_steps = _MAX_LOOPED_STEPS
    if "sgd" in lab.methods:
        max_steps = min(max_steps, _MAX_DRAWN_POINTS // lab.batch)
    return max(max_steps, _STEP_COUNTS[0])
