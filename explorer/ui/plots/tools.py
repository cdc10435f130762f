"""The canvas's tools. Each turns a press of the mouse into a gesture."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.core.live_table import LOCKED
from explorer.document.locks import POINTS_LOCKED
from explorer.document.scene import Scene
from explorer.ui.plots.gestures import Gesture, Pan
from explorer.ui.plots.point_gestures import (
    AddOrMove,
    Erase,
    PlaceLandmark,
    Press,
    Relabel,
    Spray,
    landmarks_setting,
)
from explorer.ui.plots.selection_gestures import box_select, lasso_select


@dataclass(frozen=True, kw_only=True)
class Tool:
    title: str
    shortcut: str  # its shortcut
    help: str
    make_gesture: Callable[[Press], Gesture]
    has_brush: bool = False  # it works within a circle round the mouse, and grabs nothing
    when: Callable[[Scene], bool] = lambda scene: True  # whether it is on offer


def pan_canvas(press: Press) -> Gesture:
    return Pan(press.navigator, press.pixel)


def _add_or_move(press: Press) -> Gesture:
    """Among locked points it can only select."""
    session = press.session
    if not session.points.locked and not session.lock.points:
        return AddOrMove(press)
    session.notify(POINTS_LOCKED if session.lock.points else LOCKED)
    return box_select(press)


TOOLS = {
    "add": Tool(
        title="Add and move",
        shortcut="A",
        help="Click to add a point. Drag one to move it.",
        make_gesture=_add_or_move,
    ),
    "brush": Tool(
        title="Spray",
        shortcut="S",
        help="Drag to spray points.",
        make_gesture=Spray,
        has_brush=True,
    ),
    "erase": Tool(
        title="Erase",
        shortcut="E",
        help="Drag over points, or click a landmark.",
        make_gesture=Erase,
        has_brush=True,
    ),
    "relabel": Tool(
        title="Relabel",
        shortcut="L",
        help="Drag over points to give them the class or value chosen above.",
        make_gesture=Relabel,
        has_brush=True,
        when=lambda scene: scene.lab.predicts != "height",
    ),
    "box": Tool(
        title="Box select",
        shortcut="V",
        help="Drag a box round points.",
        make_gesture=box_select,
    ),
    "lasso": Tool(
        title="Lasso select",
        shortcut="Q",
        help="Draw a loop round points.",
        make_gesture=lasso_select,
    ),
    "pan": Tool(
        title="Pan",
        shortcut="H",
        help="Drag the canvas, as the middle button does. A double click fits the points.",
        make_gesture=pan_canvas,
    ),
    "landmark": Tool(
        title="Place landmarks",
        shortcut="K",
        help="Click to place one.",
        make_gesture=PlaceLandmark,
        when=lambda scene: landmarks_setting(scene) is not None,
    ),
}
