"""The canvas's tools, each a gesture (see gestures.py)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.core.figures import Handle
from explorer.core.points import Points
from explorer.core.settings import Positions
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Floats, Indices, Mask
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots import gestures
from explorer.ui.plots.gestures import Gesture, snapped
from explorer.ui.session import Session

BRUSH = 26  # its radius, in pixels
_SPRAY_GAP = 9


@dataclass(frozen=True)
class Press:
    session: Session
    frame: Transform2D
    pixel: Floats
    row: int | None  # the point under the mouse
    handle: Handle | None
    other: bool  # the right button, which gives the other class
    extend: bool  # Shift, which adds to the selection
    outline: Callable[[Floats | None], None]  # shows a selection's outline while it is drawn

    @property
    def labels(self) -> dict[str, Any]:
        tool_state = self.session.tool_state
        return {
            "classes": int(tool_state.class_index == 0) if self.other else tool_state.class_index,
            "values": tool_state.value,
        }

    def preview(self, points: Points) -> None:
        self.session.preview(replace(self.session.scene, points=points))


def add(press: Press) -> Gesture:
    session, row = press.session, press.row
    if row is None:
        at = snapped(session, press.frame, press.frame.position(press.pixel))
        press.preview(session.points.plus(Points.of(at, **press.labels)))
        row = len(session.points) - 1
    if row not in session.selection:
        session.select([])
    yield from _move(press, row)


def _move(press: Press, row: int) -> Gesture:
    """The whole selection goes along, if the point is in it."""
    session, points = press.session, press.session.points
    rows = session.selection if row in session.selection else np.array([row])
    session.set_hover(row)
    while (pixel := (yield)) is not None:
        to = snapped(
            session, press.frame, points.xy[row] + (pixel - press.pixel) / press.frame.scale
        )
        to = (
            np.where(pixel == press.pixel, points.xy[row], to)
            if not session.tool_state.snap
            else to
        )
        press.preview(points.changed(rows, xy=to + (points.xy[rows] - points.xy[row])))


def brush(press: Press) -> Gesture:
    random, last = np.random.default_rng(len(press.session.points)), press.pixel
    spots = press.pixel[None].repeat(3, axis=0)
    while True:
        if len(spots):
            scatter = random.normal(0, BRUSH / 2.2, spots.shape).clip(-BRUSH, BRUSH)
            at = snapped(press.session, press.frame, press.frame.position(spots + scatter))
            press.preview(press.session.points.plus(Points.of(at, **press.labels)))
        if (pixel := (yield)) is None:
            return
        count = int(np.hypot(*(pixel - last)) / _SPRAY_GAP)
        spots, last = np.linspace(pixel, last, count, endpoint=False), pixel if count else last


def _swept(press: Press, start: Floats, end: Floats) -> Indices:
    """The points within the brush's reach of the way from one pixel to the next."""
    offsets, way = press.frame.pixels(press.session.points.xy) - start, end - start
    with np.errstate(all="ignore"):
        along = (offsets @ way / (way @ way or 1.0)).clip(0, 1)
        return np.flatnonzero(np.hypot(*(offsets - along[:, None] * way).T) <= BRUSH)


def _sweep(press: Press, change: Callable[[Points, Indices], Points]) -> Gesture:
    last = press.pixel
    pixel: Floats | None = last
    while pixel is not None:
        if len(rows := _swept(press, last, pixel)):
            press.preview(change(press.session.points, rows))
        last, pixel = pixel, (yield)


def erase(press: Press) -> Gesture:
    if press.handle and press.handle.erase is not None:
        press.session.preview(press.session.scene.with_edit(press.handle.erase))
        return
    yield from _sweep(press, Points.without)


def relabel(press: Press) -> Gesture:
    column = "values" if press.session.scene.lab.predicts == "value" else "classes"
    yield from _sweep(
        press, lambda points, rows: points.changed(rows, **{column: press.labels[column]})
    )


def _select(press: Press, shape: Callable[[list[Floats]], Floats]) -> Gesture:
    session = press.session
    kept = session.selection if press.extend else np.zeros(0, dtype=int)
    if press.row is not None:
        if press.extend or press.row not in session.selection:
            session.select(np.setxor1d(kept, [press.row]))
        yield from _move(press, press.row)
        return
    trail = [press.pixel]
    try:
        while (pixel := (yield)) is not None:
            trail.append(pixel)
            press.outline(shape(trail))
    finally:
        press.outline(None)
    inside = _inside(shape(trail), press.frame.pixels(session.points.xy))
    session.select(np.union1d(kept, np.flatnonzero(inside)))


def _inside(outline: Floats, pixels: Floats) -> Mask:
    """A ray from a point inside crosses the outline an odd number of times."""
    odd = np.zeros(len(pixels), dtype=bool)
    near = np.flatnonzero(
        ((pixels >= outline.min(axis=0)) & (pixels <= outline.max(axis=0))).all(axis=1)
    )
    near = near[np.argsort(pixels[near, 1])]
    x, y = pixels[near].T.copy()
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        level = slice(*np.searchsorted(y, sorted((y0, y1))))
        if y0 != y1:
            odd[near[level]] ^= x[level] < x0 + (y[level] - y0) * (x1 - x0) / (y1 - y0)
    return odd


def _rectangle(trail: list[Floats]) -> Floats:
    (x0, y0), (x1, y1) = trail[0], trail[-1]
    return np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])


def places_setting(scene: Scene) -> Positions | None:
    settings = scene.lab.settings().values()
    return next((s for s in settings if isinstance(s, Positions) and s.when(scene.lab)), None)


def landmark(press: Press) -> Gesture:
    session, setting = press.session, places_setting(press.session.scene)
    if setting is None:
        return
    placed = getattr(session.scene.lab, setting.name)
    if len(placed) >= setting.most:
        session.notify(f"You can place at most {setting.most} landmarks.")
        return
    pixel: Floats | None = press.pixel
    while pixel is not None:
        at = snapped(session, press.frame, press.frame.position(pixel))
        session.preview(session.scene.with_settings({setting.name: (*placed, at)}))
        pixel = yield


@dataclass(frozen=True)
class Tool:
    title: str
    key: str
    help: str
    gesture: Callable[[Press], Gesture]
    sweeps: bool = False  # it works within the brush's circle
    when: Callable[[Scene], object] = lambda scene: True


TOOLS = {
    "add": Tool("Add and move", "A", "Click to add a point. Drag one to move it.", add),
    "brush": Tool("Spray", "S", "Drag to spray points.", brush, sweeps=True),
    "erase": Tool("Erase", "E", "Drag over points, or click a landmark.", erase, sweeps=True),
    "relabel": Tool(
        "Relabel",
        "L",
        "Drag over points to give them the class or value chosen above.",
        relabel,
        sweeps=True,
        when=lambda scene: scene.lab.predicts != "height",
    ),
    "box": Tool("Box select", "V", "Drag a box round points.", lambda p: _select(p, _rectangle)),
    "lasso": Tool("Lasso select", "Q", "Draw a loop round points.", lambda p: _select(p, np.array)),
    "pan": Tool(
        "Pan",
        "H",
        "Drag the canvas. The middle button does too, and the wheel zooms.",
        lambda p: gestures.pan(p.session, CANVAS, p.frame, p.pixel),
    ),
    "landmark": Tool("Place landmarks", "K", "Click to place one.", landmark, when=places_setting),
}
