"""Descent on w⁴ − 3w² + w, a function that is not convex: the start decides the valley."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from explorer.maths.descent import BLOW_UP, step_sizes, until_blown
from explorer.maths.numerics.arrays import Floats
from explorer.maths.numerics.overflow import finite

Weight = TypeVar("Weight", float, Floats)


@dataclass(frozen=True, eq=False)
class ValleyRun:
    path: Floats
    losses: Floats
    diverged: bool


def two_valleys(w: Weight) -> Weight:
    return w * w * (w * w - 3) + w


def two_valleys_slope(w: Weight) -> Weight:
    return w * (4 * w * w - 6) + 1


@np.errstate(all="ignore")
def descend_valleys(start: float, step: float, steps: int, decay: bool = False) -> ValleyRun:
    iterates = [float(start)]
    for rate in step_sizes(step, 0, steps, decay).tolist():
        iterates.append(iterates[-1] - rate * two_valleys_slope(iterates[-1]))
    path = np.array(iterates)
    losses = two_valleys(path)
    # This loss passes through 0, so growth is measured from at least 1.
    ceiling = BLOW_UP * max(float(np.abs(finite(losses[0]))), 1.0)
    kept, blown = until_blown(losses[1:], ceiling)
    return ValleyRun(path[: kept + 1, None], losses[: kept + 1], blown)
