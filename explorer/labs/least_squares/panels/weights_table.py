"""Each term of the best polynomial and its weight, as a table."""

import math

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.fit import LinearModelFit

_MAX_ROWS = 14  # what fits in the view
_MAX_TERMS = 2 * _MAX_ROWS  # in two tables side by side


def weights_table(fit: LinearModelFit, context: DrawContext) -> Figure:
    formula = fit.best_formula
    terms = list(zip(formula.names, formula.weights, strict=True))
    if not (fit.problem.features.intercept or formula.centred):
        del terms[0]  # the constant, which is zero
    reveal = Layers.BEST in context
    rows = [[name, weight if reveal else "?"] for name, weight in terms[:_MAX_TERMS]]
    tables = [
        TextTable([["feature", "weight"], *part], "fit", header=True) for part in _split(rows)
    ]
    notes = []
    if formula.centred:
        notes.append("Centred, since the weights on plain powers would need too many digits.")
    if len(terms) > _MAX_TERMS:
        notes.append(f"The first {_MAX_TERMS} of {len(terms)}.")
    return Figure(tables=[tables], note=" ".join(notes))


def _split(rows: list[list[str]]) -> list[list[list[str]]]:
    """The rows of one table or, if they are too many, of two tables of equal height."""
    if len(rows) <= _MAX_ROWS:
        return [rows]
    height = math.ceil(len(rows) / 2)
    left = rows[:height]
    right = rows[height:]
    if len(right) < height:
        right.append(["", ""])
    return [left, right]
