"""The pairs' fits, and their vote."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from explorer.core.points import Points
from explorer.labs.classification.fit import ClassifierFit, TrainingSet
from explorer.labs.classification.lab import input_cache_for
from explorer.labs.classification.one_vs_all import Voting
from explorer.labs.svm.models import SvmLabFit, SvmModel
from explorer.maths.numerics.arrays import Floats, Indices

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm


class PairVoting(Voting):
    """Each pair's score is a vote: for its later class from 0 up, and else for the earlier.

    The most votes win, and a tie goes to the earliest class, as in LIBSVM.
    """

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Indices into `classes`, in the order of the models."""
        return list(combinations(range(len(self.classes)), 2))

    def votes(self, scores: Floats) -> Indices:
        """From scores of shape (pairs, ...) to counts of shape (classes, ...)."""
        votes = np.zeros((len(self.classes), *scores.shape[1:]), dtype=np.uint8)
        for (earlier, later), for_later in zip(self.pairs, self.is_positive(scores), strict=True):
            votes[later] += for_later
            votes[earlier] += 1 - for_later
        return votes

    def winner_indices(self, scores: Floats) -> Indices:
        return self.votes(scores).argmax(axis=0)

    def against_others(self, scores: Floats, index: int) -> Floats:
        """A class's score against each of the others in turn. It is positive where it wins."""
        own = [(row, pair) for row, pair in enumerate(self.pairs) if index in pair]
        return np.array([scores[row] if index == pair[1] else -scores[row] for row, pair in own])

    def class_scores(self, scores: Floats, positive_class: int) -> Floats:
        """Its votes. Its summed scores, squeezed to under a third of a vote, break their ties."""
        index = self.classes.index(positive_class)
        total = self.against_others(scores, index).sum(axis=0)
        return np.asarray(self.votes(scores)[index] + total / (3 * (np.abs(total) + 1)))


@dataclass(frozen=True, eq=False, kw_only=True)
class OneVsOneFit(ClassifierFit["Svm", SvmModel]):
    """Its models are those of `pair_fits`, and each has seen only its own two classes."""

    pair_fits: Sequence[SvmLabFit]

    @property
    def chosen_pair(self) -> SvmLabFit | None:
        """The one under "Boundary of", if any."""
        number = self.lab.pair
        return self.pair_fits[number - 1] if 0 < number <= len(self.pair_fits) else None

    @property
    def positive_classes(self) -> tuple[int, ...]:
        return tuple(each.positive_class for each in self.pair_fits)

    @property
    def shows_one_model(self) -> bool:
        return False

    @cached_property
    def scores(self) -> Floats:
        scores = np.empty((len(self.models), len(self.training)))
        for row, each in zip(scores, self.pair_fits, strict=True):
            is_own = np.isin(self.training.classes, each.classes)
            row[is_own] = each.model.scores
            row[~is_own] = each.model.decision(self.inputs[~is_own])
        return scores

    @cached_property
    def voting(self) -> PairVoting:
        tolerance = max(model.tolerance for model in self.models)
        return PairVoting.of(self.classes, self.training.classes, tolerance)

    @cached_property
    def classes_without_boundary(self) -> tuple[int, ...]:
        return ()

    @property
    def model_names(self) -> list[str]:
        return [pair_name(each) for each in self.pair_fits]

    def shown_score(self, scores: Floats, winner: int) -> float:
        """Without a chosen pair, it is the winner's lowest score against another class."""
        if self.chosen_pair:
            return float(scores[self.lab.pair - 1])
        return float(self.voting.against_others(scores, winner).min())


def pair_name(pair_fit: SvmLabFit) -> str:
    """With its positive class first."""
    return " against ".join(pair_fit.names_of(reversed(pair_fit.classes)))


def train_pairs(
    lab: "Svm",
    points: Points,
    training_set: TrainingSet,
    classes: tuple[int, ...],
    previous: SvmLabFit | None,
    deadline: float,
) -> OneVsOneFit:
    """The pairs share the scaling and the automatic σ² of all the training points."""
    trainer = lab.trainer(training_set)  # which refuses too many points
    earlier_fits = previous.pair_fits if isinstance(previous, OneVsOneFit) else ()
    starts = {each.classes: each for each in earlier_fits}
    pair_lab = lab.changed(threshold=0)
    pair_fits = []
    for pair in combinations(classes, 2):
        # To a pair the other classes are unseen, so its views keep the rows of the canvas.
        own_points = replace(points, test=points.test | ~np.isin(points.classes, pair))
        own_set = replace(training_set, points=own_points.training)
        pair_fits.append(pair_lab.train(own_points, own_set, pair, starts.get(pair), deadline))
    models = [each.model for each in pair_fits]
    return OneVsOneFit(
        lab=lab,
        points=points,
        training_set=training_set,
        classes=classes,
        models=models,
        trainer=trainer,
        input_cache=input_cache_for(training_set, previous),
        progress=float(np.mean([each.progress for each in pair_fits])),
        verdict=lab.verdict(models, [pair_name(each) for each in pair_fits]),
        pair_fits=pair_fits,
    )
