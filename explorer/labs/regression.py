"""Fit a curve or a plane by least squares, by Gaussian kernels, or by rote."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from explorer import limits, wording
from explorer.figures import Curve, Dots, Figure, Hint, Mark, Readout, sticks
from explorer.labs import marks
from explorer.labs.lab import Context, Layer, Panel, readout, require_at_most
from explorer.labs.squares import data_space, readouts, script, views
from explorer.labs.squares.problem import (
    RIDGE,
    SquaresFit,
    SquaresLab,
    has_weights,
    pressed_in,
)
from explorer.labs.width import SIGMA2_RANGE, natural_sigma2, sigma2_hint
from explorer.maths.arrays import Floats
from explorer.maths.kernel_regression import fit_kernel_regression, natural_ridge
from explorer.maths.kernels import Gaussian
from explorer.maths.memoriser import memorise
from explorer.maths.overflow import RangeError
from explorer.points import Points
from explorer.settings import Choice, Number
from explorer.view import Look


@dataclass(frozen=True, eq=False, kw_only=True)
class RegressionFit(SquaresFit):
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


def _surface(fit: RegressionFit, look: Look) -> Figure:
    shown = "best" in look and fit.lab.model != "memoriser"
    return data_space.surface(fit, fit.model if shown else None, look)


class Regression(SquaresLab[RegressionFit]):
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
    front = ("model", "target", "degree", "sigma2", "ridge", "intercept", "start")
    layers: ClassVar = {
        "best": Layer("Best fit", "The fit with the least squared error.", on=True),
        "residuals": Layer("Residuals", "The vertical gap from each point to the line.", on=True),
        "squares": Layer("Squares", "Each residual squared. The best fit has the least area."),
        "misses": Layer("Test residuals", "The gap from each test point to the best fit."),
        "mine": Layer("My line", "Drag your own line, and try to beat the best.", when=has_weights),
        "sum": Layer("Plain sum", "My line's errors added up without squaring.", when=has_weights),
        "probe": Layer("Probe", "Drag it anywhere to read the prediction there."),
    }
    panels: ClassVar = {
        "weights": views.WEIGHTS,
        "bowl": views.BOWL,
        "equations": views.EQUATIONS,
        "terms": views.TERMS,
        "degrees": views.DEGREES,
        "surface": Panel("The fit in 3-D", _surface),
        "rn": views.RN,
    }
    first_panels = ("weights",)

    def solve(self, points: Points, context: Context[RegressionFit]) -> RegressionFit:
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
            message=message,
            pressed=pressed_in(context),
        )

    def canvas(self, fit: RegressionFit, look: Look) -> Figure:
        problem = fit.problem
        drawn: list[Mark] = []
        if "best" in look and self.model == "memoriser":
            drawn += _lookup_table(fit, look)
        elif "best" in look:
            drawn += data_space.model_marks(problem, fit.model, look, "fit", "best fit")
        drawn += data_space.contest_marks(fit, fit.model, look, "my line")
        if "misses" in look and "best" in look:
            drawn += data_space.held_out_marks(fit, fit.model)
        if "probe" in look and "best" in look:
            drawn += data_space.probe_marks(problem, fit.model, look)
        return Figure(marks=drawn)

    def readouts(self, fit: RegressionFit, look: Look) -> Iterator[Readout]:
        problem, shown = fit.problem, "best" in look
        yield readout("problem", "Problem", "regression", shown="probe" in look)
        yield readouts.count_readout(problem)
        if has_weights(self):
            yield fit.best_formula.readout(
                "fitted", "Best fit f(x)", "fit", shown=shown, view=views.TERMS.title
            )
            yield readout("weights", "w*", fit.best_weights, "fit", shown=False)
            yield readouts.rank_readout(problem, shown="equations" in look)
        elif self.model == "kernel":
            sigma2 = self.sigma2 or fit.natural_sigma2
            yield readout("gamma", "γ = 1/2σ²" + ", scaled" * problem.scaled, 0.5 / sigma2)
        if self.model != "memoriser":
            label = "λ used" if self.ridge is not None else "λ (auto)"
            help_ = "The ridge in this fit. A kernel takes at least 10⁻¹⁰, or rounding would rule."
            yield readout("ridge", label, fit.ridge, shown=self.model == "kernel", help=help_)
        predicted = fit.model.predicted
        few = shown and not problem.on_height and len(predicted) < 5
        yield readout("predicted", "Predictions", problem.without_rounding(predicted), "fit", few)
        residuals = problem.best.residuals if has_weights(self) else problem.targets - predicted
        sse = problem.squared_error(residuals)
        help_ = "The sum of the squared residuals on the training points."
        yield readout("sse", "Squared error Σr²", sse, "residual", shown, help_)
        if len(fit.points.testing):
            help_ = "The same sum on the test points, which the fit never saw."
            yield readout("test_sse", "Test error Σr²", fit.test_sse, "test", shown, help_)
        yield from readouts.my_readouts(fit, look)
        value = data_space.probe_value(problem, fit.model, look)
        yield readout("probe", "Prediction at the probe", value, "probe", shown and "probe" in look)

    def hints(self, fit: RegressionFit, look: Look) -> dict[str, Hint]:
        return super().hints(fit, look) | {
            "sigma2": sigma2_hint(fit.natural_sigma2),
            "ridge": Hint([fit.ridge]),
        }

    def answer(self, fit: RegressionFit) -> dict[str, Any]:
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
        ridge = f", λ = {wording.number(self.ridge, 3)}" if self.ridge else ""
        if self.model == "kernel":
            return (
                f"kernel, σ² = {wording.number(self.sigma2, 3) if self.sigma2 else 'auto'}{ridge}"
            )
        if self.model == "memoriser":
            return "memoriser"
        return f"degree {self.degree}{ridge}" + ", no intercept" * (not self.intercept)


def _lookup_table(fit: RegressionFit, look: Look) -> Iterator[Mark]:
    rows = marks.thinned(len(fit.problem.targets), 300)
    xy = fit.problem.training.xy[rows]
    if fit.problem.on_height:
        xy = np.column_stack([xy[:, 0], fit.model.predicted[rows]])
        zero = np.array([[look.box.left, 0], [look.box.right, 0]])
        yield Curve(zero, "fit", legend="0 off the table", outline=True)
        yield Curve(sticks(xy * [1, 0], xy), "fit", width=0.4, dashed=True, outline=True)
    yield Dots(xy, "fit", shape="ring", legend="the table")
