"""A score's flat boundary and margins inside a 3-D box, and the cameras that show them best.

A plane is (a, b, c, d): the score at a position in the figure is a·x + b·y + c·z + d.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from explorer.core.figures import Curve, Mark, Polygons
from explorer.labs.common.surface_plot import AZIMUTH, SurfacePlot
from explorer.maths.lift import LinearScore
from explorer.maths.numerics.arrays import Floats

Angles = tuple[float, float]  # azimuth and elevation, in degrees

MARGIN_WIDTH = 0.4
_PLANE_OPACITY = 0.2
_MARGIN_OPACITY = 0.04
_EDGE_WIDTH = 0.5

# The corners of a box in shares of its size, and the pairs of them that are its edges.
_CORNERS = np.array(list(itertools.product([0, 1], repeat=3)))
_EDGES = np.argwhere(np.triu(np.abs(_CORNERS[:, None] - _CORNERS).sum(axis=2) == 1))

# The first camera keeps the floor facing as the canvas does, and turns in steps so that it rests.
_AZIMUTHS = AZIMUTH + np.array([0, 14, -14, 28, -42, 42, -56, -70, -84, -98, 70, 84, -126, -140])
_ELEVATIONS = (16.0, 22.0, 30.0)
_ANGLE_TOLERANCE = 3.0
_COST_OF_TOO_FLAT = 4.0
_COST_PER_DEGREE_TURNED = 0.1  # in degrees of a worse view of the plane
_COST_PER_DEGREE_RAISED = 0.1


def plane_in(plot: SurfacePlot, score: LinearScore) -> Floats:
    """A score of (x, y, height), in the figure's units."""
    centre = np.append(plot.bounds.centre, (plot.low + plot.high) / 2)
    sizes = np.append(plot.bounds.size, (plot.high - plot.low) / plot.half_height)
    return np.append(score.slopes * sizes / 2, score(centre))


def values_at(plane: Floats, positions: Floats) -> Floats:
    return positions @ plane[:3] + plane[3]


def box_corners(plot: SurfacePlot) -> Floats:
    low, high = plot.box
    return np.where(_CORNERS, high, low)


def section(plot: SurfacePlot, plane: Floats, level: float) -> Floats:
    """The (k, 3) corners, in turn, of the part of the box where the score is at this level."""
    ends = box_corners(plot)[_EDGES]
    first, second = (values_at(plane, ends) - level).T
    crossed = ((first < 0) != (second < 0)) & np.isfinite(first - second)
    shares = first[crossed] / (first - second)[crossed]
    starts, stops = ends[crossed].swapaxes(0, 1)
    corners = starts + shares[:, None] * (stops - starts)
    if not len(corners):
        return corners
    # Seen along the axis that the plane faces most, the corners go round their middle.
    across, up = np.delete(corners - corners.mean(axis=0), np.abs(plane[:3]).argmax(), axis=1).T
    return corners[np.arctan2(up, across).argsort()]


def boundary_plane(plot: SurfacePlot, plane: Floats, level: float = 0.0) -> Iterator[Mark]:
    corners = section(plot, plane, level)
    if len(corners):
        yield Polygons(corners[None], "mine", opacity=_PLANE_OPACITY)
        yield Curve(np.vstack([corners, corners[0]]), "mine", width=_EDGE_WIDTH)


def margin_planes(plot: SurfacePlot, plane: Floats, level: float = 1.0) -> Iterator[Mark]:
    for corners in (section(plot, plane, -level), section(plot, plane, level)):
        if len(corners):
            yield Polygons(corners[None], "mine", opacity=_MARGIN_OPACITY)
            yield Curve(np.vstack([corners, corners[0]]), "mine", width=MARGIN_WIDTH, dashed=True)


def plane_legend(*, margins: bool) -> Iterator[Mark]:
    yield Polygons(np.zeros((0, 3, 3)), "mine", legend="plane")
    if margins:
        yield Curve(np.zeros((0, 3)), "mine", width=MARGIN_WIDTH, dashed=True, legend="margins")


def grazing_camera(plane: Floats, degrees: float) -> Angles:
    """A view of the floor that meets the plane at about this angle, so that both sides show."""
    azimuths, elevations = np.reshape(np.meshgrid(_AZIMUTHS, _ELEVATIONS), (2, -1))
    turn, rise = np.radians([azimuths, elevations])
    eyes = np.column_stack([np.cos(rise) * np.cos(turn), np.cos(rise) * np.sin(turn), np.sin(rise)])
    angles = np.degrees(np.arcsin((eyes @ _upward_normal(plane)).clip(-1, 1)))
    costs = np.maximum(np.abs(angles - degrees) - _ANGLE_TOLERANCE, 0)
    costs[angles < degrees] *= _COST_OF_TOO_FLAT  # edge-on, the cut loses its shape
    costs += _COST_PER_DEGREE_TURNED * np.abs(azimuths - AZIMUTH)
    costs += _COST_PER_DEGREE_RAISED * elevations
    best = costs.argmin()
    return float(azimuths[best]), float(elevations[best])


def edge_on_camera(plane: Floats) -> Angles:
    """Along the plane's level lines, from the front, so that it is seen as one line."""
    a, b, _ = _upward_normal(plane).round(9)
    if not (a or b):
        return -90.0, 0.0
    return float(np.degrees(np.arctan2(a, -b)) % 180 - 180), 0.0


def _upward_normal(plane: Floats) -> Floats:
    normal = np.nan_to_num(plane[:3] / np.abs(plane[:3]).max())
    return np.copysign(1 / (np.linalg.norm(normal) or 1.0), normal[2]) * normal
