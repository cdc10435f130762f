"""The least-squares problem that the regression, descent and projection labs all solve."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.core import formatting
from explorer.core.points import Points
from explorer.labs.least_squares.models import Polynomial, SmoothModel
from explorer.maths.bowl import Bowl
from explorer.maths.features import Monomials, Scaling
from explorer.maths.least_squares import LeastSquaresFit, fit_least_squares
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.overflow import finite

Loss = Literal["sum", "mean", "half-sum", "half-mean"]  # the factor before the squared error

# The rounding error in a fit, as a share of the targets' range: at best, and at worst.
_MIN_RELATIVE_ROUNDING = 64 * EPSILON
_MAX_RELATIVE_ROUNDING = 1e-12
# An intercept takes up the targets' offset exactly, so the offset is only rounded once.
_OFFSET_ROUNDINGS_WITH_INTERCEPT = 1
_OFFSET_ROUNDINGS_WITHOUT_INTERCEPT = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class LeastSquaresProblem:
    """Minimise ‖design @ w − targets‖² + ridge·‖w‖², for n training points and d features.

    Inputs and weights are in fitted units unless their names say otherwise. Fitted units differ
    from the user's when scaling is on. Each part is computed when it is first needed.
    """

    training: Points
    features: Monomials
    scaling: Scaling
    ridge: float
    loss: Loss

    # The data.

    @property
    def predicts_height(self) -> bool:
        """Whether it predicts the height from x alone, and not a value from both coordinates."""
        return self.features.width == 1

    def inputs_of(self, xy: Floats) -> Floats:
        """Positions on the canvas as (n, width) inputs."""
        return self.scaling.apply(xy[:, : self.features.width])

    def targets_of(self, points: Points) -> Floats:
        return points.xy[:, 1] if self.predicts_height else points.values

    @property
    def user_inputs(self) -> Floats:
        return self.training.xy[:, : self.features.width]

    @cached_property
    def inputs(self) -> Floats:
        return self.inputs_of(self.training.xy)

    @cached_property
    def targets(self) -> Floats:
        return np.ascontiguousarray(self.targets_of(self.training))

    @cached_property
    def design(self) -> Floats:
        """Shape (n, d): one row per point and one column per feature."""
        return self.features(self.inputs)

    @cached_property
    def target_norm(self) -> float:
        """‖y‖."""
        return float(np.linalg.norm(self.targets))

    @cached_property
    def target_range(self) -> float:
        return float(np.ptp(self.targets))

    @cached_property
    def target_spread(self) -> float:
        """The targets' standard deviation, or their size if they are level. Never zero."""
        if self.target_range > self.rounding_error:
            return self.target_range * float(np.std(self.targets / self.target_range))
        return abs(float(self.targets[0])) or 1.0

    # The solution.

    @cached_property
    def best(self) -> LeastSquaresFit:
        return fit_least_squares(self.inputs, self.targets, self.features, self.ridge)

    @cached_property
    def unpenalised(self) -> LeastSquaresFit:
        """The best fit without ridge, which has the least squared error of all."""
        if not self.ridge:
            return self.best
        return fit_least_squares(self.inputs, self.targets, self.features)

    @property
    def has_full_rank(self) -> bool:
        return self.best.rank == len(self.features)

    @property
    def has_unique_solution(self) -> bool:
        return self.ridge > 0 or self.has_full_rank

    @cached_property
    def bowl(self) -> Bowl:
        """The loss as a function of the weights."""
        return Bowl.of(
            self.design,
            self.targets,
            loss=self.loss,
            ridge=self.ridge,
            penalised=self.features.penalised,
            optimum=self.best.weights,
        )

    def polynomial(self, weights: Floats) -> Polynomial:
        return Polynomial(self.features, weights)

    def sample(self, model: SmoothModel, xs: Floats, ys: Floats) -> Floats:
        """A model's predictions on a grid in the user's units, with shape (len(ys), len(xs))."""
        return model.predict_grid(*self.scaling.apply_to_axes(xs, ys))

    # The user's units.

    @property
    def scaled(self) -> bool:
        return bool(self.scaling.centre.any() or (self.scaling.spread != 1).any())

    @cached_property
    def to_user(self) -> Floats:
        """The (d, d) matrix that turns weights in fitted units into weights in the user's."""
        return self.features.unscaling(self.scaling)

    def has_same_weights(self, other: "LeastSquaresProblem") -> bool:
        """Whether the other problem has the same weights, in the same units."""
        return self.features == other.features and np.array_equal(self.to_user, other.to_user)

    def from_user(self, user_weights: Sequence[float]) -> Floats:
        """The user's weights in fitted units, padded or cut to one per feature."""
        weights = np.array(self.pad_weights(user_weights))
        if not weights.any():
            return weights
        inverse = Scaling(-self.scaling.centre / self.scaling.spread, 1 / self.scaling.spread)
        return finite(self.features.unscaling(inverse) @ weights)

    def pad_weights(self, weights: Sequence[float]) -> list[float]:
        """One weight per feature. Missing ones are zero, so one setting serves every degree."""
        count = len(self.features)
        zeros = [0.0] * count
        return [*weights, *zeros][:count]

    @property
    def weight_numbers(self) -> range:
        """The subscript of each weight. Only an intercept is w₀."""
        first = 0 if self.features.intercept else 1
        return range(first, first + len(self.features))

    @property
    def weight_names(self) -> list[str]:
        if len(self.features) == 1 and not self.features.intercept:
            return ["w"]
        return [formatting.indexed("w", number) for number in self.weight_numbers]

    # Rounding error, which is shown as the zero that it stands for.

    @cached_property
    def rounding_error(self) -> float:
        """The size of the error that floating point alone can leave in one prediction."""
        # Inputs far from the origin are themselves rounded, by this share of their range.
        ranges = np.ptp(self.user_inputs, axis=0)
        sizes = np.abs(self.user_inputs).max(axis=0)
        input_rounding = EPSILON * sizes / np.where(ranges > 0, ranges, np.inf)
        share = min(_MIN_RELATIVE_ROUNDING + float(input_rounding.max()), _MAX_RELATIVE_ROUNDING)

        if self.features.intercept:
            roundings = _OFFSET_ROUNDINGS_WITH_INTERCEPT
        else:
            roundings = _OFFSET_ROUNDINGS_WITHOUT_INTERCEPT
        offset_rounding = roundings * EPSILON * float(np.abs(self.targets).max())
        return share * self.target_range + offset_rounding

    @cached_property
    def _user_feature_sizes(self) -> Floats:
        return self.features.max_magnitudes(self.user_inputs)

    def display_weights(self, weights: Floats) -> Floats:
        """(..., d) in the user's units, with zero for a term that adds only rounding."""
        user_weights = weights @ self.to_user.T
        sizes = self._user_feature_sizes
        negligible = (sizes > 0) & (np.abs(user_weights) * sizes <= self.rounding_error)
        return np.where(negligible, 0.0, user_weights)

    def without_rounding(self, values: Floats) -> Floats:
        """Predictions or residuals, with zero for each that is only rounding."""
        return np.where(np.abs(values) <= self.rounding_error, 0.0, values)

    def squared_error(self, residuals: Floats) -> float:
        """Σr², or zero if every residual is only rounding."""
        if not self.without_rounding(residuals).any():
            return 0.0
        return float(residuals @ residuals)
