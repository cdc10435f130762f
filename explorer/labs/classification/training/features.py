"""The features of a model that is linear in its weights: monomials, or Gaussian bumps.

The first feature is always the constant 1. Inputs are in fitted units.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from explorer.core import formatting
from explorer.core.report import Offer
from explorer.labs.classification import standalone
from explorer.labs.classification.fit import TrainingSet
from explorer.labs.classification.inputs import (
    among_two_inputs,
    first_inputs,
    powers_of_first_input,
)
from explorer.labs.classification.model import PolynomialModel
from explorer.labs.fit import CannotFit
from explorer.maths.features import Monomials, Scaling
from explorer.maths.kernels import Gaussian
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.cholesky import LowRankFactor

EXACT_OFFER = Offer("Use the exact fit", {"method": "exact"})
# Every step multiplies by the design, and whitening it takes a second at these sizes.
_MAX_FEATURES = 1000
_MAX_DESIGN_ENTRIES = 6_000_000
_KERNEL_TOLERANCE = 1e-6  # the most that φ(x)·φ(z) may miss the kernel by, on the training points


class Features(ABC):
    """d features φ of the training points. A score is θ·φ(x)."""

    @property
    @abstractmethod
    def design(self) -> Floats:
        """φ of each training point: (n, d)."""

    @abstractmethod
    def decision(self, theta: Floats, inputs: Floats) -> Floats:
        """The (m,) scores of (m, 2) inputs."""

    @abstractmethod
    def decision_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        """The score at every (x, y), with shape (len(ys), len(xs))."""

    @abstractmethod
    def reported(self, thetas: Floats) -> Floats:
        """Each row of weights as the user is given it."""

    @property
    @abstractmethod
    def standalone(self) -> partial[Floats]:
        """A function from the inputs to `design`, for a script."""

    @abstractmethod
    def sums_for(self, other: "Features", sums: Floats) -> Floats | None:
        """Weighted sums of θ, (k, d), as sums of the other's θ. None for different features."""

    @property
    def meaning(self) -> Hashable:
        """It is equal for features that are the same functions of the inputs."""
        call = self.standalone
        return call.func, *(np.asarray(value).tobytes() for value in call.keywords.values())

    @property
    def weight_names(self) -> Sequence[str]:
        return [formatting.indexed("θ", j) for j in range(self.design.shape[1])]


@dataclass(frozen=True, eq=False)
class PolynomialFeatures(Features):
    """Each monomial times a factor."""

    training_set: TrainingSet
    monomials: Monomials
    factors: Floats  # (d,)

    @classmethod
    def plain(cls, training_set: TrainingSet, degree: int) -> "PolynomialFeatures":
        monomials = Monomials(training_set.width, degree)
        return cls(training_set, monomials, np.ones(len(monomials)))

    @classmethod
    def of_kernel(cls, training_set: TrainingSet, degree: int) -> "PolynomialFeatures":
        """Those whose dot product is (x·z + 1)^degree."""
        monomials = Monomials(training_set.width, degree)
        return cls(training_set, monomials, np.sqrt(np.array(monomials.multinomials, dtype=float)))

    @cached_property
    def design(self) -> Floats:
        _require_room(len(self.monomials), self.training_set)
        return self._monomials_at(self.training_set.inputs) * self.factors

    def decision(self, theta: Floats, inputs: Floats) -> Floats:
        return self._monomials_at(inputs) @ (self.factors * theta)

    def decision_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        return self._of_two_inputs.grid(self._padded(theta), xs, ys)

    def theta_of(self, exact: PolynomialModel) -> Floats:
        """The weights that give an exact fit's score."""
        return exact.weights_about(np.zeros(2))[among_two_inputs(self.monomials)] / self.factors

    def weights_about(self, theta: Floats, centre: Floats) -> Floats:
        """The score's weights on the monomials of x − centre."""
        return self._of_two_inputs.unscaling(Scaling(-centre, np.ones(2))) @ self._padded(theta)

    def reported(self, thetas: Floats) -> Floats:
        """The weights on the plain monomials, in the user's units."""
        scaling = first_inputs(self.training_set.scaling, self.monomials.width)
        return (self.factors * thetas) @ self.monomials.unscaling(scaling).T

    def sums_for(self, other: Features, sums: Floats) -> Floats | None:
        """The same monomials make the same scores, however the inputs are scaled."""
        if not isinstance(other, PolynomialFeatures) or other.monomials != self.monomials:
            return None
        own = self.training_set.scaling
        theirs = other.training_set.scaling
        between = Scaling(own.apply(theirs.centre), theirs.spread / own.spread)
        unscaling = self.monomials.unscaling(first_inputs(between, self.monomials.width))
        return (sums / self.factors) @ unscaling * other.factors

    def _monomials_at(self, inputs: Floats) -> Floats:
        return self.monomials(inputs[:, : self.monomials.width])

    @property
    def _of_two_inputs(self) -> Monomials:
        return Monomials(2, self.monomials.degree)

    def _padded(self, theta: Floats) -> Floats:
        """The weights on the plain monomials of two inputs, even if only one is in use."""
        weights = np.zeros(len(self._of_two_inputs))
        weights[among_two_inputs(self.monomials)] = self.factors * theta
        return weights

    @property
    def standalone(self) -> partial[Floats]:
        if self.monomials.width == 1:
            return partial(powers_of_first_input, factors=self.factors)
        degree = self.monomials.degree
        return partial(standalone.polynomial_features, degree=degree, factors=self.factors)


@dataclass(frozen=True, eq=False)
class LandmarkFeatures(Features):
    """A Gaussian bump on each centre."""

    training_set: TrainingSet
    gaussian: Gaussian
    centres: Floats  # (d − 1, 2)

    @cached_property
    def design(self) -> Floats:
        _require_room(len(self.centres), self.training_set)
        return _with_constant(self.gaussian(self.training_set.inputs, self.centres))

    def decision(self, theta: Floats, inputs: Floats) -> Floats:
        weights = self.reported(theta)
        return weights[0] + self.gaussian.sum(self.centres, weights[1:], inputs)

    def decision_grid(self, theta: Floats, xs: Floats, ys: Floats) -> Floats:
        weights = self.reported(theta)
        return weights[0] + self.gaussian.grid(self.centres, weights[1:], xs, ys)

    def reported(self, thetas: Floats) -> Floats:
        """The intercept, and then the height of each bump."""
        return thetas

    def sums_for(self, other: Features, sums: Floats) -> Floats | None:
        return sums if other.meaning == self.meaning else None

    @property
    def standalone(self) -> partial[Floats]:
        sigma2 = self.gaussian.sigma2
        return partial(standalone.landmark_features, centres=self.centres, sigma2=sigma2)


@dataclass(frozen=True, eq=False)
class KernelFeatures(LandmarkFeatures):
    """Features whose dot product is the Gaussian kernel, on the training points.

    The kernel has infinitely many, but descent from 0 never leaves the span of the training points'
    own. A Cholesky factor of the kernel matrix gives that span orthonormal axes, each a mixture of
    the bumps on some of the points.
    """

    factor: LowRankFactor  # its pivots are the points that are centres

    @classmethod
    def of(
        cls, training_set: TrainingSet, gaussian: Gaussian, held: Features | None = None
    ) -> "KernelFeatures":
        """During a drag, they keep as many as they can of the `held` features."""
        inputs = training_set.inputs
        max_rank = min(len(inputs), _max_features(training_set) + 1)
        start = held.factor_for(inputs, gaussian) if isinstance(held, KernelFeatures) else None
        for factor in gaussian.factors(inputs, max_rank, start):
            if factor.residual_diagonal.max() <= _KERNEL_TOLERANCE:
                break
        _require_room(len(factor.pivots), training_set)
        factor = factor._replace(rows=factor.rows.copy())  # without the room to grow
        return cls(training_set, gaussian, inputs[factor.pivots], factor)

    def factor_for(self, inputs: Floats, gaussian: Gaussian) -> LowRankFactor | None:
        """What still holds of the factor, if the inputs are these with a few moved."""
        if gaussian != self.gaussian or inputs.shape != self.training_set.inputs.shape:
            return None
        moved = (inputs != self.training_set.inputs).any(axis=1)
        return gaussian.updated_factor(self.factor, inputs, moved)

    @cached_property
    def design(self) -> Floats:
        return _with_constant(self.factor.rows.T)

    @cached_property
    def _to_heights(self) -> Floats:
        matrix = np.eye(len(self.centres) + 1)
        matrix[1:, 1:] = np.linalg.inv(self.factor.rows[:, self.factor.pivots])
        return matrix

    def reported(self, thetas: Floats) -> Floats:
        return thetas @ self._to_heights.T

    def sums_for(self, other: Features, sums: Floats) -> Floats | None:
        """Bumps on other points are projected onto the span of these, by the kernel."""
        if not isinstance(other, KernelFeatures) or other.gaussian != self.gaussian:
            return None
        if not np.array_equal(other.training_set.scaling.spread, self.training_set.scaling.spread):
            return None
        of_bumps = sums @ self._to_heights.T
        of_other_bumps = of_bumps[:, 1:] @ self.gaussian(self.centres, other.centres)
        return np.column_stack([sums[:, 0], of_other_bumps]) @ other._to_heights

    @property
    def weight_names(self) -> Sequence[str]:
        return ["θ₀", *(f"bump on training point {row + 1}" for row in self.factor.pivots)]

    @property
    def standalone(self) -> partial[Floats]:
        sigma2 = self.gaussian.sigma2
        return partial(standalone.kernel_features, centres=self.centres, sigma2=sigma2)


def _with_constant(features: Floats) -> Floats:
    return np.vstack([np.ones(len(features)), features.T]).T


def _max_features(training_set: TrainingSet) -> int:
    return min(_MAX_FEATURES, _MAX_DESIGN_ENTRIES // len(training_set.points))


def _require_room(feature_count: int, training_set: TrainingSet) -> None:
    most = _max_features(training_set)
    if feature_count > most:
        message = (
            f"On {len(training_set.points):,} points, descent takes at most {most:,} features, and "
            "this model needs more."
        )
        raise CannotFit("too-many-points", message, EXACT_OFFER)
