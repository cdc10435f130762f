"""The extra views that need a polynomial's weights."""

from collections.abc import Callable
from functools import partial

from explorer.figures import Figure
from explorer.labs.lab import Panel
from explorer.labs.squares.bowl_space import bowl_in_3d
from explorer.labs.squares.degrees import errors_against_degree
from explorer.labs.squares.equations import normal_equations, weights_table
from explorer.labs.squares.problem import SquaresFit, has_weights
from explorer.labs.squares.rn_space import rn_space
from explorer.labs.squares.weight_space import weight_space
from explorer.maths.overflow import RangeError
from explorer.view import Look


def _if_possible(draw: Callable[[SquaresFit, Look], Figure], fit: SquaresFit, look: Look) -> Figure:
    if not has_weights(fit.lab):
        return Figure(note="This view belongs to the polynomial model.")
    try:
        return draw(fit, look)
    except RangeError as error:  # a view's numbers can overflow where the fit's did not
        return Figure(note=str(error))


WEIGHTS = Panel("Weight space", partial(_if_possible, weight_space), 0.37)
BOWL = Panel("Loss in 3-D", partial(_if_possible, bowl_in_3d))
EQUATIONS = Panel("Normal equations", partial(_if_possible, normal_equations))
TERMS = Panel("Every weight", partial(_if_possible, weights_table))
DEGREES = Panel("Error against degree", partial(_if_possible, errors_against_degree))
RN = Panel("Rⁿ", partial(_if_possible, rn_space), 0.56)
