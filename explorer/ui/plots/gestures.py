"""Gestures that any view has. Each is a generator: it starts at the press, is sent each pixel that
the mouse moves to, and is sent None at the release. What it previewed is then committed.
"""

from collections.abc import Generator

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.figures import DragAction, Handle
from explorer.core.view import CANVAS
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.transforms import Camera, Transform2D, round_step
from explorer.ui.session import Session

Gesture = Generator[None, Floats | None, None]

_DEGREES_A_PIXEL = 0.45
SNAP_PIXELS = 22


def grain(frame: Transform2D, pixels: float) -> Floats:
    """The round step along each axis that spans at least so many pixels."""
    return np.array([round_step(pixels / abs(scale)) for scale in frame.scale])


def snapped(session: Session, frame: Transform2D, at: Floats) -> Floats:
    """On the grid if snapping is on, else with no more digits than a pixel can tell apart."""
    step = grain(frame, SNAP_PIXELS if session.tool_state.snap else 0.15)
    # Dividing by 10 gives 0.3 where multiplying by 0.1 would not.
    return np.round(at / step) * np.maximum(step, 1) / np.round(1 / np.minimum(step, 1))


def drag_handle(
    session: Session, frame: Transform2D | Camera, handle: Handle, press: Floats
) -> Gesture:
    scene, home = session.scene, frame.pixels(handle.positions)
    # A handle that waits at the edge comes to the mouse. Any other keeps its offset from it.
    offset = home - press if np.hypot(*(home - press)) < 30 else np.zeros(2)
    while (pixel := (yield)) is not None:
        to = frame.position(pixel + offset, handle)
        if isinstance(frame, Transform2D) and (
            session.tool_state.snap or isinstance(handle.move, str)
        ):
            to = snapped(session, frame, to)
        if isinstance(handle.move, str):
            session.set_view(session.scene.with_view(probe=tuple(to.tolist())))
        else:
            session.preview(session.scene.with_edit(handle.move(scene.lab, scene.points, to)))


def pick(session: Session, frame: Transform2D | Camera, move: DragAction, press: Floats) -> Gesture:
    scene = session.scene
    pixel: Floats | None = press
    while pixel is not None:
        session.preview(
            session.scene.with_edit(move(scene.lab, scene.points, frame.position(pixel)))
        )
        pixel = yield


def orbit(session: Session, frame: Camera, press: Floats) -> Gesture:
    while (pixel := (yield)) is not None:
        around, up = (frame.angles + (pixel - press) * [-1, 1] * _DEGREES_A_PIXEL).tolist()
        session.set_view(session.scene.with_view(camera=(around % 360, min(max(up, -90.0), 90.0))))


def show_range(session: Session, key: str, bounds: Bounds) -> None:
    if bounds.drawable and max(map(abs, bounds)) < 1e100:
        scene = session.scene
        session.set_view(scene.with_view(ranges={**scene.view.ranges, key: bounds}))


def pan(session: Session, key: str, frame: Transform2D, press: Floats) -> Gesture:
    bounds = session.scene.bounds if key == CANVAS else frame.bounds
    while (pixel := (yield)) is not None:
        show_range(
            session, key, Bounds.centred(bounds.centre - (pixel - press) / frame.scale, bounds.size)
        )


def zoom(
    session: Session, key: str, frame: Transform2D, factor: float, pixel: Floats | None = None
) -> None:
    bounds = session.scene.bounds if key == CANVAS else frame.bounds
    fixed = bounds.centre if pixel is None else frame.position(pixel)
    show_range(
        session, key, Bounds.centred(fixed + (bounds.centre - fixed) * factor, bounds.size * factor)
    )
