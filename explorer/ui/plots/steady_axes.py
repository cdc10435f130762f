"""Keeps a view's axes still during a gesture, so that a drag is calm."""

from dataclasses import replace

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure
from explorer.ui.paint.steady_heights import with_steady_heights

_WIDENING_MARGIN = 0.1  # a share of the range, so that it need not widen again at once


def with_steady_axes(new: Figure, old: Figure, *, may_widen: bool) -> Figure:
    """The new figure in the old one's range or volume, which may widen to keep it in sight."""
    if old.aspect and new.aspect:
        new = replace(new, aspect=old.aspect, shows_angles=old.shows_angles)
    if old.volume and new.volume:
        new = with_steady_heights(replace(new, volume=old.volume), old)
    same_axes = old.labels == new.labels and old.logs == new.logs
    if not (old.bounds and new.bounds and same_axes):
        return new
    if may_widen and not old.bounds.contains(new.bounds.centre):
        corners = np.vstack([old.bounds.corners, new.bounds.corners])
        return replace(new, bounds=Bounds.around(corners, _WIDENING_MARGIN))
    return replace(new, bounds=old.bounds)
