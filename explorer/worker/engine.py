"""Scene in, report out. It remembers the last fit, so that only an edit refits, and then warm."""

import math
from dataclasses import replace
from functools import partial

from explorer.figures import Curve, Report
from explorer.labs.lab import Fit, solved
from explorer.scene import Ghost, Scene
from explorer.view import CANVAS, Look


class Engine:
    def __init__(self) -> None:
        self.fit: Fit | None = None
        self._warm: Fit | None = None
        self._steadied = False
        self._ghosts: list[tuple[Ghost, Fit]] = []

    def report(
        self, scene: Scene, look: Look, *, dragging: bool = False, seconds: float = math.inf
    ) -> tuple[Report, bool]:
        """The report, and whether asking again would improve it."""
        lab, fit = scene.lab, self.fit
        current = fit is not None and fit.lab == lab and fit.points == scene.points
        if fit is None or not current or fit.progress < 1 or (self._steadied and not dragging):
            fit = self.fit = lab.fit(scene.points, self._warm, dragging=dragging, seconds=seconds)
            self._warm, self._steadied = fit if solved(fit) else self._warm, dragging
        self._ghosts = [(ghost, self._fit_ghost(ghost, seconds)) for ghost in scene.ghosts]
        more = any(each.progress < 1 for each in (fit, *(pair[1] for pair in self._ghosts)))
        if solved(fit) and not more and not dragging:
            more = lab.refine(fit, look, seconds / 2)
        return self._haunted(lab.draw(fit, look), scene, look), more

    def _fit_ghost(self, ghost: Ghost, seconds: float) -> Fit:
        fit = next((fit for known, fit in self._ghosts if known == ghost), None)
        return (
            fit if fit and fit.progress == 1 else ghost.lab.fit(ghost.points, fit, seconds=seconds)
        )

    def _haunted(self, report: Report, scene: Scene, look: Look) -> Report:
        figures = dict(report.figures)
        for index, (ghost, fit) in enumerate(self._ghosts):
            if ghost.lab.labelled_by != scene.lab.labelled_by:
                continue
            flat = [key for key in look.panels if scene.lab.shares_axes(ghost.lab, key)]
            plain = Look(look.box, look.pixels, frozenset({"best"}), tuple(flat), look.ranges)
            plain = replace(plain, playhead=ghost.playhead)
            key = look.box, look.pixels, plain.panels, index
            outlines = fit.kept("ghost", key, partial(_outlines, ghost, fit, plain, index))
            for name, curve in outlines:
                figures[name] = replace(figures[name], marks=[curve, *figures[name].marks])
        return replace(report, figures=figures)


def _outlines(ghost: Ghost, fit: Fit, look: Look, index: int) -> list[tuple[str, Curve]]:
    found = []
    for name, figure in ghost.lab.draw(fit, look).figures.items():
        for mark in figure.marks:
            if isinstance(mark, Curve) and mark.outline:
                legend = ghost.label * (name == CANVAS)
                curve = Curve(mark.at, f"ghost{index}", width=0.85, dashed=True, legend=legend)
                found.append((name, curve))
    return found
