"""The scenery of the Rⁿ view: the features' span as a floor, and the points' axes."""

from collections.abc import Iterator

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Labels, Mark, Polygons, segments_between
from explorer.core.points import Points
from explorer.labs.common import marks
from explorer.labs.common.names import Panels
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.rn_frame import Frame
from explorer.labs.least_squares.readouts import has_few_points
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import MAX_AXES

# Lengths, as shares of the frame's size.
_GRID_CELL = 0.125
_MARGIN = 0.13
_MIN_HALF_WIDTH = 0.36  # so that a floor under nearly parallel arrows is more than a strip
MAX_REACH = 1.6  # the floor does not follow anything further from the origin
_THICKNESS = 0.012
_MIN_AXIS_LENGTH = 0.45
# Over a level floor the axes are small, and float clear of the arrows, like a compass on a map.
_COMPASS_CENTRE = np.array([-0.08, 0.3, 0.21])
_COMPASS_LENGTH = 0.12

_AXIS_SHARE = 0.8  # of y's coordinate along it


def from_origin(tip: Floats) -> Floats:
    return np.array([np.zeros_like(tip), tip])


# The floor.


def floor_extent(frame: Frame, positions: Floats) -> Floats:
    """The least and greatest coordinates, along the span, of a floor under these positions."""
    reach = MAX_REACH * frame.size
    contents = np.vstack([from_origin(frame.foot), frame.feature_tips, positions])
    coordinates = np.nan_to_num(contents @ frame.span.T).clip(-reach, reach)
    low = coordinates.min(axis=0) - _MARGIN * frame.size
    high = coordinates.max(axis=0) + _MARGIN * frame.size
    if not frame.picture.literal:
        low[1:] = low[1:].clip(max=-_MIN_HALF_WIDTH * frame.size)
        high[1:] = high[1:].clip(min=_MIN_HALF_WIDTH * frame.size)
    return np.array([low, high])


def floor_corners(frame: Frame, extent: Floats) -> Floats:
    """The ends of a line, the corners of a plane, or the opposite corners of a whole space."""
    if len(frame.span) != 2:
        return extent @ frame.span
    (left, bottom), (right, top) = extent
    return Bounds(left, right, bottom, top).corners @ frame.span


def floor_marks(frame: Frame, extent: Floats) -> Iterator[Mark]:
    """The features' line, or their plane as a tiled slab."""
    corners = floor_corners(frame, extent)
    if len(frame.span) == 1:
        yield Curve(corners, "feature", width=0.45, legend="span of the features")
    elif len(frame.span) == 2:
        legend = "span of the features" if frame.shows_every_feature else "a plane in the span"
        yield Polygons(corners[None], "feature", opacity=0.1, edged=True, legend=legend)
        yield Curve(_grid_lines(frame, extent), "mesh", width=0.3)
    if len(frame.span) in (1, 2) and not frame.picture.literal:
        yield _slab_sides(frame, corners)


def _grid_lines(frame: Frame, extent: Floats) -> Floats:
    """Square tiles that are fixed to the origin, so that they hold still as the floor grows."""
    cell = _GRID_CELL * frame.size
    lines = []
    for axis in range(2):
        low, high = extent[:, axis] / cell
        places = cell * np.arange(np.ceil(low), high)
        ends = np.repeat(extent[:, None], len(places), axis=1)  # (2, lines, 2)
        ends[..., axis] = places
        lines.append(segments_between(*(ends @ frame.span)))
    return np.vstack(lines)


def _slab_sides(frame: Frame, corners: Floats) -> Polygons:
    """A little thickness tells the top of the floor from its underside."""
    down = np.array([0, 0, -_THICKNESS * frame.size])
    following = np.roll(corners, -1, axis=0)
    sides = np.stack([corners, following, following + down, corners + down], axis=1)
    return Polygons(sides, "feature", opacity=0.16)


# The points' axes.


def point_name(points: Points, training_row: int) -> str:
    return f"point {points.training_rows[training_row] + 1}"


def point_numbers(fit: LinearModelFit, context: DrawContext) -> Iterator[Mark]:
    """For the canvas: the names that the points' axes have in the Rⁿ view."""
    training = fit.problem.training
    if Panels.RN in context and has_few_points(fit.problem):
        names = [point_name(fit.points, row) for row in range(len(training))]
        yield Labels(training.xy, "muted", texts=names)


def axis_ends(frame: Frame) -> Floats:
    """Where the points' axes meet, and then each one's tip. No rows past three points."""
    picture = frame.picture
    if picture.literal:
        tips = np.diag(np.maximum(_AXIS_SHARE * frame.target, _MIN_AXIS_LENGTH * frame.size))
        return np.vstack([np.zeros(len(tips)), tips])
    if len(picture.basis) > MAX_AXES:
        return np.empty((0, MAX_AXES))
    # Magnified with the heights, all the axes would look upright.
    axes = picture.basis @ frame.rotation * [1, 1, frame.compass_height]
    directions = np.vstack([np.zeros(MAX_AXES), axes])
    return frame.size * (_COMPASS_CENTRE + _COMPASS_LENGTH * directions)


def point_axes(frame: Frame, points: Points) -> Iterator[Mark]:
    """The named axis of each point. A 2-D plot has axes of its own."""
    ends = axis_ends(frame)
    if ends.shape[1] < MAX_AXES or not len(ends):
        return
    for row, tip in enumerate(ends[1:]):
        yield Arrow(np.array([ends[0], tip]), "muted", width=0.3, text=point_name(points, row))


def hovered_axis(frame: Frame, points: Points, context: DrawContext) -> Iterator[Mark]:
    """The hovered point's axis, as far as its label. Past three points, that axis's shadow."""
    row = marks.hovered_row(points, context)
    if row is None:
        return
    picture = frame.picture
    direction = picture.basis[row] @ frame.transform
    if len(picture.basis) <= MAX_AXES:
        tip = direction * (picture.basis[row] @ picture.target)
        text = "" if picture.literal else point_name(points, row)
        yield Curve(from_origin(tip), "highlight", width=1.4)
        yield Curve(np.array([tip, frame.target]), "highlight", width=0.5, dashed=True)
    else:
        tip = direction * frame.size / max(np.linalg.norm(direction), 1.0)  # if it is magnified
        text = f"shadow of {point_name(points, row)}'s axis"
        yield Curve(from_origin(tip), "highlight", width=1.4)
    yield from marks.highlight(tip, text)
