"""The scoreboard: each classifier's boundary and cross-validated accuracy, on the same folds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Handle, Labels, Mark
from explorer.core.points import Points
from explorer.core.report import Offer, Report
from explorer.core.settings import ClassChoice
from explorer.document.scene import Scene
from explorer.labs.base import share_time
from explorer.labs.classification import which_model
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common.marks import dot_size, evenly_spaced_rows, point_dots
from explorer.labs.common.names import Layers, Panels
from explorer.labs.fit import Fit, has_model
from explorer.labs.validation.cross_validation import FOLD_COUNT, CrossValidation, Sweep
from explorer.labs.validation.curves import OUT_OF_DATE

_PIXELS = (300, 240)  # about the size of one plot
_LAYERS: frozenset[str] = frozenset({Layers.BEST, Layers.SHADING})
_MAX_DOTS = 300
_CROWDING = 4  # dots are sized as if there were this many times as many, since the plots are small
_MARGIN = 0.06  # round the points, as a share of their span
_CAPTION_SHARE = 0.14  # of a plot's height
_CURVED_SVM_TITLES = {
    "gaussian": "Gaussian SVM",
    "polynomial": "Polynomial SVM",
    "landmarks": "Landmark SVM",
}


class _Entry(NamedTuple):
    title: str
    lab_name: str
    changes: Mapping[str, Any]  # to that lab's own settings


def _entries(scene: Scene) -> list[_Entry]:
    kernel = scene.labs["svm"].values["kernel"]
    curved = kernel if kernel in _CURVED_SVM_TITLES else "gaussian"
    return [
        _Entry("Logistic", "logistic", {}),
        _Entry("Linear SVM", "svm", {"kernel": "linear"}),
        _Entry(_CURVED_SVM_TITLES[curved], "svm", {"kernel": curved}),
        _Entry("Network", "network", {}),
    ]


def shows_scoreboard(fit: Fit, context: DrawContext) -> bool:
    """For a typed n or d there are no points to score, so the view keeps its rules of thumb."""
    if Panels.WHICH not in context or not isinstance(fit, ClassifierFit):
        return False
    return not (which_model.has_typed_size(fit) or Sweep(fit.lab, fit.training).obstacle)


class Scoreboard:
    """It lasts from scene to scene, and scores a model again only when that has changed."""

    def __init__(self) -> None:
        self._work: dict[str, CrossValidation] = {}  # by the entry's title

    def refine(self, scene: Scene, seconds: float) -> bool:
        """Returns whether there is more to do."""
        for entry in _entries(scene):
            if not self._is_current(entry, scene):
                self._work[entry.title] = CrossValidation(_sweep(entry, scene))
        return share_time([self._work[entry.title].advance for entry in _entries(scene)], seconds)

    def _is_current(self, entry: _Entry, scene: Scene) -> bool:
        work = self._work.get(entry.title)
        return work is not None and work.sweep.has_same_scores(_sweep(entry, scene))

    def added_to(self, report: Report, scene: Scene, fit: Fit, context: DrawContext) -> Report:
        assert isinstance(fit, ClassifierFit)
        entries = _entries(scene)
        works = [
            self._work.get(each.title) or CrossValidation(_sweep(each, scene)) for each in entries
        ]
        is_stale = not all(self._is_current(entry, scene) for entry in entries)
        is_finished = all(work.is_finished for work in works)
        best = np.nanmax([work.validation for work in works], initial=0) if is_finished else None
        bounds = context.ranges.get(Panels.WHICH) or _frame(works[0].sweep.points)
        parts = [
            _part(entry, work, bounds, is_best=bool(work.validation == best))
            for entry, work in zip(entries, works, strict=True)
        ]
        if is_stale:
            note = OUT_OF_DATE
        else:
            note = f"{FOLD_COUNT}-fold validation accuracy. Click one to use it."
        note += f"\nRule of thumb: {which_model.suggested_model(fit)}."
        parts = [replace(part, note=note) for part in parts]
        figure = Figure(report.figures[Panels.WHICH].title, note=note, parts=parts)
        multiples = {view: each for view, each in report.multiples.items() if view != Panels.WHICH}
        return replace(
            report, figures={**report.figures, Panels.WHICH: figure}, multiples=multiples
        )


def _sweep(entry: _Entry, scene: Scene) -> Sweep:
    """Its plot shows all the classes, whichever the lab has singled out."""
    lab = scene.labs[entry.lab_name]
    all_classes = {
        name: 0 for name, each in lab.settings().items() if isinstance(each, ClassChoice)
    }
    return Sweep(lab.changed(**entry.changes, **all_classes), scene.points.training)


def _frame(points: Points) -> Bounds:
    """It leaves room under the points for a caption."""
    bounds = Bounds.around(points.xy, _MARGIN)
    return bounds._replace(bottom=bounds.bottom - _CAPTION_SHARE * float(bounds.size[1]))


def _part(entry: _Entry, work: CrossValidation, bounds: Bounds, *, is_best: bool) -> Figure:
    points = work.sweep.points
    fit = work.whole_fit
    marks: list[Mark] = []
    if fit is None:
        caption = "fitting…"
    elif has_model(fit):
        caption = f"training {work.metric.text(float(work.training))}"
        context = DrawContext(bounds=bounds, pixels=_PIXELS, layers=_LAYERS)
        marks = fit.memoized("scoreboard", bounds, lambda: _boundary(fit, context))
    else:
        caption = fit.verdict.status.replace("-", " ")
    score = work.metric.text(float(work.validation)) if work.is_finished else "…"
    star = "★ " if is_best else ""
    dots = point_dots(points, "class", evenly_spaced_rows(len(points), _MAX_DOTS))
    place = [bounds.centre[0], bounds.bottom + _CAPTION_SHARE / 2 * bounds.size[1]]
    label = Labels(np.array([place]), "ink", texts=[caption], centred=True, backed=True)
    return Figure(
        f"{star}{score} {entry.title}",  # a narrow plot cuts off the end
        [*marks, replace(dots, size=dot_size(_CROWDING * len(dots.positions))), label],
        bounds=bounds,
        ticks=(False, False),
        offer=Offer(entry.title, entry.changes, entry.lab_name),
    )


def _boundary(fit: Fit, context: DrawContext) -> list[Mark]:
    with np.errstate(all="ignore"):
        marks = fit.lab.canvas(fit, context).marks
    return [replace(mark, legend="") for mark in marks if not isinstance(mark, Handle)]
