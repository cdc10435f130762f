"""A fitted classifier: one model for two classes, or else one per class against the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

import numpy as np

from explorer.core.points import Points
from explorer.core.roles import CLASS_ROLES, Role
from explorer.labs.classification.model import BinaryModel, Trainer
from explorer.labs.classification.one_vs_all import REST, Voting, positive_classes, signs_for
from explorer.labs.classification.threshold import threshold_score
from explorer.labs.common.inputs import input_count
from explorer.labs.fit import Fit
from explorer.maths.features import Scaling
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import finite

if TYPE_CHECKING:
    from explorer.labs.classification.lab import ClassifierLab
    from explorer.labs.classification.training.run import TrainingRun

T = TypeVar("T")
LabT_co = TypeVar("LabT_co", bound="ClassifierLab[Any, Any]", covariant=True)
ModelT_co = TypeVar("ModelT_co", bound=BinaryModel, covariant=True)


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The training points, and what is derived from them before any model is trained."""

    points: Points
    scaling: Scaling  # from the user's units to fitted units
    natural_sigma2: float  # the Gaussian width that suits these points, in fitted units

    @cached_property
    def inputs(self) -> Floats:
        """The points in fitted units, with shape (n, 2)."""
        return self.scaling.apply(self.points.xy)

    @property
    def width(self) -> int:
        """How many of the two inputs are in use. See `inputs.py`."""
        return input_count(self.points, "class")

    def has_same_inputs(self, other: "TrainingSet") -> bool:
        return self.points == other.points and np.array_equal(self.inputs, other.inputs)


@dataclass(frozen=True, eq=False, kw_only=True)
class ClassifierFit(Fit, Generic[LabT_co, ModelT_co]):
    """A class is an index into `points.class_names`."""

    lab: LabT_co
    training_set: TrainingSet
    classes: tuple[int, ...]  # those that are told apart, in rising order
    models: Sequence[ModelT_co]  # one for each of `positive_classes`
    trainer: Trainer[ModelT_co]
    input_cache: dict[str, object]  # slow work on the training set, handed on until that changes
    run: "TrainingRun | None" = None  # unless the fit is exact
    step: int = 0  # of the run, at which `models` are

    @property
    def training(self) -> Points:
        return self.training_set.points

    @property
    def scaling(self) -> Scaling:
        return self.training_set.scaling

    @property
    def inputs(self) -> Floats:
        """The training points in fitted units, with shape (n, 2)."""
        return self.training_set.inputs

    @property
    def width(self) -> int:
        return self.training_set.width

    @property
    def positive_classes(self) -> tuple[int, ...]:
        return positive_classes(self.classes)

    @property
    def is_binary(self) -> bool:
        return len(self.classes) == 2

    # The model on show. With several classes, the user picks it under "Boundary of".

    @property
    def shows_one_model(self) -> bool:
        """If not, the canvas shows the regions of all the models together."""
        return self.is_binary or self.lab.focused_class in self.classes

    @property
    def model_index(self) -> int:
        """Of the model on show. Without one, panels fall back on the first."""
        focused_class = self.lab.focused_class
        if self.is_binary or focused_class not in self.classes:
            return 0
        return self.classes.index(focused_class)

    @property
    def shown_indices(self) -> range:
        """Of the models on the canvas."""
        if self.shows_one_model:
            return range(self.model_index, self.model_index + 1)
        return range(len(self.models))

    @property
    def model(self) -> ModelT_co:
        return self.models[self.model_index]

    @property
    def positive_class(self) -> int:
        return self.positive_classes[self.model_index]

    @property
    def negative_class(self) -> int:
        return self.classes[0] if self.is_binary else REST

    @cached_property
    def signs(self) -> Floats:
        """For each training point, +1 if it is of the positive class and −1 if not."""
        return signs_for(self.training.classes, self.positive_class)

    @property
    def one_model_fits(self) -> Sequence[Self]:
        """For each model on the canvas, this fit as it is with that model alone on show."""
        return [self] if self.shows_one_model else self._focused_fits

    @cached_property
    def _focused_fits(self) -> Sequence[Self]:
        return [replace(self, lab=self.lab.changed(focus=index + 1)) for index in self.classes]

    def role_for(self, one_model_fit: "AnyClassifierFit", alone: Role) -> Role:
        """The colour of a model's marks. Among other models, it is that of its class."""
        return alone if self.shows_one_model else CLASS_ROLES[one_model_fit.positive_class]

    # Scores and predictions.

    @cached_property
    def scores(self) -> Floats:
        """With shape (models, training points)."""
        return np.array([model.scores for model in self.models])

    @np.errstate(all="ignore")
    def decision(self, xy: Floats) -> Floats:
        """The scores of (m, 2) points in the user's units, with shape (models, m).

        A point too far away to score is a RangeError.
        """
        inputs = finite(self.scaling.apply(xy))
        return finite(np.array([model.decision(inputs) for model in self.models]))

    def decision_grid(self, model: BinaryModel, xs: Floats, ys: Floats) -> Floats:
        """Finite scores on a grid in the user's units, with shape (len(ys), len(xs))."""
        scores = model.decision_grid(*self.scaling.apply_to_axes(xs, ys))
        return scores if np.isfinite(scores).all() else np.nan_to_num(scores)

    @cached_property
    def voting(self) -> Voting:
        tolerance = max(model.tolerance for model in self.models)
        threshold = threshold_score(self.lab) if self.is_binary else 0.0
        return Voting.of(self.classes, self.training.classes, tolerance, threshold)

    @cached_property
    def predicted(self) -> Indices:
        """The class given to each training point."""
        return self.voting.winners(self.scores)

    @cached_property
    def test_scores(self) -> Floats:
        return self.decision(self.points.testing.xy)

    @cached_property
    def test_predicted(self) -> Indices:
        return self.voting.winners(self.test_scores)

    @property
    def error_count(self) -> int:
        """How many training points are given the wrong class."""
        return int(np.sum(self.predicted != self.training.classes))

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == self.training.classes))

    @property
    def test_accuracy(self) -> float | None:
        """None without test points."""
        testing = self.points.testing
        if not len(testing):
            return None
        return float(np.mean(self.test_predicted == testing.classes))

    @cached_property
    def classes_without_boundary(self) -> tuple[int, ...]:
        """The positive classes of the finished models that give every point the same score."""
        if not self.lab.is_trained:
            return ()
        return tuple(
            positive
            for positive, model in zip(self.positive_classes, self.models, strict=True)
            if model.converged and np.ptp(model.scores) <= 2 * model.tolerance
        )

    # For labels and exports.

    def names_of(self, classes: Iterable[int]) -> list[str]:
        return [self.points.class_names[index] for index in classes]

    @property
    def positive_name(self) -> str:
        return self.points.class_names[self.positive_class]

    @property
    def model_names(self) -> list[str]:
        """What each model's score speaks for."""
        return self.names_of(self.positive_classes)

    def shown_score(self, scores: Floats, winner: int) -> float:
        """Of the models' scores of one input: that of the model on show, or else the winner's."""
        return float(scores[self.model_index if self.shows_one_model else winner])

    @property
    def units_suffix(self) -> str:
        """To follow the name of a quantity that scaling changes."""
        return ", scaled" if self.lab.scale else ""

    def single_or_list(self, per_model: list[T]) -> T | list[T]:
        """With two classes, the one model's value stands alone."""
        return per_model[0] if self.is_binary else per_model


# For code that serves every classifier.
AnyClassifierFit: TypeAlias = ClassifierFit["ClassifierLab[Any, Any]", BinaryModel]
