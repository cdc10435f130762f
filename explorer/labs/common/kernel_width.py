"""The Gaussian width σ² that suits some points."""

from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.maths.numerics.arrays import Floats

SIGMA2_RANGE: dict[str, Any] = {"low": 1e-250, "high": 1e250, "slider": (0.01, 100), "log": True}


def natural_sigma2(inputs: Floats) -> float:
    """A third of the inputs' variance. One digit is kept, so that small edits leave it alone."""
    variance = float(np.mean([column.var() for column in inputs.T])) if len(inputs) else 0.0
    return formatting.rounded(variance / 3, 1) if variance > 1e-240 else 1.0


def sigma2_hint(natural: float) -> ControlHint:
    decade = 10.0 ** round(np.log10(natural))
    return ControlHint([natural], spans=[(decade / 300, decade * 100)])
