"""A fitted SVM, and the duality gap that shows how near the optimum it is."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.maths.kernels import Kernel
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm.features import Features
from explorer.maths.svm.models import Bumps


@dataclass(frozen=True, eq=False)
class SvmFit:
    """The model f that minimises objective = C·hinge + penalty, or the best one so far."""

    points: Floats = field(repr=False)
    signs: Floats = field(repr=False)
    kernel: Kernel
    c: float
    alpha: Floats = field(repr=False)  # one a point, from 0 to C
    bias: float  # the middle of its interval, where it is not unique
    weights: Floats | None  # θ, for Linear and Landmarks
    scores: Floats = field(repr=False)  # f at the training points
    hinge: float  # Σ max(0, 1 − y·f)
    penalty: float  # ½‖θ‖²
    objective: float
    gap: float  # (objective − dual objective) / objective
    tolerance: float  # how far a score may miss its optimality condition, rounding included
    converged: bool
    paused: bool  # time ran out: pass this fit as `start` to go on
    progress: float  # from 0 to 1
    _model: Features | Bumps = field(repr=False)
    _theta: Floats = field(repr=False)
    _intercept: float = field(repr=False)
    _steps: int = field(repr=False)
    _scratch: dict[str, Any] = field(repr=False)  # only saves the next fit time

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_scratch": {}}

    @np.errstate(all="ignore")
    def decision(self, points: Floats) -> Floats:
        """The score of each point."""
        points = np.asarray(points, float).reshape(-1, 2)
        return self._finished(self._model.at(self._theta, points))

    @np.errstate(all="ignore")
    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The scores on a grid, of shape (len(ys), len(xs))."""
        xs, ys = np.asarray(xs, float), np.asarray(ys, float)
        return self._finished(self._model.grid(self._theta, xs, ys))

    @np.errstate(all="ignore")
    def weights_about(self, centre: Floats) -> Floats:
        """The score's weights on the monomials of x − centre, for Linear and Polynomial."""
        if not isinstance(self._model, Features):
            raise ValueError("A sum of bumps is no polynomial.")
        weights = self._model.weights_about(self._theta, centre)
        weights[0] += self._intercept
        return weights

    def _finished(self, raw: Floats) -> Floats:
        raw += self._intercept
        # A polynomial can overflow far from the training points.
        return raw if np.isfinite(np.vdot(raw, raw)) else np.nan_to_num(raw)
