"""A user's model once it is fitted. What it predicts is checked before anything is drawn."""

import itertools
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.points import Points
from explorer.labs.common.inputs import input_count
from explorer.labs.fit import Fit
from explorer.labs.user_model.model import ModelError, Printed, UserModel, users_code
from explorer.maths.numerics.arrays import Floats, Indices


def class_labels(class_names: Sequence[str], known: Iterable[tuple[str, Any]]) -> NDArray[Any]:
    """Each class as y had it. Among numbers, a class made in the window gets an unused one."""
    labels = dict(known)
    is_other_column = labels.keys().isdisjoint(class_names)
    if is_other_column or any(isinstance(label, str) for label in labels.values()):
        return np.array(class_names)
    unused = itertools.count(int(max(labels.values())) + 1)
    return np.array([labels[name] if name in labels else next(unused) for name in class_names])


@dataclass(frozen=True, eq=False, kw_only=True)
class UserFit(Fit):
    model: UserModel
    instance: Any  # a fitted copy of the user's object
    printed: Printed
    dragging: bool

    @property
    def training(self) -> Points:
        return self.points.training

    @cached_property
    def classes(self) -> tuple[int, ...]:
        return tuple(np.unique(self.training.classes).tolist())

    @cached_property
    def labels(self) -> NDArray[Any]:
        return class_labels(self.points.class_names, self.model.labels)

    @cached_property
    def all_predicted(self) -> NDArray[Any]:
        """For every point, training or test."""
        return self.predict(self.points.xy)

    @property
    def predicted(self) -> NDArray[Any]:
        return self.all_predicted[~self.points.test]

    @property
    def test_predicted(self) -> NDArray[Any]:
        return self.all_predicted[self.points.test]

    def names_of(self, classes: Iterable[int]) -> list[str]:
        return [self.points.class_names[index] for index in classes]

    def predict(self, xy: Floats) -> NDArray[Any]:
        """A number, or the index of a class, for each of the (m, 2) positions."""
        inputs = xy[:, : input_count(self.points, self.model.predicts)].copy()
        with users_code(self._method, self.printed):
            result = self.instance.predict(inputs)
            answers = np.asarray(result)
        if answers.shape not in ((len(xy),), (len(xy), 1)):
            given = f"the shape {answers.shape}" if answers.ndim else reprlib.repr(result)
            raise ModelError(
                f"{self._method} must return one prediction for each row of X. "
                f"For X of shape {inputs.shape}, it returned {given}."
            )
        if self.model.predicts == "class":
            return self._as_classes(answers.ravel())
        return self._as_numbers(answers.ravel())

    @property
    def _method(self) -> str:
        return f"{self.model.name}.predict"

    def _as_classes(self, answers: NDArray[Any]) -> Indices:
        classes = np.full(len(answers), -1)
        with users_code(self._method, self.printed):  # its objects may have their own ==
            for index, label in enumerate(self.labels):
                classes[answers == label] = index
        if (classes < 0).any():
            stranger = reprlib.repr(answers[classes < 0].tolist()[0])
            raise ModelError(
                f"{self._method} returned {stranger}, which is not among the labels "
                f'{self.labels.tolist()}. If it predicts numbers, pass task="regression".'
            )
        return classes

    def _as_numbers(self, answers: NDArray[Any]) -> Floats:
        try:
            return answers.astype(
                float, casting="unsafe" if answers.dtype == object else "same_kind"
            )
        except (TypeError, ValueError):
            raise ModelError(
                f"{self._method} must return numbers, and not {reprlib.repr(answers.tolist())}."
            ) from None
