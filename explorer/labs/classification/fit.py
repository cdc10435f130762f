"""A fitted classifier: one model for two classes, or one a class."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from explorer.core.points import Points
from explorer.labs.classification.voting import Voting
from explorer.labs.fit import Fit
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import finite


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassifierFit(Fit):
    """Each model has `scores`, `decision` and `decision_grid` in fitted units, and `tolerance`."""

    scaling: Scaling
    classes: tuple[int, ...]  # those that the training points use
    models: Sequence[Any]
    trainer: partial[Any]
    natural_sigma2: float
    input_cache: dict[str, Any]  # slow work on the inputs alone, handed on while they stay the same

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

    @np.errstate(all="ignore")
    def decision(self, xy: Floats) -> Floats:
        """A row a model, a column a point. A point too far away to score is a RangeError."""
        inputs = finite(self.scaling.apply(xy))
        return finite(np.array([model.decision(inputs) for model in self.models]))

    def grid(self, model: Any, xs: Floats, ys: Floats) -> Floats:
        heights = model.decision_grid(*self.scaling.apply_to_axes(xs, ys))
        return heights if np.isfinite(heights).all() else np.nan_to_num(heights)

    @cached_property
    def voting(self) -> Voting:
        tolerance = max(model.tolerance for model in self.models)
        return Voting.of(self.classes, self.training.classes, tolerance)

    @cached_property
    def without_boundary(self) -> tuple[int, ...]:
        """The positive classes of the finished models that give every point the same score."""
        if not self.lab.is_fitted:
            return ()
        return tuple(
            positive
            for positive, model in zip(self.positives, self.models, strict=True)
            if model.converged and np.ptp(model.scores) <= 2 * model.tolerance
        )

    @cached_property
    def predicted(self) -> Indices:
        return self.voting.winners(self.scores)

    @cached_property
    def test_predicted(self) -> Indices:
        return self.voting.winners(self.decision(self.points.testing.xy))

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
