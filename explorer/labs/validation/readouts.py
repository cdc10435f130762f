"""Cross-validation's numbers, for captions and challenges. They never depend on test points."""

import math
from collections.abc import Iterator
from dataclasses import replace

from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Panels
from explorer.labs.common.readouts import UNDEFINED, readout
from explorer.labs.fit import Fit
from explorer.labs.validation.cross_validation import (
    CrossValidation,
    Sweep,
    refine_view,
    work_on_show,
)
from explorer.labs.validation.scores import metric_for
from explorer.labs.validation.values import MAX_CURVE_POINTS

_VIEWS = (Panels.VALIDATION, Panels.LEARNING, Panels.MAP, Panels.WHICH)
_WORK = "validation score"  # the name under which a fit carries it


def shows_cross_validation(context: DrawContext) -> bool:
    return any(view in context for view in _VIEWS)


def refine_score(fit: Fit, seconds: float) -> bool:
    """Cross-validate the settings in use. Returns whether there is more to do."""
    return refine_view(fit, _WORK, _sweep(fit), seconds)


def validation_readouts(fit: Fit, curve_setting: str | None) -> Iterator[Readout]:
    """Each is undefined until it is known for these very points and settings."""
    curve = _finished_curve(fit, curve_setting)
    best_value = math.nan
    best_score = math.nan
    if curve and curve.best is not None:
        (best_value,) = curve.values_at(curve.best).values()
        best_score = float(curve.validation[curve.best])
    metric = metric_for(fit.lab.predicts)
    score = _score_in_use(fit, curve)
    yield _hidden_readout(
        "validation_score",
        f"Validation {metric.name}",
        score,
        metric.text(score),
        "The score of these settings in cross-validation, on the training points alone.",
    )
    yield _hidden_readout(
        "best_score",
        f"Best validation {metric.name}",
        best_score,
        metric.text(best_score),
        "The best score along the validation curve.",
    )
    meaning = "The value of the validation curve's setting that scores best."
    yield _hidden_readout("best_value", "Best value", best_value, "", meaning)


def _hidden_readout(key: str, label: str, value: float, text: str, meaning: str) -> Readout:
    if math.isnan(value):
        return readout(key, label, UNDEFINED, "accuracy", shown=False, help=meaning, text="…")
    return readout(key, label, value, "accuracy", shown=False, help=meaning, text=text)


def _sweep(fit: Fit) -> Sweep:
    return Sweep(fit.lab, fit.points.training, max_points=MAX_CURVE_POINTS, scores_training=False)


def _finished_curve(fit: Fit, curve_setting: str | None) -> CrossValidation | None:
    curve: CrossValidation | None = fit.carried.get(Panels.VALIDATION)
    if curve is None or not curve.is_finished or list(curve.sweep.axes) != [curve_setting]:
        return None
    now = replace(curve.sweep, lab=fit.lab, points=fit.points.training)
    return curve if now.has_same_scores(curve.sweep) else None


def _score_in_use(fit: Fit, curve: CrossValidation | None) -> float:
    """The curve's, if it has this value, so that the number keeps up with a slider."""
    if curve:
        ((name, values),) = curve.sweep.axes.items()
        value = getattr(fit.lab, name)
        if value in values:
            return float(curve.validation[values.index(value)])
    work, is_stale = work_on_show(fit, _WORK, _sweep(fit))
    return math.nan if is_stale else float(work.validation)
