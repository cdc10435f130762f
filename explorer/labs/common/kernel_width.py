"""The Gaussian width σ² that suits some points, and its slider."""

from typing import TypedDict

import numpy as np

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.maths.numerics.arrays import Floats


class _NumberRange(TypedDict):
    low: float
    high: float
    slider: tuple[float, float]
    log: bool


# Keyword arguments for a σ² setting. The limits are wide because σ² is in the inputs' units.
SIGMA2_RANGE = _NumberRange(low=1e-250, high=1e250, slider=(0.01, 100), log=True)

_MIN_VARIANCE = 1e-240  # with less, the slider's lower end would near the setting's limit


def natural_sigma2(inputs: Floats) -> float:
    """A third of the variance of the (n, width) inputs, or 1 if they have none.

    It is rounded to one digit, so that small edits leave it alone.
    """
    if not len(inputs):
        return 1.0
    variance = float(np.mean([column.var() for column in inputs.T]))
    return formatting.rounded(variance / 3, 1) if variance > _MIN_VARIANCE else 1.0


def sigma2_hint(natural: float) -> ControlHint:
    """The value behind "auto", on a slider that runs from far below it to far above it."""
    decade = 10.0 ** round(np.log10(natural))
    narrowest = formatting.rounded(decade / 300, 1)  # more digits would not fit beside the slider
    return ControlHint([natural], spans=[(narrowest, decade * 100)])
