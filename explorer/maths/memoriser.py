"""The model that only remembers: a lookup table from inputs to targets."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import squared_error


@dataclass(frozen=True, eq=False)
class Memoriser:
    keys: NDArray[np.inexact]  # sorted
    values: Floats
    predicted: Floats
    sse: float

    def predict(self, inputs: Floats) -> Floats:
        """The remembered target of each input, and 0 for one that was never seen."""
        keys = _keys(inputs)
        if not len(self.keys):
            return np.zeros(len(keys))
        places = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.values[places], 0.0)


def memorise(inputs: Floats, targets: Floats) -> Memoriser:
    """Remember every point. An input that occurs more than once gets the mean of its targets."""
    keys, places, counts = np.unique(_keys(inputs), return_inverse=True, return_counts=True)
    values = np.bincount(places, targets, len(keys)) / counts
    return Memoriser(keys, values, values[places], squared_error(values[places], targets))


def _keys(inputs: Floats) -> NDArray[np.inexact]:
    """One sortable number a point: a pair of inputs becomes a complex number."""
    inputs = np.asarray(inputs, dtype=float)
    return inputs[:, 0] if inputs.shape[1] == 1 else inputs[:, 0] + 1j * inputs[:, 1]
