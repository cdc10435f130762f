"""A regression model among its points: on the canvas, and as a surface in 3-D."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import Curve, Edit, Figure, Handle, Mark, Patches, joined, sticks
from explorer.labs import marks
from explorer.labs.relief import Relief, cell_corners
from explorer.labs.squares.problem import Model, Problem, SquaresFit, Weighted
from explorer.maths.arrays import Floats
from explorer.maths.features import Scaling
from explorer.points import Points
from explorer.view import Box, Look

_MOST_STICKS = 150
_MOST_HANDLES = 4


def model_marks(
    problem: Problem, model: Model, look: Look, role: str, legend: str, leads: bool = True
) -> Iterator[Mark]:
    """A curve; or with two inputs, level lines, over a heat map if this model leads."""
    box, keep = look.box, role != "mine"
    if problem.on_height:
        xs = np.linspace(box.left, box.right, look.pixels[0] // 4)
        if len(problem.training) <= marks.FEW:
            xs = np.union1d(xs, problem.training.xy[:, 0])
        heights = model.predict(problem.inputs_of(xs[:, None]))
        yield Curve(np.column_stack([xs, heights]), role, legend=legend, outline=keep)
        return
    heights = _sampled(problem, model, *marks.grid_axes(box, *np.array(look.pixels) // 8))
    low, high = marks.value_range(problem.training)
    if leads:
        yield marks.field(box, "value", marks.shades(heights, low, high))
    lines = marks.contours(box, heights, np.linspace(low, high, 5).tolist())
    yield Curve(joined(lines), role, width=0.6, legend=legend, outline=keep)


def _sampled(problem: Problem, model: Model, xs: Floats, ys: Floats) -> Floats:
    return model.predict_grid(*problem.scaling.apply_to_axes(xs, ys))


def contest_marks(fit: SquaresFit, best: Model, look: Look, legend: str) -> Iterator[Mark]:
    """My model with its grips, and the residuals: of my model if it shows, else of the best."""
    if "mine" in look:
        mine = Weighted(fit.problem.features, fit.mine)
        yield from model_marks(fit.problem, mine, look, "mine", legend, "best" not in look)
        yield from my_handles(fit, look)
        yield from residual_marks(fit, mine, look)
    elif "best" in look:
        yield from residual_marks(fit, best, look)


def residual_marks(fit: SquaresFit, model: Model, look: Look) -> Iterator[Mark]:
    problem = fit.problem
    if not problem.on_height:
        return

    def ends(rows: Any) -> tuple[Floats, Floats]:
        xy = problem.training.xy[rows]
        return xy, np.column_stack([xy[:, 0], model.predict(problem.inputs[rows])])

    count = len(problem.training)
    if "squares" in look:
        xy, feet = ends(marks.thinned(count, 40))
        per_pixel = look.box.size / look.pixels
        side = np.outer(np.abs(xy - feet)[:, 1], [per_pixel[0] / per_pixel[1], 0])
        squares = np.stack([xy, feet, feet + side, xy + side], axis=1)
        yield Patches(squares, "residual", opacity=0.16, edged=True)
    if "residuals" in look:
        legend = "residuals" if count <= _MOST_STICKS else f"{_MOST_STICKS} of the residuals"
        width = 0.65 if count <= marks.FEW else 0.33
        shown = sticks(*ends(marks.thinned(count, _MOST_STICKS)))
        yield Curve(shown, "residual", width=width, legend=legend)
    if (row := marks.hovered(fit.points, look)) is not None and "residuals" in look:
        xy, feet = ends([row])
        yield Curve(sticks(xy, feet), "lit", width=1.4)
        residual = problem.without_rounding(xy - feet)[0, 1]
        yield from marks.lit(xy, f"r = {wording.number(residual, 4)}")


def held_out_marks(fit: SquaresFit, model: Model) -> Iterator[Mark]:
    xy = fit.points.testing.xy[marks.thinned(len(fit.points.testing), _MOST_STICKS)]
    if fit.problem.on_height and len(xy):
        feet = np.column_stack([xy[:, 0], model.predict(fit.problem.inputs_of(xy))])
        yield Curve(sticks(xy, feet), "test", width=0.65, legend="test residuals")


def my_handles(fit: SquaresFit, look: Look) -> Iterator[Handle]:
    """A grip on my curve for each weight. Dragging one leaves the others where they are."""
    problem, box = fit.problem, look.box
    features = problem.features
    if not problem.on_height or len(features) > _MOST_HANDLES:
        return
    xs = box.left + box.size[0] * np.linspace(0.12, 0.88, max(len(features), 2))
    if len(features) == 1:
        xs = xs[[np.abs(xs).argmax()]]
    elif not features.intercept:
        xs = np.where(np.abs(xs) < 0.03 * box.size[0], 0.06 * box.size[0], xs)
    local = Scaling.of(xs[:, None], centred=features.intercept)
    through = features.unscaling(local) @ np.linalg.pinv(features(local.apply(xs[:, None])))
    heights = Weighted(features, fit.mine).predict(problem.inputs_of(xs[:, None]))
    heights = heights.clip(box.bottom - 1e3 * box.size[1], box.top + 1e3 * box.size[1])
    for index, at in enumerate(np.column_stack([xs, heights])):
        move = partial(_lift, through, heights, index)
        yield Handle(at, "mine", move=move, help="Drag to move your own line.")


def _lift(
    through: Floats, heights: Floats, index: int, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": through @ np.where(np.arange(len(heights)) == index, to[1], heights)}


def probe_value(problem: Problem, model: Model, look: Look) -> float:
    predicted = model.predict(problem.inputs_of(np.array([look.probe])))
    return float(problem.without_rounding(predicted)[0])


def probe_marks(problem: Problem, model: Model, look: Look) -> Iterator[Mark]:
    x, y = look.probe
    value = probe_value(problem, model, look)
    if problem.on_height:
        y = value
        yield Curve(np.array([[x, look.box.bottom], [x, y]]), "probe", width=0.5, dashed=True)
    yield marks.probe((x, y), f"f = {wording.number(value, 4)}")


def surface(fit: SquaresFit, model: Model | None, look: Look) -> Figure:
    problem, training = fit.problem, fit.problem.training
    if problem.on_height:
        return Figure(note="This view needs two features. Set Predict to each point's value.")
    low, high = marks.value_range(training)
    relief = Relief(Box.around(training.xy, 0.2), low - (high - low) / 2, high + (high - low) / 2)
    rows = marks.thinned(len(training), 1000)
    tops = relief.place(training.xy[rows], training.values[rows])
    some = marks.thinned(len(rows), _MOST_STICKS)
    drawn: list[Mark] = []
    if model is None:
        feet = relief.place(training.xy[rows[some]], relief.low)
        drawn.append(Curve(sticks(tops[some], feet), "frame", width=0.45, dashed=True))
    else:
        heights = _sampled(problem, model, *relief.axes(22))
        tints = marks.shades(cell_corners(heights).mean(axis=0), low, high)
        drawn.append(relief.mesh(heights, "value", tints, opacity=0.5))
        feet = relief.place(training.xy[rows[some]], model.predict(problem.inputs[rows[some]]))
        drawn.append(Curve(sticks(tops[some], feet), "residual", width=0.65, legend="residuals"))
    dots = marks.point_dots(training, "value", rows)
    drawn.append(replace(dots, at=tops, rows=fit.points.training_rows[rows]))
    if (row := marks.hovered(fit.points, look)) is not None:
        drawn += marks.lit(relief.place(training.xy[row], training.values[row]))
    names = training.x_name or "x₁", training.y_name or "x₂", training.value_name or "y"
    return relief.figure(drawn, names)


def guide(problem: Problem, model: Model, look: Look, role: str, legend: str) -> Iterator[Mark]:
    """A model's curve as a thin dashed line, to compare with."""
    for mark in model_marks(problem, model, look, role, legend, leads=False):
        yield Curve(mark.at, role, legend=legend, width=0.6, dashed=True)
