"""Support vectors, slack, the margin, and θ with each point's projection on it."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Labels, Mark, join_lines, segments_between
from explorer.core.roles import Role
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.maths.numerics.arrays import Floats, Mask

_ON_MARGIN = 1e-5
_MOST_RINGS = 2500
_MOST_STICKS = 120


def supports(fit: ClassifierFit) -> tuple[Mask, Mask]:
    """The points on the margin, and those inside it. α may not be unique, but the scores are."""
    margins = fit.signs * fit.model.scores
    return np.abs(margins - 1) <= _ON_MARGIN, margins < 1 - _ON_MARGIN


def support_marks(fit: ClassifierFit, context: DrawContext) -> Iterator[Mark]:
    xy, (on, inside) = fit.training.xy, supports(fit)
    size = marks.dot_size(len(fit.points))
    for rows, role, legend in ((inside, "hinge", "inside margin"), (on, "boundary", "on margin")):
        if rows.any():
            at = xy[rows]
            role = "faint-hinge" if role == "hinge" and len(at) > _MOST_STICKS else role
            if len(at) > _MOST_RINGS:
                at, legend = at[marks.evenly_spaced_rows(len(at), _MOST_RINGS)], f"some {legend}"
            yield Dots(at, role, shape="ring", size=size, legend=legend)
    if Layers.ALPHAS in context and len(xy) <= marks.FEW:
        texts = [f"α = {formatting.number(alpha, 4)}" for alpha in fit.model.alpha[on | inside]]
        yield Labels(xy[on | inside], "ink", texts=texts)
    elif (row := marks.hovered_row(fit.points, context)) is not None:
        where = "on" if on[row] else "inside" if inside[row] else "beyond"
        text = f"α = {formatting.number(fit.model.alpha[row], 4)}, {where} the margin"
        yield Labels(xy[[row]], "ink", texts=[text])


def foot(fit: ClassifierFit, theta: Floats, bias: float) -> Floats:
    """The place on a straight boundary nearest the middle of the points, in fitted units."""
    middle = fit.inputs.mean(axis=0)
    return middle - (middle @ theta + bias) * theta / (theta @ theta)


def level_line(
    fit: ClassifierFit, context: DrawContext, theta: Floats, bias: float, level: float
) -> Floats:
    through = fit.scaling.undo(foot(fit, theta, bias - level))
    return marks.line_through(
        context.bounds, through, np.array([-theta[1], theta[0]]) * fit.scaling.spread
    )


def width_marks(fit: ClassifierFit, theta: Floats, bias: float) -> Iterator[Mark]:
    start, reach = foot(fit, theta, bias), theta / (theta @ theta)
    aside = np.array([-theta[1], theta[0]]) / np.hypot(*theta) * fit.inputs.std(axis=0).min()
    ends = fit.scaling.undo(np.array([start, start + reach]) + aside)
    yield Arrow(
        ends, "boundary", width=0.6, text=f"1/‖θ‖ = {formatting.number(np.hypot(*reach), 4)}"
    )


def slack_marks(fit: ClassifierFit, theta: Floats, bias: float) -> Iterator[Mark]:
    """From each point inside the margin to its own side's edge of it."""
    shortfall = 1 - fit.signs * (fit.inputs @ theta + bias)
    rows = np.flatnonzero(shortfall > _ON_MARGIN)
    rows = rows[marks.evenly_spaced_rows(len(rows), _MOST_STICKS)]
    moves = np.outer(fit.signs[rows] * shortfall[rows], theta / (theta @ theta))
    ends = fit.scaling.undo(fit.inputs[rows] + moves)
    yield Curve(segments_between(fit.training.xy[rows], ends), "hinge", width=0.65, legend="slack")


def theta_marks(
    fit: ClassifierFit, context: DrawContext, theta: Floats, role: Role
) -> Iterator[Mark]:
    """θ from the origin, and the foot of each point on its line, where θᵀx = p‖θ‖."""
    undo, length = fit.scaling.undo, float(np.hypot(*theta))
    rows = marks.evenly_spaced_rows(len(fit.inputs), marks.FEW)
    along = fit.inputs[rows] @ theta / length
    feet = undo(np.outer(along, theta / length))
    axis = marks.line_through(context.bounds, undo(np.zeros(2)), theta * fit.scaling.spread)
    yield Curve(join_lines([axis]), "muted", width=0.4)
    yield Curve(segments_between(fit.training.xy[rows], feet), "muted", width=0.4, dashed=True)
    yield Dots(feet, "class", colour_indices=fit.training.classes[rows], size=0.55)
    yield Arrow(undo(np.array([[0, 0], theta])), role, text="θ")
    hover = marks.hovered_row(fit.points, context)
    named = rows if len(fit.inputs) <= 8 else np.array([] if hover is None else [hover], dtype=int)
    ps = fit.inputs[named] @ theta / length
    texts = [f"p = {formatting.number(p if abs(p) > 1e-12 else 0, 4)}" for p in ps]
    yield Labels(undo(np.outer(ps, theta / length)), "muted", texts=texts)
