"""Least squares as the projection of y onto the span of the features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from explorer import wording
from explorer.figures import Figure, Hint, Mark, Readout
from explorer.labs.lab import Context, Layer, readout
from explorer.labs.squares import data_space, readouts, views
from explorer.labs.squares.problem import SquaresFit, SquaresLab, pressed_in
from explorer.labs.squares.script import least_squares_script
from explorer.maths.arrays import Floats
from explorer.points import Points
from explorer.view import Look


class Projection(SquaresLab[SquaresFit]):
    name = "projection"
    title = "Projection"
    help = "See least squares as the shadow of y on the plane of the features."
    front = ("target", "intercept", "start")
    layers: ClassVar = {
        "best": Layer("Projection", "The foot of the perpendicular, and the residual.", on=True),
        "residuals": Layer("Residuals", "The entries of r, one a point, on the canvas.", on=True),
        "mine": Layer("My combination", "Slide a·f₁ + b·f₂ and hunt for the point nearest y."),
    }
    panels: ClassVar = {"rn": views.RN, "weights": views.WEIGHTS, "equations": views.EQUATIONS}
    first_panels = ("rn",)

    def solve(self, points: Points, context: Context[SquaresFit]) -> SquaresFit:
        problem = self.pose(points, context)
        problem.design  # noqa: B018 (every readout needs it, so an overflow is refused here)
        message = readouts.rank_message(problem)
        return SquaresFit(
            lab=self, points=points, problem=problem, pressed=pressed_in(context), message=message
        )

    def canvas(self, fit: SquaresFit, look: Look) -> Figure:
        problem = fit.problem
        drawn: list[Mark] = []
        if "best" in look:
            drawn += data_space.model_marks(problem, problem.best, look, "fit", "best fit")
        drawn += data_space.contest_marks(fit, problem.best, look, "mine")
        return Figure(marks=drawn)

    def readouts(self, fit: SquaresFit, look: Look) -> Iterator[Readout]:
        problem, best, shown = fit.problem, fit.problem.best, "best" in look
        residuals = problem.without_rounding(best.residuals)
        short = shown and len(residuals) < 5
        yield readout("weights", "w*", fit.best_weights, "fit", shown)
        for index, column in enumerate(problem.design.T[:2], 1):
            yield readout(f"f{index}", wording.indexed("f", index), column, "feature", shown=False)
        yield readout("target", "y", problem.targets, shown=short and "mine" not in look)
        yield readout("projection", "ŷ", problem.without_rounding(best.predicted), "fit", short)
        yield readout("residual", "r = y − ŷ", residuals, "residual", short)
        dots = readouts.dots_with_features(problem, best.residuals)
        help_ = "The residual's dot product with each feature. Zero means a right angle."
        yield readout("r_dot_f", "r·f", dots, "residual", shown, help_)
        sse = problem.squared_error(best.residuals)
        sides = [problem.length**2, problem.squared_error(best.predicted), sse]
        sums = "{} = {} + {}".format(*(wording.number(side, 5) for side in sides))
        yield readout("pythagoras", "‖y‖² = ‖ŷ‖² + ‖r‖²", sums, shown=shown)
        yield readout("sse", "‖r‖²", sse, "residual", shown=False)
        yield readouts.rank_readout(problem, shown=False)
        yield readouts.count_readout(problem)
        yield from readouts.my_readouts(fit, look, geometry=True)

    def hints(self, fit: SquaresFit, look: Look) -> dict[str, Hint]:
        hints = super().hints(fit, look)
        start = hints["start"]
        names = [f"{a} (× {wording.indexed('f', j)})" for j, a in enumerate("abcdef", 1)]
        return hints | {"start": replace(start, names=names[: len(start.names)])}

    def answer(self, fit: SquaresFit) -> dict[str, Any]:
        problem, best = fit.problem, fit.problem.best
        return {
            "weights": problem.to_user @ best.weights,
            "projection": best.predicted,
            "residual": best.residuals,
            "rank": best.rank,
        }

    def predictions(self, fit: SquaresFit) -> dict[str, Sequence[Any] | Floats]:
        return self.predictions_by(fit, fit.problem.best)

    def script(self, fit: SquaresFit) -> str:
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
