"""The canvas's gestures that add, move, erase and relabel points, and that place landmarks."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.errors import InputError
from explorer.core.figures import Handle
from explorer.core.live_table import LOCKED, classes_to_add
from explorer.core.points import Points
from explorer.core.settings import Positions
from explorer.document.scene import Scene
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.plots.gestures import Gesture
from explorer.ui.plots.navigation import Navigator
from explorer.ui.plots.snapping import rounded
from explorer.ui.session import Session

BRUSH_RADIUS = 26  # pixels
_SPRAY_DEVIATION = BRUSH_RADIUS / 2.2  # so that about nine points in ten land inside the circle
_SPRAY_SPACING = 9  # pixels of travel for each point
_SPRAY_POINTS_AT_PRESS = 3
CLICK_PIXELS = 4  # a hand slips this far during a click


@dataclass(frozen=True)
class Press:
    """A press of a mouse button on the canvas: all that a tool's gesture starts from."""

    session: Session
    navigator: Navigator
    transform: Transform2D
    pixel: Floats
    row: int | None  # of the point under the mouse
    handle: Handle | None  # under the mouse
    other_class: bool  # the right button gives the other class
    extend_selection: bool  # Shift is down
    show_outline: Callable[[Floats | None], None]  # of a selection, in pixels; None hides it


class CanvasGesture(Gesture):
    """What the gestures of all the tools share."""

    def __init__(self, press: Press) -> None:
        self.press = press
        self.session = press.session
        self.transform = press.transform

    @property
    def class_index(self) -> int:
        """The class that this gesture gives to points."""
        chosen = self.session.tool_state.class_index
        if self.press.other_class:
            return next(each for each in classes_to_add(self.session.points) if each != chosen)
        return chosen

    def position_at(self, pixels: Floats) -> Floats:
        return self.rounded(self.transform.position(pixels))

    def rounded(self, positions: Floats) -> Floats:
        return rounded(positions, self.transform, snap=self.session.tool_state.snap)

    def preview(self, points: Points) -> None:
        self.session.preview(replace(self.session.scene, points=points))

    def add_points(self, pixels: Floats) -> None:
        if self.session.points.locked:
            raise InputError(LOCKED)
        value = self.session.new_value
        points = self.session.points
        positions = self.position_at(pixels)
        classes = np.array(self.class_index)
        if points.one_feature:  # each class has a row, and a point joins the nearest
            classes = positions[..., 1].round().clip(0, len(points.class_names) - 1)
        self.preview(points.plus(Points.of(positions, classes=classes, values=value)))


class MovePoints(CanvasGesture):
    """Drags the point under the mouse. If it is selected, the whole selection goes along."""

    _grabbed_row: int
    _moving_rows: Indices
    _points_at_press: Points

    def grab(self, row: int) -> None:
        """A subclass calls this from `start`, once it has settled the points and the selection."""
        selection = self.session.selection
        self._grabbed_row = row
        self._moving_rows = selection if row in selection else np.array([row])
        self._points_at_press = self.session.points
        self.session.set_hover(row)

    def move(self, pixel: Floats) -> None:
        points = self._points_at_press
        is_measured = points.link is not None and self.session.points is points
        if is_measured and np.hypot(*(pixel - self.press.pixel)) < CLICK_PIXELS:
            return
        origin = points.xy[self._grabbed_row]
        target = self.rounded(origin + (pixel - self.press.pixel) / self.transform.scale)
        if not self.session.tool_state.snap:
            # Along an axis on which the mouse has not moved, the point keeps all its digits.
            target = np.where(pixel == self.press.pixel, origin, target)
        offsets = points.xy[self._moving_rows] - origin
        self.preview(points.changed(self._moving_rows, xy=target + offsets))


class AddOrMove(MovePoints):
    """Drags the point under the mouse, and first adds one if there is none."""

    def start(self) -> None:
        row = self.press.row
        if row is None:
            self.add_points(self.press.pixel)
            row = len(self.session.points) - 1
        if row not in self.session.selection:
            self.session.select([])
        self.grab(row)


class Spray(CanvasGesture):
    """Scatters points along the mouse's path."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._random = np.random.default_rng(len(self.session.points))
        self._last_sprayed = press.pixel

    def start(self) -> None:
        self._spray(np.tile(self.press.pixel, (_SPRAY_POINTS_AT_PRESS, 1)))

    def move(self, pixel: Floats) -> None:
        count = int(np.hypot(*(pixel - self._last_sprayed)) / _SPRAY_SPACING)
        if count:
            centres = np.linspace(pixel, self._last_sprayed, count, endpoint=False)
            self._last_sprayed = pixel
            self._spray(centres)

    def _spray(self, centres: Floats) -> None:
        """Adds one point near each of the (n, 2) pixels."""
        scatter = self._random.normal(0, _SPRAY_DEVIATION, centres.shape)
        self.add_points(centres + scatter.clip(-BRUSH_RADIUS, BRUSH_RADIUS))


class _Brush(CanvasGesture, ABC):
    """Changes every point that the brush's circle passes over."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._last_pixel = press.pixel

    @abstractmethod
    def brushed(self, points: Points, rows: Indices) -> Points:
        """The points, after the brush has touched these rows."""

    def start(self) -> None:
        self.move(self.press.pixel)

    def move(self, pixel: Floats) -> None:
        points = self.session.points
        distances = _distances_to_segment(self.transform.pixels(points.xy), self._last_pixel, pixel)
        self._last_pixel = pixel
        rows = np.flatnonzero(distances <= BRUSH_RADIUS)
        if len(rows):
            self.preview(self.brushed(points, rows))


def _distances_to_segment(pixels: Floats, start: Floats, end: Floats) -> Floats:
    offsets = pixels - start
    direction = end - start
    squared_length = direction @ direction or 1.0
    with np.errstate(all="ignore"):
        fractions = (offsets @ direction / squared_length).clip(0, 1)
        return np.hypot(*(offsets - fractions[:, None] * direction).T)


class Erase(_Brush):
    """Erases points. A press on a handle that can be erased takes only that."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._handle_edit = press.handle.erase if press.handle else None

    def start(self) -> None:
        if self._handle_edit is None:
            super().start()
        else:
            self.session.preview(self.session.scene.with_edit(self._handle_edit))

    def move(self, pixel: Floats) -> None:
        if self._handle_edit is None:
            super().move(pixel)

    def brushed(self, points: Points, rows: Indices) -> Points:
        return points.without(rows)


class Relabel(_Brush):
    """Gives points the chosen value or class, whichever the lab predicts."""

    def brushed(self, points: Points, rows: Indices) -> Points:
        if self.session.scene.lab.predicts == "value":
            return points.changed(rows, values=self.session.new_value)
        return points.changed(rows, classes=self.class_index)


def landmarks_setting(scene: Scene) -> Positions | None:
    """The lab's setting whose positions are placed with the mouse, if one is in use."""
    for setting in scene.lab.settings().values():
        if isinstance(setting, Positions) and setting.when(scene.lab):
            return setting
    return None


class PlaceLandmark(CanvasGesture):
    """Adds a landmark, which follows the mouse until the release."""

    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self._setting = landmarks_setting(self.session.scene)
        self._lab_at_press = self.session.scene.lab

    def start(self) -> None:
        self.move(self.press.pixel)

    def move(self, pixel: Floats) -> None:
        setting = self._setting
        if setting is None:
            return
        earlier = getattr(self._lab_at_press, setting.name)
        if len(earlier) >= setting.most:
            raise InputError(f"You can place at most {setting.most} landmarks.")
        landmarks = (*earlier, self.position_at(pixel))
        self.session.preview(self.session.scene.with_settings({setting.name: landmarks}))
