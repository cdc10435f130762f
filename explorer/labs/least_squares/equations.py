"""The normal equations with the live numbers in them, and their solution in full."""

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.least_squares.problem import LinearModelFit
from explorer.maths.numerics.arrays import Floats

_MOST_POINTS = 4
_MOST_FEATURES = 3
_TABLE_ROWS, _MOST_TERMS = 14, 28


def normal_equations(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem = fit.problem
    design, count = problem.design, len(problem.targets)
    hover = marks.hovered_row(fit.points, context)
    rows = list(range(min(count, _MOST_POINTS)))
    if hover is not None and hover not in rows:
        rows[-1] = hover
    owners = fit.points.training_rows[rows].tolist()
    more = count > len(rows)

    def by_point(values: Floats, name: str, role: Role) -> TextTable:
        cells = _cells(values, 3, more)
        lit = [(line, rows.index(hover)) for line in range(len(cells))] if hover is not None else []
        return TextTable(cells, role, name, brackets=True, highlighted=lit, rows=owners)

    gram = design.T @ design + problem.ridge * np.diag(problem.features.penalised)
    sizes = np.sqrt(gram.diagonal())
    gram = zero_if_rounding(gram, np.outer(sizes, sizes))[:, :_MOST_FEATURES]
    moments = zero_if_rounding(problem.targets @ design, sizes * problem.length)
    weights = fit.best_weights
    if problem.scaled:
        rounding = np.abs(problem.best.weights) * np.abs(design).max(axis=0) <= problem.rounding
        weights = np.where(rounding, 0.0, problem.best.weights)
    unknowns = [["?"]] * len(_cells(weights[:, None], 1))
    has_model = _cells(weights[:, None], 4) if Layers.BEST in context else unknowns
    wide = len(sizes) > _MOST_FEATURES
    sheet: list[list[TextTable | str]] = [
        [by_point(design[rows].T, "X, one column per point", "feature")],
        [by_point(problem.targets[rows][None], "yᵀ", "ink")],
        [
            TextTable(
                _cells(gram, 4, wide), "feature", "XXᵀ + λI" if problem.ridge else "XXᵀ", True
            ),
            TextTable(has_model, "fit", "w", brackets=True),
            "=",
            TextTable(_cells(moments[:, None], 4), "ink", "Xy", brackets=True),
        ],
    ]
    note = "X is in scaled units. " * problem.scaled
    note += "I has 0 for the intercept. " * bool(problem.ridge and problem.features.intercept)
    return Figure(tables=sheet, note=note)


def weights_table(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem = fit.problem
    formula = fit.best_formula
    terms = list(zip(formula.names, formula.weights, strict=True))
    if not (problem.features.intercept or formula.centred):
        del terms[0]
    rows = [
        [name, weight if Layers.BEST in context else "?"] for name, weight in terms[:_MOST_TERMS]
    ]
    height = len(rows) if len(rows) <= _TABLE_ROWS else (len(rows) + 1) // 2
    rows += [["", ""]] * (-len(rows) % height)
    tables: list[TextTable | str] = [
        TextTable([["feature", "weight"], *rows[first : first + height]], "fit", header=True)
        for first in range(0, len(rows), height)
    ]
    notes = []
    if formula.centred:
        notes.append("Centred, since the weights on plain powers would need too many digits.")
    if len(terms) > _MOST_TERMS:
        notes.append(f"The first {_MOST_TERMS} of {len(terms)}.")
    return Figure(tables=[tables], note=" ".join(notes))


def _cells(matrix: Floats, digits: int, wider: bool = False) -> list[list[str]]:
    cells = [
        [formatting.number(v, digits) for v in row] + ["…"] * wider
        for row in matrix[:_MOST_FEATURES]
    ]
    return cells + [["⋮"] * len(cells[0])] * (len(matrix) > _MOST_FEATURES)
