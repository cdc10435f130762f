"""Which part of weight space to show."""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_plane import WeightPlane

# The view is sized by the distance from the start to the best weights. A start that is already
# there would give it no size, so the distance is at least this share of the best weights.
_MIN_RELATIVE_DISTANCE = 0.3
# Beyond these, the view's bounds could not be drawn.
_MIN_DISTANCE = 1e-90
_MAX_DISTANCE = 1e140

# Sizes and margins, in multiples of that distance.
_PARABOLA_HALF_WIDTH = 1.45
_SIZE_WITHOUT_PATHS = 2.6
_MARGIN_AROUND_PATH = 0.14
_MARGIN_AROUND_BEST = 0.32

_ROOM_BELOW_ZERO = 0.12  # under the parabola, as a share of its height


def weight_space_bounds(fit: LinearModelFit, plane: WeightPlane, *, has_paths: bool) -> Bounds:
    """They depend on the start and not on the path, so the axes hold still while η changes."""
    bowl = fit.problem.bowl
    start, best = plane.project(np.array([fit.my_weights, fit.problem.best.weights]))
    distance = max(np.abs(best - start).max(), _MIN_RELATIVE_DISTANCE * np.abs(best).max()) or 1.0
    distance = float(np.clip(distance, _MIN_DISTANCE, _MAX_DISTANCE))
    if plane.is_line:
        left = float(best[0]) - _PARABOLA_HALF_WIDTH * distance
        right = float(best[0]) + _PARABOLA_HALF_WIDTH * distance
        top = float(bowl.value(np.array([right]))) or 1.0
        return Bounds(left, right, -_ROOM_BELOW_ZERO * top, top)
    if not has_paths:
        size = _SIZE_WITHOUT_PATHS * distance
        return Bounds.centred(best, [size, size])

    # Descent drops into the valley first, and then follows it.
    along_valley = plane.contour_shape(bowl).axes[:, 0]
    valley_entry = best + ((start - best) @ along_valley) * along_valley
    waypoints = np.array([start, valley_entry, best])
    path_margin = _MARGIN_AROUND_PATH * distance
    best_margin = _MARGIN_AROUND_BEST * distance
    low = np.minimum(waypoints.min(axis=0) - path_margin, best - best_margin)
    high = np.maximum(waypoints.max(axis=0) + path_margin, best + best_margin)
    return Bounds.centred((low + high) / 2, high - low)
