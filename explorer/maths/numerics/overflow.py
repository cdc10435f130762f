"""Refusing numbers that floating point cannot hold."""

import math

import numpy as np

from explorer.maths.numerics.arrays import Floats

TOO_LARGE = "The numbers are too large to compute with. Lower the degree or rescale the points."


class RangeError(ValueError):
    """The input is valid, but floating point cannot hold the numbers that it leads to."""


def finite(values: Floats) -> Floats:
    """The values themselves, or a RangeError if any of them has overflowed."""
    if not np.isfinite(values).all():
        raise RangeError(TOO_LARGE)
    return values


def check_ridge(ridge: float) -> None:
    """Raise a ValueError unless the ridge λ is finite and not negative."""
    if not 0 <= ridge < math.inf:
        raise ValueError("The ridge λ must be zero or a positive number.")


@np.errstate(all="ignore")
def squared_error(predicted: Floats, targets: Floats) -> float:
    """‖targets − predicted‖², or a RangeError if it overflows."""
    residuals = targets - predicted
    return float(finite(residuals @ residuals))
