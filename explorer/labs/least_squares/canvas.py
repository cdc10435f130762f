"""A regression model among its points, on the canvas."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Arrow,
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
from explorer.core.report import Readout
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.labs.common.crowds import halo_span
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import coordinates_text, readout
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.models import Model, SmoothModel
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.features import Monomials, Scaling
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import RangeError

# More of these would hide the points.
MAX_RESIDUALS = 150
_MAX_SQUARES = 40
_MAX_HANDLES = 4

# The spacing of samples, which trades smoothness for speed.
_CURVE_SAMPLE_PIXELS = 2
_HEATMAP_SAMPLE_PIXELS = 8

_POINTER_SAMPLES = 41  # across the canvas. An odd number, so that one is in the middle.
_POINTER_SPAN = np.array([0.14, 0.02])  # its tail and tip, in heights of the canvas from the edge

# The range of a fit's predictions, as a share of the labels'.
_WEAK_FIT = 0.3
_LEVEL_FIT = 0.001

_SQUARE_OPACITY = 0.16
_MAX_PILE_OPACITY = 0.6  # of squares that overlap, so that their edges and the points still show

# Where handles go, as shares of the canvas's width.
_FIRST_HANDLE = 0.12
_LAST_HANDLE = 0.88
_ORIGIN_CLEARANCE = 0.03  # without an intercept the curve cannot move at x = 0
_MAX_HANDLE_DISTANCE = 1e3  # in canvas heights, so that a drag gives weights of a usable size


# The model itself.


def model_marks(
    problem: LeastSquaresProblem,
    model: SmoothModel,
    context: DrawContext,
    role: Role,
    legend: str,
    *,
    heatmap: bool = True,
    best_predicted: Floats | None = None,
) -> Iterator[Mark]:
    """A curve or, with two inputs, contour lines over an optional heat map.

    The levels suit `best_predicted`, which is the best polynomial's predictions unless given.
    """
    is_fit = role not in ("mine", "muted")
    if problem.predicts_height:
        yield Curve(curve_positions(problem, model, context), role, legend=legend, is_fit=is_fit)
        return
    bounds = context.bounds
    columns, rows = np.array(context.pixels) // _HEATMAP_SAMPLE_PIXELS
    heights = problem.sample(model, *marks.grid_axes(bounds, columns, rows))
    low, high = marks.value_range(problem.training)
    if heatmap:
        yield marks.heatmap(bounds, "value", marks.shades(heights, low, high))
    if best_predicted is None:
        best_predicted = problem.best.predicted
    levels = _contour_levels(best_predicted, low, high)
    lines = marks.contours(bounds, heights, list(levels))
    yield Curve(
        join_lines(lines), role, width=0.6, dashed=role == "muted", legend=legend, is_fit=is_fit
    )
    if heatmap:
        points = problem.training.xy
        labelled = points if len(points) <= marks.MAX_LABELLED_POINTS else points[:0]
        yield marks.contour_labels(lines, list(levels.values()), bounds, role, labelled)


def _contour_levels(best_predicted: Floats, low: float, high: float) -> dict[float, str]:
    """Those of the colour bar, or finer ones for a weak fit, which could lie between two."""
    lowest = float(best_predicted.min())
    highest = float(best_predicted.max())
    if _LEVEL_FIT * (high - low) < highest - lowest < _WEAK_FIT * (high - low):
        return marks.round_levels(lowest, highest)
    return marks.round_levels(low, high)


def canvas_figure(problem: LeastSquaresProblem, figure_marks: list[Mark], note: str = "") -> Figure:
    """With two inputs, a colour bar gives the scale that the points and the heat map share."""
    if problem.predicts_height:
        return Figure(marks=figure_marks, note=note, halo_span=halo_span(problem.training.xy))
    colour_bar = marks.value_colour_bar(problem.training, problem.training.value_name or "y")
    return Figure(marks=figure_marks, note=note, colour_bar=colour_bar)


def dashed_curve(
    problem: LeastSquaresProblem, model: Model, context: DrawContext, role: Role, legend: str
) -> Curve:
    """A model of one input as a thin dashed line, to compare another with."""
    positions = curve_positions(problem, model, context)
    return Curve(positions, role, legend=legend, width=0.6, dashed=True)


def pointer_to_hidden_curve(
    problem: LeastSquaresProblem, model: Model, context: DrawContext, role: Role, name: str
) -> Iterator[Arrow]:
    """If a curve is wholly above or below the canvas, an arrow that says where."""
    if not problem.predicts_height:
        return
    bounds = context.bounds
    xs = np.linspace(bounds.left, bounds.right, _POINTER_SAMPLES)
    heights = _on_curve(problem, model, xs)[:, 1]
    if not np.isfinite(heights).all():
        return
    if (heights < bounds.bottom).all():
        ys = bounds.bottom + _POINTER_SPAN * bounds.size[1]
    elif (heights > bounds.top).all():
        ys = bounds.top - _POINTER_SPAN * bounds.size[1]
    else:
        return
    middle = _POINTER_SAMPLES // 2
    text = f"{name} is at {formatting.number(heights[middle], 3)}"
    yield Arrow(np.column_stack([xs[[middle, middle]], ys]), role, text=text)


def curve_positions(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> Floats:
    bounds = context.bounds
    xs = np.linspace(bounds.left, bounds.right, context.pixels[0] // _CURVE_SAMPLE_PIXELS)
    if len(problem.training) <= marks.MAX_LABELLED_POINTS:
        # A steep curve must still be seen to pass through the points that it fits exactly.
        xs = np.union1d(xs, problem.training.xy[:, 0])
    return _on_curve(problem, model, xs)


def _on_curve(problem: LeastSquaresProblem, model: Model, xs: Floats) -> Floats:
    """The (n, 2) positions on the model's curve at these x."""
    return np.column_stack([xs, model.predict(problem.inputs_of(xs[:, None]))])


# Residuals.


def residual_marks(fit: LinearModelFit, model: Model, context: DrawContext) -> Iterator[Mark]:
    """The training points' residuals and their squares, as far as the layers ask for them."""
    problem = fit.problem
    if not problem.predicts_height:
        return
    if Layers.SQUARES in context:
        yield _residual_squares(problem, model, context)
    if Layers.RESIDUALS in context:
        yield _residual_lines(problem, model)
        hovered = marks.hovered_row(fit.points, context)
        if hovered is not None:
            yield from _hovered_residual(problem, model, hovered)


def _residual_ends(
    problem: LeastSquaresProblem, model: Model, rows: Indices
) -> tuple[Floats, Floats]:
    """Some training points, and the positions on the curve above or below them."""
    xy = problem.training.xy[rows]
    return xy, _on_curve(problem, model, xy[:, 0])


def _residual_squares(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> Polygons:
    """They are square on the screen, whatever the units of the axes."""
    rows = marks.evenly_spaced_rows(len(problem.training), _MAX_SQUARES)
    xy, on_curve = _residual_ends(problem, model, rows)
    pixel_width, pixel_height = context.bounds.size / context.pixels
    heights = np.abs(xy - on_curve)[:, 1]
    sideways = np.outer(heights, [pixel_width / pixel_height, 0])
    squares = np.stack([xy, on_curve, on_curve + sideways, xy + sideways], axis=1)
    opacity_in_pile = 1 - (1 - _MAX_PILE_OPACITY) ** (1 / _deepest_pile(squares))
    opacity = min(_SQUARE_OPACITY, opacity_in_pile)
    count = len(problem.training)
    legend = marks.sample_legend("squares", len(rows), count) if len(rows) < count else ""
    return Polygons(squares, "residual", opacity=opacity, edged=True, legend=legend)


def _deepest_pile(squares: Floats) -> int:
    """The most of these (k, 4, 2) upright squares that cover one place, and at least 1.

    Such a place is on the left side of one square, and level with the bottom of another.
    """
    lows = squares.min(axis=1)
    highs = squares.max(axis=1)
    covers = (lows <= lows[:, None]) & (lows[:, None] < highs)  # (side, square, axis)
    depths = covers[..., 0].astype(float) @ covers[..., 1].T
    return int(depths.max(initial=1))


def _residual_lines(problem: LeastSquaresProblem, model: Model) -> Curve:
    count = len(problem.training)
    xy, on_curve = _residual_ends(problem, model, marks.evenly_spaced_rows(count, MAX_RESIDUALS))
    legend = marks.sample_legend("residuals", len(xy), count)
    width = 0.65 if count <= marks.MAX_LABELLED_POINTS else 0.33
    return Curve(segments_between(xy, on_curve), "residual", width=width, legend=legend)


def _hovered_residual(problem: LeastSquaresProblem, model: Model, row: int) -> Iterator[Mark]:
    xy, on_curve = _residual_ends(problem, model, np.array([row]))
    yield Curve(segments_between(xy, on_curve), "highlight", width=1.4)
    residual = problem.without_rounding(xy - on_curve)[0, 1]
    yield from marks.highlight(xy, f"r = {formatting.number(residual, 4)}")


def held_out_residuals(fit: LinearModelFit, model: Model) -> Iterator[Mark]:
    testing = fit.points.testing
    if fit.problem.predicts_height and len(testing):
        xy = testing.xy[marks.evenly_spaced_rows(len(testing), MAX_RESIDUALS)]
        legend = marks.sample_legend("test residuals", len(xy), len(testing))
        yield lines_to_curve(fit.problem, model, xy, "test", legend)


def lines_to_curve(
    problem: LeastSquaresProblem, model: Model, xy: Floats, role: Role, legend: str = ""
) -> Curve:
    """The residuals of (n, 2) points that the model was not fitted to."""
    on_curve = _on_curve(problem, model, xy[:, 0])
    width = 0.65 if len(xy) <= marks.MAX_LABELLED_POINTS else 0.5  # many go under the points
    return Curve(segments_between(xy, on_curve), role, width=width, legend=legend)


# The user's own model.


def my_model_and_residuals(
    fit: LinearModelFit, best: Model, context: DrawContext, legend: str
) -> Iterator[Mark]:
    """The user's model with its handles and residuals or, if it is hidden, the best's residuals."""
    if Layers.MINE in context:
        my_model = fit.problem.polynomial(fit.my_weights)
        heatmap = Layers.BEST not in context
        yield from model_marks(fit.problem, my_model, context, "mine", legend, heatmap=heatmap)
        yield from my_handles(fit, context)
        yield from residual_marks(fit, my_model, context)
        yield from pointer_to_hidden_curve(fit.problem, my_model, context, "mine", "my line")
    elif Layers.BEST in context:
        yield from residual_marks(fit, best, context)


def my_handles(fit: LinearModelFit, context: DrawContext) -> Iterator[Handle]:
    """One handle per weight, on the user's curve. Dragging one leaves the others where they are."""
    problem = fit.problem
    features = problem.features
    if not problem.predicts_height or len(features) > _MAX_HANDLES:
        return
    bounds = context.bounds
    xs = _handle_xs(features, bounds)
    heights = _on_curve(problem, problem.polynomial(fit.my_weights), xs)[:, 1]
    margin = _MAX_HANDLE_DISTANCE * bounds.size[1]
    heights = heights.clip(bounds.bottom - margin, bounds.top + margin)
    interpolation = _interpolation_matrix(features, xs)
    for index, position in enumerate(np.column_stack([xs, heights])):
        move = partial(_move_handle, interpolation, heights, index)
        yield Handle(position, "mine", move=move, help="Drag to move your own line.")


def _handle_xs(features: Monomials, bounds: Bounds) -> Floats:
    width = bounds.size[0]
    xs = bounds.left + width * np.linspace(_FIRST_HANDLE, _LAST_HANDLE, max(len(features), 2))
    if len(features) == 1:
        farthest_from_origin = np.abs(xs).argmax()
        return xs[[farthest_from_origin]]
    if features.intercept:
        return xs
    clearance = _ORIGIN_CLEARANCE * width
    return np.where(np.abs(xs) < clearance, 2 * clearance, xs)


def _interpolation_matrix(features: Monomials, xs: Floats) -> Floats:
    """Turns heights at these x into the weights, in the user's units, of the curve through them."""
    inputs = xs[:, None]
    scaling = Scaling.of(inputs, centred=features.intercept)  # keeps the inverse accurate
    return features.unscaling(scaling) @ np.linalg.pinv(features(scaling.apply(inputs)))


def _move_handle(
    interpolation: Floats,
    heights: Floats,
    index: int,
    lab: LeastSquaresLab[Any],
    points: Points,
    position: Floats,
) -> Edit:
    new_heights = heights.copy()
    new_heights[index] = position[1]
    return {"start": interpolation @ new_heights}


# The probe.


def probe_value(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> float:
    try:
        predicted = model.predict(problem.inputs_of(np.array([context.probe])))
    except RangeError:  # the probe is too far away, but the fit is still good
        return math.nan
    return float(problem.without_rounding(predicted)[0])


def probe_marks(problem: LeastSquaresProblem, model: Model, context: DrawContext) -> Iterator[Mark]:
    """The probe and its prediction. With one input, it rides on the curve."""
    x, y = context.probe
    value = probe_value(problem, model, context)
    if problem.predicts_height and math.isfinite(value):
        y = value
        drop_line = np.array([[x, context.bounds.bottom], [x, y]])
        yield Curve(drop_line, "probe", width=0.5, dashed=True)
    coordinates = coordinates_text(context.probe[: problem.features.width])
    yield marks.probe((x, y), f"f({coordinates}) = {formatting.number(value, 4)}")


def probe_readout(fit: LinearModelFit, context: DrawContext, *, shown: bool) -> Readout:
    return readout(
        "probe",
        "Prediction at the test input",
        probe_value(fit.problem, fit.model_at(context.playhead), context),
        "probe",
        shown=shown and Layers.PROBE in context,
        help="What the fit predicts for the input that you drag or type.",
    )
