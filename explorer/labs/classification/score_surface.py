"""A classifier's score in 3-D."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import SHADES, Curve, Figure, Mark, Polygons, join_lines
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.classification.shading import one_model_shades
from explorer.labs.common import marks
from explorer.labs.common.surface_azimuth import azimuth_facing
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw, surface_axes
from explorer.maths.numerics.arrays import Floats

_MIN_REACH = 1.2  # the height axis passes both margins, so a nearly flat score looks flat
_HEADROOM = 1.06  # more than rounding to two digits can take away
# A polynomial's far corners would flatten all else, so the axis stops at this many times the
# largest score of a point.
_MAX_REACH = 3.0
# Shares of a class's ramp. The surface stays paler than the points on it.
_PALEST = 0.15
_DEEPEST = 0.62
# With several classes the boundary lies in creases. These open them to the camera.
_CREASES_HALF_HEIGHT = 0.38
_CREASES_ELEVATION = 48.0
_BOUNDARY_WIDTH = 0.8
_BOUNDARY_LEGEND = "boundary"


def score_surface(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """One model's score over the canvas, or with several on show, the highest of their scores."""
    bounds = context.bounds
    shown = [fit.model_index] if fit.shows_one_model else list(range(len(fit.models)))
    axes = surface_axes(bounds)
    scores = np.array([fit.decision_grid(fit.models[index], *axes) for index in shown])
    heights = scores.max(axis=0)
    point_heights = fit.scores[shown].max(axis=0)
    plot = _plot_for(bounds, heights, point_heights)

    if fit.shows_one_model:
        figure_marks = list(_one_model_marks(fit, plot, heights))
        height_name = "score f"
        note = one_vs_rest_note(fit)
        elevation = None
    else:
        plot = replace(plot, half_height=_CREASES_HALF_HEIGHT)
        figure_marks = list(_highest_score_marks(fit, plot, scores))
        height_name = "highest score"
        note = "The class with the highest score wins."
        elevation = _CREASES_ELEVATION

    rows = rows_to_draw(bounds.contains(fit.training.xy))
    point_rows = fit.points.training_rows[rows]
    dots = marks.point_dots(fit.points, "class", point_rows)
    figure_marks += plot.point_marks(dots, point_rows, point_heights[rows], context.hover)
    camera = (_azimuth_for(fit, bounds), elevation)
    return plot.figure(figure_marks, [*axis_names(fit), height_name], note, camera)


def _azimuth_for(fit: AnyClassifierFit, bounds: Bounds) -> float:
    """A score is high over its own class, which would hide the boundary if it stood in front."""
    high_classes = [fit.positive_class] if fit.shows_one_model else fit.classes
    is_high = fit.training.classes[:, None] == high_classes
    # A model that is held back slopes as its own units suggest, and a free one as the picture does.
    units = np.array([fit.training_set.scaling.spread, bounds.size])
    return azimuth_facing(bounds, fit.training.xy, is_high, units)


def _plot_for(bounds: Bounds, heights: Floats, point_heights: Floats) -> SurfacePlot:
    limit = _MAX_REACH * np.abs(point_heights).max(initial=1.0) if len(point_heights) else np.inf

    def reach(extreme: float) -> float:
        return formatting.rounded(float(np.clip(_HEADROOM * extreme, _MIN_REACH, limit)), 2)

    return SurfacePlot(bounds, -reach(-heights.min()), reach(heights.max()))


def _one_model_marks(fit: AnyClassifierFit, plot: SurfacePlot, scores: Floats) -> Iterator[Mark]:
    """The surface, the plane at the threshold, and their cut, which is the boundary."""
    levels = plot.levels
    threshold = float(np.clip(fit.voting.threshold, plot.low, plot.high))
    shares = np.maximum(levels / plot.high, levels / plot.low)
    depths = _PALEST + (_DEEPEST - _PALEST) * shares
    shades = one_model_shades(fit, fit.voting.is_positive(levels), depths)
    yield replace(plot.surface(scores, "class", shades), plane_height=float(plot.z(threshold)))
    yield plot.contour_lines(scores)
    plane = plot.to_3d(plot.bounds.corners, threshold)
    legend = f"f = {formatting.number(fit.voting.threshold, 3)}"
    yield Polygons(plane[None], "frame", opacity=0.25, edged=True, legend=legend)
    cut = plot.level_lines(scores, [fit.voting.boundary_level])
    yield Curve(cut, "boundary", width=_BOUNDARY_WIDTH, legend=_BOUNDARY_LEGEND)


def _highest_score_marks(
    fit: AnyClassifierFit, plot: SurfacePlot, scores: Floats
) -> Iterator[Mark]:
    """`scores` has one grid per class. The surface has a crease wherever the winner changes."""
    heights = scores.max(axis=0)
    winners = fit.voting.winner_indices(scores)
    depths = np.interp(plot.levels, [plot.low, plot.high], [_PALEST, _DEEPEST])
    surface = plot.surface(heights, "class", marks.shades(depths, 0, 1))
    yield replace(surface, shade_offsets=SHADES * np.array(fit.classes).take(winners))
    yield plot.contour_lines(heights)

    contenders = np.flatnonzero(np.bincount(winners.ravel()))
    borders = []
    for index in contenders[1:]:  # the others trace the first one's borders
        lead = scores[index] - scores[contenders[contenders != index]].max(axis=0)
        (border,) = marks.contours(plot.bounds, lead, [0.0])
        borders.append(plot.draped(border, scores[index]))
    creases = join_lines(borders, dimensions=3)
    yield Curve(creases, "boundary", width=_BOUNDARY_WIDTH, legend=_BOUNDARY_LEGEND)
