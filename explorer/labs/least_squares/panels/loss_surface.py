"""The loss over two weights as a bowl or valley in 3-D, with the paths that run down it."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Figure, Mark
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.surface_plot import MAX_ELEVATION, SurfacePlot, surface_grid
from explorer.labs.common.trajectories import thin_steps, trajectory_marks
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_frame import (
    is_trough,
    natural_radius,
    visible_routes,
    weight_frame,
)
from explorer.labs.least_squares.panels.weight_plane import WeightPlane, weight_plane
from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats

_MAX_CORRELATION = 0.5  # of two weights' features; above it, the valley runs too far askew
_SWAP_RATIO = 2.0  # of curvatures; well over 1, so that a round bowl's axes never swap by rounding
_MAX_WALL_RATIO = 5.0  # a valley's sides are drawn at most this many times as high as its ends
_WALLS_OVER_START = 1.4  # in loss above the least
_FLOOR_BEYOND_START = 1.25
_MIN_FLOOR_BEYOND = 1.02  # what a drag may bring that down to, before the floor widens
_MAX_FLOOR_LENGTH = 3.0  # in sizes of the weights, or in lengths of a run along the valley
# A start that is already at the bottom gives no scale. The walls then rise by these shares of the
# least loss, or of the loss at w = 0.
_MIN_RISE_OVER_BEST = 0.05
_MIN_RISE_OVER_ZERO = 1e-8

# The camera looks along the valley. It must be higher to see into a round bowl.
_AZIMUTH = -72.0
_VALLEY_ELEVATION = 28.0
_OPACITY = 0.8  # a path behind the near wall shows faintly
_SHADE_RANGE = (0.78, 0.12)  # shares of the ramp: deepest at the bottom


@dataclass(frozen=True, eq=False)
class _Floor:
    """Coordinates for a plane of weights, in which x runs across the valley and y along it."""

    plane: WeightPlane
    matrix: Floats  # (2, 2): from the plane's coordinates to the floor's
    names: tuple[str, str]
    is_shared: bool = False  # whether these are the sheared axes of weight space

    def project(self, weights: Floats) -> Floats:
        return self.plane.project(weights) @ self.matrix.T

    def weights_at(self, positions: Floats) -> Floats:
        return self.plane.weights_at(positions @ np.linalg.inv(self.matrix).T)

    def rises(self, bowl: Bowl) -> Floats:
        """How much the loss rises one unit from the bottom, along x and along y."""
        moves = np.linalg.inv(self.matrix).T @ self.plane.axes
        return np.sum((moves @ bowl.factor[:, :-1].T) ** 2, axis=1)


def loss_surface(fit: LinearModelFit, context: DrawContext) -> Figure:
    bowl = fit.problem.bowl
    plane = weight_plane(fit)
    if plane.is_line:
        return Figure(note="One weight makes a parabola. Turn on the intercept for a bowl.")
    framed = fit.framed_fit
    floor = _floor_for(plane, framed.problem.bowl)
    across, along = floor.rises(framed.problem.bowl)
    wall_ratio = _MAX_WALL_RATIO
    if across < _MAX_WALL_RATIO * along:
        wall_ratio = max(across / along, 1.0)
    trajectories = fit.trajectories(context)
    frame = weight_frame(fit, has_routes=bool(trajectories))
    if frame.shear:  # side by side, two different sums would look like two different losses
        floor = _Floor(frame.plane, np.eye(2), frame.plane.labels, is_shared=True)
    start_and_best = floor.project(np.array([fit.my_weights, fit.problem.best.weights]))
    if trajectories:
        bounds = _widened(_floor_bounds(framed, floor, wall_ratio), start_and_best)
    else:
        bounds = _widened(_bottom_bounds(framed, floor, wall_ratio), start_and_best[1:])
    losses = bowl.value(floor.weights_at(surface_grid(bounds)))
    plot = SurfacePlot(bounds, bowl.min_loss, float(losses.max()))
    if not (bounds.drawable and np.isfinite(plot.high)):
        return Figure(note="These weights are too large or too small to draw. Scale the features.")

    depths = np.interp(plot.levels, [plot.low, plot.high], _SHADE_RANGE)
    surface = plot.surface(losses, "loss", marks.shades(depths, 0, 1))
    figure_marks: list[Mark] = [replace(surface, opacity=_OPACITY), plot.contour_lines(losses)]
    for trajectory in reversed(trajectories):
        positions = _path_positions(thin_steps(trajectory.path), floor, bowl, plot)
        figure_marks += trajectory_marks(trajectory, positions)
    if Layers.BEST in context:
        bottom = plot.to_3d(start_and_best[1:], bowl.min_loss)
        figure_marks.append(Dots(bottom, "ink", shape="cross"))
    elevation = np.interp(wall_ratio, [1, _MAX_WALL_RATIO], [MAX_ELEVATION, _VALLEY_ELEVATION])
    camera = (_AZIMUTH, float(elevation))
    return plot.figure(figure_marks, [*floor.names, "loss"], plane.note, camera)


def _floor_for(plane: WeightPlane, bowl: Bowl) -> _Floor:
    """The plane's own axes, unless the valley is askew. Then x is a sum that is level along it."""
    hessian = plane.axes @ bowl.hessian @ plane.axes.T
    curvatures = hessian.diagonal()
    steep = 1 if curvatures[1] > _SWAP_RATIO * curvatures[0] else 0
    flat = 1 - steep
    matrix = np.eye(2)[[steep, flat]]
    across_name = plane.labels[steep]
    if abs(hessian[0, 1]) > _MAX_CORRELATION * np.sqrt(curvatures.clip(min=0)).prod() > 0:
        shear = hessian[0, 1] / curvatures[steep]
        matrix[0, flat] = shear
        sign = "+" if shear > 0 else "−"
        across_name += f" {sign} {formatting.number(abs(shear), 3)} × {plane.labels[flat]}"
    return _Floor(plane, matrix, (across_name, plane.labels[flat]))


def _floor_bounds(fit: LinearModelFit, floor: _Floor, wall_ratio: float) -> Bounds:
    """A rectangle about the best weights that holds the start."""
    bowl = fit.problem.bowl
    start, best = floor.project(np.array([fit.my_weights, fit.problem.best.weights]))
    rises = floor.rises(bowl)
    start_rise = float(bowl.value(floor.weights_at(start))) - bowl.min_loss
    rise_at_ends = rises[1] * (_FLOOR_BEYOND_START * (start[1] - best[1])) ** 2
    rise = max(
        _WALLS_OVER_START * start_rise,
        wall_ratio * rise_at_ends,
        _MIN_RISE_OVER_BEST * bowl.min_loss,
        _MIN_RISE_OVER_ZERO * float(bowl.value(np.zeros(bowl.weight_count))),
    )
    return _rectangle(fit, floor, rise or 1.0, wall_ratio, np.abs([start, best]).max())


def _bottom_bounds(fit: LinearModelFit, floor: _Floor, wall_ratio: float) -> Bounds:
    """With no path to hold, it keeps near the best weights, where the valley's floor curves."""
    best = floor.project(fit.problem.best.weights)
    rise = wall_ratio * natural_radius(fit.problem) ** 2
    return _rectangle(fit, floor, rise or 1.0, wall_ratio, np.abs(best).max())


def _rectangle(
    fit: LinearModelFit, floor: _Floor, rise: float, wall_ratio: float, weight_size: float
) -> Bounds:
    """About the best weights, as far as the loss needs to rise this much at the valley's sides.

    It is cut short if the valley is level and so has no end, or if it would dwarf a run.
    """
    problem = fit.problem
    unit_rises = floor.rises(problem.bowl) * [1, wall_ratio]
    with np.errstate(divide="ignore", over="ignore"):
        half_sizes = np.sqrt(rise / unit_rises)
    if fit.routes and floor.is_shared:
        reach = fit.memoized("reach along the valley", None, lambda: _reach_along(fit, floor))
        half_sizes[1] = min(half_sizes[1], _MAX_FLOOR_LENGTH * reach or np.inf)
    elif fit.routes or is_trough(problem):
        weight_size = max(weight_size, np.nan_to_num(half_sizes[0], posinf=1.0))
        half_sizes = half_sizes.clip(max=_MAX_FLOOR_LENGTH * weight_size)
    return Bounds.centred(floor.project(problem.best.weights), 2 * half_sizes)


def _reach_along(fit: LinearModelFit, floor: _Floor) -> float:
    """How far along the valley the routes get from the best weights."""
    positions = floor.project(np.vstack(visible_routes(fit)))
    best = floor.project(fit.problem.best.weights)
    return float(np.abs(positions - best)[:, 1].max())


def _widened(bounds: Bounds, positions: Floats) -> Bounds:
    """About the same centre, to hold (n, 2) positions that a drag may have taken outside."""
    needed = 2 * _MIN_FLOOR_BEYOND * np.abs(positions - bounds.centre).max(axis=0)
    return Bounds.centred(bounds.centre, np.maximum(bounds.size, needed))


def _path_positions(path: Floats, floor: _Floor, bowl: Bowl, plot: SurfacePlot) -> Floats:
    """A path on the surface. Steps that lie wholly beyond the floor are left out."""
    shadow = floor.project(path)
    losses = bowl.value(floor.weights_at(shadow))
    inside = np.pad(plot.bounds.contains(shadow), 1)
    kept = inside[:-2] | inside[1:-1] | inside[2:]
    return np.where(kept[:, None], plot.to_3d(shadow, losses), np.nan)
