"""One refusal for numbers that outgrow floating point."""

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


@np.errstate(all="ignore")
def squared_error(predicted: Floats, targets: Floats) -> float:
    residual = targets - predicted
    return float(finite(residual @ residual))
