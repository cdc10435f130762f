"""The loss over the weights: a parabola or contours, with the paths that cross it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Edit, Figure, Handle, Labels, Mark
from explorer.core.points import Points
from explorer.labs.common import marks
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.run_views import LOSS_BAR
from explorer.labs.common.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.labs.least_squares import covariance
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.loss_contours import loss_contours
from explorer.labs.least_squares.panels.weight_frame import weight_frame
from explorer.labs.least_squares.panels.weight_plane import WeightPlane, weight_plane
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats

_PARABOLA_SAMPLES = 300
_HANDLE_STEPS = 150  # at least, across the view; a drag snaps to them and so gives round weights

# The steps of each route that the contours' values keep clear of. The early ones move most.
_AVOIDED_STEPS = np.geomspace(1, 10_000, 36).astype(int)
_AVOIDED_PER_ARROW = 8  # places along each of the Hessian's axes

# Lengths, as shares of the view's size.
_AXIS_ARROW_LENGTH = 0.3
_AXIS_FLIP_MARGIN = 0.05  # keeps an arrow from flipping back and forth in a centred view
_FAN_HEIGHT = 0.2  # over a parabola, the arrows are stacked or they would overlap
_GRADIENT_LENGTH = 0.2  # its true length is in other units than the weights
_LABEL_DROP = 0.055  # under a parabola's lowest point, where no path goes

_MIN_FAN_LENGTH = 0.08  # of its longest arrow, as a share of the view
_FAN_MAGNIFICATIONS = (1, 3, 10, 30, 100, 300, 1000)
_MIN_AXIS_RATIO = 0.35  # of the shorter axis's arrow to the longer's, so that it can be seen


def weight_space(
    fit: LinearModelFit, context: DrawContext, fan_steps: Floats | None = None
) -> Figure:
    """`fan_steps` has one row per step from the leading weights: the mean, then each batch's."""
    problem = fit.problem
    trajectories = fit.trajectories(context)
    frame = weight_frame(fit, has_routes=bool(trajectories))
    plane = frame.plane
    bounds = context.ranges.get(Panels.WEIGHTS, frame.bounds)
    position_of = partial(_position, plane, problem.bowl)
    note = plane.note

    shows_axes = Layers.AXES in context and not plane.is_line
    axis_arrows = list(_axis_arrows(fit, plane, bounds)) if shows_axes else []

    figure_marks: list[Mark] = []
    if plane.is_line:
        figure_marks += _parabola(problem.bowl, bounds, trajectories)
    else:
        ends = [arrow.positions for arrow in axis_arrows]
        shafts = [np.linspace(tail, tip, _AVOIDED_PER_ARROW) for tail, tip in ends]
        avoid = np.vstack([_route_positions(fit, plane), *shafts])
        figure_marks += loss_contours(fit, frame, bounds, avoid)
    figure_marks += axis_arrows
    wants_covariance = Layers.COVARIANCE in context and not problem.predicts_height
    shows_covariance = wants_covariance and covariance.shapes_the_contours(problem)
    if shows_covariance:
        figure_marks += covariance.weight_space_ellipse(problem, plane, bounds)
    elif wants_covariance:
        note += "The covariance shapes these contours only for a plane with an intercept. "
    shows_gradient = Layers.GRADIENT in context and bool(trajectories)
    has_right_angles = shows_axes or shows_covariance or (shows_gradient and not plane.is_line)
    if has_right_angles and not frame.equal_axes:
        note += "The axes are stretched, so right angles look skewed. "
    if fit.routes and len(problem.features) > 2:
        note += "Paths are projected onto it. "
    best_position = position_of(problem.best.weights)
    if Layers.BEST in context or Layers.MINE in context:
        figure_marks += _level_floor(problem, best_position, bounds)
    if Layers.BEST in context:
        figure_marks += _optimum(problem, plane, best_position, bounds)
    if shows_gradient:
        figure_marks += _gradient_arrow(problem.bowl, plane, trajectories[0].current, bounds)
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
        aspect=1.0 if frame.equal_axes else None,
        shows_angles=frame.equal_axes and (has_right_angles or _shows_right_angles(fit)),
        colour_bar=None if plane.is_line else LOSS_BAR,
        note=note,
    )


def _shows_right_angles(fit: LinearModelFit) -> bool:
    """Steps leave their contours at one, and the shortest of many solutions makes one."""
    problem = fit.problem
    return len(problem.features) == 2 and bool(fit.routes or not problem.has_unique_solution)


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


def _route_positions(fit: LinearModelFit, plane: WeightPlane) -> Floats:
    """The start, and some steps of each whole run."""
    steps = [path[_AVOIDED_STEPS.clip(max=len(path) - 1)] for path, _ in fit.routes]
    return plane.project(np.vstack([fit.my_weights, *steps]))


def _axis_arrows(fit: LinearModelFit, plane: WeightPlane, bounds: Bounds) -> Iterator[Arrow]:
    """The Hessian's eigenvectors, which point into the view, labelled with their eigenvalues."""
    unsheared = weight_plane(fit)
    ellipse = unsheared.contour_shape(fit.problem.bowl)
    centre = plane.project(fit.problem.best.weights)
    directions = ellipse.axes.T @ unsheared.axes @ plane.coordinates.T
    ratios = ellipse.radii / ellipse.radii[0]
    inward = (bounds.centre - centre) / bounds.size
    for curvature, direction, ratio in zip(ellipse.curvatures, directions, ratios, strict=True):
        in_view = direction / bounds.size
        in_view /= np.hypot(*in_view)
        if inward @ in_view < -_AXIS_FLIP_MARGIN:
            in_view = -in_view
        arrow = in_view * bounds.size * max(ratio, _MIN_AXIS_RATIO) * _AXIS_ARROW_LENGTH
        text = f"curvature {formatting.number(max(curvature, 0), 4)}"
        yield Arrow(np.array([centre, centre + arrow]), "ink", width=0.5, text=text)


def _gradient_arrow(
    bowl: Bowl, plane: WeightPlane, weights: Floats, bounds: Bounds
) -> Iterator[Arrow]:
    """The gradient's direction. Over a parabola, that is to the left or to the right."""
    direction = np.zeros(2)
    direction[: len(plane.axes)] = plane.coordinates @ bowl.gradient(weights)
    length = np.hypot(*direction / bounds.size)
    if 0 < length < np.inf:
        tail = _position(plane, bowl, weights)
        tip = tail + _GRADIENT_LENGTH * direction / length
        yield Arrow(np.array([tail, tip]), "ink", width=0.8, text="gradient's direction")


def _has_level_floor(problem: LeastSquaresProblem) -> bool:
    """Whether there are two features, which are dependent."""
    return problem.best.null_space.shape == (2, 1) and not problem.ridge


def _level_floor(problem: LeastSquaresProblem, best: Floats, bounds: Bounds) -> Iterator[Mark]:
    """The line of weights that are all equally good, if there is one."""
    if _has_level_floor(problem):
        solutions = marks.line_through(bounds, best, problem.best.null_space[:, 0])
        yield Curve(solutions, "ink", width=0.6, legend="all as good")


def _optimum(
    problem: LeastSquaresProblem, plane: WeightPlane, position: Floats, bounds: Bounds
) -> Iterator[Mark]:
    """The best weights: of many, the shortest."""
    if _has_level_floor(problem):
        legend = "shortest in scaled units" if problem.scaled else "shortest"
        yield Curve(np.array([[0, 0], position]), "muted", width=0.5, dashed=True, legend=legend)
    yield Dots(position[None], "ink", shape="cross")
    drop = _LABEL_DROP * bounds.size[1] if plane.is_line else 0
    yield Labels(position[None] - [0, drop], "ink", texts=["w*"], centred=plane.is_line)


def _fan(plane: WeightPlane, position: Floats, steps: Floats, bounds: Bounds) -> Iterator[Arrow]:
    """An arrow for each step. The first, which is the mean, is drawn on top."""
    tails = np.tile(position, (len(steps), 1))
    if plane.is_line:
        tails[:, 1] += _FAN_HEIGHT * bounds.size[1] * np.arange(len(steps)) / len(steps)
        moves = steps * [1.0, 0.0]
    else:
        moves = steps @ plane.coordinates.T
    factor = _fan_magnification(moves, bounds)
    suffix = f" (×{factor})" if factor > 1 else ""
    mean, *batches = np.stack([tails, tails + factor * moves], axis=1)
    for batch in reversed(batches):
        yield Arrow(batch, "batch", width=0.6, legend=f"batches{suffix}")
    yield Arrow(mean, "ink", width=0.6, legend=f"mean{suffix}")


def _fan_magnification(moves: Floats, bounds: Bounds) -> int:
    """The least that lets the arrows be told apart. Steps that are all but zero stay so."""
    longest = np.hypot(*(moves / bounds.size).T).max()
    return next((each for each in _FAN_MAGNIFICATIONS if each * longest >= _MIN_FAN_LENGTH), 1)


def _my_weights(
    problem: LeastSquaresProblem, plane: WeightPlane, position: Floats, bounds: Bounds
) -> Mark:
    if len(problem.features) > 2:  # a handle would turn the plane that it slides in
        return Dots(position[None], "mine", shape="ring")
    spacing = 10.0 ** np.floor(np.log10(bounds.size[: len(plane.axes)] / _HANDLE_STEPS))
    move = partial(_move_my_weights, plane, problem.to_user, spacing)
    return Handle(position, "mine", move=move, help="Drag to choose the weights.")


def _move_my_weights(
    plane: WeightPlane,
    to_user: Floats,
    spacing: Floats,
    lab: LeastSquaresLab[Any],
    points: Points,
    position: Floats,
) -> Edit:
    in_plane = position[: len(plane.axes)]  # over a parabola, the height does not matter
    snapped = np.round(in_plane / spacing) * spacing
    return {"start": to_user @ plane.weights_at(snapped)}
