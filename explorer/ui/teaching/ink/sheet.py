"""Ink as pictures, so that a frame costs the same however much has been written."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from explorer.maths.numerics.arrays import Floats
from explorer.ui.teaching.ink.anchors import Placement
from explorer.ui.teaching.ink.strokes import Nib, Stroke
from explorer.ui.theme import Theme

# In widths of a fitted line.
_WIDTHS: dict[Nib, float] = {"pen": 0.9, "highlighter": 5.5}
# On light paper and on dark.
_COLOURS: dict[Nib, tuple[str, str]] = {
    "pen": ("#e0101e", "#ff5a5f"),
    "highlighter": ("#ffd900", "#ffe45e"),
}
_HIGHLIGHTER_OPACITIES = (0.5, 0.35)
# These tint the paper, and leave the words on it as strong as they were.
_HIGHLIGHTER_MODES = (
    QPainter.CompositionMode.CompositionMode_Multiply,
    QPainter.CompositionMode.CompositionMode_Screen,
)
_WEIGHT_STEP = 0.1  # finer changes of width cannot be seen, and each costs a path of its own


def nib_colour(nib: Nib, theme: Theme) -> QColor:
    return QColor(_COLOURS[nib][theme.dark])


def nib_width(nib: Nib, theme: Theme) -> float:
    return _WIDTHS[nib] * theme.line_width


class Sheet:
    """One nib's ink. It is opaque here, so a highlighter is no darker where it crosses itself."""

    def __init__(self, layer: QWidget, nib: Nib, theme: Theme, placement: Placement) -> None:
        self.theme = theme
        self.placement = placement  # as it was when the ink was drawn here
        self._rects: dict[Stroke, QRect] = {}  # the strokes on it, and where
        self.nib = nib
        self._inked_rect = QRect()
        self._rect = placement.clip.toRect()  # the part of the window that it covers
        self._pixmap = QPixmap(self._rect.size() * layer.devicePixelRatioF())
        self._pixmap.setDevicePixelRatio(layer.devicePixelRatioF())
        self._pixmap.fill(Qt.GlobalColor.transparent)

    def is_sharp_at(self, layer: QWidget, theme: Theme, placement: Placement) -> bool:
        same_density = self._pixmap.devicePixelRatio() == layer.devicePixelRatioF()
        return same_density and (theme, placement) == (self.theme, self.placement)

    def show_strokes(self, strokes: Sequence[Stroke]) -> QRect:
        """Draw only what has changed. Returns where."""
        wiped_rect = QRect()
        for stroke in self._rects.keys() - strokes:
            wiped_rect |= self._rects.pop(stroke)
        changed_rect = QRect(wiped_rect)
        with QPainter(self._pixmap) as painter:
            painter.translate(-self._rect.topLeft())
            painter.setClipRect(wiped_rect)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.fillRect(wiped_rect, Qt.GlobalColor.transparent)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
            for stroke, rect in self._rects.items():
                if wiped_rect.intersects(rect):
                    self._draw(painter, stroke)
            painter.setClipping(False)
            for stroke in strokes - self._rects.keys():
                self._rects[stroke] = self._draw(painter, stroke)
                changed_rect |= self._rects[stroke]
        self._inked_rect |= changed_rect
        return changed_rect

    def _draw(self, painter: QPainter, stroke: Stroke) -> QRect:
        pixels = self.placement.pixels(stroke.positions)
        self._draw_pieces(painter, pixels, stroke.weights, range(len(pixels)))
        return self._rect_around(pixels, stroke.weights)

    def extend(self, pixels: Floats, weights: Floats) -> QRect:
        """Draw the newest piece of a stroke, given its last three pixels. Returns where."""
        with QPainter(self._pixmap) as painter:
            painter.translate(-self._rect.topLeft())
            self._draw_pieces(painter, pixels, weights, [max(len(pixels) - 2, 0)])
        rect = self._rect_around(pixels, weights)
        self._inked_rect |= rect
        return rect

    def paint(self, painter: QPainter, placement: Placement) -> None:
        """If the anchor has moved since, the picture is stretched to follow it."""
        painter.save()
        painter.setClipRect(placement.clip)
        if placement != self.placement:
            painter.setTransform(placement.motion_from(self.placement))
        painter.setClipRect(self._inked_rect, Qt.ClipOperation.IntersectClip)
        if self.nib == "highlighter":
            painter.setOpacity(_HIGHLIGHTER_OPACITIES[self.theme.dark])
            painter.setCompositionMode(_HIGHLIGHTER_MODES[self.theme.dark])
        painter.drawPixmap(self._rect.topLeft(), self._pixmap)
        painter.restore()

    def _rect_around(self, pixels: Floats, weights: Floats) -> QRect:
        margin = nib_width(self.nib, self.theme) * weights.max()
        rect = QRectF(QPointF(*pixels.min(axis=0) - margin), QPointF(*pixels.max(axis=0) + margin))
        return rect.intersected(self.placement.clip).toAlignedRect()

    def _draw_pieces(
        self, painter: QPainter, pixels: Floats, weights: Floats, indices: Sequence[int]
    ) -> None:
        """Each piece curves round its own pixel, between the midpoints to its neighbours."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        padded = np.concatenate([pixels[:1], pixels, pixels[-1:]])
        midpoints = ((padded[:-1] + padded[1:]) / 2).tolist()
        controls = pixels.tolist()
        weights = np.round(weights / _WEIGHT_STEP) * _WEIGHT_STEP
        widths = (weights * nib_width(self.nib, self.theme)).tolist()
        paths: dict[float, QPainterPath] = {}  # by width
        for index in indices:
            if index == indices[0] or widths[index] != widths[index - 1]:
                path = paths.setdefault(widths[index], QPainterPath())
                path.moveTo(*midpoints[index])
            path.quadTo(*controls[index], *midpoints[index + 1])
        pen = QPen(nib_colour(self.nib, self.theme))
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        for width, path in paths.items():
            pen.setWidthF(width)
            painter.setPen(pen)
            if len(pixels) == 1:
                painter.drawPoint(QPointF(*controls[0]))
            else:
                painter.drawPath(path)
