"""What is being looked at. It is saved with a scene, but changing it is not an edit.

The window shows the canvas, which holds the points, and up to three panels beside it. A layer is a
group of marks that the user ticks on or off.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.core.bounds import Bounds

CANVAS = "canvas"
CAMERAS = ("start", "edge-on", "above")

# In degrees: an azimuth and an elevation. An orbit adds the elevation that it set out from, for
# which the figure keeps its size.
Angles = tuple[float, ...]


@dataclass(frozen=True)
class View:
    ranges: Mapping[str, Bounds] = field(default_factory=dict)  # by view; absent means automatic
    layers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; those that are on
    panels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by lab; those on show
    camera: str | Angles = "start"  # a name is one of CAMERAS
    camera_zoom: float = 1.0
    equal_axes: Mapping[str, bool] = field(default_factory=dict)  # by view; absent means automatic
    # By lab: the canvas's share of the width, then each panel's share of the height.
    panes: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    # By view: whether a comparison gives each value a plot of its own. Absent means automatic.
    side_by_side: Mapping[str, bool] = field(default_factory=dict)
    playhead: int | None = None  # None is the last step
    probe: tuple[float, float] | None = None  # None is the middle of the canvas
    maximised: str = ""  # the view that has all the room, if any


def angles_of(camera: str | Angles, named: Mapping[str, Angles]) -> Angles:
    return named[camera] if isinstance(camera, str) else camera


def step_at(playhead: int | None, last: int) -> int:
    """The step that the playhead shows, in a run that ends at `last`."""
    return last if playhead is None else min(playhead, last)
