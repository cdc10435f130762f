"""Each run's curve on the canvas, at the playhead."""

from collections.abc import Iterator

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Mark
from explorer.labs.common.crowds import outlines
from explorer.labs.common.names import Layers, Panels
from explorer.labs.descent.fit import DescentFit
from explorer.labs.descent.readouts import MAX_WEIGHTS_FOR_RMS_GAP
from explorer.labs.least_squares.canvas import (
    dashed_curve,
    model_marks,
    my_handles,
    pointer_to_hidden_curve,
    probe_marks,
    residual_marks,
)
from explorer.labs.least_squares.panels.rn_floor import point_numbers

# With two inputs the canvas has room for only one run, so these layers rely on other views.
_START_VIEWS = (Panels.WEIGHTS, Panels.RN)
_AVERAGE_VIEWS = (*_START_VIEWS, Panels.BOWL, Panels.LOSS, Panels.WORK, Panels.TRACE)


def canvas_marks(fit: DescentFit, context: DrawContext) -> Iterator[Mark]:
    problem = fit.problem
    trajectories = fit.trajectories(context)
    if problem.predicts_height:
        yield from _best_and_start(fit, context)
    else:
        trajectories = trajectories[:1]  # only one heat map can be seen
        if Layers.BEST in context:
            yield from model_marks(problem, problem.best, context, "muted", "best", heatmap=False)
    for trajectory in reversed(trajectories):
        model = problem.polynomial(trajectory.current)
        yield from model_marks(problem, model, context, trajectory.role, trajectory.name)
    leading = problem.polynomial(fit.weights_at(context))
    yield from pointer_to_hidden_curve(problem, leading, context, fit.lab.method, "the line")
    yield from point_numbers(fit, context)
    yield from residual_marks(fit, leading, context)
    if Layers.PROBE in context:
        yield from probe_marks(problem, fit.model_at(context.playhead), context)
    if Layers.BATCH in context:
        yield _next_batch(fit, context)


def layer_notes(fit: DescentFit, context: DrawContext) -> Iterator[str]:
    """Why each ticked layer that draws nothing cannot."""
    weight_count = len(fit.problem.features)
    elsewhere: dict[Layers, tuple[Panels, ...]] = {
        Layers.FAN: (Panels.WEIGHTS,),
        Layers.AXES: (Panels.WEIGHTS,),
        Layers.GRADIENT: (Panels.WEIGHTS,),
    }
    if not fit.problem.predicts_height:
        elsewhere |= {Layers.MINE: _START_VIEWS, Layers.AVERAGE: _AVERAGE_VIEWS}
    for name, views in elsewhere.items():
        if name in context and not any(view in context for view in views):
            yield f"“{fit.lab.layers[name].title}” is drawn in “Weight space”."
    if Layers.AXES in context and weight_count == 1:
        yield "One weight has a single curvature, and no valley to draw axes on."
    if Layers.JITTER in context and weight_count > MAX_WEIGHTS_FOR_RMS_GAP:
        yield f"“SGD's jitter” is worked out for up to {MAX_WEIGHTS_FOR_RMS_GAP} weights."


def _best_and_start(fit: DescentFit, context: DrawContext) -> Iterator[Mark]:
    problem = fit.problem
    if Layers.BEST in context:
        yield dashed_curve(problem, problem.best, context, "muted", "best")
    if Layers.MINE in context:
        if fit.step_at(context) > 0:  # until then, the run's own curve is the start
            start = problem.polynomial(fit.my_weights)
            yield dashed_curve(problem, start, context, "mine", "start")
        yield from my_handles(fit, context)


def _next_batch(fit: DescentFit, context: DrawContext) -> Dots:
    """Rings on the points of SGD's next step."""
    rows = np.unique(fit.runs["sgd"].batch_at(fit.step_at(context)))
    legend = "next point" if fit.lab.batch == 1 else "next batch"
    xy = fit.problem.training.xy[rows]
    return outlines(xy, context, among=len(fit.points), role="sgd", shape="ring", legend=legend)
