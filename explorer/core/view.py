"""What is being looked at. It is saved with a scene, but changing it is not an edit.

The window shows the canvas, which holds the points, and up to three panels beside it. A layer is a
group of marks that the user ticks on or off.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.core.bounds import Bounds
from explorer.core.camera_pose import Angles, CameraPose

CANVAS = "canvas"


@dataclass(frozen=True)
class View:
    ranges: Mapping[str, Bounds] = field(default_factory=dict)  # by view; absent means automatic
    layers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; those that are on
    panels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; those on show
    poses: Mapping[str, CameraPose] = field(default_factory=dict)  # by 3-D view
    camera: str | Angles = "start"  # with the zoom, the pose of any 3-D view that has none
    camera_zoom: float = 1.0
    equal_axes: Mapping[str, bool] = field(default_factory=dict)  # by view; absent means automatic
    # By lab: the canvas's share of the width, then each panel's share of the height.
    panes: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    # By view: whether a comparison gives each value a plot of its own. Absent means automatic.
    side_by_side: Mapping[str, bool] = field(default_factory=dict)
    playhead: int | None = None  # None is the last step
    probe: tuple[float, float] | None = None  # None is the middle of the canvas
    maximised: str = ""  # the view that has all the room, if any

    def pose_of(self, key: str) -> CameraPose:
        return self.poses.get(key) or CameraPose(self.camera, self.camera_zoom)


def step_at(playhead: int | None, last: int) -> int:
    """The step that the playhead shows, in a run that ends at `last`."""
    return last if playhead is None else min(playhead, last)
