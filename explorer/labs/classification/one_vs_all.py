"""One-vs-all: several classes as two-class problems, and their scores as one predicted class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices

REST = -1  # stands for all the classes but a model's positive one


def classes_in(labels: Indices) -> tuple[int, ...]:
    """The classes that occur among some points' labels, in rising order."""
    return tuple(np.flatnonzero(np.bincount(labels)).tolist())


def positive_classes(classes: tuple[int, ...]) -> tuple[int, ...]:
    """The class that each model tells from the others. Two classes need only one model."""
    return classes[1:] if len(classes) == 2 else classes


def signs_for(labels: Indices, positive_class: int) -> Floats:
    """+1 for each point of the positive class, and −1 for the others."""
    return np.where(labels == positive_class, 1.0, -1.0)


@dataclass(frozen=True)
class Voting:
    """The highest score wins, and a tie goes to the class with more training points.

    Two classes share one score, and a score at the threshold goes to the positive class.
    """

    classes: tuple[int, ...]
    preference: tuple[int, ...]  # indices into `classes`, from the largest class to the smallest
    tolerance: float  # scores this close are tied
    threshold: float = 0.0  # as a score; it applies only to two classes

    @classmethod
    def of(
        cls,
        classes: tuple[int, ...],
        training_labels: Indices,
        tolerance: float,
        threshold: float = 0.0,
    ) -> Self:
        """`tolerance` is that of one score. A tie compares two, so it gets twice as much."""
        counts = np.bincount(training_labels, minlength=max(classes) + 1)[list(classes)]
        preference = np.argsort(-counts, kind="stable")
        return cls(classes, tuple(preference.tolist()), 2 * tolerance, threshold)

    @property
    def boundary_level(self) -> float:
        """The least score that predicts a model's positive class."""
        return self.threshold - self.tolerance

    def class_scores(self, scores: Floats, positive_class: int) -> Floats:
        """How strongly the models' scores, of shape (models, points), speak for one class."""
        return scores[positive_classes(self.classes).index(positive_class)]

    def is_positive(self, scores: Floats) -> Indices:
        """1 where one model's score predicts its positive class, and 0 elsewhere."""
        return (scores >= self.boundary_level).astype(np.uint8)

    def winner_indices(self, scores: Floats) -> Indices:
        """Each winner's index into `classes`. The first axis of `scores` runs over the models."""
        if len(scores) == 1:
            return self.is_positive(scores[0])
        tied_with_best = scores.max(axis=0) - self.tolerance
        winners = np.zeros(tied_with_best.shape, dtype=np.uint8)
        for index in reversed(self.preference):  # the most preferred is written last
            np.putmask(winners, scores[index] >= tied_with_best, index)
        return winners

    def winners(self, scores: Floats) -> Indices:
        """The predicted classes, for scores of shape (models, points)."""
        return np.array(self.classes)[self.winner_indices(scores)]
