"""The extra views that need a polynomial's weights."""

from collections.abc import Callable
from functools import partial

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.base import Panel
from explorer.labs.least_squares.bowl_space import bowl_in_3d
from explorer.labs.least_squares.degrees import errors_against_degree
from explorer.labs.least_squares.equations import normal_equations, weights_table
from explorer.labs.least_squares.problem import LinearModelFit, has_weights
from explorer.labs.least_squares.rn_space import rn_space
from explorer.labs.least_squares.weight_space import weight_space
from explorer.maths.numerics.overflow import RangeError


def _if_possible(
    draw: Callable[[LinearModelFit, DrawContext], Figure], fit: LinearModelFit, context: DrawContext
) -> Figure:
    if not has_weights(fit.lab):
        return Figure(note="This view belongs to the polynomial model.")
    try:
        return draw(fit, context)
    except RangeError as error:  # a view's numbers can overflow where the fit's did not
        return Figure(note=str(error))


WEIGHTS = Panel("Weight space", partial(_if_possible, weight_space), width_share=0.37)
BOWL = Panel("Loss in 3-D", partial(_if_possible, bowl_in_3d))
EQUATIONS = Panel("Normal equations", partial(_if_possible, normal_equations))
TERMS = Panel("Every weight", partial(_if_possible, weights_table))
DEGREES = Panel("Error against degree", partial(_if_possible, errors_against_degree))
RN = Panel("Rⁿ", partial(_if_possible, rn_space), width_share=0.56)
