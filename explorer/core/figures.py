"""What labs draw with. A mark has a role, never a colour, and positions in 2-D or 3-D."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.points import Points
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices, Mask

if TYPE_CHECKING:
    from explorer.core.report import Offer

SHADES = 64  # steps in a colour ramp
_MAX_EDGE_WIDTH = 2.6
_HALF_WIDTH_WEIGHT = 3  # the weight whose edge has half of that width

# What a drag asks for: new settings by name, or new points.
Edit = Mapping[str, Any] | Points
# Called with the lab and the points as they were at the press, and the position dragged to.
# It crosses from the worker to the window, so it must be a top-level function or a partial of one.
DragAction = Callable[[Any, Points, Floats], Edit]
DotShape = Literal["disc", "ring", "box", "diamond", "cross"]


@dataclass(frozen=True, eq=False)
class Mark:
    positions: Floats  # (n, 2), or (n, 3) in a 3-D figure
    role: Role
    _: KW_ONLY
    legend: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Curve(Mark):
    """A line through the positions. A row of NaN leaves a gap."""

    width: float = 1.0  # 1 is the width of a fitted line
    dashed: bool = False
    is_fit: bool = False  # it is the fit itself, so a ghost keeps it


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Mark):
    """A symbol at each position."""

    shape: DotShape = "disc"
    size: float = 1.0
    stays_small: bool = False  # even in a hall, where other small dots are enlarged
    colour_indices: Indices | None = None  # for the role "class" a class, and for "value" a shade
    hollow: Mask | None = None
    rows: Indices | None = None  # the points that these stand for, so that hovering links them


@dataclass(frozen=True, eq=False, kw_only=True)
class Polygons(Mark):
    """Filled polygons. The positions have shape (polygons, corners, 2 or 3)."""

    opacity: float = 0.18
    edged: bool = False
    shades: Indices | None = None  # each polygon's place in the role's ramp


@dataclass(frozen=True, eq=False, kw_only=True)
class Heatmap(Mark):
    """An image whose first and last samples lie at the two positions.

    Each sample is a place in the role's ramp. "class" has one ramp per class, end to end.
    """

    shades: Indices  # (rows, columns), with the bottom row first


@dataclass(frozen=True, eq=False, kw_only=True)
class HeightField(Mark):
    """A lit surface over the square from −1 to 1, which covers the curves and dots behind it.

    The two positions are opposite corners of its box. It is levelled where it leaves the box.
    """

    heights: Floats  # (rows, columns), with the row at y = −1 first
    shades: Indices  # places in the role's ramp, for even steps from the floor to the top
    shade_offsets: Indices | int = 0  # a grid like `heights`, where colour also depends on place
    opacity: float = 1.0
    plane_height: float | None = None  # the figure's Polygons lie level here, and cut through it


@dataclass(frozen=True, eq=False, kw_only=True)
class BoxAxes(Mark):
    """The axes of a 3-D plot, on the box that has the two positions as opposite corners."""

    ranges: Floats  # (3, 2): the values at the ends of the x, y and z axes
    names: Sequence[str]


@dataclass(frozen=True, eq=False, kw_only=True)
class Arrow(Mark):
    """From the first position to the second."""

    width: float = 1.0
    text: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Labels(Mark):
    """A text for each position: beside it and clear of the others, or else centred on it."""

    texts: Sequence[str]
    centred: bool = False
    backed: bool = False  # a centred text gets paper behind it, as a value on a contour needs


@dataclass(frozen=True, eq=False, kw_only=True)
class Sphere(Mark):
    """A translucent ball in a 3-D figure, about one position of shape (3,)."""

    radius: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Handle(Mark):
    """A draggable mark at one position, of shape (2,) or (3,)."""

    move: DragAction | Literal["probe"]  # "probe" moves the view's probe, which is not an edit
    help: str
    text: str = ""
    normal: Floats | None = None  # in 3-D, it slides in the plane with this normal
    erase: Edit | None = None  # what the eraser does to it


@dataclass(frozen=True, eq=False)
class DiagramNode:
    name: str
    thumbnail: Floats  # its output from −1 to 1, as (rows, columns) with the bottom row first
    weights: Sequence[float] = ()  # on the edges from each node of the layer before


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkDiagram(Mark):
    """A network with one hidden layer. It fills a figure that has no bounds.

    The role colours what is positive. The positions are marked on every thumbnail, in shares of it.
    """

    negative_role: Role
    inputs: Sequence[DiagramNode]
    hidden: Sequence[DiagramNode]
    output: DiagramNode
    headings: tuple[str, str, str]  # of the three layers
    highlighted: int | None = None  # a hidden unit


def edge_width(weight: float) -> float:
    """As a Curve's width. The scale is fixed, so that an edge thickens as its weight grows."""
    return _MAX_EDGE_WIDTH * abs(weight) / (abs(weight) + _HALF_WIDTH_WEIGHT)


def segments_between(starts: Floats, ends: Floats) -> Floats:
    """Separate segments, as the positions of one Curve."""
    dimensions = np.shape(starts)[-1]
    rows = np.full((len(starts), 3, dimensions), np.nan)
    rows[:, 0] = starts
    rows[:, 1] = ends
    return rows.reshape(-1, dimensions)


def join_lines(lines: Sequence[Floats], dimensions: int = 2) -> Floats:
    """Separate lines, as the positions of one Curve."""
    gap = np.full((1, dimensions), np.nan)
    parts = [gap]
    for line in lines:
        parts += [line, gap]
    return np.concatenate(parts)


@dataclass(frozen=True)
class TextTable:
    """A table or matrix of text."""

    cells: Sequence[Sequence[str]]
    role: Role = "ink"
    name: str = ""
    brackets: bool = False
    header: bool = False
    highlighted: Sequence[tuple[int, int]] = ()  # cells, by row and column
    rows: Sequence[int] = ()  # the point that each column stands for
    # For a grid of even, shaded cells: each cell's strength from 0 to 1, or None for a heading.
    strengths: Sequence[Sequence[float | None]] = ()


@dataclass(frozen=True)
class ColourBar:
    """What a heat map's colours stand for."""

    title: str
    role: Role
    shades: tuple[int, ...]  # places in the role's ramp, from the bottom of the bar to its top
    ticks: tuple[tuple[float, str], ...]  # a share of the bar's height, and its text
    pale: bool = True  # the ramp of a Heatmap, and not that of Polygons


@dataclass(frozen=True, eq=False)
class Volume:
    """The sphere that a 3-D figure keeps in sight, and its cameras' azimuth and elevation."""

    centre: Floats
    radius: float
    cameras: Mapping[str, tuple[float, float]]  # in degrees
    # A squat figure needs only a share of the sphere's height: from its first camera, and from any.
    height_shares: tuple[float, float] = (1.0, 1.0)


@dataclass(frozen=True, eq=False)
class Figure:
    """A 2-D plot if it has `bounds`, a 3-D one if it has a `volume`, or else `tables` of text."""

    title: str = ""
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    bounds: Bounds | None = None
    labels: tuple[str, str] = ("", "")  # of the two axes
    logs: tuple[bool, bool] = (False, False)  # whether each coordinate is a power of ten
    ticks: tuple[bool, bool] = (True, True)
    aspect: float | None = None  # how many y units take the room of one x unit
    shows_angles: bool = False  # so it keeps its aspect, however much room that wastes
    colour_bar: ColourBar | None = None
    halo_span: tuple[float, float] | None = None  # between these x, curves lie on strips of paper
    volume: Volume | None = None
    tables: Sequence[Sequence[TextTable | str]] = ()  # lines of tables and words, side by side
    note: str = ""
    pick: DragAction | None = None  # what a click anywhere in it does
    offer: "Offer | None" = None  # a button on its title line or, for a part, a click on it
    parts: Sequence["Figure"] = ()  # small multiples that take its place, each under its title
