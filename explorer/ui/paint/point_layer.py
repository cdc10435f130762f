"""The canvas's points. When there are many, those that hold still are kept in a pixmap."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from explorer.core.figures import Dots
from explorer.core.points import Points, Target
from explorer.labs.common.marks import dot_size, point_dots, value_range
from explorer.maths.numerics.arrays import Indices
from explorer.ui.paint.symbols import draw_dots
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.theme import Theme

_MAX_UNCROWDED = 200  # more points than this would hide the curves under them
_MAX_UNCACHED = 150  # so few are quick to draw afresh, and labels can then keep clear of them
_MAX_ADDED = 1500  # new points are drawn afresh in every frame, until there are this many


@dataclass(frozen=True, eq=False)
class PointLayer:
    """The points, ready to paint: a pixmap that covers the plot, and dots to go over it."""

    count: int
    dots: Dots
    # It draws when first asked, since a view may be laid out several times before it is painted.
    make_pixmap: Callable[[], QPixmap] | None = None

    @classmethod
    def uncached(cls, points: Points, predicts: Target) -> "PointLayer":
        return cls(len(points), point_dots(points, predicts))

    @property
    def pixmap(self) -> QPixmap | None:
        return self.make_pixmap() if self.make_pixmap else None

    @property
    def crowded(self) -> bool:
        return self.count > _MAX_UNCROWDED


class PointLayerCache:
    """During a drag, the pixmap is drawn once without the moving points, and then reused."""

    def __init__(self) -> None:
        self._make_pixmap: Callable[[], QPixmap] = QPixmap
        self._appearance: tuple[object, ...] = ()  # all else that the pixmap depends on
        self._points = Points()  # as they were when the pixmap was drawn
        self._omitted = np.zeros(0, dtype=bool)  # which of those it leaves out

    def layer_for(
        self,
        points: Points,
        predicts: Target,
        transform: Transform2D,
        theme: Theme,
        *,
        pixel_ratio: float,
        dragging: bool,
    ) -> PointLayer:
        if len(points) <= _MAX_UNCACHED:
            return PointLayer.uncached(points, predicts)

        colouring = value_range(points) if predicts == "value" else predicts
        size = round(10 * dot_size(len(points)))  # coarse, or every added point would change it
        appearance = (transform.rect, transform.bounds, theme, pixel_ratio, colouring, size)
        changed_rows = points.differing_rows(self._points)
        if appearance != self._appearance or not self._can_reuse(points, changed_rows):
            self._omitted = np.zeros(len(points), dtype=bool)
            if dragging and len(points) == len(self._points):
                self._omitted[changed_rows] = True
            self._appearance = appearance
            self._points = points
            rows = ~self._omitted if self._omitted.any() else slice(None)  # a slice copies nothing
            dots = point_dots(points, predicts, rows)
            self._make_pixmap = cache(partial(_draw_pixmap, dots, transform, theme, pixel_ratio))

        added_rows = np.arange(len(self._points), len(points))
        live_rows = np.concatenate([np.flatnonzero(self._omitted), added_rows])
        return PointLayer(len(points), point_dots(points, predicts, live_rows), self._make_pixmap)

    def _can_reuse(self, points: Points, changed_rows: Indices) -> bool:
        """Whether every point in the pixmap is still right, and not too many have been added."""
        cached_count = len(self._points)
        if not 0 <= len(points) - cached_count <= _MAX_ADDED:
            return False
        return bool(self._omitted[changed_rows[changed_rows < cached_count]].all())


def _draw_pixmap(dots: Dots, transform: Transform2D, theme: Theme, pixel_ratio: float) -> QPixmap:
    rect = transform.rect
    pixmap = QPixmap((rect.size() * pixel_ratio).toSize())
    pixmap.setDevicePixelRatio(pixel_ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter, np.errstate(all="ignore"):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-rect.topLeft())
        draw_dots(painter, dots, transform.pixels(dots.positions), rect, theme)
    return pixmap
