"""Gradient descent on a bowl: plain, with momentum or by Adam, on all points or on batches."""

import math
import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.maths.bowl import Bowl
from explorer.maths.numerics.arrays import Floats, Indices
from explorer.maths.numerics.overflow import finite
from explorer.maths.numerics.steppers import adam, heavy_ball

METHODS = ("plain", "momentum", "adam")
BLOW_UP = 1e6
STRETCH = 1024


@dataclass(frozen=True)
class Draws:
    """SGD's batches. Each stretch of steps has its own stream, so none needs to be stored."""

    seed: int
    n: int
    size: int

    @property
    def stretch(self) -> int:
        return max(1, min(STRETCH, 65_536 // self.size))

    def following(self, t: int, count: int) -> Indices:
        """The batches of `count` steps from step t on, all within one stretch."""
        number, skipped = divmod(t, self.stretch)
        stream = np.random.default_rng([self.seed, number])
        return stream.integers(self.n, size=(skipped + count, self.size))[skipped:]


@dataclass(frozen=True, eq=False)
class Run:
    """The iterates w₀ … w_T, a row each, and the loss on all points at each of them."""

    path: Floats
    losses: Floats
    diverged: bool
    paused: bool
    progress: float
    n: int
    draws: Draws | None
    state: Floats

    @cached_property
    def average(self) -> Floats:
        """Row t is the mean of w₁ … w_t, and row 0 is w₀."""
        average = self.path.copy()
        np.cumsum(self.path[1:], axis=0, out=average[1:])
        average[1:] /= np.arange(1, len(average))[:, None]
        return average

    @property
    def weights(self) -> Floats:
        """The answer: the last iterate, or the average for SGD."""
        return (self.path if self.draws is None else self.average)[-1]

    def batch_at(self, t: int) -> Indices:
        """The rows used for the step from w_t to the next iterate: all of them, without a batch."""
        return np.arange(self.n) if self.draws is None else self.draws.following(t, 1)[0]


@np.errstate(all="ignore")
def descend(
    bowl: Bowl,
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
) -> Run:
    """Walk downhill from `start`. A `batch` size makes it SGD, and `decay` makes the step η/√t.

    After `seconds` the run comes back paused. Pass it as `resume`, with the same problem, to go on.
    """
    deadline = time.perf_counter() + seconds
    start = np.asarray(start, dtype=float)
    n, d = bowl.design.shape
    _check(bowl, start, step, steps, method, batch, seed)
    draws = None if batch is None else Draws(seed, n, batch)
    if resume is not None and resume.paused:
        paths, losses, state = [resume.path], [resume.losses], resume.state
    else:
        paths, losses = [start[None]], [finite(bowl.value(start[None]))]
        state = np.concatenate([start, np.zeros(d * METHODS.index(method))])
    # From a perfect start any jitter is a millionfold, so the loss must also pass that of w = 0.
    ceiling = max(BLOW_UP * float(losses[0][0]), float(bowl.value(np.zeros(d)))) or math.inf

    done, blown = len(paths[0]) - 1, False
    while done < steps and not blown:
        count = min(steps - done, STRETCH if draws is None else draws.stretch)
        rates = step_sizes(step, done, count, decay)
        batches = None if draws is None else draws.following(done, count)
        if method == "adam":
            states = adam(bowl, state, rates, batches, done)
        else:
            states = heavy_ball(bowl, state, rates, batches, momentum)
        values = bowl.value(states[:, :d])
        kept, blown = until_blown(values, ceiling)
        paths.append(states[:kept, :d].copy())
        losses.append(values[:kept])
        state, done = states[-1].copy(), done + count
        if time.perf_counter() >= deadline:
            break

    constant_gd = method == "plain" and batch is None and not decay
    # The limit itself is rounded, and a step that equals it only cycles.
    diverged = blown or (constant_gd and step > bowl.step_limit * (1 + 1e-12))
    paused = done < steps and not blown
    progress = done / steps if paused else 1.0
    path = np.concatenate(paths)
    return Run(path, np.concatenate(losses), diverged, paused, progress, n, draws, state)


def step_sizes(step: float, done: int, count: int, decay: bool) -> Floats:
    """η for each of the `count` steps that follow `done` earlier ones."""
    return step / np.sqrt(np.arange(done + 1, done + count + 1)) if decay else np.full(count, step)


def until_blown(losses: Floats, ceiling: float) -> tuple[int, bool]:
    """How many iterates to keep, and whether the loss passed the ceiling or overflowed."""
    usable = np.abs(losses) < 1e300
    beyond = ~usable | (losses > ceiling)
    if not beyond.any():
        return len(losses), False
    first = int(beyond.argmax())
    return first + int(usable[first]), True


def _check(
    bowl: Bowl, start: Floats, step: float, steps: int, method: str, batch: int | None, seed: int
) -> None:
    if method not in METHODS:
        raise ValueError(f"The method must be one of {', '.join(METHODS)}.")
    if start.shape != bowl.pull.shape:
        raise ValueError(f"The start needs one number for each weight: {len(bowl.pull)} in all.")
    if not 0 <= step < math.inf or steps < 0 or seed < 0:
        raise ValueError("The step size, the number of steps and the seed cannot be negative.")
    if batch is not None and (batch < 1 or not len(bowl.targets)):
        raise ValueError("A batch needs at least one point.")
