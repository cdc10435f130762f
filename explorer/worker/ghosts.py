"""Pinned fits: dashed, in each view whose axes they share, and with their scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark
from explorer.core.report import Readout, Report
from explorer.core.roles import GHOST_ROLES, Role
from explorer.core.view import CANVAS
from explorer.document.scene import Ghost
from explorer.labs.common.borders import traced_once
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import Fit
from explorer.worker import overlays
from explorer.worker.scores import ghost_score

_LINE_WIDTH = 0.85  # a little thinner than the fit on show
_MAX_LEGEND_LENGTH = 36  # in characters
_ABSENT_NOTE = "A ghost is left out: it weighs other features."


@dataclass(frozen=True)
class GhostOverlay:
    marks: Mapping[str, Sequence[Mark]]  # by view
    bounds: Mapping[str, Bounds]  # that hold it, by panel
    score: Readout | None


def ghost_overlay(
    ghost: Ghost, fit: Fit, index: int, host: Fit, context: DrawContext
) -> GhostOverlay:
    if not overlays.shares_axes(host, fit, CANVAS):
        return GhostOverlay({}, {}, None)
    context = DrawContext(
        bounds=context.bounds,
        pixels=context.pixels,
        layers=frozenset({Layers.BEST}),
        panels=context.panels,
        playhead=ghost.playhead,
    )
    placed = overlays.placed_figures(host, fit, context.panels, context)
    shared = tuple(
        view
        for view in context.panels
        if view not in placed and overlays.shares_axes(host, fit, view)
    )
    key = context.bounds, context.pixels, shared
    own = fit.memoized("ghost", key, lambda: ghost.lab.draw(fit, replace(context, panels=shared)))

    role = GHOST_ROLES[index]
    marks = {}
    bounds = {}
    for view, figure in {**own.figures, **placed}.items():
        legend = _legend(ghost.label, host.lab.summary) if view == CANVAS else ""
        marks[view] = list(_ghost_marks(figure, role, legend, context.bounds))
        if figure.bounds and not overlays.has_diverged(fit):
            bounds[view] = figure.bounds
    score = ghost_score(own.readouts, f"ghost{index + 1}", ghost.label, role)
    return GhostOverlay(marks, bounds, score)


def _legend(label: str, host_summary: str) -> str:
    """A long label would lose its end, so it keeps only what tells it from the fit on show."""
    if len(label) <= _MAX_LEGEND_LENGTH:
        return label
    shared = host_summary.split(", ")
    differences = [part for part in label.split(", ") if part not in shared]
    return ", ".join(differences) or label


def _ghost_marks(figure: Figure, role: Role, legend: str, canvas: Bounds) -> Iterator[Mark]:
    for mark in filter(overlays.is_the_fit, figure.marks):
        if isinstance(mark, Curve):
            is_boundary = mark.role == "boundary"
            positions = traced_once(mark.positions, canvas) if is_boundary else mark.positions
            yield Curve(positions, role, width=_LINE_WIDTH, dashed=True, legend=legend)
        elif len(mark.positions) == 1:  # where it ended, but not each step on the way
            yield replace(mark, role=role, legend="")


def with_ghosts(report: Report, ghosts: Sequence[GhostOverlay]) -> Report:
    """The ghosts go beneath the report's own marks, and their scores after its numbers."""

    def over_ghosts(figure: Figure, view: str) -> Figure:
        is_absent = any(ghost.marks and view not in ghost.marks for ghost in ghosts)
        if is_absent and view == Panels.WEIGHTS and figure.bounds:
            figure = replace(figure, note=f"{figure.note} {_ABSENT_NOTE}".strip())
        marks = [mark for ghost in ghosts for mark in ghost.marks.get(view, ())]
        if not marks:
            return figure
        own = overlays.clear_of(figure.marks, marks, figure.bounds)
        return replace(figure, marks=[*marks, *own])

    multiples = {
        # A panel's ghosts were placed on the axes of the host, whose figure is the report's own.
        view: [
            over_ghosts(each, view) if view == CANVAS or each is report.figures[view] else each
            for each in figures
        ]
        for view, figures in report.multiples.items()
    }
    scores = [ghost.score for ghost in ghosts if ghost.score and report.readouts]
    return replace(
        report,
        figures={view: over_ghosts(figure, view) for view, figure in report.figures.items()},
        multiples=multiples,
        readouts=[*report.readouts, *scores],
    )
