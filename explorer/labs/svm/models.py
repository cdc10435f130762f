"""The SVM lab's two kinds of model, solved and set by hand, and their trainers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.model import SimpleModel
from explorer.labs.classification.training.linear import LinearIterate
from explorer.maths.kernels import Gaussian, Kernel, Landmarks
from explorer.maths.margin_loss import hinge_loss
from explorer.maths.numerics.arrays import Floats
from explorer.maths.svm import SvmFit, fit_svm

if TYPE_CHECKING:
    from explorer.labs.svm.lab import Svm

# Until the user sets them. A lone landmark then has a circle round it, at half its bump's height.
_DEFAULT_BIAS = -0.5
_DEFAULT_WEIGHT = 1.0


@dataclass(frozen=True, eq=False)
class HandSetModel(SimpleModel):
    """f(x) = bias + Σ weight·bump, with one Gaussian bump per landmark."""

    kernel: Landmarks
    c: float
    bias: float
    weights: Floats

    def decision(self, inputs: Floats, /) -> Floats:
        features = Gaussian(self.kernel.sigma2)(inputs, np.array(self.kernel.centres))
        return features @ self.weights + self.bias

    def decision_grid(self, xs: Floats, ys: Floats, /) -> Floats:
        centres = np.array(self.kernel.centres)
        return Gaussian(self.kernel.sigma2).grid(centres, self.weights, xs, ys) + self.bias

    @property
    def hinge(self) -> float:
        return float(hinge_loss(self.signs * self.scores).sum())

    @property
    def penalty(self) -> float:
        return float(self.weights @ self.weights / 2)

    @property
    def objective(self) -> float:
        return self.c * self.hinge + self.penalty


SvmModel: TypeAlias = SvmFit | HandSetModel | LinearIterate
SvmLabFit: TypeAlias = ClassifierFit["Svm", SvmModel]


@dataclass(frozen=True)
class SvmTrainer:
    kernel: Kernel
    c: float

    def train(
        self, inputs: Floats, signs: Floats, start: SvmModel | None, seconds: float
    ) -> SvmModel:
        warm_start = start if isinstance(start, SvmFit) else None
        return fit_svm(inputs, signs, self.kernel, self.c, start=warm_start, seconds=seconds)


@dataclass(frozen=True)
class HandSetTrainer:
    """It takes the user's weights as they are."""

    kernel: Landmarks
    c: float
    hand_weights: tuple[float, ...]  # θ₀ first; there may be too few, or too many

    def train(
        self, inputs: Floats, signs: Floats, start: SvmModel | None, seconds: float
    ) -> SvmModel:
        bias, *given = self.hand_weights or (_DEFAULT_BIAS,)
        weights = np.full(len(self.kernel.centres), _DEFAULT_WEIGHT)
        weights[: len(given)] = given[: len(weights)]
        return HandSetModel(inputs, signs, self.kernel, self.c, bias, weights)


def solved_models(fit: SvmLabFit) -> list[SvmFit]:
    """All the fit's models, or none if the weights are set by hand or are a run's."""
    return [model for model in fit.models if isinstance(model, SvmFit)]


def polynomial_models(fit: SvmLabFit) -> list[SvmFit | LinearIterate]:
    """All the fit's models, for the linear or polynomial kernel."""
    return [model for model in fit.models if not isinstance(model, HandSetModel)]


def penalty_of(fit: SvmLabFit) -> float:
    """That of the model on show. Without a boundary, its θ is only rounding."""
    return 0.0 if fit.positive_class in fit.classes_without_boundary else fit.model.penalty


def theta_of(model: SvmModel) -> Floats:
    """The weights without the intercept, in fitted units, for the linear or landmarks kernel."""
    if model.weights is None:
        raise ValueError("This kernel's model has no list of weights.")
    return model.weights
