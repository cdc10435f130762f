"""Where matrices and tables go, with words between them. What is too tall to read scrolls."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from explorer.core.figures import TextTable
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.plain_text import text_width
from explorer.ui.theme import Theme

# Everything is measured once, in text sizes, and then scaled to fit.
_MEASURING_SIZE = 20
ROW_HEIGHT = 1.3
_CELL_PADDING = 0.6
_GAP = 0.4  # between blocks, and between lines of them
_NAME_RISE = 0.62
# A shaded grid's cells are roomy while they are few.
_GRID_HEIGHT = 11
_MAX_GRID_ROW_HEIGHT = 2.8
_GRID_CELL_SHAPE = 1.25  # its least width over its height
_MAX_GRID_HEADING_WIDTH = 6.5
_TWO_LINES = 2.4
_WRAPPED_SHARE = 0.62  # of a text's width, on two lines

_MIN_TEXT_SIZE = 4  # pixels, for a table that is too wide
_MIN_READABLE_SHARE = 0.9  # of the theme's small text: a taller table scrolls instead
_MAX_ENLARGEMENT = 1.4  # over the theme's text
SCROLL_BAR_WIDTH = 12  # pixels
_GRACE = 1  # pixels by which a whole row may be cut, for rounding


@dataclass(frozen=True)
class _Block:
    """A table or a word, measured in text sizes."""

    content: TextTable | str
    column_widths: list[float]
    row_height: float = ROW_HEIGHT
    row_count: int = 1

    @property
    def width(self) -> float:
        return sum(self.column_widths)

    @property
    def height(self) -> float:
        return self.row_height * self.row_count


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

    def rows_within(self, rect: QRectF) -> list[int]:
        """The rows that are whole, and not under the header, which stays at the top."""
        tops = self.rect.top() + np.arange(len(self.table.cells)) * self.row_height
        highest = rect.top() + (self.row_height if self.table.header else 0)
        lowest = rect.bottom() - self.row_height
        in_sight = (tops > highest - _GRACE) & (tops < lowest + _GRACE)
        if self.table.header:
            in_sight[0] = tops[0] < lowest + _GRACE and self.rect.bottom() > rect.top()
        return np.flatnonzero(in_sight).tolist()

    def point_cells(self) -> Iterator[tuple[Floats, Indices]]:
        """Row by row, the (n, 2) middles of the cells that stand for points, and those points."""
        if not self.table.rows:
            return
        point_rows = np.array(self.table.rows)
        xs = self.column_middles[: len(point_rows)]
        for row in range(len(self.table.cells)):
            yield np.column_stack([xs, np.full(len(xs), self.row_middle(row))]), point_rows


class Scroll(NamedTuple):
    offset: float = 0.0  # pixels out of sight at the top
    followed: float | None = None  # the highlight that was last brought into sight, as an offset


@dataclass(frozen=True)
class TablesLayout:
    tables: Sequence[PlacedTable]
    words: Sequence[PlacedWord]
    text_size: int
    viewport: QRectF  # the part on show
    height: float  # of the whole, in pixels
    scroll: Scroll

    @property
    def scrolls(self) -> bool:
        return self.height > self.viewport.height()


def lay_out_tables(
    contents: Sequence[Sequence[TextTable | str]], rect: QRectF, theme: Theme, scroll: Scroll
) -> TablesLayout:
    """As large as the rectangle allows. A newly highlighted row is scrolled into sight."""
    lines = [_measure_line(line) for line in contents]
    width = max(line.width for line in lines)
    height = sum(line.name_height + line.height for line in lines) + _GAP * (len(lines) - 1)
    readable_size = round(_MIN_READABLE_SHARE * theme.small_text_size)
    size_for_height = max(rect.height() / height, readable_size)
    size_for_width = (rect.width() - SCROLL_BAR_WIDTH) / width
    fitting_size = min(size_for_width, size_for_height, _MAX_ENLARGEMENT * theme.text_size)
    size = max(int(fitting_size), _MIN_TEXT_SIZE)
    height *= size
    if height <= rect.height():
        tables, words = _place(lines, rect.center().x(), rect.center().y() - height / 2, size)
        return TablesLayout(tables, words, size, rect, height, Scroll())

    footer_height = ROW_HEIGHT * theme.small_text_size
    viewport = rect.adjusted(0, 0, -SCROLL_BAR_WIDTH, -footer_height)
    unscrolled, _ = _place(lines, 0, 0, size)
    scroll = _following_highlight(scroll, unscrolled, viewport.height())
    offset = min(max(scroll.offset, 0), height - viewport.height())
    tables, words = _place(lines, viewport.center().x(), viewport.top() - offset, size)
    return TablesLayout(tables, words, size, viewport, height, scroll._replace(offset=offset))


def _following_highlight(scroll: Scroll, tables: Sequence[PlacedTable], height: float) -> Scroll:
    """Scrolls no further than it must, and not at all until the highlight moves."""
    placed = next((each for each in tables if each.table.highlighted), None)
    if placed is None:
        return Scroll(scroll.offset)
    middle = placed.row_middle(placed.table.highlighted[0][0])
    if middle == scroll.followed:
        return scroll
    clearance = 1.5 * placed.row_height  # of the header, which stays at the top
    offset = min(max(scroll.offset, middle + clearance - height), middle - clearance)
    return Scroll(offset, middle)


def _place(
    lines: Sequence[_Line], middle: float, top: float, size: int
) -> tuple[list[PlacedTable], list[PlacedWord]]:
    """Stacks the lines downwards from `top`, each centred on the pixel column `middle`."""
    tables = []
    words = []
    for line in lines:
        left = middle - line.width * size / 2
        top += line.name_height * size
        for block in line.blocks:
            block_top = top + (line.height - block.height) * size / 2
            block_rect = QRectF(left, block_top, block.width * size, block.height * size)
            if isinstance(block.content, str):
                words.append(PlacedWord(block.content, (left, block_rect.center().y())))
            else:
                edges = left + size * np.cumsum([0, *block.column_widths])
                name_y = top - _NAME_RISE * size
                row_height = block.row_height * size
                tables.append(PlacedTable(block.content, block_rect, edges, row_height, name_y))
            left += (block.width + _GAP) * size
        top += (line.height + _GAP) * size
    return tables, words


def _measure_line(contents: Sequence[TextTable | str]) -> _Line:
    blocks = [_measure_block(content) for content in contents]
    has_names = any(isinstance(content, TextTable) and content.name for content in contents)
    return _Line(
        blocks,
        width=sum(block.width + _GAP for block in blocks) - _GAP,
        height=max(block.height for block in blocks),
        name_height=ROW_HEIGHT if has_names else 0.0,
    )


def _measure_block(content: TextTable | str) -> _Block:
    if isinstance(content, str):
        return _Block(content, [text_width(content, _MEASURING_SIZE) / _MEASURING_SIZE])
    column_widths = [max(map(_cell_width, column)) for column in zip(*content.cells, strict=True)]
    block = _Block(content, column_widths, row_count=len(content.cells))
    return _as_even_grid(block, content) if content.strengths else block


def _cell_width(text: str) -> float:
    return text_width(text, _MEASURING_SIZE, bold=True) / _MEASURING_SIZE + _CELL_PADDING


def _as_even_grid(block: _Block, table: TextTable) -> _Block:
    """Every column that has a shaded cell gets the same width."""
    row_height = min(max(_GRID_HEIGHT / block.row_count, ROW_HEIGHT), _MAX_GRID_ROW_HEIGHT)
    columns = zip(*table.strengths, strict=True)
    shaded = np.array([any(strength is not None for strength in column) for column in columns])
    widths = np.array(block.column_widths)
    widest = min(widths[shaded].max(initial=0), _MAX_GRID_HEADING_WIDTH)
    if row_height >= _TWO_LINES and not shaded[0]:  # the corner's text can wrap
        corner = table.cells[0][0]
        unbreakable = [*corner.split(), *(row[0] for row in table.cells[1:])]
        widths[0] = max([_WRAPPED_SHARE * _cell_width(corner), *map(_cell_width, unbreakable)])
    widths[shaded] = max(widest, _GRID_CELL_SHAPE * row_height)
    return replace(block, column_widths=widths.tolist(), row_height=row_height)
