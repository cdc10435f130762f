"""Gestures that any view has. Each is a generator: it starts at the press, is sent each pixel that
the mouse moves to, and is sent None at the release. What it previewed is then committed.
"""

from collections.abc import Generator

import numpy as np

from explorer.figures import Handle, Move
from explorer.maths.arrays import Floats
from explorer.ui.paint.frames import Camera, Flat, round_step
from explorer.ui.session import Session
from explorer.view import CANVAS, Box

Gesture = Generator[None, Floats | None, None]

_DEGREES_A_PIXEL = 0.45
SNAP_PIXELS = 22


def grain(frame: Flat, pixels: float) -> Floats:
    """The round step along each axis that spans at least so many pixels."""
    return np.array([round_step(pixels / abs(scale)) for scale in frame.scale])


def snapped(session: Session, frame: Flat, at: Floats) -> Floats:
    """On the grid if snapping is on, else with no more digits than a pixel can tell apart."""
    step = grain(frame, SNAP_PIXELS if session.pen.snap else 0.15)
    # Dividing by 10 gives 0.3 where multiplying by 0.1 would not.
    return np.round(at / step) * np.maximum(step, 1) / np.round(1 / np.minimum(step, 1))


def drag_handle(session: Session, frame: Flat | Camera, handle: Handle, press: Floats) -> Gesture:
    scene, home = session.scene, frame.pixels(handle.at)
    # A handle that waits at the edge comes to the mouse. Any other keeps its offset from it.
    offset = home - press if np.hypot(*(home - press)) < 30 else np.zeros(2)
    while (pixel := (yield)) is not None:
        to = frame.position(pixel + offset, handle)
        if isinstance(frame, Flat) and (session.pen.snap or isinstance(handle.move, str)):
            to = snapped(session, frame, to)
        if isinstance(handle.move, str):
            session.show(session.scene.viewed(probe=tuple(to.tolist())))
        else:
            session.preview(session.scene.edited(handle.move(scene.lab, scene.points, to)))


def pick(session: Session, frame: Flat | Camera, move: Move, press: Floats) -> Gesture:
    scene = session.scene
    pixel: Floats | None = press
    while pixel is not None:
        session.preview(session.scene.edited(move(scene.lab, scene.points, frame.position(pixel))))
        pixel = yield


def orbit(session: Session, frame: Camera, press: Floats) -> Gesture:
    while (pixel := (yield)) is not None:
        around, up = (frame.angles + (pixel - press) * [-1, 1] * _DEGREES_A_PIXEL).tolist()
        session.show(session.scene.viewed(camera=(around % 360, min(max(up, -90.0), 90.0))))


def show_range(session: Session, key: str, box: Box) -> None:
    if box.drawable and max(map(abs, box)) < 1e100:
        scene = session.scene
        session.show(scene.viewed(ranges={**scene.view.ranges, key: box}))


def pan(session: Session, key: str, frame: Flat, press: Floats) -> Gesture:
    box = session.scene.box if key == CANVAS else frame.box
    while (pixel := (yield)) is not None:
        show_range(session, key, Box.centred(box.centre - (pixel - press) / frame.scale, box.size))


def zoom(
    session: Session, key: str, frame: Flat, factor: float, pixel: Floats | None = None
) -> None:
    box = session.scene.box if key == CANVAS else frame.box
    fixed = box.centre if pixel is None else frame.position(pixel)
    show_range(session, key, Box.centred(fixed + (box.centre - fixed) * factor, box.size * factor))
