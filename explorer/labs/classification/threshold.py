"""The threshold that a score must reach for the positive class, as a score or a probability."""

from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.core import formatting
from explorer.core.figures import Edit
from explorer.core.settings import Number
from explorer.labs.common.names import Panels
from explorer.maths.log_loss import sigmoid

if TYPE_CHECKING:
    from explorer.labs.classification.lab import ClassifierLab

_LEAST_PROBABILITY = 1e-12  # 0 and 1 themselves would be infinite scores


def score_threshold() -> Number[float]:
    return Number(
        "Threshold",
        0.0,
        "With two classes, the score from which a point is called positive.",
        low=-1e12,
        high=1e12,
        slider=(-3, 3),
        prominent_with=(Panels.ROC, Panels.CONFUSION),
        needs_hint=True,
    )


def probability_threshold() -> Number[float]:
    return Number(
        "Threshold",
        0.5,
        "With two classes, the probability from which a point is called positive.",
        low=0,
        high=1,
        prominent_with=(Panels.ROC, Panels.CONFUSION),
        needs_hint=True,
    )


def is_probability(lab: "ClassifierLab[Any, Any]") -> bool:
    """Whether the lab's threshold is a probability. One that is a score starts at 0."""
    return bool(lab.settings()["threshold"].default)


def threshold_score(lab: "ClassifierLab[Any, Any]") -> float:
    """The lab's threshold, as a score f(x)."""
    if not is_probability(lab):
        return lab.threshold
    probability = np.clip(lab.threshold, _LEAST_PROBABILITY, 1 - _LEAST_PROBABILITY)
    return float(np.log(probability / (1 - probability)))


def threshold_between(lab: "ClassifierLab[Any, Any]", low: float, high: float) -> Edit:
    """The setting with the fewest digits that stands for a score between these two."""
    middle = (low + high) / 2
    if is_probability(lab):
        low, middle, high = sigmoid(np.array([low, middle, high]))
    setting = lab.settings()["threshold"]
    assert isinstance(setting, Number)
    roundings = (formatting.rounded(float(middle), digits) for digits in range(2, 16))
    value = next((each for each in roundings if low < each < high), middle)
    return {"threshold": float(np.clip(value, setting.low, setting.high))}
