"""How near a run has come to the best fit."""

from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.descent import Run
from explorer.maths.numerics.arrays import Floats

# A valley is narrow past this ratio of curvatures. GD takes about 12 steps for each unit of it.
NARROW_RATIO = 25

# The largest `relative_gap` that counts as arrival. SGD's gap only falls as 1/√steps.
_ARRIVAL_GAP = 0.01
_ARRIVAL_GAP_FOR_SGD = 0.05


def relative_gap(problem: LeastSquaresProblem, weights: Floats) -> float:
    """The RMS gap between these weights' predictions and the best fit's, over y's spread."""
    gap = problem.bowl.prediction_gap(weights)
    return gap / problem.target_spread if gap > problem.rounding_error else 0.0


def has_arrived(problem: LeastSquaresProblem, run: Run) -> bool:
    max_gap = _ARRIVAL_GAP_FOR_SGD if run.sampler else _ARRIVAL_GAP
    return relative_gap(problem, run.weights) <= max_gap


def condition_number(problem: LeastSquaresProblem) -> float:
    """Level directions do not count, since there is no need to move along them."""
    curvatures = problem.bowl.curvatures
    positive = curvatures[curvatures > 0]
    return float(positive[-1]) / float(positive[0]) if len(positive) else 1.0


def has_narrow_valley(problem: LeastSquaresProblem) -> bool:
    return condition_number(problem) > NARROW_RATIO
