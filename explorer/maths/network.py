"""A small neural network: one layer of tanh units and a logistic output."""

import math
import time
from dataclasses import dataclass

import numpy as np

from explorer.maths.features import Scaling
from explorer.maths.log_loss import checked_signs, log_loss, sigmoid
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.fingerprint import fingerprint
from explorer.maths.numerics.qr import blocks

ROUNDS = 40
TRIALS = 12  # of ever more damped steps, before a round gives up
FIRST_DAMPING = 0.01  # for each point, since the curvature is a sum over them
LEAST_DAMPING = 1e-6  # keeps the equations solvable without a ridge


@dataclass(frozen=True, eq=False)
class Training:
    """`values` holds each unit's bias and input weights, then the output's bias and weights."""

    values: Floats
    damping: float
    rounds: int = 0


@dataclass(frozen=True, eq=False)
class NetworkFit:
    scores: Floats
    loss: float
    objective: float
    paused: bool
    progress: float
    scaling: Scaling
    problem: bytes
    training: Training
    tolerance = 1e-12  # no optimum is promised, so only rounding blurs a score

    @property
    def converged(self) -> bool:
        """Whether training is over. It promises no optimum, as the problem is not convex."""
        return not self.paused

    @property
    def hidden_lines(self) -> Floats:
        """A row a unit: its bias and weights, in the units of the inputs."""
        lines, _ = _layers(self.training.values, len(self.scaling.centre))
        slopes = lines[:, 1:] / self.scaling.spread
        return np.column_stack([lines[:, 0] - slopes @ self.scaling.centre, slopes])

    def decision(self, inputs: Floats) -> Floats:
        return _forward(self.training.values, _columns(inputs, self.scaling))[1]

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Scores with shape (len(ys), len(xs)), in single precision, which is enough for pixels."""
        lines, output = _layers(self.training.values, 2)
        (x0, y0), (x_spread, y_spread) = self.scaling.centre, self.scaling.spread
        across = lines[:, :1] + np.outer(lines[:, 1], (xs - x0) / x_spread)
        down = np.outer(lines[:, 2], (ys - y0) / y_spread)
        across, down = (part.clip(-1e30, 1e30).astype(np.float32) for part in (across, down))
        scores = np.full((len(ys), len(xs)), output[0], dtype=np.float32)
        for weight, row, column in zip(output[1:].tolist(), across, down, strict=True):
            scores += weight * np.tanh(row + column[:, None])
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
    """Lower Σ log-loss + (ridge/2)·‖weights‖², sparing the biases, on standardised inputs.

    `start` only resumes a fit of the very same problem that paused after `seconds`.
    """
    deadline = time.perf_counter() + seconds
    if hidden < 1 or not 0 <= ridge < math.inf:
        raise ValueError("A network needs at least one hidden unit, and a ridge λ of 0 or more.")
    inputs = np.asarray(inputs, dtype=float)
    signs, scaling = checked_signs(signs, len(inputs)), Scaling.of(inputs)
    columns, width = _columns(inputs, scaling), inputs.shape[1]
    identity = fingerprint(inputs, signs, hidden, float(ridge), seed)
    if start is not None and start.paused and start.problem == identity:
        training = start.training
    else:
        training = Training(first_values(hidden, width, seed), FIRST_DAMPING * (len(signs) + 1))

    ridges = np.full(len(training.values), float(ridge))
    ridges[: hidden * (width + 1) + 1 : width + 1] = 0.0
    training, scores = _train(training, columns, signs, ridges, deadline)
    loss = float(log_loss(signs * scores).sum())
    objective = _objective(training.values, scores, signs, ridges)
    paused, progress = training.rounds < ROUNDS, training.rounds / ROUNDS
    return NetworkFit(scores, loss, objective, paused, progress, scaling, identity, training)


def _train(
    training: Training, columns: Floats, signs: Floats, ridges: Floats, deadline: float
) -> tuple[Training, Floats]:
    """Levenberg–Marquardt rounds. Returns the scores too."""
    values, damping, rounds = training.values, training.damping, training.rounds
    units, scores = _forward(values, columns)
    objective = _objective(values, scores, signs, ridges)
    while rounds < ROUNDS:
        curvature, downhill = _local_model(values, columns, signs, units, scores)
        downhill -= ridges * values
        rounds += 1
        for _ in range(TRIALS):
            trial = values + np.linalg.solve(curvature + np.diag(ridges + damping), downhill)
            trial_units, trial_scores = _forward(trial, columns)
            reached = _objective(trial, trial_scores, signs, ridges)
            if reached < objective:
                values, units, scores, objective = trial, trial_units, trial_scores, reached
                damping = max(damping / 2, LEAST_DAMPING)
                break
            damping *= 4
        else:
            rounds = ROUNDS
        if time.perf_counter() >= deadline:
            break
    return Training(values, damping, rounds), scores


def _local_model(
    values: Floats, columns: Floats, signs: Floats, units: Floats, scores: Floats
) -> tuple[Floats, Floats]:
    """The Gauss–Newton curvature of the loss, and minus its gradient."""
    lines, output = _layers(values, len(columns) - 1)
    curvature, downhill = np.zeros((len(values), len(values))), np.zeros(len(values))
    for rows in blocks(len(signs)):
        active = units[:, rows]
        slopes = np.empty((len(values), active.shape[1]))
        through = output[1:, None] * (1 - active * active)
        first_layer = slopes[: lines.size].reshape(*lines.shape, active.shape[1])
        np.multiply(through[:, None], columns[:, rows], out=first_layer)
        slopes[lines.size], slopes[lines.size + 1 :] = 1.0, active
        wrong = sigmoid(-signs[rows] * scores[rows])
        downhill += slopes @ (signs[rows] * wrong)
        slopes *= np.sqrt(wrong * (1 - wrong))
        curvature += slopes @ slopes.T
    return curvature, downhill


def first_values(hidden: int, width: int, seed: int) -> Floats:
    """Lines that face evenly all round, so that no seed starts blind to a direction."""
    random = np.random.default_rng(seed)
    angles = (
        2 * np.pi * (random.random() + (np.arange(hidden) + random.random(hidden) / 2) / hidden)
    )
    lines = np.column_stack([random.uniform(0.3, 1.3, hidden), np.cos(angles), np.sin(angles)])
    return np.concatenate([lines[:, : width + 1].ravel(), random.normal(0, 0.1, hidden + 1)])


def _columns(inputs: Floats, scaling: Scaling) -> Floats:
    return np.ascontiguousarray(np.vstack([np.ones(len(inputs)), scaling.apply(inputs).T]))


def _layers(values: Floats, width: int) -> tuple[Floats, Floats]:
    hidden = len(values) // (width + 2)
    return values[: -hidden - 1].reshape(hidden, width + 1), values[-hidden - 1 :]


def _forward(values: Floats, columns: Floats) -> tuple[Floats, Floats]:
    lines, output = _layers(values, len(columns) - 1)
    units = np.tanh(lines @ columns)
    return units, output[0] + output[1:] @ units


def _objective(values: Floats, scores: Floats, signs: Floats, ridges: Floats) -> float:
    return float(log_loss(signs * scores).sum() + ridges @ values**2 / 2)
