"""The contours of the loss in weight space: exact ellipses with their values, over shading."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Mark, join_lines
from explorer.labs.common import marks
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.weight_frame import WeightFrame, is_trough, unit_contour
from explorer.labs.least_squares.panels.weight_plane import unit_circle
from explorer.maths.numerics.arrays import Floats

_RING_SAMPLES = 120
_CIRCLE = unit_circle(_RING_SAMPLES)
# Radii, as shares of that of the view. The contours lie closest together near the optimum.
_RADII = np.array([0.28, 0.56, 0.88, 1.25, 1.7, 2.25, 2.9, 3.7, 4.7, 6.0, 7.6, 9.6, 12.0])
_RISE_STEPS = np.diff(_RADII**2, prepend=0)  # of the loss from each contour to the next
_LEVEL_ROUNDING = 0.6  # a level is rounded to a power of ten under this share of its step
_MAX_CORNER_RADIUS = 15.0  # the contours spread out rather than leave more of a corner bare
_MIN_ROOM = 0.12  # between the optimum and the view's edge, as a share of the view
_SHARP_END = 0.8  # where it begins, as a share of a ring's longer radius
_MAX_RADIUS = 1e150  # the loss on a larger contour would overflow
_FAR_LEVELS = 16  # at most, evenly spaced, in a view that has left the optimum

_SHADING_SAMPLES = 72  # along each side
_SHADING_SIZE = 2.6  # equal axes can make a pane show much more than its bounds
_SHADING_RADIUS = 2.6  # where the shading has faded out


def loss_contours(
    fit: LinearModelFit, frame: WeightFrame, bounds: Bounds, avoid: Floats
) -> Iterator[Mark]:
    """The values keep clear of the (n, 2) `avoid`, start first. A level loss has no contours."""
    bowl = fit.problem.bowl
    plane = frame.plane
    contour = unit_contour(bowl, plane)
    framed = fit.framed_fit
    radius = _view_radius(framed, frame, bounds)
    if contour is None or not 0 < radius**2 < np.inf:
        return
    centre = plane.project(fit.problem.best.weights)
    framed_contour = unit_contour(framed.problem.bowl, plane)
    assert framed_contour is not None
    nearest, farthest = _radii_in_view(framed_contour, frame.optimum, bounds)
    if not nearest < farthest < _MAX_RADIUS:
        return

    # The levels are round at rest. In a gesture they rise with the least loss, and so never jump.
    floor = framed.problem.bowl.min_loss
    if nearest:  # the optimum is out of view
        spacing = formatting.round_step((farthest**2 - nearest**2) / _FAR_LEVELS)
        spacings = np.full(_FAR_LEVELS, spacing)
        first = np.floor((floor + nearest**2) / spacings) + 1
        rises = (first + np.arange(_FAR_LEVELS)) * spacings - floor
        shaded = (nearest, farthest)
    else:
        radius = max(radius, farthest / _MAX_CORNER_RADIUS)
        spacings = 10 ** np.floor(np.log10(_LEVEL_ROUNDING * radius**2 * _RISE_STEPS))
        rises = np.round((floor + (radius * _RADII) ** 2) / spacings) * spacings - floor
        shaded = (0.0, _SHADING_RADIUS * radius)
    area = Bounds.centred(bounds.centre, _SHADING_SIZE * bounds.size)
    yield _shading(contour, centre, area, *shaded)
    arc = _arc_across(contour, centre, area)
    rings = centre + np.sqrt(rises)[:, None, None] * (arc @ contour)
    yield Curve(join_lines(list(rings)), "loss", width=0.33, legend=f"loss ({bowl.loss})")
    texts = [
        _level_text(level, spacing)
        for level, spacing in zip(bowl.min_loss + rises, spacings, strict=True)
    ]
    on_circle, _, in_view = np.linalg.svd(contour / bounds.size)
    if not nearest:  # at the sharp end of a ring, a value would lie across its neighbours
        rings = rings[:, np.abs(arc @ on_circle[:, 0]) < _SHARP_END]
    guide = _label_guide(in_view[0], centre, avoid[0], bounds)
    taken = np.vstack([centre, avoid])
    yield marks.contour_labels(list(rings), texts, bounds, "muted", taken, guide)


def _radii_in_view(contour: Floats, centre: Floats, bounds: Bounds) -> tuple[float, float]:
    """The least and greatest multiples of the contour that meet the view."""
    corners = (bounds.corners - centre) @ np.linalg.inv(contour)
    farthest = float(np.hypot(*corners.T).max())
    if bounds.contains(centre):
        return 0.0, farthest
    edges = np.roll(corners, -1, axis=0) - corners
    lengths = np.hypot(*edges.T)[:, None]
    directions = edges / lengths
    along = -(corners * directions).sum(axis=1, keepdims=True)
    return float(np.hypot(*(corners + along.clip(0, lengths) * directions).T).min()), farthest


def _arc_across(contour: Floats, centre: Floats, area: Bounds) -> Floats:
    """The part of the unit circle that faces the area, so that a distant contour stays smooth."""
    if area.contains(centre):
        return _CIRCLE
    xs, ys = ((area.corners - centre) @ np.linalg.inv(contour)).T
    corner_angles = np.unwrap(np.arctan2(ys, xs))
    angles = np.linspace(corner_angles.min(), corner_angles.max(), _RING_SAMPLES)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _label_guide(along: Floats, centre: Floats, start: Floats, bounds: Bounds) -> Floats:
    """In shares of the view: along the valley, where contours are sparse, away from the start."""
    if along @ ((start - centre) / bounds.size) > 0:
        along = -along
    return (centre - bounds.corners[0]) / bounds.size + along


def _level_text(level: float, spacing: float) -> str:
    rounded = np.round(level / spacing, 1) * spacing
    return formatting.number_within(rounded, spacing / 20)


def _view_radius(fit: LinearModelFit, frame: WeightFrame, bounds: Bounds) -> float:
    """The radius of the largest contour that closes in the view, or else one of a useful size."""
    contour = unit_contour(fit.problem.bowl, frame.plane)
    if contour is None:
        return 0.0
    if is_trough(fit.problem):
        return float(2 * _MIN_ROOM / np.hypot(*(contour[0] / bounds.size)))  # across the trough
    offset = frame.optimum - bounds.centre
    room = np.maximum(bounds.size / 2 - np.abs(offset), _MIN_ROOM * bounds.size)
    return float((room / np.hypot.reduce(contour, axis=0)).min())


def _shading(contour: Floats, centre: Floats, area: Bounds, inner: float, outer: float) -> Mark:
    """It is even along each contour, and fades from the inner multiple of this one to the outer."""
    xs, ys = marks.grid_axes(area, _SHADING_SAMPLES, _SHADING_SAMPLES)
    to_circle = np.linalg.inv(contour)
    from_x = np.outer(to_circle[0], xs - centre[0])
    from_y = np.outer(to_circle[1], ys - centre[1])
    offsets = from_x[:, None, :] + from_y[:, :, None]  # (2, rows, columns)
    radii = np.sqrt((offsets**2).sum(axis=0))
    return marks.heatmap(area, "loss", marks.shades(-radii, -outer, -inner))
