"""Training a small neural network by the Levenberg–Marquardt method.

It takes Gauss–Newton steps, damped until they lower the objective in `network_model.py`.
"""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.network_model import (
    ForwardPass,
    NetworkObjective,
    NeuralNetwork,
    initial_parameters,
)
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.fingerprint import fingerprint

MAX_ITERATIONS = 40  # more would lower the objective, but a fit must follow the mouse
MAX_DAMPING_TRIALS = 12  # of ever more damped steps, before training gives up
FIRST_DAMPING = 0.01  # per point, since the curvature is a sum over them
MIN_DAMPING = 1e-6  # keeps the equations solvable without a ridge
_DAMPING_AFTER_SUCCESS = 0.5
_DAMPING_AFTER_FAILURE = 4


@dataclass(frozen=True, eq=False)
class TrainingState(ReadOnlyArrays):
    parameters: Floats
    damping: float
    iterations: int = 0


@dataclass(frozen=True, eq=False)
class NetworkFit(NeuralNetwork):
    scores: Floats  # (n,)
    loss: float  # Σ log-loss
    objective: float  # the loss and the penalty
    paused: bool
    progress: float  # from 0 to 1
    fingerprint: bytes  # of the problem, so that a paused fit goes on only with the same one
    training: TrainingState

    tolerance = 1e-12  # no optimum is promised, so only rounding blurs a score

    @property
    def converged(self) -> bool:
        """Whether training is over. It promises no optimum, as the problem is not convex."""
        return not self.paused


def fit_network(
    inputs: Floats,
    signs: Floats,
    hidden: int = 8,
    ridge: float = 0.01,
    seed: int = 0,
    start: NetworkFit | None = None,
    *,
    activation: str = "tanh",
    seconds: float = math.inf,
) -> NetworkFit:
    """Train `hidden` units on inputs of shape (n, width) and n signs of ±1.

    `activation` is "tanh" or "relu". `start` only resumes a fit of the very same problem that
    paused after `seconds`.
    """
    deadline = time.perf_counter() + seconds
    inputs = np.asarray(inputs, dtype=float)
    objective = NetworkObjective.of(inputs, signs, hidden, ridge, activation)

    problem = fingerprint(inputs, objective.signs, hidden, float(ridge), seed, activation)
    if start is not None and start.paused and start.fingerprint == problem:
        state = start.training
    else:
        damping = FIRST_DAMPING * (len(signs) + 1)
        state = TrainingState(initial_parameters(hidden, inputs.shape[1], seed), damping)

    current = objective.at(state.parameters)
    while state.iterations < MAX_ITERATIONS:
        state, current = _levenberg_marquardt_step(objective, state, current)
        if time.perf_counter() >= deadline:
            break

    return NetworkFit(
        parameters=state.parameters,
        activation=objective.activation,
        scaling=objective.scaling,
        scores=current.scores,
        loss=current.loss,
        objective=current.value,
        paused=state.iterations < MAX_ITERATIONS,
        progress=state.iterations / MAX_ITERATIONS,
        fingerprint=problem,
        training=state,
    )


def _levenberg_marquardt_step(
    objective: NetworkObjective, state: TrainingState, current: ForwardPass
) -> tuple[TrainingState, ForwardPass]:
    """Step by −(H + damping·I)⁻¹g, with more damping until that helps. If none does, finish."""
    gradient, curvature = objective.gradient_and_curvature(state.parameters, current)
    damping = state.damping
    for _ in range(MAX_DAMPING_TRIALS):
        damped_hessian = curvature + np.diag(objective.ridges + damping)
        parameters = state.parameters - np.linalg.solve(damped_hessian, gradient)
        trial = objective.at(parameters)
        if trial.value < current.value:
            damping = max(damping * _DAMPING_AFTER_SUCCESS, MIN_DAMPING)
            return TrainingState(parameters, damping, state.iterations + 1), trial
        damping *= _DAMPING_AFTER_FAILURE
    return TrainingState(state.parameters, damping, MAX_ITERATIONS), current
