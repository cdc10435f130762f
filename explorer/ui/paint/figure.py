"""Paints a whole figure from its layout: title, axes, tables, marks, legend and note."""

import numpy as np
from PySide6.QtGui import QPainter

from explorer.core.figures import Heatmap
from explorer.ui.paint.axes import paint_axis_titles, paint_grid, paint_tick_labels
from explorer.ui.paint.fills import paint_heatmap
from explorer.ui.paint.layout import FigureLayout
from explorer.ui.paint.legend import paint_legend
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.plain_text import draw_text, draw_wrapped_text
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.tables import paint_tables


def paint_figure(painter: QPainter, layout: FigureLayout, points: PointLayer | None = None) -> None:
    """The canvas also gives its points. A painter that is clipped to the plot skips the margins."""
    theme = layout.theme
    plot_only = painter.hasClipping() and layout.plot_rect.contains(painter.clipBoundingRect())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if layout.title:
        anchor = (layout.header_rect.left(), layout.header_rect.center().y())
        draw_text(painter, layout.title, anchor, theme.colour("ink"), theme.text_size, bold=True)

    with np.errstate(all="ignore"):  # marks may hold NaN, or lie far out of sight
        painter.setClipRect(layout.plot_rect)
        for mark in layout.figure.marks:
            if isinstance(mark, Heatmap):
                paint_heatmap(painter, mark, layout.transform, theme)

        painter.setClipRect(layout.view_rect)
        if layout.axes:
            paint_grid(painter, layout.axes, theme)
        if layout.axes and not plot_only:
            paint_tick_labels(painter, layout.axes, layout.view_rect, theme)
            paint_axis_titles(painter, layout.axes, layout.header_rect.left(), theme)
        if layout.tables:
            paint_tables(painter, layout.tables, theme)

        painter.setClipRect(layout.plot_rect)
        MarkPainter(painter, layout).paint(points)

    painter.setClipRect(layout.view_rect)
    if layout.legend.inside_plot or not plot_only:
        paint_legend(painter, layout.legend, theme)
    note = layout.figure.note
    if note and (layout.note_rect.intersects(layout.plot_rect) or not plot_only):
        draw_wrapped_text(
            painter, note, layout.note_rect, theme.colour("muted"), theme.small_text_size
        )
    painter.restore()
