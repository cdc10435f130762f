"""The array types that the solvers pass around."""

import decimal
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)


def decimals(values: ArrayLike) -> Floats:
    """The same numbers exactly, as an array of `Decimal` that works to the context's precision."""
    return cast(Floats, np.frompyfunc(decimal.Decimal, 1, 1)(values))
