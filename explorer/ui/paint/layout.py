"""Where each part of a figure goes. Painting and the mouse both work from the result.

A view holds a header line, the plot, and margins round the plot for the axes and a note.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, QSizeF

from explorer.core.bounds import DEFAULT_BOUNDS
from explorer.core.figures import Figure, Handle
from explorer.core.view import View
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.axes import AxesLayout, axis_margins, lay_out_axes
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.legend import Legend, lay_out_legend
from explorer.ui.paint.plain_text import elided, text_width, wrapped_size
from explorer.ui.paint.primitives import corners_of
from explorer.ui.paint.table_layout import Scroll, TablesLayout, lay_out_tables
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.theme import Theme

_SIDE_PADDING = 8  # pixels
_NOTE_PADDING = 2  # pixels, above it and below
_MIN_PLOT_SIZE = QSizeF(20, 20)  # so that a tiny view still has a transform that can be inverted
_SCENERY_MARGIN = 1.32  # in text sizes, for the labels round a 3-D figure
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
    axes: AxesLayout | None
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
        return rects, self.theme, self.title, self.legend, self.axes, self.figure.note


def header_height(theme: Theme) -> float:
    return 1.9 * theme.text_size


def handle_radius(theme: Theme) -> float:
    return _HANDLE_RADIUS * theme.point_size


def transform_for(
    figure: Figure, key: str, view: View, view_rect: QRectF, theme: Theme
) -> Transform:
    """Finds the plot's rectangle, and fits the range or camera of the view `key` into it."""
    bottom_margin = _note_height(figure, view_rect, theme) + 2 * _NOTE_PADDING
    rect = view_rect.adjusted(_SIDE_PADDING, header_height(theme), -_SIDE_PADDING, -bottom_margin)
    bounds = DEFAULT_BOUNDS
    if figure.bounds:
        wanted = view.ranges.get(key, figure.bounds)
        if wanted.drawable:
            bounds = wanted
        rect = rect.marginsRemoved(axis_margins(figure, bounds, rect.height(), theme))
    rect = QRectF(rect.toRect())  # on whole pixels
    rect.setSize(rect.size().expandedTo(_MIN_PLOT_SIZE))

    if figure.volume is None:
        return Transform2D.showing(rect, bounds, figure.aspect)
    angles = figure.volume.cameras[view.camera] if isinstance(view.camera, str) else view.camera
    return Camera(rect, figure.volume, angles, _SCENERY_MARGIN * theme.text_size)


def lay_out_figure(
    figure: Figure,
    transform: Transform,
    view_rect: QRectF,
    theme: Theme,
    button_widths: tuple[float, float] | None = None,
    scroll: Scroll | None = None,
) -> FigureLayout:
    """A window gives the widths of its buttons at each end of the header. One shows the title."""
    header_rect = view_rect.adjusted(_SIDE_PADDING, 0, -_SIDE_PADDING, 0)
    header_rect.setHeight(header_height(theme))
    if button_widths is None:
        title = elided(figure.title, theme.text_size, header_rect.width(), bold=True)
        used_left = text_width(title, theme.text_size, bold=True) + theme.text_size
        used_right = 0.6 * theme.text_size
    else:
        title = ""
        used_left, used_right = button_widths
    free_header = header_rect.adjusted(used_left, 0, -used_right, 0)

    axes = None
    if figure.bounds and isinstance(transform, Transform2D):
        axes = lay_out_axes(figure, transform, theme)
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
        header_rect=header_rect,
        title=title,
        legend=lay_out_legend(figure.marks, free_header, transform.rect, theme),
        axes=axes,
        tables=tables,
        handles=[_place_handle(handle, transform, theme) for handle in handles],
        note_rect=_note_rect(figure, view_rect, theme),
    )


def _place_handle(handle: Handle, transform: Transform, theme: Theme) -> PlacedHandle:
    """One that lies out of sight waits at the edge, where it can still be grabbed."""
    radius = handle_radius(theme)
    low, high = corners_of(transform.rect)
    with np.errstate(all="ignore"):
        pixel = np.nan_to_num(transform.pixels(handle.positions))
    return PlacedHandle(pixel.clip(low + radius, high - radius), handle)


def _note_height(figure: Figure, view_rect: QRectF, theme: Theme) -> float:
    _, height = wrapped_size(
        figure.note, theme.small_text_size, view_rect.width() - 2 * _SIDE_PADDING
    )
    return height


def _note_rect(figure: Figure, view_rect: QRectF, theme: Theme) -> QRectF:
    """Under the plot. In a figure that has nothing else, the note takes the whole view."""
    rect = view_rect.adjusted(_SIDE_PADDING, 0, -_SIDE_PADDING, -_NOTE_PADDING)
    if figure.marks or figure.tables:
        rect.setTop(rect.bottom() - _note_height(figure, view_rect, theme))
    return rect
