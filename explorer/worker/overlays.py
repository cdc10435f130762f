"""Other fits, drawn into the report of the one on show. Ghosts are drawn this way."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Mark
from explorer.core.report import Report
from explorer.core.roles import GHOST_ROLES
from explorer.core.view import CANVAS
from explorer.document.scene import Ghost
from explorer.labs.common.names import Layers
from explorer.labs.fit import Fit, has_model

Overlay = list[tuple[str, Mark]]  # each mark with the name of its view

_GHOST_WIDTH = 0.85  # a little thinner than the fit on show


def with_overlays(report: Report, overlays: Iterable[Overlay]) -> Report:
    """The overlays go beneath the report's own marks."""
    figures = dict(report.figures)
    for overlay in overlays:
        for view, mark in overlay:
            figures[view] = replace(figures[view], marks=[mark, *figures[view].marks])
    return replace(report, figures=figures)


def ghost_overlay(ghost: Ghost, fit: Fit, index: int, shown: Fit, context: DrawContext) -> Overlay:
    """The ghost's fit as dashed curves, in each view of the `shown` fit whose axes it shares."""
    lab = shown.lab
    if ghost.lab.predicts != lab.predicts:
        return []
    panels = context.panels if has_model(shown) else ()
    ghost_context = DrawContext(
        bounds=context.bounds,
        pixels=context.pixels,
        layers=frozenset({Layers.BEST}),
        panels=tuple(name for name in panels if lab.shares_axes(shown, fit, name)),
        ranges=context.ranges,
        playhead=ghost.playhead,
    )
    key = context.bounds, context.pixels, ghost_context.panels, index
    return fit.memoized("ghost", key, lambda: list(_curves(ghost, fit, index, ghost_context)))


def _curves(ghost: Ghost, fit: Fit, index: int, context: DrawContext) -> Iterator[tuple[str, Mark]]:
    role = GHOST_ROLES[index]
    for view, figure in ghost.lab.draw(fit, context).figures.items():
        legend = ghost.label if view == CANVAS else ""
        for mark in figure.marks:
            if isinstance(mark, Curve) and mark.is_fit:
                curve = Curve(mark.positions, role, width=_GHOST_WIDTH, dashed=True, legend=legend)
                yield view, curve
