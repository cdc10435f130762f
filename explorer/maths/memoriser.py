"""The model that only remembers: a lookup table from inputs to targets.

It fits the training points as well as any model can, and learns nothing about other inputs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.overflow import squared_error


@dataclass(frozen=True, eq=False)
class Memoriser(ReadOnlyArrays):
    keys: NDArray[np.inexact]  # one for each distinct input, sorted
    values: Floats  # the target of each key
    predicted: Floats  # at the training points
    sse: float

    def predict(self, inputs: Floats) -> Floats:
        """The remembered target of each row of inputs, and 0 for one that was never seen."""
        keys = _keys(inputs)
        if not len(self.keys):
            return np.zeros(len(keys))
        entries = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[entries] == keys, self.values[entries], 0.0)


def memorise(inputs: Floats, targets: Floats) -> Memoriser:
    """Remember every point. An input that occurs more than once gets the mean of its targets."""
    keys, entries, counts = np.unique(_keys(inputs), return_inverse=True, return_counts=True)
    values = np.bincount(entries, weights=targets, minlength=len(keys)) / counts
    predicted = values[entries]
    return Memoriser(keys, values, predicted, sse=squared_error(predicted, targets))


def _keys(inputs: Floats) -> NDArray[np.inexact]:
    """One sortable number per point: a pair of inputs becomes a complex number."""
    inputs = np.asarray(inputs, dtype=float)
    if inputs.shape[1] == 1:
        return inputs[:, 0]
    return inputs[:, 0] + 1j * inputs[:, 1]
