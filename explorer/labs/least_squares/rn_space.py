"""The problem in Rⁿ: a vector a feature, their plane, y, and its projection."""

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
from explorer.labs.fit import FitContext
from explorer.labs.least_squares.cameras import cameras
from explorer.labs.least_squares.problem import LeastSquaresProblem, LinearModelFit
from explorer.labs.least_squares.trails import early_steps, trail_marks
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import Picture, rn_picture

_SNAP = 0.025  # the tip of y falls into the plane from this share of its length


def picture_of(problem: LeastSquaresProblem, lab: Any) -> Picture:
    chosen = min(lab.feature, len(problem.features)) - 1
    return rn_picture(problem.design, problem.targets, problem.unpenalised.predicted, chosen)


def _picture(fit: LinearModelFit) -> Picture:
    return fit.memoized("picture", None, lambda: picture_of(fit.problem, fit.lab))


def _size(picture: Picture) -> float:
    return float(np.linalg.norm(picture.target)) or 1.0


def _normal(picture: Picture) -> Floats | None:
    return np.cross(*picture.span) if picture.span.shape == (2, 3) else None


def rn_space(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem, picture = fit.problem, _picture(fit)
    size, origin = _size(picture), np.zeros_like(picture.target)
    drawn = [*_span_marks(picture), *_axes(fit, picture, context), *_feature_arrows(picture)]
    drawn.append(Arrow(np.array([origin, picture.target]), "ink", width=1.15, text="y"))
    if Layers.BEST in context:
        drawn += _projection(picture, size)
    drawn += _trails(fit, picture, context)
    help_ = "Drag the tip of y, and the points' labels follow."
    drawn.append(Handle(picture.target, "ink", move=_move_target, help=help_))
    # The camera holds still during a drag, unless the drag has added a point.
    held = fit.pressed or fit
    held = held if len(held.problem.targets) == len(problem.targets) else fit
    if len(origin) == 2:
        bounds = Bounds.around(_extent(_picture(held)))
        bounds = Bounds.centred(bounds.centre, [bounds.size.max()] * 2)
        names = _point_name(fit, 0), _point_name(fit, 1) if len(problem.targets) > 1 else ""
        return Figure("R²", drawn, bounds=bounds, labels=names, aspect=1.0)
    title = "R" + formatting.power_of_ten(len(problem.targets))[2:]
    space = held.memoized("space", None, lambda: _space(_picture(held)))
    return Figure(title, drawn, volume=space, note=_note(picture, problem))


def _extent(picture: Picture) -> Floats:
    """Places that must stay in sight."""
    axes = _axis_tips(picture) if picture.literal else picture.target
    return np.vstack([_floor(picture), picture.target, 0 * picture.target, axes])


def _space(picture: Picture) -> Volume:
    places = _extent(picture)
    centre = (places.min(axis=0) + places.max(axis=0)) / 2
    radius = 1.07 * float(np.linalg.norm(places - centre, axis=1).max())
    return Volume(centre, radius, cameras(picture, _normal(picture)))


def _note(picture: Picture, problem: LeastSquaresProblem) -> str:
    if picture.literal:
        return "These features span the whole space." if len(picture.span) == 3 else ""
    if picture.whole:
        return "The three dimensions that hold y and the features. Lengths and angles are true."
    count = len(problem.features)
    return f"Of the space that {count} features span, only the plane of ŷ and one feature is drawn."


def _feature_arrows(picture: Picture) -> Iterator[Arrow]:
    """A feature far from y's size is drawn as a round multiple, and says so."""
    size = _size(picture)
    for index in picture.shown[:4]:
        tip, text = picture.features[index], formatting.indexed("f", index + 1)
        length = float(np.linalg.norm(tip))
        if length and not 0.15 < length / size < 1.6:
            factor = formatting.rounded(0.55 * size / length, 1)
            tip, text = tip * factor, f"{formatting.number(factor)}·{text}"
        yield Arrow(np.array([0 * tip, tip]), "feature", text=text)


def _floor(picture: Picture) -> Floats:
    """The corners of the drawn part of the span."""
    ends = (arrow.positions[1] for arrow in _feature_arrows(picture))
    tips, size = np.array([0 * picture.foot, picture.foot, *ends]), _size(picture)
    if not 1 <= len(picture.span) <= 2:
        return tips
    along = tips @ picture.span.T
    low, high = along.min(axis=0) - 0.14 * size, along.max(axis=0) + 0.14 * size
    if len(picture.span) == 1:
        return np.array([low, high]) @ picture.span
    return Bounds(low[0], high[0], low[1], high[1]).corners @ picture.span


def _span_marks(picture: Picture) -> Iterator[Mark]:
    floor = _floor(picture)
    if len(picture.span) == 1:
        yield Curve(floor, "feature", width=0.5, dashed=True, legend="feature line")
    elif len(picture.span) == 2:
        yield Polygons(floor[None], "feature", opacity=0.13, edged=True, legend="feature plane")
        shares = np.linspace(0, 1, 7)[1:-1, None]
        for a, b, c, d in (floor, np.roll(floor, 1, axis=0)):
            yield Curve(
                segments_between(a + shares * (b - a), d + shares * (c - d)), "mesh", width=0.3
            )


def _point_name(fit: LinearModelFit, row: int) -> str:
    return f"point {fit.points.training_rows[row] + 1}"


def _axis_tips(picture: Picture) -> Floats:
    return np.diag(np.maximum(0.8 * picture.target, 0.45 * _size(picture)))


def _axes(fit: LinearModelFit, picture: Picture, context: DrawContext) -> Iterator[Mark]:
    """Each point has an axis. Past three points, only the hovered one's shadow can be drawn."""
    origin, size = np.zeros_like(picture.target), _size(picture)
    if picture.literal and len(origin) == 3:
        tips = _axis_tips(picture)
        yield Curve(segments_between(0 * tips, tips), "frame", width=0.45)
        yield Labels(tips, "muted", texts=[_point_name(fit, row) for row in range(3)])
    if (row := marks.hovered_row(fit.points, context)) is not None:
        tip = picture.basis[row] * (picture.target[row] if picture.literal else size)
        text = "" if picture.literal else f"shadow of {_point_name(fit, row)}'s axis"
        yield Curve(np.array([origin, tip]), "highlight", width=1.4)
        yield from marks.highlight(tip, text)
        if picture.literal:
            yield Curve(np.array([tip, picture.target]), "highlight", width=0.5, dashed=True)


def _projection(picture: Picture, size: float) -> Iterator[Mark]:
    foot, residual = picture.foot, picture.target - picture.foot
    yield Arrow(np.array([0 * foot, foot]), "fit", text="ŷ")
    height, length = float(np.linalg.norm(residual)), float(np.linalg.norm(foot))
    if height > 1e-9 * size:
        yield Curve(np.array([foot, picture.target]), "residual")
        yield Labels((foot + residual / 2)[None], "residual", texts=["r"])
    if height > 1e-9 * size and len(picture.span):
        side = min(0.07 * size, 0.5 * height)
        up = residual / height * side
        back = (-foot / length if length > 1e-9 * size else picture.span[0]) * side
        yield Curve(foot + np.array([up, up + back, back]), "residual", width=0.6)


def _trails(fit: LinearModelFit, picture: Picture, context: DrawContext) -> Iterator[Mark]:
    trails = fit.trails(context)
    for trail in reversed(trails):
        yield from trail_marks(trail, early_steps(trail.path) @ picture.features)
    for trail in trails[:1]:
        gap = np.array([trail.now @ picture.features, picture.target])
        yield Curve(gap, trail.role, width=0.6, dashed=True)
    if Layers.MINE not in context:
        return
    parts = fit.mine[:, None] * picture.features
    if len(parts) <= 2:
        steps = np.cumsum([0 * parts[0], *parts], axis=0)
        yield Curve(steps, "mine", width=0.6, legend="mine")
    reach = np.linalg.pinv(picture.features.T)
    move = partial(_move_mine, fit.problem.to_user, reach, fit.mine, parts.sum(axis=0))
    help_ = "Drag your own prediction across the plane."
    yield Handle(parts.sum(axis=0), "mine", move=move, help=help_, normal=_normal(picture))


def _move_mine(
    to_user: Floats, reach: Floats, mine: Floats, at: Floats, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": to_user @ (mine + reach @ (to - at))}


def _move_target(lab: Any, points: Points, to: Floats) -> Edit:
    problem = lab.pose(points, FitContext())
    picture = picture_of(problem, lab)
    inside = to @ picture.span.T @ picture.span
    if np.linalg.norm(to - inside) < _SNAP * np.linalg.norm(picture.target):
        to = inside
    targets, rows = picture.basis @ to, points.training_rows
    if problem.on_height:
        return points.changed(rows, xy=np.column_stack([points.xy[rows, 0], targets]))
    return points.changed(rows, values=targets)
