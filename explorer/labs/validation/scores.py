"""How predictions are scored: by accuracy for classes, and by RMSE for numbers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.core.points import Points, Target
from explorer.labs.fit import Fit, has_model
from explorer.maths.numerics.arrays import Floats

_RMSE_RESOLUTION = 1e-9  # of the targets' range; errors closer than this differ by rounding alone
_RMSE_DIGITS = 4


class Metric(ABC):
    name: str

    def predictions(self, fit: Fit) -> Floats:
        """One for each of the fit's points, training or test. They are NaN without a model."""
        if has_model(fit):
            try:
                with np.errstate(all="ignore"):
                    return np.asarray(fit.lab.predicted(fit), dtype=float)
            except InputError:  # a point too far away to predict
                pass
        return np.full(len(fit.points), np.nan)

    @abstractmethod
    def score(self, predicted: Floats, points: Points) -> float:
        """NaN unless every prediction is a number."""

    @abstractmethod
    def merits(self, scores: Floats, points: Points) -> Floats:
        """The scores, changed so that higher is better and those that tie are equal."""

    @abstractmethod
    def text(self, score: float) -> str: ...


class Accuracy(Metric):
    name = "accuracy"

    def predictions(self, fit: Fit) -> Floats:
        """A fold may leave only one class to learn from, and that is then the answer."""
        classes = fit.points.training.classes
        if not has_model(fit) and len(classes) and not np.ptp(classes):
            return np.full(len(fit.points), float(classes[0]))
        return super().predictions(fit)

    def score(self, predicted: Floats, points: Points) -> float:
        return np.nan if np.isnan(predicted).any() else float(np.mean(predicted == points.classes))

    def merits(self, scores: Floats, points: Points) -> Floats:
        return scores

    def text(self, score: float) -> str:
        return formatting.NO_NUMBER if np.isnan(score) else formatting.percent(score)


@dataclass
class Rmse(Metric):
    predicts: Target
    name = "RMSE"

    def targets(self, points: Points) -> Floats:
        return points.xy[:, 1] if self.predicts == "height" else points.values

    @np.errstate(all="ignore")
    def score(self, predicted: Floats, points: Points) -> float:
        error = float(np.sqrt(np.mean((predicted - self.targets(points)) ** 2)))
        return error if np.isfinite(error) else np.nan

    def target_range(self, points: Points) -> float:
        """Or their size, if they are level. It is never 0."""
        targets = self.targets(points)
        return float(np.ptp(targets) or abs(targets[0]) or 1.0)

    def merits(self, scores: Floats, points: Points) -> Floats:
        resolution = _RMSE_RESOLUTION * self.target_range(points)
        return -np.maximum(scores, np.nanmin(scores) + resolution)

    def text(self, score: float) -> str:
        return formatting.number(score, _RMSE_DIGITS)


def metric_for(predicts: Target) -> Metric:
    return Accuracy() if predicts == "class" else Rmse(predicts)
