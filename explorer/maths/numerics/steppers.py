"""Taking a stretch of descent steps.

A state is the weights followed by what the method remembers: nothing for plain descent, a velocity
for momentum, and two moments for Adam. Each function returns the state after every step.
"""

import math

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats, Indices

# Past this many numbers in a state, multiplying the steps' matrices costs more than looping.
SCAN_SIZE = 12
ADAM_MEAN, ADAM_SQUARE, ADAM_GUARD = 0.9, 0.999, 1e-8


def heavy_ball(
    bowl: Bowl, state: Floats, rates: Floats, batches: Indices | None, momentum: float
) -> Floats:
    """v ← momentum·v + gradient and w ← w − η·v. A state without v takes plain steps."""
    d = len(bowl.pull)
    if len(state) <= SCAN_SIZE:
        maps = _affine_maps(bowl, len(state), rates, batches, momentum)
        states = _scan(maps, np.append(state, 1.0))[1:, :-1]
        # A product of steps can overflow although the path does not, as when it rests at 0.
        lost = ~np.isfinite(states).all(axis=1)
        if not lost.any() or np.abs(states[: lost.argmax()]).max(initial=0.0) > 1e100:
            return states
    states = np.empty((len(rates), len(state)))
    weights, velocity = state[:d], state[d:]
    for t, rate in enumerate(rates.tolist()):
        direction = _gradient(bowl, weights, batches, t)
        if len(velocity):
            states[t, d:] = velocity = direction = momentum * velocity + direction
        states[t, :d] = weights = weights - rate * direction
    return states


def adam(bowl: Bowl, state: Floats, rates: Floats, batches: Indices | None, done: int) -> Floats:
    """Adam with its usual constants, after `done` earlier steps."""
    weights, means, squares = state.reshape(3, -1).tolist()
    times = np.arange(done + 1, done + len(rates) + 1)
    unbias = np.sqrt(1 - ADAM_SQUARE**times)
    rates, guards = rates * unbias / (1 - ADAM_MEAN**times), ADAM_GUARD * unbias
    states: list[float] = []
    # With a handful of weights, Python's own floats are several times quicker than arrays.
    for t, (rate, guard) in enumerate(zip(rates.tolist(), guards.tolist(), strict=True)):
        for j, slope in enumerate(_gradient(bowl, np.array(weights), batches, t).tolist()):
            means[j] = mean = ADAM_MEAN * means[j] + (1 - ADAM_MEAN) * slope
            squares[j] = square = ADAM_SQUARE * squares[j] + (1 - ADAM_SQUARE) * slope * slope
            weights[j] -= rate * mean / (math.sqrt(square) + guard)
        states += weights + means + squares
    return np.array(states).reshape(len(rates), -1)


def _gradient(bowl: Bowl, weights: Floats, batches: Indices | None, t: int) -> Floats:
    if batches is None:
        return bowl.gradient(weights)
    return bowl.batch_gradients(weights, batches[t : t + 1])[0]


def _affine_maps(
    bowl: Bowl, size: int, rates: Floats, batches: Indices | None, momentum: float
) -> Floats:
    """For each step, the matrix that takes (state, 1) to (next state, 1)."""
    d = len(bowl.pull)
    hessians, pulls = (bowl.hessian, bowl.pull) if batches is None else bowl.batch_bowls(batches)
    direction = np.zeros((*pulls.shape, size + 1))
    direction[..., :d], direction[..., -1] = hessians, -pulls
    maps = np.empty((len(rates), size + 1, size + 1))
    maps[:] = np.eye(size + 1)
    if size > d:
        direction[..., d:-1] = momentum * np.eye(d)
        maps[:, d:-1] = direction
    maps[:, :d] -= rates[:, None, None] * direction
    return maps


def _scan(maps: Floats, state: Floats) -> Floats:
    """The state and its image after each map in turn, by merging the maps in pairs."""
    states = np.empty((len(maps) + 1, len(state)))
    states[::2] = _scan(maps[1::2] @ maps[:-1:2], state) if len(maps) > 1 else state
    states[1::2] = np.einsum("tij,tj->ti", maps[::2], states[:-1:2])
    return states
