"""From the classifiers' scores to one predicted class."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices


@dataclass(frozen=True)
class Voting:
    """The highest score wins, and a tie goes to the class with more training points.

    Two classes share one score, and a score of 0 goes to the positive class.
    """

    classes: tuple[int, ...]
    preference: tuple[int, ...]  # places in `classes`, from the most training points to the fewest
    tolerance: float  # scores this close are tied

    @classmethod
    def of(cls, classes: tuple[int, ...], training_classes: Indices, tolerance: float) -> Self:
        """`tolerance` is that of one score. A tie compares two, so it gets twice as much."""
        counts = np.bincount(training_classes, minlength=max(classes) + 1)[list(classes)]
        preference = np.argsort(-counts, kind="stable")
        return cls(classes, tuple(preference.tolist()), 2 * tolerance)

    def is_positive(self, scores: Floats) -> Indices:
        """1 where one model's score predicts its positive class, and 0 elsewhere."""
        return (scores >= -self.tolerance).astype(np.uint8)

    def places(self, scores: Floats) -> Indices:
        """Each winner's place in `classes`. The first axis of `scores` runs over the models."""
        if len(scores) == 1:
            return self.is_positive(scores[0])
        enough = scores.max(axis=0) - self.tolerance
        places = np.zeros(enough.shape, dtype=np.uint8)
        for place in reversed(self.preference):
            np.putmask(places, scores[place] >= enough, place)
        return places

    def winners(self, scores: Floats) -> Indices:
        return np.array(self.classes)[self.places(scores)]
