"""The base of the labs whose model is linear in its weights: logistic regression and the SVM."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, TypeVar

from explorer.core.settings import Choice
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.model import ModelT
from explorer.labs.classification.training.features import Features
from explorer.labs.classification.training.lab import TrainableLab
from explorer.labs.classification.training.learner import Learner
from explorer.labs.classification.training.linear import (
    LinearLearner,
    LinearProblem,
    Preconditioning,
)
from explorer.labs.common.methods import when_it_plays
from explorer.labs.common.settings import SEED
from explorer.maths.numerics.arrays import Floats

LabT = TypeVar("LabT", bound="LinearLab[Any, Any]")


def _draws_at_random(lab: "LinearLab[Any, Any]") -> bool:
    return lab.plays and (lab.method == "sgd" or lab.start == "random")


class LinearLab(TrainableLab[LabT, ModelT]):
    """A subclass writes `linear_problem`, and its iterates are `LinearIterate`s."""

    precondition: Choice[Preconditioning] = Choice(
        "Step in",
        "auto",
        "Steps in standardised or whitened features reach the same fit sooner. "
        "Auto uses them in a narrow valley, unless η is chosen.",
        options={
            "auto": "auto",
            "none": "features as given",
            "standardised": "standardised features",
            "whitened": "whitened features",
        },
        when=when_it_plays,
    )
    start: Choice[Literal["zero", "random"]] = Choice(
        "Start",
        "zero",
        "The weights at step 0. The objective is convex, so every start leads to the same fit.",
        options={"zero": "θ = 0", "random": "random"},
        when=when_it_plays,
    )
    seed = replace(SEED, when=_draws_at_random)

    @property
    def step_settings(self) -> tuple[object, ...]:
        return *super().step_settings, self.precondition, self.start

    @abstractmethod
    def linear_problem(self, training_set: TrainingSet, held: Features | None) -> LinearProblem:
        """The features and the objective that the exact fit has. A drag may build on `held`."""

    def learners(
        self, training_set: TrainingSet, signs: Sequence[Floats], held: Learner[ModelT] | None
    ) -> Sequence[Learner[ModelT]]:
        features = held.problem.features if isinstance(held, LinearLearner) else None
        return self.linear_problem(training_set, features).learners(self, signs, held)
