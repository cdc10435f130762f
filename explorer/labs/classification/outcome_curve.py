"""With one feature and two classes, the model as a curve through the two rows of outcomes."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Handle, Mark
from explorer.core.points import Points
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.threshold import is_probability
from explorer.maths.log_loss import sigmoid
from explorer.maths.numerics.arrays import Floats

_SAMPLE_PIXELS = 2
_SCORE_WIDTH = 0.7
_HANDLE_PLACE = 0.04  # as a share of the canvas's width


def outcome_marks(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Mark]:
    """The probability, or else the score, with −1 and 1 on the two rows."""
    if not (fit.points.one_feature and fit.is_binary):
        return
    bounds = context.bounds
    xs = np.linspace(bounds.left, bounds.right, max(context.pixels[0] // _SAMPLE_PIXELS, 2))
    (scores,) = fit.decision_grid(fit.model, xs, np.zeros(1))
    curve = np.column_stack([xs, _heights(fit, scores)])
    if fit.lab.gives_probability:
        yield Curve(curve, "logloss", legend=f"probability of {fit.positive_name}", is_fit=True)
    else:
        legend = "score, ±1 on the rows"  # the upright axis counts classes, and not scores
        yield Curve(curve, "hinge", width=_SCORE_WIDTH, legend=legend, is_fit=True)
    if is_probability(fit.lab):
        yield from _threshold_marks(fit, context)


def _heights(fit: AnyClassifierFit, scores: Floats) -> Floats:
    negative_row, positive_row = fit.classes
    shares = sigmoid(scores) if fit.lab.gives_probability else (scores + 1) / 2
    return negative_row + (positive_row - negative_row) * shares


def _threshold_marks(fit: AnyClassifierFit, context: DrawContext) -> Iterator[Mark]:
    """The boundary stands where the curve crosses this level line."""
    bounds = context.bounds
    (height,) = _heights(fit, np.array([fit.voting.threshold]))
    line = np.array([[bounds.left, height], [bounds.right, height]])
    yield Curve(line, "muted", width=0.4, dashed=True)
    yield Handle(
        np.array([bounds.left + _HANDLE_PLACE * bounds.size[0], height]),
        "accent",
        move=partial(_move_threshold, fit.classes),
        text=f"threshold {formatting.number(fit.lab.threshold)}",
        help="Drag up or down to move the threshold.",
    )


def _move_threshold(rows: tuple[int, ...], lab: Any, points: Points, position: Floats) -> Edit:
    return {"threshold": round(float(np.interp(position[1], rows, [0, 1])), 2)}
