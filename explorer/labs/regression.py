"""Fit a curve or a plane by least squares, by Gaussian kernels, or by rote."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, segments_between
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import Choice, Number
from explorer.labs.base import Layer, Panel
from explorer.labs.common import marks
from explorer.labs.common.kernel_width import SIGMA2_RANGE, natural_sigma2, sigma2_hint
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.fit import FitContext, require_at_most
from explorer.labs.least_squares import data_space, readouts, script, views
from explorer.labs.least_squares.problem import (
    RIDGE,
    LeastSquaresLab,
    LinearModelFit,
    has_weights,
    pressed_in,
)
from explorer.maths.kernel_regression import fit_kernel_regression, natural_ridge
from explorer.maths.kernels import Gaussian
from explorer.maths.memoriser import memorise
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import RangeError


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionFit(LinearModelFit):
    model: Any
    natural_sigma2: float

    @property
    def ridge(self) -> float:
        """The λ that was really used."""
        return float(self.model.ridge) if self.lab.model == "kernel" else self.problem.ridge

    @cached_property
    def test_sse(self) -> float:
        problem, testing = self.problem, self.points.testing
        try:
            predicted = self.model.predict(problem.inputs_of(testing.xy))
        except RangeError:  # a test point far away, which is no fault of the fit
            return math.inf
        return problem.squared_error(problem.targets_of(testing) - predicted)


def _surface(fit: RegressionFit, context: DrawContext) -> Figure:
    shown = Layers.BEST in context and fit.lab.model != "memoriser"
    return data_space.surface(fit, fit.model if shown else None, context)


class Regression(LeastSquaresLab[RegressionFit]):
    name = "regression"
    title = "Regression"
    help = "Fit a line, a curve or a plane by least squares."
    model = Choice(
        "Model",
        "polynomial",
        "A polynomial, a sum of Gaussian bumps, or a lookup table that predicts 0 elsewhere.",
        options={"polynomial": "polynomial", "kernel": "Gaussian kernel", "memoriser": "memoriser"},
    )
    ridge = RIDGE
    sigma2: Number[float | None] = Number(
        "Width σ²",
        None,
        "The width of each Gaussian bump. Auto follows the spread of the points.",
        when=lambda lab: lab.model == "kernel",
        **SIGMA2_RANGE,
    )
    main_settings = ("model", "target", "degree", "sigma2", "ridge", "intercept", "start")
    layers: ClassVar = {
        Layers.BEST: Layer("Best fit", "The fit with the least squared error.", on=True),
        Layers.RESIDUALS: Layer(
            "Residuals", "The vertical gap from each point to the line.", on=True
        ),
        Layers.SQUARES: Layer("Squares", "Each residual squared. The best fit has the least area."),
        Layers.MISSES: Layer("Test residuals", "The gap from each test point to the best fit."),
        Layers.MINE: Layer(
            "My line", "Drag your own line, and try to beat the best.", when=has_weights
        ),
        Layers.SUM: Layer(
            "Plain sum", "My line's errors added up without squaring.", when=has_weights
        ),
        Layers.PROBE: Layer("Probe", "Drag it anywhere to read the prediction there."),
    }
    panels: ClassVar = {
        Panels.WEIGHTS: views.WEIGHTS,
        Panels.BOWL: views.BOWL,
        Panels.EQUATIONS: views.EQUATIONS,
        Panels.TERMS: views.TERMS,
        Panels.DEGREES: views.DEGREES,
        Panels.SURFACE: Panel("The fit in 3-D", _surface),
        Panels.RN: views.RN,
    }
    default_panels = (Panels.WEIGHTS,)

    def solve(self, points: Points, context: FitContext[RegressionFit]) -> RegressionFit:
        problem = self.pose(points, context, self.ridge or 0.0)
        model: Any = problem.best
        natural, message = 1.0, readouts.rank_message(problem) if has_weights(self) else ""
        if self.model == "kernel":
            require_at_most(limits.DENSE_KERNEL_POINTS, problem.training, "Kernel regression")
            steady = context.steady
            natural = steady.natural_sigma2 if steady else natural_sigma2(problem.inputs)
            data, kernel = (problem.inputs, problem.targets), Gaussian(self.sigma2 or natural)
            ridge = self.ridge
            if ridge is None:
                ridge = (
                    steady.model.ridge if steady else natural_ridge(*data, kernel, self.intercept)
                )
            model = fit_kernel_regression(*data, kernel, ridge, self.intercept)
        elif self.model == "memoriser":
            model = memorise(problem.inputs, problem.targets)
        return RegressionFit(
            lab=self,
            points=points,
            problem=problem,
            model=model,
            natural_sigma2=natural,
            verdict=Verdict(message=message),
            pressed=pressed_in(context),
        )

    def canvas(self, fit: RegressionFit, context: DrawContext) -> Figure:
        problem = fit.problem
        drawn: list[Mark] = []
        if Layers.BEST in context and self.model == "memoriser":
            drawn += _lookup_table(fit, context)
        elif Layers.BEST in context:
            drawn += data_space.model_marks(problem, fit.model, context, "fit", "best fit")
        drawn += data_space.contest_marks(fit, fit.model, context, "my line")
        if Layers.MISSES in context and Layers.BEST in context:
            drawn += data_space.held_out_marks(fit, fit.model)
        if Layers.PROBE in context and Layers.BEST in context:
            drawn += data_space.probe_marks(problem, fit.model, context)
        return Figure(marks=drawn)

    def readouts(self, fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
        problem, shown = fit.problem, Layers.BEST in context
        yield readout("problem", "Problem", "regression", shown=Layers.PROBE in context)
        yield readouts.count_readout(problem)
        if has_weights(self):
            yield fit.best_formula.readout(
                "fitted", "Best fit f(x)", "fit", shown=shown, view=views.TERMS.title
            )
            yield readout("weights", "w*", fit.best_weights, "fit", shown=False)
            yield readouts.rank_readout(problem, shown=Panels.EQUATIONS in context)
        elif self.model == "kernel":
            sigma2 = self.sigma2 or fit.natural_sigma2
            yield readout("gamma", "γ = 1/2σ²" + ", scaled" * problem.scaled, 0.5 / sigma2)
        if self.model != "memoriser":
            label = "λ used" if self.ridge is not None else "λ (auto)"
            help_ = "The ridge in this fit. A kernel takes at least 10⁻¹⁰, or rounding would rule."
            yield readout("ridge", label, fit.ridge, shown=self.model == "kernel", help=help_)
        predicted = fit.model.predicted
        few = shown and not problem.on_height and len(predicted) < 5
        yield readout(
            "predicted", "Predictions", problem.without_rounding(predicted), "fit", shown=few
        )
        residuals = problem.best.residuals if has_weights(self) else problem.targets - predicted
        sse = problem.squared_error(residuals)
        help_ = "The sum of the squared residuals on the training points."
        yield readout("sse", "Squared error Σr²", sse, "residual", shown=shown, help=help_)
        if len(fit.points.testing):
            help_ = "The same sum on the test points, which the fit never saw."
            yield readout(
                "test_sse", "Test error Σr²", fit.test_sse, "test", shown=shown, help=help_
            )
        yield from readouts.my_readouts(fit, context)
        value = data_space.probe_value(problem, fit.model, context)
        yield readout(
            "probe",
            "Prediction at the probe",
            value,
            "probe",
            shown=shown and Layers.PROBE in context,
        )

    def hints(self, fit: RegressionFit, context: DrawContext) -> dict[str, ControlHint]:
        return super().hints(fit, context) | {
            "sigma2": sigma2_hint(fit.natural_sigma2),
            "ridge": ControlHint([fit.ridge]),
        }

    def json_result(self, fit: RegressionFit) -> dict[str, Any]:
        problem, answer = fit.problem, {"sse": fit.model.sse, "predicted": fit.model.predicted}
        if not has_weights(self):
            return answer
        return {"weights": problem.to_user @ fit.model.weights, "rank": fit.model.rank} | answer

    def predictions(self, fit: RegressionFit) -> dict[str, Sequence[Any] | Floats]:
        return self.predictions_by(fit, fit.model)

    def script(self, fit: RegressionFit) -> str:
        if has_weights(self):
            return script.least_squares_script(fit.problem)
        if self.model == "memoriser":
            return script.inputs_script(fit.problem) + script.MEMORISER
        sigma2 = self.sigma2 or fit.natural_sigma2
        return script.kernel_script(fit.problem, sigma2, fit.ridge)

    @property
    def formula(self) -> tuple[str, ...]:
        error = r"\min \sum_i {\color{residual} r_i}^2"
        if self.model == "memoriser":
            return (r"{\color{fit} f(x)} = y_i \text{ if } x = x_i, \text{ else } 0",)
        if self.model == "kernel":
            bumps = r"\sum_i \alpha_i \, e^{-\|x - x_i\|^2 / 2\sigma^2}"
            model = r"{\color{fit} f(x)} = " + "b + " * self.intercept + bumps
            return model, error + r" + \lambda \alpha^T K \alpha"
        if self.ridge:
            return self.model_formula(), error + r" + \lambda \|w\|^2"
        return self.model_formula(), error, r"w^* = (XX^T)^{\dagger} Xy"

    @property
    def summary(self) -> str:
        ridge = f", λ = {formatting.number(self.ridge, 3)}" if self.ridge else ""
        if self.model == "kernel":
            width = formatting.number(self.sigma2, 3) if self.sigma2 else "auto"
            return f"kernel, σ² = {width}{ridge}"
        if self.model == "memoriser":
            return "memoriser"
        return f"degree {self.degree}{ridge}" + ", no intercept" * (not self.intercept)


def _lookup_table(fit: RegressionFit, context: DrawContext) -> Iterator[Mark]:
    rows = marks.evenly_spaced_rows(len(fit.problem.targets), 300)
    xy = fit.problem.training.xy[rows]
    if fit.problem.on_height:
        xy = np.column_stack([xy[:, 0], fit.model.predicted[rows]])
        zero = np.array([[context.bounds.left, 0], [context.bounds.right, 0]])
        yield Curve(zero, "fit", legend="0 off the table", is_fit=True)
        yield Curve(segments_between(xy * [1, 0], xy), "fit", width=0.4, dashed=True, is_fit=True)
    yield Dots(xy, "fit", shape="ring", legend="the table")
