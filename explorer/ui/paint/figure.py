"""Paints a whole figure from its layout: title, axes, tables, marks, legend and note."""

from functools import partial

import numpy as np
from PySide6.QtGui import QPainter

from explorer.core.figures import Heatmap
from explorer.ui.paint.fills import paint_heatmap
from explorer.ui.paint.host import PlotHost, shared_host
from explorer.ui.paint.layout import FigureLayout
from explorer.ui.paint.legend import paint_legend
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.plain_text import draw_text, draw_wrapped_text
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.tables import paint_tables


def paint_figure(
    painter: QPainter,
    layout: FigureLayout,
    points: PointLayer | None = None,
    host: PlotHost | None = None,
) -> None:
    """The canvas also gives its points. A painter that is clipped to the plot skips the margins."""
    theme = layout.theme
    plot_only = painter.hasClipping() and layout.plot_rect.contains(painter.clipBoundingRect())
    area = layout.plot_rect if plot_only else layout.view_rect
    host = host or shared_host()
    host.show_figure(layout.figure, layout.transform, layout.header_rect, theme)
    background = partial(_paint_background, layout)
    marks = partial(_paint_marks, layout, points)
    with np.errstate(all="ignore"):  # marks may hold NaN, or lie far out of sight
        host.paint(painter, area, layout.plot_rect, background, marks)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setClipRect(layout.view_rect)
    if layout.title:
        anchor = (layout.header_rect.left(), layout.header_rect.center().y())
        draw_text(painter, layout.title, anchor, theme.colour("ink"), theme.text_size, bold=True)
    if not plot_only:
        paint_legend(painter, layout.legend, theme)
    note = layout.figure.note
    if note and layout.note_rect.intersects(area):
        draw_wrapped_text(
            painter, note, layout.note_rect, theme.colour("muted"), theme.small_text_size
        )
    painter.restore()


def _paint_background(layout: FigureLayout, painter: QPainter) -> None:
    for mark in layout.figure.marks:
        if isinstance(mark, Heatmap):
            paint_heatmap(painter, mark, layout.transform, layout.theme)


def _paint_marks(layout: FigureLayout, points: PointLayer | None, painter: QPainter) -> None:
    if layout.tables:
        paint_tables(painter, layout.tables, layout.theme)
    MarkPainter(painter, layout).paint(points)
