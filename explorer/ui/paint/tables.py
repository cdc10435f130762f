"""Matrices and tables, with words between them, as large as their rectangle allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from explorer.core.figures import TextTable
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.plain_text import draw_text, draw_text_background, text_width
from explorer.ui.theme import Theme

# Everything is measured once, in text sizes, and then scaled to fit.
_MEASURING_SIZE = 20
_ROW_HEIGHT = 1.3
_CELL_PADDING = 0.6
_GAP = 0.4  # between blocks, and between lines of them
_NAME_RISE = 0.62

_MIN_TEXT_SIZE = 4  # pixels
_MAX_ENLARGEMENT = 1.4  # over the theme's text


@dataclass(frozen=True)
class _Block:
    """A table or a word, measured in text sizes."""

    content: TextTable | str
    column_widths: list[float]
    height: float

    @property
    def width(self) -> float:
        return sum(self.column_widths)


class _Line(NamedTuple):
    """Blocks side by side, measured in text sizes."""

    blocks: list[_Block]
    width: float
    height: float
    name_height: float  # above it, for the names of its tables


class PlacedWord(NamedTuple):
    text: str
    anchor: tuple[float, float]


@dataclass(frozen=True, eq=False)
class PlacedTable:
    table: TextTable
    rect: QRectF
    column_edges: Floats  # one more than there are columns
    row_height: float
    name_y: float

    @property
    def column_middles(self) -> Floats:
        return (self.column_edges[:-1] + self.column_edges[1:]) / 2

    def row_middle(self, row: int) -> float:
        return self.rect.top() + (row + 0.5) * self.row_height

    def point_cells(self) -> Iterator[tuple[Floats, Indices]]:
        """Row by row, the (n, 2) middles of the cells that stand for points, and those points."""
        if not self.table.rows:
            return
        point_rows = np.array(self.table.rows)
        xs = self.column_middles[: len(point_rows)]
        for row in range(len(self.table.cells)):
            yield np.column_stack([xs, np.full(len(xs), self.row_middle(row))]), point_rows


@dataclass(frozen=True)
class TablesLayout:
    tables: Sequence[PlacedTable]
    words: Sequence[PlacedWord]
    text_size: int


def lay_out_tables(
    contents: Sequence[Sequence[TextTable | str]], rect: QRectF, theme: Theme
) -> TablesLayout:
    """Centres each line of tables and words, and the lines as a whole."""
    lines = [_measure_line(line) for line in contents]
    width = max(line.width for line in lines)
    height = sum(line.name_height + line.height for line in lines) + _GAP * (len(lines) - 1)
    fitting_size = min(
        rect.width() / width, rect.height() / height, _MAX_ENLARGEMENT * theme.text_size
    )
    size = max(int(fitting_size), _MIN_TEXT_SIZE)

    tables = []
    words = []
    top = rect.center().y() - height * size / 2
    for line in lines:
        left = rect.center().x() - line.width * size / 2
        top += line.name_height * size
        for block in line.blocks:
            block_top = top + (line.height - block.height) * size / 2
            block_rect = QRectF(left, block_top, block.width * size, block.height * size)
            if isinstance(block.content, str):
                words.append(PlacedWord(block.content, (left, block_rect.center().y())))
            else:
                edges = left + size * np.cumsum([0, *block.column_widths])
                name_y = top - _NAME_RISE * size
                row_height = _ROW_HEIGHT * size
                tables.append(PlacedTable(block.content, block_rect, edges, row_height, name_y))
            left += (block.width + _GAP) * size
        top += (line.height + _GAP) * size
    return TablesLayout(tables, words, size)


def _measure_line(contents: Sequence[TextTable | str]) -> _Line:
    blocks = [_measure_block(content) for content in contents]
    has_names = any(isinstance(content, TextTable) and content.name for content in contents)
    return _Line(
        blocks,
        width=sum(block.width + _GAP for block in blocks) - _GAP,
        height=max(block.height for block in blocks),
        name_height=_ROW_HEIGHT if has_names else 0.0,
    )


def _measure_block(content: TextTable | str) -> _Block:
    if isinstance(content, str):
        width = text_width(content, _MEASURING_SIZE) / _MEASURING_SIZE
        return _Block(content, [width], _ROW_HEIGHT)
    column_widths = []
    for column in zip(*content.cells, strict=True):
        widest = max(text_width(cell, _MEASURING_SIZE, bold=True) for cell in column)
        column_widths.append(widest / _MEASURING_SIZE + _CELL_PADDING)
    return _Block(content, column_widths, _ROW_HEIGHT * len(content.cells))


def paint_tables(painter: QPainter, layout: TablesLayout, theme: Theme) -> None:
    size = layout.text_size
    for text, anchor in layout.words:
        draw_text(painter, text, anchor, theme.colour("ink"), size)
    for placed in layout.tables:
        colour = theme.colour(placed.table.role)
        anchor = (placed.rect.center().x(), placed.name_y)
        draw_text(painter, placed.table.name, anchor, colour, size, align="centre", bold=True)
        _paint_cells(painter, placed, size, theme)
        _paint_rules(painter, placed, size, theme)


def _paint_cells(painter: QPainter, placed: PlacedTable, size: int, theme: Theme) -> None:
    table = placed.table
    for row, column in table.highlighted:
        left, right = placed.column_edges[column : column + 2]
        top = placed.rect.top() + row * placed.row_height
        cell = QRectF(left, top, right - left, placed.row_height)
        draw_text_background(painter, cell.adjusted(1, 1, -1, -1), theme.colour("highlight", 0.3))
    xs = placed.column_middles.tolist()
    for row, texts in enumerate(table.cells):
        is_header = table.header and row == 0
        colour = theme.colour("muted" if is_header else table.role)
        y = placed.row_middle(row)
        for x, text in zip(xs, texts, strict=True):
            draw_text(painter, text, (x, y), colour, size, align="centre", bold=is_header)


def _paint_rules(painter: QPainter, placed: PlacedTable, size: int, theme: Theme) -> None:
    """The line under a header, and a matrix's brackets."""
    table = placed.table
    rect = placed.rect
    painter.setPen(QPen(theme.colour("frame" if table.header else table.role), 1.5))
    if table.header:
        y = rect.top() + placed.row_height
        painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))
    if table.brackets:
        _paint_bracket(painter, rect.topLeft(), rect.bottomLeft(), QPointF(size / 3, 0))
        _paint_bracket(painter, rect.topRight(), rect.bottomRight(), QPointF(-size / 3, 0))


def _paint_bracket(painter: QPainter, top: QPointF, bottom: QPointF, serif: QPointF) -> None:
    painter.drawPolyline([top + serif, top, bottom, bottom + serif])
