"""The drawing vocabulary. A mark has a role, never a colour, and holds positions in 2-D or 3-D."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from explorer.maths.arrays import Floats, Indices, Mask
from explorer.points import Points
from explorer.view import Box

SHADES = 64  # steps in a colour ramp

# What a drag asks for: new settings by name, or new points.
Edit = Mapping[str, Any] | Points
# Called with the lab and the points as they were at the press, and the position dragged to.
Move = Callable[[Any, Points, Floats], Edit]


@dataclass(frozen=True, eq=False)
class Mark:
    at: Floats
    role: str
    _: KW_ONLY
    legend: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Curve(Mark):
    """A line through the rows of `at`. A row of NaN lifts the pen."""

    width: float = 1.0  # 1 is the width of a fitted line
    dashed: bool = False
    outline: bool = False  # this is the fit itself, which a ghost keeps


@dataclass(frozen=True, eq=False, kw_only=True)
class Dots(Mark):
    """The roles "class" and "value" take each dot's look from `tints`."""

    shape: str = "disc"  # or "ring", "box", "cross"
    size: float = 1.0
    tints: Indices | None = None
    hollow: Mask | None = None
    rows: Indices | None = None  # the points these stand for, so that hovering one lights it


@dataclass(frozen=True, eq=False, kw_only=True)
class Patches(Mark):
    """Filled polygons: `at` is polygons × corners × coordinates."""

    opacity: float = 0.18
    edged: bool = False
    shades: Indices | None = None  # a mesh: each polygon's place in the role's ramp
    storey: int = 0  # seen from above, a higher storey covers a lower one, whatever their depths


@dataclass(frozen=True, eq=False, kw_only=True)
class Field(Mark):
    """An image whose first and last samples lie at the two rows of `at`.

    Each sample is a place in the role's ramp. "class" has one ramp a class, end to end.
    """

    shades: Indices


@dataclass(frozen=True, eq=False, kw_only=True)
class Arrow(Mark):
    """From the first row of `at` to the second."""

    width: float = 1.0
    text: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Labels(Mark):
    """A text for each row of `at`: beside it and clear of the others, or else centred on it."""

    texts: Sequence[str]
    centred: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Handle(Mark):
    """A draggable mark. `move` is a setting's edit, or "probe" for the view's probe."""

    move: Move | str
    help: str
    text: str = ""
    normal: Floats | None = None  # in 3-D, it slides in the plane with this normal
    erase: Edit | None = None


def sticks(starts: Floats, ends: Floats) -> Floats:
    """Separate segments, as the rows of one Curve."""
    rows = np.full((len(starts), 3, np.shape(starts)[-1]), np.nan)
    rows[:, 0], rows[:, 1] = starts, ends
    return rows.reshape(-1, rows.shape[-1])


def joined(lines: Sequence[Floats], width: int = 2) -> Floats:
    """Separate lines, as the rows of one Curve."""
    gap = np.full((1, width), np.nan)
    return np.concatenate([gap, *(part for line in lines for part in (line, gap))])


@dataclass(frozen=True)
class Grid:
    """A table or matrix of text."""

    cells: Sequence[Sequence[str]]
    role: str = "ink"
    name: str = ""
    brackets: bool = False
    header: bool = False
    lit: Sequence[tuple[int, int]] = ()
    rows: Sequence[int] = ()  # the point that each column stands for


@dataclass(frozen=True, eq=False)
class Space:
    """What the camera of a 3-D figure keeps in sight, and its named places in degrees."""

    centre: Floats
    radius: float
    cameras: Mapping[str, tuple[float, float]]


@dataclass(frozen=True, eq=False)
class Figure:
    """A plot; or with `space` a 3-D view; or with `sheet` lines of text and matrices."""

    title: str = ""
    marks: Sequence[Mark] = ()
    _: KW_ONLY
    box: Box | None = None
    labels: tuple[str, str] = ("", "")
    logs: tuple[bool, bool] = (False, False)  # whether each coordinate is a power of ten
    ticks: tuple[bool, bool] = (True, True)
    aspect: float | None = None  # how many y units take the room of one x unit
    space: Space | None = None
    sheet: Sequence[Sequence[Grid | str]] = ()
    note: str = ""
    pick: Move | None = None  # what a click anywhere in it does


@dataclass(frozen=True)
class Readout:
    """A number with a stable key, which captions, challenges and `fit --json` refer to."""

    key: str
    label: str
    value: Any
    text: str
    role: str = "ink"
    shown: bool = True
    help: str = ""


@dataclass(frozen=True)
class Hint:
    """What a control cannot know without the points."""

    values: Sequence[float] = ()  # the value behind "auto", or each weight in use
    names: Sequence[str] = ()
    spans: Sequence[tuple[float, float]] = ()
    zones: Sequence[tuple[float, str, str]] = ()  # upper end, role, title
    # Other settings to fix when this one slides off "auto", so that its value keeps its meaning.
    keeps: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Offer:
    """A one-click way out of a message. Without settings, it loads the lab's example."""

    title: str
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Report:
    figures: Mapping[str, Figure] = field(default_factory=dict)
    readouts: Sequence[Readout] = ()
    hints: Mapping[str, Hint] = field(default_factory=dict)
    status: str = "ok"
    message: str = ""
    offer: Offer | None = None
    progress: float = 1.0  # below 1, the fit is provisional
    steps: int = 0  # how far the playhead can go
