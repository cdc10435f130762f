"""Descent on a model that is linear in its weights: logistic regression, or any SVM."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from explorer.core import formatting
from explorer.labs.classification.script import assignment, call_source, definitions
from explorer.labs.classification.training.features import (
    Features,
    KernelFeatures,
    PolynomialFeatures,
)
from explorer.labs.classification.training.learner import Learner, WeightPair
from explorer.maths.kernels import Kernel
from explorer.maths.margin_loss import HINGE, MarginLoss, MarginObjective
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.maths.numerics.interruption import checkpoint
from explorer.maths.numerics.overflow import finite
from explorer.maths.preconditioning import (
    curvature_ratio,
    largest_curvature,
    standardising_basis,
    whitening_basis,
)

if TYPE_CHECKING:
    from explorer.labs.classification.training.linear_lab import LinearLab

Preconditioning = Literal["auto", "none", "standardised", "whitened"]

_RANDOM_SCORE = 2.5  # a typical score at a random start
# The narrowest valley that each will do for, as a `curvature_ratio`. Many features are too alike
# for standardising to help, and whitening them makes the first boundaries wriggle.
_FEW_FEATURES = 30
_MAX_RATIOS: dict[Preconditioning, float] = {"none": 10, "standardised": 10}
_MAX_RATIOS_FOR_MANY: dict[Preconditioning, float] = {"none": 150}


@dataclass(frozen=True, eq=False)
class LinearProblem:
    """cost·Σ loss + ridge·½‖θ‖², for any signs."""

    features: Features
    loss: MarginLoss
    cost: float
    ridge: float
    theta_of: Callable[[Any], Floats]  # the exact model's weights on these features
    kernel: Kernel | None = None  # of an SVM

    def learners(
        self, lab: "LinearLab[Any, Any]", signs: Sequence[Floats], held: Learner[Any] | None
    ) -> list["LinearLearner"]:
        """One for each array of signs. They share their features, their basis and their start."""
        preconditioning = lab.precondition
        if preconditioning == "auto":
            preconditioning = "none" if lab.step else self._automatic_preconditioning(held)
        basis = self._basis(preconditioning)
        columns = finite(basis.T @ self.features.design.T)
        checkpoint()
        ridge = finite(self.ridge * basis[1:].T @ basis[1:])
        start = np.linalg.solve(
            basis, self._first_theta(lab.seed if lab.start == "random" else None)
        )
        checkpoint()
        objectives = [MarginObjective(columns * y, self.loss, self.cost, ridge) for y in signs]
        return [
            LinearLearner(self, y, preconditioning, basis, objective, start)
            for y, objective in zip(signs, objectives, strict=True)
        ]

    @property
    def relative_ridge(self) -> float:
        """The penalty's curvature over that of one point's loss, in the slow last part of a run."""
        return self.ridge / (self.cost * self.loss.late_curvature)

    def _first_theta(self, seed: int | None) -> Floats:
        """0, or with a seed, random weights whose scores have a useful size."""
        count = self.features.design.shape[1]
        if seed is None:
            return np.zeros(count)
        weights = np.random.default_rng(seed).normal(0, _RANDOM_SCORE / math.sqrt(count), count)
        return self._basis("standardised") @ weights

    def _basis(self, preconditioning: Preconditioning) -> Floats:
        design = self.features.design
        if preconditioning == "whitened":
            return whitening_basis(design, self.relative_ridge)
        if preconditioning == "standardised":
            return standardising_basis(design, self.relative_ridge)
        return np.eye(design.shape[1])

    def _automatic_preconditioning(self, held: Learner[Any] | None) -> Preconditioning:
        """The least that leaves the valley round enough."""
        if isinstance(held, LinearLearner):
            return held.preconditioning
        design = self.features.design
        limits = _MAX_RATIOS if design.shape[1] <= _FEW_FEATURES else _MAX_RATIOS_FOR_MANY
        for name, max_ratio in limits.items():
            if curvature_ratio(design, self.relative_ridge, self._basis(name)) <= max_ratio:
                return name
        return "whitened"


@dataclass(frozen=True, eq=False)
class LinearIterate:
    """The model f(x) = θ·φ(x) at one step of a run."""

    problem: LinearProblem
    signs: Floats
    theta: Floats  # with the intercept first

    tolerance = 1e-12  # nothing is solved, so only rounding blurs a score
    converged = False  # it is only a place on the way
    paused = False
    progress = 1.0

    def decision(self, inputs: Floats, /) -> Floats:
        return self.problem.features.decision(self.theta, inputs)

    def decision_grid(self, xs: Floats, ys: Floats, /) -> Floats:
        return self.problem.features.decision_grid(self.theta, xs, ys)

    def weights_about(self, centre: Floats, /) -> Floats:
        features = self.problem.features
        if not isinstance(features, PolynomialFeatures):
            raise TypeError("Only a polynomial score has weights on monomials.")
        return features.weights_about(self.theta, centre)

    @cached_property
    def scores(self) -> Floats:
        return self.problem.features.design @ self.theta

    @property
    def kernel(self) -> Kernel | None:
        return self.problem.kernel

    @property
    def bias(self) -> float:
        return float(self.theta[0])

    @property
    def weights(self) -> Floats:
        """θ without the intercept."""
        return self.theta[1:]

    @cached_property
    def loss(self) -> float:
        """Summed over the training points."""
        return float(self.problem.loss.value(self.signs * self.scores).sum())

    @property
    def hinge(self) -> float:
        """An SVM's name for its loss."""
        return self.loss

    @property
    def penalty(self) -> float:
        return float(self.weights @ self.weights / 2)

    @property
    def objective(self) -> float:
        return self.problem.cost * self.loss + self.problem.ridge * self.penalty


@dataclass(frozen=True, eq=False)
class LinearLearner(Learner[Any]):
    """Its weights are u, where θ = basis·u."""

    problem: LinearProblem
    signs: Floats
    preconditioning: Preconditioning
    basis: Floats  # (d, d), upper triangular
    _objective: MarginObjective
    _start: Floats

    @property
    def objective(self) -> MarginObjective:
        return self._objective

    @property
    def is_smooth(self) -> bool:
        return self.problem.loss is not HINGE

    @property
    def start(self) -> Floats:
        return self._start

    def safe_rate(self, batch: int | None) -> float:
        objective = self.objective
        columns = objective.signed_design
        weight = objective.cost * objective.loss.curvature
        curvature = weight * largest_curvature(columns, objective.ridge / weight)
        if batch is not None:  # each drawn point stands for n/k of them
            curvature += weight * float(np.vdot(columns, columns)) / batch
        return 1 / float(finite(np.array(curvature)))

    def model(self, weights: Floats) -> LinearIterate:
        return LinearIterate(self.problem, self.signs, finite(self.basis @ weights))

    def weights_of(self, exact: Any) -> Floats:
        return np.linalg.solve(self.basis, self.problem.theta_of(exact))

    @property
    def weight_names(self) -> Sequence[str]:
        return self.problem.features.weight_names

    def reported(self, path: Floats) -> Floats:
        return self.problem.features.reported(path @ self.basis.T)

    def separates(self, weights: Floats) -> bool:
        return bool((weights @ self.objective.signed_design > 0).all())

    def pulling(self, weights: Floats) -> Mask | None:
        if self.is_smooth:
            return None
        return HINGE.pull(weights @ self.objective.signed_design) > 0

    @property
    def step_units(self) -> str:
        return "" if self.preconditioning == "none" else self.preconditioning

    @property
    def choices(self) -> Mapping[str, Any]:
        return {"precondition": self.preconditioning} if self.step_units else {}

    def weight_pair(self) -> WeightPair | None:
        features = self.problem.features
        count = len(self.basis)
        if count > 3 or isinstance(features, KernelFeatures):
            return None
        moves = np.eye(count)[-2:]
        held = ""
        if count == 3:
            # With θ₀ itself held, points far from the origin would make the valley a thin slit.
            moves[:, 0] = -features.design[:, 1:].mean(axis=0)
            held = "θ₀ keeps the mean score"
        names = (formatting.indexed("θ", count - 2), formatting.indexed("θ", count - 1))
        axes = np.linalg.solve(self.basis, moves.T).T
        return WeightPair(names, axes, self.basis[-2:], held, features.meaning)

    def sums_for(self, other: Learner[Any], sums: Floats) -> Floats | None:
        if not isinstance(other, LinearLearner):
            return None
        of_theta = np.linalg.solve(self.basis.T, sums.T).T
        of_other_theta = self.problem.features.sums_for(other.problem.features, of_theta)
        return None if of_other_theta is None else of_other_theta @ other.basis

    def values_on_plane(self, origin: Floats, axes: Floats, positions: Floats) -> Floats:
        """It is quicker with just the three features that the plane mixes."""
        on_plane = self.objective.in_basis(np.vstack([origin, axes]).T)
        return on_plane.value(np.column_stack([np.ones(len(positions)), positions]))

    def script(self) -> str:
        problem = self.problem
        features = problem.features.standalone
        pull = "margins < 1" if problem.loss is HINGE else "np.exp(-np.logaddexp(0, margins))"
        basis = "basis = np.eye(X.shape[1])"
        if self.step_units:
            basis = f"# Steps are taken in {self.step_units} features.\n"
            basis += assignment("basis", self.basis)
        start = (
            assignment("start", self.start) if self.start.any() else "start = np.zeros(len(basis))"
        )
        return (
            f"{definitions(features)}\n"
            f"X = {call_source(features, 'x')}\n"
            f"{basis}\n"
            "X = X @ basis  # the model's own weights are basis @ w\n"
            f"ridge = {problem.ridge!r} * basis[1:].T @ basis[1:]  # the intercept goes free\n"
            f"{start}\n\n\n"
            "def score_with(w, z):\n"
            f"    return {call_source(features, 'z')} @ basis @ w\n\n\n"
            "def gradient(w, signs, rows):\n"
            "    margins = signs[rows] * (X[rows] @ w)\n"
            f"    pulls = {pull}  # minus the slope of each point's loss\n"
            f"    cost = {problem.cost!r} * len(X) / len(rows)\n"
            "    return ridge @ w - cost * ((signs[rows] * pulls) @ X[rows])\n"
        )
