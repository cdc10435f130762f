"""Distances among a model's inputs, which have shape (n, 1) or (n, 2)."""

import numpy as np

from explorer.maths.numerics.arrays import Floats


def distances_from(position: Floats, inputs: Floats) -> Floats:
    return np.hypot.reduce(inputs - position, axis=1, initial=0.0)


def row_nearest_the_mean(inputs: Floats) -> int:
    return int(distances_from(inputs.mean(axis=0), inputs).argmin())
