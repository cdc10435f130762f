"""pyqtgraph's axis, with our tick text and plain-text titles, and the room that axes need."""

import math
from functools import lru_cache
from typing import Any, Literal

from pyqtgraph import AxisItem, ViewBox
from PySide6.QtCore import QLine, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from explorer.core.bounds import Bounds
from explorer.core.figures import ColourBar, Figure
from explorer.ui.paint.plain_text import draw_text, elided, text_width
from explorer.ui.paint.ticks import Tick, x_ticks, y_ticks
from explorer.ui.theme import Theme, font

_GRID_OPACITY = 0.065
_ZERO_LINE_OPACITY = 0.26
_MAX_UPRIGHT_TITLE = 2  # characters: a y title such as "x₂" reads better unturned

# In text sizes.
_TICK_TEXT_GAP = 0.4
_TICK_ROW_HEIGHT = 1.6
_TITLE_THICKNESS = 1.3
_TITLE_INSET = 0.55  # from the axis's outer edge to the middle of its title
_RIGHT_MARGIN = 0.3
_MIN_TICK_DROP = 0.3  # from the top of an upright axis, which keeps its text clear of the header
_OVERHANG = 0.9  # how far a tick's text may reach past the end of its axis
COLOUR_BAR_GAP = 0.5
COLOUR_BAR_WIDTH = 0.75


def axis_margins(figure: Figure, bounds: Bounds, height: float, theme: Theme) -> QMarginsF:
    """The space that the tick labels and titles need, round a plot of about this height."""
    size = theme.small_text_size
    widest = _widest_y_tick(bounds, height, size, log=figure.logs[1]) if figure.ticks[1] else 0
    # Whole text sizes, so that the plot does not shift with every change of the ticks.
    ticks = math.ceil(widest / size + 0.5)
    title = _TITLE_THICKNESS if figure.labels[1] else 0
    left = round((ticks + title) * size)
    right = 0 if figure.colour_bar else _RIGHT_MARGIN * size
    return QMarginsF(left, 0, right, bottom_axis_height(figure, theme))


def bottom_axis_height(figure: Figure, theme: Theme) -> float:
    title = _TITLE_THICKNESS if figure.labels[0] else 0
    return round((_TICK_ROW_HEIGHT + title) * theme.small_text_size)


def axis_title_rects(figure: Figure, plot_rect: QRectF, theme: Theme) -> list[QRectF]:
    """Where the x and the y title are, in a view whose left edge is at 0."""
    size = theme.small_text_size
    thickness = _TITLE_THICKNESS * size
    width, height = (text_width(title, size) + size for title in figure.labels[:2])
    middle = plot_rect.center()
    top = plot_rect.bottom() + _TICK_ROW_HEIGHT * size
    return [
        QRectF(middle.x() - width / 2, top, width, thickness),
        QRectF(0, middle.y() - height / 2, thickness + _TITLE_INSET * size, height),
    ]


def colour_bar_margin(bar: ColourBar, theme: Theme) -> float:
    """The width of the bar, its ticks and its title, and of the gap before it."""
    size = theme.small_text_size
    widest = max((text_width(text, size) for _, text in bar.ticks), default=0)
    title = _TITLE_THICKNESS if bar.title else 0
    return math.ceil((COLOUR_BAR_GAP + COLOUR_BAR_WIDTH + _TICK_TEXT_GAP + title) * size + widest)


@lru_cache(maxsize=16)
def _widest_y_tick(bounds: Bounds, height: float, size: int, *, log: bool) -> float:
    ticks = y_ticks(bounds.bottom, bounds.top, height, size, log=log)
    return max((text_width(tick.text, size) for tick in ticks), default=0)


def set_border(view_box: ViewBox, theme: Theme) -> None:
    """`ViewBox.setBorder` draws it twice, half a pixel apart, which shows on a scaled screen."""
    view_box.borderRect.setPen(QPen(theme.colour("edge"), 1))


class Axis(AxisItem):
    """It looks the same on every device, since it is measured in logical pixels."""

    picture: Any  # AxisItem clears this whenever what it shows has changed

    def __init__(self, orientation: Literal["left", "bottom", "right"]) -> None:
        self._theme = Theme()
        self._title = ""
        self._ticks: list[Tick] = []
        self._extent = QRectF()
        self._grid_lines: list[QLine] = []
        self._zero_lines: list[QLine] = []
        self._texts: list[tuple[str, tuple[float, float]]] = []  # each with its middle
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(enable=False)
        self.setStyle(autoExpandTextSpace=False)

    def set_appearance(self, title: str, theme: Theme) -> None:
        self._title = title
        self._theme = theme
        self.setTickFont(font(theme.small_text_size))
        self.setStyle(tickTextOffset=round(_TICK_TEXT_GAP * theme.small_text_size))

    def prepare(self, painter: QPainter) -> None:
        """Places the ticks, unless they are placed already. The painter measures their text."""
        if self.picture is not None:
            return
        size = self._theme.small_text_size
        overhang = _OVERHANG * size
        self.prepareGeometryChange()
        self._extent = super().boundingRect().adjusted(-overhang, -overhang, overhang, overhang)
        self.picture = self.generateDrawSpecs(painter)
        _axis_line, lines, texts = self.picture or (None, [], [])

        highest = 0 if self.orientation == "bottom" else _MIN_TICK_DROP * size
        self._texts = [
            (text, (rect.center().x(), max(rect.center().y(), highest)))
            for rect, _flags, text in texts
        ]
        self._grid_lines = []
        self._zero_lines = []
        if self.grid:
            for _pen, start, end in lines:
                group = self._zero_lines if self._is_at_zero(start) else self._grid_lines
                group.append(QLine(start.toPoint(), end.toPoint()))

    def _is_at_zero(self, point: QPointF) -> bool:
        low, high = self.range
        share = -low / (high - low)
        if self.orientation == "bottom":
            distance = point.x() - share * self.width()
        else:
            distance = point.y() - (1 - share) * self.height()
        return not self.logMode and abs(distance) < 1

    # AxisItem's hooks.

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[None, list[float]]]:
        choose = x_ticks if self.orientation == "bottom" else y_ticks
        self._ticks = choose(low, high, length, self._theme.small_text_size, log=self.logMode)
        return [(None, [tick.value for tick in self._ticks])]

    def tickStrings(self, values: list[float], scale: float, spacing: None) -> list[str]:
        """The stock text would show every timestamp as 1.7e+09."""
        return [tick.text for tick in self._ticks]

    def mapToDevice(self, point: QPointF) -> QPointF:
        return point

    def boundingRect(self) -> QRectF:
        """A tick's text is left out unless it lies within this."""
        return self._extent

    def paint(self, painter: QPainter, *_: object) -> None:
        """The stock method replays a QPicture, which has the wrong scale in SVG."""
        theme = self._theme
        for lines, opacity in (
            (self._grid_lines, _GRID_OPACITY),
            (self._zero_lines, _ZERO_LINE_OPACITY),
        ):
            if lines:
                painter.setPen(QPen(theme.colour("ink", opacity), 1))
                painter.drawLines(lines)
        if not painter.clipBoundingRect().intersects(self._text_rect()):
            return
        painter.setClipRect(self._extent)  # or SVG would keep the clip of the item before
        colour = theme.colour("muted")
        for text, anchor in self._texts:
            draw_text(painter, text, anchor, colour, theme.small_text_size, align="centre")
        self._paint_title(painter)

    def _text_rect(self) -> QRectF:
        """It reaches past the axis's ends, but stays clear of the plot."""
        overhang = _OVERHANG * self._theme.small_text_size
        x, y = (overhang, -1) if self.orientation == "bottom" else (-1, overhang)
        return self.rect().adjusted(-x, -y, x, y)

    def _paint_title(self, painter: QPainter) -> None:
        """The stock title is HTML, which a column's name must never be taken for."""
        size = self._theme.small_text_size
        rect = self.rect()
        inset = _TITLE_INSET * size
        if self.orientation == "bottom":
            title = elided(self._title, size, rect.width())
            painter.translate(rect.center().x(), rect.bottom() - inset)
        else:
            title = elided(self._title, size, rect.height())
            x = inset if self.orientation == "left" else rect.right() - inset
            painter.translate(x, rect.center().y())
            if len(title) > _MAX_UPRIGHT_TITLE:
                painter.rotate(-90)
        draw_text(painter, title, (0, 0), self._theme.colour("ink"), size, align="centre")
