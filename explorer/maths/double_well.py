"""Descent on L(w) = w⁴ − 3w² + w, which is not convex: the start decides the valley."""

from dataclasses import dataclass

import numpy as np

from explorer.maths.descent import BLOW_UP_FACTOR, find_blow_up
from explorer.maths.numerics.arrays import Floats, Indices, ReadOnlyArrays
from explorer.maths.numerics.overflow import finite
from explorer.maths.optimisers import GradientDescent, Schedule, Weights, learning_rates, take_steps


def two_valleys(w: Weights) -> Weights:
    """L(w), for one w or an array of them."""
    return w * w * (w * w - 3) + w


def valley_bottoms() -> Floats:
    """The global minimum and the other local one: the outer roots of L'(w) = 4w³ − 6w + 1."""
    return np.sort(np.roots([4, 0, -6, 1]).real)[[0, 2]]


class TwoValleys:
    """L as an objective. It has one weight, and no points to draw batches from."""

    weight_count = 1
    point_count = 0

    def value(self, weights: Floats) -> Floats:
        return two_valleys(weights[:, 0])

    def gradient(self, weights: Weights, batch: Indices | None = None) -> Weights:
        return weights * (4 * weights * weights - 6) + 1


@dataclass(frozen=True, eq=False)
class ValleyRun(ReadOnlyArrays):
    path: Floats  # the iterates w₀ … w_T: (T + 1, 1)
    losses: Floats  # (T + 1,)
    diverged: bool


@np.errstate(all="ignore")
def descend_valleys(start: float, step: float, steps: int, decay: bool = False) -> ValleyRun:
    """Plain gradient descent from w = `start`, with the learning rate η = `step`, or η/√t."""
    objective = TwoValleys()
    schedule = Schedule(1, learning_rates(step, range(1, steps + 1), decay=decay))
    # One float steps many times faster than an array that holds one.
    iterates, _ = take_steps(objective, GradientDescent(), (float(start),), schedule)
    path = np.append(start, iterates)[:, None]
    losses = objective.value(path)

    # This loss passes through 0, so its growth is measured from at least 1.
    ceiling = BLOW_UP_FACTOR * max(float(np.abs(finite(losses[0]))), 1.0)
    count, blew_up = find_blow_up(losses[1:], ceiling)
    return ValleyRun(path[: count + 1], losses[: count + 1], diverged=blew_up)
