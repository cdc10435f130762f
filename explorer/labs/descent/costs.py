"""Operation counts for the normal equations, GD and SGD."""

from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.labs.descent.fit import DescentFit

# The axis, in powers of ten. It starts below 0, so that a single operation still has a bar.
_AXIS_START = -0.2
_MIN_AXIS_END = 6.0
_AXIS_HEADROOM = 1.08


class Cost(NamedTuple):
    key: str  # of its readout
    label: str
    operations: float
    role: Role

    @property
    def text(self) -> str:
        return formatting.number(self.operations, 3)


def operation_counts(fit: DescentFit) -> list[Cost]:
    """For n points, d features and batches of k: the chosen sizes, or else the problem's."""
    lab = fit.lab
    n = float(lab.cost_n or len(fit.problem.targets))
    d = float(lab.cost_d or len(fit.problem.features))
    k = float(lab.cost_k or lab.batch)
    return [
        Cost("cost_gram", "Forming XXᵀ, nd²", n * d * d, "feature"),
        Cost("cost_inverse", "Inverting it, d³", d**3, "feature"),
        Cost("cost_gd", "A GD step, nd", n * d, "gd"),
        Cost("cost_sgd", "An SGD step, kd", k * d, "sgd"),
    ]


def costs_panel(fit: DescentFit, context: DrawContext) -> Figure:
    costs = operation_counts(fit)
    names = [f"{cost.label}: {cost.text}" for cost in costs]
    lengths = np.log10([cost.operations for cost in costs]).tolist()
    roles = [cost.role for cost in costs]
    axis_end = max(_MIN_AXIS_END, _AXIS_HEADROOM * max(lengths))
    return Figure(
        marks=list(marks.bars(names, lengths, roles, start=_AXIS_START)),
        bounds=Bounds(_AXIS_START, axis_end, -len(costs) - 0.05, 0),
        labels=("operations", ""),
        logs=(True, False),
        ticks=(True, False),
    )
