"""What descent chooses by itself, so that it arrives: scaling, the step size and the steps."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.descent import Run
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.overflow import RangeError, finite
from explorer.maths.numerics.steppers import SCAN_SIZE

NARROW = 25  # GD takes about 12 steps for each unit of this ratio of curvatures
_LENGTHS = (60, 100, 200, 500, 1000, 2000, 5000, 10_000)  # a longer run cannot follow the mouse
_MOST_LOOPED_STEPS = 2000  # steps that are taken one by one cost about ten times as much
_MOST_DRAWS = 1_000_000  # over all of SGD's batches
# Gaps to the best fit, as shares of the targets' spread. SGD's only falls as 1/√steps.
_AIM = 1e-4
_AIM_OF_SGD = 3e-3
_NEAR = 0.01
_NEAR_FOR_SGD = 0.05


def needs_scaling(inputs: Floats, features: Monomials) -> bool:
    """Whether the valley is narrow on these (n, width) inputs, and scaling would widen it."""
    scaling = Scaling.of(inputs, centred=features.intercept)
    scaled = _curvatures(features, scaling.apply(inputs))
    # Dependent features leave level directions, along which there is no need to move.
    rank = int((scaled > 1e3 * EPSILON * scaled[0]).sum())
    if not rank:
        return False
    raw = _curvatures(features, inputs)
    ratio = raw[0] / raw[rank - 1] if raw[rank - 1] > 0 else math.inf
    return bool(ratio > max(NARROW, scaled[0] / scaled[rank - 1]))


def _curvatures(features: Monomials, inputs: Floats) -> Floats:
    """The eigenvalues of the Gram matrix, largest first, or zeros if it overflows."""
    try:
        design = features(inputs)
        return np.linalg.eigvalsh(finite(design.T @ design))[::-1]
    except RangeError:
        return np.zeros(len(features))


def natural_rate(
    problem: LeastSquaresProblem, method: str, start: Floats, batch: int, held: float | None
) -> float:
    """A step size that never diverges. During a drag, the `held` one stays while it is safe."""
    if method == "adam":  # its steps are about η long, whatever the slope
        return held or formatting.rounded(np.abs(start - problem.best.weights).max() / 12, 1) or 0.1
    safe = problem.bowl.safe_step(batch if method == "sgd" else None)
    return held if held and held <= 2 * safe else formatting.rounded(safe, 2)


def natural_steps(lab: Any, problem: LeastSquaresProblem, run_for: Callable[[int], Run]) -> int:
    """The first round number of steps at which the leading method arrives, or else the most."""
    aim = _AIM_OF_SGD if lab.method == "sgd" else _AIM
    *shorter, longest = _lengths(lab, len(problem.features))
    for steps in shorter:
        run = run_for(steps)
        if run.diverged or gap_share(problem, run.weights) <= aim:
            return steps
    return longest


def _lengths(lab: Any, weights: int) -> list[int]:
    most = _LENGTHS[-1]
    state = 2 * weights if "momentum" in lab.methods else weights
    if "adam" in lab.methods or state > SCAN_SIZE:
        most = _MOST_LOOPED_STEPS
    if "sgd" in lab.methods:
        most = min(most, _MOST_DRAWS // lab.batch)
    return [steps for steps in _LENGTHS if steps <= max(most, _LENGTHS[0])]


def gap_share(problem: LeastSquaresProblem, weights: Floats) -> float:
    """The typical gap between these weights' predictions and the best fit's, over y's spread."""
    gap = problem.bowl.prediction_gap(weights)
    return gap / problem.target_spread if gap > problem.rounding else 0.0


def has_arrived(problem: LeastSquaresProblem, run: Run) -> bool:
    return gap_share(problem, run.weights) <= (_NEAR_FOR_SGD if run.draws else _NEAR)
