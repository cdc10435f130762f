"""Each term of the best polynomial and its weight, as a table."""

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure, TextTable
from explorer.labs.common.names import Layers
from explorer.labs.least_squares.fit import LinearModelFit


def weights_table(fit: LinearModelFit, context: DrawContext) -> Figure:
    formula = fit.best_formula
    terms = list(zip(formula.names, formula.weights, strict=True))
    if not (fit.problem.features.intercept or formula.centred):
        del terms[0]  # the constant, which is zero
    reveal = Layers.BEST in context
    rows = [[name, weight if reveal else "?"] for name, weight in terms]
    table = TextTable([["feature", "weight"], *rows], "fit", header=True)
    note = "Centred, since the weights on plain powers would need too many digits."
    return Figure(tables=[[table]], note=note if formula.centred else "")
