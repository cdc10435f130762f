"""X, y and the normal equations XXᵀw = Xy, with the live numbers in them."""

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.core.roles import Role
from explorer.labs.common import marks
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.problem import LeastSquaresProblem
from explorer.maths.numerics.arrays import Floats

# What fits in the view. Dots stand for the rest.
_MAX_POINTS = 4
_MAX_FEATURES = 3


def normal_equations(fit: LinearModelFit, context: DrawContext) -> Figure:
    problem = fit.problem
    hovered = marks.hovered_row(fit.points, context)
    design = _table_by_point(fit, problem.design, hovered, "feature", "X, one column per point")
    targets = _table_by_point(fit, problem.targets[:, None], hovered, "ink", "yᵀ")
    return Figure(tables=[[design], [targets], _equation(fit, context)], note=_note(problem))


def _table_by_point(
    fit: LinearModelFit, values: Floats, hovered: int | None, role: Role, name: str
) -> TextTable:
    """The transpose of the (n, k) values, for the first points and the hovered one."""
    rows = list(range(min(len(values), _MAX_POINTS)))
    if hovered is not None and hovered not in rows:
        rows[-1] = hovered
    cells = _cells(values[rows].T, digits=3, more_columns=len(values) > len(rows))
    highlighted = []
    if hovered is not None:
        highlighted = [(line, rows.index(hovered)) for line in range(len(cells))]
    point_rows = fit.points.training_rows[rows].tolist()
    return TextTable(cells, role, name, brackets=True, highlighted=highlighted, rows=point_rows)


def _equation(fit: LinearModelFit, context: DrawContext) -> list[TextTable | str]:
    problem = fit.problem
    design = problem.design
    gram = design.T @ design + problem.ridge * np.diag(problem.features.penalised)
    feature_norms = np.sqrt(gram.diagonal())
    gram = zero_if_rounding(gram, np.outer(feature_norms, feature_norms))
    moments = zero_if_rounding(problem.targets @ design, feature_norms * problem.target_norm)

    gram_cells = _cells(gram[:, :_MAX_FEATURES], digits=4, more_columns=len(gram) > _MAX_FEATURES)
    weight_cells = _cells(_solution(fit)[:, None], digits=4)
    if Layers.BEST not in context:
        weight_cells = [["?"] for _ in weight_cells]
    return [
        TextTable(gram_cells, "feature", "XXᵀ + λI" if problem.ridge else "XXᵀ", brackets=True),
        TextTable(weight_cells, "fit", "w", brackets=True),
        "=",
        TextTable(_cells(moments[:, None], digits=4), "ink", "Xy", brackets=True),
    ]


def _solution(fit: LinearModelFit) -> Floats:
    """The best weights in the same units as X, without rounding error."""
    problem = fit.problem
    if not problem.scaled:
        return fit.best_user_weights
    term_sizes = np.abs(problem.best.weights) * np.abs(problem.design).max(axis=0)
    return np.where(term_sizes <= problem.rounding_error, 0.0, problem.best.weights)


def _note(problem: LeastSquaresProblem) -> str:
    note = ""
    if problem.scaled:
        note += "X is in scaled units. "
    if problem.ridge and problem.features.intercept:
        note += "I has 0 for the intercept. "
    return note


def _cells(matrix: Floats, *, digits: int, more_columns: bool = False) -> list[list[str]]:
    """The first rows of a matrix as text, with dots where it goes on."""
    cells = [[formatting.number(entry, digits) for entry in row] for row in matrix[:_MAX_FEATURES]]
    if more_columns:
        cells = [[*row, "…"] for row in cells]
    if len(matrix) > _MAX_FEATURES:
        cells.append(["⋮"] * len(cells[0]))
    return cells
