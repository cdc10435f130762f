"""What a drag does. These are the gestures that any view can have."""

from collections.abc import Callable

import numpy as np

from explorer.core.figures import DragAction, Handle
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.camera import Camera
from explorer.ui.paint.table_layout import TablesLayout
from explorer.ui.paint.transforms import Transform
from explorer.ui.plots.navigation import AxisIndex, Navigator
from explorer.ui.plots.snapping import rounded
from explorer.ui.session import Session

_DEGREES_PER_PIXEL = 0.45  # a full turn in 800 pixels
_PIXELS_PER_DOUBLING = 120
_MAX_GRAB_OFFSET = 30  # pixels: a handle whose true place is further off was waiting at the edge


class Gesture:
    """One drag, from the press to the release. This base class does nothing.

    A gesture shows its effect with `Session.preview`. The session commits the last preview at the
    release, or takes it back if the drag is cancelled. Pixels have shape (2,).
    """

    def start(self) -> None:
        """The button has gone down."""

    def move(self, pixel: Floats) -> None:
        """The mouse has moved to this pixel."""

    def release(self) -> None:
        """The button has come up. A cancelled gesture does not get this call."""

    def clean_up(self) -> None:
        """The gesture is over, whether it was released or cancelled."""


class DragHandle(Gesture):
    """Moves one of a figure's handles, and previews the edit that the handle makes of that."""

    def __init__(
        self, session: Session, transform: Transform, handle: Handle, press_pixel: Floats
    ) -> None:
        self._session = session
        self._transform = transform
        self._handle = handle
        self._scene_at_press = session.scene
        # A handle that waits at the edge comes to the mouse. Any other keeps its offset from it.
        offset = transform.pixels(handle.positions) - press_pixel
        self._offset = offset if np.hypot(*offset) < _MAX_GRAB_OFFSET else np.zeros(2)

    def move(self, pixel: Floats) -> None:
        session = self._session
        position = self._position_at(pixel + self._offset)
        if self._handle.move == "probe":
            session.set_view(session.scene.with_view(probe=tuple(position.tolist())))
        else:
            scene = self._scene_at_press
            edit = self._handle.move(scene.lab, scene.points, position)
            session.preview(session.scene.with_edit(edit))

    def _position_at(self, pixel: Floats) -> Floats:
        if isinstance(self._transform, Camera):
            return self._transform.dragged_position(pixel, self._handle)
        position = self._transform.position(pixel)
        snap = self._session.tool_state.snap
        if snap or self._handle.move == "probe":
            return rounded(position, self._transform, snap=snap)
        return position


class Pick(Gesture):
    """Gives the position under the mouse to a figure that takes a click anywhere."""

    def __init__(
        self, session: Session, transform: Transform, action: DragAction, press_pixel: Floats
    ) -> None:
        self._session = session
        self._transform = transform
        self._action = action
        self._press_pixel = press_pixel
        self._scene_at_press = session.scene

    def start(self) -> None:
        self.move(self._press_pixel)

    def move(self, pixel: Floats) -> None:
        scene = self._scene_at_press
        edit = self._action(scene.lab, scene.points, self._transform.position(pixel))
        self._session.preview(self._session.scene.with_edit(edit))


class DragScrollBar(Gesture):
    """Scrolls tables, so that the bar's thumb is under the mouse."""

    def __init__(
        self, tables: TablesLayout, scroll_to: Callable[[float], None], press_pixel: Floats
    ) -> None:
        self._tables = tables
        self._scroll_to = scroll_to
        self._press_pixel = press_pixel

    def start(self) -> None:
        self.move(self._press_pixel)

    def move(self, pixel: Floats) -> None:
        viewport = self._tables.viewport
        share = (float(pixel[1]) - viewport.top()) / viewport.height()
        self._scroll_to(share * self._tables.height - viewport.height() / 2)


class Orbit(Gesture):
    """Turns the camera round a 3-D figure."""

    def __init__(self, navigator: Navigator, press_pixel: Floats) -> None:
        self._navigator = navigator
        self._press_pixel = press_pixel

    def move(self, pixel: Floats) -> None:
        right, down = ((pixel - self._press_pixel) * _DEGREES_PER_PIXEL).tolist()
        self._navigator.orbit(turn=-right, tilt=down)


class Pan(Gesture):
    """Slides a view's range along with the mouse."""

    def __init__(self, navigator: Navigator, press_pixel: Floats) -> None:
        self._navigator = navigator
        self._press_pixel = press_pixel

    def move(self, pixel: Floats) -> None:
        self._navigator.pan(pixel - self._press_pixel)


class ScaleAxis(Gesture):
    """Stretches one axis about its middle. A drag rightwards or upwards magnifies."""

    def __init__(self, navigator: Navigator, axis: AxisIndex, press_pixel: Floats) -> None:
        self._navigator = navigator
        self._axis: AxisIndex = axis
        self._press_pixel = press_pixel

    def move(self, pixel: Floats) -> None:
        right, down = (pixel - self._press_pixel).tolist()
        distance = right if self._axis == 0 else -down
        self._navigator.zoom(0.5 ** (distance / _PIXELS_PER_DOUBLING), axis=self._axis)
