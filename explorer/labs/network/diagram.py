"""The network as a diagram, with a thumbnail of what each node puts out across the canvas."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import (
    Curve,
    DiagramNode,
    Figure,
    NetworkDiagram,
    edge_width,
    join_lines,
)
from explorer.core.roles import CLASS_ROLES
from explorer.labs.classification.panels import axis_names, one_vs_rest_note
from explorer.labs.common.marks import grid_axes
from explorer.labs.network.units import (
    NetworkLabFit,
    hovered_unit,
    squashed,
    unit_depths,
    unit_name,
)
from explorer.maths.numerics.arrays import Floats

_THUMBNAIL_SAMPLES = 96  # along each side
_COLUMN_SAMPLES = 640  # down all the hidden units, which are smaller when there are many
_KEY_WEIGHTS = (-1, 1, 5)
_NOTE = "Each square maps that node's output over the canvas."


def network_diagram(fit: NetworkLabFit, context: DrawContext) -> Figure:
    network = fit.model
    _, output_layer = network.layers
    xs, ys = grid_axes(context.bounds, _THUMBNAIL_SAMPLES, _THUMBNAIL_SAMPLES)
    input_grids = np.meshgrid(*network.scaling.apply_to_axes(xs, ys))
    inputs = [
        DiagramNode(name, squashed(grid))
        for name, grid in zip(axis_names(fit), input_grids, strict=True)
    ][: fit.width]
    hidden = list(_hidden_nodes(fit, context.bounds))
    confidence = squashed(network.decision_grid(xs, ys))
    diagram = NetworkDiagram(
        _hovered_place(fit, context),
        CLASS_ROLES[fit.positive_class],
        negative_role=CLASS_ROLES[fit.negative_class],
        inputs=inputs,
        hidden=hidden,
        output=DiagramNode(f"P({fit.positive_name})", confidence, output_layer[1:].tolist()),
        headings=("inputs, scaled", formatting.count(len(hidden), fit.lab.unit_kind), "output"),
        highlighted=hovered_unit(fit, context),
    )
    # A run's diagram shares its column with the loss, and needs the room.
    note = one_vs_rest_note(fit) or ("" if fit.run else _NOTE)
    return Figure(marks=[diagram, *_key(diagram)], note=note)


def _hidden_nodes(fit: NetworkLabFit, bounds: Bounds) -> Iterator[DiagramNode]:
    hidden_layer, _ = fit.model.layers
    samples = min(_THUMBNAIL_SAMPLES, _COLUMN_SAMPLES // len(hidden_layer))
    xs, ys = grid_axes(bounds, samples, samples)
    for unit, (_, *weights) in enumerate(hidden_layer.tolist()):
        thumbnail = unit_depths(fit, fit.model.unit_grid(unit, xs, ys))
        yield DiagramNode(unit_name(unit), thumbnail, weights[: fit.width])


def _hovered_place(fit: NetworkLabFit, context: DrawContext) -> Floats:
    """Where the hovered point is, as shares of the canvas: (1, 2), or (0, 2) without one."""
    bounds = context.bounds
    row = context.hover
    xy = fit.points.xy[:0] if row is None else fit.points.xy[row : row + 1]
    return (xy[bounds.contains(xy)] - bounds.corners[0]) / bounds.size


def _key(diagram: NetworkDiagram) -> Iterator[Curve]:
    for index, weight in enumerate(_KEY_WEIGHTS):
        role = diagram.role if weight > 0 else diagram.negative_role
        number = formatting.number(weight)
        legend = number if index else f"weight {number}"
        yield Curve(join_lines([]), role, width=edge_width(weight), legend=legend)
