"""Borders between several classes, made ready for dashes."""

import numpy as np

from explorer.core.bounds import Bounds
from explorer.maths.numerics.arrays import Floats

_RESOLUTION = 1e6  # places along each side of the view


def traced_once(positions: Floats, bounds: Bounds) -> Floats:
    """A border is traced from both its sides, and two sets of dashes would fill each other in."""
    middles = (positions[:-1] + positions[1:]) / 2
    segments = np.flatnonzero(np.isfinite(middles).all(axis=1))
    places = np.round((middles[segments] - bounds.centre) / bounds.size * _RESOLUTION)
    _, firsts = np.unique(places @ [1, 1j], return_index=True)
    repeats = np.delete(segments, firsts)
    return np.insert(positions, repeats + 1, np.nan, axis=0)
