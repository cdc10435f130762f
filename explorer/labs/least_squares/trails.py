"""Paths of weights, which every view draws alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core.figures import Curve, Dots, Mark
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.maths.numerics.arrays import Floats

_MOST_STEPS = 300
_MOST_DOTS = 20


@dataclass(frozen=True, eq=False)
class Trail:
    """Weights so far, a row a step, as the linked views all draw them."""

    role: Role
    name: str
    path: Floats

    @property
    def now(self) -> Floats:
        return self.path[-1]


def early_steps(path: NDArray[Any]) -> NDArray[Any]:
    """Every early step, where the action is, and a sample of the later ones."""
    if len(path) <= _MOST_STEPS:
        return path
    half = _MOST_STEPS // 2
    return np.concatenate(
        [path[:half], path[half:][marks.evenly_spaced_rows(len(path) - half, half)]]
    )


def trail_marks(trail: Trail, at: Floats) -> Iterator[Mark]:
    if len(at) > 1:
        yield Curve(at, trail.role, width=0.66, legend=trail.name, is_fit=True)
        early = at[: _MOST_DOTS + 1]
        strides = np.fmax.reduce(np.abs(np.diff(early, axis=0)) / np.ptp(early, axis=0), axis=1)
        yield Dots(early[:-1][strides > 0.06], trail.role, size=0.45)  # closer ones would smear
    yield Dots(at[-1:], trail.role, size=1.1)
