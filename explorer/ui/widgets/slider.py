"""A slider whose knob jumps to the mouse, and whose track can have coloured zones."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QSlider

from explorer.core.roles import Role
from explorer.ui.theme import Theme
from explorer.ui.widgets.accessibility import VALUE_TEXT, announce

# The slider's height over its track's. Zones need a thicker track for their colours to show.
_PLAIN_TRACK_RATIO = 4.5
_ZONED_TRACK_RATIO = 2.8
_TRACK_CORNER_RADIUS = 2
_DISABLED_OPACITY = 0.4
_KNOB_MARGIN = 3  # pixels, which keeps the knob's outline inside the widget


class TrackZone(NamedTuple):
    """A part of the track. It starts where the one before it ends."""

    end: float  # from 0 at the left to 1 at the right
    role: Role


class Slider(QSlider):
    def __init__(self, theme: Theme) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.zones: Sequence[TrackZone] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumWidth(60)
        self.setProperty(VALUE_TEXT, "")
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.setFixedHeight(theme.text_size + 2 * _KNOB_MARGIN)
        self.update()

    def set_zones(self, zones: Sequence[TrackZone]) -> None:
        """Without any, the track is filled as far as the knob."""
        self.zones = zones
        self.update()

    def set_value_text(self, text: str) -> None:
        """Set what a screen reader says in place of the slider's position."""
        if text == self.property(VALUE_TEXT):
            return
        self.setProperty(VALUE_TEXT, text)
        if self.hasFocus():
            announce(self, text)

    def end_drag(self) -> None:
        """Stop following the mouse, even if its button is still down. Emits no signal."""
        with QSignalBlocker(self):
            self.setSliderDown(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        span = self.maximum() - self.minimum()
        knob_fraction = (self.value() - self.minimum()) / span if span else 0.0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1.0 if self.isEnabled() else _DISABLED_OPACITY)
            self._paint_track(painter, knob_fraction)
            self._paint_knob(painter, knob_fraction)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.isSliderDown():
            return
        track = self._track_rect()
        fraction = (event.position().x() - track.left()) / track.width()
        fraction = min(max(fraction, 0), 1)
        span = self.maximum() - self.minimum()
        self.setSliderPosition(self.minimum() + round(fraction * span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()  # the user is scrolling past

    def _track_rect(self) -> QRectF:
        """It leaves room for half of the knob at each end."""
        half_height = self.height() / 2
        thickness = self.height() / (_ZONED_TRACK_RATIO if self.zones else _PLAIN_TRACK_RATIO)
        top = half_height - thickness / 2
        return QRectF(half_height, top, self.width() - 2 * half_height, thickness)

    def _paint_track(self, painter: QPainter, knob_fraction: float) -> None:
        track = self._track_rect()
        zones = self.zones or [TrackZone(knob_fraction, "accent"), TrackZone(1.0, "edge")]
        painter.setPen(Qt.PenStyle.NoPen)
        for zone in reversed(zones):  # each from the left end, over the longer ones
            bar = track.adjusted(0, 0, (zone.end - 1) * track.width(), 0)
            painter.setBrush(self._theme.colour(zone.role))
            painter.drawRoundedRect(bar, _TRACK_CORNER_RADIUS, _TRACK_CORNER_RADIUS)

    def _paint_knob(self, painter: QPainter, knob_fraction: float) -> None:
        track = self._track_rect()
        centre = QPointF(track.left() + knob_fraction * track.width(), track.center().y())
        radius = self.height() / 2 - _KNOB_MARGIN
        if self.hasFocus():
            painter.setPen(QPen(self._theme.colour("ink"), 3))
        else:
            painter.setPen(QPen(self._theme.colour("accent"), 2))
        painter.setBrush(self._theme.colour("paper"))
        painter.drawEllipse(centre, radius, radius)
