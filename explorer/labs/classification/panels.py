"""Panels that suit any classifier: the objective, and two tables."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.common.marks import bars
from explorer.maths.validation import confusion

MAX_LISTED_FEATURES = 10  # all those of degree 3
_MAX_NAME_LENGTH = 11  # a longer class name would crowd out the confusion matrix's columns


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
