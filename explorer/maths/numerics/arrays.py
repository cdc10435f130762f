"""The array types that the solvers pass around."""

import decimal
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)


class ReadOnlyArrays:
    """A base for frozen dataclasses, which makes their array fields read-only too.

    The fields become views, so nothing is copied and a caller's own array stays writeable.
    """

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                object.__setattr__(self, name, read_only(value))


def read_only(array: Floats) -> Floats:
    """A view of the array that cannot be written to."""
    view = array.view()
    view.setflags(write=False)
    return view


def decimals(values: ArrayLike) -> Floats:
    """The same numbers exactly, as an array of `Decimal` that works to the context's precision."""
    return cast(Floats, np.frompyfunc(decimal.Decimal, 1, 1)(values))
