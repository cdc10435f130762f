"""Keeps a 3-D plot's height axis still during a gesture, so that the surface is seen to move."""

from dataclasses import replace

import numpy as np

from explorer.core.figures import BoxAxes, Figure, HeightField, Mark


def with_steady_heights(new: Figure, old: Figure) -> Figure:
    """The new figure on the old one's height axis, which only widens to hold it."""
    new_box = _box_of(new)
    old_box = _box_of(old)
    if new_box is None or old_box is None or new_box.names[:2] != old_box.names[:2]:
        return new
    own_low, own_high = new_box.ranges[2]
    low = min(own_low, old_box.ranges[2, 0])
    high = max(own_high, old_box.ranges[2, 1])
    if not low < high:
        return new
    floor, top = new_box.positions[:, 2]
    scale = (own_high - own_low) / (high - low)
    shift = floor * (1 - scale) + (top - floor) * (own_low - low) / (high - low)

    def moved(mark: Mark) -> Mark:
        if isinstance(mark, BoxAxes):
            return replace(mark, ranges=np.array([*mark.ranges[:2], [low, high]]))
        if isinstance(mark, HeightField):
            plane = None if mark.plane_height is None else scale * mark.plane_height + shift
            mark = replace(mark, heights=scale * mark.heights + shift, plane_height=plane)
        return replace(mark, positions=mark.positions * [1, 1, scale] + [0, 0, shift])

    return replace(new, marks=[moved(mark) for mark in new.marks])


def _box_of(figure: Figure) -> BoxAxes | None:
    return next((mark for mark in figure.marks if isinstance(mark, BoxAxes)), None)
