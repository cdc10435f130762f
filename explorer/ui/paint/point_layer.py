"""The canvas's points. Those that are not moving are kept as one ready-drawn layer."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from explorer.core.points import Points, Target
from explorer.labs.common.marks import dot_size, point_dots, value_range
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.transforms import Transform2D

_FEW = 150
_MOST_ADDED = 1500


class PointLayerCache:
    def __init__(self) -> None:
        self._layer = QPixmap()
        self._key: tuple[object, ...] = ()
        self._drawn = Points()
        self._left_out = np.zeros(0, dtype=bool)

    def paint(
        self, mark_painter: MarkPainter, points: Points, predicts: Target, moving: bool
    ) -> None:
        if len(points) <= _FEW:
            mark_painter.dots(point_dots(points, predicts))
            return
        frame, ratio = mark_painter.frame, mark_painter.painter.device().devicePixelRatioF()
        assert isinstance(frame, Transform2D)
        colour_indices = value_range(points) if predicts == "value" else predicts
        key = (
            frame.rect,
            frame.bounds,
            mark_painter.theme,
            ratio,
            colour_indices,
            round(10 * dot_size(len(points))),
        )
        known = len(self._drawn)
        changed = points.differing_rows(self._drawn)
        stale = not self._left_out[changed[changed < known]].all()
        if key != self._key or stale or not 0 <= len(points) - known <= _MOST_ADDED:
            self._left_out = np.zeros(len(points), dtype=bool)
            self._left_out[changed] = moving and len(points) == known
            self._key, self._drawn = key, points
            self._redraw(mark_painter, predicts, ratio)
        mark_painter.painter.drawPixmap(frame.rect.topLeft(), self._layer)
        live = np.concatenate(
            [np.flatnonzero(self._left_out), np.arange(len(self._drawn), len(points))]
        )
        mark_painter.dots(point_dots(points, predicts, live))

    def _redraw(self, mark_painter: MarkPainter, predicts: Target, ratio: float) -> None:
        rect = mark_painter.frame.rect
        self._layer = QPixmap((rect.size() * ratio).toSize())
        self._layer.setDevicePixelRatio(ratio)
        self._layer.fill(Qt.GlobalColor.transparent)
        rows = ~self._left_out if self._left_out.any() else slice(None)
        with QPainter(self._layer) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-rect.topLeft())
            MarkPainter(painter, mark_painter.frame, mark_painter.theme).dots(
                point_dots(self._drawn, predicts, rows)
            )
