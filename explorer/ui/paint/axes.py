"""A 2-D figure's grid, tick labels and axis titles."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.paint.ticks import MIN_DECADES, Tick, choose_ticks
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.theme import Theme

_GRID_OPACITY = 0.065
_ZERO_LINE_OPACITY = 0.26
_MAX_UPRIGHT_TITLE = 2  # characters: a y title such as "x₂" reads better unturned

# These are in text sizes. Powers of ten may stand closer than other ticks, so that none of a few
# is skipped.
_MIN_X_SPACING = 3.6
_MIN_X_GAP = 1.4
_MIN_LOG_X_SPACING = 2.2
_MIN_LOG_X_GAP = 0.6
_MIN_Y_SPACING = 3
_MIN_DECADE_Y_SPACING = 1.1
_TICK_ROW_HEIGHT = 1.6
_TITLE_THICKNESS = 1.3
_RIGHT_MARGIN = 0.3

_MAX_CLOSE_DECADES = 9  # more powers of ten than this are spaced like other ticks


class PlacedTick(NamedTuple):
    pixel: float  # along its axis
    text: str
    at_zero: bool


@dataclass(frozen=True)
class AxesLayout:
    plot_rect: QRectF
    x_ticks: list[PlacedTick]
    y_ticks: list[PlacedTick]
    grid_lines: list[QLineF]
    zero_lines: list[QLineF]
    titles: tuple[str, str]


def axis_margins(figure: Figure, bounds: Bounds, height: float, theme: Theme) -> QMarginsF:
    """The space that the tick labels and titles need, round a plot of about this height."""
    size = theme.small_text_size
    x_title, y_title = figure.labels
    widest = _widest_y_tick(bounds, height, size, log=figure.logs[1]) if figure.ticks[1] else 0
    # Whole text sizes, so that the plot does not shift with every change of the ticks.
    left: float = math.ceil(widest / size + 0.5)
    bottom = _TICK_ROW_HEIGHT
    if y_title:
        left += _TITLE_THICKNESS
    if x_title:
        bottom += _TITLE_THICKNESS
    return QMarginsF(left, 0, _RIGHT_MARGIN, bottom) * size


def lay_out_axes(figure: Figure, transform: Transform2D, theme: Theme) -> AxesLayout:
    rect = transform.rect.getRect()  # as a tuple, which can be hashed
    size = theme.small_text_size
    return _cached_layout(rect, transform.bounds, figure.logs, figure.ticks, figure.labels, size)


@lru_cache(maxsize=16)  # the axes hold still during a drag
def _cached_layout(
    rect: tuple[float, float, float, float],
    bounds: Bounds,
    logs: tuple[bool, bool],
    has_ticks: tuple[bool, bool],
    titles: tuple[str, str],
    size: int,
) -> AxesLayout:
    plot_rect = QRectF(*rect)
    transform = Transform2D(plot_rect, bounds)
    x_ticks = []
    y_ticks = []
    if has_ticks[0]:
        ticks = _x_ticks(bounds, plot_rect.width(), size, log=logs[0])
        x_ticks = _place_ticks(ticks, transform, axis=0, log=logs[0])
    if has_ticks[1]:
        ticks = _y_ticks(bounds, plot_rect.height(), size, log=logs[1])
        y_ticks = _place_ticks(ticks, transform, axis=1, log=logs[1])

    grid_lines: list[QLineF] = []
    zero_lines: list[QLineF] = []
    for x, _, at_zero in x_ticks:
        lines = zero_lines if at_zero else grid_lines
        lines.append(QLineF(x, plot_rect.top(), x, plot_rect.bottom()))
    for y, _, at_zero in y_ticks:
        lines = zero_lines if at_zero else grid_lines
        lines.append(QLineF(plot_rect.left(), y, plot_rect.right(), y))
    return AxesLayout(plot_rect, x_ticks, y_ticks, grid_lines, zero_lines, titles)


def _x_ticks(bounds: Bounds, width: float, size: int, *, log: bool) -> list[Tick]:
    """A first try shows how wide the labels are, and so how many will fit."""
    min_spacing = size * (_MIN_LOG_X_SPACING if log else _MIN_X_SPACING)
    min_gap = size * (_MIN_LOG_X_GAP if log else _MIN_X_GAP)
    trial = choose_ticks(bounds.left, bounds.right, width / min_spacing, log=log)
    spacing = max(min_spacing, _widest(trial, size) + min_gap)
    return choose_ticks(bounds.left, bounds.right, width / spacing, log=log)


def _y_ticks(bounds: Bounds, height: float, size: int, *, log: bool) -> list[Tick]:
    few_decades = log and MIN_DECADES < bounds.top - bounds.bottom < _MAX_CLOSE_DECADES
    spacing = size * (_MIN_DECADE_Y_SPACING if few_decades else _MIN_Y_SPACING)
    return choose_ticks(bounds.bottom, bounds.top, height / spacing, log=log)


def _widest(ticks: list[Tick], size: int) -> float:
    return max((text_width(tick.text, size) for tick in ticks), default=0)


@lru_cache(maxsize=16)
def _widest_y_tick(bounds: Bounds, height: float, size: int, *, log: bool) -> float:
    return _widest(_y_ticks(bounds, height, size, log=log), size)


def _place_ticks(
    ticks: list[Tick], transform: Transform2D, *, axis: int, log: bool
) -> list[PlacedTick]:
    positions = np.zeros((len(ticks), 2))
    positions[:, axis] = [tick.value for tick in ticks]
    pixels = transform.pixels(positions)[:, axis].round().tolist()
    return [
        PlacedTick(pixel, tick.text, at_zero=tick.value == 0 and not log)
        for tick, pixel in zip(ticks, pixels, strict=True)
    ]


def paint_grid(painter: QPainter, axes: AxesLayout, theme: Theme) -> None:
    """The grid lines and the plot's border."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
    for lines, opacity in ((axes.grid_lines, _GRID_OPACITY), (axes.zero_lines, _ZERO_LINE_OPACITY)):
        if lines:
            painter.setPen(QPen(theme.colour("ink", opacity), 1))
            painter.drawLines(lines)
    painter.setPen(QPen(theme.colour("edge"), 1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(axes.plot_rect)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def paint_tick_labels(painter: QPainter, axes: AxesLayout, view_rect: QRectF, theme: Theme) -> None:
    """A label that the edge of the view would cut is left out."""
    plot_rect = axes.plot_rect
    size = theme.small_text_size
    colour = theme.colour("muted")
    for x, text, _ in axes.x_ticks:
        half_width = text_width(text, size) / 2
        if view_rect.left() + half_width < x < view_rect.right() - half_width:
            anchor = (x, plot_rect.bottom() + 0.9 * size)
            draw_text(painter, text, anchor, colour, size, align="centre")
    highest = plot_rect.top() + 0.3 * size  # clear of the view's title
    for y, text, _ in axes.y_ticks:
        anchor = (plot_rect.left() - 0.4 * size, max(y, highest))
        draw_text(painter, text, anchor, colour, size, align="right")


def paint_axis_titles(painter: QPainter, axes: AxesLayout, left: float, theme: Theme) -> None:
    """The y title stands against the pixel column `left`."""
    plot_rect = axes.plot_rect
    size = theme.small_text_size
    colour = theme.colour("ink")
    x_title = elided(axes.titles[0], size, plot_rect.width())
    anchor = (plot_rect.center().x(), plot_rect.bottom() + 2.2 * size)
    draw_text(painter, x_title, anchor, colour, size, align="centre")

    y_title = elided(axes.titles[1], size, plot_rect.height())
    painter.save()
    painter.translate(left + 0.45 * size, plot_rect.center().y())
    if len(y_title) > _MAX_UPRIGHT_TITLE:
        painter.rotate(-90)
    draw_text(painter, y_title, (0, 0), colour, size, align="centre")
    painter.restore()
