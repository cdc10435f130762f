"""What each pixel sees of a surface z = h(x, y), with exact hiding.

With an orthographic camera, a column of the screen sees one straight line across the floor. We
sample the height along that line, from near to far. The upper side of the surface shows where a
sample rises above all nearer ones on the screen, and the underside where it sinks below them.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.figures import HeightField
from explorer.core.figures_3d import Sheet
from explorer.maths.numerics.arrays import Floats, Indices, Mask

Singles = NDArray[np.float32]  # twice as quick as doubles, and far finer than a pixel

_SAMPLES = 128  # along each column's line
_MAX_OVERSHOOT = 1e3  # heights stop here, in the figure's units, so that their squares stay finite
_MIN_DIRECTION = 1e-9  # keeps a line that is parallel to an edge of the floor from dividing by 0

_TOWARDS_LAMP = (0.35, -0.55, 0.76)  # towards the eye along the floor, rightwards, and up
# The light is 1 on level ground. It is gentle, since the colour also shows the height.
_AMBIENT_LIGHT = 0.66
_DIRECT_LIGHT_RANGE = (-0.3, 1.25)
_UNDERSIDE_LIGHT = 0.86  # even, since the lamp does not reach there

# A sheet is levelled only beyond its box, so that its edge falls true between two samples.
_SHEET_OVERRUN = np.array([-0.15, 0.15], dtype=np.float32)
_SQUARE = np.array([[1, 0, 1], [-1, 0, 1], [0, 1, 1], [0, -1, 1]], dtype=float)  # as an outline

# A position on the surface must not be hidden by the ground that it lies on.
_OWN_SAMPLES = 1.5
_HIDING_TOLERANCE = 0.004  # in the figure's units: under a pixel


class PixelGrid(NamedTuple):
    """The middles of the pixels, in the figure's units from its origin. Both rise evenly."""

    across: Floats
    up: Floats


class SeenPixels(NamedTuple):
    """The pixels that show the surface, and what is there. All have shape (n,)."""

    columns: Indices
    rows: Indices  # from the bottom
    height: Singles  # beyond the box where the surface has been levelled
    nearness: Singles  # along the floor, towards the eye
    light: Singles
    coverage: Singles  # from 0 to 1, which smooths the outline


@dataclass(frozen=True, eq=False)
class Profiles:
    """The surface under each column. The arrays of samples have shape (columns, samples)."""

    axes: Floats  # the camera's: rightwards, downwards, and towards the eye
    grid: PixelGrid
    height_limits: Singles  # the floor and the top of the box
    crosses: Mask  # whether a column meets the surface at all
    nearness: Singles
    height: Singles
    light: Singles
    up: Singles  # on the screen
    highest: Singles  # of `up`, so far
    lowest: Singles

    @classmethod
    def of(cls, field: HeightField, axes: Floats, grid: PixelGrid) -> "Profiles":
        right = axes[0, :2]
        forward = _forward(axes)
        limits = field.positions[:, 2].astype(np.float32)
        heights = field.heights.clip(-_MAX_OVERSHOOT, _MAX_OVERSHOOT).astype(np.float32)
        feet = np.outer(grid.across, right)
        outline = np.vstack([_SQUARE, field.outline]) if isinstance(field, Sheet) else _SQUARE
        near, far = _ends_within(outline, feet, forward)
        crosses = far < near
        nearness = _evenly_between(near, far)
        lights = _lighting(heights, forward, right)
        if isinstance(field, Sheet):
            # What has left the box is not drawn, so it must not hide what lies behind it.
            (height,) = _sample([heights], feet, forward, nearness)
            inside = (height >= limits[0]) & (height <= limits[1])
            crosses &= inside.any(axis=1)
            entries = inside.argmax(axis=1)[:, None] - 1
            entry_nearness = np.take_along_axis(nearness, entries.clip(min=0), axis=1)
            nearness = _evenly_between(entry_nearness[:, 0], far)
            limits += _SHEET_OVERRUN
        height, light = _sample([heights, lights], feet, forward, nearness)
        up = height.clip(*limits) * float(-axes[1, 2]) - nearness * float(axes[2, 2])
        highest = np.maximum.accumulate(up, axis=1)
        lowest = np.minimum.accumulate(up, axis=1)
        return cls(axes, grid, limits, crosses, nearness, height, light, up, highest, lowest)

    def seen_pixels(self) -> SeenPixels:
        row_count = len(self.grid.up)
        highest = self._rows_at(self.highest)
        lowest = self._rows_at(self.lowest)
        all_rows = np.arange(row_count, dtype=np.float32)
        coverage = np.minimum(highest[:, -1:] - all_rows, all_rows - lowest[:, -1:]) + 0.5
        coverage[~self.crosses] = 0
        seen = np.flatnonzero(coverage > 0)
        columns = seen // row_count
        rows = seen - columns * row_count

        from_below = _first_to_reach(highest, row_count)
        from_above = _first_to_reach(row_count - 1 - lowest, row_count)[:, ::-1]
        after = np.maximum(from_below, from_above).take(seen).clip(min=1) + columns * _SAMPLES
        before = after - 1

        sample_rows = self._rows_at(self.up)
        start = sample_rows.take(before)
        rise = sample_rows.take(after) - start
        share = ((rows.astype(np.float32) - start) / np.where(rise == 0, 1, rise)).clip(0, 1)

        def between(values: Singles) -> Singles:
            first = values.take(before)
            return first + share * (values.take(after) - first)

        light = between(self.light)
        light[rise < 0] = _UNDERSIDE_LIGHT
        height = between(self.height)
        nearness = between(self.nearness)
        return SeenPixels(columns, rows, height, nearness, light, coverage.take(seen).clip(max=1))

    def floor_positions(self, pixels: SeenPixels) -> Floats:
        """The x and the y that these pixels see, with shape (2, n)."""
        across = self.grid.across.take(pixels.columns)
        return np.outer(self.axes[0, :2], across) + np.outer(_forward(self.axes), pixels.nearness)

    def plane_values(self, pixels: SeenPixels, plane: Floats) -> Singles:
        """a·x + b·y + c·z + d at what these pixels see, for the plane (a, b, c, d)."""
        by_column = (self.grid.across * (plane[:2] @ self.axes[0, :2]) + plane[3]).astype(
            np.float32
        )
        from_nearness = float(plane[:2] @ _forward(self.axes)) * pixels.nearness
        return by_column.take(pixels.columns) + from_nearness + float(plane[2]) * pixels.height

    def hides(self, positions: Floats) -> Mask:
        """Whether the surface lies between each of the (n, 3) positions and the eye."""
        across = self.grid.across
        place = (positions @ self.axes[0] - across[0]) / (across[1] - across[0])
        in_view = (place >= 0) & (place < len(across) - 1)
        in_view[in_view] = self.crosses[place[in_view].astype(int)]
        left = place[in_view].astype(int)
        hidden = np.zeros(len(positions), dtype=bool)
        # On a steep slope the columns on either side differ, so both must agree.
        by_left, by_right = self._hide_in(np.array([left, left + 1]), positions[in_view])
        hidden[in_view] = by_left & by_right
        return hidden

    def _hide_in(self, columns: Indices, positions: Floats) -> Mask:
        """Whether each of n positions is hidden by the profile of each of its (k, n) columns."""
        firsts = columns * _SAMPLES  # flat indices, which are several times as quick as pairs
        up = -positions @ self.axes[1]
        near = self.nearness.take(firsts)
        length = np.maximum(near - self.nearness.take(firsts + _SAMPLES - 1), _MIN_DIRECTION)
        place = (near - positions[:, :2] @ _forward(self.axes)) / length * (_SAMPLES - 1)
        last_in_front = firsts + (place - _OWN_SAMPLES).clip(0, _SAMPLES - 1).astype(int)
        behind = up < self.highest.take(last_in_front) - _HIDING_TOLERANCE
        behind &= up > self.lowest.take(last_in_front) + _HIDING_TOLERANCE

        # A steep ray passes through the position's own ground, which that test leaves out.
        own = firsts + place.clip(0, _SAMPLES - 2).astype(int)
        ground = self.height.take(np.array([own, own + 1])).clip(*self.height_limits)
        under = positions[:, 2] < ground.min(axis=0) - _HIDING_TOLERANCE
        over = positions[:, 2] > ground.max(axis=0) + _HIDING_TOLERANCE
        enters_above = up > self.up.take(firsts)
        through = np.where(enters_above, under, over) & (place > 0) & (place < _SAMPLES - 1)
        return self.crosses.take(columns) & (behind | through)

    def _rows_at(self, up: Singles) -> Singles:
        first, second = self.grid.up[:2].tolist()
        return (up - first) / (second - first)


def _forward(axes: Floats) -> Floats:
    """The unit vector along the floor towards the eye. Even a view from above has one."""
    right_x, right_y, _ = axes[0]
    return np.array([right_y, -right_x])


def _ends_within(outline: Floats, feet: Floats, forward: Floats) -> tuple[Floats, Floats]:
    """The nearness at which a line through each of the (n, 2) feet enters an outline and leaves."""
    normals = outline[:, :2]
    rates = normals @ forward
    rates[np.abs(rates) < _MIN_DIRECTION] = _MIN_DIRECTION
    at_edges = (outline[:, 2:] - normals @ feet.T) / rates[:, None]
    near = at_edges[rates > 0].min(axis=0)
    far = at_edges[rates < 0].max(axis=0)
    misses = near <= far
    return np.where(misses, 0, near), np.where(misses, 0, far)


def _evenly_between(near: Floats, far: Floats) -> Singles:
    shares = np.linspace(0, 1, _SAMPLES, dtype=np.float32)
    return near.astype(np.float32)[:, None] + np.outer((far - near).astype(np.float32), shares)


def _lighting(heights: Singles, forward: Floats, right: Floats) -> Singles:
    """The light at each node of the grid. The lamp moves with the camera."""
    rows, columns = heights.shape
    slope_y, slope_x = np.gradient(heights, 2 / (rows - 1), 2 / (columns - 1))
    lamp_forward, lamp_right, lamp_z = _TOWARDS_LAMP
    lamp_x, lamp_y = (lamp_forward * forward + lamp_right * right).tolist()
    facing = (lamp_z - slope_x * lamp_x - slope_y * lamp_y) / np.sqrt(1 + slope_x**2 + slope_y**2)
    return _AMBIENT_LIGHT + (1 - _AMBIENT_LIGHT) * (facing / lamp_z).clip(*_DIRECT_LIGHT_RANGE)


def _sample(
    grids: list[Singles], feet: Floats, forward: Floats, nearness: Singles
) -> list[Singles]:
    """Each grid over the floor, interpolated bilinearly along the columns' lines."""
    rows, columns = grids[0].shape
    left, across = _cells(feet[:, :1], float(forward[0]), nearness, columns)
    bottom, along = _cells(feet[:, 1:], float(forward[1]), nearness, rows)
    corner = (bottom * columns + left).astype(np.intp)
    samples = []
    for grid in grids:
        values = grid.ravel()
        lower = values.take(corner)
        lower += across * (values[1:].take(corner) - lower)
        upper = values[columns:].take(corner)
        upper += across * (values[columns + 1 :].take(corner) - upper)
        samples.append(lower + along * (upper - lower))
    return samples


def _cells(start: Floats, step: float, nearness: Singles, nodes: int) -> tuple[Singles, Singles]:
    """Along one axis of the floor: each sample's cell, and its share of the way across that."""
    place = ((start + 1).astype(np.float32) + step * nearness) * ((nodes - 1) / 2)
    cell = np.floor(place).clip(0, nodes - 2)
    return cell, place - cell


def _first_to_reach(highest: Singles, row_count: int) -> NDArray[np.int16]:
    """For each column and row of pixels, the first sample that is as high as that row.

    `highest` is each column's running maximum, in rows. A row that none reaches gets the highest
    sample, since that pixel may still be partly covered.
    """
    rows_reached = (np.floor(highest) + 1).clip(0, row_count).astype(np.intp)
    new_rows = np.diff(rows_reached, axis=1, prepend=0, append=row_count)
    peaks = highest.argmax(axis=1).astype(np.int16)
    samples = np.minimum(np.arange(_SAMPLES + 1, dtype=np.int16), peaks[:, None])
    return samples.repeat(new_rows.ravel()).reshape(len(highest), row_count)
