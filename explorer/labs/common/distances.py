"""Distances among a model's inputs, which have shape (n, 1) or (n, 2)."""

import numpy as np

from explorer.labs.common.marks import evenly_spaced_rows
from explorer.maths.numerics.arrays import Floats

_MAX_NEIGHBOURS = 15  # more points than this would bury a mark that is drawn among them
_MAX_SAMPLE = 120  # every pair of them is measured, in each frame of a drag


def distances_from(position: Floats, inputs: Floats) -> Floats:
    return np.hypot.reduce(inputs - position, axis=1, initial=0.0)


def row_nearest_the_mean(inputs: Floats) -> int:
    return int(distances_from(inputs.mean(axis=0), inputs).argmin())


def central_row_with_room(inputs: Floats, radius: float) -> int:
    """The point nearest the mean, of those with few others within this radius."""
    rows = evenly_spaced_rows(len(inputs), _MAX_SAMPLE)
    sample = inputs[rows]
    sample = (sample - sample.mean(axis=0)) / radius
    squares = (sample**2).sum(axis=1)
    near_counts = (squares[:, None] + squares - 2 * sample @ sample.T <= 1).sum(axis=1)
    has_room = near_counts <= max(_MAX_NEIGHBOURS * len(rows) / len(inputs), near_counts.min())
    return int(rows[has_room][squares[has_room].argmin()])
