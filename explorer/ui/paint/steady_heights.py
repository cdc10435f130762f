"""Keeps a 3-D plot's height axis still during a gesture, so that the surface is seen to move."""

from dataclasses import replace

import numpy as np

from explorer.core.figures import BoxAxes, Figure, HeightField, Mark
from explorer.core.figures_3d import Sheet
from explorer.maths.numerics.arrays import Floats


def with_steady_heights(new: Figure, old: Figure) -> Figure:
    """The new figure on the old one's height axis, which only widens to hold it."""
    new_box = _box_of(new)
    old_box = _box_of(old)
    if new_box is None or old_box is None or new_box.names[:2] != old_box.names[:2]:
        return new
    own_low, own_high = new_box.ranges[2]
    low = min(own_low, old_box.ranges[2, 0])
    high = max(own_high, old_box.ranges[2, 1])
    if not own_low < own_high:
        return new
    floor, top = new_box.positions[:, 2]
    scale = (own_high - own_low) / (high - low)
    shift = floor * (1 - scale) + (top - floor) * (own_low - low) / (high - low)

    has_shadows = any(isinstance(mark, Sheet) for mark in new.marks)

    def moved_heights(heights: Floats) -> Floats:
        stays = has_shadows & (heights == floor)
        return np.where(stays, floor, scale * heights + shift)

    def moved(mark: Mark) -> Mark:
        if isinstance(mark, BoxAxes):
            return replace(mark, ranges=np.array([*mark.ranges[:2], [low, high]]))
        if isinstance(mark, HeightField):
            mark = replace(
                _with_moved_plane(mark, scale, shift), heights=moved_heights(mark.heights)
            )
        positions = mark.positions.astype(float)
        positions[..., 2] = moved_heights(positions[..., 2])
        return replace(mark, positions=positions)

    return replace(new, marks=[moved(mark) for mark in new.marks])


def _with_moved_plane(field: HeightField, scale: float, shift: float) -> HeightField:
    """For heights that have become scale·z + shift."""
    if isinstance(field, Sheet) and field.plane is not None:
        a, b, c, d = field.plane
        return replace(field, plane=np.array([a, b, c / scale, d - c * shift / scale]))
    if field.plane_height is not None:
        return replace(field, plane_height=scale * field.plane_height + shift)
    return field


def _box_of(figure: Figure) -> BoxAxes | None:
    return next((mark for mark in figure.marks if isinstance(mark, BoxAxes)), None)
