"""Panels that suit any classifier: the objective, the score in 3-D, and two tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Figure, Mark, Polygons, TextTable
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.regions import one_model_shades
from explorer.labs.common.marks import bars, contours
from explorer.labs.common.surface_plot import SurfacePlot, cell_corners
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.maths.validation import confusion

MAX_LISTED_FEATURES = 10  # all those of degree 3
_MAX_NAME_LENGTH = 11  # a longer class name would crowd out the confusion matrix's columns
_MIN_SURFACE_HEIGHT = 1.5  # so that a nearly flat score looks flat
_CUT_CELLS = 90  # the cut is traced on a finer grid than the mesh, so that it is smooth


class ObjectiveTerm(NamedTuple):
    name: str
    value: float
    role: Role = "ink"


def one_vs_rest_note(fit: AnyClassifierFit) -> str:
    """Which model a panel shows, if there are several."""
    return "" if fit.is_binary else f"For {fit.positive_name} against the rest."


def axis_names(fit: AnyClassifierFit) -> tuple[str, str]:
    return fit.points.x_name or "x₁", fit.points.y_name or "x₂"


def objective_bars(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    terms = fit.lab.objective_terms(fit)
    texts = [f"{term.name} = {formatting.number(term.value)}" for term in terms]
    values = [term.value for term in terms]
    marks = list(bars(texts, values, [term.role for term in terms]))
    longest = max(values, default=0.0)
    bounds = Bounds(0, 1.05 * longest or 1.0, -len(terms) - 0.05, 0)
    return Figure(marks=marks, bounds=bounds, ticks=(True, False), note=one_vs_rest_note(fit))


def score_surface(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """The score over the canvas, the plane f = 0, and their cut, which is the boundary."""
    bounds = context.bounds
    unit_plot = SurfacePlot(bounds, -1.0, 1.0)  # only for its grid, until the heights are known
    scores = fit.decision_grid(fit.model, *unit_plot.axes())
    top = max(_MIN_SURFACE_HEIGHT, formatting.rounded(1.1 * float(np.abs(scores).max()), 2))
    plot = SurfacePlot(bounds, -top, top)

    fine_scores = fit.decision_grid(fit.model, *plot.axes(_CUT_CELLS))
    (cut,) = contours(bounds, fine_scores, [-fit.voting.tolerance])
    plane = plot.to_3d(bounds.corners, 0.0)
    marks: list[Mark] = [
        *_mesh_halves(fit, plot, scores),
        Polygons(plane[None], "muted", opacity=0.2, legend="f = 0"),
        Curve(plot.to_3d(cut, 0.0), "boundary", legend="the cut"),
    ]
    return plot.figure(marks, [*axis_names(fit), "f"], one_vs_rest_note(fit))


def _mesh_halves(fit: AnyClassifierFit, plot: SurfacePlot, scores: Floats) -> list[Polygons]:
    """The cells above the plane f = 0 and those below it, so that it is painted between them."""
    cell_scores = cell_corners(scores).mean(axis=0)
    depth = 0.25 + 0.75 * np.abs(cell_scores) / plot.high
    shades = one_model_shades(fit, cell_scores, depth)
    mesh = plot.mesh(scores, "class", shades)

    def half(cells: Mask, draw_order: int) -> Polygons:
        positions = mesh.positions[cells]
        return replace(
            mesh, positions=positions, shades=shades.ravel()[cells], draw_order=draw_order
        )

    above = mesh.positions[..., 2].mean(axis=1) >= 0
    return [half(above, draw_order=1), half(~above, draw_order=-1)]


def confusion_matrix(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    if len(fit.points.testing):
        actual = fit.points.testing.classes
        predicted = fit.test_predicted
        note = "On the test points."
    else:
        actual = fit.training.classes
        predicted = fit.predicted
        note = "On the training points."
    classes = np.union1d(actual, fit.classes)
    counts = confusion(actual, predicted, len(fit.points.class_names))[np.ix_(classes, classes)]
    names = [_shortened(name) for name in fit.names_of(classes)]
    cells = [["true ↓  said →", *names]]
    for name, row in zip(names, counts, strict=True):
        cells.append([name, *(f"{count:,}" for count in row)])
    diagonal = [(index, index) for index in range(1, len(cells))]
    return Figure(tables=[[TextTable(cells, header=True, highlighted=diagonal)]], note=note)


def _shortened(name: str) -> str:
    return name if len(name) <= _MAX_NAME_LENGTH else name[: _MAX_NAME_LENGTH - 1] + "…"


def feature_table(
    fit: AnyClassifierFit, names: Sequence[str], columns: Mapping[str, Sequence[str]]
) -> Figure:
    """The first features by name. `columns` holds printed numbers for them, by heading."""
    cells = [["feature", *columns]]
    for row, name in enumerate(names[:MAX_LISTED_FEATURES]):
        cells.append([name, *(texts[row] for texts in columns.values())])
    if len(names) > MAX_LISTED_FEATURES:
        cells.append(["⋮"] * len(cells[0]))
    title = formatting.count(len(names), "feature")
    return Figure(title, tables=[[TextTable(cells, header=True)]], note=one_vs_rest_note(fit))
