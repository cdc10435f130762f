"""Dots. A few are drawn one by one, and many are copied from a sheet of ready-drawn sprites."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPen, QPixmap, QTransform

from explorer.core import limits
from explorer.core.figures import SHADES, Dots, DotShape
from explorer.core.roles import CLASS_ROLES, Role
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.primitives import MAX_PIXEL, draw_sprites
from explorer.ui.theme import Theme


class _Symbol(NamedTuple):
    name: str  # pyqtgraph's
    scale: float  # relative to a disc


_DISC = _Symbol("o", 1.0)
# Each class's symbol is scaled to look as heavy as a disc.
_SYMBOL_BY_ROLE: dict[Role, _Symbol] = {
    "class0": _DISC,
    "class1": _Symbol("t1", 1.15),
    "class2": _Symbol("s", 0.88),
    "class3": _Symbol("d", 1.35),
    "class4": _Symbol("t", 1.15),
    "class5": _Symbol("p", 1.15),
    "class6": _Symbol("star", 1.45),
    "class7": _Symbol("+", 1.2),
    "class8": _Symbol("t2", 1.15),
    "class9": _Symbol("h", 1.1),
    "class10": _Symbol("t3", 1.15),
    "class11": _Symbol("x", 1.2),
}
# A ring or a box is large enough to go round a point.
_SYMBOL_BY_SHAPE: dict[DotShape, _Symbol] = {
    "ring": _Symbol("o", 1.85),
    "box": _Symbol("s", 1.75),
    "diamond": _Symbol("diamond", 2.0),
    "cross": _Symbol("x", 1.3),
}
OUTLINE_SHAPES: tuple[DotShape, ...] = ("ring", "box", "diamond")
_HOLLOW_SCALE = 0.85  # makes up for the thicker pen

_MAX_DRAWN_SINGLY = 80  # sprites are quicker, but sit on whole pixels
_MIN_PRESENTED_SIZE = 13.5  # pixels, to be seen from the back of a hall
_MAX_ENLARGED = 500  # more dots than this would merge at that size
# Above these counts, only one dot is drawn in each square of 2 or of 3 pixels.
_MAX_UNTHINNED = 8000
_MAX_FINELY_THINNED = 30_000

_POINT_ROLES: tuple[Role, ...] = ("point", "class", "value")
# Points that coincide are one larger dot: from each of these counts on, it grows by a step.
_STACK_COUNTS = (2, 4, 9, 20)
_STACK_GROWTH = 1.3
_OUTLINE_GROWTH = 1.25  # enough to go round the larger dot, with less of a gap
_OUTLINE_ROOM = 2.15  # the width that an outline needs, with its pen and a gap, relative to a disc
_MAX_STEPS_GIVEN_UP = 2  # a smaller outline would lie inside its dot
_MAX_KEPT_APART = 300  # more would overlap anyway, and comparing them would slow each frame


def draw_symbol(
    painter: QPainter,
    centre: QPointF,
    theme: Theme,
    role: Role,
    shape: DotShape,
    size: float,
    hollow: bool = False,
    colour_index: int = 0,
) -> None:
    """Draws one dot. `size` is the diameter, in pixels, that a disc would have."""
    if role == "class":
        role = CLASS_ROLES[colour_index]
    symbol = _SYMBOL_BY_SHAPE.get(shape) or _SYMBOL_BY_ROLE.get(role, _DISC)
    scale = symbol.scale
    if role == "value":
        colour = QColor(*theme.ramp(role)[colour_index].astype(int).tolist())
    else:
        colour = theme.colour(role)

    if shape in OUTLINE_SHAPES:
        pen_width = size / (5.6 if theme.large else 7)
        painter.setPen(QPen(colour, max(1.0, pen_width)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    elif hollow:
        painter.setPen(QPen(colour, max(1.0, size / 6)))
        painter.setBrush(theme.colour("paper"))
        scale *= _HOLLOW_SCALE
    else:
        rim: Role = "ink" if role == "value" else "paper"  # a middling value is nearly white
        painter.setPen(QPen(theme.colour(rim, 0.85), size / 12))
        painter.setBrush(colour)
    painter.drawPath(_symbol_path(symbol.name, size * scale).translated(centre))


@lru_cache(maxsize=256)
def _symbol_path(name: str, size: float) -> QPainterPath:
    if name == "diamond":  # pyqtgraph's is too narrow to go round a point
        return QTransform().rotate(45).map(_symbol_path("s", size / np.sqrt(2)))
    return QTransform.fromScale(size, size).map(Symbols[name])


def draw_dots(
    painter: QPainter, dots: Dots, pixels: Floats, visible_rect: QRectF, theme: Theme
) -> None:
    """Draws the dots, whose positions have been transformed to these (n, 2) pixels."""
    size = round(theme.point_size * dots.size, 1)  # rounded, so that sprite sheets are reused
    if theme.large and len(pixels) <= _MAX_ENLARGED and not dots.stays_small:
        size = max(size, _MIN_PRESENTED_SIZE)
    rows = _visible_rows(pixels, visible_rect.adjusted(-size, -size, size, size))
    sprites = _sprite_numbers(dots, rows)
    pixels = pixels[rows]
    is_outline = dots.shape in OUTLINE_SHAPES
    is_point = dots.role in _POINT_ROLES and dots.shape == "disc"
    if not (is_point or is_outline):
        _draw_at_size(painter, dots, pixels, sprites, size, theme)
        return
    growth = _OUTLINE_GROWTH if is_outline else _STACK_GROWTH
    steps = _stack_steps(pixels, sprites)
    if is_outline and steps.any():
        steps = _kept_apart(steps, pixels, size)
    for step in range(steps.max(initial=0), -1, -1):  # the largest go underneath
        chosen = steps == step
        if chosen.any():
            stack_size = round(size * growth**step, 1)
            _draw_at_size(painter, dots, pixels[chosen], sprites[chosen], stack_size, theme)


def _stack_steps(pixels: Floats, sprites: Indices) -> Indices:
    """How many steps each dot grows, or −1 if an equal dot in the same place stands for it."""
    steps = np.zeros(len(pixels), dtype=int)
    if len(pixels) > _MAX_UNTHINNED:
        return steps
    keys = pixels @ [1, np.pi] + MAX_PIXEL * sprites  # far quicker to sort than triples
    if np.diff(np.sort(keys)).all():
        return steps
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    steps[:] = -1
    steps[firsts] = np.searchsorted(_STACK_COUNTS, counts, side="right")
    return steps


def _kept_apart(steps: Indices, pixels: Floats, size: float) -> Indices:
    """The steps of outlines, less those that would grow one into its nearest neighbour."""
    drawn = np.flatnonzero(steps >= 0)
    if len(drawn) > _MAX_KEPT_APART:
        return steps
    grown = np.flatnonzero(steps > 0)
    x, y = pixels.T
    gaps = np.maximum(np.abs(x[grown, None] - x[drawn]), np.abs(y[grown, None] - y[drawn]))
    room = gaps.min(axis=1, initial=np.inf, where=gaps > 0)
    widths = _OUTLINE_ROOM * size * _OUTLINE_GROWTH ** np.arange(1, len(_STACK_COUNTS) + 1)
    fitting = np.searchsorted(widths, room, side="right")
    result = steps.copy()
    result[grown] = fitting.clip(steps[grown] - _MAX_STEPS_GIVEN_UP, steps[grown])
    return result


def _draw_at_size(
    painter: QPainter, dots: Dots, pixels: Floats, sprites: Indices, size: float, theme: Theme
) -> None:
    # Dots shrink in a crowded scene. There, even a few must match the sprites around them.
    max_drawn_singly = _MAX_DRAWN_SINGLY if dots.size >= 1 else 1
    is_vector_output = painter.paintEngine().type() != QPaintEngine.Type.Raster
    if len(pixels) <= max_drawn_singly or is_vector_output:
        for (x, y), sprite in zip(pixels.tolist(), sprites.tolist(), strict=True):
            _draw_numbered(painter, QPointF(x, y), theme, dots.role, dots.shape, size, sprite)
        return

    pixel_ratio = painter.deviceTransform().m11()
    sheet = _sprite_sheet(theme, dots.role, dots.shape, size * pixel_ratio)
    painter.save()
    painter.scale(1 / pixel_ratio, 1 / pixel_ratio)
    painter.setRenderHints(painter.renderHints(), on=False)  # a plain copy is quickest
    draw_sprites(painter, sheet, sprites, np.round(pixels * pixel_ratio))
    painter.restore()


def _visible_rows(pixels: Floats, rect: QRectF) -> Indices:
    """The dots in the rectangle, less those that later ones would hide in a dense crowd."""
    x, y = pixels.T
    inside = (x > rect.left()) & (x < rect.right()) & (y > rect.top()) & (y < rect.bottom())
    rows = np.flatnonzero(inside)
    if len(rows) <= _MAX_UNTHINNED:
        return rows
    cell_size = 2 if len(rows) <= _MAX_FINELY_THINNED else 3
    grid_width = int(rect.width() / cell_size) + 1
    grid_height = int(rect.height() / cell_size) + 1
    cell_x = ((x[rows] - rect.left()) / cell_size).astype(int)
    cell_y = ((y[rows] - rect.top()) / cell_size).astype(int)
    last_in_cell = np.full(grid_width * grid_height, -1, dtype=np.int32)
    last_in_cell[cell_y * grid_width + cell_x] = rows
    return np.sort(last_in_cell[last_in_cell >= 0])


def _sprite_numbers(dots: Dots, rows: Indices) -> Indices:
    """Each colour index has two sprites: a filled one, and then a hollow one."""
    sprites = np.zeros(len(rows), dtype=int)
    if dots.colour_indices is not None:
        sprites += 2 * dots.colour_indices[rows].astype(int)
    if dots.hollow is not None:
        sprites += dots.hollow[rows].astype(int)
    return sprites


def _draw_numbered(
    painter: QPainter,
    centre: QPointF,
    theme: Theme,
    role: Role,
    shape: DotShape,
    size: float,
    sprite: int,
) -> None:
    hollow = sprite % 2 == 1
    draw_symbol(painter, centre, theme, role, shape, size, hollow=hollow, colour_index=sprite // 2)


@lru_cache(maxsize=64)
def _sprite_sheet(theme: Theme, role: Role, shape: DotShape, size: float) -> QPixmap:
    """A row of squares, with every look that a dot of this role can have."""
    colour_count = {"class": limits.CLASSES, "value": SHADES}.get(role, 1)
    sprite_count = 2 * colour_count
    if shape != "disc":
        widest_scale = 2.25 if shape == "diamond" else 2.05
    elif role == "class":
        widest_scale = 1.45
    else:
        widest_scale = 1.1
    side = int(size * widest_scale) + 2
    side += side % 2  # even, so that a sprite centred on a whole pixel is copied unblurred

    sheet = QPixmap(side * sprite_count, side)
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for sprite in range(sprite_count):
            centre = QPointF((sprite + 0.5) * side, side / 2)
            _draw_numbered(painter, centre, theme, role, shape, size, sprite)
    return sheet
