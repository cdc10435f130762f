"""The views that the least-squares labs can show beside the canvas."""

from collections.abc import Callable

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.labs.base import Panel
from explorer.labs.least_squares.fit import LinearModelFit
from explorer.labs.least_squares.panels.degrees import errors_against_degree
from explorer.labs.least_squares.panels.loss_surface import loss_surface
from explorer.labs.least_squares.panels.normal_equations import normal_equations
from explorer.labs.least_squares.panels.rn_space import rn_space
from explorer.labs.least_squares.panels.weight_space import weight_space
from explorer.labs.least_squares.panels.weights_table import weights_table
from explorer.maths.numerics.overflow import RangeError

_Draw = Callable[[LinearModelFit, DrawContext], Figure]


def _or_note(draw: _Draw) -> _Draw:
    """Wraps a view of a polynomial's weights, so that it says why when it cannot be drawn."""

    def draw_or_note(fit: LinearModelFit, context: DrawContext) -> Figure:
        if not fit.lab.is_polynomial:
            return Figure(note="This view belongs to the polynomial model.")
        try:
            return draw(fit, context)
        except RangeError as error:  # a view's numbers can overflow where the fit's did not
            return Figure(note=str(error))

    return draw_or_note


WEIGHT_SPACE = Panel("Weight space", _or_note(weight_space), width_share=0.42)
LOSS_SURFACE = Panel("Loss in 3-D", _or_note(loss_surface))
NORMAL_EQUATIONS = Panel("Normal equations", _or_note(normal_equations))
WEIGHTS_TABLE = Panel("Every weight", _or_note(weights_table))
DEGREES = Panel("Error against degree", _or_note(errors_against_degree))
RN_SPACE = Panel("Rⁿ", _or_note(rn_space), width_share=0.56)
