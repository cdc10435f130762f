"""The lift: the points rise from the canvas, and a flat plane parts them."""

from explorer.labs.base import Panel
from explorer.labs.common.names import Panels


class LiftSettings:
    """The settings of the lift view, for a lab to inherit."""


LIFT_PANELS: dict[Panels, Panel] = {}
