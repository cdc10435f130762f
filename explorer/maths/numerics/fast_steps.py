"""Quicker ways to take the steps of `take_steps`, with the same update rules.

A Python loop over small arrays is too slow for 10,000 steps to follow the mouse. On a quadratic
loss, a linear rule makes each step an affine map of the state, and a prefix scan composes such maps
in a few large array operations. Other rules are quicker on Python's own floats.
"""

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.qr import blocks
from explorer.maths.optimisers import Objective, Optimiser, Schedule, State, take_steps

# Past this many numbers in a state, multiplying the steps' matrices costs more than looping.
MAX_SCAN_SIZE = 12
# Past this many weights, one update of an array is quicker than an update of each float.
_MAX_FLOAT_WEIGHTS = 12
_BLOCK_NUMBERS = 16_384  # maps are built in blocks, so that temporary arrays stay in the cache
_BLOWN_UP = 1e100  # a path that gets this far overflows by itself


def take_steps_quickly(
    objective: Objective[Floats], optimiser: Optimiser, state: State[Floats], schedule: Schedule
) -> tuple[Floats, State[Floats]]:
    """What `take_steps` returns, up to rounding, by the quickest way that applies."""
    weight_count = objective.weight_count
    state_size = len(state) * weight_count
    if isinstance(objective, Bowl) and optimiser.is_linear and state_size <= MAX_SCAN_SIZE:
        maps = _affine_maps(objective, optimiser, len(state), schedule)
        states = _prefix_scan(maps, np.concatenate([*state, [1.0]]))[1:, :-1]
        if not _only_the_maps_overflowed(states):
            last_state = states[-1].reshape(len(state), weight_count).copy()
            return states[:, :weight_count], tuple(last_state)
    if not optimiser.is_linear and weight_count <= _MAX_FLOAT_WEIGHTS:
        return _take_steps_on_floats(objective, optimiser, state, schedule)
    return take_steps(objective, optimiser, state, schedule)


def _affine_maps(bowl: Bowl, optimiser: Optimiser, part_count: int, schedule: Schedule) -> Floats:
    """For each step, the matrix that takes z = (state, 1) to the next z: (steps, size, size).

    Each part of the state is a matrix times z, and so is the gradient, Hw − pull. The update rule
    is linear, so applying it to those matrices gives the matrices of the next state.
    """
    d = bowl.weight_count
    size = part_count * d + 1
    identity = np.eye(size)
    state = tuple(identity[:-1].reshape(part_count, d, size))

    if schedule.batches is None:
        hessians = bowl.hessian
        pulls = bowl.pull
    else:
        hessians, pulls = bowl.batch_bowls(schedule.batches)
    gradient = np.zeros((*pulls.shape, size))
    gradient[..., :d] = hessians
    gradient[..., -1] = -pulls

    rates = schedule.rates
    if schedule.batches is None and (rates == rates[0]).all():
        rates = rates[:1]  # every step has the same map
    gradients = np.broadcast_to(gradient, (len(rates), d, size))
    maps = np.empty((len(rates), size, size))
    for steps in blocks(len(rates), _BLOCK_NUMBERS // size**2):
        block_rates = rates[steps, None, None]
        next_state = optimiser.update(state, gradients[steps], block_rates, schedule.first_step)
        for index, part in enumerate(next_state):
            maps[steps, index * d : (index + 1) * d] = part
    maps[:, -1] = identity[-1]
    return np.broadcast_to(maps, (len(schedule.rates), size, size))


def _prefix_scan(maps: Floats, start: Floats) -> Floats:
    """`start` and its image after each map in turn: (len(maps) + 1, size).

    Merging the maps in pairs gives every second state from a problem of half the length.
    """
    states = np.empty((len(maps) + 1, len(start)))
    if len(maps) > 1:
        states[::2] = _prefix_scan(maps[1::2] @ maps[:-1:2], start)
    else:
        states[0] = start
    states[1::2] = np.einsum("tij,tj->ti", maps[::2], states[:-1:2])
    return states


def _only_the_maps_overflowed(states: Floats) -> bool:
    """Whether a product of steps overflowed although the path did not, as when it rests at 0."""
    is_finite = np.isfinite(states)
    if is_finite.all():
        return False
    first_overflow = is_finite.all(axis=1).argmin()
    return bool(np.abs(states[:first_overflow]).max(initial=0.0) <= _BLOWN_UP)


def _take_steps_on_floats(
    objective: Objective[Floats], optimiser: Optimiser, state: State[Floats], schedule: Schedule
) -> tuple[Floats, State[Floats]]:
    """Update each weight by itself, which the rules allow because none of them mixes weights."""
    weights = state[0].copy()
    state_by_weight: list[State[float]] = np.transpose(state).tolist()
    path: list[float] = []
    for t, rate, batch in schedule:
        for j, slope in enumerate(objective.gradient(weights, batch).tolist()):
            weight_state = optimiser.update(state_by_weight[j], slope, rate, t)
            state_by_weight[j] = weight_state
            weights[j] = weight_state[0]
            path.append(weight_state[0])
    return np.reshape(path, (-1, len(weights))), tuple(np.transpose(state_by_weight))
