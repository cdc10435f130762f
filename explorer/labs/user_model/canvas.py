"""A user's model on the canvas: its regions, its curve or its heat map."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, join_lines, segments_between
from explorer.labs.classification.canvas import error_boxes
from explorer.labs.classification.shading import ramp_starts, ramp_steps
from explorer.labs.common import marks
from explorer.labs.common.inputs import input_count
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.canvas import MAX_RESIDUALS
from explorer.labs.user_model.fit import UserFit
from explorer.labs.user_model.sampling import sample_grid
from explorer.maths.numerics.arrays import Floats, Mask

# The time for sampling the model. A picture is coarser while a drag lasts.
_DRAG_SECONDS = 0.012
_REST_SECONDS = 0.6
_REGION_DEPTH = np.array(0.6)  # `predict` says nothing of how sure it is, so the shade is even
_BOUNDARY_WIDTH = 0.7  # a tree's or a k-NN's is intricate


def canvas_figure(fit: UserFit, context: DrawContext) -> Figure:
    predicts = fit.model.predicts
    figure_marks: list[Mark] = []
    if Layers.BEST in context or Layers.SHADING in context:
        view = context.bounds, context.pixels, Layers.BEST in context, Layers.SHADING in context
        draw = {"class": _regions, "height": _curve, "value": _heat_map}[predicts]
        figure_marks += fit.memoized("model", view, lambda: list(draw(fit, context)))
    if Layers.ERRORS in context:
        figure_marks.append(error_boxes(cast(Any, fit), context))
    if Layers.RESIDUALS in context:
        figure_marks.append(_residuals(fit))
    if Layers.PROBE in context:
        figure_marks.append(_probe(fit, context))
    if predicts != "value":
        return Figure(marks=figure_marks)
    colour_bar = marks.value_colour_bar(fit.training, fit.points.value_name or "y")
    return Figure(marks=figure_marks, colour_bar=colour_bar)


def probe_prediction(fit: UserFit, context: DrawContext) -> str | float:
    """A class's name, or a number."""
    (answer,) = fit.memoized("probe", context.probe, lambda: fit.predict(np.array([context.probe])))
    return fit.points.class_names[answer] if fit.model.predicts == "class" else float(answer)


def _seconds(fit: UserFit) -> float:
    return _DRAG_SECONDS if fit.dragging else _REST_SECONDS


def _regions(fit: UserFit, context: DrawContext) -> Iterator[Mark]:
    if input_count(fit.points, "class") == 1:
        classes = np.tile(fit.predict(_across(context)), (2, 1))
    else:
        classes = sample_grid(fit.predict, context, _seconds(fit), fit.training.xy)
    if Layers.SHADING in context:
        shades = ramp_starts(range(len(fit.labels))) + ramp_steps(_REGION_DEPTH)
        yield marks.heatmap(context.bounds, "class", shades[classes])
    if Layers.BEST in context:
        in_view = np.flatnonzero(np.bincount(classes.ravel()))
        borders = [  # the others trace the first one's borders
            marks.contours(context.bounds, _softened(classes == index), [0.5])[0]
            for index in in_view[1:]
        ]
        legend = "" if borders else "no boundary in view"
        yield Curve(
            join_lines(borders), "boundary", width=_BOUNDARY_WIDTH, is_fit=True, legend=legend
        )


def _softened(region: Mask) -> Floats:
    """Its outline passes between the same samples as the region's, but without stair steps."""
    padded = np.pad(region.view(np.uint8), 1, mode="edge")
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    neighbours = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]  # of the 9 samples round each
    return np.where(region, np.maximum(neighbours, 5), np.minimum(neighbours, 4)) / 9


def _across(context: DrawContext) -> Floats:
    """A position for each pixel from left to right."""
    xs = np.linspace(context.bounds.left, context.bounds.right, context.pixels[0])
    return np.column_stack([xs, np.zeros_like(xs)])


def _curve(fit: UserFit, context: DrawContext) -> Iterator[Mark]:
    positions = _across(context)
    positions[:, 1] = fit.predict(positions)
    yield Curve(positions, "fit", legend="prediction", is_fit=True)


def _heat_map(fit: UserFit, context: DrawContext) -> Iterator[Mark]:
    heights = sample_grid(fit.predict, context, _seconds(fit))
    low, high = marks.value_range(fit.training)
    if Layers.SHADING in context:
        yield marks.heatmap(context.bounds, "value", marks.shades(heights, low, high))
    if Layers.BEST in context:
        lines = marks.contours(context.bounds, heights, list(marks.round_levels(low, high)))
        yield Curve(join_lines(lines), "fit", width=0.6, legend="prediction", is_fit=True)


def _residuals(fit: UserFit) -> Curve:
    count = len(fit.training)
    rows = marks.evenly_spaced_rows(count, MAX_RESIDUALS)
    xy = fit.training.xy[rows]
    on_curve = np.column_stack([xy[:, 0], fit.predicted[rows]])
    legend = marks.sample_legend("residuals", len(rows), count)
    return Curve(segments_between(xy, on_curve), "residual", width=0.5, legend=legend)


def _probe(fit: UserFit, context: DrawContext) -> Mark:
    x, y = context.probe
    answer = probe_prediction(fit, context)
    if isinstance(answer, str):
        return marks.probe((x, y), answer)
    if fit.model.predicts == "height" and np.isfinite(answer):
        y = answer
    return marks.probe((x, y), f"f = {formatting.number(answer, 4)}")
