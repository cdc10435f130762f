"""A small neural network, and the objective that training lowers.

    hidden units  hⱼ = g(bⱼ + wⱼ·x), where the activation g is tanh or ReLU
    score         f = c + Σ uⱼhⱼ
    objective     Σ log(1 + exp(−y·f)) + (λ/2)·(‖w‖² + ‖u‖²)

The inputs x are standardised, and the biases b and c are not penalised. One flat array of
parameters holds each hidden unit's bias and input weights, then the output's bias and weights.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.maths.activations import Activation, activation_named
from explorer.maths.features import Scaling
from explorer.maths.log_loss import checked_signs, log_loss, log_loss_slopes
from explorer.maths.numerics.arrays import Floats, Indices, ReadOnlyArrays
from explorer.maths.numerics.qr import blocks

# In standard deviations: each unit's line starts among the points. A ReLU that was on at nearly
# every point would be a straight line, with no slope towards a bend.
_FIRST_BIASES = {"tanh": (0.3, 1.3), "relu": (-0.5, 0.5)}
_FIRST_OUTPUT_SPREAD = 0.1  # small, so that the first scores are near 0
_BLOCK_OUTPUTS = 65_536  # units' outputs are worked out in blocks, which stay in the cache
_MAX_SINGLE = 1e30  # two of these add up without overflow in single precision


@dataclass(frozen=True, eq=False)
class NeuralNetwork(ReadOnlyArrays):
    """The network with one set of parameters. It takes inputs that are not yet standardised."""

    parameters: Floats
    activation: Activation
    scaling: Scaling

    @property
    def layers(self) -> tuple[Floats, Floats]:
        """The hidden layer (hidden, 1 + width) and the output layer (1 + hidden,), bias first."""
        return _layers(self.parameters, width=len(self.scaling.centre))

    @property
    def hidden_lines(self) -> Floats:
        """Each unit's bias and weights, in the units of the inputs: (hidden, 1 + width)."""
        hidden_layer, _ = self.layers
        slopes = hidden_layer[:, 1:] / self.scaling.spread
        return np.column_stack([hidden_layer[:, 0] - slopes @ self.scaling.centre, slopes])

    def decision(self, inputs: Floats) -> Floats:
        """The (m,) scores of inputs of shape (m, width)."""
        _, scores = _forward(self.parameters, _input_layer(inputs, self.scaling), self.activation)
        return scores

    def unit_grid(self, unit: int, xs: Floats, ys: Floats) -> Floats:
        """A hidden unit's outputs, (len(ys), len(xs)). Single precision is enough for pixels."""
        hidden_layer, _ = self.layers
        bias, x_weight, y_weight = hidden_layer[unit]
        xs, ys = self.scaling.apply_to_axes(xs, ys)
        x_terms = _single_precision(bias + x_weight * xs)
        y_terms = _single_precision(y_weight * ys)
        return self.activation.output(x_terms + y_terms[:, None])

    def decision_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Scores with shape (len(ys), len(xs)), in single precision."""
        _, output_layer = self.layers
        scores = np.full((len(ys), len(xs)), output_layer[0], dtype=np.float32)
        for unit, weight in enumerate(output_layer[1:].tolist()):
            scores += weight * self.unit_grid(unit, xs, ys)
        return scores


@dataclass(frozen=True, eq=False)
class ForwardPass:
    units: Floats  # (hidden, n)
    scores: Floats  # (n,)
    loss: float  # Σ log-loss
    value: float  # of the objective


@dataclass(frozen=True, eq=False)
class NetworkObjective:
    input_layer: Floats  # (1 + width, n)
    signs: Floats
    ridges: Floats  # λ for each weight, and 0 for each bias
    activation: Activation
    scaling: Scaling

    @classmethod
    def of(
        cls, inputs: Floats, signs: Floats, hidden: int, ridge: float, activation: str = "tanh"
    ) -> NetworkObjective:
        """For `hidden` units, on inputs of shape (n, width) and n signs of ±1."""
        if hidden < 1 or not 0 <= ridge < math.inf:
            raise ValueError(
                "A network needs at least one hidden unit, and a ridge λ of 0 or more."
            )
        inputs = np.asarray(inputs, dtype=float)
        scaling = Scaling.of(inputs)
        return cls(
            input_layer=_input_layer(inputs, scaling),
            signs=checked_signs(signs, len(inputs)),
            ridges=_ridges(hidden, inputs.shape[1], ridge),
            activation=activation_named(activation),
            scaling=scaling,
        )

    @property
    def weight_count(self) -> int:
        return len(self.ridges)

    @property
    def point_count(self) -> int:
        return len(self.signs)

    def network(self, parameters: Floats) -> NeuralNetwork:
        return NeuralNetwork(parameters, self.activation, self.scaling)

    def at(self, parameters: Floats) -> ForwardPass:
        units, scores = _forward(parameters, self.input_layer, self.activation)
        loss = float(log_loss(self.signs * scores).sum())
        return ForwardPass(units, scores, loss, loss + float(self.ridges @ parameters**2 / 2))

    def value(self, weights: Floats) -> Floats:
        """The objective at each row of parameters: (m, d) to (m,)."""
        hidden_layers, output_layers = _layers(weights.T, width=len(self.input_layer) - 1)
        rows_per_block = max(1, _BLOCK_OUTPUTS // (len(hidden_layers) * self.point_count))
        losses = np.empty(len(weights))
        for rows in blocks(len(weights), rows_per_block):
            lines = np.moveaxis(hidden_layers[..., rows], -1, 0)  # (rows, hidden, 1 + width)
            outputs = output_layers.T[rows, None]  # (rows, 1, 1 + hidden)
            units = self.activation.output(np.ascontiguousarray(lines) @ self.input_layer)
            scores = outputs[..., :1] + outputs[..., 1:] @ units
            losses[rows] = log_loss(self.signs * scores[:, 0]).sum(axis=1)
        return losses + weights**2 @ self.ridges / 2

    def gradient(self, weights: Floats, batch: Indices | None = None) -> Floats:
        """By backpropagation. A batch of k points estimates the loss as n/k times its own."""
        input_layer = self.input_layer if batch is None else self.input_layer.take(batch, axis=1)
        signs = self.signs if batch is None else self.signs.take(batch)
        hidden_layer, output_layer = _layers(weights, width=len(input_layer) - 1)
        output_weights = output_layer[1:]
        # `dot` starts sooner than `@`, which counts in a run of thousands of small steps.
        units = self.activation.output(hidden_layer.dot(input_layer))
        scores = output_weights.dot(units) + output_layer[0]

        # The log-loss has the slope (tanh(f/2) − y)/2, in which nothing overflows.
        by_score = (np.tanh(scores / 2) - signs) * (self.point_count / len(signs) / 2)
        by_line = self.activation.slope(units).dot((input_layer * by_score).T)
        by_hidden_layer = output_weights[:, None] * by_line
        by_bias = by_score.sum(keepdims=True)
        by_weights = np.concatenate([by_hidden_layer.ravel(), by_bias, units.dot(by_score)])
        return by_weights + self.ridges * weights

    def gradient_and_curvature(
        self, parameters: Floats, current: ForwardPass
    ) -> tuple[Floats, Floats]:
        """The objective's gradient, and the Gauss–Newton Hessian of the loss alone."""
        errors, curvatures = log_loss_slopes(self.signs * current.scores)
        scales = np.sqrt(curvatures)  # never 0
        residuals = self.signs * errors / scales
        gradient = self.ridges * parameters
        curvature = np.zeros((len(parameters), len(parameters)))
        for rows in blocks(len(self.signs)):
            jacobian = self._scaled_jacobian(parameters, current.units, scales, rows)
            gradient -= jacobian @ residuals[rows]
            curvature += jacobian @ jacobian.T
        return gradient, curvature

    def _scaled_jacobian(
        self, parameters: Floats, units: Floats, scales: Floats, rows: slice
    ) -> Floats:
        """The derivatives of some points' scores, each times its scale: (parameters, points)."""
        input_layer = self.input_layer[:, rows] * scales[rows]
        width = len(input_layer) - 1
        _, output_layer = _layers(parameters, width)
        jacobian = np.empty((len(parameters), input_layer.shape[1]))
        by_hidden_layer, by_output_layer = _layers(jacobian, width)
        by_output_layer[0] = scales[rows]
        np.multiply(units[:, rows], scales[rows], out=by_output_layer[1:])
        by_unit_input = output_layer[1:, None] * self.activation.slope(units[:, rows])
        np.multiply(by_unit_input[:, None], input_layer, out=by_hidden_layer)
        return jacobian


def _forward(
    parameters: Floats, input_layer: Floats, activation: Activation
) -> tuple[Floats, Floats]:
    """The hidden units' outputs (hidden, n), and the scores (n,)."""
    hidden_layer, output_layer = _layers(parameters, width=len(input_layer) - 1)
    units = activation.output(hidden_layer @ input_layer)
    return units, output_layer[0] + output_layer[1:] @ units


def initial_parameters(
    hidden: int, width: int, seed: int, activation: str = "tanh", *, used: int = 2
) -> Floats:
    """Random weights whose lines face evenly all round, so no seed starts blind to a direction.

    Only the first `used` inputs get weights. Those of an input that is always 0 then stay at 0.
    """
    random = np.random.default_rng(seed)
    first_turn = random.random()
    turns = first_turn + (np.arange(hidden) + random.random(hidden) / 2) / hidden
    angles = 2 * np.pi * turns
    biases = random.uniform(*_FIRST_BIASES[activation], hidden)
    hidden_layer = np.column_stack([biases, np.cos(angles), np.sin(angles)])[:, : width + 1]
    hidden_layer[:, 1 + used :] = 0.0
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
