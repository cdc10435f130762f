"""One report of the runs of a comparison. Each view overlays them, or gives each a plot."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Heatmap, Labels, Mark
from explorer.core.report import Report
from explorer.core.roles import RUN_ROLES
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import Fit, has_model
from explorer.maths.numerics.arrays import Floats
from explorer.worker import overlays
from explorer.worker.scores import compared_readouts

# These are about the points and not about a fit, unless one of their own settings is compared.
_SAME_FOR_EVERY_RUN = (Panels.WHICH, Panels.COSTS)
_VIEWS_OF_WEIGHTS = (Panels.WEIGHTS, Panels.TRACE)
_AVERAGE_WIDTH = 0.5
_DIVERGED_WIDTH = 0.6
# Each run's lines and dots are smaller than the last one's, so that where they agree all show.
_NESTED_SIZES = {2: (1.4, 0.75), 3: (1.55, 1.05, 0.65), 4: (1.8, 1.4, 1.0, 0.65)}


def leading_index(fits: Sequence[Fit], selected: int) -> int:
    """The run that hosts the others: the selected one, unless it alone has nothing to show."""
    candidates = [selected, *range(len(fits))]
    return next((index for index in candidates if has_model(fits[index])), selected)


def comparison_report(
    scene: Scene, fits: Sequence[Fit], context: DrawContext, held: Mapping[str, Sequence[Bounds]]
) -> Report:
    """`held` has, by view, any other bounds that its frame should hold."""
    comparison = scene.comparison
    assert comparison
    lead = leading_index(fits, comparison.selected)
    host = fits[lead]
    host_report = host.lab.draw(host, context)
    if not has_model(host):
        return host_report
    runs = _Runs(fits, comparison.labels(scene.lab), lead, host_report, context)
    own_views = comparison.declaration(scene.lab).needs

    figures = {}
    multiples = {}
    for view, figure in host_report.figures.items():
        choice = scene.view.side_by_side.get(view)
        only_a_note = view != CANVAS and not (figure.marks or figure.tables)
        if choice is None:
            is_shared = view in _SAME_FOR_EVERY_RUN and view not in own_views
            choice = not (only_a_note or is_shared or runs.reads_well_in_one(view))
            if not own_views:  # a setting of a view leaves every run the same
                choice = choice or _shows_jittering_weights(view, figure)
        if choice and not figure.pick:  # a view that picks settings already shows every value
            multiples[view] = runs.side_by_side(view, held.get(view, ()))
            figures[view] = multiples[view][lead]
        else:
            # One legend of the runs serves every view on show, and leaves the panels their room.
            has_legend = view in (CANVAS, scene.view.maximised)
            figures[view] = runs.overlaid(view, held.get(view, ()), has_legend=has_legend)

    reports = runs.reports
    shown = Layers.BEST in context or any(report.steps for report in reports)
    return replace(
        _with_verdict(host_report, reports, runs.labels, comparison.selected),
        figures=figures,
        multiples=multiples,
        run_labels=runs.labels,
        readouts=compared_readouts(reports, lead, runs.labels, comparison.setting, shown=shown),
        progress=float(np.mean([report.progress for report in reports])),
        steps=max(report.steps for report in reports),
    )


def _shows_jittering_weights(view: str, figure: Figure) -> bool:
    """Every run of SGD jitters about the same weights, so one would scribble over another."""
    return view in _VIEWS_OF_WEIGHTS and any(mark.role == "sgd" for mark in figure.marks)


def _with_verdict(
    report: Report, reports: Sequence[Report], labels: Sequence[str], selected: int
) -> Report:
    """Trouble in any run comes before a remark. The message names the values that it is about."""
    indices = [selected, *range(len(reports))]
    speakers = [index for index in indices if reports[index].message]
    if not speakers:
        return report
    speaker = next((index for index in speakers if reports[index].status != "ok"), speakers[0])
    message = reports[speaker].message
    names = [label for label, each in zip(labels, reports, strict=True) if each.message == message]
    if len(names) < len(reports):
        message = f"With {' and '.join(names)}, {_as_clause(message)}"
    # An offer to change the compared setting would spoil the comparison, or miss its run.
    offer = reports[speaker].offer if len(names) == len(reports) else None
    return replace(report, status=reports[speaker].status, message=message, offer=offer)


def _as_clause(sentence: str) -> str:
    """Its capital goes, unless it begins with a name such as GD or Adam."""
    first_word = sentence.split()[0]
    is_name = first_word[1:] != first_word[1:].lower() or first_word == "Adam"
    return sentence if is_name else sentence[0].lower() + sentence[1:]


@dataclass(frozen=True, eq=False)
class _Runs:
    fits: Sequence[Fit]
    labels: Sequence[str]
    lead: int
    host_report: Report
    context: DrawContext

    @property
    def host(self) -> Fit:
        return self.fits[self.lead]

    @cached_property
    def _placed(self) -> list[dict[str, Figure]]:
        context = self.context
        return [
            overlays.placed_figures(self.host, fit, context.panels, context) for fit in self.fits
        ]

    @cached_property
    def reports(self) -> list[Report]:
        """Each run's own, without the views that will only ever show the host's."""
        figures = self.host_report.figures
        panels = tuple(view for view in self.context.panels if not figures[view].pick)
        context = replace(self.context, panels=panels)
        return [
            self.host_report if fit is self.host else fit.lab.draw(fit, context)
            for fit in self.fits
        ]

    def _guests(self, view: str) -> dict[int, Figure] | None:
        """By run, its figure on the host's axes. None if some run has no place there."""
        host_figure = self.host_report.figures[view]
        guests = {}
        for index, fit in enumerate(self.fits):
            own = self.reports[index].figures.get(view)
            if view in self._placed[index]:
                guests[index] = self._placed[index][view]
            elif not has_model(fit):
                continue
            elif own and (
                overlays.shares_axes(self.host, fit, view)
                or overlays.are_paths_on_same_axes(host_figure, own)
            ):
                guests[index] = own
            else:
                return None
        return guests

    def reads_well_in_one(self, view: str) -> bool:
        """Shading with margins is a tangle, and so are several sets of a surface's contours."""
        marks = self.host_report.figures[view].marks
        shadings = {mark.role for mark in marks if isinstance(mark, Heatmap)}
        has_margins = any(mark.role == "margin" for mark in marks)
        if "value" in shadings or (shadings and has_margins):
            return False
        return self._guests(view) is not None or self._is_unaffected(view)

    def _is_unaffected(self, view: str) -> bool:
        """Whether the compared setting makes no difference to this plot."""
        first, *others = (report.figures.get(view) for report in self.reports)
        if not all(first and each and overlays.look_alike(first, each) for each in others):
            return False
        if self.context.playhead != 0 or not self.host_report.steps:
            return True
        # Runs that have yet to part say nothing, and the view must not split when they do.
        context = replace(self.context, playhead=None, panels=(view,))
        at_end = self.host.lab.draw(self.host, context)
        return replace(self, context=context, host_report=at_end)._is_unaffected(view)

    def overlaid(self, view: str, held: Sequence[Bounds], *, has_legend: bool) -> Figure:
        """Where the runs cannot share its axes, the view shows the host, and says so."""
        figure = self.host_report.figures[view]
        guests = self._guests(view)
        if guests is None:
            varies = (figure.marks or figure.tables) and view not in _SAME_FOR_EVERY_RUN
            varies = varies and not self._is_unaffected(view)
            title = f"{figure.title}, {self.labels[self.lead]}" if varies else figure.title
            return replace(figure, title=title)
        if figure.bounds:
            figure = overlays.reframed(
                self.host, view, figure, self._frame(guests, held), self.context
            )
        figure = self._naming_the_host(figure, view)
        marks = [mark for mark in figure.marks if not overlays.is_the_fit(mark)]
        others = [each for index, each in guests.items() if index != self.lead]
        paths = [mark for each in others for mark in each.marks if overlays.is_the_fit(mark)]
        marks = overlays.clear_of(marks, paths, figure.bounds)
        keys = [*(self._legend_entries(figure) if has_legend else ()), *_average_key(figure)]
        return replace(figure, marks=[*keys, *marks, *self._run_marks(guests)])

    def _naming_the_host(self, figure: Figure, view: str) -> Figure:
        """Where a mark or the shading is the host's alone, its key says so."""
        other = self.reports[self.lead - 1].figures[view]
        if figure.bounds:
            other_fit = self.fits[self.lead - 1]
            other = overlays.reframed(other_fit, view, other, figure.bounds, self.context)
        own = overlays.marks_not_in(figure, other)
        label = self.labels[self.lead]
        legends = {mark.legend for mark in own if mark.legend}
        marks = [
            replace(mark, legend=f"{mark.legend} at {label}") if mark.legend in legends else mark
            for mark in figure.marks
        ]
        bar = figure.colour_bar
        if bar and bar.title and any(isinstance(mark, Heatmap) for mark in own):
            bar = replace(bar, title=f"{bar.title} at {label}")
        return replace(figure, marks=marks, colour_bar=bar)

    def side_by_side(self, view: str, held: Sequence[Bounds]) -> list[Figure]:
        """Axes that mean the same in every run get the same range."""
        figures = [report.figures[view] for report in self.reports]
        drawn = {index: each for index, each in enumerate(figures) if has_model(self.fits[index])}
        host_figure = figures[self.lead]
        is_comparable = not overlays.may_be_a_slice(host_figure) or self._guests(view) is not None
        if is_comparable and all(
            overlays.has_same_axes(host_figure, each) for each in drawn.values()
        ):
            frame = self._frame(drawn, held)
            for index, figure in drawn.items():
                fit = self.fits[index]
                figures[index] = overlays.reframed(fit, view, figure, frame, self.context)
        return [_as_multiple(figure, index) for index, figure in enumerate(figures)]

    def _frame(self, figures: Mapping[int, Figure], held: Sequence[Bounds]) -> Bounds:
        held = list(held)
        diverged: list[Bounds] = []
        for index, figure in figures.items():
            assert figure.bounds
            group = diverged if overlays.has_diverged(self.fits[index]) else held
            group.append(figure.bounds)
        return overlays.frame_for(held, diverged)

    def _run_marks(self, guests: Mapping[int, Figure]) -> Iterator[Mark]:
        """A run that has diverged goes thinly underneath, or it would scribble over the rest."""
        diverged = [index for index in guests if overlays.has_diverged(self.fits[index])]
        others = [index for index in guests if index not in diverged]
        for index in (*diverged, *others):
            size = _NESTED_SIZES[len(self.fits)][index]
            width = _DIVERGED_WIDTH if index in diverged else size
            for mark in filter(overlays.is_the_fit, guests[index].marks):
                yield _resized(_in_run_colour(mark, index), line=width, dot=math.sqrt(size))

    def _legend_entries(self, figure: Figure) -> Iterator[Mark]:
        """They are there even before a path has begun."""
        for role, label in zip(RUN_ROLES, self.labels, strict=False):
            yield Curve(_nowhere(figure), role, legend=label)


def _average_key(figure: Figure) -> Iterator[Mark]:
    """Each view with dashed averages has its own, since the canvas may have none."""
    if any(mark.role == "average" and overlays.is_the_fit(mark) for mark in figure.marks):
        yield Curve(_nowhere(figure), "ink", width=_AVERAGE_WIDTH, dashed=True, legend="averages")


def _nowhere(figure: Figure) -> Floats:
    return np.zeros((0, 3 if figure.volume else 2))


def _resized(mark: Mark, *, line: float, dot: float) -> Mark:
    if isinstance(mark, Curve):
        return replace(mark, width=line * mark.width)
    if isinstance(mark, Dots) and len(mark.positions) == 1:  # the steps on the way keep their size
        return replace(mark, size=dot * mark.size)
    return mark


def _as_multiple(figure: Figure, index: int) -> Figure:
    """The values of contours are left out, since they would cover so small a plot."""
    kept = [mark for mark in figure.marks if not (isinstance(mark, Labels) and mark.backed)]
    coloured = [_in_run_colour(mark, index) for mark in kept]
    return replace(figure, marks=[*coloured, *_average_key(figure)])


def _in_run_colour(mark: Mark, index: int) -> Mark:
    """SGD's average is told from its path by dashes, since both have the run's colour."""
    is_boundary = isinstance(mark, Curve) and mark.role == "boundary"
    if not (overlays.is_the_fit(mark) or is_boundary):
        return mark
    if mark.role == "average" and isinstance(mark, Curve):
        mark = replace(mark, dashed=True, width=_AVERAGE_WIDTH)
    elif mark.role == "average" and isinstance(mark, Dots):
        mark = replace(mark, hollow=np.ones(len(mark.positions), dtype=bool))
    # The run's name stands for its legend, unless that says why there is nothing to see.
    is_missing = overlays.is_the_fit(mark) and not np.isfinite(mark.positions).any()
    legend = mark.legend if is_missing else ""
    return replace(mark, role=RUN_ROLES[index], legend=legend)
