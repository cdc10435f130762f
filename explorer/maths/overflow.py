"""One refusal for numbers that outgrow floating point."""

import numpy as np

from explorer.maths.arrays import Floats

TOO_LARGE = "The numbers are too large to compute with. Lower the degree or rescale the points."


def finite(values: Floats) -> Floats:
    """The values themselves, or a ValueError if any of them has overflowed."""
    if not np.isfinite(values).all():
        raise ValueError(TOO_LARGE)
    return values


@np.errstate(all="ignore")
def squared_error(predicted: Floats, targets: Floats) -> float:
    residual = targets - predicted
    return float(finite(residual @ residual))
