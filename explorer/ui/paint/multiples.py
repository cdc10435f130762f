"""Small multiples: a view that holds a grid of plots, one for each run of a comparison.

They share the view's title, legend and note. Plots with the same axes are the same size, and only
those at the left and the bottom write their axes out.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.core.bounds import DEFAULT_BOUNDS
from explorer.core.figures import Figure, Labels, Mark
from explorer.core.roles import RUN_ROLES
from explorer.core.view import View
from explorer.ui.paint.axes import axis_margins
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.host import PlotHost
from explorer.ui.paint.layout import FigureLayout, lay_out_figure, plot_rect_for
from explorer.ui.paint.legend import Legend
from explorer.ui.paint.plain_text import draw_text, elided
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.ranges import wanted_range
from explorer.ui.paint.steady_heights import with_steady_heights
from explorer.ui.paint.table_layout import Scroll, lay_out_tables
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.theme import Theme

_HEADING_HEIGHT = 1.55  # in text sizes
_GAP = 10  # pixels, between columns
_GAP_WITH_TICKS = 1.4  # in text sizes: the text of a plot's last tick reaches past its side
_MIN_PLOT_SIZE = QSizeF(20, 20)
_FULL_SIZE_PLOT = 25  # its side, in text sizes
_MARK_SCALES = (0.4, 1.0)
_MIN_LABELLED_HEIGHT = 9  # in text sizes; in less, the values on contours would pile up
_CROWDING = 8  # points crowd a small plot as this many times as many would crowd a whole view
_BEST_SHAPE = 1.2  # a plot's width over its height
_BLANK_NOTE = " "  # keeps a line free, since notes that differ may agree during a drag
_NO_MARK = Mark(np.zeros((0, 2)), "ink")
_NO_LEGEND = Legend((), QRectF())


class Cell(NamedTuple):
    plot_rect: QRectF
    margins: QMarginsF  # that its axes need
    written: QMarginsF  # those of them that are painted


class Grid(NamedTuple):
    area: QRectF  # between the legend and the note
    cells: list[Cell]
    columns: int


def with_linked_heights(figures: Sequence[Figure]) -> list[Figure]:
    """3-D plots get one height axis, which holds them all, and one camera."""
    widest = figures[0]
    for figure in figures[1:]:
        widest = with_steady_heights(widest, figure)
    linked = [with_steady_heights(figure, widest) for figure in figures]
    if not all(figure.volume for figure in linked):
        return linked
    volumes = [figure.volume for figure in linked if figure.volume]
    return [
        replace(figure, volume=replace(volume, cameras=volumes[0].cameras))
        for figure, volume in zip(linked, volumes, strict=True)
    ]


def grid_for(
    figures: Sequence[Figure],
    key: str,
    view: View,
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None = None,
    columns: int | None = None,
) -> Grid:
    """Without `columns`, it chooses how many to have."""
    area = plot_rect_for(_surround(figures), key, view, view_rect, theme, button_widths)
    columns = columns or _column_count(figures, area, theme)
    rows = math.ceil(len(figures) / columns)
    heading = math.ceil(_HEADING_HEIGHT * theme.small_text_size)
    margins = QMarginsF()
    for figure in figures:
        if figure.bounds:
            bounds = wanted_range(figure, key, view)
            margins |= axis_margins(figure, bounds, area.height() / rows, theme)
    margins = QMarginsF(math.ceil(margins.left()), 0, 0, math.ceil(margins.bottom()))
    linked = len({(each.bounds, each.labels, each.aspect) for each in figures}) == 1
    inner = QMarginsF() if linked else margins
    gap = round(_GAP_WITH_TICKS * theme.small_text_size) if linked and figures[0].bounds else _GAP

    width = (area.width() - margins.left() - (columns - 1) * (inner.left() + gap)) // columns
    height = (area.height() - margins.bottom() - (rows - 1) * inner.bottom()) // rows - heading
    if figures[0].volume or figures[0].tables:  # which would float far under their headings
        height = min(height, width)
    size = QSizeF(width, height).expandedTo(_MIN_PLOT_SIZE)
    cells = []
    for index in range(len(figures)):
        row, column = divmod(index, columns)
        left = area.left() + margins.left() + column * (size.width() + inner.left() + gap)
        top = area.top() + heading + row * (size.height() + inner.bottom() + heading)
        is_lowest = index + columns >= len(figures)
        written = QMarginsF(inner if column else margins)
        written.setBottom((margins if is_lowest else inner).bottom())
        cells.append(Cell(QRectF(QPointF(left, top), size), margins, written))
    return Grid(area, cells, columns)


def _column_count(figures: Sequence[Figure], area: QRectF, theme: Theme) -> int:
    """The one that gives the largest plots of a good shape, or shows tables best."""

    def merit(columns: int) -> float:
        width = area.width() / columns
        height = area.height() / math.ceil(len(figures) / columns)
        if not figures[-1].tables:
            return min(width / _BEST_SHAPE, height)
        room = QRectF(0, 0, width - _GAP, height - _HEADING_HEIGHT * theme.small_text_size)
        tables = lay_out_tables(figures[-1].tables, room, theme, Scroll())
        share_on_show = min(tables.viewport.height() / tables.height, 1.0)
        legibility = min(tables.text_size / theme.small_text_size, 1.0)
        return legibility**2 * share_on_show

    return max(range(1, len(figures) + 1), key=merit)


def _surround(figures: Sequence[Figure]) -> Figure:
    """What the plots share. A note or a colour bar that is not true of them all is left out."""
    first = figures[0]
    by_legend = {mark.legend: mark for figure in figures for mark in figure.marks if mark.legend}
    # A figure with no marks at all would give its note the whole view.
    marks = list(by_legend.values()) or [_NO_MARK]
    return Figure(
        first.title,
        marks,
        note=first.note if all(each.note == first.note for each in figures) else _BLANK_NOTE,
        colour_bar=(
            first.colour_bar
            if all(each.colour_bar == first.colour_bar for each in figures)
            else None
        ),
    )


@dataclass(frozen=True, eq=False)
class MultiplesLayout:
    surround: FigureLayout
    plots: Sequence[FigureLayout]
    headings: Sequence[str]

    @property
    def margin_contents(self) -> tuple[object, ...]:
        """All that is painted outside the plots."""
        margins = [layout.margin_contents for layout in (self.surround, *self.plots)]
        return margins, self.headings

    def index_at(self, position: QPointF) -> int | None:
        """The plot that has this place, on it or on its axes."""
        for index, plot in enumerate(self.plots):
            if plot.view_rect.contains(position):
                return index
        return None


def lay_out_multiples(
    figures: Sequence[Figure],
    headings: Sequence[str],
    grid: Grid,
    transforms: Sequence[Transform],
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None = None,
    scroll: Scroll | None = None,
) -> MultiplesLayout:
    shared = _surround(figures)
    beside_plots = QRectF(grid.area)
    if shared.colour_bar:  # which runs down beside the plots, and not beside their axes
        beside_plots.setBottom(grid.cells[-1].plot_rect.bottom())
    area = Transform2D(beside_plots, DEFAULT_BOUNDS)
    surround = lay_out_figure(shared, area, view_rect, theme, button_widths)
    plots = []
    for figure, cell, transform in zip(figures, grid.cells, transforms, strict=True):
        note = "" if figure.marks or figure.tables else figure.note
        marks = figure.marks
        if cell.plot_rect.height() < _MIN_LABELLED_HEIGHT * theme.text_size:
            marks = [mark for mark in marks if not (isinstance(mark, Labels) and mark.backed)]
        bare = replace(figure, title="", marks=marks, note=note, colour_bar=None)
        rect = cell.plot_rect.marginsAdded(cell.written)
        layout = lay_out_figure(
            bare, transform, rect, _shrunk(theme, cell.plot_rect), scroll=scroll
        )
        axes_rect = cell.plot_rect.marginsAdded(cell.margins)
        plots.append(replace(layout, legend=_NO_LEGEND, header_rect=axes_rect))
    return MultiplesLayout(replace(surround, figure=replace(shared, marks=())), plots, headings)


def _shrunk(theme: Theme, plot_rect: QRectF) -> Theme:
    """Marks shrink with the plot, or the points would bury the fit."""
    side = math.sqrt(plot_rect.width() * plot_rect.height())
    scale = np.clip(side / (_FULL_SIZE_PLOT * theme.text_size), *_MARK_SCALES)
    return replace(theme, mark_scale=round(float(scale), 1))  # symbols are cached by theme


def paint_multiples(
    painter: QPainter,
    layout: MultiplesLayout,
    points: PointLayer | None = None,
    hosts: Sequence[PlotHost] = (),
) -> None:
    """A window gives a host for each plot and then one for the surround, to keep their layouts."""
    theme = layout.surround.theme
    size = theme.small_text_size
    if points:
        points = replace(points, count=_CROWDING * points.count)
    paint_figure(painter, layout.surround, host=hosts[-1] if hosts else None)
    for index, plot in enumerate(layout.plots):
        paint_figure(painter, plot, points, hosts[index] if hosts else None)
        rect = plot.plot_rect
        heading = elided(layout.headings[index], size, rect.width(), bold=True)
        anchor = (rect.center().x(), rect.top() - _HEADING_HEIGHT * size / 2 + 1)
        colour = theme.colour(RUN_ROLES[index])
        draw_text(painter, heading, anchor, colour, size, align="centre", bold=True)
