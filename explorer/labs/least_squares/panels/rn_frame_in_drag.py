"""A drag keeps the frame chosen at its press, but magnifies less once the residual has grown."""

from dataclasses import replace

from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.rn_frame import Frame
from explorer.labs.least_squares.panels.rn_frame_choice import (
    FrameOptions,
    choose_frame,
    picture_for,
)
from explorer.labs.least_squares.problem import LeastSquaresProblem

# Lengths, as shares of the arrow to y.
_MAX_MAGNIFIED_RESIDUAL = 0.6  # in a drag, the magnification eases off to hold it here
_COMPASS_TURNING_HEIGHT = 0.1  # in a drag, the points' axes flatten as y comes down from here


def frames_of(fit: LinearModelFit, options: FrameOptions) -> tuple[Frame, Frame]:
    """The fit's frame, and the frame at the press. Outside a drag they are the same."""
    before = fit.before_drag
    # On true axes, a point that the drag has added changes the number of dimensions.
    if before is None or (options.true_axes and not _same_count(before.problem, fit.problem)):
        frame = _own_frame(fit, options)
        return frame, frame
    at_press = _own_frame(before, options)
    held = fit.memoized("held frame", options, lambda: _held_frame(fit, at_press))
    return held, at_press


def _own_frame(fit: LinearModelFit, options: FrameOptions) -> Frame:
    return fit.memoized("frame", options, lambda: choose_frame(fit.lab, fit.problem, options))


def moves_every_label(problem: LeastSquaresProblem, at_press: Frame) -> bool:
    """A drag of y's tip does. That tip must stay under the mouse, so its frame cannot give way."""
    before = at_press.problem
    return _same_count(problem, before) and bool((problem.targets != before.targets).all())


def _held_frame(fit: LinearModelFit, at_press: Frame) -> Frame:
    """Dragged by its tip, y may sink through the floor. Otherwise it stays above."""
    problem = fit.problem
    is_rigid = moves_every_label(problem, at_press)
    picture = picture_for(
        fit.lab,
        problem,
        literal=at_press.picture.literal,
        centred=at_press.centred,
        orthogonalised=at_press.orthogonalised,
        earlier=at_press.picture if is_rigid else None,
    )
    frame = replace(at_press, problem=problem, picture=picture)
    return frame if is_rigid or picture.literal else _with_eased_heights(frame, at_press)


def _with_eased_heights(frame: Frame, at_press: Frame) -> Frame:
    """Both factors are continuous in the residual, and at the press they change nothing."""
    height = abs(float(frame.picture.target[2])) / frame.size
    height_at_press = abs(float(at_press.picture.target[2])) / frame.size
    magnification = frame.magnification
    if magnification * height > _MAX_MAGNIFIED_RESIDUAL:
        magnification = max(_MAX_MAGNIFIED_RESIDUAL / height, 1.0)
    turning_height = min(_COMPASS_TURNING_HEIGHT / frame.magnification, height_at_press)
    compass_height = height / turning_height if height < turning_height else 1.0
    return replace(frame, magnification=magnification, compass_height=compass_height)


def _same_count(first: LeastSquaresProblem, second: LeastSquaresProblem) -> bool:
    return len(first.targets) == len(second.targets)
