"""Marks that several labs draw in the same way."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    SHADES,
    ColourBar,
    Curve,
    Dots,
    DragAction,
    Edit,
    Handle,
    Heatmap,
    Labels,
    Mark,
    Polygons,
    join_lines,
)
from explorer.core.points import Points, Target
from explorer.core.roles import CLASS_ROLES, Role
from explorer.core.settings import Number
from explorer.labs.base import Lab, Layer
from explorer.maths.numerics.arrays import Floats, Indices, Mask

MAX_LABELLED_POINTS = 30  # up to this many points, each gets its own label
MAX_STACKED_POINTS = 8000  # in a greater crowd, repeated points are not drawn larger
_MAX_UNREMARKED_SHARE = 0.1  # a few repeats are not worth a place in the legend

# Past this many points the dots shrink slowly, so that a crowd keeps its shape and stays visible.
_MAX_FULL_SIZE_DOTS = 120
_DOT_SHRINK_POWER = 0.2
_MIN_DOT_SIZE = 0.3
_EDIT_MARK_SIZE = 1.4  # so that it stands clear of a support vector's ring

_MAX_LEVEL_GAPS = 8  # between the contours of a heat map
# A contour's label, in shares of the view. They suit a small pane, since a lab cannot measure text.
_CHARACTER_WIDTH = 0.02
_LABEL_HEIGHT = 0.05
_MARK_CLEARANCE = 0.09  # over and under a mark, if its line allows; a low pane needs this much
_EDGE_MARGINS = np.array([0.6, 0.45])  # in its lengths, since it may be turned to any angle
_TOP_RIGHT = np.array([0.8, 1.0])

# A row of a bar chart is one unit tall, and holds the name and then the bar.
BAR_NAME_HEIGHT = 0.52
BAR_HEIGHT = 0.36


# The points.


def evenly_spaced_rows(count: int, limit: int) -> Indices:
    """At most `limit` of `count` rows, so that one mark per row stays readable and quick."""
    if count <= limit:
        return np.arange(count)
    return np.linspace(0, count - 1, limit).astype(int)


def sample_legend(name: str, shown: int, count: int) -> str:
    """The plural name of some marks, which owns up if they are only a sample."""
    return name if shown == count else f"{shown} of the {name}"


def dot_size(count: int) -> float:
    """The size of each dot when there are this many. 1 is full size."""
    size = (_MAX_FULL_SIZE_DOTS / max(count, 1)) ** _DOT_SHRINK_POWER
    return float(np.clip(size, _MIN_DOT_SIZE, 1.0))


def value_range(points: Points) -> tuple[float, float]:
    """The ends of the colour scale for the points' values. They always differ."""
    if not len(points):
        return -1.0, 1.0
    low = points.values.min()
    high = points.values.max()
    if high > low:
        return low, high
    return low - 1 - abs(low), high + 1 + abs(high)


def shades(values: Floats, low: float, high: float) -> Indices:
    """Each value's place in a colour ramp that runs from `low` to `high`."""
    share = (values - low) / (high - low or 1.0)
    share = np.fmin(np.fmax(share, 0), 1)  # unlike clip, this turns NaN into 0
    return (share * (SHADES - 1) + 0.5).astype(np.uint16)


def point_dots(
    points: Points, predicts: Target, rows: Indices | Mask | slice = slice(None)
) -> Dots:
    """The points as the canvas shows them. Test points are hollow."""
    role: Role = "point"
    colour_indices: Indices | None = None
    if predicts == "class":
        role = "class"
        colour_indices = points.classes[rows]
    elif predicts == "value":
        role = "value"
        colour_indices = shades(points.values[rows], *value_range(points))
    return Dots(
        points.xy[rows],
        role,
        colour_indices=colour_indices,
        hollow=points.test[rows],
        size=dot_size(len(points)),
    )


def point_legend(points: Points, predicts: Target) -> Iterator[Mark]:
    """Legend entries and labels that say what the points' colours and fills mean."""
    no_positions = np.zeros((0, 2))
    if predicts == "class":
        for class_index in np.flatnonzero(np.bincount(points.classes)):
            name = points.class_names[class_index]
            yield Dots(no_positions, CLASS_ROLES[class_index], legend=name)
    elif predicts == "value" and len(points) <= MAX_LABELLED_POINTS:
        texts = [formatting.number(value, 3) for value in points.values]
        yield Labels(points.xy, "ink", texts=texts)
    if points.test.any():
        yield Dots(no_positions, "point", hollow=np.zeros(0, bool), legend="hollow: test")
    if _many_coincide(points):
        yield Dots(no_positions, "point", legend="larger: repeated")


def edit_marks(points: Points) -> Iterator[Mark]:
    """A diamond round each point that is not as its file has it, and a line to where it was."""
    if points.link is None:
        return
    changed = points.take(np.flatnonzero(points.edited | ~points.from_table))
    if not len(changed):
        return
    if len(changed) <= MAX_LABELLED_POINTS:
        was = np.column_stack([changed.measured("x"), changed.measured("y")])
        lines = np.stack([was, changed.xy, np.full_like(was, np.nan)], axis=1)
        yield Curve(lines.reshape(-1, 2), "mine", width=0.45, dashed=True)
    size = dot_size(len(points)) * _EDIT_MARK_SIZE
    yield Dots(changed.xy, "mine", shape="diamond", size=size, legend="edited")


def place_keys(xy: Floats) -> Floats:
    """One number for each of the (n, 2) places, which is far quicker to sort than a pair."""
    return xy[:, 0] + np.pi * xy[:, 1]


def _many_coincide(points: Points) -> bool:
    if len(points) > MAX_STACKED_POINTS:
        return False
    keys = np.sort(place_keys(points.xy))
    repeats = np.count_nonzero(keys[1:] == keys[:-1])
    return bool(repeats > _MAX_UNREMARKED_SHARE * len(points))


# The mouse.


def highlight(position: Floats, text: str = "") -> Iterator[Mark]:
    """A ring where the hovered point appears in a view."""
    positions = np.atleast_2d(position)
    yield Dots(positions, "highlight", shape="ring", size=1.2)
    if text:
        yield Labels(positions, "ink", texts=[text])


def hovered_row(points: Points, context: DrawContext) -> int | None:
    """The hovered point's row among the training points, if it is one of them."""
    row = context.hover
    if row is None or row >= len(points) or points.test[row]:
        return None
    return int(np.searchsorted(points.training_rows, row))


PROBE_LAYER = Layer("Test an input", "Drag or type an input, to read its prediction.")


def probe(position: Sequence[float], text: str) -> Handle:
    return Handle(
        np.array(position), "probe", move="probe", text=text, help="Drag it to test an input."
    )


def drag_setting(name: str) -> DragAction:
    """A drag that gives this Number setting the horizontal position, to one decimal."""
    return partial(_set_to_x, name)


def _set_to_x(name: str, lab: Lab[Any], points: Points, position: Floats) -> Edit:
    setting = lab.settings()[name]
    assert isinstance(setting, Number)
    x = round(position[0], 1)
    return {name: float(np.clip(x, setting.low, setting.high))}


# Functions sampled on a grid.


def grid_axes(bounds: Bounds, columns: int, rows: int) -> tuple[Floats, Floats]:
    """The x and the y values of an even grid that reaches the edges of the bounds."""
    xs = np.linspace(bounds.left, bounds.right, columns)
    ys = np.linspace(bounds.bottom, bounds.top, rows)
    return xs, ys


def heatmap(bounds: Bounds, role: Role, image: Indices) -> Heatmap:
    """A heat map that fills the bounds, from shades of shape (rows, columns)."""
    return Heatmap(bounds.corners[[0, 2]], role, shades=image)


def contours(bounds: Bounds, heights: Floats, levels: Sequence[float]) -> list[Floats]:
    """For each level, the positions of one Curve. `heights` is sampled on `grid_axes`."""
    import contourpy  # here, so that labs without contours start sooner

    columns, rows = _grid_indices(heights.shape)
    generator = contourpy.contour_generator(columns, rows, heights, line_type="ChunkCombinedNan")
    cell_size = bounds.size / (np.array(heights.shape[::-1]) - 1)
    curves = []
    for level in levels:
        line = generator.lines(level)[0][0]  # the positions in the only chunk
        if isinstance(line, np.ndarray):
            curves.append(line * cell_size + bounds.corners[0])
        else:
            curves.append(join_lines([]))
    return curves


def contour_labels(
    lines: Sequence[Floats],
    texts: Sequence[str],
    bounds: Bounds,
    role: Role,
    avoid: Floats,
    guide: Floats = _TOP_RIGHT,
) -> Labels:
    """Each line's value, on a vertex and clear of the others and of the (n, 2) `avoid`.

    They go towards the `guide`, which is in shares of the view, so that they read as a scale.
    A line with no room gets none.
    """
    origin = bounds.corners[0]
    taken = (avoid - origin) / bounds.size
    roomy_rises = np.repeat([_MARK_CLEARANCE, _LABEL_HEIGHT], [len(avoid), len(lines)])
    positions = []
    placed_texts = []
    for line, text in zip(lines, texts, strict=True):
        size = np.array([_CHARACTER_WIDTH * (len(text) + 2), _LABEL_HEIGHT])
        shares = (line - origin) / bounds.size
        margins = _EDGE_MARGINS * size[0]
        shares = shares[(np.abs(shares - 0.5) < 0.5 - margins).all(axis=1)]
        across = np.abs(shares[:, :1] - taken[:, 0]) < size[0]
        rises = np.abs(shares[:, 1:] - taken[:, 1])
        free = shares[~(across & (rises < roomy_rises[: len(taken)])).any(axis=1)]
        if not len(free):
            free = shares[~(across & (rises < size[1])).any(axis=1)]
        if len(free):
            place = free[np.hypot(*(free - guide).T).argmin()]
            taken = np.vstack([taken, place])
            positions.append(origin + place * bounds.size)
            placed_texts.append(text)
    placed = np.reshape(positions, (-1, 2))
    return Labels(placed, role, texts=placed_texts, centred=True, backed=True)


def value_colour_bar(points: Points, title: str) -> ColourBar:
    """The key to a heat map of the points' values."""
    low, high = value_range(points)
    ticks = tuple(
        ((level - low) / (high - low), text) for level, text in round_levels(low, high).items()
    )
    return ColourBar(title, "value", tuple(range(SHADES)), ticks)


def round_levels(low: float, high: float) -> dict[float, str]:
    """A handful of evenly spaced round numbers from `low` to `high`, each with its text."""
    step = formatting.round_step((high - low) / _MAX_LEVEL_GAPS)
    levels = step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)
    return {level: formatting.number_within(level, step / 100) for level in levels.tolist()}


@lru_cache(maxsize=2)
def _grid_indices(shape: tuple[int, ...]) -> Floats:
    """Each sample's column and its row, with shape (2, rows, columns)."""
    return np.indices(shape, dtype=float)[::-1]


# Lines and bars.


def line_through(bounds: Bounds, through: Floats, direction: Floats) -> Floats:
    """The two ends of a straight line, far enough apart to cross the bounds."""
    # Lengths are measured in widths and heights of the bounds, whose units may differ greatly.
    unit = direction / bounds.size
    unit = unit / (np.hypot(*unit) or 1.0)
    distance = (bounds.centre - through) / bounds.size @ unit
    nearest_to_centre = through + distance * unit * bounds.size
    return nearest_to_centre + np.outer([-2.0, 2.0], unit * bounds.size)


def bars(
    names: Sequence[str], lengths: Sequence[float], roles: Sequence[Role], start: float = 0.0
) -> Iterator[Mark]:
    """Horizontal bars from the top down, one unit apart, each under its name."""
    for row, (name, length, role) in enumerate(zip(names, lengths, roles, strict=True)):
        top = -row - BAR_NAME_HEIGHT
        bar = Bounds(start, max(length, start), top - BAR_HEIGHT, top)
        yield Polygons(bar.corners[None], role, opacity=0.85)
        yield Labels(np.array([[start, top]]), role, texts=[name])
