"""The canvas's points. Those that are not moving are kept as one ready-drawn layer."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from explorer.labs.marks import dot_size, point_dots, value_range
from explorer.points import Points
from explorer.ui.paint.frames import Flat
from explorer.ui.paint.marks import Easel

_FEW = 150
_MOST_ADDED = 1500


class Crowd:
    def __init__(self) -> None:
        self._layer = QPixmap()
        self._key: tuple[object, ...] = ()
        self._drawn = Points()
        self._left_out = np.zeros(0, dtype=bool)

    def paint(self, easel: Easel, points: Points, labelled_by: str, moving: bool) -> None:
        if len(points) <= _FEW:
            easel.dots(point_dots(points, labelled_by))
            return
        frame, ratio = easel.frame, easel.painter.device().devicePixelRatioF()
        assert isinstance(frame, Flat)
        tints = value_range(points) if labelled_by == "value" else labelled_by
        key = frame.rect, frame.box, easel.style, ratio, tints, round(10 * dot_size(len(points)))
        known = len(self._drawn)
        changed = points.differing_rows(self._drawn)
        stale = not self._left_out[changed[changed < known]].all()
        if key != self._key or stale or not 0 <= len(points) - known <= _MOST_ADDED:
            self._left_out = np.zeros(len(points), dtype=bool)
            self._left_out[changed] = moving and len(points) == known
            self._key, self._drawn = key, points
            self._redraw(easel, labelled_by, ratio)
        easel.painter.drawPixmap(frame.rect.topLeft(), self._layer)
        live = np.concatenate(
            [np.flatnonzero(self._left_out), np.arange(len(self._drawn), len(points))]
        )
        easel.dots(point_dots(points, labelled_by, live))

    def _redraw(self, easel: Easel, labelled_by: str, ratio: float) -> None:
        rect = easel.frame.rect
        self._layer = QPixmap((rect.size() * ratio).toSize())
        self._layer.setDevicePixelRatio(ratio)
        self._layer.fill(Qt.GlobalColor.transparent)
        rows = ~self._left_out if self._left_out.any() else slice(None)
        with QPainter(self._layer) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-rect.topLeft())
            Easel(painter, easel.frame, easel.style).dots(
                point_dots(self._drawn, labelled_by, rows)
            )
