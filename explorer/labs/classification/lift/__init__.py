"""The kernel trick: points lifted to where a flat plane parts them, and feature space itself."""

from explorer.labs.base import Panel
from explorer.labs.classification.lift.feature_space import feature_space_figure
from explorer.labs.classification.lift.figure import lift_figure
from explorer.labs.classification.lift.settings import LiftSettings
from explorer.labs.common.names import Panels

__all__ = ["LIFT_PANELS", "LiftSettings"]

LIFT_PANELS: dict[Panels, Panel] = {
    Panels.LIFT: Panel("Lift into 3-D", lift_figure, width_share=0.54),
    Panels.FEATURE_SPACE: Panel("Feature space", feature_space_figure),
}
