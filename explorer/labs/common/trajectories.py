"""Paths through weight space, which every view draws alike."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from explorer.core.figures import Curve, Dots, Mark
from explorer.core.roles import Role
from explorer.maths.numerics.arrays import Floats

ScalarT = TypeVar("ScalarT", bound=np.generic)

_MAX_DRAWN_STEPS = 300  # keeps a long run quick to draw
_MAX_STEP_DOTS = 20  # only the first steps are long enough to tell apart
_MIN_DOT_SPACING = 0.06  # as a share of those steps' extent; closer dots would smear
_MAX_SMALL_DOTS = 100  # without these, many short steps would look like one long one
_MIN_SMALL_DOT_SPACING = 0.006
_SMALL_DOT_SIZE = np.array([0.01, 0.018])  # as shares of a view, which is usually wide


@dataclass(frozen=True, eq=False)
class Trajectory:
    """The weights at each step up to the playhead."""

    role: Role
    name: str
    path: Floats  # (steps + 1, d)
    detail: str = ""  # follows the name where the path itself is drawn

    @property
    def legend(self) -> str:
        return f"{self.name} ({self.detail})" if self.detail else self.name

    @property
    def current(self) -> Floats:
        return self.path[-1]


def thin_steps(path: NDArray[ScalarT]) -> NDArray[ScalarT]:
    """The rows worth drawing: every early step, since those move most, and some later ones."""
    if len(path) <= _MAX_DRAWN_STEPS:
        return path
    half = _MAX_DRAWN_STEPS // 2
    early = path[:half]
    late = path[half:-1]
    # A fixed stride holds still as the path grows. An even one would see one side of a bounce.
    stride = math.ceil(len(late) / (half - 1))
    if stride % 2 == 0:
        stride += 1
    return np.concatenate([early, late[::stride], path[-1:]])


def trajectory_marks(
    trajectory: Trajectory, positions: Floats, view_size: Floats | None = None
) -> Iterator[Mark]:
    """A line through its positions in some view, with dots on the steps: small where they crowd.

    Given the view's width and height, dots that would pile up in it are left out.
    """
    role = trajectory.role
    if len(positions) > 1:
        yield Curve(positions, role, width=0.66, legend=trajectory.legend, is_fit=True)
        crowded = _spaced_steps(positions, _MAX_SMALL_DOTS, _MIN_SMALL_DOT_SPACING)
        if view_size is not None:
            crowded = _apart(crowded, view_size)
        yield Dots(crowded, role, size=0.42, stays_small=True)
        yield Dots(_spaced_steps(positions, _MAX_STEP_DOTS, _MIN_DOT_SPACING), role, size=0.45)
    yield Dots(positions[-1:], role, size=1.1)


def _spaced_steps(positions: Floats, count: int, min_spacing: float) -> Floats:
    """Of the first steps, where those start that cover more than this share of their extent."""
    early = positions[: count + 1]
    moves = np.abs(np.diff(early, axis=0)) / np.ptp(early, axis=0)
    spacings = np.fmax.reduce(moves, axis=1)  # fmax skips the NaN of an axis with no extent
    return early[:-1][spacings > min_spacing]


def _apart(positions: Floats, view_size: Floats) -> Floats:
    """The rims of piled dots would rub out the path. Early ones win, so they hold still in play."""
    xs, ys = (positions / (_SMALL_DOT_SIZE * view_size)).T
    overlaps = np.hypot(xs[:, None] - xs, ys[:, None] - ys) < 1
    is_covered = np.zeros(len(positions), dtype=bool)
    kept = []
    for row, neighbours in enumerate(overlaps):
        if not is_covered[row]:
            kept.append(row)
            is_covered |= neighbours
    return positions[kept]
