"""Panels that suit any classifier: the objective, and two tables."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, Labels, Mark, Polygons, TextTable
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.common.marks import BAR_HEIGHT, BAR_NAME_HEIGHT, bars
from explorer.maths.numerics.arrays import Indices
from explorer.maths.validation import confusion

_MAX_NAME_LENGTH = 11  # a longer class name would crowd out the confusion matrix's columns


class ObjectiveTerm(NamedTuple):
    name: str
    value: float
    role: Role = "muted"


def one_vs_rest_note(fit: AnyClassifierFit) -> str:
    """Which model a panel shows, if there are several."""
    if fit.is_binary:
        return ""
    note = f"For {fit.positive_name} against the rest."
    return note if fit.shows_one_model else f"{note} Choose another under “Boundary of”."


def axis_names(fit: AnyClassifierFit) -> tuple[str, str]:
    return fit.points.x_name or ("x" if fit.points.one_feature else "x₁"), fit.points.y_name or "x₂"


def objective_bars(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """A bar for each term. With several models, each has one bar with its terms end to end."""
    if not fit.shows_one_model:
        return _stacked_objective_bars(fit)
    terms = fit.lab.objective_terms(fit)
    texts = [f"{term.name} = {formatting.number(term.value)}" for term in terms]
    values = [term.value for term in terms]
    marks = list(bars(texts, values, [term.role for term in terms]))
    return _bar_chart(marks, values, one_vs_rest_note(fit))


def _stacked_objective_bars(fit: AnyClassifierFit) -> Figure:
    marks: list[Mark] = []
    totals = []
    for row, each in enumerate(fit.one_model_fits):
        terms = fit.lab.objective_terms(each)
        ends = np.cumsum([0.0, *(term.value for term in terms)])
        top = -row - BAR_NAME_HEIGHT
        for term, (left, right) in zip(terms, pairwise(ends), strict=True):
            bar = Bounds(left, right, top - BAR_HEIGHT, top)
            marks.append(Polygons(bar.corners[None], term.role, opacity=0.85, legend=term.name))
        text = " + ".join(formatting.number(term.value, 4) for term in terms)
        marks.append(Labels(np.array([[0.0, top]]), "ink", texts=[f"{each.positive_name}: {text}"]))
        totals.append(ends[-1])
    return _bar_chart(marks, totals, "Each class's classifier lowers its own sum.")


def _bar_chart(marks: Sequence[Mark], lengths: Sequence[float], note: str) -> Figure:
    bounds = Bounds(0, 1.05 * max(lengths, default=0.0) or 1.0, -len(lengths) - 0.05, 0)
    return Figure(marks=marks, bounds=bounds, ticks=(True, False), note=note)


def confusion_matrix(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """Of the test points, if there are any. Two classes leave room for the training points too."""
    testing = fit.points.testing
    classes = np.union1d(testing.classes, fit.classes)
    tables = {}
    if len(classes) == 2 or not len(testing):
        tables["training"] = _confusion_table(fit, classes, fit.training.classes, fit.predicted)
    if len(testing):
        tables["test"] = _confusion_table(fit, classes, testing.classes, fit.test_predicted)
    if len(tables) == 2:
        named = [_with_corner(table, name) for name, table in tables.items()]
        note = "A row is an actual class. The shade is each cell's share of it."
        return Figure(tables=[["predicted"], named], note=note)
    ((name, table),) = tables.items()
    note = f"On the {name} points, shaded by share of the row."
    return Figure(tables=[["predicted"], [table]], note=note)


def _with_corner(table: TextTable, text: str) -> TextTable:
    header, *rows = table.cells
    return replace(table, cells=[[text, *header[1:]], *rows])


def _confusion_table(
    fit: AnyClassifierFit, classes: Indices, actual: Indices, predicted: Indices
) -> TextTable:
    counts = confusion(actual, predicted, len(fit.points.class_names))[np.ix_(classes, classes)]
    names = [_shortened(name) for name in fit.names_of(classes)]
    cells = [["actual", *names]]
    strengths: list[list[float | None]] = [[None] * len(cells[0])]
    for name, row in zip(names, counts, strict=True):
        cells.append([name, *(f"{count:,}" for count in row)])
        strengths.append([None, *(row / max(row.sum(), 1)).tolist()])
    diagonal = [(index, index) for index in range(1, len(cells))]
    return TextTable(cells, "accuracy", header=True, highlighted=diagonal, strengths=strengths)


def _shortened(name: str) -> str:
    return name if len(name) <= _MAX_NAME_LENGTH else name[: _MAX_NAME_LENGTH - 1] + "…"


def feature_table(
    fit: AnyClassifierFit,
    names: Sequence[str],
    columns: Mapping[str, Sequence[str]],
    *,
    limit: int | None = None,
) -> Figure:
    """The features by name, up to `limit`. `columns` holds their printed numbers, by heading."""
    cells = [["feature", *columns]]
    for row, name in enumerate(names[:limit]):
        cells.append([name, *(texts[row] for texts in columns.values())])
    title = formatting.count(len(names), "feature")
    if names[:limit] != names:
        title = f"The first {limit} of {title}"
    return Figure(title, tables=[[TextTable(cells, header=True)]], note=one_vs_rest_note(fit))


def with_input_names(fit: AnyClassifierFit, figure: Figure) -> Figure:
    """A table of powers of x₁ and x₂ says which columns they are, since the canvas has no x₁."""
    points = fit.points
    if points.one_feature or not (points.x_name and points.y_name):
        return figure
    if (points.x_name, points.y_name) == ("x₁", "x₂"):
        return figure
    note = f"x₁ is {points.x_name}, and x₂ is {points.y_name}."
    return replace(figure, note=f"{note} {figure.note}".strip())
