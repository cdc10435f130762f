"""What a wheel, two fingers on a trackpad, and a pinch do to a view."""

import math

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QWheelEvent

from explorer.maths.numerics.arrays import Floats
from explorer.ui.plots.hit_testing import pixel_of
from explorer.ui.plots.navigation import Navigator

_ZOOM_PER_NOTCH = 0.85
_MAX_NOTCHES = 1000  # at once, so that the factor stays finite
_PIXELS_PER_NOTCH = 50  # of scrolling
_WHEEL_NOTCH = 120  # Qt counts in eighths of a degree, and a notch is 15 degrees


def scrolled_pixels(event: QWheelEvent) -> Floats:
    """Rightwards and downwards. Both are 0 when fingers only touch or leave."""
    pixels = pixel_of(QPointF(event.pixelDelta()))
    if _is_trackpad(event) and pixels.any():
        return pixels
    return pixel_of(QPointF(event.angleDelta())) / _WHEEL_NOTCH * _PIXELS_PER_NOTCH


def pan_or_zoom(navigator: Navigator, event: QWheelEvent) -> None:
    """A wheel zooms. Two fingers on a trackpad pan, unless Ctrl is down."""
    pixels = scrolled_pixels(event)
    control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    scrolls = (_is_trackpad(event) or abs(pixels[0]) > abs(pixels[1])) and not control
    if scrolls and navigator.transform.rect.contains(event.position()):
        navigator.pan(pixels)
    else:
        turn = np.clip(pixels[1] / _PIXELS_PER_NOTCH, -_MAX_NOTCHES, _MAX_NOTCHES)
        _zoom_at(navigator, event.position(), _ZOOM_PER_NOTCH ** float(turn))


def pinch(navigator: Navigator, event: QNativeGestureEvent) -> None:
    _zoom_at(navigator, event.position(), math.exp(-event.value()))


def _is_trackpad(event: QWheelEvent) -> bool:
    return event.phase() != Qt.ScrollPhase.NoScrollPhase


def _zoom_at(navigator: Navigator, position: QPointF, factor: float) -> None:
    navigator.zoom(factor, pixel_of(position), navigator.axis_at(position))
