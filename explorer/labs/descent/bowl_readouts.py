"""The numbers that describe the loss itself, wherever the playhead is."""

from collections.abc import Iterator

import numpy as np

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout, zero_if_rounding
from explorer.labs.descent.convergence import condition_number
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.readouts import scaled_label


def bowl_readouts(fit: DescentFit, context: DrawContext) -> Iterator[Readout]:
    """The shape of the loss, and the units that it is in."""
    problem = fit.problem
    bowl = problem.bowl
    yield readout(
        "step_limit",
        scaled_label(problem, "GD's limit on η"),
        bowl.step_limit,
        shown=Layers.ZONES in context,
        help="Plain GD converges exactly when its constant learning rate η is below this.",
    )
    yield _units_readout(fit)
    yield readout(
        "curvatures",
        scaled_label(problem, "Curvatures"),
        bowl.curvatures,
        shown=Layers.AXES in context,
        help="The eigenvalues of the Hessian. A large ratio means a narrow valley.",
    )
    yield readout(
        "condition",
        scaled_label(problem, "Condition number"),
        condition_number(problem),
        shown=False,
        help="The largest curvature over the smallest that is not 0. A round bowl has 1.",
    )
    if fit.lab.method == "gd" and not fit.lab.decay:
        yield readout(
            "contraction",
            "Gap multiplied by",
            zero_if_rounding(1 - fit.rate * bowl.curvatures, 1.0),
            "gd",
            shown=False,
            help="1 − η·curvature: what a GD step does to w − w*, along each axis of the bowl.",
        )
    if len(problem.features) == 1:
        coefficients = [bowl.hessian[0, 0] / 2, -bowl.pull[0], float(bowl.value(np.zeros(1)))]
        parabola = formatting.polynomial(coefficients, ["w²", "w", "1"])
        yield readout(
            "parabola",
            "Loss in w",
            parabola,
            shown=False,
            help="The loss as a formula in the one weight.",
        )


def _units_readout(fit: DescentFit) -> Readout:
    """It is shown when the inputs were scaled without the user's asking."""
    automatic = fit.problem.scaled and fit.lab.scale is None
    if automatic:
        units = "scaled (auto)"
    elif fit.problem.scaled:
        units = "scaled"
    else:
        units = "not scaled"
    tooltip = "η and weight space are in these units. The weights shown here are always in yours."
    return readout("inputs", "Inputs", units, shown=automatic, help=tooltip)
