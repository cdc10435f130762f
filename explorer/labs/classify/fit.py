"""A fitted classifier: one model for two classes, or one a class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from explorer.labs.lab import Fit
from explorer.maths.arrays import Floats, Indices
from explorer.maths.features import Scaling
from explorer.points import Points


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassFit(Fit):
    """Each model has `scores`, `decision` and `decision_grid`, all in fitted units."""

    scaling: Scaling
    classes: tuple[int, ...]  # those that the training points use
    models: Sequence[Any]
    trainer: partial[Any]
    natural_sigma2: float
    lasting: dict[str, Any]  # slow work on the inputs alone, handed on while they stay the same

    @property
    def training(self) -> Points:
        return self.points.training

    @cached_property
    def inputs(self) -> Floats:
        return self.scaling.apply(self.training.xy)

    @property
    def in_units(self) -> str:
        """To follow the name of a quantity that scaling changes."""
        return ", scaled" * self.lab.scale

    @property
    def positives(self) -> tuple[int, ...]:
        return positives_of(self.classes)

    @property
    def focus(self) -> int | None:
        """Which model's own boundary is on show. None shows the regions of all together."""
        if len(self.models) == 1:
            return 0
        chosen = self.lab.focus - 1
        return self.classes.index(chosen) if chosen in self.classes else None

    @property
    def model(self) -> Any:
        return self.models[self.focus or 0]

    @property
    def sides(self) -> tuple[int, int]:
        """The classes for negative and positive scores. −1 stands for all the rest."""
        return self.classes[0] if len(self.classes) == 2 else -1, self.positives[self.focus or 0]

    @cached_property
    def signs(self) -> Floats:
        return signs_for(self.training.classes, self.sides[1])

    @cached_property
    def scores(self) -> Floats:
        """A row a model, a column a training point."""
        return np.array([model.scores for model in self.models])

    def decision(self, xy: Floats) -> Floats:
        return np.array([model.decision(self.scaling.apply(xy)) for model in self.models])

    def grid(self, model: Any, xs: Floats, ys: Floats) -> Floats:
        heights = model.decision_grid(*self.scaling.apply_to_axes(xs, ys))
        return heights if np.isfinite(heights).all() else np.nan_to_num(heights)

    @cached_property
    def predicted(self) -> Indices:
        return winners(self.scores, self.classes)

    @cached_property
    def test_predicted(self) -> Indices:
        return winners(self.decision(self.points.testing.xy), self.classes)

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.training.classes))

    @property
    def test_accuracy(self) -> float | None:
        testing = self.points.testing
        return float(np.mean(self.test_predicted == testing.classes)) if len(testing) else None

    def named(self, classes: Sequence[int] | Indices) -> list[str]:
        return [self.points.class_names[index] for index in classes]


def positives_of(classes: tuple[int, ...]) -> tuple[int, ...]:
    """The class that each model tells from the others."""
    return classes[1:] if len(classes) == 2 else classes


def signs_for(classes: Indices, positive: int) -> Floats:
    return np.where(classes == positive, 1.0, -1.0)


def untied(scores: Floats) -> Floats:
    """A row a class. Scores within the solvers' tolerance are a tie, which the first class wins."""
    handicaps = 1e-7 * np.arange(len(scores))
    return scores - handicaps.reshape(-1, *[1] * (scores.ndim - 1))


def winners(scores: Floats, classes: tuple[int, ...]) -> Indices:
    """A score of 0, give or take rounding, goes to the positive class."""
    best = (scores[0] >= -1e-9).astype(int) if len(scores) == 1 else untied(scores).argmax(axis=0)
    return np.array(classes)[best]
