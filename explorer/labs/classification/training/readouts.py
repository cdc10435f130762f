"""The numbers of a classifier's run, at the playhead."""

import math
from collections.abc import Iterator, Sequence

from explorer.core import formatting
from explorer.core.draw_context import DrawContext
from explorer.core.report import Readout
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.training.canvas import pulling_points
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.common.methods import schedule_readouts
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import readout


def run_readouts(
    fit: AnyClassifierFit, run: TrainingRun, context: DrawContext
) -> Iterator[Readout]:
    shown = Layers.BEST in context
    yield from schedule_readouts(fit.step, run.rate, run.steps)
    yield readout(
        "objective",
        f"J at step {fit.step:,}",
        sum(fit.models[index].objective or 0.0 for index in fit.shown_indices),
        "average" if run.settings.averages else run.settings.rule.method,
        shown=shown,
        help="The objective that descent is lowering, added up over the classifiers on show.",
    )
    if run.has_target(fit):
        yield readout(
            "least",
            "J of the exact fit",
            sum(run.least_objectives[index] for index in fit.shown_indices),
            shown=shown and Layers.TARGET in context,
            help="The objective of the exact fit, which is drawn as the target.",
        )
    pulling = pulling_points(fit, run)
    if pulling is not None:
        yield readout(
            "pulling",
            "Points that pull",
            pulling.sum(),
            "hinge",
            shown=shown and Layers.PULL in context,
            help="How many points of the next step are inside the margin. No other has any effect.",
        )
    units = run.learners[0].step_units
    yield readout(
        "step_units",
        "Steps in",
        f"{units} features" if units else "features as given",
        shown=shown and bool(units),
        help="η is in these units. They change the way to the exact fit, but not the fit itself.",
    )


def direction_readouts(theta: Sequence[float]) -> Iterator[Readout]:
    """Only a straight boundary has a direction."""
    if len(theta) != 2 or not any(theta):
        return
    degrees = math.degrees(math.atan2(theta[1], theta[0]))
    yield readout(
        "angle",
        "Direction of θ",
        degrees,
        shown=False,
        text=f"{formatting.number(round(degrees, 1))}°",
        help="The angle from the first axis to θ, which is at right angles to the boundary.",
    )
