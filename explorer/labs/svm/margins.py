"""The geometry of a straight boundary: slack, the margin's width, and projections onto θ.

The sums are done in fitted units, and `scaling.undo` takes the results to the canvas.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Labels, Mark, join_lines, segments_between
from explorer.core.roles import Role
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
from explorer.maths.svm import SvmFit

MIN_SQUARED_NORM = 1e-200  # of θ: dividing by a smaller one could overflow
_MAX_SLACK_SEGMENTS = 120  # more would fill the margin solid
_MAX_LABELLED_PROJECTIONS = 8  # their labels share one line, so more would collide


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


def fitted_boundary(fit: SvmLabFit, model: SvmFit) -> LinearBoundary | None:
    """The boundary of the linear model on show, or None if its θ is only rounding."""
    polynomial = printed_score(fit)
    if polynomial is None or polynomial.is_constant or model.penalty <= MIN_SQUARED_NORM:
        return None
    return LinearBoundary(theta_of(model), model.bias)


def margin_marks(
    fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary, theta_role: Role
) -> Iterator[Mark]:
    """The layers Slack, Margin width and θ, for the fitted boundary or the user's."""
    if Layers.SLACK in context:
        yield _slack_segments(fit, boundary)
    if Layers.WIDTH in context:
        yield _width_arrow(fit, boundary)
    if Layers.THETA in context:
        yield from _projection_marks(fit, context, boundary, theta_role)


def _slack_segments(fit: SvmLabFit, boundary: LinearBoundary) -> Curve:
    """From each point inside the margin to its own side's edge of it."""
    slack = 1 - fit.signs * boundary.scores(fit.inputs)
    rows = np.flatnonzero(slack > MARGIN_TOLERANCE)
    rows = rows[evenly_spaced_rows(len(rows), _MAX_SLACK_SEGMENTS)]
    moves = np.outer(fit.signs[rows] * slack[rows], boundary.margin_vector)
    ends = fit.scaling.undo(fit.inputs[rows] + moves)
    return Curve(segments_between(fit.training.xy[rows], ends), "hinge", width=0.65, legend="slack")


def _width_arrow(fit: SvmLabFit, boundary: LinearBoundary) -> Arrow:
    """From the boundary to the positive margin, a little to one side of the points' middle."""
    middle = boundary.nearest_point(fit.inputs.mean(axis=0))
    start = middle + boundary.direction * fit.inputs.std(axis=0).min()
    ends = fit.scaling.undo(np.array([start, start + boundary.margin_vector]))
    text = f"1/‖θ‖ = {formatting.number(1 / boundary.norm, 4)}"
    return Arrow(ends, "boundary", width=0.6, text=text)


def _projection_marks(
    fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary, theta_role: Role
) -> Iterator[Mark]:
    """θ as an arrow from the origin, and the foot of each point on its line."""

    def feet_of(projections: Floats) -> Floats:
        return fit.scaling.undo(np.outer(projections, boundary.theta / boundary.norm))

    origin = fit.scaling.undo(np.zeros(2))
    axis = line_through(context.bounds, origin, boundary.theta * fit.scaling.spread)
    yield Curve(join_lines([axis]), "muted", width=0.4)

    rows = evenly_spaced_rows(len(fit.inputs), MAX_LABELLED_POINTS)
    feet = feet_of(boundary.projections(fit.inputs[rows]))
    yield Curve(segments_between(fit.training.xy[rows], feet), "muted", width=0.4, dashed=True)
    yield Dots(feet, "class", colour_indices=fit.training.classes[rows], size=0.55)
    yield Arrow(np.array([origin, fit.scaling.undo(boundary.theta)]), theta_role, text="θ")

    labelled_rows = rows
    if len(fit.inputs) > _MAX_LABELLED_PROJECTIONS:
        hovered = hovered_row(fit.points, context)
        labelled_rows = np.array([] if hovered is None else [hovered], dtype=int)
    projections = boundary.projections(fit.inputs[labelled_rows])
    texts = [f"p = {formatting.number(p, 4)}" for p in zero_if_rounding(projections, 1.0)]
    yield Labels(feet_of(projections), "muted", texts=texts)
