"""Training a small neural network by the Levenberg–Marquardt method.

It takes Gauss–Newton steps, damped until they lower the objective in `network_model.py`.
Such steps jam where a point meets a ReLU's corner. So the corner starts out rounded, and sharpens
with each iteration until the last few use ReLU itself.
"""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace

import numpy as np

from explorer.maths.activations import rounded_relu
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
_ROUNDED_ITERATIONS = 32  # of a ReLU network
_FIRST_CORNER_WIDTH = 2
_CORNER_NARROWING = 10  # per unit of λ: a strong penalty would kill units that are nearly straight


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
    used: int = 2,
    seconds: float = math.inf,
) -> NetworkFit:
    """Train `hidden` units on inputs of shape (n, width) and n signs of ±1.

    `activation` is "tanh" or "relu". `start` only resumes a fit of the very same problem that
    paused after `seconds`. `used` is as in `initial_parameters`.
    """
    deadline = time.perf_counter() + seconds
    inputs = np.asarray(inputs, dtype=float)
    objective = NetworkObjective.of(inputs, signs, hidden, ridge, activation)

    problem = fingerprint(inputs, objective.signs, hidden, float(ridge), seed, activation)
    if start is not None and start.paused and start.fingerprint == problem:
        state = start.training
    else:
        damping = FIRST_DAMPING * (len(signs) + 1)
        parameters = initial_parameters(hidden, inputs.shape[1], seed, activation, used=used)
        state = TrainingState(parameters, damping)

    corners = corner_widths(activation, ridge)
    stage = objective
    current = objective.at(state.parameters)
    while state.iterations < MAX_ITERATIONS:
        if corners.any():
            corner = float(corners[state.iterations])
            stage = replace(objective, activation=rounded_relu(corner)) if corner else objective
            current = stage.at(state.parameters)
        stepped = _levenberg_marquardt_step(stage, state, current)
        if stepped:
            state, current = stepped
        else:  # only a sharper corner can change that
            iterations = MAX_ITERATIONS if stage is objective else state.iterations + 1
            state = replace(state, iterations=iterations)
        if time.perf_counter() >= deadline:
            break

    return NetworkFit(
        parameters=state.parameters,
        activation=stage.activation,
        scaling=objective.scaling,
        scores=current.scores,
        loss=current.loss,
        objective=current.value,
        paused=state.iterations < MAX_ITERATIONS,
        progress=state.iterations / MAX_ITERATIONS,
        fingerprint=problem,
        training=state,
    )


def corner_widths(activation: str, ridge: float) -> Floats:
    """For each iteration, how widely the activation's corner is rounded. 0 leaves it as it is."""
    if activation != "relu":
        return np.zeros(MAX_ITERATIONS)
    shares = np.maximum(1 - np.arange(MAX_ITERATIONS) / _ROUNDED_ITERATIONS, 0)
    return shares * _FIRST_CORNER_WIDTH / (1 + _CORNER_NARROWING * ridge)


def _levenberg_marquardt_step(
    objective: NetworkObjective, state: TrainingState, current: ForwardPass
) -> tuple[TrainingState, ForwardPass] | None:
    """Step by −(H + damping·I)⁻¹g, with more damping until that helps. None if it never does."""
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
    return None
