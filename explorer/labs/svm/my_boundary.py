"""A straight boundary that the user places, with its band and its cost."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Handle, Mark, Polygons
from explorer.core.points import Points
from explorer.core.report import Readout
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.panels import hinge
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.svm.margins import foot, level_line
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats


def my_weights(fit: ClassifierFit) -> tuple[Floats, float]:
    """θ and θ₀ in fitted units. Until it is placed, it stands upright through the points."""
    bias, *slopes = [*fit.lab.mine, 0.0, 0.0, 0.0][:3]
    theta = np.array(slopes)
    if not 1e-200 < theta @ theta < np.inf:
        theta = np.array([formatting.rounded(2 / (fit.inputs[:, 0].std() or 1.0), 1), 0.0])
        bias = -float(fit.inputs.mean(axis=0) @ theta)
    return theta, 0.0 if fit.lab.through_origin else bias


def my_marks(fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
    theta, bias = my_weights(fit)
    low, line, high = (level_line(fit, context, theta, bias, level) for level in (-1, 0, 1))
    yield Polygons(np.array([[*low, *high[::-1]]]), "mine", opacity=0.13)
    yield Curve(line, "mine", legend="my boundary")
    if not fit.lab.through_origin:
        yield _gap_to_nearest(fit, theta, bias)
    pivot = np.zeros(2) if fit.lab.through_origin else foot(fit, theta, bias)
    along = np.array([-theta[1], theta[0]]) / np.hypot(*theta)
    arm = 0.3 * (context.bounds.size / fit.scaling.spread).min()
    grips = [
        (pivot + arm * along, _turn, "Drag to turn your boundary."),
        (
            pivot - arm * along / 2 + theta / (theta @ theta),
            _widen,
            "Drag to set the band's width.",
        ),
        (pivot, _shift, "Drag to shift your boundary."),
    ]
    for at, change, help_ in grips[: 2 if fit.lab.through_origin else 3]:
        move = partial(_moved, change, fit.scaling, theta, pivot)
        yield Handle(fit.scaling.undo(at), "mine", move=move, help=help_)


def _gap_to_nearest(fit: ClassifierFit, theta: Floats, bias: float) -> Curve:
    """It measures "My margin", from the point that decides it."""
    scores = fit.inputs @ theta + bias
    row = np.argmin(fit.signs * scores)
    ends = fit.inputs[row] - np.outer([0, scores[row]], theta / (theta @ theta))
    return Curve(fit.scaling.undo(ends), "mine", width=0.6, dashed=True)


def _moved(
    change: Any,
    scaling: Scaling,
    theta: Floats,
    pivot: Floats,
    lab: Any,
    points: Points,
    to: Floats,
) -> Edit:
    theta, pivot = change(theta, pivot, scaling.apply(to))
    return {"mine": (-float(pivot @ theta), *theta)}


def _turn(theta: Floats, pivot: Floats, to: Floats) -> tuple[Floats, Floats]:
    """In whole degrees, so that 45° can be hit exactly."""
    angle = np.radians(np.round(np.degrees(np.arctan2(*(to - pivot)[::-1]))) - 90)
    return np.hypot(*theta) * zero_if_rounding(np.array([np.cos(angle), np.sin(angle)]), 1.0), pivot


def _widen(theta: Floats, pivot: Floats, to: Floats) -> tuple[Floats, Floats]:
    return theta / max(abs(float((to - pivot) @ theta)), 0.02), pivot


def _shift(theta: Floats, pivot: Floats, to: Floats) -> tuple[Floats, Floats]:
    return theta, to


def my_readouts(fit: ClassifierFit, context: DrawContext) -> Iterator[Readout]:
    theta, bias = my_weights(fit)
    length, signs = float(np.hypot(*theta)), fit.signs
    along = fit.inputs @ theta / length
    margins = signs * (along * length + bias)
    angle = float(np.degrees(np.arctan2(theta[1], theta[0])))
    held, units = fit.lab.through_origin, fit.in_units
    yield readout("my_angle", "My θ's angle", angle, "mine", text=formatting.number(angle, 4) + "°")
    yield readout("my_norm", "My ‖θ‖" + units, length, "mine", shown=held)
    help_ = "The distance to the nearest point. It is negative if a point is on the wrong side."
    nearest = zero_if_rounding(margins.min(), 1.0) / length
    yield readout("my_margin", "My margin" + units, nearest, "mine", help=help_)
    widest = (along[signs > 0].min() - along[signs < 0].max()) / 2
    yield readout("my_best_margin", "Best at this angle", widest, "mine", shown=not held)
    least = zero_if_rounding((signs * along).min(), np.abs(along).max())
    help_ = "The smallest y·θᵀx over the points: that point's projection times θ's length."
    yield readout("my_score", "Least y·p‖θ‖", least * length, "mine", shown=held, help=help_)
    help_ = "The shortest θ at this angle that gives every point a score of at least 1."
    needed = 1 / least if least > 0 else np.inf
    yield readout("my_needed_norm", "‖θ‖ must be", needed, "mine", shown=held, help=help_)
    yield readout("my_errors", "My errors", np.sum((signs * margins >= 0) != (signs > 0)), "mine")
    yield readout("my_a", "My A = Σ hinge", zero_if_rounding(hinge(margins).sum(), 1.0), "mine")
