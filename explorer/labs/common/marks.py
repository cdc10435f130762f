"""Marks that several labs draw in the same way."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    SHADES,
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
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats, Indices

FEW = 30  # up to this many points, each gets its own label


def evenly_spaced_rows(count: int, most: int) -> Indices:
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


def point_dots(points: Points, predicts: Target, rows: Any = slice(None)) -> Dots:
    """The points as the canvas shows them. Test points are hollow."""
    colour_indices: Indices | None = None
    if predicts == "class":
        colour_indices = points.classes[rows]
    elif predicts == "value":
        colour_indices = shades(points.values[rows], *value_range(points))
    role = "point" if colour_indices is None else predicts
    size = dot_size(len(points))
    return Dots(
        points.xy[rows], role, colour_indices=colour_indices, hollow=points.test[rows], size=size
    )


def point_legend(points: Points, predicts: Target) -> Iterator[Mark]:
    """Legend entries and labels that say what the points' looks mean."""
    nowhere = np.zeros((0, 2))
    if predicts == "class":
        for index in np.flatnonzero(np.bincount(points.classes)):
            yield Dots(nowhere, f"class{index}", legend=points.class_names[index])
    if predicts == "value" and len(points) <= FEW:
        yield Labels(points.xy, "ink", texts=[formatting.number(v, 3) for v in points.values])
    elif predicts == "value":
        for role, value in zip(("low", "high"), value_range(points), strict=True):
            yield Dots(nowhere, role, legend=formatting.number(value, 3))
    if points.test.any():
        yield Dots(nowhere, "point", hollow=points.test[:0], legend="hollow: test")


def highlight(at: Floats, text: str = "") -> Iterator[Mark]:
    """Where the hovered point appears in a view."""
    yield Dots(np.atleast_2d(at), "highlight", shape="ring", size=1.2)
    if text:
        yield Labels(np.atleast_2d(at), "ink", texts=[text])


def hovered_row(points: Points, context: DrawContext) -> int | None:
    """The hovered point's row among the training points."""
    if context.hover is None or context.hover >= len(points) or points.test[context.hover]:
        return None
    return int(np.searchsorted(points.training_rows, context.hover))


def probe(at: Sequence[float], text: str) -> Handle:
    return Handle(np.array(at), "probe", move="probe", text=text, help="Drag the probe.")


def sets(name: str) -> DragAction:
    """A drag that gives a setting the horizontal position."""
    return partial(_set_to_x, name)


def _set_to_x(name: str, lab: Any, points: Points, to: Floats) -> Edit:
    setting = lab.settings()[name]
    return {name: float(np.clip(round(to[0], 1), setting.low, setting.high))}


def grid_axes(bounds: Bounds, columns: int, rows: int) -> tuple[Floats, Floats]:
    return np.linspace(bounds.left, bounds.right, columns), np.linspace(
        bounds.bottom, bounds.top, rows
    )


def field(bounds: Bounds, role: Role, image: Indices) -> Heatmap:
    return Heatmap(bounds.corners[[0, 2]], role, shades=image)


@lru_cache(maxsize=2)
def _lattice(shape: tuple[int, ...]) -> Floats:
    """Each sample's column, and its row."""
    return np.indices(shape, dtype=float)[::-1]


def contours(bounds: Bounds, heights: Floats, levels: Sequence[float]) -> list[Floats]:
    """The lines at each level, as the rows of one Curve a level."""
    import contourpy

    columns, rows = _lattice(heights.shape)
    tracer = contourpy.contour_generator(columns, rows, heights, line_type="ChunkCombinedNan")
    cell = bounds.size / (np.array(heights.shape[::-1]) - 1)
    found: list[Any] = [tracer.lines(level)[0][0] for level in levels]
    return [join_lines([]) if line is None else line * cell + bounds.corners[0] for line in found]


def line_through(bounds: Bounds, through: Floats, direction: Floats) -> Floats:
    """A straight line, long enough to cross the box."""
    along = direction / bounds.size
    along = along / (np.hypot(*along) or 1.0)
    nearest = through + ((bounds.centre - through) / bounds.size @ along) * along * bounds.size
    return nearest + np.outer([-2.0, 2.0], along * bounds.size)


def bars(
    names: Sequence[str], lengths: Sequence[float], roles: Sequence[str], start: float = 0.0
) -> Iterator[Mark]:
    """Horizontal bars from the top down, one unit apart, each under its name."""
    for row, (name, length, role) in enumerate(zip(names, lengths, roles, strict=True)):
        top = -row - 0.52
        bar = Bounds(start, max(length, start), top - 0.36, top)
        yield Polygons(bar.corners[None], role, opacity=0.85)
        yield Labels(np.array([[start, top]]), role, texts=[name])
