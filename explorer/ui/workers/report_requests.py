"""Asking for a report only when it could differ from the last."""

from typing import Any

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.document.scene import Scene
from explorer.ui.workers.scheduler import FitScheduler
from explorer.worker.ties import untied_lab


class ReportRequests:
    def __init__(self, scheduler: FitScheduler) -> None:
        self._scheduler = scheduler
        self.canvas_extent: dict[str, Any] = {}  # the `bounds` and `pixels` of a draw context
        self._last_request: tuple[object, ...] = ()

    def forget(self) -> None:
        """The next request is sent, whatever the last one was."""
        self._last_request = ()

    def set_canvas_extent(self, bounds: Bounds, pixels: tuple[int, int]) -> bool:
        """Returns whether it has changed enough to need another report.

        Equal axes follow the fit's scaling, so most edits shift the range by a hair when their
        report comes.
        """
        old = self.canvas_extent
        if old and old["pixels"] == pixels and _is_same_range(old["bounds"], bounds, pixels):
            return False
        self.canvas_extent = {"bounds": bounds, "pixels": pixels}
        return True

    def request(self, scene: Scene, context: DrawContext, *, dragging: bool) -> None:
        lab = untied_lab(scene) if scene.tied else scene.lab  # the worker finds tied values itself
        fitted = lab, scene.points, scene.ghosts, scene.comparison, scene.ties
        request = fitted, scene.view.maximised, scene.view.side_by_side, context, dragging
        if request != self._last_request:
            self._last_request = request
            self._scheduler.request(scene, context, dragging=dragging)


def _is_same_range(old: Bounds, new: Bounds, pixels: tuple[int, int]) -> bool:
    """Whether no edge has moved by half a pixel."""
    pixel_size = np.repeat(new.size / np.maximum(pixels, 1), 2)
    return bool((np.abs(np.subtract(old, new)) < pixel_size / 2).all())
