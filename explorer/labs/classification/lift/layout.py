"""Where the lift stands: its floor, and the range of its heights."""

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.lift.heights import Lift
from explorer.labs.classification.lift.outline import Outline
from explorer.labs.common.surface_plot import SurfacePlot, surface_grid
from explorer.maths.numerics.arrays import Floats, Mask

_HALF_HEIGHT = 0.9  # a tall box, since the height is the subject
_FLOOR_STEPS = 8  # the floor's sides move in these parts of the canvas, so they rest in a drag
_FLOOR_PADDING = 0.05  # of the canvas
_MIN_FLOOR_SIDE = 0.75  # of the canvas's shorter side, so that shapes stay much as they are there

_TAIL_SHARE = 0.08  # of the points on each side of the plane, at each end, are not their bulk

# In ranges of the points' heights.
_MAX_OUTLIER = 0.4  # beyond the bulk of them, since a polynomial's few far points would flatten it
_MAX_OVERSHOOT = 0.25  # of the sheet, beyond the points
_HEADROOM = 0.04
_CLEARANCE = 0.45  # under the sheet, so that the floor can be seen
_MIN_SHARE_OF_PLANE = 0.5  # of the plane's rise under the points, so that it is not too steep
_MAX_PLANE_RISE = 3.0  # a nearly upright plane must not flatten the sheet


def floor_bounds(fit: AnyClassifierFit, context: DrawContext) -> Bounds:
    """The canvas's range, less the empty ends of a long canvas."""
    bounds = context.bounds
    least = _MIN_FLOOR_SIDE * min(context.pixels) / np.array(context.pixels)
    xy = fit.points.xy[bounds.contains(fit.points.xy)]
    reach = np.abs(xy - bounds.centre).max(axis=0, initial=0) / bounds.size + _FLOOR_PADDING
    shares = np.ceil(_FLOOR_STEPS * np.maximum(least, 2 * reach)) / _FLOOR_STEPS
    floor = Bounds.centred(bounds.centre, bounds.size * shares.clip(max=1))
    return floor if floor.drawable else bounds


def plot_for(lift: Lift, floor: Bounds, outline: Outline, xy: Floats) -> SurfacePlot:
    """A box that holds the (n, 2) points lifted, the sheet and the planes, clear of the floor."""
    inside = outline.grid_mask(len(lift.grid_heights))
    sheet = lift.grid_heights[inside]
    lifted = lift.lifted(xy)
    if len(xy) < 3:
        lifted = np.vstack([lifted, np.column_stack([surface_grid(floor)[inside], sheet])])
    heights = lifted[:, 2]
    score = lift.score
    on_plane = heights - score(lifted) / score.slopes[2]
    needed = _range_without_outliers(heights, score(lifted) > 0)
    if lift.is_model:  # its plane must show even where nothing is curved
        needed += [on_plane.mean() - 1, on_plane.mean() + 1]
    low = min(needed)
    high = max(needed)
    span = high - low or float(np.ptp(sheet)) or 1.0
    low = min(low, max(sheet.min(), low - _MAX_OVERSHOOT * span))
    high = max(high, min(sheet.max(), high + _MAX_OVERSHOOT * span))

    plane_rise = np.fmin(_MIN_SHARE_OF_PLANE * np.ptp(on_plane), _MAX_PLANE_RISE * span)
    span = max(high - low, plane_rise if lift.is_model else 0.0, span)
    middle = (low + high) / 2
    # Round ends hold still through small changes.
    step = formatting.rounded(float(_HEADROOM * span), 1) if np.isfinite(span) else 1.0
    low = step * np.floor((middle - (0.5 + _CLEARANCE) * span) / step)
    high = step * np.ceil((middle + (0.5 + _HEADROOM) * span) / step)
    return SurfacePlot(floor, float(low), float(high), _HALF_HEIGHT)


def _range_without_outliers(heights: Floats, is_positive: Mask) -> list[float]:
    ends = []
    for side in (np.sort(heights[is_positive]), np.sort(heights[~is_positive])):
        if len(side):
            tail = int(_TAIL_SHARE * len(side))
            ends += [side[tail], side[-1 - tail]]
    reach = _MAX_OUTLIER * (max(ends) - min(ends))
    return [max(heights.min(), min(ends) - reach), min(heights.max(), max(ends) + reach)]
