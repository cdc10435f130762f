"""The least-squares problem that the regression, descent and projection labs all pose."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint
from explorer.core.settings import Choice, Number, Toggle, Weights
from explorer.labs.base import Lab
from explorer.labs.common.formula import Formula
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.settings import EXAMPLE_OFFER, SCALE
from explorer.labs.fit import CannotFit, Fit, FitContext
from explorer.labs.least_squares import printing
from explorer.labs.least_squares.trails import Trail
from explorer.maths.bowl import Bowl
from explorer.maths.features import Monomials, Scaling
from explorer.maths.least_squares import LeastSquaresFit, fit_least_squares
from explorer.maths.numerics.arrays import EPSILON, Floats
from explorer.maths.numerics.overflow import RangeError, finite
from explorer.samples import generate

# The rounding in a fit, as a share of the targets' range: at best, and at worst.
_SOLVER_ROUNDING = 64 * EPSILON
_MOST_ROUNDING = 1e-12


def has_weights(lab: Any) -> bool:
    return bool(lab.model == "polynomial")


def _learns(lab: Any) -> bool:
    return bool(lab.model != "memoriser")


RIDGE: Number[float | None] = Number(
    "Ridge λ",
    None,
    "Adds λ‖w‖² to the squared error, which shrinks every weight but the intercept. "
    "Auto is 0 for a polynomial, and follows the points' noise for a Gaussian kernel.",
    low=0,
    high=limits.COORDINATE,
    slider=(1e-4, 1e4),
    log=True,
    when=_learns,
)


class Model(Protocol):
    """It predicts from inputs in the units that were fitted."""

    def predict(self, inputs: Floats) -> Floats: ...

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats: ...


@dataclass(frozen=True, eq=False)
class WeightedFeatures:
    """The model that some given weights make."""

    features: Monomials
    weights: Floats

    def predict(self, inputs: Floats) -> Floats:
        return self.features(inputs) @ self.weights

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.features.grid(self.weights, xs, ys)


@dataclass(frozen=True, eq=False)
class LeastSquaresProblem:
    """`inputs` and every weight here are in fitted units, which differ when scaling is on."""

    training: Points
    on_height: bool
    scaling: Scaling
    features: Monomials
    ridge: float
    loss: str

    def inputs_of(self, xy: Floats) -> Floats:
        return self.scaling.apply(xy[:, : self.features.width])

    def targets_of(self, points: Points) -> Floats:
        return points.xy[:, 1] if self.on_height else points.values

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
    def length(self) -> float:
        """‖y‖."""
        return float(np.linalg.norm(self.targets))

    @cached_property
    def design(self) -> Floats:
        return self.features(self.inputs)

    @cached_property
    def best(self) -> LeastSquaresFit:
        return fit_least_squares(self.inputs, self.targets, self.features, self.ridge)

    @cached_property
    def unpenalised(self) -> LeastSquaresFit:
        if not self.ridge:
            return self.best
        return fit_least_squares(self.inputs, self.targets, self.features)

    @cached_property
    def bowl(self) -> Bowl:
        penalised, best = self.features.penalised, self.best.weights
        return Bowl.of(self.design, self.targets, self.loss, self.ridge, penalised, best)

    @cached_property
    def to_user(self) -> Floats:
        return self.features.unscaling(self.scaling)

    @property
    def scaled(self) -> bool:
        return bool(self.scaling.centre.any() or (self.scaling.spread != 1).any())

    @property
    def weight_names(self) -> list[str]:
        first = 0 if self.features.intercept else 1
        return [formatting.indexed("w", first + j) for j in range(len(self.features))]

    def from_user(self, weights: Sequence[float]) -> Floats:
        """Missing weights are zero, so the same setting serves every degree."""
        count = len(self.features)
        padded = np.array([*weights, *[0.0] * count][:count])
        centre, spread = self.scaling.centre, self.scaling.spread
        undoing = Scaling(-centre / spread, 1 / spread)
        return finite(self.features.unscaling(undoing) @ padded) if padded.any() else padded

    @cached_property
    def rounding(self) -> float:
        """The size of the error that floating point alone can leave in one prediction."""
        # Inputs far from the origin are themselves rounded, by this share of their range.
        ranges = np.ptp(self.user_inputs, axis=0)
        blur = EPSILON * np.abs(self.user_inputs).max(axis=0) / np.where(ranges > 0, ranges, np.inf)
        share = min(_SOLVER_ROUNDING + float(blur.max()), _MOST_ROUNDING)
        # An intercept takes up the targets' offset exactly, so it is only rounded once.
        roundings = 1 if self.features.intercept else 8
        return share * self.target_range + roundings * EPSILON * float(np.abs(self.targets).max())

    @cached_property
    def target_range(self) -> float:
        return float(np.ptp(self.targets))

    @cached_property
    def target_spread(self) -> float:
        """The targets' standard deviation, or their size if they are level. Never zero."""
        if self.target_range > self.rounding:
            return self.target_range * float(np.std(self.targets / self.target_range))
        return abs(float(self.targets[0])) or 1.0

    @cached_property
    def reach(self) -> Floats:
        """The largest size of each feature, in the user's units."""
        return self.features.reach(self.user_inputs)

    def for_reading(self, weights: Floats) -> Floats:
        """In the user's units, and zero for a term that adds only rounding to the predictions."""
        user = self.to_user @ weights
        rounding = (self.reach > 0) & (np.abs(user) * self.reach <= self.rounding)
        return np.where(rounding, 0.0, user)

    def without_rounding(self, values: Floats) -> Floats:
        """Predictions or residuals, with zero for each that is only rounding."""
        return np.where(np.abs(values) <= self.rounding, 0.0, values)

    def squared_error(self, residuals: Floats) -> float:
        """Σr², or zero if every residual is only rounding."""
        return float(residuals @ residuals) if self.without_rounding(residuals).any() else 0.0


@dataclass(frozen=True, eq=False, kw_only=True)
class LinearModelFit(Fit):
    problem: LeastSquaresProblem
    pressed: "LinearModelFit | None" = None  # during a drag, the fit that it began from

    @cached_property
    def mine(self) -> Floats:
        return self.problem.from_user(self.lab.start)

    @cached_property
    def best_weights(self) -> Floats:
        """In the user's units, for reading."""
        return printing.best_weights(self.problem)

    @cached_property
    def best_formula(self) -> Formula:
        return printing.best_formula(self.problem, self.best_weights)

    def trails(self, context: DrawContext) -> list[Trail]:
        """The weights on show besides the best ones. The first leads."""
        return [Trail("mine", "my weights", self.mine[None])] if Layers.MINE in context else []


def pressed_in(context: FitContext[Any]) -> LinearModelFit | None:
    return context.steady and (context.steady.pressed or context.steady)


F = TypeVar("F", bound=LinearModelFit)


class LeastSquaresLab(Lab[F]):
    model: Any = "polynomial"  # a lab that offers others makes this a setting
    target = Choice(
        "Predict",
        "height",
        "Predict the height from x alone, or each point's own value from both coordinates.",
        options={"height": "the height y", "value": "each point's value"},
    )
    degree = Number(
        "Degree",
        1,
        "The highest power among the features. 1 is a straight line or a flat plane.",
        low=0,
        high=limits.DEGREE,
        slider=(0, 12),
        whole=True,
        when=has_weights,
    )
    intercept = Toggle(
        "Intercept", True, "Without it, the fit must pass through the origin.", when=_learns
    )
    scale: Toggle[Any] = SCALE
    start = Weights(
        "My weights",
        (),
        "Your own weights, in your units, which is also where descent starts. Missing ones are 0.",
        when=has_weights,
        needs=(Layers.MINE,),
    )
    feature = Number(
        "Rⁿ feature",
        1,
        "With more than two features, the one that the Rⁿ view draws beside the prediction.",
        low=1,
        high=231,
        slider=(1, 12),
        whole=True,
        when=lambda lab: (
            has_weights(lab) and (lab.degree > 1 or (lab.target == "value" and lab.intercept))
        ),
        needs=(Panels.RN,),
    )

    @property
    def predicts(self) -> Target:
        return self.target

    def example(self) -> Points:
        return generate("line" if self.target == "height" else "plane", size=14, noise=0.3)

    def pose(
        self, points: Points, context: FitContext[Any], ridge: float = 0.0, loss: str = "sum"
    ) -> LeastSquaresProblem:
        training, width = points.training, 1 if self.target == "height" else 2
        degree = self.degree if has_weights(self) else 1
        if not len(training):
            message = "Every point is a test point." if len(points) else "Click to add a point."
            raise CannotFit("no-points", message, EXAMPLE_OFFER)
        if not degree and not self.intercept:
            raise CannotFit("no-features", "Degree 0 without an intercept leaves nothing to fit.")
        features = Monomials(width, degree, self.intercept)
        scaling = Scaling.none(width)
        if context.steady:
            scaling = context.steady.problem.scaling
        elif self.scales(training.xy[:, :width], features):
            scaling = Scaling.of(training.xy[:, :width], centred=self.intercept)
        problem = LeastSquaresProblem(training, width == 1, scaling, features, ridge, loss)
        # So that numbers past floating point are refused now, and not while drawing.
        problem.to_user @ problem.best.weights
        problem.from_user(self.start)
        return problem

    def scales(self, inputs: Floats, features: Monomials) -> bool:
        """Whether to scale these (n, width) training inputs."""
        return bool(self.scale)

    def hints(self, fit: F, context: DrawContext) -> dict[str, ControlHint]:
        problem = fit.problem
        best = problem.to_user @ problem.best.weights
        mine = [*self.start, *[0.0] * len(best)][: len(best)]
        # One round span for similar weights, so that the sliders do not give the answer away.
        reach = 10.0 ** np.ceil(np.log10(np.maximum(1.5 * np.abs(best), 1e-300)))
        reach = np.where(fit.best_weights == 0, reach.max(), reach)
        spans = [(-span, span) for span in np.where(reach > 1e-200, reach, 10.0).tolist()]
        return {
            "start": ControlHint(mine, problem.weight_names, spans),
            "feature": ControlHint(spans=[(1, max(len(best), 2))]),
        }

    def predictions_by(self, fit: F, model: Model) -> dict[str, Sequence[Any] | Floats]:
        try:
            predicted = model.predict(fit.problem.inputs_of(fit.points.xy))
        except RangeError as error:
            raise InputError(f"A test point cannot be predicted. {error}") from None
        return {"predicted": predicted, "residual": fit.problem.targets_of(fit.points) - predicted}

    def model_formula(self) -> str:
        if self.degree > 1 or not self.degree:
            return r"{\color{fit} f(x)} = w^T \phi(x)"
        terms = ["w_1 x"] if self.target == "height" else ["w_1 x_1", "w_2 x_2"]
        return r"{\color{fit} f(x)} = " + " + ".join(["w_0"] * self.intercept + terms)
