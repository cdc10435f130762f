"""Where each part of a figure goes. Painting and the mouse both work from the result.

A view holds a header line, the plot, and margins round the plot for the axes, a colour bar,
the legend and a note.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from explorer.core.figures import Figure, Handle
from explorer.core.view import View
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.axes import axis_margins, bottom_axis_height, colour_bar_margin
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.host import PlotHost, shared_host
from explorer.ui.paint.legend import Legend, lay_out_legend
from explorer.ui.paint.plain_text import elided, text_width, wrapped_size
from explorer.ui.paint.primitives import corners_of
from explorer.ui.paint.ranges import locked_aspect, wanted_range
from explorer.ui.paint.table_layout import Scroll, TablesLayout, lay_out_tables
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.theme import Theme

_SIDE_PADDING = 8  # pixels
_NOTE_PADDING = 2  # pixels, above it and below
_MIN_PLOT_SIZE = QSizeF(20, 20)  # so that a tiny view still has a transform that can be inverted
_SCENERY_MARGIN = 1.32  # in text sizes, for the labels round a 3-D figure
_MAX_LEGEND_SHARE = 0.3  # of the view's height
_HANDLE_RADIUS = 0.72  # in point diameters


class PlacedHandle(NamedTuple):
    pixel: Floats
    handle: Handle


@dataclass(frozen=True, eq=False)
class FigureLayout:
    figure: Figure
    transform: Transform
    theme: Theme
    view_rect: QRectF
    header_rect: QRectF
    title: str  # empty where a button shows it
    legend: Legend
    tables: TablesLayout | None
    handles: Sequence[PlacedHandle]
    note_rect: QRectF

    @property
    def plot_rect(self) -> QRectF:
        return self.transform.rect

    @property
    def margin_contents(self) -> tuple[object, ...]:
        """All that is painted outside the plot. While it stays equal, only the plot changes."""
        rects = (self.view_rect, self.plot_rect, self.note_rect)
        figure = self.figure
        bounds = self.transform.bounds if isinstance(self.transform, Transform2D) else None
        axes = (figure.bounds is None, bounds, figure.labels, figure.logs, figure.ticks)
        return rects, axes, self.theme, self.title, self.legend, figure.colour_bar, figure.note


def header_height(theme: Theme) -> float:
    return 1.9 * theme.text_size


def handle_radius(theme: Theme) -> float:
    return _HANDLE_RADIUS * theme.point_size


def transform_for(
    figure: Figure, key: str, view: View, view_rect: QRectF, theme: Theme
) -> Transform:
    """For a view with no buttons, as on a page."""
    rect = plot_rect_for(figure, key, view, view_rect, theme)
    return transform_in(rect, figure, key, view, theme, shared_host())


def plot_rect_for(
    figure: Figure,
    key: str,
    view: View,
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None = None,
) -> QRectF:
    """What is left of the view `key` once all that goes round the plot has its room."""
    bottom_margin = note_height(figure, view_rect, theme) + 2 * _NOTE_PADDING
    rect = view_rect.adjusted(_SIDE_PADDING, header_height(theme), -_SIDE_PADDING, -bottom_margin)
    lowest = rect.top() + _MAX_LEGEND_SHARE * view_rect.height()
    legend = _legend_above(lowest, figure, view_rect, theme, button_widths)
    if legend.entries:
        rect.setTop(max(rect.top(), math.ceil(legend.rect.bottom())))
    if figure.colour_bar:
        rect.setRight(rect.right() - colour_bar_margin(figure.colour_bar, theme))
    if figure.bounds:
        bounds = wanted_range(figure, key, view)
        rect = rect.marginsRemoved(axis_margins(figure, bounds, rect.height(), theme))
    rect = QRectF(rect.toRect())  # on whole pixels
    rect.setSize(rect.size().expandedTo(_MIN_PLOT_SIZE))
    return rect


def transform_in(
    rect: QRectF, figure: Figure, key: str, view: View, theme: Theme, host: PlotHost
) -> Transform:
    """Fits the range or camera of the view `key` into the plot's rectangle."""
    if figure.volume is None:
        bounds = wanted_range(figure, key, view)
        aspect = locked_aspect(figure, key, view, rect.width() / rect.height())
        transform = host.fitted(rect, bounds, figure.logs, aspect)
        if transform.bounds.drawable:
            return transform
        return host.fitted(rect, bounds, figure.logs, None)
    return Camera.at(view.pose_of(key), figure.volume, rect, _SCENERY_MARGIN * theme.text_size)


def lay_out_figure(
    figure: Figure,
    transform: Transform,
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None = None,
    scroll: Scroll | None = None,
) -> FigureLayout:
    """A window gives the widths of its buttons at each end of the header. One shows the title."""
    title = _title(figure, view_rect, theme) if button_widths is None else ""
    tables = None
    if figure.tables:
        inside = transform.rect.adjusted(1, 1, -1, -1)
        tables = lay_out_tables(figure.tables, inside, theme, scroll or Scroll())
    handles = [mark for mark in figure.marks if isinstance(mark, Handle)]
    return FigureLayout(
        figure=figure,
        transform=transform,
        theme=theme,
        view_rect=view_rect,
        header_rect=_header_rect(view_rect, theme),
        title=title,
        legend=_legend_above(transform.rect.top(), figure, view_rect, theme, button_widths),
        tables=tables,
        handles=[_place_handle(handle, transform, theme) for handle in handles],
        note_rect=_note_rect(figure, transform.rect, view_rect, theme),
    )


def _header_rect(view_rect: QRectF, theme: Theme) -> QRectF:
    rect = view_rect.adjusted(_SIDE_PADDING, 0, -_SIDE_PADDING, 0)
    rect.setHeight(header_height(theme))
    return rect


def _title(figure: Figure, view_rect: QRectF, theme: Theme) -> str:
    return elided(figure.title, theme.text_size, view_rect.width() - 2 * _SIDE_PADDING, bold=True)


def _legend_above(
    lowest: float,
    figure: Figure,
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None,
) -> Legend:
    """As much of the legend as fits between the top of the view and the pixel row `lowest`."""
    size = theme.text_size
    header = _header_rect(view_rect, theme)
    if button_widths is None:
        used_left = text_width(_title(figure, view_rect, theme), size, bold=True) + size
        used_right = 0.6 * size
    else:
        used_left, used_right = button_widths
    title_line = header.adjusted(used_left, 0, -used_right, 0)
    below = QRectF(header.left(), header.bottom(), header.width(), lowest - header.bottom())
    return lay_out_legend(figure.marks, title_line, below, theme)


def _place_handle(handle: Handle, transform: Transform, theme: Theme) -> PlacedHandle:
    """One that lies out of sight waits at the edge, where it can still be grabbed."""
    radius = handle_radius(theme)
    low, high = corners_of(transform.rect)
    with np.errstate(all="ignore"):
        pixel = transform.pixels(handle.positions)
    inside = np.fmin(np.fmax(pixel, low + radius), high - radius)  # unlike clip, it places a NaN
    return PlacedHandle(inside, handle)


def note_height(figure: Figure, view_rect: QRectF, theme: Theme) -> float:
    _, height = wrapped_size(
        figure.note, theme.small_text_size, view_rect.width() - 2 * _SIDE_PADDING
    )
    return height


def _note_rect(figure: Figure, plot_rect: QRectF, view_rect: QRectF, theme: Theme) -> QRectF:
    """Under the plot. In a figure that has nothing else, the note takes the whole view."""
    rect = view_rect.adjusted(_SIDE_PADDING, 0, -_SIDE_PADDING, -_NOTE_PADDING)
    if figure.marks or figure.tables or figure.bounds:
        height = note_height(figure, view_rect, theme)
        # One that grows during a drag runs off the view, since the plot holds still.
        highest = plot_rect.bottom() + (bottom_axis_height(figure, theme) if figure.bounds else 0)
        rect.setTop(max(rect.bottom() - height, highest))
        rect.setHeight(height)
    return rect
