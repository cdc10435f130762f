"""The hidden units on the canvas."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    SHADES,
    ColourBar,
    Curve,
    Figure,
    Heatmap,
    Labels,
    Mark,
    join_lines,
)
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.shading import one_model_shades
from explorer.labs.common.marks import grid_axes, heatmap, line_through, round_levels
from explorer.labs.network.learner import NetworkModel
from explorer.maths.numerics.arrays import Floats, Indices

if TYPE_CHECKING:
    from explorer.labs.network.lab import Network

NetworkLabFit: TypeAlias = ClassifierFit["Network", NetworkModel]

_LINE_WIDTH = 0.45
_HOVERED_LINE_WIDTH = 0.7
_LABEL_SAMPLES = 200  # along a line
_LABEL_REACH = 0.88  # the share of the canvas that a label keeps within
_CELL_PIXELS = 4  # of a hovered unit's shading
_MIN_RAMP_TOP = 2.0  # a ReLU unit that stays below this is pale, so a dying unit fades


def unit_name(unit: int) -> str:
    return formatting.indexed("h", unit + 1)


def squashed(values: Floats) -> Floats:
    """Any numbers as depths of colour from −1 to 1. For scores, it is 2·sigmoid(f) − 1."""
    return np.tanh(np.nan_to_num(values) / 2)


def unit_depths(fit: NetworkLabFit, outputs: Floats) -> Floats:
    """A unit's outputs across the canvas, as depths of colour from −1 to 1."""
    shares = np.nan_to_num(outputs) / _deepest_output(fit, outputs)
    # The root lets the foot of a ramp show against the paper.
    return shares if fit.lab.activation == "tanh" else np.sqrt(shares)


def _deepest_output(fit: NetworkLabFit, outputs: Floats) -> float:
    """A ramp has no top, so on any fixed scale a steep one would look like a step, or flat."""
    if fit.lab.activation == "tanh":
        return 1.0
    return float(np.nan_to_num(outputs).max(initial=_MIN_RAMP_TOP))


def unit_lines(fit: NetworkLabFit, context: DrawContext) -> Iterator[Mark]:
    dashes = partial(Curve, width=_LINE_WIDTH, dashed=True)
    for each in fit.one_model_fits:
        lines = [_zero_line(weights, context.bounds) for weights in each.model.hidden_lines]
        yield dashes(join_lines(lines), fit.role_for(each, "muted"))
    yield dashes(join_lines([]), "muted", legend="hidden units")


def hovered_unit(fit: NetworkLabFit, context: DrawContext) -> int | None:
    """None too if the unit under the mouse has just been taken away."""
    unit = context.hovered_unit
    return unit if unit is not None and unit < fit.lab.hidden else None


def with_unit_shown(canvas: Figure, fit: NetworkLabFit, unit: int, context: DrawContext) -> Figure:
    """The canvas, shaded by one unit's output in place of the prediction."""
    bounds = context.bounds
    columns, rows = np.maximum(np.array(context.pixels) // _CELL_PIXELS, 2)
    outputs = fit.model.unit_grid(unit, *grid_axes(bounds, columns, rows))
    line = _zero_line(fit.model.hidden_lines[unit], bounds)
    marks = [
        heatmap(bounds, "class", _unit_shades(fit, outputs)),
        *(mark for mark in canvas.marks if not isinstance(mark, Heatmap)),
        Curve(line, "ink", width=_HOVERED_LINE_WIDTH, dashed=True),
        _label_near_end(line, f"{unit_name(unit)} = 0", bounds),
    ]
    # A new bar would find no room.
    bar = _unit_bar(fit, unit, _deepest_output(fit, outputs)) if canvas.colour_bar else None
    return replace(canvas, marks=marks, colour_bar=bar)


def _label_near_end(line: Floats, text: str, bounds: Bounds) -> Labels:
    """By the edge of the canvas, where there are few points to cover."""
    samples = np.linspace(line[0], line[1], _LABEL_SAMPLES)
    inner = Bounds.centred(bounds.centre, _LABEL_REACH * bounds.size)
    place = samples[inner.contains(samples)][-1:]
    return Labels(place, "ink", texts=[text] * len(place))


def _unit_shades(fit: NetworkLabFit, outputs: Floats) -> Indices:
    depths = unit_depths(fit, outputs)
    return one_model_shades(fit, depths >= 0, np.abs(depths))


def _unit_bar(fit: NetworkLabFit, unit: int, top: float) -> ColourBar:
    if fit.lab.activation == "tanh":
        bottom = -top
        levels = {level: formatting.number(level) for level in (bottom, 0.0, top)}
    else:
        bottom = 0.0
        levels = round_levels(bottom, top)
    shades = _unit_shades(fit, np.linspace(bottom, top, SHADES))
    ticks = tuple(((level - bottom) / (top - bottom), text) for level, text in levels.items())
    return ColourBar(f"output of {unit_name(unit)}", "class", tuple(shades.tolist()), ticks)


def _zero_line(weights: Floats, bounds: Bounds) -> Floats:
    """The two ends of the line b + w·x = 0, from a unit's bias and weights."""
    bias, w1, w2 = weights
    nearest_to_origin = -bias * np.array([w1, w2]) / (w1 * w1 + w2 * w2)
    return line_through(bounds, nearest_to_origin, direction=np.array([-w2, w1]))
