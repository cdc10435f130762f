"""Precision, recall and AUC, and the ROC view with its threshold to drag."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Edit, Figure, Handle, Mark, Polygons
from explorer.core.points import Points
from explorer.core.report import Readout
from explorer.core.roles import CLASS_ROLES, Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.threshold import threshold_between
from explorer.labs.common.names import Layers, Panels
from explorer.labs.common.readouts import UNDEFINED, readout
from explorer.maths import metrics
from explorer.maths.numerics.arrays import Floats, Indices, Mask

if TYPE_CHECKING:
    from explorer.labs.classification.lab import ClassifierLab

_SQUARE = Bounds(-0.04, 1.04, -0.04, 1.06)
_LABELS = ("false positive rate", "true positive rate")
_MAX_CORNERS = 600  # about one for each pixel of the curve
_AREA_OPACITY = 0.08
_END_GAP = 1.0  # how far past the highest or the lowest score a drag takes the threshold
_DRAG_HELP = "Drag along the curve to move the threshold."


@dataclass(frozen=True, eq=False)
class Outcomes:
    """How one class fares against the rest, on the training or on the test points."""

    actual: Mask
    predicted: Mask
    scores: Floats
    tolerance: float

    @cached_property
    def curve(self) -> metrics.RocCurve | None:
        return metrics.roc_curve(self.actual, self.scores, self.tolerance)

    @cached_property
    def drawn_curve(self) -> metrics.RocCurve | None:
        """For the eye and the mouse. The AUC comes from the whole curve."""
        return _thinned(self.curve) if self.curve else None

    @property
    def rates(self) -> Floats:
        """Where the predictions put it on the ROC curve."""
        false_rate = metrics.false_positive_rate(self.actual, self.predicted)
        return np.array([false_rate, metrics.recall(self.actual, self.predicted)])

    @property
    def measures(self) -> dict[str, float]:
        return {
            "precision": metrics.precision(self.actual, self.predicted),
            "recall": metrics.recall(self.actual, self.predicted),
            "auc": self.curve.area if self.curve else math.nan,
        }


def outcomes_of(fit: AnyClassifierFit, positive_class: int) -> dict[str, Outcomes]:
    """By the prefix of their keys: "" for the training points, and "test_" if there are any."""

    def outcomes(points: Points, predicted: Indices, scores: Floats) -> Outcomes:
        own_scores = fit.voting.class_scores(scores, positive_class)
        actual = points.classes == positive_class
        return Outcomes(actual, predicted == positive_class, own_scores, fit.voting.tolerance)

    def compute() -> dict[str, Outcomes]:
        result = {"": outcomes(fit.training, fit.predicted, fit.scores)}
        if len(fit.points.testing):
            result["test_"] = outcomes(fit.points.testing, fit.test_predicted, fit.test_scores)
        return result

    return fit.memoized(f"outcomes of {positive_class}", None, compute)


def measures(fit: AnyClassifierFit) -> dict[str, float]:
    """Of the positive class, or of the class on show. With all of several on show, none."""
    if not fit.shows_one_model:
        return {}
    return {
        prefix + key: value
        for prefix, outcomes in outcomes_of(fit, fit.positive_class).items()
        for key, value in outcomes.measures.items()
    }


def is_on_show(context: DrawContext) -> bool:
    """Whether a view that explains precision and recall is open."""
    return Layers.BEST in context and (Panels.ROC in context or Panels.CONFUSION in context)


def measure_readouts(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Readout]:
    """They show beside the views that explain them, for the points that those views count."""
    yield from _mistake_readouts(fit)
    for key, value in measures(fit).items():
        name = key.removeprefix("test_")
        is_test = name != key
        shown = is_on_show(context) and is_test == bool(len(fit.points.testing))
        if name == "auc":
            label = "Test AUC" if is_test else "AUC"
            shown = is_on_show(context) and Panels.ROC in context  # it draws both curves
        else:
            label = f"Test {name}" if is_test else name.capitalize()
            if not (fit.is_binary and Panels.ROC in context):  # whose note names the class
                label += f" for {fit.positive_name}"
        if math.isnan(value):
            yield readout(key, label, UNDEFINED, shown=shown)
        else:
            text = "" if name == "auc" else formatting.percent(value)
            yield readout(key, label, value, shown=shown, text=text)


def _mistake_readouts(fit: AnyClassifierFit) -> Iterator[Readout]:
    """The two kinds of training error, for a lesson to show."""
    if not (fit.shows_one_model and len(fit.training)):
        return
    training = outcomes_of(fit, fit.positive_class)[""]
    missed = np.count_nonzero(training.actual & ~training.predicted)
    false_alarms = np.count_nonzero(~training.actual & training.predicted)
    yield readout("false_negatives", "False negatives", missed, "hinge", shown=False)
    yield readout("false_positives", "False positives", false_alarms, "hinge", shown=False)


def roc_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    if Layers.BEST not in context:
        return Figure(note="Tick “Decision boundary” to see the ROC curve.")
    chance = Curve(np.array([[0.0, 0.0], [1.0, 1.0]]), "muted", width=0.4, dashed=True)
    figure = partial(Figure, bounds=_SQUARE, labels=_LABELS)
    if not fit.is_binary:
        which = "test" if len(fit.points.testing) else "training"
        note = (
            f"Each class against the rest, on the {which} points.\n"
            "A dot shows how it is really predicted. A threshold needs two classes."
        )
        return figure(marks=[chance, *_class_marks(fit)], note=note)

    training, *tests = outcomes_of(fit, fit.positive_class).values()
    curve = training.drawn_curve
    if curve is None:
        return Figure(note="A ROC curve needs training points of both classes.")
    move = partial(_move_threshold, curve)
    under_curve = np.vstack([curve.rates, [1.0, 0.0]])
    marks = [
        Polygons(under_curve[None], "accent", opacity=_AREA_OPACITY),
        chance,
        *_curve_marks(training, "accent", "training"),
    ]
    note = f"Positive is {fit.positive_name}. Drag the ring."
    for test in tests:
        marks += _curve_marks(test, "test", "test")
        if test.curve is None:
            note += " The test points are all of one class, so they have no curve."
    text = f"threshold {formatting.number(fit.lab.threshold)}"
    marks.append(Handle(training.rates, "accent", move=move, text=text, help=_DRAG_HELP))
    return figure(marks=marks, note=note, pick=move)


def _class_marks(fit: AnyClassifierFit) -> Iterator[Mark]:
    classes = [fit.positive_class] if fit.shows_one_model else fit.classes
    for index, name in zip(classes, fit.names_of(classes), strict=True):
        *_, outcomes = outcomes_of(fit, index).values()
        legend = f"{name}, AUC {outcomes.measures['auc']:.3f}"
        yield from _curve_marks(outcomes, CLASS_ROLES[index], legend)


def _curve_marks(outcomes: Outcomes, role: Role, legend: str) -> Iterator[Mark]:
    """The curve, and a dot for the predictions as they are."""
    curve = outcomes.drawn_curve
    if curve is not None:
        yield Curve(curve.rates, role, width=0.8, legend=legend)
        yield Dots(outcomes.rates[None], role)


def _thinned(curve: metrics.RocCurve) -> metrics.RocCurve:
    """A corner for each short stretch of the curve, and both ends of every longer step."""
    if len(curve.rates) <= _MAX_CORNERS:
        return curve
    false_rates, true_rates = curve.rates.T
    stretches = (false_rates + true_rates) / 2 * _MAX_CORNERS  # both rates only rise
    is_kept = np.diff(np.floor(stretches), prepend=-1) > 0
    is_kept[:-1] |= np.diff(stretches) > 1
    return metrics.RocCurve(curve.rates[is_kept], curve.gaps[is_kept])


def _move_threshold(
    curve: metrics.RocCurve,
    lab: "ClassifierLab[Any, Any]",
    points: Points,
    position: Floats,
) -> Edit:
    """To the corner that is nearest to the mouse."""
    low, high = curve.gaps[np.hypot(*(curve.rates - position).T).argmin()]
    if math.isinf(low):
        low = high - _END_GAP
    if math.isinf(high):
        high = low + _END_GAP
    return threshold_between(lab, low, high)
