"""The axes and bounds of weight space, chosen so that closed contours and every route show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_plane import WeightPlane, weight_plane
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.bowl import Bowl, loss_scale
from explorer.maths.numerics.arrays import Floats

# A contour's elongation is its length over its width. Past this it reads as a pair of stripes.
_MAX_ELONGATION = 9.0
_MAX_TROUGH_ELONGATION = 1e9  # a level valley's contours never close; this keeps them finite

# A contour's radius is √(loss − least loss). The one that must close in the view has this share
# of the routes' greatest radius: less in a narrow valley, where the routes would shrink beside it.
_MIN_CLOSED_SHARE = 0.15
_MAX_CLOSED_SHARE = 0.5
_MIN_ROUTE_RADIUS = 0.5  # in natural radii, for a route that never leaves the best weights
_DIVERGENCE_RADIUS = 3.0  # a diverging run is followed to this many times its first radius

_MARGIN = 0.09
_MAX_COORDINATE = 1e140  # bounds beyond this could not be drawn
_PARABOLA_HALF_WIDTH = 1.45  # times the distance to the start
_MIN_PARABOLA_DISTANCE = 0.3  # as a share of the best weight
_ROOM_BELOW_ZERO = 0.12  # under the parabola, as a share of its height


@dataclass(frozen=True, eq=False)
class WeightFrame:
    plane: WeightPlane
    bounds: Bounds
    optimum: Floats  # where the best weights were when the bounds were chosen
    shear: float = 0.0  # the horizontal axis is the first weight plus this times the second
    equal_axes: bool = False  # whether the contours are round enough to show in their true shape


def weight_frame(fit: LinearModelFit, *, has_routes: bool) -> WeightFrame:
    """It suits whole runs, and is that of the press during a gesture, so the axes hold still."""
    framed = fit.framed_fit
    frame = framed.memoized(
        "weight frame",
        has_routes,
        lambda: frame_around(framed, visible_routes(framed) if has_routes else []),
    )
    if framed is fit:
        return frame
    return replace(frame, plane=_sheared(weight_plane(fit), fit.problem, frame.shear))


def unit_contour(bowl: Bowl, plane: WeightPlane) -> Floats | None:
    """The (2, 2) matrix that takes the unit circle, as rows, to the contour of radius 1.

    That contour is centred on the origin here. A level loss has none.
    """
    factor = _factor(bowl, plane)
    norms = np.hypot.reduce(factor, axis=0)
    if not norms.any():
        return None
    norms = np.where(norms > 0, norms, norms.max())  # dividing by them keeps the SVD accurate
    _, singular_values, directions = np.linalg.svd(factor / norms)
    singular_values = singular_values.clip(min=singular_values[0] / _MAX_TROUGH_ELONGATION)
    return directions / singular_values[:, None] / norms


def _factor(bowl: Bowl, plane: WeightPlane) -> Floats:
    """A matrix of two columns, which takes a move from the best weights to one of its radius."""
    factor = bowl.factor[:, :-1] @ plane.axes.T
    return np.vstack([factor, np.zeros(2)])  # so that even one point gives two rows


def frame_around(fit: LinearModelFit, routes: Sequence[Floats]) -> WeightFrame:
    """It holds the best weights, and these (steps, d) routes. Its axes do not depend on them."""
    problem = fit.problem
    plane = weight_plane(fit)
    best = problem.best.weights
    waypoints = np.vstack([best, *routes])
    if plane.is_line:
        return WeightFrame(plane, _parabola_bounds(fit, waypoints[:, 0]), best)
    contour = unit_contour(problem.bowl, plane)
    if contour is None or is_trough(problem):
        return _trough_frame(plane, waypoints)

    elongation = float(np.linalg.cond(contour))
    shear = 0.0
    if np.linalg.cond(contour / _half_sizes(contour)) > _MAX_ELONGATION:
        shear = _shear(problem.bowl, plane)
        plane = _sheared(plane, problem, shear)
        contour = contour @ np.array([[1, 0], [shear, 1]])

    positions = plane.project(waypoints)
    radius = natural_radius(problem)
    if routes:
        moves = (positions - positions[0]) @ _factor(problem.bowl, plane).T
        farthest = np.hypot.reduce(moves, axis=1).max()
        share = np.clip(elongation**-0.5, _MIN_CLOSED_SHARE, _MAX_CLOSED_SHARE)
        radius = max(share * farthest, _MIN_ROUTE_RADIUS * radius)
    corners = positions[0] + np.outer([-radius, radius], _half_sizes(contour))
    bounds = _around(np.vstack([positions, corners]))
    return WeightFrame(plane, bounds, positions[0], shear, equal_axes=elongation <= _MAX_ELONGATION)


def is_trough(problem: LeastSquaresProblem) -> bool:
    """Whether the loss curves in at most one direction, so that no contour closes."""
    return problem.best.rank < 2 and not problem.ridge


def _trough_frame(plane: WeightPlane, waypoints: Floats) -> WeightFrame:
    """The best weights are the nearest to zero, so zero is in view too."""
    positions = plane.project(np.vstack([waypoints, np.zeros_like(plane.origin)]))
    reach = np.abs(positions - positions[0]).max() or 1.0
    corners = positions[0] + np.array([[-reach], [reach]])
    return WeightFrame(plane, _around(corners), positions[0], equal_axes=True)


def _half_sizes(contour: Floats) -> Floats:
    """Half the width and half the height of the box around a `unit_contour`."""
    return np.hypot.reduce(contour, axis=0)


def natural_radius(problem: LeastSquaresProblem) -> float:
    """The radius at which predictions stray from the best ones by the targets' own spread."""
    count = len(problem.targets)
    return problem.target_spread * math.sqrt(count * loss_scale(problem.loss, count))


def visible_routes(fit: LinearModelFit) -> list[Floats]:
    """All of each route but a diverging one, of which only the first steps can be shown."""
    bowl = fit.problem.bowl
    first_rise = max(float(bowl.value(fit.my_weights)) - bowl.min_loss, 0.0)
    highest = bowl.min_loss + _DIVERGENCE_RADIUS**2 * first_rise
    routes = [fit.my_weights[None]]
    for path, diverged in fit.routes:
        routes.append(path[bowl.value(path) <= highest] if diverged else path)
    return routes


def _shear(bowl: Bowl, plane: WeightPlane) -> float:
    """A round number that sets the contours nearly upright. With an intercept, it is near x̄."""
    (first, overlap), (_, rest) = np.linalg.qr(_factor(bowl, plane), mode="r")
    decimals = -math.floor(math.log10(abs(rest / first) or 1.0))
    return round(float(overlap / first), decimals)


def _sheared(plane: WeightPlane, problem: LeastSquaresProblem, shear: float) -> WeightPlane:
    if not shear:
        return plane
    first, second = plane.labels
    factor = formatting.number_within(shear, 0.0)
    label = formatting.sum_of_terms(["1", factor], [first, second])
    if len(problem.features) == 2 and problem.features.intercept:
        label += f" = f({factor})"
    note = f"{plane.note}On plain {first} and {second}, the contours would look like stripes. "
    axes = np.array([[1, 0], [-shear, 1]]) @ plane.axes
    coordinates = np.array([[1, shear], [0, 1]]) @ plane.coordinates
    return WeightPlane(plane.origin, axes, coordinates, (label, second), note)


def _parabola_bounds(fit: LinearModelFit, weights: Floats) -> Bounds:
    """`weights` begins with the best one."""
    bowl = fit.problem.bowl
    best = weights[0]
    steepness = np.hypot.reduce(bowl.factor[:, 0])
    natural = natural_radius(fit.problem) / steepness if steepness else 1.0
    distance = max(
        abs(fit.my_weights[0] - best),
        _MIN_PARABOLA_DISTANCE * abs(best),
        _MIN_ROUTE_RADIUS * natural,
    )
    half_width = max(_PARABOLA_HALF_WIDTH * distance, (1 + _MARGIN) * np.abs(weights - best).max())
    top = float(bowl.value(np.array([best + half_width]))) or 1.0
    corners = [(best - half_width, -_ROOM_BELOW_ZERO * top), (best + half_width, top)]
    return _around(np.array(corners), margin=0.0)


def _around(positions: Floats, margin: float = _MARGIN) -> Bounds:
    drawable = np.nan_to_num(positions).clip(-_MAX_COORDINATE, _MAX_COORDINATE)
    return Bounds.around(drawable, margin)
