"""A fitted SVM."""

from dataclasses import dataclass, field

import numpy as np

from explorer.maths.kernels import Kernel
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.svm.explicit.feature_maps import FeatureMap, LinearMap, PolynomialMap
from explorer.maths.svm.rbf.expansion import RbfExpansion
from explorer.maths.svm.rbf.inverse_factor import InverseFactor


@dataclass(frozen=True, eq=False)
class SvmFit:
    """The score f(x) = θ·φ(x) + bias with the least objective, or the best one so far.

    Its arrays are read-only.
    """

    points: Floats = field(repr=False)  # (n, 2)
    signs: Floats = field(repr=False)  # (n,)
    kernel: Kernel
    c: float
    alpha: Floats = field(repr=False)  # (n,): from 0 to C, and above 0 for the support vectors
    bias: float  # the middle of its interval, where it is not unique
    weights: Floats | None  # θ, for Linear and Landmarks
    scores: Floats = field(repr=False)  # (n,): f at the training points
    hinge: float  # Σ max(0, 1 − y·f)
    penalty: float  # ½‖θ‖²
    objective: float  # penalty + C·hinge
    gap: float  # (objective − dual objective) / objective, or 1 if that is larger or unknown
    tolerance: float  # how far a score may miss its optimality condition, rounding included
    converged: bool
    paused: bool  # time ran out: pass this fit as `start` to go on
    progress: float  # from 0 to 1

    # f as the solver has it: the model's raw scores for `_theta`, plus `_intercept`.
    _model: FeatureMap | RbfExpansion = field(repr=False)
    _theta: Floats = field(repr=False)
    _intercept: float = field(repr=False)

    # For the next fit that starts from this one.
    _steps: int = field(repr=False)
    _raw_scores: Floats = field(repr=False)
    _score_rounding: float = field(repr=False)  # a bound on theirs, or infinity
    _inverse: InverseFactor | None = field(repr=False)

    def __post_init__(self) -> None:
        for array in (self.points, self.signs, self.alpha, self.scores, self._theta):
            array.setflags(write=False)

    def __getstate__(self) -> dict[str, object]:
        """A copy leaves out the inverse, which is large and only saves time."""
        return {**vars(self), "_inverse": None}

    @np.errstate(all="ignore")
    def decision(self, points: Floats) -> Floats:
        """The score of each point: (m, 2) to (m,)."""
        checkpoint()  # one-vs-one has up to 66 models score every point
        points = np.asarray(points, float).reshape(-1, 2)
        return self._add_intercept(self._model.raw_scores(self._theta, points))

    @np.errstate(all="ignore")
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The scores on a grid, of shape (len(ys), len(xs))."""
        xs = np.asarray(xs, float)
        ys = np.asarray(ys, float)
        return self._add_intercept(self._model.raw_grid(self._theta, xs, ys))

    @np.errstate(all="ignore")
    def weights_about(self, centre: Floats) -> Floats:
        """The score's weights on the monomials of x − centre, in the order of `Monomials`."""
        if not isinstance(self._model, LinearMap | PolynomialMap):
            raise ValueError("Only a linear or polynomial kernel gives a polynomial score.")
        weights = self._model.weights_about(self._theta, centre)
        weights[0] += self._intercept
        return weights

    def _add_intercept(self, scores: Floats) -> Floats:
        scores += self._intercept
        if np.isfinite(np.vdot(scores, scores)):  # quicker than testing each one
            return scores
        return np.nan_to_num(scores)  # a polynomial can overflow far from the training points
