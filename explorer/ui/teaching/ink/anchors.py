"""Where ink goes when the window is resized or a view is zoomed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from explorer.core.bounds import Bounds
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots.plot import Plot
from explorer.ui.teaching.ink.strokes import Anchor

_WHOLE = Bounds(0, 1, 0, 1)
_MAX_PIXEL = 20_000  # Qt is slow to stroke a line that a deep zoom has made far longer


@dataclass(frozen=True)
class Placement:
    """Where an anchor is now, in the window's pixels."""

    rect: QRectF
    bounds: Bounds  # the positions that fill `rect`
    clip: QRectF  # its ink shows only here

    @cached_property
    def transform(self) -> Transform2D:
        return Transform2D(self.rect, self.bounds)

    def pixels(self, positions: Floats) -> Floats:
        return self.transform.pixels(positions).clip(-_MAX_PIXEL, _MAX_PIXEL)

    def holds(self, pixels: Floats) -> bool:
        corners = (pixels.min(axis=0), pixels.max(axis=0))
        return all(self.clip.contains(*corner) for corner in corners)

    def motion_from(self, earlier: "Placement") -> QTransform:
        """From the earlier pixels to today's."""
        x_scale, y_scale = self.transform.scale / earlier.transform.scale
        x_shift, y_shift = self.transform.pixels(earlier.transform.position(np.zeros(2)))
        return QTransform(x_scale, 0, 0, y_scale, x_shift, y_shift)


def placements_in(window: QWidget, plots: list[Plot]) -> dict[Anchor, Placement]:
    """The anchors on show. The first that holds a stroke suits it best, and the window is last."""
    placements = {}
    for plot in plots:
        if not plot.isVisible():
            continue
        corner = plot.mapTo(window, QPoint())
        view_rect = QRectF(plot.rect().translated(corner))
        transform = plot.transform
        has_axes = not (plot.multiples or plot.figure.tables)
        if has_axes and isinstance(transform, Transform2D) and not transform.rect.isEmpty():
            axes = Placement(transform.rect.translated(corner), transform.bounds, view_rect)
            placements[Anchor(plot.key, on_axes=True)] = axes
        placements[Anchor(plot.key)] = Placement(view_rect, _WHOLE, view_rect)
    whole = QRectF(window.rect())
    placements[Anchor()] = Placement(whole, _WHOLE, whole)
    return placements
