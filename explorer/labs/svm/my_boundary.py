"""A straight boundary that the user places, with its band, its handles and its cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Edit, Handle, Mark, Polygons
from explorer.core.points import Points
from explorer.core.report import ControlHint, Readout
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.svm.margins import MIN_SQUARED_NORM, LinearBoundary, level_line
from explorer.labs.svm.models import SvmLabFit
from explorer.maths.features import Scaling
from explorer.maths.margin_loss import hinge_loss
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

# Slopes, in score per standard deviation of the inputs.
_STARTING_SLOPE = 2  # the band starts one standard deviation wide
_SLIDER_SLOPE = 4
_SLIDER_BIAS = 4  # how far θ₀ can go beyond the value that centres the steepest boundary
_ARM_SHARE = 0.3  # of the canvas, from the pivot to the handle that turns the boundary
_MIN_BAND_FACTOR = 0.02  # one drag narrows the band no further, so that θ stays finite


def current(fit: SvmLabFit) -> LinearBoundary:
    """The user's boundary. Until it is placed, it stands upright through the points' middle."""
    bias, theta1, theta2 = [*fit.lab.mine, 0.0, 0.0, 0.0][:3]
    theta = np.array([theta1, theta2 if fit.width == 2 else 0.0])
    if not MIN_SQUARED_NORM < theta @ theta < np.inf:
        theta = np.array([_starting_slope(fit), 0.0])
        bias = -float(fit.inputs.mean(axis=0) @ theta)
    return LinearBoundary(theta, 0.0 if fit.lab.through_origin else bias)


def _starting_slope(fit: SvmLabFit) -> float:
    """θ points to the positive class, or the line would start with most points wrong."""
    x = fit.inputs[:, 0]
    slope = formatting.rounded(_STARTING_SLOPE / (x.std() or 1.0), 1)
    is_positive = fit.signs > 0
    return -slope if x[is_positive].mean() < x[~is_positive].mean() else slope


def sliders_hint(fit: SvmLabFit) -> ControlHint:
    """The values and ranges of the sliders for θ₀, θ₁ and θ₂."""
    boundary = current(fit)
    spread = fit.inputs.std(axis=0).max() or 1.0
    max_slope = formatting.rounded(_SLIDER_SLOPE / spread, 1)
    centring_bias = max_slope * np.abs(fit.inputs.mean(axis=0)).sum()
    max_bias = formatting.rounded(_SLIDER_BIAS + centring_bias, 1)
    count = 1 + fit.width
    return ControlHint(
        values=[boundary.bias, *boundary.theta][:count],
        names=["θ₀", "θ₁", "θ₂"][:count],
        spans=[(-max_bias, max_bias), (-max_slope, max_slope), (-max_slope, max_slope)][:count],
    )


# Marks.


def marks(fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary) -> Iterator[Mark]:
    line_at = partial(level_line, fit, context.bounds, boundary)
    band = np.vstack([line_at(-1), line_at(1)[::-1]])
    yield Polygons(band[None], "mine", opacity=0.13)
    yield Curve(line_at(0), "mine", legend="my boundary")
    if not fit.lab.through_origin:
        yield _segment_to_nearest_point(fit, boundary)
    yield from _handles(fit, context, boundary)


def _segment_to_nearest_point(fit: SvmLabFit, boundary: LinearBoundary) -> Curve:
    """It measures "My margin", from the point that decides it."""
    point = fit.inputs[np.argmin(fit.signs * boundary.scores(fit.inputs))]
    ends = np.array([point, boundary.nearest_point(point)])
    return Curve(fit.scaling.undo(ends), "mine", width=0.6, dashed=True)


# Dragging. Each change takes θ, a pivot on the boundary and the mouse, all in fitted units.
# It returns the new θ, and a point on the new boundary.
Change = Callable[[Floats, Floats, Floats], tuple[Floats, Floats]]


def _turn(theta: Floats, pivot: Floats, mouse: Floats) -> tuple[Floats, Floats]:
    """In whole degrees, so that 45° can be hit exactly."""
    dx, dy = mouse - pivot
    line_degrees = np.round(np.degrees(np.arctan2(dy, dx)))
    theta_angle = np.radians(line_degrees - 90)
    unit_theta = zero_if_rounding(np.array([np.cos(theta_angle), np.sin(theta_angle)]), 1.0)
    return np.hypot(*theta) * unit_theta, pivot


def _widen(theta: Floats, pivot: Floats, mouse: Floats) -> tuple[Floats, Floats]:
    """So that the band's edge, where |f| = 1, passes through the mouse."""
    score_at_mouse = float((mouse - pivot) @ theta)
    return theta / max(abs(score_at_mouse), _MIN_BAND_FACTOR), pivot


def _shift(theta: Floats, pivot: Floats, mouse: Floats) -> tuple[Floats, Floats]:
    return theta, mouse


@dataclass(frozen=True, eq=False)
class _DragBoundary:
    """The DragAction of one handle."""

    change: Change
    scaling: Scaling
    theta: Floats
    pivot: Floats

    def __call__(self, lab: "Svm", points: Points, position: Floats) -> Edit:
        theta, point = self.change(self.theta, self.pivot, self.scaling.apply(position))
        bias = -float(point @ theta)
        return {"mine": (bias, *theta)}


def _handles(fit: SvmLabFit, context: DrawContext, boundary: LinearBoundary) -> Iterator[Handle]:
    if fit.lab.through_origin:
        pivot: Floats = np.zeros(2)
    else:
        pivot = boundary.nearest_point(fit.inputs.mean(axis=0))
    canvas_size = (context.bounds.size / fit.scaling.spread).min()
    arm = _ARM_SHARE * canvas_size * boundary.direction

    def handle(position: Floats, change: Change, help: str) -> Handle:
        move = _DragBoundary(change, fit.scaling, boundary.theta, pivot)
        return Handle(fit.scaling.undo(position), "mine", move=move, help=help)

    if fit.width == 2:
        yield handle(pivot + arm, _turn, "Drag to turn your boundary.")
    yield handle(pivot - arm / 2 + boundary.margin_vector, _widen, "Drag to set the band's width.")
    if not fit.lab.through_origin:
        yield handle(pivot, _shift, "Drag to shift your boundary.")


# Readouts.


def readouts(fit: SvmLabFit) -> Iterator[Readout]:
    boundary = current(fit)
    through_origin = fit.lab.through_origin
    is_positive = fit.signs > 0
    projections = boundary.projections(fit.inputs)
    scores = projections * boundary.norm + boundary.bias
    margins = fit.signs * scores

    angle = float(np.degrees(np.arctan2(boundary.theta[1], boundary.theta[0])))
    yield readout("my_angle", "My θ's angle", angle, "mine", text=formatting.number(angle, 4) + "°")
    norm_label = "My ‖θ‖" + fit.units_suffix
    yield readout("my_norm", norm_label, boundary.norm, "mine", shown=through_origin)
    yield readout(
        "my_margin",
        "My margin" + fit.units_suffix,
        zero_if_rounding(margins.min(), 1.0) / boundary.norm,
        "mine",
    )
    half_gap = (projections[is_positive].min() - projections[~is_positive].max()) / 2
    yield readout(
        "my_best_margin", "Best at this angle", half_gap, "mine", shown=not through_origin
    )
    yield from _projection_readouts(fit, boundary, projections)
    error_count = np.sum((scores >= 0) != is_positive)
    yield readout("my_errors", "My errors", error_count, "mine")
    hinge = zero_if_rounding(hinge_loss(margins).sum(), 1.0)
    yield readout("my_a", "My hinge loss", hinge, "mine")


def _projection_readouts(
    fit: SvmLabFit, boundary: LinearBoundary, projections: Floats
) -> Iterator[Readout]:
    """For a boundary through the origin: short projections need a long θ."""
    least = zero_if_rounding((fit.signs * projections).min(), np.abs(projections).max())
    yield readout(
        "my_score",
        "Least y·p‖θ‖",
        least * boundary.norm,
        "mine",
        shown=fit.lab.through_origin,
    )
    yield readout(
        "my_needed_norm",
        "‖θ‖ must be",
        1 / least if least > 0 else np.inf,
        "mine",
        shown=fit.lab.through_origin,
    )
