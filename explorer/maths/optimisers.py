"""The update rules of gradient descent, and the loop that applies them to any objective.

In each rule g is the gradient at the weights w, and η is the learning rate. SGD is no separate
rule: it takes g from a random batch of the points, in place of all of them.

The rules use only arithmetic, so they work on one float as well as on an array of weights.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, repeat
from typing import Protocol, TypeVar

import numpy as np

from explorer.maths.numerics.arrays import Floats, Indices

METHODS = ("plain", "momentum", "adam")

# Adam's usual constants, from Kingma and Ba (2015).
BETA_1 = 0.9
BETA_2 = 0.999
ADAM_EPSILON = 1e-8

Weights = TypeVar("Weights", float, Floats)
# The weights, then whatever else the optimiser remembers about each of them.
State = tuple[Weights, ...]


class Objective(Protocol[Weights]):
    """A loss to minimise, of any shape."""

    @property
    def weight_count(self) -> int: ...

    @property
    def point_count(self) -> int:
        """How many points a batch is drawn from."""

    def value(self, weights: Floats) -> Floats:
        """The loss on all the points, at each row of `weights`: (m, d) to (m,)."""

    def gradient(self, weights: Weights, batch: Indices | None = None) -> Weights:
        """The gradient on the points whose rows are in `batch`, or on all of them."""


class Optimiser(Protocol):
    @property
    def is_linear(self) -> bool:
        """Whether `update` is linear in the state and the gradient, and ignores t."""

    def first_state(self, weights: Floats) -> State[Floats]: ...

    def update(
        self, state: State[Weights], gradient: Weights, rate: float | Weights, t: int
    ) -> State[Weights]:
        """The state after step t, counting from 1."""


class GradientDescent:
    """w ← w − ηg"""

    is_linear = True

    def first_state(self, weights: Floats) -> State[Floats]:
        return (weights,)

    def update(
        self, state: State[Weights], gradient: Weights, rate: float | Weights, t: int
    ) -> State[Weights]:
        (weights,) = state
        return (weights - rate * gradient,)


@dataclass(frozen=True)
class Momentum:
    """v ← βv + g, then w ← w − ηv"""

    beta: float
    is_linear = True

    def first_state(self, weights: Floats) -> State[Floats]:
        return weights, np.zeros_like(weights)

    def update(
        self, state: State[Weights], gradient: Weights, rate: float | Weights, t: int
    ) -> State[Weights]:
        weights, velocity = state
        velocity = self.beta * velocity + gradient
        return weights - rate * velocity, velocity


class Adam:
    """w ← w − η·m̂ / (√v̂ + ε), where m̂ and v̂ are running means of g and of g²"""

    is_linear = False

    def first_state(self, weights: Floats) -> State[Floats]:
        return weights, np.zeros_like(weights), np.zeros_like(weights)

    def update(
        self, state: State[Weights], gradient: Weights, rate: float | Weights, t: int
    ) -> State[Weights]:
        weights, m, v = state
        m = BETA_1 * m + (1 - BETA_1) * gradient
        v = BETA_2 * v + (1 - BETA_2) * gradient * gradient
        # The means start at 0, and this corrects that bias.
        m_hat = m / (1 - BETA_1**t)
        v_hat = v / (1 - BETA_2**t)
        return weights - rate * m_hat / (v_hat**0.5 + ADAM_EPSILON), m, v


def optimiser_for(method: str, momentum: float) -> Optimiser:
    """The optimiser with one of the names in `METHODS`."""
    match method:
        case "plain":
            return GradientDescent()
        case "momentum":
            return Momentum(beta=momentum)
        case "adam":
            return Adam()
    raise ValueError(f"The method must be one of {', '.join(METHODS)}.")


def learning_rates(rate: float, steps: range, *, decay: bool) -> Floats:
    """η for each step t in `steps`: the same throughout, or η/√t with `decay`."""
    if decay:
        return rate / np.sqrt(np.arange(steps.start, steps.stop))
    return np.full(len(steps), rate)


@dataclass(frozen=True, eq=False)
class Schedule:
    """Some consecutive steps. Iterating gives each one's number t, learning rate and batch."""

    first_step: int
    rates: Floats  # (steps,)
    batches: Indices | None = None  # (steps, batch size), or None to use all the points

    def __iter__(self) -> Iterator[tuple[int, float, Indices | None]]:
        batches = repeat(None) if self.batches is None else self.batches
        return zip(count(self.first_step), self.rates.tolist(), batches, strict=False)


def take_steps(
    objective: Objective[Weights], optimiser: Optimiser, state: State[Weights], schedule: Schedule
) -> tuple[Floats, State[Weights]]:
    """The weights after each step, one row per step, and the last state."""
    path = []
    for t, rate, batch in schedule:
        gradient = objective.gradient(state[0], batch)
        state = optimiser.update(state, gradient, rate, t)
        path.append(state[0])
    return np.array(path), state
