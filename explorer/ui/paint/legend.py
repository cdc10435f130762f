"""The key to a figure's marks: beside the title, and in rows under it if need be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.core.figures import Arrow, Curve, Dots, DotShape, Mark, Polygons
from explorer.core.roles import Role
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.paint.strokes import draw_line, line_width
from explorer.ui.paint.symbols import OUTLINE_SHAPES, draw_symbol
from explorer.ui.theme import Theme

# In text sizes.
_LINE_SWATCH_WIDTH = 1.9
_SWATCH_WIDTH = 1.4
_SWATCH_GAP = 0.35  # the part of a swatch's width that is left blank before the text
_ENTRY_GAP = 0.9
_ROW_HEIGHT = 1.4
_MAX_TEXT_WIDTH = 20

_MIN_PATCH_OPACITY = 0.3  # so small a patch would not show any fainter


@dataclass(frozen=True)
class _LineSwatch:
    line_width: float
    dashed: bool


@dataclass(frozen=True)
class _DotSwatch:
    shape: DotShape
    hollow: bool


@dataclass(frozen=True)
class _PatchSwatch:
    opacity: float


_Swatch = _LineSwatch | _DotSwatch | _PatchSwatch


class _Entry(NamedTuple):
    text: str
    role: Role
    swatch: _Swatch
    rect: QRectF


@dataclass(frozen=True)
class Legend:
    """Two legends that are equal look the same."""

    entries: Sequence[_Entry]
    rect: QRectF


def lay_out_legend(
    marks: Sequence[Mark], title_line: QRectF, below: QRectF, theme: Theme
) -> Legend:
    """Fills the free part of the title's line, and then as many rows as fit in `below`."""
    size = theme.small_text_size
    gap = _ENTRY_GAP * size
    max_text_width = min(_MAX_TEXT_WIDTH * size, below.width() - 3 * size)
    distinct_marks = {(mark.legend, mark.role): mark for mark in marks if mark.legend}
    entries: list[_Entry] = []
    row: list[_Entry] = []
    line = title_line
    next_line = QRectF(below.left(), below.top(), below.width(), round(_ROW_HEIGHT * size))
    for mark in distinct_marks.values():
        text = elided(mark.legend, size, max_text_width)
        swatch = _swatch_for(mark, theme)
        width = _swatch_width(swatch, theme) + text_width(text, size)
        left = row[-1].rect.right() + gap if row else line.left()
        if left + width > line.right():
            if next_line.bottom() > below.bottom():
                break
            entries += _right_aligned(row, line)
            row = []
            line = next_line
            next_line = line.translated(0, line.height())
            left = line.left()
        row.append(_Entry(text, mark.role, swatch, QRectF(left, line.top(), width, line.height())))
    entries += _right_aligned(row, line)
    return Legend(entries, reduce(QRectF.united, (entry.rect for entry in entries), QRectF()))


def _right_aligned(row: Sequence[_Entry], line: QRectF) -> list[_Entry]:
    shift = line.right() - row[-1].rect.right() if row else 0
    return [entry._replace(rect=entry.rect.translated(shift, 0)) for entry in row]


def _swatch_for(mark: Mark, theme: Theme) -> _Swatch:
    if isinstance(mark, Curve | Arrow):
        return _LineSwatch(line_width(mark, theme), dashed=isinstance(mark, Curve) and mark.dashed)
    if isinstance(mark, Dots):
        return _DotSwatch(mark.shape, hollow=mark.hollow is not None)
    opacity = mark.opacity if isinstance(mark, Polygons) else 0.0
    return _PatchSwatch(max(opacity, _MIN_PATCH_OPACITY))


def _swatch_width(swatch: _Swatch, theme: Theme) -> float:
    sizes = _LINE_SWATCH_WIDTH if isinstance(swatch, _LineSwatch) else _SWATCH_WIDTH
    return sizes * theme.small_text_size


def paint_legend(painter: QPainter, legend: Legend, theme: Theme) -> None:
    size = theme.small_text_size
    for text, role, swatch, rect in legend.entries:
        y = rect.center().y()
        left = rect.left()
        text_left = left + _swatch_width(swatch, theme)
        right = text_left - _SWATCH_GAP * size
        if isinstance(swatch, _LineSwatch):
            ends = np.array([[left, y], [right, y]])
            colour = theme.colour(role)
            draw_line(painter, ends, rect, colour, swatch.line_width, dashed=swatch.dashed)
        elif isinstance(swatch, _DotSwatch):
            _paint_dot(painter, swatch, role, QPointF((left + right) / 2, y), theme)
        else:
            patch = QRectF(left, y - size / 3, right - left, size / 1.5)
            painter.fillRect(patch, theme.colour(role, swatch.opacity))
        draw_text(painter, text, (text_left, y), theme.colour("muted"), size)


def _paint_dot(
    painter: QPainter, swatch: _DotSwatch, role: Role, centre: QPointF, theme: Theme
) -> None:
    """A ring or a box goes round a point, as in the plot, which tells it from a hollow point."""
    if swatch.shape in OUTLINE_SHAPES:
        draw_symbol(painter, centre, theme, "frame", "disc", 0.45 * theme.small_text_size)
    size = theme.small_text_size * (0.75 if swatch.shape == "disc" else 0.55)
    draw_symbol(painter, centre, theme, role, swatch.shape, size, hollow=swatch.hollow)
