"""A small neural network: one hidden layer of tanh units and a logistic output.

    hidden units  hⱼ = tanh(bⱼ + wⱼ·x)
    score         f = c + Σ vⱼhⱼ
    minimise      Σ log(1 + exp(−y·f)) + (λ/2)·(‖w‖² + ‖v‖²)

The inputs x are standardised, and the biases b and c are not penalised. Training is by the
Levenberg–Marquardt method: Gauss–Newton steps, damped until they lower the objective.
"""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Scaling
from explorer.maths.log_loss import checked_signs, log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats, ReadOnlyArrays
from explorer.maths.numerics.fingerprint import fingerprint
from explorer.maths.numerics.qr import blocks

MAX_ITERATIONS = 40  # more would lower the objective, but a fit must follow the mouse
MAX_DAMPING_TRIALS = 12  # of ever more damped steps, before training gives up
FIRST_DAMPING = 0.01  # per point, since the curvature is a sum over them
MIN_DAMPING = 1e-6  # keeps the equations solvable without a ridge
_DAMPING_AFTER_SUCCESS = 0.5
_DAMPING_AFTER_FAILURE = 4

_FIRST_BIASES = (0.3, 1.3)  # in standard deviations: each unit's line starts among the points
_FIRST_OUTPUT_SPREAD = 0.1  # small, so that the first scores are near 0
_MAX_SINGLE = 1e30  # two of these add up without overflow in single precision


@dataclass(frozen=True, eq=False)
class TrainingState(ReadOnlyArrays):
    # Each hidden unit's bias and input weights, then the output's bias and weights.
    parameters: Floats
    damping: float
    iterations: int = 0


@dataclass(frozen=True, eq=False)
class NetworkFit(ReadOnlyArrays):
    scores: Floats  # (n,)
    loss: float  # Σ log-loss
    objective: float  # the loss and the penalty
    paused: bool
    progress: float  # from 0 to 1
    scaling: Scaling
    fingerprint: bytes  # of the problem, so that a paused fit goes on only with the same one
    training: TrainingState

    tolerance = 1e-12  # no optimum is promised, so only rounding blurs a score

    @property
    def converged(self) -> bool:
        """Whether training is over. It promises no optimum, as the problem is not convex."""
        return not self.paused

    @property
    def hidden_lines(self) -> Floats:
        """Each unit's bias and weights, in the units of the inputs: (hidden, 1 + width)."""
        hidden_layer, _ = _layers(self.training.parameters, width=len(self.scaling.centre))
        slopes = hidden_layer[:, 1:] / self.scaling.spread
        return np.column_stack([hidden_layer[:, 0] - slopes @ self.scaling.centre, slopes])

    def decision(self, inputs: Floats) -> Floats:
        """The (m,) scores of inputs of shape (m, width)."""
        _, scores = _forward(self.training.parameters, _input_layer(inputs, self.scaling))
        return scores

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Scores with shape (len(ys), len(xs)), in single precision, which is enough for pixels."""
        hidden_layer, output_layer = _layers(self.training.parameters, width=2)
        xs, ys = self.scaling.apply_to_axes(xs, ys)
        x_terms = _single_precision(hidden_layer[:, :1] + np.outer(hidden_layer[:, 1], xs))
        y_terms = _single_precision(np.outer(hidden_layer[:, 2], ys))
        scores = np.full((len(ys), len(xs)), output_layer[0], dtype=np.float32)
        for weight, x_term, y_term in zip(output_layer[1:].tolist(), x_terms, y_terms, strict=True):
            scores += weight * np.tanh(x_term + y_term[:, None])
        return scores


def fit_network(
    inputs: Floats,
    signs: Floats,
    hidden: int = 8,
    ridge: float = 0.01,
    seed: int = 0,
    start: NetworkFit | None = None,
    *,
    seconds: float = math.inf,
) -> NetworkFit:
    """Train `hidden` units on inputs of shape (n, width) and n signs of ±1.

    `start` only resumes a fit of the very same problem that paused after `seconds`.
    """
    deadline = time.perf_counter() + seconds
    if hidden < 1 or not 0 <= ridge < math.inf:
        raise ValueError("A network needs at least one hidden unit, and a ridge λ of 0 or more.")
    inputs = np.asarray(inputs, dtype=float)
    signs = checked_signs(signs, len(inputs))
    width = inputs.shape[1]
    scaling = Scaling.of(inputs)
    objective = _Objective(_input_layer(inputs, scaling), signs, _ridges(hidden, width, ridge))

    problem = fingerprint(inputs, signs, hidden, float(ridge), seed)
    if start is not None and start.paused and start.fingerprint == problem:
        state = start.training
    else:
        damping = FIRST_DAMPING * (len(signs) + 1)
        state = TrainingState(initial_parameters(hidden, width, seed), damping)

    current = objective.at(state.parameters)
    while state.iterations < MAX_ITERATIONS:
        state, current = _levenberg_marquardt_step(objective, state, current)
        if time.perf_counter() >= deadline:
            break

    return NetworkFit(
        scores=current.scores,
        loss=current.loss,
        objective=current.value,
        paused=state.iterations < MAX_ITERATIONS,
        progress=state.iterations / MAX_ITERATIONS,
        scaling=scaling,
        fingerprint=problem,
        training=state,
    )


def _levenberg_marquardt_step(
    objective: _Objective, state: TrainingState, current: _ForwardPass
) -> tuple[TrainingState, _ForwardPass]:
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


@dataclass(frozen=True, eq=False)
class _ForwardPass:
    activations: Floats  # (hidden, n)
    scores: Floats  # (n,)
    loss: float
    value: float  # of the objective


@dataclass(frozen=True, eq=False)
class _Objective:
    input_layer: Floats  # (1 + width, n)
    signs: Floats
    ridges: Floats  # λ for each weight, and 0 for each bias

    def at(self, parameters: Floats) -> _ForwardPass:
        activations, scores = _forward(parameters, self.input_layer)
        loss = float(log_loss(self.signs * scores).sum())
        return _ForwardPass(
            activations, scores, loss, loss + float(self.ridges @ parameters**2 / 2)
        )

    def gradient_and_curvature(
        self, parameters: Floats, current: _ForwardPass
    ) -> tuple[Floats, Floats]:
        """The objective's gradient, and the Gauss–Newton Hessian of the loss alone."""
        gradient = np.zeros(len(parameters))
        curvature = np.zeros((len(parameters), len(parameters)))
        for rows in blocks(len(self.signs)):
            signs = self.signs[rows]
            jacobian = _backward(
                parameters, self.input_layer[:, rows], current.activations[:, rows]
            )
            errors = sigmoid(-signs * current.scores[rows])  # the probability of the wrong class
            gradient -= jacobian @ (signs * errors)
            jacobian *= np.sqrt(errors * (1 - errors))
            curvature += jacobian @ jacobian.T
        return gradient + self.ridges * parameters, curvature


def _forward(parameters: Floats, input_layer: Floats) -> tuple[Floats, Floats]:
    """The hidden units' activations (hidden, n), and the scores (n,)."""
    hidden_layer, output_layer = _layers(parameters, width=len(input_layer) - 1)
    activations = np.tanh(hidden_layer @ input_layer)
    return activations, output_layer[0] + output_layer[1:] @ activations


def _backward(parameters: Floats, input_layer: Floats, activations: Floats) -> Floats:
    """Backpropagation: the derivative of each score by each parameter, (len(parameters), n)."""
    width = len(input_layer) - 1
    _, output_layer = _layers(parameters, width)
    jacobian = np.empty((len(parameters), input_layer.shape[1]))
    by_hidden_layer, by_output_layer = _layers(jacobian, width)
    by_output_layer[0] = 1.0
    by_output_layer[1:] = activations
    by_unit_input = output_layer[1:, None] * (1 - activations * activations)  # tanh′ = 1 − tanh²
    np.multiply(by_unit_input[:, None], input_layer, out=by_hidden_layer)
    return jacobian


def initial_parameters(hidden: int, width: int, seed: int) -> Floats:
    """Random weights whose lines face evenly all round, so no seed starts blind to a direction."""
    random = np.random.default_rng(seed)
    first_turn = random.random()
    turns = first_turn + (np.arange(hidden) + random.random(hidden) / 2) / hidden
    angles = 2 * np.pi * turns
    biases = random.uniform(*_FIRST_BIASES, hidden)
    hidden_layer = np.column_stack([biases, np.cos(angles), np.sin(angles)])[:, : width + 1]
    output_layer = random.normal(0, _FIRST_OUTPUT_SPREAD, hidden + 1)
    return np.concatenate([hidden_layer.ravel(), output_layer])


def _layers(parameters: Floats, width: int) -> tuple[Floats, Floats]:
    """Views of the hidden layer (hidden, 1 + width) and the output layer (1 + hidden,).

    Each starts with its bias. Any further axes of `parameters` carry over.
    """
    hidden = len(parameters) // (width + 2)
    hidden_size = hidden * (width + 1)
    hidden_layer = parameters[:hidden_size].reshape(hidden, width + 1, *parameters.shape[1:])
    return hidden_layer, parameters[hidden_size:]


def _ridges(hidden: int, width: int, ridge: float) -> Floats:
    ridges = np.full(hidden * (width + 1) + hidden + 1, float(ridge))
    hidden_layer, output_layer = _layers(ridges, width)
    hidden_layer[:, 0] = 0.0
    output_layer[0] = 0.0
    return ridges


def _input_layer(inputs: Floats, scaling: Scaling) -> Floats:
    """A row of ones for the biases, then the standardised inputs: (1 + width, n)."""
    return np.ascontiguousarray(np.vstack([np.ones(len(inputs)), scaling.apply(inputs).T]))


def _single_precision(values: Floats) -> Floats:
    return values.clip(-_MAX_SINGLE, _MAX_SINGLE).astype(np.float32)
