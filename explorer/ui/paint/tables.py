"""Paints matrices, tables and shaded grids, with a scroll bar if they do not all fit."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from explorer.ui.paint.plain_text import draw_text, draw_text_background, draw_wrapped_text, elided
from explorer.ui.paint.table_layout import ROW_HEIGHT, SCROLL_BAR_WIDTH, PlacedTable, TablesLayout
from explorer.ui.theme import Theme

# The opacities of a grid's weakest and strongest cells. Ink can be read on both, in either theme.
_MIN_SHADE = 0.05
_MAX_SHADE = 0.55
# In pixels.
_MIN_THUMB_HEIGHT = 24
_THUMB_INSET = 4


def paint_tables(painter: QPainter, layout: TablesLayout, theme: Theme) -> None:
    size = layout.text_size
    painter.save()
    if layout.scrolls:
        _paint_scroll_bar(painter, layout, theme)
        _paint_footer(painter, layout, theme)
        painter.setClipRect(layout.viewport)
    for text, anchor in layout.words:
        draw_text(painter, text, anchor, theme.colour("ink"), size)
    for placed in layout.tables:
        colour = theme.colour(placed.table.role)
        anchor = (placed.rect.center().x(), placed.name_y)
        draw_text(painter, placed.table.name, anchor, colour, size, align="centre", bold=True)
        for row in placed.rows_within(layout.viewport):
            if row > 0 or not placed.table.header:
                _paint_row(painter, placed, row, placed.row_middle(row), size, theme)
        if placed.table.header:
            _paint_header(painter, placed, layout, theme)
        if placed.table.brackets:
            _paint_brackets(painter, placed.rect, QPen(colour, 1.5), size)
    painter.restore()


def _paint_row(
    painter: QPainter, placed: PlacedTable, row: int, y: float, size: int, theme: Theme
) -> None:
    table = placed.table
    edges = placed.column_edges.tolist()
    for column, text in enumerate(table.cells[row]):
        width = edges[column + 1] - edges[column]
        cell = QRectF(edges[column], y - placed.row_height / 2, width, placed.row_height)
        cell.adjust(1, 1, -1, -1)
        highlighted = (row, column) in table.highlighted
        is_heading = table.header and row == 0
        colour = theme.colour(table.role)
        if table.strengths and row == column == 0 and table.strengths[0][0] is None:
            draw_wrapped_text(painter, text, cell, theme.colour("muted"), size)
            continue
        if table.strengths:
            strength = table.strengths[row][column]
            is_heading = strength is None
            text = elided(text, size, width, bold=is_heading)
            colour = theme.colour("ink")
            if strength is not None:
                role = "accent" if table.role == "ink" else table.role
                fill = theme.colour(role, _MIN_SHADE + (_MAX_SHADE - _MIN_SHADE) * strength)
                draw_text_background(painter, cell, fill, colour if highlighted else None)
        elif highlighted:
            draw_text_background(painter, cell, theme.colour("highlight", 0.3))
        if is_heading:
            colour = theme.colour("muted")
        anchor = (cell.center().x(), y)
        draw_text(painter, text, anchor, colour, size, align="centre", bold=is_heading)


def _paint_header(
    painter: QPainter, placed: PlacedTable, layout: TablesLayout, theme: Theme
) -> None:
    """It stays at the top for as long as any of its rows are in sight."""
    rect = QRectF(placed.rect)
    top = min(max(rect.top(), layout.viewport.top()), rect.bottom() - placed.row_height)
    rect.setTop(top)
    rect.setHeight(placed.row_height)
    painter.fillRect(rect, theme.colour("paper"))
    _paint_row(painter, placed, 0, rect.center().y(), layout.text_size, theme)
    if not placed.table.strengths:
        painter.setPen(QPen(theme.colour("frame"), 1.5))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())


def _paint_brackets(painter: QPainter, rect: QRectF, pen: QPen, size: int) -> None:
    painter.setPen(pen)
    serif = QPointF(size / 3, 0)
    for top, bottom, inwards in (
        (rect.topLeft(), rect.bottomLeft(), serif),
        (rect.topRight(), rect.bottomRight(), -serif),
    ):
        painter.drawPolyline([top + inwards, top, bottom, bottom + inwards])


def _paint_scroll_bar(painter: QPainter, layout: TablesLayout, theme: Theme) -> None:
    viewport = layout.viewport
    track = QRectF(viewport.right(), viewport.top(), SCROLL_BAR_WIDTH, viewport.height())
    track.adjust(_THUMB_INSET, 0, 0, 0)
    thumb = QRectF(track)
    thumb.setHeight(max(track.height() ** 2 / layout.height, _MIN_THUMB_HEIGHT))
    share = layout.scroll.offset / (layout.height - viewport.height())
    thumb.translate(0, share * (track.height() - thumb.height()))
    draw_text_background(painter, track, theme.colour("chrome"))
    draw_text_background(painter, thumb, theme.colour("frame"))


def _paint_footer(painter: QPainter, layout: TablesLayout, theme: Theme) -> None:
    """Says how much is out of sight, which a reader of an export cannot find by scrolling."""
    viewport = layout.viewport
    hidden = sum(len(each.table.cells) - len(each.rows_within(viewport)) for each in layout.tables)
    if not hidden:
        return
    size = theme.small_text_size
    text = "1 more row" if hidden == 1 else f"{hidden:,} more rows"
    anchor = (viewport.center().x(), viewport.bottom() + ROW_HEIGHT * size / 2)
    draw_text(painter, text, anchor, theme.colour("muted"), size, align="centre")
