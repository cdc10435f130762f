"""The key numbers under the views. Each has a cell, with its label above its value.

In a comparison they make a table instead, with a row for each number and a column for each run.
"""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.report import Readout
from explorer.core.roles import Role
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.theme import Theme

_LEFT_MARGIN = 14.0  # pixels
_MIN_COLUMN_GAP = 6  # pixels
_CELL_GAP = 1.5  # in text sizes


def row_height(theme: Theme) -> int:
    return round(1.3 * (theme.small_text_size + theme.key_number_size) + 4)


def natural_width(readout: Readout, theme: Theme) -> float:
    """The width of a cell that shows all of the readout, with the gap after it."""
    if readout.compared:
        run_width = max(_run_width(run, theme) for run in readout.compared)
        label_width = text_width(readout.label, theme.small_text_size) + theme.text_size
        return max(run_width, label_width) * (len(readout.compared) + 1)
    label_width = text_width(readout.label, theme.small_text_size)
    value_width = text_width(readout.text, theme.key_number_size, bold=True)
    return max(label_width, value_width) + _CELL_GAP * theme.text_size


def _run_width(run: Readout, theme: Theme) -> float:
    heading_width = text_width(run.label, theme.small_text_size, bold=True)
    value_width = text_width(run.text, theme.key_number_size, bold=True)
    return max(heading_width, value_width) + _CELL_GAP * theme.text_size


def height_of(cells: Sequence[QRectF]) -> float:
    return max((cell.bottom() for cell in cells), default=0)


def lay_out_cells(
    readouts: Sequence[Readout], widths: Sequence[float], strip_width: float, theme: Theme
) -> list[QRectF]:
    """A cell of this width for each readout. The table comes first, and the rest flow after it."""
    rows = [index for index, readout in enumerate(readouts) if readout.compared]
    others = [index for index, readout in enumerate(readouts) if not readout.compared]
    table_width = min(max((widths[index] for index in rows), default=0), strip_width - _LEFT_MARGIN)
    cells = {}
    top = 0
    for index in rows:
        # The first row has the headings over it.
        height = row_height(theme) if index == rows[0] else _table_row_height(theme)
        cells[index] = QRectF(_LEFT_MARGIN, top, table_width, height)
        top += height
    other_widths = [widths[index] for index in others]
    if table_width + sum(other_widths) <= strip_width:
        flowed = _flow(other_widths, 0, strip_width, theme)
        flowed = [cell.translated(table_width, 0) for cell in flowed]
    else:
        flowed = _flow(other_widths, top, strip_width, theme)
    cells.update(zip(others, flowed, strict=True))
    return [cells[index] for index in range(len(readouts))]


def _table_row_height(theme: Theme) -> int:
    return round(1.2 * theme.key_number_size + 2)


def _flow(widths: Sequence[float], top: int, strip_width: float, theme: Theme) -> list[QRectF]:
    """From left to right, in as many rows as they need."""
    height = row_height(theme)
    rects = []
    left = _LEFT_MARGIN
    for width in widths:
        right = left + width - theme.text_size  # most of the last gap may overhang
        if left > _LEFT_MARGIN and right > strip_width:
            left = _LEFT_MARGIN
            top += height
        rects.append(QRectF(left, top, min(width, strip_width - left), height))
        left += width
    return rects


def paint_readouts(
    painter: QPainter, readouts: Sequence[Readout], rects: Sequence[QRectF], theme: Theme
) -> None:
    for readout, rect in zip(readouts, rects, strict=True):
        if readout.compared:
            _paint_table_row(painter, readout, rect, theme)
        else:
            _paint_label(painter, readout.label, "muted", rect, theme)
            _paint_value(painter, readout, rect, theme, size=theme.key_number_size)


def _paint_table_row(painter: QPainter, readout: Readout, rect: QRectF, theme: Theme) -> None:
    size = theme.small_text_size
    width = rect.width() / (len(readout.compared) + 1)
    label = elided(readout.label, size, width - _MIN_COLUMN_GAP)
    draw_text(painter, label, (rect.left(), _value_level(rect, theme)), theme.colour("muted"), size)
    # Long values, such as vectors, shrink a little before they are cut short.
    value_size = theme.key_number_size
    widest = max(text_width(run.text, value_size, bold=True) for run in readout.compared)
    fitting_size = int(value_size * (width - 2 * _MIN_COLUMN_GAP) / max(widest, 1))
    value_size = max(min(value_size, fitting_size), size)
    for column, run in enumerate(readout.compared, start=1):
        left = rect.left() + column * width
        cell = QRectF(left, rect.top(), width - _MIN_COLUMN_GAP, rect.height())
        if rect.height() > _table_row_height(theme):
            _paint_label(painter, run.label, run.role, cell, theme, bold=True)
        _paint_value(painter, run, cell, theme, size=value_size)


def _paint_label(
    painter: QPainter, text: str, role: Role, rect: QRectF, theme: Theme, *, bold: bool = False
) -> None:
    size = theme.small_text_size
    label = elided(text, size, rect.width(), bold=bold)
    anchor = (rect.left(), rect.top() + 0.75 * size + 1)
    draw_text(painter, label, anchor, theme.colour(role), size, bold=bold)


def _paint_value(
    painter: QPainter, readout: Readout, rect: QRectF, theme: Theme, *, size: int
) -> None:
    value = elided(readout.text, size, rect.width(), bold=True)
    anchor = (rect.left(), _value_level(rect, theme))
    draw_text(painter, value, anchor, theme.colour(readout.role), size, bold=True)


def _value_level(rect: QRectF, theme: Theme) -> float:
    return rect.bottom() - 0.7 * theme.key_number_size - 2
