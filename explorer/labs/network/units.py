"""The hidden units on the canvas."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Mark, join_lines
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.common.marks import line_through
from explorer.labs.network.learner import NetworkModel
from explorer.maths.numerics.arrays import Floats

if TYPE_CHECKING:
    from explorer.labs.network.lab import Network

NetworkLabFit: TypeAlias = ClassifierFit["Network", NetworkModel]

_LINE_WIDTH = 0.45


def unit_name(unit: int) -> str:
    return formatting.indexed("h", unit + 1)


def squashed(values: Floats) -> Floats:
    """Any numbers as depths of colour from −1 to 1. For scores, it is 2·sigmoid(f) − 1."""
    return np.tanh(np.nan_to_num(values) / 2)


def unit_depths(fit: NetworkLabFit, outputs: Floats) -> Floats:
    """A unit's outputs as depths of colour. The scale is fixed, so a dying unit fades."""
    return np.nan_to_num(outputs) if fit.lab.activation == "tanh" else squashed(outputs)


def unit_lines(fit: NetworkLabFit, context: DrawContext) -> Iterator[Mark]:
    dashes = partial(Curve, width=_LINE_WIDTH, dashed=True)
    for each in fit.one_model_fits:
        lines = [_zero_line(weights, context.bounds) for weights in each.model.hidden_lines]
        yield dashes(join_lines(lines), fit.role_for(each, "muted"))
    yield dashes(join_lines([]), "muted", legend="hidden units")


def _zero_line(weights: Floats, bounds: Bounds) -> Floats:
    """The two ends of the line b + w·x = 0, from a unit's bias and weights."""
    bias, w1, w2 = weights
    nearest_to_origin = -bias * np.array([w1, w2]) / (w1 * w1 + w2 * w2)
    return line_through(bounds, nearest_to_origin, direction=np.array([-w2, w1]))
