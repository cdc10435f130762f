"""The key to a figure's marks: beside the title if it fits there, else at the top of the plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from explorer.core.figures import Arrow, Curve, Dots, DotShape, Mark
from explorer.core.roles import Role
from explorer.ui.paint.plain_text import draw_text, draw_text_background, elided, text_width
from explorer.ui.paint.strokes import draw_line, line_width
from explorer.ui.paint.symbols import OUTLINE_SHAPES, draw_symbol
from explorer.ui.theme import Theme

# In pixels, from the plot's border.
_INSET_X = 8
_INSET_Y = 5
# In text sizes.
_LINE_SWATCH_WIDTH = 1.9
_SWATCH_WIDTH = 1.4
_SWATCH_GAP = 0.35  # the part of a swatch's width that is left blank before the text
_ENTRY_GAP = 0.9
_ROW_HEIGHT = 1.4
_MAX_TEXT_WIDTH = 20

_BACKGROUND_OPACITY = 0.85
_AREA_OPACITY = 0.3


@dataclass(frozen=True)
class _LineSwatch:
    line_width: float
    dashed: bool


@dataclass(frozen=True)
class _DotSwatch:
    shape: DotShape
    hollow: bool


class _Entry(NamedTuple):
    text: str
    role: Role
    swatch: _LineSwatch | _DotSwatch | None  # None is a patch of colour
    left: float  # from the legend's left
    row: int


@dataclass(frozen=True)
class Legend:
    """Two legends that are equal look the same."""

    entries: Sequence[_Entry]
    rect: QRectF
    inside_plot: bool


def lay_out_legend(
    marks: Sequence[Mark], header_rect: QRectF, plot_rect: QRectF, theme: Theme
) -> Legend:
    """`header_rect` is the free part of the title's line."""
    size = theme.small_text_size
    max_width = plot_rect.width() - 2 * _INSET_X
    max_text_width = min(_MAX_TEXT_WIDTH * size, max_width - 3 * size)
    distinct_marks = {(mark.legend, mark.role): mark for mark in marks if mark.legend}
    entries = []
    left = 0.0
    row = 0
    width = 0.0
    for mark in distinct_marks.values():
        text = elided(mark.legend, size, max_text_width)
        swatch = _swatch_for(mark, theme)
        entry_width = _swatch_width(swatch, theme) + text_width(text, size)
        if left > 0 and left + entry_width > max_width:
            left = 0.0
            row += 1
        entries.append(_Entry(text, mark.role, swatch, left, row))
        width = max(width, left + entry_width)
        left += entry_width + _ENTRY_GAP * size

    if entries and (row > 0 or width > header_rect.width()):
        height = _ROW_HEIGHT * size * (row + 1)
        rect = QRectF(plot_rect.left() + _INSET_X, plot_rect.top() + _INSET_Y, width, height)
        return Legend(entries, rect, inside_plot=True)
    rect = QRectF(header_rect.right() - width, header_rect.top(), width, header_rect.height())
    return Legend(entries, rect, inside_plot=False)


def _swatch_for(mark: Mark, theme: Theme) -> _LineSwatch | _DotSwatch | None:
    if isinstance(mark, Curve | Arrow):
        return _LineSwatch(line_width(mark, theme), dashed=isinstance(mark, Curve) and mark.dashed)
    if isinstance(mark, Dots):
        return _DotSwatch(mark.shape, hollow=mark.hollow is not None)
    return None


def _swatch_width(swatch: _LineSwatch | _DotSwatch | None, theme: Theme) -> float:
    sizes = _LINE_SWATCH_WIDTH if isinstance(swatch, _LineSwatch) else _SWATCH_WIDTH
    return sizes * theme.small_text_size


def paint_legend(painter: QPainter, legend: Legend, theme: Theme) -> None:
    rect = legend.rect
    size = theme.small_text_size
    if legend.inside_plot:
        background = theme.colour("paper", _BACKGROUND_OPACITY)
        draw_text_background(painter, rect.adjusted(-4, -1, 4, 1), background)
    for text, role, swatch, offset, row in legend.entries:
        row_count = legend.entries[-1].row + 1
        y = rect.top() + (row + 0.5) * rect.height() / row_count
        left = rect.left() + offset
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
            painter.fillRect(patch, theme.colour(role, _AREA_OPACITY))
        draw_text(painter, text, (text_left, y), theme.colour("muted"), size)


def _paint_dot(
    painter: QPainter, swatch: _DotSwatch, role: Role, centre: QPointF, theme: Theme
) -> None:
    """A ring or a box goes round a point, as in the plot, which tells it from a hollow point."""
    if swatch.shape in OUTLINE_SHAPES:
        draw_symbol(painter, centre, theme, "frame", "disc", 0.45 * theme.small_text_size)
    size = theme.small_text_size * (0.75 if swatch.shape == "disc" else 0.55)
    draw_symbol(painter, centre, theme, role, swatch.shape, size, hollow=swatch.hollow)
