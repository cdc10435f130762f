"""A model of two inputs as a surface in 3-D, among its points."""

from dataclasses import replace

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, Polygons, segments_between
from explorer.labs.common import marks
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.labs.least_squares.canvas import MAX_RESIDUALS
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.models import SmoothModel
from explorer.labs.least_squares.problem import LeastSquaresProblem

# Every dot and cell is sorted by depth for each frame, so their numbers are limited.
_MAX_DOTS = 1000
_MESH_CELLS = 22


def fit_surface(fit: LinearModelFit, model: SmoothModel | None, context: DrawContext) -> Figure:
    """Without a model, each point stands on a line down to the floor."""
    problem = fit.problem
    if problem.predicts_height:
        return Figure(note="This view needs two features. Set Predict to each point's value.")
    training = problem.training
    low, high = marks.value_range(training)
    margin = (high - low) / 2
    plot = SurfacePlot(Bounds.around(training.xy, margin=0.2), low - margin, high + margin)

    dot_rows = marks.evenly_spaced_rows(len(training), _MAX_DOTS)
    line_rows = dot_rows[marks.evenly_spaced_rows(len(dot_rows), MAX_RESIDUALS)]
    line_xy = training.xy[line_rows]
    line_tops = plot.to_3d(line_xy, training.values[line_rows])
    figure_marks: list[Mark] = []
    if model is None:
        lines = segments_between(line_tops, plot.to_3d(line_xy, plot.low))
        figure_marks.append(Curve(lines, "frame", width=0.45, dashed=True))
    else:
        figure_marks.append(_mesh(problem, model, plot))
        predicted = model.predict(problem.inputs[line_rows])
        lines = segments_between(line_tops, plot.to_3d(line_xy, predicted))
        figure_marks.append(Curve(lines, "residual", width=0.65, legend="residuals"))

    dots = marks.point_dots(training, "value", dot_rows)
    positions = plot.to_3d(training.xy[dot_rows], training.values[dot_rows])
    figure_marks.append(replace(dots, positions=positions, rows=fit.points.training_rows[dot_rows]))
    hovered = marks.hovered_row(fit.points, context)
    if hovered is not None:
        figure_marks += marks.highlight(plot.to_3d(training.xy[hovered], training.values[hovered]))
    names = [training.x_name or "x₁", training.y_name or "x₂", training.value_name or "y"]
    return plot.figure(figure_marks, names)


def _mesh(problem: LeastSquaresProblem, model: SmoothModel, plot: SurfacePlot) -> Polygons:
    """The surface, coloured on the same scale as the points."""
    heights = problem.sample(model, *plot.axes(_MESH_CELLS))
    low, high = marks.value_range(problem.training)
    shades = marks.shades(cell_corners(heights).mean(axis=0), low, high)
    return plot.mesh(heights, "value", shades, opacity=0.5)
