"""Marks that several labs draw in the same way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import SHADES, Dots, Edit, Field, Handle, Labels, Mark, Move, Patches, joined
from explorer.maths.arrays import Floats, Indices
from explorer.points import Points
from explorer.view import Box, Look

FEW = 30  # up to this many points, each gets its own label


def thinned(count: int, most: int) -> Indices:
    """Evenly spread rows, so that a mark a point stays readable and quick."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).astype(int)


def dot_size(count: int) -> float:
    return float(np.clip((120 / max(count, 1)) ** 0.2, 0.3, 1.0))


def value_range(points: Points) -> tuple[float, float]:
    low, high = (points.values.min(), points.values.max()) if len(points) else (0.0, 0.0)
    return (low, high) if high > low else (low - 1 - abs(low), high + 1 + abs(low))


def shades(values: Floats, low: float, high: float) -> Indices:
    share = np.fmin(np.fmax((values - low) / (high - low or 1.0), 0), 1)  # NaN becomes 0
    return (share * (SHADES - 1) + 0.5).astype(np.uint16)


def point_dots(points: Points, labelled_by: str, rows: Any = slice(None)) -> Dots:
    """The points as the canvas shows them. Test points are hollow."""
    tints: Indices | None = None
    if labelled_by == "class":
        tints = points.classes[rows]
    elif labelled_by == "value":
        tints = shades(points.values[rows], *value_range(points))
    role = "point" if tints is None else labelled_by
    size = dot_size(len(points))
    return Dots(points.xy[rows], role, tints=tints, hollow=points.test[rows], size=size)


def point_key(points: Points, labelled_by: str) -> Iterator[Mark]:
    """Legend entries and labels that say what the points' looks mean."""
    nowhere = np.zeros((0, 2))
    if labelled_by == "class":
        for index in np.flatnonzero(np.bincount(points.classes)):
            yield Dots(nowhere, f"class{index}", legend=points.class_names[index])
    if labelled_by == "value" and len(points) <= FEW:
        yield Labels(points.xy, "ink", texts=[wording.number(v, 3) for v in points.values])
    elif labelled_by == "value":
        for role, value in zip(("low", "high"), value_range(points), strict=True):
            yield Dots(nowhere, role, legend=wording.number(value, 3))
    if points.test.any():
        yield Dots(nowhere, "point", hollow=points.test[:0], legend="hollow: test")


def lit(at: Floats, text: str = "") -> Iterator[Mark]:
    """Where the hovered point appears in a view."""
    yield Dots(np.atleast_2d(at), "lit", shape="ring", size=1.2)
    if text:
        yield Labels(np.atleast_2d(at), "ink", texts=[text])


def hovered(points: Points, look: Look) -> int | None:
    """The hovered point's row among the training points."""
    if look.hover is None or look.hover >= len(points) or points.test[look.hover]:
        return None
    return int(np.searchsorted(points.training_rows, look.hover))


def probe(at: Sequence[float], text: str) -> Handle:
    return Handle(np.array(at), "probe", move="probe", text=text, help="Drag the probe.")


def sets(name: str) -> Move:
    """A drag that gives a setting the horizontal position."""
    return partial(_set_to_x, name)


def _set_to_x(name: str, lab: Any, points: Points, to: Floats) -> Edit:
    setting = lab.settings()[name]
    return {name: float(np.clip(round(to[0], 1), setting.low, setting.high))}


def grid_axes(box: Box, columns: int, rows: int) -> tuple[Floats, Floats]:
    return np.linspace(box.left, box.right, columns), np.linspace(box.bottom, box.top, rows)


def field(box: Box, role: str, image: Indices) -> Field:
    return Field(box.corners[[0, 2]], role, shades=image)


@lru_cache(maxsize=2)
def _lattice(shape: tuple[int, ...]) -> Floats:
    """Each sample's column, and its row."""
    return np.indices(shape, dtype=float)[::-1]


def contours(box: Box, heights: Floats, levels: Sequence[float]) -> list[Floats]:
    """The lines at each level, as the rows of one Curve a level."""
    import contourpy

    columns, rows = _lattice(heights.shape)
    tracer = contourpy.contour_generator(columns, rows, heights, line_type="ChunkCombinedNan")
    cell = box.size / (np.array(heights.shape[::-1]) - 1)
    found: list[Any] = [tracer.lines(level)[0][0] for level in levels]
    return [joined([]) if line is None else line * cell + box.corners[0] for line in found]


def line_across(box: Box, through: Floats, direction: Floats) -> Floats:
    """A straight line, long enough to cross the box."""
    along = direction / box.size
    along = along / (np.hypot(*along) or 1.0)
    nearest = through + ((box.centre - through) / box.size @ along) * along * box.size
    return nearest + np.outer([-2.0, 2.0], along * box.size)


def bars(
    names: Sequence[str], lengths: Sequence[float], roles: Sequence[str], start: float = 0.0
) -> Iterator[Mark]:
    """Horizontal bars from the top down, one unit apart, each under its name."""
    for row, (name, length, role) in enumerate(zip(names, lengths, roles, strict=True)):
        top = -row - 0.52
        bar = Box(start, max(length, start), top - 0.36, top)
        yield Patches(bar.corners[None], role, opacity=0.85)
        yield Labels(np.array([[start, top]]), role, texts=[name])
