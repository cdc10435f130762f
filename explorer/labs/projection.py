"""Least squares as the projection of y onto the span of the features."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout, Verdict
from explorer.core.settings import Number
from explorer.labs.base import Layer
from explorer.labs.common.marks import PROBE_LAYER
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import readout
from explorer.labs.fit import FitContext
from explorer.labs.least_squares import panels
from explorer.labs.least_squares.canvas import (
    canvas_figure,
    model_marks,
    my_model_and_residuals,
    probe_marks,
    probe_readout,
)
from explorer.labs.least_squares.fit import LinearModelFit, fit_before_drag
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.rn_floor import point_numbers
from explorer.labs.least_squares.panels.rn_frame_choice import FrameOptions
from explorer.labs.least_squares.panels.rn_frame_in_drag import frames_of
from explorer.labs.least_squares.panels.rn_space import rn_space
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.least_squares.readouts import (
    count_readout,
    dot_products,
    has_few_points,
    my_readouts,
    rank_message,
    rank_readout,
)
from explorer.labs.least_squares.scores import brief_keys, score_readouts
from explorer.labs.least_squares.script import least_squares_script

_WEIGHT_LETTERS = "abcdef"  # the weights are written as in a·f₁ + b·f₂
_MAX_SQUARE_DIGITS = 5  # three numbers share one readout


def _rn_space_with_sphere(fit: LinearModelFit, context: DrawContext) -> Figure:
    assert isinstance(fit.lab, Projection)
    return rn_space(fit, context, sphere_growth=fit.lab.radius)


class Projection(LeastSquaresLab[LinearModelFit]):
    name = "projection"
    title = "Projection"
    help = "Least squares as the orthogonal projection of y onto the span of the features."
    radius = Number(
        "Sphere's radius",
        1.0,
        "How far the sphere about y has grown. At 1 it touches the span of the features or, with "
        "My combination on, passes through your own prediction.",
        low=0,
        high=1,
        slider=(0, 1),
        needs=(Layers.SPHERE,),
    )
    main_settings = ("target", "intercept", "start", "radius")
    layers: ClassVar = {
        Layers.BEST: Layer(
            "Projection ŷ",
            "The orthogonal projection of y: the foot of the perpendicular, with the residual r.",
            on=True,
        ),
        Layers.RESIDUALS: Layer(
            "Residuals", "The entries of r, one per point, on the canvas.", on=True
        ),
        Layers.TIP_TO_TAIL: Layer(
            "Tip to tail", "ŷ as the linear combination a·f₁ + b·f₂, term by term.", on=True
        ),
        Layers.MINE: Layer(
            "My combination", "Your own linear combination a·f₁ + b·f₂. Hunt for the one nearest y."
        ),
        Layers.SPHERE: Layer(
            "Sphere about y", "Points equally far from y. It first touches the span at ŷ."
        ),
        Layers.CENTRED: Layer(
            "Origin at the mean", "Centre y and the features, which shows R² as a squared cosine."
        ),
        Layers.TRUE_AXES: Layer(
            "True axes",
            "Rⁿ as it is, with nothing moved or magnified. Up to three points get upright axes.",
        ),
        Layers.VECTORS_ALONE: Layer(
            "Vectors alone", "Leaves out the span of the features.", main=False
        ),
        Layers.PROBE: PROBE_LAYER,
    }
    panels: ClassVar = {
        Panels.RN: replace(panels.RN_SPACE, draw=_rn_space_with_sphere),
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
        figure_marks += point_numbers(fit, context)
        note = ""
        if Layers.PROBE in context and Layers.BEST in context:
            figure_marks += probe_marks(problem, problem.best, context)
        elif Layers.PROBE in context:
            note = "“Test an input” needs “Projection ŷ”."
        return canvas_figure(problem, figure_marks, note)

    def readouts(self, fit: LinearModelFit, context: DrawContext) -> Iterator[Readout]:
        problem = fit.problem
        yield readout(
            "weights",
            "Weights w*",
            fit.best_user_weights,
            "fit",
            shown=Layers.BEST in context,
            help="The least-squares weights: how much of each feature it takes to make ŷ.",
        )
        yield from _vector_readouts(problem, context)
        yield from _right_angle_readouts(fit, context)
        has_room = Layers.BEST in context and not has_few_points(problem)  # no vectors are listed
        yield from score_readouts(fit, problem.best, brief_keys(fit) if has_room else ())
        yield probe_readout(fit, context, shown=Layers.BEST in context)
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
            **super().json_result(fit),
        }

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
        meaning = "A feature vector: that feature's value at each point."
        yield readout(f"f{number}", label, feature, "feature", shown=False, help=meaning)
    shown = Layers.BEST in context and has_few_points(problem)
    yield readout(
        "target",
        "Labels y",
        problem.targets,
        shown=shown and Layers.MINE not in context,
        help="The label of each point, as one vector.",
    )
    projection = problem.without_rounding(problem.best.predicted)
    yield readout(
        "projection",
        "Projection ŷ",
        projection,
        "fit",
        shown=shown,
        help="The best prediction at each point: the vector of the span that is nearest to y.",
    )
    residuals = problem.without_rounding(problem.best.residuals)
    yield readout(
        "residual",
        "Residual r = y − ŷ",
        residuals,
        "residual",
        shown=shown,
        help="What the projection misses at each point.",
    )


def _right_angle_readouts(fit: LinearModelFit, context: DrawContext) -> Iterator[Readout]:
    """Two signs that r is perpendicular to the features: dot products, and Pythagoras."""
    shown = Layers.BEST in context
    problem = fit.problem
    best = problem.best
    yield readout(
        "r_dot_f",
        "r·f",
        dot_products(problem, best.residuals, problem.design),
        "residual",
        shown=shown,
        help="The residual's dot product with each feature. Zero means orthogonal.",
    )
    from_mean = _is_origin_at_mean(fit, context)
    yield readout(
        "pythagoras",
        "‖y‖² = ‖ŷ‖² + ‖r‖²",
        _sum_of_squares(problem, 0.0, context),
        shown=shown and not from_mean,
        help="Pythagoras' theorem, which holds because r is orthogonal to ŷ.",
    )
    if problem.features.intercept:
        yield readout(
            "centred_pythagoras",
            "‖y − ȳ‖² = ‖ŷ − ȳ‖² + ‖r‖²",
            _sum_of_squares(problem, float(problem.targets.mean()), context),
            shown=shown and from_mean,
            help="Pythagoras' theorem from the mean: total = explained + residual sum of squares.",
        )
    yield readout(
        "sse",
        "Squared error ‖r‖²",
        problem.squared_error(best.residuals),
        "residual",
        shown=False,
        help="The sum of squared residuals: the squared distance from y to the span.",
    )


def _is_origin_at_mean(fit: LinearModelFit, context: DrawContext) -> bool:
    if Panels.RN not in context:
        return False
    frame, _ = frames_of(fit, FrameOptions.of(fit, context))
    return frame.centred


def _sum_of_squares(problem: LeastSquaresProblem, origin: float, context: DrawContext) -> str:
    """The squared sides of the right triangle from origin·1 to ŷ to y, as "c = a + b"."""
    sides = [problem.targets - origin, problem.best.predicted - origin, problem.best.residuals]
    squares = [problem.squared_error(side) for side in sides]
    digits = min(context.digits, _MAX_SQUARE_DIGITS)
    whole, along, across = formatting.comparable_numbers(squares, digits)
    return f"{whole} = {along} + {across}"
