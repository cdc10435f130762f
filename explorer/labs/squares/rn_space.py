"""The problem in Rⁿ: a vector a feature, their plane, y, and its projection."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from explorer import wording
from explorer.figures import (
    Arrow,
    Curve,
    Edit,
    Figure,
    Handle,
    Labels,
    Mark,
    Patches,
    Space,
    sticks,
)
from explorer.labs import marks
from explorer.labs.lab import Context
from explorer.labs.squares.problem import Problem, SquaresFit
from explorer.labs.squares.weight_space import early_steps, trail_marks
from explorer.maths.arrays import Floats
from explorer.maths.projection import Picture, rn_picture
from explorer.points import Points
from explorer.view import Box, Look

_SNAP = 0.025  # the tip of y falls into the plane from this share of its length


def picture_of(problem: Problem, lab: Any) -> Picture:
    chosen = min(lab.feature, len(problem.features)) - 1
    return rn_picture(problem.design, problem.targets, problem.unpenalised.predicted, chosen)


def rn_space(fit: SquaresFit, look: Look) -> Figure:
    problem = fit.problem
    picture = fit.kept("picture", None, lambda: picture_of(problem, fit.lab))
    size = float(np.linalg.norm(picture.target)) or 1.0
    origin = np.zeros_like(picture.target)
    arrows = list(_feature_arrows(picture, size))
    tips = np.array([origin, picture.foot, *(arrow.at[1] for arrow in arrows)])
    floor = _floor(picture, tips, size)
    drawn = [*_span_marks(picture, floor), *_axes(fit, picture, look, size), *arrows]
    drawn.append(Arrow(np.array([origin, picture.target]), "ink", width=1.15, text="y"))
    if "best" in look:
        drawn += _projection(picture, size)
    normal = np.cross(*picture.span) if picture.span.shape == (2, 3) else None
    drawn += _trails(fit, picture, look, normal)
    help_ = "Drag the tip of y, and the points' labels follow."
    drawn.append(Handle(picture.target, "ink", move=_move_target, help=help_))
    everything = np.vstack([floor, picture.target, origin])
    if len(origin) == 2:
        box = Box.around(np.vstack([everything, np.eye(2) * 0.3 * size]))
        box = Box.centred(box.centre, [box.size.max()] * 2)
        names = _point_name(fit, 0), _point_name(fit, 1) if len(problem.targets) > 1 else ""
        return Figure("R²", drawn, box=box, labels=names, aspect=1.0)
    centre = (everything.min(axis=0) + everything.max(axis=0)) / 2
    radius = float(np.linalg.norm(everything - centre, axis=1).max())
    title = "R" + wording.power_of_ten(len(problem.targets))[2:]
    space = Space(centre, radius, _cameras(picture, normal))
    return Figure(title, drawn, space=space, note=_note(picture, problem))


def _note(picture: Picture, problem: Problem) -> str:
    if picture.literal:
        return "These features span the whole space." if len(picture.span) == 3 else ""
    if picture.whole:
        return "The three dimensions that hold y and the features. Lengths and angles are true."
    count = len(problem.features)
    return f"Of the space that {count} features span, only the plane of ŷ and one feature is drawn."


def _feature_arrows(picture: Picture, size: float) -> Iterator[Arrow]:
    """A feature far from y's size is drawn as a round multiple, and says so."""
    for index in picture.shown[:4]:
        tip, text = picture.features[index], wording.indexed("f", index + 1)
        length = float(np.linalg.norm(tip))
        if length and not 0.15 < length / size < 1.6:
            factor = wording.rounded(0.55 * size / length, 1)
            tip, text = tip * factor, f"{wording.number(factor)}·{text}"
        yield Arrow(np.array([0 * tip, tip]), "feature", text=text)


def _floor(picture: Picture, tips: Floats, size: float) -> Floats:
    """The corners of the drawn part of the span."""
    if not 1 <= len(picture.span) <= 2:
        return tips
    along = tips @ picture.span.T
    low, high = along.min(axis=0) - 0.14 * size, along.max(axis=0) + 0.14 * size
    if len(picture.span) == 1:
        return np.array([low, high]) @ picture.span
    return Box(low[0], high[0], low[1], high[1]).corners @ picture.span


def _span_marks(picture: Picture, floor: Floats) -> Iterator[Mark]:
    if len(picture.span) == 1:
        yield Curve(floor, "feature", width=0.5, dashed=True, legend="span of the features")
    elif len(picture.span) == 2:
        yield Patches(floor[None], "feature", opacity=0.13, edged=True, legend="feature plane")
        shares = np.linspace(0, 1, 7)[1:-1, None]
        for a, b, c, d in (floor, np.roll(floor, 1, axis=0)):
            yield Curve(sticks(a + shares * (b - a), d + shares * (c - d)), "mesh", width=0.3)


def _point_name(fit: SquaresFit, row: int) -> str:
    return f"point {fit.points.training_rows[row] + 1}"


def _axes(fit: SquaresFit, picture: Picture, look: Look, size: float) -> Iterator[Mark]:
    """Each point has an axis. Past three points, only the hovered one's shadow can be drawn."""
    origin = np.zeros_like(picture.target)
    if picture.literal and len(origin) == 3:
        tips = np.diag(np.maximum(picture.target + 0.12 * size, 0.55 * size))
        yield Curve(sticks(0 * tips, tips), "frame", width=0.45)
        yield Labels(tips, "muted", texts=[_point_name(fit, row) for row in range(3)])
    if (row := marks.hovered(fit.points, look)) is not None:
        tip = picture.basis[row] * (picture.target[row] if picture.literal else size)
        text = "" if picture.literal else f"shadow of {_point_name(fit, row)}'s axis"
        yield Curve(np.array([origin, tip]), "lit", width=1.4)
        yield from marks.lit(tip, text)
        if picture.literal:
            yield Curve(np.array([tip, picture.target]), "lit", width=0.5, dashed=True)


def _projection(picture: Picture, size: float) -> Iterator[Mark]:
    foot, residual = picture.foot, picture.target - picture.foot
    yield Arrow(np.array([0 * foot, foot]), "fit", text="ŷ", legend="projection")
    height, length = float(np.linalg.norm(residual)), float(np.linalg.norm(foot))
    if height > 1e-9 * size:
        yield Curve(np.array([foot, picture.target]), "residual", legend="residual")
        yield Labels((foot + residual / 2)[None], "residual", texts=["r"])
    if height > 1e-9 * size and len(picture.span):
        side = min(0.07 * size, 0.5 * height)
        up = residual / height * side
        back = (-foot / length if length > 1e-9 * size else picture.span[0]) * side
        yield Curve(foot + np.array([up, up + back, back]), "residual", width=0.6)


def _trails(fit: SquaresFit, picture: Picture, look: Look, normal: Floats | None) -> Iterator[Mark]:
    trails = fit.trails(look)
    for trail in reversed(trails):
        yield from trail_marks(trail, early_steps(trail.path) @ picture.features)
    for trail in trails[:1]:
        gap = np.array([trail.now @ picture.features, picture.target])
        yield Curve(gap, trail.role, width=0.6, dashed=True)
    if "mine" not in look:
        return
    parts = fit.mine[:, None] * picture.features
    if len(parts) <= 2:
        steps = np.cumsum([0 * parts[0], *parts], axis=0)
        yield Curve(steps, "mine", width=0.6, legend="my combination")
    reach = np.linalg.pinv(picture.features.T)
    move = partial(_move_mine, fit.problem.to_user, reach, fit.mine, parts.sum(axis=0))
    help_ = "Drag your own prediction across the plane."
    yield Handle(parts.sum(axis=0), "mine", move=move, help=help_, normal=normal)


def _move_mine(
    to_user: Floats, reach: Floats, mine: Floats, at: Floats, lab: Any, points: Points, to: Floats
) -> Edit:
    return {"start": to_user @ (mine + reach @ (to - at))}


def _move_target(lab: Any, points: Points, to: Floats) -> Edit:
    problem = lab.pose(points, Context())
    picture = picture_of(problem, lab)
    inside = to @ picture.span.T @ picture.span
    if np.linalg.norm(to - inside) < _SNAP * np.linalg.norm(picture.target):
        to = inside
    targets, rows = picture.basis @ to, points.training_rows
    if problem.on_height:
        return points.changed(rows, xy=np.column_stack([points.xy[rows, 0], targets]))
    return points.changed(rows, values=targets)


def _cameras(picture: Picture, normal: Floats | None) -> dict[str, tuple[float, float]]:
    """From above looks along the plane's normal, and edge-on along a level line within it."""
    rise = picture.target - picture.foot
    if normal is None:
        normal = rise / np.linalg.norm(rise) if rise.any() else np.array([0.0, 0.0, 1.0])
    normal = normal * (-1 if normal[2] < 0 else 1)
    tilt = float(np.degrees(np.arcsin(min(normal[2], 1.0))))
    if tilt > 89.9:
        side = float(np.degrees(np.arctan2(picture.foot[1], picture.foot[0]))) - 90
        return {"start": (side + 18, 24.0), "edge-on": (side, 0.0), "above": (side, 90.0)}
    facing = float(np.degrees(np.arctan2(normal[1], normal[0])))
    start = (facing + 62, 16.0)
    return {"start": start, "edge-on": (facing + 90, 0.0), "above": (facing, tilt)}
