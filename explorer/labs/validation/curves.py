"""The validation curve and the learning curve: training and validation scores, as views."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Edit, Figure, Labels, Mark
from explorer.core.points import Points
from explorer.core.report import ControlHint, Offer
from explorer.core.roles import Role
from explorer.labs.base import Lab, Panel
from explorer.labs.common.names import Panels
from explorer.labs.fit import Fit
from explorer.labs.validation.cross_validation import (
    SIZE,
    CrossValidation,
    Sweep,
    describe,
    describe_folds,
    refine_view,
    work_on_show,
)
from explorer.labs.validation.lab import ValidatedLab
from explorer.labs.validation.scores import Rmse
from explorer.labs.validation.values import (
    MAX_CURVE_POINTS,
    sizes_to_try,
    sweepable_settings,
    value_in_use,
    values_to_try,
)
from explorer.maths.numerics.arrays import Floats

OUT_OF_DATE = "Out of date until the drag ends and the fit is finished."

_MARGIN = 0.06  # of an axis's span
_DOT_SIZE = 0.6
_NOW_LABEL_HEIGHT = 0.1  # as a share of the plot's, which is mostly below both curves
_ACCURACY_STEP = 10  # per cent; the axis starts at a multiple, so that it seldom moves
# An error axis reaches at most this many times the best validation error, so that a wild fit does
# not flatten the rest. It reaches at least this share of the targets' range.
_MAX_ERROR_RATIO = 4
_MIN_ERROR_SHARE = 0.01


def _validated(fit: Fit) -> ValidatedLab[Any]:
    assert isinstance(fit.lab, ValidatedLab)
    return fit.lab


def _swept(fit: Fit, context: DrawContext) -> tuple[str, ControlHint] | None:
    """The name of the setting along the curve and its hint, unless it has no use here."""
    name = _validated(fit).curve_setting
    hints = fit.lab.hints(fit, context)
    if name is None or (fit.lab.settings()[name].needs_hint and name not in hints):
        return None
    return name, hints.get(name, ControlHint())


# The validation curve.


def _setting_sweep(fit: Fit, name: str, hint: ControlHint) -> Sweep:
    axes = {name: values_to_try(fit.lab, name, hint)}
    return Sweep(fit.lab, fit.points.training, axes, MAX_CURVE_POINTS)


def _refine_validation_curve(fit: Fit, context: DrawContext, seconds: float) -> bool:
    swept = _swept(fit, context)
    if swept is None:
        return False
    return refine_view(fit, Panels.VALIDATION, _setting_sweep(fit, *swept), seconds)


def validation_curve(fit: Fit, context: DrawContext) -> Figure:
    lab = _validated(fit)
    if lab.curve_setting is None:
        return Figure(note="This model has no number to choose.")
    swept = _swept(fit, context)
    if swept is None:
        return Figure(note="This setting has no effect on these points. Choose another.")
    name, hint = swept
    sweep = _setting_sweep(fit, name, hint)
    if sweep.obstacle:
        return Figure(note=sweep.obstacle)
    work, is_stale = work_on_show(fit, Panels.VALIDATION, sweep)
    setting = sweepable_settings(type(lab))[name]
    values = work.sweep.axes[name]
    places = np.log10(values) if setting.log else np.array(values, dtype=float)
    figure = _curves(work, places, setting.label, is_stale=is_stale)
    assert figure.bounds
    now = value_in_use(lab, name, hint)
    figure = replace(
        figure,
        marks=[*figure.marks, *_now_line(now, figure.bounds, log=setting.log)],
        logs=(setting.log, False),
        pick=partial(_pick_value, name, values, places),
        offer=offer_of_best({}),
    )
    return figure if is_stale else _with_best(figure, work, places, now)


def _now_line(value: float | None, bounds: Bounds, *, log: bool) -> Iterator[Mark]:
    """On a logarithmic axis 0 lies at the left end, as it does on its slider."""
    if value is None:
        return
    if log:
        place = np.log10(value) if value else bounds.left + _MARGIN / 4 * bounds.size[0]
    else:
        place = value
    ends = np.array([[place, bounds.bottom], [place, bounds.top]])
    yield Curve(ends, "mine", width=0.6, dashed=True)
    foot = bounds.bottom + _NOW_LABEL_HEIGHT * bounds.size[1]
    yield Labels(np.array([[place, foot]]), "mine", texts=["now"])


def _with_best(figure: Figure, work: CrossValidation, places: Floats, now: float | None) -> Figure:
    best = work.best
    if best is None:
        return figure
    settings = work.values_at(best)
    ((name, value),) = settings.items()
    position = np.array([[places[best], _heights(work, work.validation)[best]]])
    ring = Dots(position, "ink", shape="ring", size=1.1)
    score = f"{work.metric.name} {work.metric.text(work.validation[best])}"
    symbol = sweepable_settings(type(work.sweep.lab))[name].symbol
    choice = f"{symbol} = {formatting.number(value)}"
    if figure.logs[0] and best[0] in (0, len(places) - 1):
        choice += " (the end of the curve)"
    return replace(
        figure,
        marks=[*figure.marks, ring, Labels(position, "ink", texts=["best"])],
        note=f"Best {choice}: {score} over {describe_folds(work.sweep)}.",
        offer=offer_of_best({} if value == now else settings),
    )


def offer_of_best(settings: Mapping[str, Any]) -> Offer:
    """Without settings, its button waits: the best is not yet known, or is already in use."""
    return Offer("Use the best", settings)


def _pick_value(
    name: str,
    values: Sequence[float],
    places: Floats,
    lab: Lab[Any],
    points: Points,
    position: Floats,
) -> Edit:
    return {name: values[int(np.abs(places - position[0]).argmin())]}


# The learning curve.


def _size_sweep(fit: Fit) -> Sweep:
    sweep = Sweep(fit.lab, fit.points.training, max_points=MAX_CURVE_POINTS)
    return replace(sweep, axes={SIZE: sizes_to_try(sweep.point_count)})


def _refine_learning_curve(fit: Fit, context: DrawContext, seconds: float) -> bool:
    return refine_view(fit, Panels.LEARNING, _size_sweep(fit), seconds)


def learning_curve(fit: Fit, context: DrawContext) -> Figure:
    sweep = _size_sweep(fit)
    if sweep.obstacle:
        return Figure(note=sweep.obstacle)
    work, is_stale = work_on_show(fit, Panels.LEARNING, sweep)
    sizes = np.array(work.sweep.axes[SIZE], dtype=float)
    figure = _curves(work, sizes, "training points n", is_stale=is_stale)
    if is_stale or work.best is None:
        return figure
    training = work.metric.text(work.training[-1])
    validation = work.metric.text(work.validation[-1])
    note = f"Training {training}; validation {validation} over {describe_folds(work.sweep)}."
    last_scores = np.array([work.training[-1], work.validation[-1]])
    if training != validation and np.isfinite(last_scores).all():
        training_merit, validation_merit = work.metric.merits(last_scores, work.sweep.points)
        if validation_merit > training_merit:
            note += "\nValidation ends ahead only by chance."
    return replace(figure, note=note)


# What the two share.


def _curves(work: CrossValidation, places: Floats, label: str, *, is_stale: bool) -> Figure:
    def curve(scores: Floats, role: Role, legend: str) -> list[Mark]:
        positions = np.column_stack([places, _heights(work, scores)])
        known = positions[~np.isnan(scores)]
        role = "frame" if is_stale else role
        return [Curve(positions, role, legend=legend), Dots(known, role, size=_DOT_SIZE)]

    is_error = isinstance(work.metric, Rmse)
    bottom, top = _score_range(work)
    return Figure(
        marks=[
            *curve(work.training, "muted", "training"),
            *curve(work.validation, "accuracy", "validation"),
        ],
        bounds=Bounds.around([[places[0], bottom], [places[-1], top]], _MARGIN),
        labels=(label, "RMSE" if is_error else "accuracy, %"),
        note=OUT_OF_DATE if is_stale else progress_note(work),
    )


def progress_note(work: CrossValidation) -> str:
    if work.is_finished:
        return "Cross-validation could not fit this model to these points."
    return f"Running {describe(work.sweep)}…"


def _heights(work: CrossValidation, scores: Floats) -> Floats:
    """An error as it is, and accuracy in per cent."""
    return scores if isinstance(work.metric, Rmse) else 100 * scores


def _score_range(work: CrossValidation) -> tuple[float, float]:
    heights = _heights(work, np.append(work.training, work.validation))
    if not isinstance(work.metric, Rmse):
        lowest = float(np.nanmin(heights, initial=100 - _ACCURACY_STEP))
        return lowest // _ACCURACY_STEP * _ACCURACY_STEP, 100
    best = np.nanmin(work.validation, initial=np.inf)
    top = min(np.nanmax(heights, initial=0), _MAX_ERROR_RATIO * best)
    return 0, max(float(top), _MIN_ERROR_SHARE * work.metric.target_range(work.sweep.points))


CURVE_PANELS = {
    Panels.VALIDATION: Panel("Validation curve", validation_curve, refine=_refine_validation_curve),
    Panels.LEARNING: Panel("Learning curve", learning_curve, refine=_refine_learning_curve),
}
