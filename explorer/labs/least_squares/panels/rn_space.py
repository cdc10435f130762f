"""The problem in Rⁿ: one vector per feature, their plane, y, and its projection ŷ."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Arrow,
    Curve,
    Edit,
    Figure,
    Handle,
    Labels,
    Mark,
    Polygons,
    Volume,
    segments_between,
)
from explorer.core.points import Points
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.rn_cameras import MAX_FEATURE_ARROWS, cameras
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.labs.least_squares.trajectories import thin_steps, trajectory_marks
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import ProjectionPicture, rn_picture

# Lengths, as shares of ‖y‖.
_SNAP_DISTANCE = 0.025  # from this near, the dragged tip of y falls into the plane
_NEGLIGIBLE_LENGTH = 1e-9  # a shorter vector is rounding error, and has no direction
_MIN_FEATURE_LENGTH = 0.15  # a feature outside this range is rescaled to be seen beside y
_MAX_FEATURE_LENGTH = 1.6
_RESCALED_FEATURE_LENGTH = 0.55
_PLANE_MARGIN = 0.14
_MIN_AXIS_LENGTH = 0.45
_RIGHT_ANGLE_SIZE = 0.07

_AXIS_SHARE = 0.8  # of y's coordinate along it
_PLANE_GRID_CELLS = 6  # along each side
_VIEW_MARGIN = 1.07  # leaves room for labels


def rn_space(fit: LinearModelFit, context: DrawContext) -> Figure:
    picture = _picture(fit)
    figure_marks = [
        *_span_marks(picture),
        *_point_axes(fit, picture),
        *_hovered_axis(fit, picture, context),
        *_feature_arrows(picture),
        Arrow(_from_origin(picture.target), "ink", width=1.15, text="y"),
    ]
    if Layers.BEST in context:
        figure_marks += _projection_marks(picture)
    figure_marks += _prediction_paths(fit, picture, context)
    if Layers.MINE in context:
        figure_marks += _my_combination(fit, picture)
    tooltip = "Drag the tip of y, and the points' labels follow."
    figure_marks.append(Handle(picture.target, "ink", move=_move_target, help=tooltip))

    framed_fit = _fit_to_frame(fit)
    count = len(fit.problem.targets)
    if count <= 2:
        labels = (_point_name(fit, 0), _point_name(fit, 1) if count == 2 else "")
        bounds = _square_bounds(_picture(framed_fit))
        return Figure("R²", figure_marks, bounds=bounds, labels=labels, aspect=1.0)
    title = "R" + formatting.power_of_ten(count).removeprefix("10")
    volume = framed_fit.memoized("volume", None, lambda: _volume(_picture(framed_fit)))
    return Figure(title, figure_marks, volume=volume, note=_note(picture, fit.problem))


def _note(picture: ProjectionPicture, problem: LeastSquaresProblem) -> str:
    if picture.literal:
        return "These features span the whole space." if len(picture.span) == 3 else ""
    if picture.whole:
        return "The three dimensions that hold y and the features. Lengths and angles are true."
    count = len(problem.features)
    return f"Of the space that {count} features span, only the plane of ŷ and one feature is drawn."


# The geometry.


def _picture(fit: LinearModelFit) -> ProjectionPicture:
    return fit.memoized("picture", None, lambda: _build_picture(fit.lab, fit.problem))


def _build_picture(lab: LeastSquaresLab[Any], problem: LeastSquaresProblem) -> ProjectionPicture:
    feature_index = min(lab.feature, len(problem.features)) - 1
    return rn_picture(problem.design, problem.targets, problem.unpenalised.predicted, feature_index)


def _target_length(picture: ProjectionPicture) -> float:
    """‖y‖, or 1 if y is zero. Everything else is sized by it."""
    return float(np.linalg.norm(picture.target)) or 1.0


def _normal(picture: ProjectionPicture) -> Floats | None:
    """The unit normal of the features' span, if that is a plane in 3-D."""
    return np.cross(*picture.span) if picture.span.shape == (2, 3) else None


def _from_origin(tip: Floats) -> Floats:
    return np.array([np.zeros_like(tip), tip])


def _span_corners(picture: ProjectionPicture) -> Floats:
    """The ends or corners of the drawn part of a line or plane. For other spans, what it holds."""
    arrow_tips = [arrow.positions[1] for arrow in _feature_arrows(picture)]
    contents = np.array([*_from_origin(picture.foot), *arrow_tips])
    if len(picture.span) not in (1, 2):
        return contents
    coordinates = contents @ picture.span.T
    margin = _PLANE_MARGIN * _target_length(picture)
    low = coordinates.min(axis=0) - margin
    high = coordinates.max(axis=0) + margin
    if len(picture.span) == 1:
        return np.array([low, high]) @ picture.span
    return Bounds(low[0], high[0], low[1], high[1]).corners @ picture.span


def _axis_tips(picture: ProjectionPicture) -> Floats:
    min_length = _MIN_AXIS_LENGTH * _target_length(picture)
    return np.diag(np.maximum(_AXIS_SHARE * picture.target, min_length))


# Framing.


def _fit_to_frame(fit: LinearModelFit) -> LinearModelFit:
    """The camera holds still during a drag, unless the drag has added a point."""
    before = fit.before_drag
    if before and len(before.problem.targets) == len(fit.problem.targets):
        return before
    return fit


def _positions_in_sight(picture: ProjectionPicture) -> Floats:
    positions = [_span_corners(picture), _from_origin(picture.target)]
    if picture.literal:
        positions.append(_axis_tips(picture))
    return np.vstack(positions)


def _square_bounds(picture: ProjectionPicture) -> Bounds:
    bounds = Bounds.around(_positions_in_sight(picture))
    side = bounds.size.max()
    return Bounds.centred(bounds.centre, [side, side])


def _volume(picture: ProjectionPicture) -> Volume:
    positions = _positions_in_sight(picture)
    centre = (positions.min(axis=0) + positions.max(axis=0)) / 2
    radius = _VIEW_MARGIN * float(np.linalg.norm(positions - centre, axis=1).max())
    return Volume(centre, radius, cameras(picture, _normal(picture)))


# The marks.


def _feature_arrows(picture: ProjectionPicture) -> Iterator[Arrow]:
    """A feature far from y's size is drawn as a round multiple, and says so."""
    target_length = _target_length(picture)
    for index in picture.shown[:MAX_FEATURE_ARROWS]:
        tip = picture.features[index]
        text = formatting.indexed("f", index + 1)
        length = float(np.linalg.norm(tip))
        if length and not _MIN_FEATURE_LENGTH < length / target_length < _MAX_FEATURE_LENGTH:
            factor = formatting.rounded(_RESCALED_FEATURE_LENGTH * target_length / length, 1)
            tip = tip * factor
            text = f"{formatting.number(factor)}·{text}"
        yield Arrow(_from_origin(tip), "feature", text=text)


def _span_marks(picture: ProjectionPicture) -> Iterator[Mark]:
    """The features' line, or their plane with a grid on it."""
    corners = _span_corners(picture)
    if len(picture.span) == 1:
        yield Curve(corners, "feature", width=0.5, dashed=True, legend="feature line")
    elif len(picture.span) == 2:
        yield Polygons(corners[None], "feature", opacity=0.13, edged=True, legend="feature plane")
        yield _grid_lines(corners)
        yield _grid_lines(np.roll(corners, 1, axis=0))


def _grid_lines(corners: Floats) -> Curve:
    """Evenly spaced lines across the rectangle abcd, from side ab to side dc."""
    a, b, c, d = corners
    shares = np.linspace(0, 1, _PLANE_GRID_CELLS + 1)[1:-1, None]
    return Curve(segments_between(a + shares * (b - a), d + shares * (c - d)), "mesh", width=0.3)


def _point_name(fit: LinearModelFit, training_row: int) -> str:
    return f"point {fit.points.training_rows[training_row] + 1}"


def _point_axes(fit: LinearModelFit, picture: ProjectionPicture) -> Iterator[Mark]:
    """With exactly three points, the axis of each. Fewer use the plot's own axes."""
    if len(fit.problem.targets) == 3:
        tips = _axis_tips(picture)
        yield Curve(segments_between(np.zeros_like(tips), tips), "frame", width=0.45)
        yield Labels(tips, "muted", texts=[_point_name(fit, row) for row in range(3)])


def _hovered_axis(
    fit: LinearModelFit, picture: ProjectionPicture, context: DrawContext
) -> Iterator[Mark]:
    """The hovered point's axis, as far as its label. Past three points, that axis's shadow."""
    row = marks.hovered_row(fit.points, context)
    if row is None:
        return
    if picture.literal:
        tip = picture.basis[row] * picture.target[row]
        text = ""
    else:
        tip = picture.basis[row] * _target_length(picture)
        text = f"shadow of {_point_name(fit, row)}'s axis"
    yield Curve(_from_origin(tip), "highlight", width=1.4)
    yield from marks.highlight(tip, text)
    if picture.literal:
        yield Curve(np.array([tip, picture.target]), "highlight", width=0.5, dashed=True)


def _projection_marks(picture: ProjectionPicture) -> Iterator[Mark]:
    """ŷ, the residual r, and the right angle between them."""
    foot = picture.foot
    yield Arrow(_from_origin(foot), "fit", text="ŷ")
    residual = picture.target - foot
    if np.linalg.norm(residual) > _NEGLIGIBLE_LENGTH * _target_length(picture):
        yield Curve(np.array([foot, picture.target]), "residual")
        yield Labels((foot + residual / 2)[None], "residual", texts=["r"])
        if len(picture.span):
            yield _right_angle(picture, residual)


def _right_angle(picture: ProjectionPicture, residual: Floats) -> Curve:
    foot = picture.foot
    target_length = _target_length(picture)
    residual_length = float(np.linalg.norm(residual))
    foot_length = float(np.linalg.norm(foot))
    has_direction = foot_length > _NEGLIGIBLE_LENGTH * target_length
    towards_origin = -foot / foot_length if has_direction else picture.span[0]
    side = min(_RIGHT_ANGLE_SIZE * target_length, residual_length / 2)
    up = residual / residual_length * side
    back = towards_origin * side
    return Curve(foot + np.array([up, up + back, back]), "residual", width=0.6)


def _prediction_paths(
    fit: LinearModelFit, picture: ProjectionPicture, context: DrawContext
) -> Iterator[Mark]:
    """The predictions along each trajectory, and the leading one's residual."""
    trajectories = fit.trajectories(context)
    for trajectory in reversed(trajectories):
        yield from trajectory_marks(trajectory, thin_steps(trajectory.path) @ picture.features)
    if trajectories:
        leader = trajectories[0]
        residual_line = np.array([leader.current @ picture.features, picture.target])
        yield Curve(residual_line, leader.role, width=0.6, dashed=True)


def _my_combination(fit: LinearModelFit, picture: ProjectionPicture) -> Iterator[Mark]:
    """The user's a·f₁ + b·f₂ tip to tail, with a handle at its end."""
    terms = fit.my_weights[:, None] * picture.features
    prediction = terms.sum(axis=0)
    if len(terms) <= 2:
        tip_to_tail = np.cumsum([np.zeros_like(prediction), *terms], axis=0)
        yield Curve(tip_to_tail, "mine", width=0.6, legend="mine")
    to_weights = np.linalg.pinv(picture.features.T)
    yield Handle(
        prediction,
        "mine",
        move=partial(_move_prediction, fit.problem.to_user, to_weights, fit.my_weights, prediction),
        help="Drag your own prediction across the plane.",
        normal=_normal(picture),
    )


# Drags.


def _move_prediction(
    to_user: Floats,
    to_weights: Floats,
    my_weights: Floats,
    prediction: Floats,
    lab: LeastSquaresLab[Any],
    points: Points,
    position: Floats,
) -> Edit:
    """The least change to the user's weights that takes their prediction to the position."""
    change = to_weights @ (position - prediction)
    return {"start": to_user @ (my_weights + change)}


def _move_target(lab: LeastSquaresLab[Any], points: Points, position: Floats) -> Edit:
    """New labels for the training points, which put the tip of y at the position."""
    problem = lab.build_problem(points)
    picture = _build_picture(lab, problem)
    in_span = position @ picture.span.T @ picture.span
    if np.linalg.norm(position - in_span) < _SNAP_DISTANCE * np.linalg.norm(picture.target):
        position = in_span
    targets = picture.basis @ position
    rows = points.training_rows
    if problem.predicts_height:
        return points.changed(rows, xy=np.column_stack([points.xy[rows, 0], targets]))
    return points.changed(rows, values=targets)
