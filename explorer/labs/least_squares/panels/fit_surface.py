"""A model of two inputs as a surface in 3-D, among its points."""

from dataclasses import replace

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, segments_between
from explorer.labs.common import marks
from explorer.labs.common.surface_azimuth import azimuth_facing
from explorer.labs.common.surface_plot import SurfacePlot, rows_to_draw, surface_axes
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.models import SmoothModel

_FLOOR_MARGIN = 0.08  # as a share of the points' extent
# How far the height axis goes beyond the points' values, as shares of their range. It goes
# further than the least only to hold the surface.
_MIN_HEADROOM = 0.08
_MAX_HEADROOM = 1.0
_OPACITY = 0.6  # the points under the surface matter as much as those over it
_MAX_RESIDUALS = 150  # more would hide the surface


def fit_surface(fit: LinearModelFit, model: SmoothModel | None, context: DrawContext) -> Figure:
    """Without a model, each point stands on a line down to the floor."""
    problem = fit.problem
    if problem.predicts_height:
        return Figure(note="This view needs two features. Set Predict to y from x₁ and x₂.")
    training = problem.training
    bounds = Bounds.around(training.xy, _FLOOR_MARGIN)
    low, high = marks.value_range(training)
    headroom = _MIN_HEADROOM * (high - low)
    plot = SurfacePlot(bounds, low - headroom, high + headroom)
    rows = rows_to_draw(bounds.contains(training.xy))
    line_rows = rows[marks.evenly_spaced_rows(len(rows), _MAX_RESIDUALS)]
    line_xy = training.xy[line_rows]

    azimuth = azimuth_facing(bounds, training.xy, training.values[:, None], bounds.size[None])
    figure_marks: list[Mark] = []
    if model is None:
        line_tops = plot.to_3d(line_xy, training.values[line_rows])
        lines = segments_between(line_tops, plot.to_3d(line_xy, plot.low))
        figure_marks.append(Curve(lines, "frame", width=0.45, dashed=True))
    else:
        heights = problem.sample(model, *surface_axes(bounds))
        limit = _MAX_HEADROOM * (high - low)
        bottom = max(low - limit, min(plot.low, heights.min() - headroom))
        top = min(high + limit, max(plot.high, heights.max() + headroom))
        plot = SurfacePlot(bounds, bottom, top)
        surface = plot.surface(heights, "value", marks.shades(plot.levels, low, high))
        figure_marks += [replace(surface, opacity=_OPACITY), plot.contour_lines(heights)]
        line_tops = plot.to_3d(line_xy, training.values[line_rows])
        line_feet = plot.to_3d(line_xy, model.predict(problem.inputs[line_rows]))
        width = 0.6 if len(rows) <= marks.MAX_LABELLED_POINTS else 0.35
        lines = segments_between(line_tops, line_feet)
        legend = marks.sample_legend("residuals", len(line_rows), len(training))
        figure_marks.append(Curve(lines, "residual", width=width, legend=legend))

    dots = marks.point_dots(training, "value", rows)
    point_rows = fit.points.training_rows[rows]
    figure_marks += plot.point_marks(dots, point_rows, training.values[rows], context.hover)
    names = [training.x_name or "x₁", training.y_name or "x₂", training.value_name or "y"]
    return plot.figure(figure_marks, names, camera=(azimuth, None))
