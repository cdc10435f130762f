"""Least squares as the projection of y onto the span of the features."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.labs.base import Columns, Layer
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.fit import FitContext
from explorer.labs.least_squares import panels
from explorer.labs.least_squares.canvas import model_marks, my_model_and_residuals
from explorer.labs.least_squares.fit import LinearModelFit, fit_before_drag
from explorer.labs.least_squares.lab import LeastSquaresLab, prediction_columns
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.least_squares.readouts import (
    count_readout,
    dot_products,
    has_few_points,
    my_readouts,
    rank_message,
    rank_readout,
)
from explorer.labs.least_squares.script import least_squares_script

_WEIGHT_LETTERS = "abcdef"  # the weights are written as in a·f₁ + b·f₂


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
            "Residuals", "The entries of r, one per point, on the canvas.", on=True
        ),
        Layers.MINE: Layer("My combination", "Slide a·f₁ + b·f₂ and hunt for the point nearest y."),
    }
    panels: ClassVar = {
        Panels.RN: panels.RN_SPACE,
        Panels.WEIGHTS: panels.WEIGHT_SPACE,
        Panels.EQUATIONS: panels.NORMAL_EQUATIONS,
    }
    default_panels = (Panels.RN,)

    def solve(self, points: Points, context: FitContext[LinearModelFit]) -> LinearModelFit:
        problem = self.build_problem(points, context.steady)
        _ = problem.design  # every readout needs it, so an overflow is refused here
        return LinearModelFit(
            lab=self,
            points=points,
            problem=problem,
            before_drag=fit_before_drag(context.steady),
            verdict=Verdict(message=rank_message(problem)),
        )

    def canvas(self, fit: LinearModelFit, context: DrawContext) -> Figure:
        problem = fit.problem
        figure_marks: list[Mark] = []
        if Layers.BEST in context:
            figure_marks += model_marks(problem, problem.best, context, "fit", "best fit")
        figure_marks += my_model_and_residuals(fit, problem.best, context, "mine")
        return Figure(marks=figure_marks)

    def readouts(self, fit: LinearModelFit, context: DrawContext) -> Iterator[Readout]:
        problem = fit.problem
        yield readout("weights", "w*", fit.best_user_weights, "fit", shown=Layers.BEST in context)
        yield from _vector_readouts(problem, context)
        yield from _right_angle_readouts(problem, shown=Layers.BEST in context)
        yield rank_readout(problem, shown=False)
        yield count_readout(problem)
        yield from my_readouts(fit, context, show_geometry=True)

    def hints(self, fit: LinearModelFit, context: DrawContext) -> dict[str, ControlHint]:
        hints = super().hints(fit, context)
        letters = _WEIGHT_LETTERS[: len(fit.problem.features)]
        names = [
            f"{letter} (× {formatting.indexed('f', number)})"
            for number, letter in enumerate(letters, start=1)
        ]
        hints["start"] = replace(hints["start"], names=names)
        return hints

    def json_result(self, fit: LinearModelFit) -> dict[str, Any]:
        best = fit.problem.best
        return {
            "weights": fit.problem.to_user @ best.weights,
            "projection": best.predicted,
            "residual": best.residuals,
            "rank": best.rank,
        }

    def predictions(self, fit: LinearModelFit) -> Columns:
        return prediction_columns(fit, fit.problem.best)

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


def _vector_readouts(problem: LeastSquaresProblem, context: DrawContext) -> Iterator[Readout]:
    """The vectors of Rⁿ: the first two features, y, ŷ and r."""
    for number, feature in enumerate(problem.design.T[:2], start=1):
        label = formatting.indexed("f", number)
        yield readout(f"f{number}", label, feature, "feature", shown=False)
    shown = Layers.BEST in context and has_few_points(problem)
    yield readout("target", "y", problem.targets, shown=shown and Layers.MINE not in context)
    projection = problem.without_rounding(problem.best.predicted)
    yield readout("projection", "ŷ", projection, "fit", shown=shown)
    residuals = problem.without_rounding(problem.best.residuals)
    yield readout("residual", "r = y − ŷ", residuals, "residual", shown=shown)


def _right_angle_readouts(problem: LeastSquaresProblem, *, shown: bool) -> Iterator[Readout]:
    """Two signs that r is perpendicular to the features: dot products, and Pythagoras."""
    best = problem.best
    yield readout(
        "r_dot_f",
        "r·f",
        dot_products(problem, best.residuals, problem.design),
        "residual",
        shown=shown,
        help="The residual's dot product with each feature. Zero means a right angle.",
    )
    sse = problem.squared_error(best.residuals)
    squares = [problem.target_norm**2, problem.squared_error(best.predicted), sse]
    whole, along, across = (formatting.number(square, 5) for square in squares)
    yield readout("pythagoras", "‖y‖² = ‖ŷ‖² + ‖r‖²", f"{whole} = {along} + {across}", shown=shown)
    yield readout("sse", "‖r‖²", sse, "residual", shown=False)
