"""The problem in Rⁿ: the features' span as a floor, y above it, and its projection ŷ."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Arrow, Curve, Dots, Figure, Labels, Mark, Volume
from explorer.labs.common.names import Layers
from explorer.labs.common.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels import rn_drags, rn_floor, rn_vectors
from explorer.labs.least_squares.panels.rn_cameras import (
    cameras,
    half_height,
    half_width,
    screen_axes,
)
from explorer.labs.least_squares.panels.rn_frame import Frame
from explorer.labs.least_squares.panels.rn_frame_choice import FrameOptions
from explorer.labs.least_squares.panels.rn_frame_in_drag import frames_of, moves_every_label
from explorer.labs.least_squares.panels.rn_note import note_for
from explorer.maths.numerics.arrays import Floats
from explorer.maths.projection import MAX_AXES

_VIEW_MARGIN = 1.06  # leaves room for labels
# The floor's bare corners may leave a narrow view in mid-orbit, which lets the subject be larger.
_FLOOR_IN_SIGHT = 0.82
_MIN_HEIGHT_SHARES = (0.55, 0.7)  # leaves room to orbit, and to drag y upwards
_MIN_ROOM = 0.1  # for y on any side of the origin, as a share of the volume's radius


def rn_space(fit: LinearModelFit, context: DrawContext, sphere_growth: float = 1.0) -> Figure:
    """`sphere_growth` is the sphere's radius, as a share of the distance that it has to reach."""
    trajectories = fit.trajectories(context)
    options = FrameOptions.of(fit, context)
    frame, at_press = frames_of(fit, options)
    wants_terms = _wants_best_terms(context)
    # The user's own terms need room to become the best ones, but those of a descent's start do not.
    has_terms = wants_terms or (Layers.MINE in context and not fit.routes)
    holds_terms = has_terms and rn_vectors.terms_fit_on_floor(at_press)
    extent_at_press = _floor_extent(
        fit.before_drag or fit, at_press, context, holds_terms=holds_terms
    )
    in_sight = _positions_in_sight(at_press, extent_at_press, context)
    volume = None
    if len(frame.target) == MAX_AXES:
        volume = _volume(at_press, in_sight, rn_floor.floor_corners(at_press, extent_at_press))
        frame = _zoomed_to_fit(frame, at_press, volume)
    extent = _floor_extent(fit, frame, context, holds_terms=holds_terms)
    if extent.shape == extent_at_press.shape:  # during a drag the floor may grow, but not shrink
        both = np.vstack([extent, extent_at_press])
        extent = np.array([both.min(axis=0), both.max(axis=0)])

    long_features, short_features = _split_feature_arrows(frame)
    figure_marks = [
        *(() if Layers.VECTORS_ALONE in context else rn_floor.floor_marks(frame, extent)),
        *rn_floor.point_axes(frame, fit.points),
        *rn_floor.hovered_axis(frame, fit.points, context),
        rn_vectors.target_arrow(frame),
        *long_features,
        *_best_marks(frame, context, with_terms=wants_terms and holds_terms),
        *short_features,
        *rn_vectors.origin_marks(frame),
        *_path_marks(frame, trajectories),
        *_my_marks(fit, frame, options, context),
        *_sphere_marks(fit, frame, context, sphere_growth),
        rn_drags.target_handle(frame, options),
    ]
    count = len(fit.problem.targets)
    title = "R" + formatting.power_of_ten(count).removeprefix("10")
    note = note_for(
        at_press,
        context,
        magnification=frame.magnification,
        has_paths=bool(trajectories),
        wants_terms=wants_terms,
        holds_terms=holds_terms,
    )
    if volume is not None:
        return Figure(title, figure_marks, volume=volume, note=note)
    second_axis = rn_floor.point_name(fit.points, 1) if count == 2 else ""
    return Figure(
        title,
        figure_marks,
        bounds=Bounds.around(in_sight),
        labels=(rn_floor.point_name(fit.points, 0), second_axis),
        aspect=1.0,
        shows_angles=True,
        note=note,
    )


# Framing.


def _floor_extent(
    fit: LinearModelFit, frame: Frame, context: DrawContext, *, holds_terms: bool
) -> Floats:
    """Room for the whole of a path, whatever the playhead, and for the terms of ŷ."""
    positions = [frame.foot[None]]
    if frame.centred and len(frame.span):
        positions.append(rn_vectors.arc_start(frame)[None])
    if fit.trajectories(context):
        positions.append(frame.prediction(thin_steps(fit.whole_path)))
    if holds_terms:
        positions.append(rn_vectors.joints(frame, frame.problem.unpenalised.weights))
    return rn_floor.floor_extent(frame, np.vstack(positions))


def _positions_in_sight(frame: Frame, extent: Floats, context: DrawContext) -> Floats:
    corners = rn_floor.floor_corners(frame, extent)
    middle = corners.mean(axis=0)
    positions = [
        middle + _FLOOR_IN_SIGHT * (corners - middle),
        frame.foot,
        rn_floor.from_origin(frame.target),
        rn_floor.axis_ends(frame),
        frame.feature_tips,
    ]
    if Layers.SPHERE in context:
        radii = np.linalg.norm(frame.target - frame.foot) * np.eye(len(frame.target))
        positions += [frame.target + radii, frame.target - radii]
    return np.vstack(positions)


def _volume(frame: Frame, positions: Floats, floor_corners: Floats) -> Volume:
    centre = (positions.min(axis=0) + positions.max(axis=0)) / 2
    radius = _VIEW_MARGIN * float(np.linalg.norm(positions - centre, axis=1).max())
    named_cameras = cameras(frame, floor_corners)
    radius = max(radius, half_width(floor_corners - centre, named_cameras["start"]))
    shares = {
        name: _VIEW_MARGIN * half_height(positions - centre, camera) / radius
        for name, camera in named_cameras.items()
    }
    least, most = np.maximum([shares["start"], max(shares.values())], _MIN_HEIGHT_SHARES).tolist()
    return Volume(centre, radius, named_cameras, (least, most))


def _zoomed_to_fit(frame: Frame, at_press: Frame, volume: Volume) -> Frame:
    """The volume holds still in a drag, so the picture shrinks to keep y and ŷ in it."""
    if frame is at_press or frame.picture.literal or moves_every_label(frame.problem, at_press):
        return frame
    axes = screen_axes(volume.cameras["start"])
    half_size = volume.radius / _VIEW_MARGIN * np.array([1, volume.height_shares[0]])
    tips = np.array([frame.target, frame.foot]) @ axes.T
    room = half_size + np.sign(tips) * (axes @ volume.centre)  # from the origin, towards each tip
    excess = float((np.abs(tips) / room.clip(min=_MIN_ROOM * volume.radius)).max())
    return replace(frame, zoom=1 / excess) if excess > 1 else frame


# The layers.


def _wants_best_terms(context: DrawContext) -> bool:
    """The user's own terms take the place of the best ones."""
    wanted = Layers.TIP_TO_TAIL in context and Layers.BEST in context
    return wanted and Layers.MINE not in context


def _split_feature_arrows(frame: Frame) -> tuple[list[Arrow], list[Arrow]]:
    """Those that reach past ŷ, and go under it so as not to hide it, and the others."""
    covering = []
    others = []
    for arrow in rn_vectors.feature_arrows(frame):
        tip = arrow.positions[1]
        if tip @ frame.foot > frame.foot @ frame.foot:
            covering.append(arrow)
        else:
            others.append(arrow)
    return covering, others


def _best_marks(frame: Frame, context: DrawContext, *, with_terms: bool) -> Iterator[Mark]:
    if Layers.BEST not in context:
        return
    problem = frame.problem
    yield from rn_vectors.projection_marks(frame)
    if with_terms:
        yield from rn_vectors.tip_to_tail(frame, problem.unpenalised.weights, "fit")
    if problem.ridge:
        shrunk = frame.prediction(problem.best.weights)[None]
        yield Dots(shrunk, "fit", shape="ring", size=0.6)
        yield Labels(shrunk, "fit", texts=["ridge"])


def _path_marks(frame: Frame, trajectories: list[Trajectory]) -> Iterator[Mark]:
    """The predictions along each trajectory, and the leading one's residual."""
    for trajectory in reversed(trajectories):
        yield from trajectory_marks(trajectory, frame.prediction(thin_steps(trajectory.path)))
    if trajectories:
        leader = trajectories[0]
        residual_line = np.array([frame.prediction(leader.current), frame.target])
        yield Curve(residual_line, leader.role, width=0.6, dashed=True)


def _my_marks(
    fit: LinearModelFit, frame: Frame, options: FrameOptions, context: DrawContext
) -> Iterator[Mark]:
    if Layers.MINE not in context:
        return
    yield from rn_vectors.tip_to_tail(frame, fit.my_weights, "mine")
    yield from rn_vectors.own_right_angle(frame, fit.my_weights)
    yield rn_drags.prediction_handle(frame, options, fit.my_weights)


def _sphere_marks(
    fit: LinearModelFit, frame: Frame, context: DrawContext, growth: float
) -> Iterator[Mark]:
    """It grows out to the user's own prediction or, without one, until it touches the floor."""
    if Layers.SPHERE not in context:
        return
    is_mine = Layers.MINE in context
    goal = frame.prediction(fit.my_weights) if is_mine else frame.foot
    radius = growth * float(np.linalg.norm(frame.target - goal))
    yield from rn_vectors.sphere_marks(frame, radius, "mine" if is_mine else "residual")
