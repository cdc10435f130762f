"""What the least-squares labs need of a model. Inputs are in the units that were fitted."""

from dataclasses import dataclass
from typing import Protocol

from explorer.maths.features import Monomials
from explorer.maths.numerics.arrays import Floats


class Model(Protocol):
    def predict(self, inputs: Floats) -> Floats:
        """The (n,) predictions for (n, width) inputs."""


class SmoothModel(Model, Protocol):
    """A model that can be drawn as a curve or a surface, which a lookup table cannot."""

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        """The prediction at every (x, y), with shape (len(ys), len(xs))."""


@dataclass(frozen=True, eq=False)
class Polynomial:
    """The model that some given weights make, such as the user's own or an iterate of descent."""

    features: Monomials
    weights: Floats

    def predict(self, inputs: Floats) -> Floats:
        return self.features(inputs) @ self.weights

    def predict_grid(self, xs: Floats, ys: Floats) -> Floats:
        return self.features.grid(self.weights, xs, ys)
