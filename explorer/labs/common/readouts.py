"""Turning a lab's values into readouts."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from explorer.core import formatting
from explorer.core.report import Readout
from explorer.core.roles import Role

UNDEFINED = "undefined"  # a readout's word for such a score as 0/0
_MAX_ENTRIES = 100  # of a vector; the rest would only slow every frame
_ROUNDING = 1e-12  # a few thousand times machine epsilon, to allow for long sums


def readout(
    key: str,
    label: str,
    value: Any,
    role: Role = "ink",
    *,
    shown: bool = True,
    help: str = "",
    text: str = "",
) -> Readout:
    """A readout of a word, a count, a number or a vector. `text` replaces its usual format."""
    if isinstance(value, np.ndarray):
        value = value[:_MAX_ENTRIES].tolist()
        usual_text = formatting.vector(value)
    elif isinstance(value, str):
        usual_text = value
    elif isinstance(value, int | np.integer):
        value = int(value)
        usual_text = f"{value:,}"
    else:
        value = float(value)
        usual_text = formatting.number(value)
    return Readout(key, label, value, text or usual_text, role, shown, help)


def defined_or_none(scores: Mapping[str, float]) -> dict[str, float | None]:
    """For JSON: None for each score that is NaN, such as the R² of level points."""
    return {key: None if math.isnan(value) else value for key, value in scores.items()}


def coordinates_text(position: Sequence[float]) -> str:
    """Such as "1650, 3". A comma between thousands would look like one between the numbers."""
    return ", ".join(formatting.number(each).replace(",", "") for each in position)


def zero_if_rounding(values: Any, size: Any) -> Any:
    """Zero where only rounding, among numbers of this size, keeps a value from being zero."""
    cleaned = np.where(np.abs(values) <= _ROUNDING * np.abs(size), 0.0, values)
    return cleaned[()]  # a scalar stays a scalar
