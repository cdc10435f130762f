"""A height over a rectangle, as a 3-D figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.figures import (
    BoxAxes,
    Curve,
    Dots,
    Figure,
    HeightField,
    Mark,
    join_lines,
)
from explorer.core.figures_3d import BoxVolume
from explorer.core.roles import Role
from explorer.labs.common.marks import contours, evenly_spaced_rows, grid_axes, highlight
from explorer.maths.numerics.arrays import Floats, Indices, Mask

_NODES = 121  # along each side; odd, so that one lies in the middle
_COLOUR_LEVELS = 1024  # finer than the pixels, so that a change of colour is where it belongs
_CONTOURS = 9
_CONTOUR_WIDTH = 0.3
_MAX_DOTS = 1000
# The floor is seen smaller than the canvas, so a crowd of dots shrinks further.
_MAX_FULL_SIZE_DOTS = 30
_DOT_SIZE = 0.7

# The first camera, in degrees. It rises for a surface that would otherwise be seen edge-on.
AZIMUTH = -62.0
_ELEVATION = 26.0
MAX_ELEVATION = 40.0

# The box runs from −1 to 1 in x and y. These are in the same units.
_HALF_HEIGHT = 0.55
_ALONG_SIDE = np.linspace(-1, 1, _NODES)
_AT_SIDE = np.ones(_NODES)
_RIM = np.array(  # the x, and then the y, of the front, back, left and right sides
    [
        [_ALONG_SIDE, _ALONG_SIDE, -_AT_SIDE, _AT_SIDE],
        [-_AT_SIDE, _AT_SIDE, _ALONG_SIDE, _ALONG_SIDE],
    ]
)
_ROUNDING = 1e-6
_CREASE_LIFT = 0.02  # sampling rounds off a crease, which would bury a line in it
_VIEW_RADIUS = 1.52  # over √2, so the floor and its values fit at any azimuth


@dataclass(frozen=True)
class SurfacePlot:
    """Maps a rectangle, and heights from `low` to `high`, onto a box about the origin."""

    bounds: Bounds
    low: float
    high: float
    half_height: float = _HALF_HEIGHT  # of the box

    @property
    def levels(self) -> Floats:
        """The heights for which `surface` needs shades."""
        shares = (np.arange(_COLOUR_LEVELS) + 0.5) / _COLOUR_LEVELS
        return self.low + (self.high - self.low) * shares

    def to_3d(self, xy: Floats, heights: Floats | float) -> Floats:
        """Positions of shape (..., 2) and their heights, as (..., 3)."""
        floor_xy = 2 * (xy - self.bounds.centre) / self.bounds.size
        z = np.broadcast_to(self.z(heights), floor_xy.shape[:-1])
        return np.concatenate([floor_xy, z[..., None]], axis=-1)

    def z(self, heights: Floats | float) -> Floats:
        """Heights in the figure's units."""
        share = (np.asarray(heights) - self.low) / (self.high - self.low or 1.0)
        return self.half_height * (2 * share - 1)

    def holds(self, heights: Floats) -> Mask:
        return (heights >= self.low) & (heights <= self.high)

    def surface(self, heights: Floats, role: Role, shades: Indices) -> HeightField:
        """`heights` is sampled on `surface_axes`, and `shades` has one for each of `levels`."""
        return HeightField(self.box, role, heights=np.nan_to_num(self.z(heights)), shades=shades)

    def level_lines(self, heights: Floats, levels: Sequence[float]) -> Floats:
        """Where the surface has these heights, as the positions of one Curve."""
        lines = contours(self.bounds, heights, levels)
        raised = [self.to_3d(line, level) for line, level in zip(lines, levels, strict=True)]
        return join_lines(raised, dimensions=3)

    def draped(self, xy: Floats, heights: Floats) -> Floats:
        """The (n, 2) positions, laid just over the surface that has these sampled heights."""
        on_surface = self.to_3d(xy, self.heights_at(xy, heights).clip(self.low, self.high))
        return on_surface + np.array([0, 0, _CREASE_LIFT])

    def heights_at(self, xy: Floats, heights: Floats) -> Floats:
        """The sampled heights, interpolated at (n, 2) positions."""
        place = np.nan_to_num(xy - self.bounds.corners[0]) / self.bounds.size * (_NODES - 1)
        cells = place.clip(0, _NODES - 2).astype(int)
        columns, rows = cells.T
        across, along = (place - cells).T
        lower = (1 - across) * heights[rows, columns] + across * heights[rows, columns + 1]
        upper = (1 - across) * heights[rows + 1, columns] + across * heights[rows + 1, columns + 1]
        return lower + along * (upper - lower)

    def contour_lines(self, heights: Floats) -> Curve:
        """Lines at round heights, which are evenly spaced, and the rim, which shows a fold."""
        rough_step = (self.high - self.low or 1.0) / _CONTOURS
        steps = 10 ** np.floor(np.log10(rough_step)) * np.array([1, 2, 5, 10])
        step = steps[np.abs(np.log(steps / rough_step)).argmin()]
        levels = step * np.arange(np.floor(self.low / step) + 1, np.ceil(self.high / step))
        if np.ptp(heights) < _ROUNDING * step:  # a level surface would show only its rounding
            levels = levels[:0]
        lines = [self.level_lines(heights, levels.tolist()), self._rim(heights)]
        return Curve(join_lines(lines, dimensions=3), "contour", width=_CONTOUR_WIDTH)

    def _rim(self, heights: Floats) -> Floats:
        sides = np.array([heights[0], heights[-1], heights[:, 0], heights[:, -1]])
        lines = np.dstack([*_RIM, self.z(sides.clip(self.low, self.high))])
        return join_lines(list(lines), dimensions=3)

    def point_marks(
        self, dots: Dots, rows: Indices, heights: Floats, hover: int | None
    ) -> Iterator[Mark]:
        """The canvas's dots for these rows, raised to their heights and linked to the mouse."""
        positions = self.to_3d(dots.positions, heights)
        yield replace(sized_for_3d(dots), positions=positions, rows=rows)
        for position in positions[rows == hover]:
            yield from highlight(position)

    def figure(
        self,
        marks: Sequence[Mark],
        names: Sequence[str],
        note: str = "",
        camera: tuple[float, float | None] = (AZIMUTH, None),
        edge_on: tuple[float, float] = (-90.0, 0.0),
    ) -> Figure:
        """The marks in a box, whose x, y and height axes have these three names.

        A camera without an elevation gets one that suits the surfaces.
        """
        ranges = np.reshape([*self.bounds, self.low, self.high], (3, 2))
        surfaces = [mark.heights for mark in marks if type(mark) is HeightField]
        x_name, y_name, height_name = names
        if any(np.abs(z).max() > self.half_height + _ROUNDING for z in surfaces):
            height_name += ", clipped"
        axes = BoxAxes(self.box, "frame", ranges=ranges, names=[x_name, y_name, height_name])
        azimuth, elevation = camera
        if elevation is None:
            elevation = max((_start_elevation(z, azimuth) for z in surfaces), default=_ELEVATION)
        cameras = {"start": (azimuth, elevation), "edge-on": edge_on, "above": (-90.0, 90.0)}
        volume = BoxVolume(
            np.zeros(3),
            _VIEW_RADIUS,
            cameras,
            half_diagonal=np.sqrt(2) / _VIEW_RADIUS,
            half_height=self.half_height / _VIEW_RADIUS,
        )
        return Figure(marks=[axes, *marks], volume=volume, note=note)

    @property
    def box(self) -> Floats:
        """Two opposite corners, in the figure's units."""
        return np.outer([-1, 1], [1, 1, self.half_height])


def _start_elevation(heights: Floats, azimuth: float) -> float:
    """Higher by as much as the surface, taken as a whole, leans away from the camera."""
    z = heights.clip(-_HALF_HEIGHT, _HALF_HEIGHT)
    slope_x = np.mean(z[:, -1] - z[:, 0]) / 2
    slope_y = np.mean(z[-1] - z[0]) / 2
    turn = np.radians(azimuth)
    lean = np.degrees(np.arctan(slope_x * np.cos(turn) + slope_y * np.sin(turn)))
    return float(np.clip(_ELEVATION + lean, _ELEVATION, MAX_ELEVATION))


def surface_axes(bounds: Bounds) -> tuple[Floats, Floats]:
    """The x and the y values at which to sample a surface."""
    return grid_axes(bounds, _NODES, _NODES)


def surface_grid(bounds: Bounds) -> Floats:
    """The same samples as positions, with shape (rows, columns, 2)."""
    return np.stack(np.meshgrid(*surface_axes(bounds)), axis=-1)


def sized_for_3d(dots: Dots) -> Dots:
    is_crowd = len(dots.positions) > _MAX_FULL_SIZE_DOTS
    return replace(dots, size=_DOT_SIZE * dots.size) if is_crowd else dots


def rows_to_draw(wanted: Mask) -> Indices:
    """The rows of these points, or of an even sample if they would bury the surface."""
    rows = np.flatnonzero(wanted)
    return rows[evenly_spaced_rows(len(rows), _MAX_DOTS)]
