"""The loss over the weights: a parabola or contours, with the paths that cross it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Edit, Figure, Handle, Labels, Mark, join_lines
from explorer.core.points import Points
from explorer.labs.common import marks
from explorer.labs.common.names import Layers, Panels
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.weight_bounds import weight_space_bounds
from explorer.labs.least_squares.panels.weight_plane import (
    Ellipse,
    WeightPlane,
    unit_circle,
    weight_plane,
)
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.least_squares.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats

_PARABOLA_SAMPLES = 120
_SHADING_SAMPLES = 72  # along each side
_HANDLE_STEPS = 150  # at least, across the view; a drag snaps to them and so gives round weights

# Lengths, as shares of the view's size. The contours lie closest together near the optimum.
_CONTOUR_RADII = [0.05 * ring**1.4 for ring in range(1, 13)]
_CONTOUR_CIRCLES = join_lines([radius * unit_circle(96) for radius in _CONTOUR_RADII])
_SHADING_SIZE = 2.6  # equal axes can make a pane show much more than its bounds
_SHADING_RADIUS = 0.6  # where the shading has faded out
_AXIS_ARROW_LENGTH = 0.3
_AXIS_FLIP_MARGIN = 0.05  # keeps an arrow from flipping back and forth in a centred view
_FAN_HEIGHT = 0.2  # over a parabola, the arrows are stacked or they would overlap

_MIN_AXIS_RATIO = 0.35  # of the shorter axis's arrow to the longer's, so that it can be seen


def weight_space(
    fit: LinearModelFit, context: DrawContext, fan_steps: Floats | None = None
) -> Figure:
    """`fan_steps` has one row per step from the leading weights: the mean, then each batch's."""
    problem = fit.problem
    trajectories = fit.trajectories(context)
    plane = weight_plane(fit)
    bounds = context.ranges.get(Panels.WEIGHTS)
    if bounds is None:
        bounds = weight_space_bounds(fit, plane, has_paths=bool(trajectories))
    position_of = partial(_position, plane, problem.bowl)

    figure_marks: list[Mark] = []
    if plane.is_line:
        figure_marks += _parabola(problem.bowl, bounds, trajectories)
    else:
        figure_marks += _contours(problem, plane, bounds, context)
    if Layers.BEST in context:
        figure_marks += _optimum(problem, position_of(problem.best.weights), bounds)
    for trajectory in reversed(trajectories):
        figure_marks += trajectory_marks(trajectory, position_of(thin_steps(trajectory.path)))
    if fan_steps is not None:
        figure_marks += _fan(plane, position_of(trajectories[0].current), fan_steps, bounds)
    if Layers.MINE in context:
        figure_marks.append(_my_weights(problem, plane, position_of(fit.my_weights), bounds))
    return Figure(
        marks=figure_marks,
        bounds=bounds,
        labels=plane.labels,
        aspect=None if plane.is_line else 1.0,
        note=plane.note,
    )


def _position(plane: WeightPlane, bowl: Bowl, weights: Floats) -> Floats:
    """Where weights of shape (..., d) are drawn: on the parabola, or in the plane."""
    if plane.is_line:
        return np.stack([weights[..., 0], bowl.value(weights)], axis=-1)
    return plane.project(weights)


def _parabola(bowl: Bowl, bounds: Bounds, trajectories: Sequence[Trajectory]) -> Iterator[Mark]:
    """The loss of a single weight, and its tangent at the leading weight."""
    samples = np.linspace(bounds.left, bounds.right, _PARABOLA_SAMPLES)[:, None]
    yield Curve(np.column_stack([samples, bowl.value(samples)]), "loss")
    if trajectories:
        weights = trajectories[0].current
        contact = np.array([weights[0], bowl.value(weights)])
        slope = bowl.gradient(weights)[0]
        half_tangent = np.array([1.0, slope]) * bounds.size[0] / 7
        tangent = np.array([contact - half_tangent, contact + half_tangent])
        yield Curve(tangent, "ink", width=0.6, dashed=True, legend="tangent")


def _contours(
    problem: LeastSquaresProblem, plane: WeightPlane, bounds: Bounds, context: DrawContext
) -> Iterator[Mark]:
    """Exact ellipses about the optimum, over shading. A level loss has none."""
    ellipse = plane.contour_shape(problem.bowl)
    if not ellipse.curvatures[1] > 0:
        return
    centre = plane.project(problem.best.weights)
    yield _shading(ellipse, centre, bounds)
    circle_to_ellipse = bounds.size.max() * ellipse.radii * ellipse.axes
    yield Curve(_CONTOUR_CIRCLES @ circle_to_ellipse.T + centre, "loss", width=0.33)
    if Layers.AXES in context:
        yield from _axis_arrows(ellipse, centre, bounds)


def _shading(ellipse: Ellipse, centre: Floats, bounds: Bounds) -> Mark:
    """It is strongest at the optimum, and even along each contour."""
    size = bounds.size.max()
    area = Bounds.centred(bounds.centre, [_SHADING_SIZE * size] * 2)
    xs, ys = marks.grid_axes(area, _SHADING_SAMPLES, _SHADING_SAMPLES)
    ellipse_to_circle = ellipse.axes / ellipse.radii / size
    from_x = np.outer(ellipse_to_circle[0], xs - centre[0])
    from_y = np.outer(ellipse_to_circle[1], ys - centre[1])
    offsets = from_x[:, None, :] + from_y[:, :, None]  # (2, rows, columns)
    radii = np.sqrt((offsets**2).sum(axis=0))
    return marks.heatmap(area, "loss", marks.shades(-radii, -_SHADING_RADIUS, 0))


def _axis_arrows(ellipse: Ellipse, centre: Floats, bounds: Bounds) -> Iterator[Arrow]:
    """The Hessian's eigenvectors, which point into the view, labelled with their eigenvalues."""
    ratios = ellipse.radii / ellipse.radii[0]
    for curvature, axis, ratio in zip(ellipse.curvatures, ellipse.axes.T, ratios, strict=True):
        points_inward = (bounds.centre - centre) @ axis > -_AXIS_FLIP_MARGIN * bounds.size.max()
        direction = axis if points_inward else -axis
        arrow = direction * max(ratio, _MIN_AXIS_RATIO) * bounds.size.min() * _AXIS_ARROW_LENGTH
        text = f"curvature {formatting.number(max(curvature, 0), 4)}"
        yield Arrow(np.array([centre, centre + arrow]), "ink", width=0.5, text=text)


def _optimum(problem: LeastSquaresProblem, position: Floats, bounds: Bounds) -> Iterator[Mark]:
    """The best weights and, if two features are dependent, the line of equally good ones."""
    null_space = problem.best.null_space
    if null_space.shape == (2, 1) and not problem.ridge:
        solutions = marks.line_through(bounds, position, null_space[:, 0])
        yield Curve(solutions, "ink", width=0.6, legend="all as good")
        legend = "shortest in scaled units" if problem.scaled else "shortest"
        yield Curve(np.array([[0, 0], position]), "muted", width=0.5, dashed=True, legend=legend)
    yield Dots(position[None], "ink", shape="cross")
    yield Labels(position[None], "ink", texts=["w*"])


def _fan(plane: WeightPlane, position: Floats, steps: Floats, bounds: Bounds) -> Iterator[Arrow]:
    """An arrow for each step. The first, which is the mean, is drawn on top."""
    tails = np.tile(position, (len(steps), 1))
    if plane.is_line:
        tails[:, 1] += _FAN_HEIGHT * bounds.size[1] * np.arange(len(steps)) / len(steps)
        tips = tails + steps * [1.0, 0.0]
    else:
        tips = tails + steps @ plane.axes.T
    mean, *batches = np.stack([tails, tips], axis=1)
    for batch in reversed(batches):
        yield Arrow(batch, "batch", width=0.6, legend="batches")
    yield Arrow(mean, "ink", width=0.6, legend="mean")


def _my_weights(
    problem: LeastSquaresProblem, plane: WeightPlane, position: Floats, bounds: Bounds
) -> Mark:
    if len(problem.features) > 2:  # a handle would turn the plane that it slides in
        return Dots(position[None], "mine", shape="ring")
    spacing = 10.0 ** np.floor(np.log10(bounds.size[0] / _HANDLE_STEPS))
    move = partial(_move_my_weights, plane, problem.to_user, spacing)
    return Handle(position, "mine", move=move, help="Drag to choose the weights.")


def _move_my_weights(
    plane: WeightPlane,
    to_user: Floats,
    spacing: float,
    lab: LeastSquaresLab[Any],
    points: Points,
    position: Floats,
) -> Edit:
    in_plane = position[: len(plane.axes)]  # over a parabola, the height does not matter
    snapped = np.round(in_plane / spacing) * spacing
    return {"start": to_user @ plane.weights_at(snapped)}
