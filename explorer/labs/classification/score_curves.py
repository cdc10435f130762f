"""The Sigmoid and Losses panels: curves over the score, with the training points on them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Handle, Mark
from explorer.labs.base import Panel
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.losses import HINGE_LOSS, LOG_LOSS, Loss
from explorer.labs.classification.panels import one_vs_rest_note
from explorer.labs.common.marks import (
    drag_setting,
    evenly_spaced_rows,
    highlight,
    hovered_row,
    point_dots,
)
from explorer.labs.common.names import Layers
from explorer.maths.log_loss import sigmoid
from explorer.maths.numerics.arrays import Floats, Indices

_WIDTH_SHARE = 0.37  # these open by default, so they leave most of the room to the canvas
_MAX_DOTS = 300  # more would only cover one another along the curve
_EDGE = 0.98  # a score beyond the plot is drawn this far out, where its dot is still in sight
_SIGMOID_BOUNDS = Bounds(-6.0, 6.0, -0.06, 1.06)
_SIGMOID_SCORES = np.linspace(-6, 6, 61)
_LOSS_BOUNDS = Bounds(-4.0, 4.0, -0.25, 5.2)
_LOSS_SCORES = np.linspace(-4, 4, 49)  # they include ±1, the corners of the hinge

# The height of a curve at some points, from their scores and their signs.
CurveHeight = Callable[[Floats, Floats], Floats]


def sigmoid_panel() -> Panel:
    return Panel("Sigmoid", _sigmoid_figure, width_share=_WIDTH_SHARE)


def losses_panel(own_loss: Loss) -> Panel:
    """Both losses. The points sit on `own_loss`, the one that the lab lowers."""
    return Panel("Losses", partial(_losses_figure, own_loss), width_share=_WIDTH_SHARE)


def _sigmoid_figure(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    positions = np.column_stack([_SIGMOID_SCORES, sigmoid(_SIGMOID_SCORES)])
    marks: list[Mark] = [Curve(positions, "logloss", legend="1 / (1 + e⁻ᶠ)")]
    marks += _point_marks(fit, context, _SIGMOID_BOUNDS, lambda scores, _: sigmoid(scores))
    marks += _reader_marks(fit, context, _SIGMOID_BOUNDS)
    labels = ("score f(x)", f"probability of {fit.positive_name}")
    return Figure(marks=marks, bounds=_SIGMOID_BOUNDS, labels=labels, note=one_vs_rest_note(fit))


def _losses_figure(own_loss: Loss, fit: AnyClassifierFit, context: DrawContext) -> Figure:
    def height(scores: Floats, signs: Floats) -> Floats:
        return own_loss.function(signs * scores)

    other_loss = LOG_LOSS if own_loss is HINGE_LOSS else HINGE_LOSS
    marks = [
        *_loss_curves(other_loss, width=0.55),
        *_loss_curves(own_loss, width=1.0),
        *_point_marks(fit, context, _LOSS_BOUNDS, height),
        *_reader_marks(fit, context, _LOSS_BOUNDS),
    ]
    negative_name = "other class" if fit.is_binary else "rest"
    note = f"Solid for {fit.positive_name}, dashed for the {negative_name}."
    return Figure(marks=marks, bounds=_LOSS_BOUNDS, labels=("score f(x)", "loss"), note=note)


def _loss_curves(loss: Loss, *, width: float) -> Iterator[Mark]:
    positive = np.column_stack([_LOSS_SCORES, loss.function(_LOSS_SCORES)])
    negative = np.column_stack([_LOSS_SCORES, loss.function(-_LOSS_SCORES)])
    yield Curve(positive, loss.role, width=width, legend=loss.name)
    yield Curve(negative, loss.role, width=width, dashed=True)


def _point_marks(
    fit: AnyClassifierFit, context: DrawContext, bounds: Bounds, height: CurveHeight
) -> Iterator[Mark]:
    """Each training point on the curve at its score, and a ring on the hovered one."""

    def positions(rows: Indices) -> Floats:
        scores = fit.model.scores[rows].clip(_EDGE * bounds.left, _EDGE * bounds.right)
        return np.column_stack([scores, height(scores, fit.signs[rows])])

    rows = evenly_spaced_rows(len(fit.training), _MAX_DOTS)
    dots = point_dots(fit.training, "class", rows)
    yield replace(dots, positions=positions(rows), rows=fit.points.training_rows[rows])
    hovered = hovered_row(fit.points, context)
    if hovered is not None:
        text = f"f = {formatting.number(fit.model.scores[hovered], 4)}"
        yield from highlight(positions(np.array([hovered])), text)


def _reader_marks(fit: AnyClassifierFit, context: DrawContext, bounds: Bounds) -> Iterator[Mark]:
    """The upright line of the curve reader, with its handle at the top."""
    if Layers.READING not in context:
        return
    top = np.array([fit.lab.reading, bounds.top])
    bottom = np.array([fit.lab.reading, bounds.bottom])
    yield Curve(np.array([top, bottom]), "probe", width=0.5, dashed=True)
    yield Handle(top, "probe", move=drag_setting("reading"), help="Drag to read the curves.")
