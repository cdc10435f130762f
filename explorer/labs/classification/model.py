"""What a classifier lab supplies: a two-class model, and the trainer that fits one.

Models work in fitted units: the points' coordinates, after scaling if the user has turned it on.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np

from explorer.maths.numerics.arrays import Floats


class BinaryModel(Protocol):
    """A score f(x) that is positive for one class and negative for the other."""

    def decision(self, inputs: Floats, /) -> Floats:
        """The score of each row of the (m, 2) inputs, with shape (m,)."""

    def decision_grid(self, xs: Floats, ys: Floats, /) -> Floats:
        """The score at every (x, y), with shape (len(ys), len(xs))."""

    @property
    def scores(self) -> Floats:
        """The score of each training point, with shape (n,)."""

    @property
    def objective(self) -> float | None:
        """The value that training lowered, if there is one."""

    @property
    def tolerance(self) -> float:
        """How far a score may be from the exact one. Scores that are closer than this tie."""

    @property
    def converged(self) -> bool:
        """Whether training reached its goal."""

    @property
    def paused(self) -> bool:
        """Whether training ran out of time. It resumes when this model is passed as `start`."""

    @property
    def progress(self) -> float:
        """From 0 to 1, how far a paused model has got."""


class PolynomialModel(BinaryModel, Protocol):
    """A model whose score is a polynomial, so that its weights can be printed."""

    def weights_about(self, centre: Floats, /) -> Floats:
        """The score's weights on the monomials of x − centre, with the intercept first."""


@dataclass(frozen=True, eq=False)
class SimpleModel(ABC):
    """A BinaryModel that is trained in one go. A subclass need only write `decision`."""

    inputs: Floats  # (n, 2), the training points
    signs: Floats  # (n,), +1 for the positive class and −1 for the other

    tolerance = 1e-12  # nothing is solved, so only rounding blurs a score
    converged = True
    paused = False
    progress = 1.0

    @abstractmethod
    def decision(self, inputs: Floats, /) -> Floats:
        """The score of each row of the (m, 2) inputs, with shape (m,)."""

    def decision_grid(self, xs: Floats, ys: Floats, /) -> Floats:
        grid = np.stack(np.meshgrid(xs, ys), axis=-1)
        return self.decision(grid.reshape(-1, 2)).reshape(len(ys), len(xs))

    @cached_property
    def scores(self) -> Floats:
        return self.decision(self.inputs)

    @property
    def objective(self) -> float | None:
        return None


ModelT = TypeVar("ModelT", bound=BinaryModel)


class Trainer(Protocol[ModelT]):
    """The settings that decide a model, and the way to fit one.

    Make it a frozen dataclass: while the points stay the same, an equal trainer is not run again.
    """

    def train(self, inputs: Floats, signs: Floats, start: ModelT | None, seconds: float) -> ModelT:
        """Fit the (n, 2) inputs, whose signs are +1 or −1.

        A quick trainer may ignore the other two arguments. `start` is an earlier model to begin
        from, and after `seconds` a slow trainer should return a paused model.
        """
