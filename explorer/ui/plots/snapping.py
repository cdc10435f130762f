"""Rounds the positions that the mouse and the keyboard give."""

import numpy as np

from explorer.core.formatting import round_step
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.transforms import Transform2D

GRID_PIXELS = 22  # the least spacing of the snapping grid: coarse enough to hit by hand
_FINE_PIXELS = 0.15  # without the grid, rounding only drops digits that no pixel could show


def round_steps(transform: Transform2D, min_pixels: float) -> Floats:
    """Along x and y, the smallest round step that spans at least so many pixels."""
    return np.array([round_step(min_pixels / abs(scale)) for scale in transform.scale])


def rounded(positions: Floats, transform: Transform2D, *, snap: bool) -> Floats:
    """The (..., 2) positions on the grid if `snap` is on, and else without needless digits."""
    steps = round_steps(transform, GRID_PIXELS if snap else _FINE_PIXELS)
    # A step is applied as a ratio of whole numbers: 3 / 10 is 0.3, where 3 × 0.1 is not.
    numerators = np.maximum(steps, 1)
    denominators = np.round(1 / np.minimum(steps, 1))
    return np.round(positions / steps) * numerators / denominators
