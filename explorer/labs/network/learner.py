"""The network as descent sees it."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np

from explorer.core import formatting
from explorer.labs.classification.script import assignment, call_source, definitions
from explorer.labs.classification.training.learner import Learner
from explorer.labs.network.standalone import backpropagation, standardised
from explorer.maths.network import NetworkFit
from explorer.maths.network_model import NetworkObjective, NeuralNetwork, initial_parameters
from explorer.maths.numerics.arrays import Floats

_MAX_LOSS_CURVATURE = 0.25  # of one point's log-loss
_FIRST_UNIT_SQUARE = 0.5  # about the mean of h² at the first weights


@dataclass(frozen=True, eq=False)
class NetworkIterate(NeuralNetwork):
    """The network at one step of a run."""

    scores: Floats  # (n,)
    loss: float  # Σ log-loss
    objective: float  # the loss and the penalty

    tolerance = NetworkFit.tolerance
    converged = False
    paused = False
    progress = 1.0


NetworkModel: TypeAlias = NetworkFit | NetworkIterate


@dataclass(frozen=True, eq=False)
class NetworkLearner(Learner[NetworkModel]):
    """It starts from the same random weights as the exact fit."""

    inputs: Floats
    signs: Floats
    hidden: int
    ridge: float
    seed: int
    activation: str
    width: int = 2  # how many of the inputs are in use

    is_convex = False
    weights_heading = "c, u₁, …"

    @cached_property
    def objective(self) -> NetworkObjective:
        return NetworkObjective.of(
            self.inputs, self.signs, self.hidden, self.ridge, self.activation
        )

    @cached_property
    def start(self) -> Floats:
        return initial_parameters(
            self.hidden, width=2, seed=self.seed, activation=self.activation, used=self.width
        )

    def safe_rate(self, batch: int | None) -> float:
        """From the output layer at the start: a logistic regression on the hidden units."""
        feature_squares = 1 + _FIRST_UNIT_SQUARE * self.hidden
        return 1 / (_MAX_LOSS_CURVATURE * feature_squares * len(self.signs) + self.ridge)

    def model(self, weights: Floats) -> NetworkIterate:
        objective = self.objective
        forward = objective.at(weights)
        return NetworkIterate(
            parameters=weights,
            activation=objective.activation,
            scaling=objective.scaling,
            scores=forward.scores,
            loss=forward.loss,
            objective=forward.value,
        )

    def weights_of(self, exact: NetworkModel) -> Floats:
        return exact.parameters

    def sums_for(self, other: Learner[Any], sums: Floats) -> Floats | None:
        """From another start, each hidden unit learns a different feature."""
        if not isinstance(other, NetworkLearner) or other.activation != self.activation:
            return None
        return sums if np.array_equal(other.start, self.start) else None

    @property
    def weight_names(self) -> list[str]:
        units = range(1, self.hidden + 1)
        names = ["c", *(formatting.indexed("u", unit) for unit in units)]
        for unit in units:
            names.append(formatting.indexed("b", unit))
            names += [formatting.indexed("w", unit) + axis for axis in (",₁", ",₂")[: self.width]]
        return names

    def reported(self, path: Floats) -> Floats:
        """The output's bias and weights come round to the front."""
        of_each_unit = np.tile(np.arange(3) <= self.width, self.hidden)
        is_in_use = np.append(np.ones(1 + self.hidden, dtype=bool), of_each_unit)
        return np.roll(path, 1 + self.hidden, axis=-1)[..., is_in_use]

    def script(self) -> str:
        scaling = self.objective.scaling
        features = partial(standardised, centre=scaling.centre, spread=scaling.spread)
        gradient = partial(backpropagation, relu=self.activation == "relu", ridge=self.ridge)
        return (
            f"{definitions(features, gradient)}\n"
            f"X = {call_source(features, 'x')}\n"
            f"{assignment('start', self.start)}\n\n\n"
            "def score_with(w, z):\n"
            f"    return forward(w, {call_source(features, 'z')}, relu)[1]\n\n\n"
            "def gradient(w, signs, rows):\n"
            f"    return {call_source(gradient, 'w, X[rows], signs[rows], len(X)')}\n"
        )
