"""Gradient descent and SGD: minimise a loss L(w) by stepping against its gradient.

    GD    w ← w − η·∇L(w)
    SGD   the same, with the gradient of a few points that are drawn afresh at each step

GD's answer is its last iterate. SGD's iterates keep jittering, so its answer is their average.

`optimisers.py` has the update rules and their loop. This file makes a whole run of them, which
draws the batches, stops if the loss blows up, and can pause.
"""

import math
import time
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats, Indices, ReadOnlyArrays, read_only
from explorer.maths.numerics.fast_steps import take_steps_quickly
from explorer.maths.numerics.overflow import finite
from explorer.maths.optimisers import Objective, Schedule, State, learning_rates, optimiser_for

BLOW_UP_FACTOR = 1e6  # a run has diverged once its loss has grown this many times
_MAX_LOSS = 1e300  # a loss nearer than this to overflow is not recorded
_STEP_LIMIT_ROUNDING = 1e-12  # the limit itself is rounded, and a step that equals it only cycles

# Steps are taken a stretch at a time. Longer ones are quicker, but delay a pause and take memory.
# SGD's draws depend on both numbers, so changing either changes every seeded run.
MAX_STRETCH = 1024
_MAX_DRAWS_PER_STRETCH = 65_536


@dataclass(frozen=True)
class BatchSampler:
    """Draws random rows for SGD: for each step, `size` of the points, with replacement.

    Each stretch of steps has its own random stream, so any batch can be drawn again later.
    """

    seed: int
    point_count: int
    size: int

    @property
    def stretch(self) -> int:
        """The number of steps that share a stream."""
        return max(1, min(MAX_STRETCH, _MAX_DRAWS_PER_STRETCH // self.size))

    def batches(self, steps_done: int, count: int) -> Indices:
        """The rows for the next `count` steps, which must be in one stretch: (count, size)."""
        stretch_number, skipped = divmod(steps_done, self.stretch)
        stream = np.random.default_rng([self.seed, stretch_number])
        return stream.integers(self.point_count, size=(skipped + count, self.size))[skipped:]


@dataclass(frozen=True, eq=False)
class Run(ReadOnlyArrays):
    """T steps of descent on d weights."""

    path: Floats  # the iterates w₀ … w_T: (T + 1, d)
    objective: Objective[Floats]
    diverged: bool
    paused: bool
    progress: float  # from 0 to 1
    sampler: BatchSampler | None  # None unless it is SGD
    state: State[Floats]  # the optimiser's, for a paused run to go on from

    @property
    def point_count(self) -> int:
        return self.objective.point_count

    @cached_property
    @np.errstate(all="ignore")
    def losses(self) -> Floats:
        """The loss on all the points at each iterate: (T + 1,)."""
        return read_only(self.objective.value(self.path))

    @cached_property
    def average(self) -> Floats:
        """Row t is the mean of w₁ … w_t, and row 0 is w₀."""
        average = self.path.copy()
        np.cumsum(self.path[1:], axis=0, out=average[1:])
        average[1:] /= np.arange(1, len(average))[:, None]
        return read_only(average)

    @property
    def weights(self) -> Floats:
        """The answer: the last iterate, or the average for SGD."""
        return self.path[-1] if self.sampler is None else self.average[-1]

    def until(self, step: int) -> "Run":
        """The first steps alone, to look at. Such a run cannot be resumed."""
        if step >= len(self.path) - 1:
            return self
        return replace(self, path=self.path[: step + 1], diverged=False, paused=False, state=())

    def batch_at(self, t: int) -> Indices:
        """The rows used for the step from w_t to the next iterate: all of them, without a batch."""
        if self.sampler is None:
            return np.arange(self.point_count)
        return self.sampler.batches(t, count=1)[0]


@np.errstate(all="ignore")
def descend(
    bowl: Objective[Floats],
    start: Floats,
    step: float,
    steps: int,
    *,
    method: str = "plain",
    batch: int | None = None,
    decay: bool = False,
    momentum: float = 0.9,
    seed: int = 0,
    resume: Run | None = None,
    seconds: float = math.inf,
    stretch: int = MAX_STRETCH,
) -> Run:
    """Take `steps` steps from the weights `start`, with the learning rate η = `step`.

    `bowl` is a `Bowl` or any other objective. A `batch` size makes it SGD, and `decay` makes the
    rate η/√t. After `seconds` the run comes back paused: pass it as `resume`, with the same
    problem, to go on. It can pause after every `stretch` steps.
    """
    deadline = time.perf_counter() + seconds
    start = np.asarray(start, dtype=float)
    optimiser = optimiser_for(method, momentum)
    _check_arguments(bowl, start, step, steps, batch, seed)
    sampler = None if batch is None else BatchSampler(seed, bowl.point_count, batch)

    if resume is not None and resume.paused:
        history = _History(bowl, resume.path)
        state = resume.state
    else:
        history = _History(bowl, start[None])
        state = optimiser.first_state(start)

    while history.steps < steps and not history.blew_up:
        last_step = min(steps, history.steps + stretch)
        schedule = _next_stretch(history.steps, last_step, step, sampler, decay=decay)
        # `optimisers.take_steps` is the plain loop that gives the same steps: read that one.
        path, state = take_steps_quickly(bowl, optimiser, state, schedule)
        history.record(path)
        if time.perf_counter() >= deadline:
            break

    is_constant_gd = method == "plain" and batch is None and not decay
    paused = history.steps < steps and not history.blew_up
    return Run(
        path=np.concatenate(history.paths),
        objective=bowl,
        diverged=history.blew_up or (is_constant_gd and _exceeds_step_limit(bowl, step)),
        paused=paused,
        progress=history.steps / steps if paused else 1.0,
        sampler=sampler,
        state=tuple(read_only(part) for part in state),
    )


def _next_stretch(
    steps_done: int, steps: int, rate: float, sampler: BatchSampler | None, *, decay: bool
) -> Schedule:
    """The learning rates and batches of the steps that come next."""
    count = steps - steps_done
    if sampler is not None:
        count = min(count, sampler.stretch - steps_done % sampler.stretch)
    first_step = steps_done + 1
    rates = learning_rates(rate, range(first_step, first_step + count), decay=decay)
    batches = None if sampler is None else sampler.batches(steps_done, count)
    return Schedule(first_step, rates, batches)


class _History:
    """The iterates so far, in pieces. It ends where the loss blows up."""

    def __init__(self, objective: Objective[Floats], path: Floats) -> None:
        self.paths = [path]
        self.steps = len(path) - 1
        self.blew_up = False
        self._objective = objective
        # From a perfect start any jitter is a millionfold, so the loss must also pass that at 0.
        start_and_zero = np.array([path[0], np.zeros_like(path[0])])
        first_loss, loss_at_zero = objective.value(start_and_zero)
        finite(first_loss)
        self._ceiling = max(BLOW_UP_FACTOR * abs(first_loss), loss_at_zero) or math.inf

    def record(self, path: Floats) -> None:
        count = len(path)
        # A bowl's loss costs nothing. Any other takes a pass over the points, so the last speaks
        # for the rest unless it has blown up.
        if isinstance(self._objective, Bowl) or self._find_blow_up(path[-1:])[1]:
            count, self.blew_up = self._find_blow_up(path)
        self.paths.append(path[:count].copy())
        self.steps += count

    def _find_blow_up(self, path: Floats) -> tuple[int, bool]:
        return find_blow_up(self._objective.value(path), self._ceiling)


def find_blow_up(losses: Floats, ceiling: float) -> tuple[int, bool]:
    """How many iterates to keep, and whether the loss passed the ceiling or overflowed.

    The first iterate above the ceiling is kept, unless its loss is too large to work with.
    """
    usable = np.abs(losses) < _MAX_LOSS
    too_high = ~usable | (losses > ceiling)
    if not too_high.any():
        return len(losses), False
    first = int(too_high.argmax())
    return (first + 1 if usable[first] else first), True


def _exceeds_step_limit(objective: Objective[Floats], rate: float) -> bool:
    """Whether GD is sure to diverge at this constant rate, which only a quadratic loss can tell."""
    return isinstance(objective, Bowl) and rate > objective.step_limit * (1 + _STEP_LIMIT_ROUNDING)


def _check_arguments(
    objective: Objective[Floats],
    start: Floats,
    rate: float,
    steps: int,
    batch: int | None,
    seed: int,
) -> None:
    weight_count = objective.weight_count
    if start.shape != (weight_count,):
        raise ValueError(f"The start needs one number for each weight: {weight_count} in all.")
    if not 0 <= rate < math.inf or steps < 0 or seed < 0:
        raise ValueError("The step size, the number of steps and the seed cannot be negative.")
    if batch is not None and (batch < 1 or not objective.point_count):
        raise ValueError("A batch needs at least one point.")
