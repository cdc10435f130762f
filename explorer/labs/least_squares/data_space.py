"""A regression model among its points: on the canvas, and as a surface in 3-D."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Curve,
    Edit,
    Figure,
    Handle,
    Mark,
    Polygons,
    join_lines,
    segments_between,
)
from explorer.core.points import Points
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.labs.least_squares.problem import (
    LeastSquaresProblem,
    LinearModelFit,
    Model,
    WeightedFeatures,
)
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats

_MOST_STICKS = 150
_MOST_HANDLES = 4


def model_marks(
    problem: LeastSquaresProblem,
    model: Model,
    context: DrawContext,
    role: Role,
    legend: str,
    leads: bool = True,
) -> Iterator[Mark]:
    """A curve; or with two inputs, level lines, over a heat map if this model leads."""
    bounds, keep = context.bounds, role != "mine"
    if problem.on_height:
        xs = np.linspace(bounds.left, bounds.right, context.pixels[0] // 4)
        if len(problem.training) <= marks.FEW:
            xs = np.union1d(xs, problem.training.xy[:, 0])
        heights = model.predict(problem.inputs_of(xs[:, None]))
        yield Curve(np.column_stack([xs, heights]), role, legend=legend, is_fit=keep)
        return
    heights = _sampled(problem, model, *marks.grid_axes(bounds, *np.array(context.pixels) // 8))
    low, high = marks.value_range(problem.training)
    if leads:
        yield marks.field(bounds, "value", marks.shades(heights, low, high))
    lines = marks.contours(bounds, heights, np.linspace(low, high, 5).tolist())
    yield Curve(join_lines(lines), role, width=0.6, legend=legend, is_fit=keep)


def _sampled(problem: LeastSquaresProblem, model: Model, xs: Floats, ys: Floats) -> Floats:
    return model.predict_grid(*problem.scaling.apply_to_axes(xs, ys))


def contest_marks(
    fit: LinearModelFit, best: Model, context: DrawContext, legend: str
) -> Iterator[Mark]:
    """My model with its grips, and the residuals: of my model if it shows, else of the best."""
    if Layers.MINE in context:
        mine = WeightedFeatures(fit.problem.features, fit.mine)
        yield from model_marks(
            fit.problem, mine, context, "mine", legend, Layers.BEST not in context
        )
        yield from my_handles(fit, context)
        yield from residual_marks(fit, mine, context)
    elif Layers.BEST in context:
        yield from residual_marks(fit, best, context)


def residual_marks(fit: LinearModelFit, model: Model, context: DrawContext) -> Iterator[Mark]:
    problem = fit.problem
    if not problem.on_height:
        return

    def ends(rows: Any) -> tuple[Floats, Floats]:
        xy = problem.training.xy[rows]
        return xy, np.column_stack([xy[:, 0], model.predict(problem.inputs[rows])])

    count = len(problem.training)
    if Layers.SQUARES in context:
        xy, feet = ends(marks.evenly_spaced_rows(count, 40))
        per_pixel = context.bounds.size / context.pixels
        side = np.outer(np.abs(xy - feet)[:, 1], [per_pixel[0] / per_pixel[1], 0])
        squares = np.stack([xy, feet, feet + side, xy + side], axis=1)
        yield Polygons(squares, "residual", opacity=0.16, edged=True)
    if Layers.RESIDUALS in context:
        legend = "residuals" if count <= _MOST_STICKS else f"{_MOST_STICKS} of the residuals"
        width = 0.65 if count <= marks.FEW else 0.33
        shown = segments_between(*ends(marks.evenly_spaced_rows(count, _MOST_STICKS)))
        yield Curve(shown, "residual", width=width, legend=legend)
    if (row := marks.hovered_row(fit.points, context)) is not None and Layers.RESIDUALS in context:
        xy, feet = ends([row])
        yield Curve(segments_between(xy, feet), "highlight", width=1.4)
        residual = problem.without_rounding(xy - feet)[0, 1]
        yield from marks.highlight(xy, f"r = {formatting.number(residual, 4)}")


def held_out_marks(fit: LinearModelFit, model: Model) -> Iterator[Mark]:
    xy = fit.points.testing.xy[marks.evenly_spaced_rows(len(fit.points.testing), _MOST_STICKS)]
    if fit.problem.on_height and len(xy):
        feet = np.column_stack([xy[:, 0], model.predict(fit.problem.inputs_of(xy))])
        yield Curve(segments_between(xy, feet), "test", width=0.65, legend="test residuals")


def my_handles(fit: LinearModelFit, context: DrawContext) -> Iterator[Handle]:
    """A grip on my curve for each weight. Dragging one leaves the others where they are."""
    problem, bounds = fit.problem, context.bounds
    features = problem.features
    if not problem.on_height or len(features) > _MOST_HANDLES:
        return
    xs = bounds.left + bounds.size[0] * np.linspace(0.12, 0.88, max(len(features), 2))
    if len(features) == 1:
        xs = xs[[np.abs(xs).argmax()]]
    elif not features.intercept:
        xs = np.where(np.abs(xs) < 0.03 * bounds.size[0], 0.06 * bounds.size[0], xs)
    local = Scaling.of(xs[:, None], centred=features.intercept)
    through = features.unscaling(local) @ np.linalg.pinv(features(local.apply(xs[:, None])))
    heights = WeightedFeatures(features, fit.mine).predict(problem.inputs_of(xs[:, None]))
    heights = heights.clip(bounds.bottom - 1e3 * bounds.size[1], bounds.top + 1e3 * bounds.size[1])
    for index, at in enumerate(np.column_stack([xs, heights])):
        move = partial(_lift, through, heights, index)
        yield Handle(at, "mine", move=move, help="Drag to move your own line.")


def _lift(
    through: Floats, heights: Floats, index: int, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": through @ np.where(np.arange(len(heights)) == index, to[1], heights)}


def probe_value(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> float:
    predicted = model.predict(problem.inputs_of(np.array([context.probe])))
    return float(problem.without_rounding(predicted)[0])


def probe_marks(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> Iterator[Mark]:
    x, y = context.probe
    value = probe_value(problem, model, context)
    if problem.on_height:
        y = value
        yield Curve(np.array([[x, context.bounds.bottom], [x, y]]), "probe", width=0.5, dashed=True)
    yield marks.probe((x, y), f"f = {formatting.number(value, 4)}")


def surface(fit: LinearModelFit, model: Model | None, context: DrawContext) -> Figure:
    problem, training = fit.problem, fit.problem.training
    if problem.on_height:
        return Figure(note="This view needs two features. Set Predict to each point's value.")
    low, high = marks.value_range(training)
    relief = SurfacePlot(
        Bounds.around(training.xy, 0.2), low - (high - low) / 2, high + (high - low) / 2
    )
    rows = marks.evenly_spaced_rows(len(training), 1000)
    tops = relief.place(training.xy[rows], training.values[rows])
    some = marks.evenly_spaced_rows(len(rows), _MOST_STICKS)
    drawn: list[Mark] = []
    if model is None:
        feet = relief.place(training.xy[rows[some]], relief.low)
        drawn.append(Curve(segments_between(tops[some], feet), "frame", width=0.45, dashed=True))
    else:
        heights = _sampled(problem, model, *relief.axes(22))
        colour_indices = marks.shades(cell_corners(heights).mean(axis=0), low, high)
        drawn.append(relief.mesh(heights, "value", colour_indices, opacity=0.5))
        feet = relief.place(training.xy[rows[some]], model.predict(problem.inputs[rows[some]]))
        drawn.append(
            Curve(segments_between(tops[some], feet), "residual", width=0.65, legend="residuals")
        )
    dots = marks.point_dots(training, "value", rows)
    drawn.append(replace(dots, positions=tops, rows=fit.points.training_rows[rows]))
    if (row := marks.hovered_row(fit.points, context)) is not None:
        drawn += marks.highlight(relief.place(training.xy[row], training.values[row]))
    names = training.x_name or "x₁", training.y_name or "x₂", training.value_name or "y"
    return relief.figure(drawn, names)


def guide(
    problem: LeastSquaresProblem, model: Model, context: DrawContext, role: Role, legend: str
) -> Iterator[Mark]:
    """A model's curve as a thin dashed line, to compare with."""
    for mark in model_marks(problem, model, context, role, legend, leads=False):
        yield Curve(mark.positions, role, legend=legend, width=0.6, dashed=True)
