"""Scene in, report out. It remembers the last fits, so that only an edit refits, and from there."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.core.report import Report
from explorer.document.scene import Ghost, Scene
from explorer.labs.base import Lab, share_time
from explorer.labs.common.names import Panels
from explorer.labs.fit import Fit, has_model
from explorer.worker import ties
from explorer.worker.comparison import comparison_report, leading_index
from explorer.worker.ghosts import ghost_overlay, with_ghosts
from explorer.worker.overlays import holding
from explorer.worker.scoreboard import Scoreboard, shows_scoreboard

_NEARLY_FINISHED = 0.5  # a progress from which one more slice should be enough


@dataclass
class _Fitter:
    """Follows one run from scene to scene."""

    fit: Fit | None = None
    warm_start: Fit | None = None  # the last fit that had a model
    fitted_in_drag: bool = False

    def refit(self, lab: Lab[Any], points: Points, *, dragging: bool, seconds: float) -> Fit:
        # A drag holds automatic values still, so its end needs a fit even if nothing has moved.
        drag_ended = self.fitted_in_drag and not dragging
        if self.fit and _is_final_fit(self.fit, lab, points) and not drag_ended:
            return self.fit
        self.fit = lab.fit(points, self.warm_start, dragging=dragging, seconds=seconds)
        if dragging and _NEARLY_FINISHED <= self.fit.progress < 1:
            # The next move would start it again, so that a moving mouse never saw it finish.
            self.fit = lab.fit(points, self.fit, dragging=dragging, seconds=seconds)
        self.fitted_in_drag = dragging
        if has_model(self.fit):
            self.warm_start = self.fit
        return self.fit


@dataclass(frozen=True)
class _Frames:
    """The ranges that a report gave its panels, and what they depend on."""

    setup: tuple[object, ...]
    fits: list[Fit]
    ranges: dict[str, Bounds]


class Engine:
    def __init__(self) -> None:
        self.fit: Fit | None = None  # of the lab's own settings
        self._fitters = [_Fitter()]  # one for each compared value
        self._last_frames: _Frames | None = None
        self._ghost_fits: list[tuple[Ghost, Fit]] = []
        self._scoreboard = Scoreboard()
        self._tie_fitter = _Fitter()

    def report(
        self,
        scene: Scene,
        context: DrawContext,
        *,
        dragging: bool = False,
        seconds: float = math.inf,
    ) -> tuple[Report, bool]:
        """The report, and whether it is unfinished, so that asking again would improve it."""
        tied_values = {}
        if scene.lab_name in scene.ties:
            fit = self._tie_fitter.refit(
                ties.untied_lab(scene), scene.points, dragging=dragging, seconds=seconds
            )
            tied_values = ties.changed_values(scene, fit)
            scene = scene.with_tied_values(tied_values)
        report, unfinished = self._report(scene, context, dragging=dragging, seconds=seconds)
        return replace(report, tied_values=tied_values), unfinished

    def _report(
        self, scene: Scene, context: DrawContext, *, dragging: bool, seconds: float
    ) -> tuple[Report, bool]:
        comparison = scene.comparison
        labs = comparison.labs(scene.lab) if comparison else [scene.lab]
        selected = comparison.selected if comparison else 0
        earlier_fit = self.fit
        fits = self._fit_runs(labs, scene.points, dragging=dragging, seconds=seconds)
        self.fit = fits[selected]
        self._ghost_fits = [(ghost, self._fit_ghost(ghost, seconds)) for ghost in scene.ghosts]
        every_fit = [*fits, *(ghost_fit for _, ghost_fit in self._ghost_fits)]
        unfinished = any(each.progress < 1 for each in every_fit)
        host = fits[leading_index(fits, selected)]
        if has_model(host) and not unfinished and not dragging:
            # An edit is shown before any such work. Later it gets half a slice, so that it does not
            # delay the next edit either.
            is_edit = self.fit is not earlier_fit and seconds < math.inf
            unfinished = self._refine(scene, fits, host, context, 0 if is_edit else seconds / 2)
        if comparison or scene.ghosts:
            report = self._shared_report(scene, fits, host, context, dragging=dragging)
        else:
            report = scene.lab.draw(host, context)
        if shows_scoreboard(host, context):
            report = self._scoreboard.added_to(report, scene, host, context)
        return report, unfinished

    def _refine(
        self, scene: Scene, fits: Sequence[Fit], host: Fit, context: DrawContext, seconds: float
    ) -> bool:
        """A slice of the work that can wait. Returns whether more is left."""
        jobs = []
        if shows_scoreboard(host, context):  # first, since it has the fewest fits
            jobs.append(partial(self._scoreboard.refine, scene))
        jobs.append(partial(host.lab.refine, host, context))
        if Panels.LEARNING in context:  # of such views, it alone is drawn for every compared value
            learning = replace(context, panels=(Panels.LEARNING,))
            guests = [fit for fit in fits if fit is not host and has_model(fit)]
            jobs += [partial(fit.lab.refine, fit, learning) for fit in guests]
        return share_time(jobs, seconds)

    def _shared_report(
        self, scene: Scene, fits: Sequence[Fit], host: Fit, context: DrawContext, *, dragging: bool
    ) -> Report:
        """The report of several fits: compared values, ghosts, or both."""
        labs = [fit.lab for fit in fits]
        selected = scene.comparison.selected if scene.comparison else 0
        every_fit = [*fits, *(ghost_fit for _, ghost_fit in self._ghost_fits)]
        # Contours must fill a frame that is known only once every fit is drawn. Starting from the
        # last frame, while that still holds, saves drawing them twice.
        setup = labs, selected, scene.ghosts, context.layers, context.panels, context.ranges
        last = self._last_frames
        if last and last.setup == setup and (dragging or last.fits == every_fit):
            context = replace(context, ranges={**last.ranges, **context.ranges})
        report = self._draw(scene, fits, host, context)
        self._last_frames = _Frames(setup, every_fit, _shared_frames(report))
        return report

    def _draw(self, scene: Scene, fits: Sequence[Fit], host: Fit, context: DrawContext) -> Report:
        ghosts = [
            ghost_overlay(ghost, fit, index, host, context)
            for index, (ghost, fit) in enumerate(self._ghost_fits)
        ]
        held: dict[str, list[Bounds]] = {}
        for ghost in ghosts:
            for view, bounds in ghost.bounds.items():
                held.setdefault(view, []).append(bounds)
        if scene.comparison:
            report = comparison_report(scene, fits, context, held)
        else:
            report = holding(scene.lab.draw(host, context), host, held, context)
        return with_ghosts(report, ghosts)

    def _fit_runs(
        self, labs: Sequence[Lab[Any]], points: Points, *, dragging: bool, seconds: float
    ) -> list[Fit]:
        """They share the time. What one does not need goes to those after it."""
        if len(labs) != len(self._fitters):
            self._fitters = [self._fitter_for(lab) for lab in labs]
        deadline = time.perf_counter() + seconds
        fits: list[Fit] = []
        for lab, fitter in zip(labs, self._fitters, strict=True):
            share = (deadline - time.perf_counter()) / (len(labs) - len(fits))
            share = max(share, seconds / len(labs))  # so that a slow run starves no other
            fits.append(fitter.refit(lab, points, dragging=dragging, seconds=share))
        return fits

    def _fitter_for(self, lab: Lab[Any]) -> _Fitter:
        """A copy of the one that has fitted these settings, or else of the first."""
        matches = (each for each in self._fitters if each.fit and each.fit.lab == lab)
        return replace(next(matches, self._fitters[0]))

    def _fit_ghost(self, ghost: Ghost, seconds: float) -> Fit:
        last = next((fit for known, fit in self._ghost_fits if known == ghost), None)
        if last and last.progress == 1:
            return last
        return ghost.lab.fit(ghost.points, last, seconds=seconds)


def _shared_frames(report: Report) -> dict[str, Bounds]:
    """Only that of weight space suits a whole run. Others change with the playhead."""
    return {
        view: figure.bounds
        for view, figure in report.figures.items()
        if view == Panels.WEIGHTS and figure.bounds and view not in report.multiples
    }


def _is_final_fit(fit: Fit, lab: Lab[Any], points: Points) -> bool:
    return fit.progress == 1 and fit.lab == lab and fit.points == points
