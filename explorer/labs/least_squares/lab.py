"""The base of the least-squares labs: their shared settings, and the problem that these define."""

from typing import Any, Literal, TypeVar

import numpy as np

from explorer.core import limits
from explorer.core.draw_context import DrawContext
from explorer.core.errors import InputError
from explorer.core.figures import Figure
from explorer.core.points import Points, Target
from explorer.core.report import ControlHint, Offer
from explorer.core.settings import Choice, Number, Toggle, Weights
from explorer.labs.base import Columns, Lab
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import defined_or_none
from explorer.labs.common.settings import EXAMPLE_OFFER, SCALE
from explorer.labs.fit import CannotFit, Fit
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.problem import LeastSquaresProblem, Loss
from explorer.labs.least_squares.scores import scores
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError
from explorer.samples import generate

LinearFitT = TypeVar("LinearFitT", bound=LinearModelFit)

_MAX_FEATURES = len(Monomials(2, limits.DEGREE))
_SLIDER_HEADROOM = 1.5  # a weight's slider reaches at least this many times the best weight
_MIN_SLIDER_END = 1e-200  # below this, the best weight is no guide to the slider's size
_DEFAULT_SLIDER_END = 10.0


def when_polynomial(lab: "LeastSquaresLab[Any]") -> bool:
    return lab.is_polynomial


def when_one_input(lab: "LeastSquaresLab[Any]") -> bool:
    return lab.target == "height"


def _when_learning(lab: "LeastSquaresLab[Any]") -> bool:
    return lab.learns


def _when_over_two_features(lab: "LeastSquaresLab[Any]") -> bool:
    plane_with_intercept = lab.target == "value" and lab.intercept
    return lab.is_polynomial and (lab.degree > 1 or plane_with_intercept)


RIDGE: Number[float | None] = Number(
    "Regularisation λ",
    None,
    "Ridge adds λ‖w‖² to the error, which shrinks every weight but the intercept. "
    "Auto is 0 for a polynomial, and follows the points' noise for a Gaussian kernel.",
    low=0,
    high=limits.COORDINATE,
    slider=(1e-4, 1e4),
    log=True,
    when=_when_learning,
)


class LeastSquaresLab(Lab[LinearFitT]):
    """A lab whose `solve` begins with `build_problem`."""

    target: Choice[Literal["height", "value"]] = Choice(
        "Predict",
        "height",
        "Fit a curve to one feature, or a surface to two. Then each point has its own value y.",
        options={"height": "y from x", "value": "y from x₁ and x₂"},
        changes_axes=True,
    )
    degree = Number(
        "Degree",
        1,
        "The highest power among the features. 1 is a straight line or a flat plane.",
        low=0,
        high=limits.DEGREE,
        slider=(0, 12),
        whole=True,
        when=when_polynomial,
        changes_axes=True,
    )
    intercept = Toggle(
        "Intercept",
        True,
        "Without it, the fit must pass through the origin.",
        when=_when_learning,
        changes_axes=True,
    )
    scale: Toggle[Any] = SCALE  # a subclass may allow "auto"; `should_scale` has the last word
    start = Weights(
        "My weights",
        (),
        "Your own weights, in your units, which is also where descent starts. Missing ones are 0.",
        when=when_polynomial,
        needs=(Layers.MINE,),
    )
    feature = Number(
        "Rⁿ feature",
        1,
        "With more than two features, the one that the Rⁿ view draws beside the prediction.",
        low=1,
        high=_MAX_FEATURES,
        slider=(1, 12),
        whole=True,
        when=_when_over_two_features,
        needs=(Panels.RN,),
    )

    # The optional hooks of this family.

    @property
    def is_polynomial(self) -> bool:
        """Whether the model is a polynomial, and so has a degree and weights to show."""
        return True

    @property
    def learns(self) -> bool:
        """Whether the model minimises an error, so that an intercept and ridge affect it."""
        return True

    def should_scale(self, inputs: Floats, features: Monomials) -> bool:
        """Whether to scale these (n, width) training inputs."""
        return bool(self.scale)

    # The hooks of Lab that the whole family answers alike.

    @property
    def predicts(self) -> Target:
        return self.target

    def example(self) -> Points:
        shape = "line" if self.target == "height" else "plane"
        return generate(shape, size=14, noise=0.3, classes=1)

    def hints(self, fit: LinearFitT, context: DrawContext) -> dict[str, ControlHint]:
        problem = fit.problem
        my_weights = problem.pad_weights(self.start)
        return {
            "start": ControlHint(my_weights, problem.weight_names, _weight_slider_spans(fit)),
            "feature": ControlHint(spans=[(1, max(len(problem.features), 2))]),
        }

    def predictions(self, fit: LinearFitT) -> Columns:
        try:
            predicted = fit.model_at().predict(fit.problem.inputs_of(fit.points.xy))
        except RangeError as error:
            raise InputError(f"A test point cannot be predicted. {error}") from None
        return {"predicted": predicted, "residual": fit.problem.targets_of(fit.points) - predicted}

    def json_result(self, fit: LinearFitT) -> dict[str, Any]:
        return defined_or_none(scores(fit, fit.model_at()))

    def json_at(self, fit: LinearFitT, xy: Floats) -> dict[str, Any]:
        return {"at": fit.model_at().predict(fit.problem.inputs_of(xy))}

    def guest_figure(
        self, fit: LinearFitT, guest: Fit, panel: str, context: DrawContext
    ) -> Figure | None:
        """Weight space turns and scales with its fit, so it has to place other fits itself."""
        # The panels import this module.
        from explorer.labs.least_squares.panels.weight_guests import guest_weights

        return guest_weights(fit, guest, context) if panel == Panels.WEIGHTS else None

    # What subclasses call.

    def build_problem(
        self,
        points: Points,
        steady: LinearModelFit | None = None,
        *,
        ridge: float = 0.0,
        loss: Loss = "sum",
    ) -> LeastSquaresProblem:
        """The problem on the training points. During a drag it keeps the `steady` fit's scaling."""
        training = points.training
        if not len(training):
            message = "Every point is a test point." if len(points) else "Click to add a point."
            raise CannotFit("no-points", message, EXAMPLE_OFFER)
        if points.one_feature and self.target == "value":  # x₂ would be the label itself
            offer = Offer("Predict y from x", {"target": "height"})
            raise CannotFit("no-features", "These points have one feature, and no x₂.", offer)
        features = self._features()
        scaling = steady.problem.scaling if steady else self._scaling(training, features)
        problem = LeastSquaresProblem(
            training=training, features=features, scaling=scaling, ridge=ridge, loss=loss
        )
        # Numbers past floating point raise a RangeError now, and not while drawing.
        _ = problem.to_user @ problem.best.weights
        _ = problem.from_user(self.start)
        return problem

    def _features(self) -> Monomials:
        degree = self.degree if self.is_polynomial else 1
        if degree == 0 and not self.intercept:
            raise CannotFit("no-features", "Degree 0 without an intercept leaves nothing to fit.")
        width = 1 if self.target == "height" else 2
        return Monomials(width, degree, intercept=self.intercept)

    def _scaling(self, training: Points, features: Monomials) -> Scaling:
        inputs = training.xy[:, : features.width]
        if self.should_scale(inputs, features):
            return Scaling.of(inputs, centred=self.intercept)
        return Scaling.none(features.width)


def _weight_slider_spans(fit: LinearModelFit) -> list[tuple[float, float]]:
    """Each slider ends at a power of ten, so that its span does not give the answer away."""
    best = fit.problem.to_user @ fit.problem.best.weights
    sizes = np.maximum(_SLIDER_HEADROOM * np.abs(best), _MIN_SLIDER_END / 10)
    ends = 10.0 ** np.ceil(np.log10(sizes))
    ends = np.where(fit.best_user_weights == 0, ends.max(), ends)
    ends = np.where(ends > _MIN_SLIDER_END, ends, _DEFAULT_SLIDER_END)
    return [(-end, end) for end in ends.tolist()]
