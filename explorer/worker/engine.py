"""Scene in, report out. It remembers the last fit, so that only an edit refits, and from there."""

import math

from explorer.core.draw_context import DrawContext
from explorer.core.report import Report
from explorer.document.scene import Ghost, Scene
from explorer.labs.fit import Fit, has_model
from explorer.worker.overlays import ghost_overlay, with_overlays


class Engine:
    def __init__(self) -> None:
        self.fit: Fit | None = None
        self._warm_start: Fit | None = None  # the last fit that had a model
        self._fitted_in_drag = False
        self._ghost_fits: list[tuple[Ghost, Fit]] = []

    def report(
        self,
        scene: Scene,
        context: DrawContext,
        *,
        dragging: bool = False,
        seconds: float = math.inf,
    ) -> tuple[Report, bool]:
        """The report, and whether it is unfinished, so that asking again would improve it."""
        fit = self._fit_scene(scene, dragging, seconds)
        self._ghost_fits = [(ghost, self._fit_ghost(ghost, seconds)) for ghost in scene.ghosts]
        fits = [fit, *(ghost_fit for _, ghost_fit in self._ghost_fits)]
        unfinished = any(each.progress < 1 for each in fits)
        if has_model(fit) and not unfinished and not dragging:
            # Half a slice, since this work must not delay the next edit.
            unfinished = scene.lab.refine(fit, context, seconds / 2)
        overlays = [
            ghost_overlay(ghost, ghost_fit, index, fit, context)
            for index, (ghost, ghost_fit) in enumerate(self._ghost_fits)
        ]
        return with_overlays(scene.lab.draw(fit, context), overlays), unfinished

    def _fit_scene(self, scene: Scene, dragging: bool, seconds: float) -> Fit:
        # A drag holds automatic values still, so its end needs a fit even if nothing has moved.
        drag_ended = self._fitted_in_drag and not dragging
        if self.fit and _is_final_fit(self.fit, scene) and not drag_ended:
            return self.fit
        fit = scene.lab.fit(scene.points, self._warm_start, dragging=dragging, seconds=seconds)
        self.fit = fit
        self._fitted_in_drag = dragging
        if has_model(fit):
            self._warm_start = fit
        return fit

    def _fit_ghost(self, ghost: Ghost, seconds: float) -> Fit:
        last = next((fit for known, fit in self._ghost_fits if known == ghost), None)
        if last and last.progress == 1:
            return last
        return ghost.lab.fit(ghost.points, last, seconds=seconds)


def _is_final_fit(fit: Fit, scene: Scene) -> bool:
    return fit.progress == 1 and fit.lab == scene.lab and fit.points == scene.points
