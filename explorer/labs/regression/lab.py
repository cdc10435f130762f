"""The Regression lab: its settings, and the fitting of each model."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from explorer.core import formatting, limits
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import Choice, Number
from explorer.labs.base import Layer, Panel
from explorer.labs.common.kernel_view import KERNEL_WIDTH_SHARE
from explorer.labs.common.kernel_width import SIGMA2_RANGE, natural_sigma2, sigma2_hint
from explorer.labs.common.marks import PROBE_LAYER
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import FitContext, require_at_most
from explorer.labs.least_squares import panels, readouts, script
from explorer.labs.least_squares.fit import fit_before_drag, fit_before_gesture
from explorer.labs.least_squares.lab import (
    RIDGE,
    LeastSquaresLab,
    when_one_input,
    when_polynomial,
)
from explorer.labs.least_squares.panels.fit_surface import fit_surface
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.regression.canvas import regression_canvas
from explorer.labs.regression.fit import RegressionFit, RegressionModel
from explorer.labs.regression.readouts import regression_readouts
from explorer.labs.validation.cross_validation import FOLD_COUNT
from explorer.labs.validation.curves import CURVE_PANELS
from explorer.labs.validation.lab import ValidatedLab
from explorer.maths.kernel_regression import KernelRegression, fit_kernel_regression, natural_ridge
from explorer.maths.kernels import Gaussian
from explorer.maths.least_squares import LeastSquaresFit
from explorer.maths.memoriser import Memoriser, memorise


def _when_kernel(lab: "Regression") -> bool:
    return lab.model == "kernel"


def _when_polynomial_surface(lab: "Regression") -> bool:
    return lab.is_polynomial and lab.target == "value"


def _when_polynomial_curve(lab: "Regression") -> bool:
    return lab.is_polynomial and lab.target == "height"


def _when_fitted_curve(lab: "Regression") -> bool:
    return lab.learns and lab.target == "height"


def _surface(fit: RegressionFit, context: DrawContext) -> Figure:
    if Layers.BEST not in context or isinstance(fit.model, Memoriser):
        return fit_surface(fit, None, context)
    return fit_surface(fit, fit.model, context)


def _kernel(fit: RegressionFit, context: DrawContext) -> Figure:
    if fit.lab.model != "kernel":
        return Figure(note="This view shows the Gaussian (RBF) kernel. Choose it under “Model”.")
    return fit.kernel_view.figure(context)


class Regression(LeastSquaresLab[RegressionFit], ValidatedLab[RegressionFit]):
    name = "regression"
    title = "Regression"
    help = "Fit a line, a curve or a plane by least squares."
    model: Choice[Literal["polynomial", "kernel", "memoriser"]] = Choice(
        "Model",
        "polynomial",
        "A polynomial, a sum of Gaussian bumps, or a lookup table that predicts 0 elsewhere.",
        options={
            "polynomial": "polynomial",
            "kernel": "Gaussian (RBF) kernel",
            "memoriser": "memoriser",
        },
        changes_axes=True,
    )
    ridge = RIDGE
    sigma2: Number[float | None] = Number(
        "Width σ²",
        None,
        "The width of each Gaussian bump. Auto follows the spread of the points.",
        when=_when_kernel,
        **SIGMA2_RANGE,
    )
    samples = Number(
        "Fresh samples",
        30,
        "How many times to draw fresh noise about the trend, and fit again.",
        low=1,
        high=40,
        whole=True,
        when=_when_polynomial_curve,
        needs=(Layers.FRESH_NOISE,),
    )
    fold = Number(
        "Fold",
        1,
        "The fold of cross-validation that is held out on the canvas.",
        low=1,
        high=FOLD_COUNT,
        whole=True,
        when=_when_fitted_curve,
        needs=(Layers.FOLD,),
    )
    main_settings = ("model", "target", "degree", "sigma2", "ridge", "intercept", "start")
    layers: ClassVar = {
        Layers.BEST: Layer("Best fit", "The fit with the least squared error.", on=True),
        Layers.RESIDUALS: Layer(
            "Residuals",
            "The vertical gap from each point to the line.",
            on=True,
            when=when_one_input,
        ),
        Layers.SQUARES: Layer(
            "Squares",
            "Each residual squared. The best fit has the least area.",
            when=when_one_input,
        ),
        Layers.MISSES: Layer(
            "Test residuals", "The gap from each test point to the best fit.", when=when_one_input
        ),
        Layers.MINE: Layer(
            "My line", "Drag your own line, and try to beat the best.", when=when_polynomial
        ),
        Layers.SUM: Layer(
            "Unsquared errors",
            "My line's errors added up as they are, so that they can cancel.",
            when=when_polynomial,
        ),
        Layers.SIGMA: Layer(
            "Size of σ",
            "All that lies within σ of one point. Hover to choose the point.",
            on=True,
            when=_when_kernel,
        ),
        Layers.COVARIANCE: Layer(
            "Covariance",
            "How the two inputs spread, as an ellipse. It lies across the loss's contours.",
            when=_when_polynomial_surface,
        ),
        Layers.PROBE: PROBE_LAYER,
        Layers.FRESH_NOISE: Layer(
            "Bias and variance",
            "Fit again to fresh noise about the points' trend, and leave each fit as a trace.",
            main=False,
            when=_when_polynomial_curve,
        ),
        Layers.FOLD: Layer(
            "Held-out fold",
            "One round of cross-validation: a fifth of the training points, predicted by the rest.",
            main=False,
            when=_when_fitted_curve,
        ),
    }
    panels: ClassVar = {
        Panels.WEIGHTS: panels.WEIGHT_SPACE,
        Panels.BOWL: panels.LOSS_SURFACE,
        Panels.EQUATIONS: panels.NORMAL_EQUATIONS,
        Panels.TERMS: panels.WEIGHTS_TABLE,
        Panels.DEGREES: panels.DEGREES,
        **CURVE_PANELS,
        Panels.SURFACE: Panel("The fit in 3-D", _surface),
        Panels.RN: panels.RN_SPACE,
        Panels.KERNEL: Panel("Gaussian kernel", _kernel, width_share=KERNEL_WIDTH_SHARE),
    }

    @property
    def default_panels(self) -> tuple[str, ...]:
        if self.model == "memoriser":
            return ()
        return (Panels.KERNEL,) if self.model == "kernel" else (Panels.WEIGHTS,)

    @property
    def is_polynomial(self) -> bool:
        return self.model == "polynomial"

    @property
    def learns(self) -> bool:
        return self.model != "memoriser"

    def solve(self, points: Points, context: FitContext[RegressionFit]) -> RegressionFit:
        steady = context.steady
        problem = self.build_problem(points, steady, ridge=self.ridge or 0.0)
        auto_sigma2 = 1.0
        message = ""
        model: RegressionModel
        if self.model == "polynomial":
            model = problem.best
            message = readouts.rank_message(problem)
        elif self.model == "kernel":
            require_at_most(limits.DENSE_KERNEL_POINTS, problem.training, "Kernel regression")
            auto_sigma2 = steady.natural_sigma2 if steady else natural_sigma2(problem.inputs)
            model = self._fit_kernel(problem, Gaussian(self.sigma2 or auto_sigma2), steady)
        else:
            model = memorise(problem.inputs, problem.targets)
        return RegressionFit(
            lab=self,
            points=points,
            problem=problem,
            model=model,
            natural_sigma2=auto_sigma2,
            verdict=Verdict(message=message),
            before_drag=fit_before_drag(steady),
            before_gesture=fit_before_gesture(context),
        )

    def _fit_kernel(
        self, problem: LeastSquaresProblem, kernel: Gaussian, steady: RegressionFit | None
    ) -> KernelRegression:
        inputs = problem.inputs
        targets = problem.targets
        if self.ridge is not None:
            ridge = self.ridge
        elif steady:
            ridge = steady.ridge
        else:
            ridge = natural_ridge(inputs, targets, kernel, intercept=self.intercept)
        return fit_kernel_regression(inputs, targets, kernel, ridge, intercept=self.intercept)

    def canvas(self, fit: RegressionFit, context: DrawContext) -> Figure:
        return regression_canvas(fit, context)

    def readouts(self, fit: RegressionFit, context: DrawContext) -> Iterator[Readout]:
        return regression_readouts(fit, context)

    def hints(self, fit: RegressionFit, context: DrawContext) -> dict[str, ControlHint]:
        return super().hints(fit, context) | {
            "sigma2": sigma2_hint(fit.natural_sigma2),
            "ridge": ControlHint([fit.ridge]),
        }

    def json_result(self, fit: RegressionFit) -> dict[str, Any]:
        model = fit.model
        result = {"sse": model.sse, "predicted": model.predicted, **super().json_result(fit)}
        if isinstance(model, LeastSquaresFit):
            return {"weights": fit.problem.to_user @ model.weights, "rank": model.rank, **result}
        return result

    def script(self, fit: RegressionFit) -> str:
        if self.model == "memoriser":
            return script.memoriser_script(fit.problem)
        if self.model == "kernel":
            return script.kernel_script(fit.problem, fit.sigma2, fit.ridge)
        return script.least_squares_script(fit.problem)

    @property
    def formula(self) -> tuple[str, ...]:
        function = r"{\color{fit} f(x)} = "
        objective = r"\min \sum_i {\color{residual} r_i}^2"
        if self.model == "memoriser":
            return (function + r"y_i \text{ if } x = x_i, \text{ else } 0",)
        if self.model == "kernel":
            bias = "b + " if self.intercept else ""
            bumps = r"\sum_i \alpha_i \, e^{-\|x - x_i\|^2 / 2\sigma^2}"
            return function + bias + bumps, objective + r" + \lambda \alpha^T K \alpha"
        polynomial = function + self._polynomial_latex()
        if self.ridge:
            return polynomial, objective + r" + \lambda \|w\|^2"
        return polynomial, objective, r"w^* = (XX^T)^{\dagger} Xy"

    def _polynomial_latex(self) -> str:
        if self.degree != 1:
            return r"w^T \phi(x)"
        slopes = "w_1 x" if self.target == "height" else "w_1 x_1 + w_2 x_2"
        return f"w_0 + {slopes}" if self.intercept else slopes

    @property
    def summary(self) -> str:
        if self.model == "memoriser":
            return "memoriser"
        ridge = f", λ = {formatting.number(self.ridge, 3)}" if self.ridge else ""
        if self.model == "kernel":
            width = formatting.number(self.sigma2, 3) if self.sigma2 else "auto"
            return f"kernel, σ² = {width}{ridge}"
        intercept = "" if self.intercept else ", no intercept"
        return f"degree {self.degree}{ridge}{intercept}"
