"""The two handles of the Rⁿ view: the tip of y, and the user's own prediction.

A handle carries only the frame's options. The frame has a row per point, so it is built again.
"""

from functools import partial
from typing import Any

import numpy as np

from explorer.core.figures import Edit, Handle
from explorer.core.points import Points
from explorer.labs.least_squares.lab import LeastSquaresLab
from explorer.labs.least_squares.panels.rn_frame import Frame
from explorer.labs.least_squares.panels.rn_frame_choice import FrameOptions, choose_frame
from explorer.maths.least_squares import fit_least_squares
from explorer.maths.numerics.arrays import Floats

_SNAP_DISTANCE = 0.025  # as a share of the frame's size: from this near, y falls onto the floor
_MIN_MEAN_DIRECTION = 0.5  # the unit vector along 1 is either in the picture or square to it


def target_handle(frame: Frame, options: FrameOptions) -> Handle:
    fixed = _fixed_directions(frame)
    return Handle(
        frame.target,
        "ink",
        move=partial(_move_target, options),
        help="Drag the tip of y, and the points' labels follow.",
        normal=fixed[0] if len(fixed) and len(frame.target) == 3 else None,
    )


def prediction_handle(frame: Frame, options: FrameOptions, weights: Floats) -> Handle:
    return Handle(
        frame.prediction(weights),
        "mine",
        move=partial(_move_prediction, options),
        help="Drag your own prediction across the span of the features.",
        normal=frame.normal,
    )


def _fixed_directions(frame: Frame) -> Floats:
    """As unit rows, the drawn directions in which y cannot be dragged."""
    picture = frame.picture
    count = len(frame.problem.targets)
    directions = []
    if not picture.literal:
        directions += list(np.eye(3)[len(frame.span) : 2])  # beside a floor that is only a line
        if frame.problem.unpenalised.rank == count:
            directions.append(np.eye(3)[2])  # the span fills Rⁿ, so nothing is above it
    if frame.centred:
        along_ones = frame.features[0] / np.sqrt(count)  # the origin would move with y
        if np.linalg.norm(along_ones) > _MIN_MEAN_DIRECTION:
            directions.append(along_ones)
    return np.reshape(directions, (len(directions), len(frame.target)))


def _move_target(
    options: FrameOptions, lab: LeastSquaresLab[Any], points: Points, position: Floats
) -> Edit:
    """New labels for the training points, which put the tip of y at the position."""
    problem = lab.build_problem(points)
    frame = choose_frame(lab, problem, options)
    fixed = _fixed_directions(frame)
    position = position - position @ fixed.T @ fixed
    on_floor = frame.onto_floor(position)
    if np.linalg.norm(position - on_floor) < _SNAP_DISTANCE * frame.size:
        position = on_floor
    targets = frame.vector(position)
    if frame.centred:
        targets += problem.targets.mean()
    rows = points.training_rows
    if problem.predicts_height:
        return points.changed(rows, xy=np.column_stack([points.xy[rows, 0], targets]))
    return points.changed(rows, values=targets)


def _move_prediction(
    options: FrameOptions, lab: LeastSquaresLab[Any], points: Points, position: Floats
) -> Edit:
    """The weights that slide the user's prediction along the floor to the position."""
    problem = lab.build_problem(points)
    frame = choose_frame(lab, problem, options)
    weights = problem.from_user(lab.start)
    shift = frame.vector(frame.onto_floor(position - frame.prediction(weights)))
    change = fit_least_squares(problem.inputs, shift, problem.features).weights
    return {"start": problem.to_user @ (weights + change)}
