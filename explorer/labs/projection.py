"""Least squares as the projection of y onto the span of the features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.labs.base import Layer
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.fit import FitContext
from explorer.labs.least_squares import data_space, readouts, views
from explorer.labs.least_squares.problem import LeastSquaresLab, LinearModelFit, pressed_in
from explorer.labs.least_squares.script import least_squares_script
from explorer.maths.numerics.arrays import Floats


class Projection(LeastSquaresLab[LinearModelFit]):
    name = "projection"
    title = "Projection"
    help = "See least squares as the shadow of y on the plane of the features."
    main_settings = ("target", "intercept", "start")
    layers: ClassVar = {
        Layers.BEST: Layer(
            "Projection", "The foot of the perpendicular, and the residual.", on=True
        ),
        Layers.RESIDUALS: Layer(
            "Residuals", "The entries of r, one a point, on the canvas.", on=True
        ),
        Layers.MINE: Layer("My combination", "Slide a·f₁ + b·f₂ and hunt for the point nearest y."),
    }
    panels: ClassVar = {
        Panels.RN: views.RN,
        Panels.WEIGHTS: views.WEIGHTS,
        Panels.EQUATIONS: views.EQUATIONS,
    }
    default_panels = (Panels.RN,)

    def solve(self, points: Points, context: FitContext[LinearModelFit]) -> LinearModelFit:
        problem = self.pose(points, context)
        problem.design  # noqa: B018 (every readout needs it, so an overflow is refused here)
        message = readouts.rank_message(problem)
        return LinearModelFit(
            lab=self,
            points=points,
            problem=problem,
            pressed=pressed_in(context),
            verdict=Verdict(message=message),
        )

    def canvas(self, fit: LinearModelFit, context: DrawContext) -> Figure:
        problem = fit.problem
        drawn: list[Mark] = []
        if Layers.BEST in context:
            drawn += data_space.model_marks(problem, problem.best, context, "fit", "best fit")
        drawn += data_space.contest_marks(fit, problem.best, context, "mine")
        return Figure(marks=drawn)

    def readouts(self, fit: LinearModelFit, context: DrawContext) -> Iterator[Readout]:
        problem, best, shown = fit.problem, fit.problem.best, Layers.BEST in context
        residuals = problem.without_rounding(best.residuals)
        short = shown and len(residuals) < 5
        yield readout("weights", "w*", fit.best_weights, "fit", shown=shown)
        for index, column in enumerate(problem.design.T[:2], 1):
            yield readout(
                f"f{index}", formatting.indexed("f", index), column, "feature", shown=False
            )
        yield readout("target", "y", problem.targets, shown=short and Layers.MINE not in context)
        yield readout(
            "projection", "ŷ", problem.without_rounding(best.predicted), "fit", shown=short
        )
        yield readout("residual", "r = y − ŷ", residuals, "residual", shown=short)
        dots = readouts.dots_with_features(problem, best.residuals)
        help_ = "The residual's dot product with each feature. Zero means a right angle."
        yield readout("r_dot_f", "r·f", dots, "residual", shown=shown, help=help_)
        sse = problem.squared_error(best.residuals)
        sides = [problem.length**2, problem.squared_error(best.predicted), sse]
        sums = "{} = {} + {}".format(*(formatting.number(side, 5) for side in sides))
        yield readout("pythagoras", "‖y‖² = ‖ŷ‖² + ‖r‖²", sums, shown=shown)
        yield readout("sse", "‖r‖²", sse, "residual", shown=False)
        yield readouts.rank_readout(problem, shown=False)
        yield readouts.count_readout(problem)
        yield from readouts.my_readouts(fit, context, geometry=True)

    def hints(self, fit: LinearModelFit, context: DrawContext) -> dict[str, ControlHint]:
        hints = super().hints(fit, context)
        start = hints["start"]
        names = [f"{a} (× {formatting.indexed('f', j)})" for j, a in enumerate("abcdef", 1)]
        return hints | {"start": replace(start, names=names[: len(start.names)])}

    def json_result(self, fit: LinearModelFit) -> dict[str, Any]:
        problem, best = fit.problem, fit.problem.best
        return {
            "weights": problem.to_user @ best.weights,
            "projection": best.predicted,
            "residual": best.residuals,
            "rank": best.rank,
        }

    def predictions(self, fit: LinearModelFit) -> dict[str, Sequence[Any] | Floats]:
        return self.predictions_by(fit, fit.problem.best)

    def script(self, fit: LinearModelFit) -> str:
        return least_squares_script(fit.problem) + 'print("r.f", (y - predicted) @ X)\n'

    @property
    def formula(self) -> tuple[str, ...]:
        return (
            r"{\color{fit} \hat{y}} = a\,{\color{feature} f_1} + b\,{\color{feature} f_2} + \dots",
            r"{\color{residual} r} = y - {\color{fit} \hat{y}}, \quad"
            r"{\color{residual} r} \cdot {\color{feature} f_j} = 0",
        )

    @property
    def summary(self) -> str:
        return f"projection, degree {self.degree}"
