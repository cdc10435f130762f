"""The geometry of a straight boundary: slack, the margin's width, and projections onto θ.

The sums are done in fitted units, and `scaling.undo` takes the results to the canvas.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Labels, Mark, join_lines, segments_between
from explorer.core.roles import Role
from explorer.labs.classification.advice import join_phrases
from explorer.labs.common.crowds import points_to_mark
from explorer.labs.common.marks import (
    MAX_LABELLED_POINTS,
    evenly_spaced_rows,
    hovered_row,
    line_through,
)
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.svm.features import printed_score
from explorer.labs.svm.models import SvmLabFit, theta_of
from explorer.labs.svm.support_vectors import MARGIN_TOLERANCE
from explorer.maths.numerics.arrays import Floats

MEASURING_LAYERS = (Layers.SLACK, Layers.WIDTH, Layers.THETA)
MIN_SQUARED_NORM = 1e-200  # of θ: dividing by a smaller one could overflow
_MAX_SLACK_SEGMENTS = 120  # more would fill the margin solid
_MAX_LABELLED_PROJECTIONS = 8  # their labels share one line, so more would collide
_SLACK_WIDTH = 0.65
# The length of θ's arrow, as a share of the view's shorter side.
_MIN_THETA_SHARE = 0.08
_MAX_THETA_SHARE = 0.45


@dataclass(frozen=True, eq=False)
class LinearBoundary:
    """The line where f(x) = θᵀx + θ₀ is 0, in fitted units."""

    theta: Floats  # (2,), and not zero
    bias: float

    @property
    def norm(self) -> float:
        """‖θ‖."""
        return float(np.hypot(*self.theta))

    @property
    def direction(self) -> Floats:
        """A unit vector along the line."""
        return np.array([-self.theta[1], self.theta[0]]) / self.norm

    @property
    def margin_vector(self) -> Floats:
        """The shortest move that raises the score by 1. Its length is the margin, 1/‖θ‖."""
        return self.theta / (self.theta @ self.theta)

    def scores(self, inputs: Floats) -> Floats:
        return inputs @ self.theta + self.bias

    def projections(self, inputs: Floats) -> Floats:
        """Each point's signed length p along θ, so that θᵀx = p‖θ‖."""
        return inputs @ self.theta / self.norm

    def nearest_point(self, point: Floats, *, level: float = 0.0) -> Floats:
        """The position nearest to `point` where the score is `level`."""
        return point - (self.scores(point) - level) * self.margin_vector


def fitted_boundary(fit: SvmLabFit) -> LinearBoundary | None:
    """The boundary of the linear model on show, or None if its θ is only rounding."""
    polynomial = printed_score(fit)
    if polynomial is None or polynomial.is_constant or fit.model.penalty <= MIN_SQUARED_NORM:
        return None
    return LinearBoundary(theta_of(fit.model), fit.model.bias)


def level_line(fit: SvmLabFit, bounds: Bounds, boundary: LinearBoundary, level: float) -> Floats:
    """The two ends of the line where the score is `level`, in the user's units."""
    point = fit.scaling.undo(boundary.nearest_point(fit.inputs.mean(axis=0), level=level))
    return line_through(bounds, point, boundary.direction * fit.scaling.spread)


def measures_margin(context: DrawContext) -> bool:
    return any(layer in context for layer in MEASURING_LAYERS)


def margin_marks(
    fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary, theta_role: Role
) -> Iterator[Mark]:
    """The layers Slack, Margin width and θ for one boundary, the fitted one or the user's."""
    if Layers.SLACK in context:
        yield _slack_curve(fit, context, boundary, _MAX_SLACK_SEGMENTS)
    if Layers.WIDTH in context:
        yield _width_arrow(fit, boundary, "boundary")
    if Layers.THETA in context:
        tail = _theta_tail(fit, context.bounds, boundary)
        yield from _projection_marks(fit, context, boundary, tail)
        yield _theta_arrow(fit, context.bounds, boundary, tail, theta_role)


def fitted_margin_marks(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """The same layers for the fitted models on show."""
    if not fit.shows_one_model:
        yield from _one_vs_all_marks(fit, context)
    elif (boundary := fitted_boundary(fit)) is not None:
        yield from margin_marks(fit, context, boundary, "boundary")


def _one_vs_all_marks(fit: SvmLabFit, context: DrawContext) -> Iterator[Mark]:
    """Each model is in its class's colour, and has its own line f = 0 to measure from."""
    slack_limit = _MAX_SLACK_SEGMENTS // len(fit.models)
    for each in fit.one_model_fits:
        boundary = fitted_boundary(each)
        if boundary is None:
            continue
        role = fit.role_for(each, "boundary")
        yield Curve(level_line(each, context.bounds, boundary, 0), role, width=0.5)
        if Layers.SLACK in context:
            slack = _slack_curve(each, context, boundary, slack_limit)
            yield replace(slack, role=role, legend="")
        if Layers.WIDTH in context:
            yield _width_arrow(each, boundary, role)
        if Layers.THETA in context:
            tail = boundary.nearest_point(fit.inputs.mean(axis=0))
            yield _theta_arrow(each, context.bounds, boundary, tail, role)


def margin_notes(fit: SvmLabFit, context: DrawContext) -> Iterator[str]:
    """What the measuring layers leave out for the fitted models."""
    flat = [each.positive_name for each in fit.one_model_fits if fitted_boundary(each) is None]
    if flat and fit.shows_one_model:
        yield "θ is 0, so there is no margin to measure."
    elif flat:
        yield f"θ is 0 for {join_phrases(flat, 'and')}, so there is no margin to measure."
    if Layers.THETA in context and not fit.shows_one_model:
        yield "For the projections, choose a class under “Boundary of”."


def _slack_curve(
    fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary, limit: int
) -> Curve:
    """From each point inside the margin to its own side's edge of it."""
    slack = 1 - fit.signs * boundary.scores(fit.inputs)
    inside = np.flatnonzero(slack > MARGIN_TOLERANCE)
    marked = points_to_mark(fit.training.xy[inside], context)
    rows = inside[marked.rows][evenly_spaced_rows(len(marked.rows), limit)]
    moves = np.outer(fit.signs[rows] * slack[rows], boundary.margin_vector)
    starts = fit.training.xy[rows]
    segments = segments_between(starts, starts + moves * fit.scaling.spread)
    legend = marked.legend("slack") if len(inside) else "no slack"
    return Curve(segments, "hinge", width=_SLACK_WIDTH, legend=legend)


def _width_arrow(fit: SvmLabFit, boundary: LinearBoundary, role: Role) -> Arrow:
    """From the boundary to the positive margin, a little to one side of the points' middle."""
    middle = boundary.nearest_point(fit.inputs.mean(axis=0))
    start = middle + boundary.direction * fit.inputs.std(axis=0).min()
    ends = fit.scaling.undo(np.array([start, start + boundary.margin_vector]))
    text = f"1/‖θ‖ = {formatting.number(1 / boundary.norm, 4)}"
    return Arrow(ends, role, width=0.6, text=text)


def _theta_tail(fit: SvmLabFit, bounds: Bounds, boundary: LinearBoundary) -> Floats:
    """The origin or, if that is out of view, the boundary's place nearest to the points' mean."""
    origin = np.zeros(2)
    if bounds.contains(fit.scaling.undo(origin)):
        return origin
    return boundary.nearest_point(fit.inputs.mean(axis=0))


def _theta_arrow(
    fit: SvmLabFit, bounds: Bounds, boundary: LinearBoundary, tail: Floats, role: Role
) -> Arrow:
    """θ has other units than the points, so it is rescaled if it would vanish or leave the view."""
    view_size = (bounds.size / fit.scaling.spread)[: fit.width].min()
    is_tip_in_view = bounds.contains(fit.scaling.undo(tail + boundary.theta))
    longest = np.inf if is_tip_in_view else _MAX_THETA_SHARE * view_size
    length = np.clip(boundary.norm, _MIN_THETA_SHARE * view_size, longest)
    ends = np.array([tail, tail + boundary.theta * (length / boundary.norm)])
    text = "θ" if length == boundary.norm else "θ, not to scale"
    return Arrow(fit.scaling.undo(ends), role, text=text)


def _projection_marks(
    fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary, tail: Floats
) -> Iterator[Mark]:
    """The line along θ through `tail`, and the foot of each point on it."""

    def feet_of(projections: Floats) -> Floats:
        from_tail = projections - boundary.projections(tail)
        return fit.scaling.undo(tail + np.outer(from_tail, boundary.theta / boundary.norm))

    direction = boundary.theta * fit.scaling.spread
    axis = line_through(context.bounds, fit.scaling.undo(tail), direction)
    yield Curve(join_lines([axis]), "muted", width=0.4)

    rows = evenly_spaced_rows(len(fit.inputs), MAX_LABELLED_POINTS)
    feet = feet_of(boundary.projections(fit.inputs[rows]))
    yield Curve(segments_between(fit.training.xy[rows], feet), "muted", width=0.4, dashed=True)
    yield Dots(feet, "class", colour_indices=fit.training.classes[rows], size=0.55)

    labelled_rows = rows
    if len(fit.inputs) > _MAX_LABELLED_PROJECTIONS:
        hovered = hovered_row(fit.points, context)
        labelled_rows = np.array([] if hovered is None else [hovered], dtype=int)
    projections = boundary.projections(fit.inputs[labelled_rows])
    texts = [f"p = {formatting.number(p, 4)}" for p in zero_if_rounding(projections, 1.0)]
    yield Labels(feet_of(projections), "muted", texts=texts)
