"""How good predictions are: RMSE and R² for numbers; precision, recall and ROC for two classes.

A score that is undefined, such as the precision of no positive predictions, is NaN.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.numerics.arrays import Floats, Mask


def rmse(residuals: Floats) -> float:
    """The root of the mean squared residual."""
    largest = float(np.abs(residuals).max())
    if not 0 < largest < math.inf:
        return largest
    # Dividing first keeps the squares from overflowing or vanishing.
    return largest * math.sqrt(np.mean(np.square(residuals / largest)))


def r_squared(targets: Floats, residuals: Floats) -> float:
    """1 − Σr² / Σ(y − ȳ)²: the share of the targets' variance that the predictions explain."""
    offsets = targets - targets[0]  # so that level targets have exactly no spread
    unexplained = _share(rmse(residuals), rmse(offsets - offsets.mean()))
    return 1 - unexplained * unexplained


def precision(actual: Mask, predicted: Mask) -> float:
    """The share of the predicted positives that are positive."""
    return _share((actual & predicted).sum(), predicted.sum())


def recall(actual: Mask, predicted: Mask) -> float:
    """The share of the positives that are predicted positive: the true positive rate."""
    return _share((actual & predicted).sum(), actual.sum())


def false_positive_rate(actual: Mask, predicted: Mask) -> float:
    """The share of the negatives that are predicted positive."""
    return recall(~actual, predicted)


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else math.nan


@dataclass(frozen=True, eq=False)
class RocCurve:
    """The rates as a threshold falls past each distinct score, from (0, 0) to (1, 1)."""

    rates: Floats  # (k + 1, 2): the false and the true positive rate
    gaps: Floats  # (k + 1, 2): each corner's thresholds lie between these, which may be infinite

    @property
    def area(self) -> float:
        """AUC: the chance that a positive outscores a negative, with half for a tie."""
        false_rates, true_rates = self.rates.T
        return float(np.diff(false_rates) @ (true_rates[1:] + true_rates[:-1]) / 2)


def roc_curve(actual: Mask, scores: Floats, tolerance: float = 0.0) -> RocCurve | None:
    """None unless both classes occur. Scores within `tolerance` of the next are tied."""
    if actual.all() or not actual.any():
        return None
    order = np.argsort(-scores)
    falling = scores[order]
    before_gap = np.flatnonzero(falling[:-1] - falling[1:] > tolerance)
    ends = np.append(before_gap, len(scores) - 1)
    true_positives = np.cumsum(actual[order])[ends]
    false_positives = ends + 1 - true_positives
    rates = np.zeros((len(ends) + 1, 2))
    rates[1:, 0] = false_positives / false_positives[-1]
    rates[1:, 1] = true_positives / true_positives[-1]
    below = np.concatenate([falling[:1], falling[before_gap + 1], [-np.inf]])
    above = np.concatenate([[np.inf], falling[ends]])
    return RocCurve(rates, gaps=np.column_stack([below, above]))
