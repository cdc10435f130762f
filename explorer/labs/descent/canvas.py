"""Each run's curve on the canvas, at the playhead."""

from collections.abc import Iterator

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Dots, Mark
from explorer.labs.common.names import Layers
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.canvas import dashed_curve, model_marks, my_handles, residual_marks

_MAX_BATCH_RINGS = 2000  # keeps a huge batch quick to draw


def canvas_marks(fit: DescentFit, context: DrawContext) -> Iterator[Mark]:
    problem = fit.problem
    trajectories = fit.trajectories(context)
    if problem.predicts_height:
        yield from _best_and_start(fit, context)
    else:
        trajectories = trajectories[:1]  # only one heat map can be seen
    for trajectory in reversed(trajectories):
        model = problem.polynomial(trajectory.current)
        yield from model_marks(problem, model, context, trajectory.role, trajectory.name)
    yield from residual_marks(fit, problem.polynomial(fit.weights_at(context)), context)
    if Layers.BATCH in context:
        yield from _next_batch(fit, fit.step_at(context))


def _best_and_start(fit: DescentFit, context: DrawContext) -> Iterator[Mark]:
    problem = fit.problem
    if Layers.BEST in context:
        yield dashed_curve(problem, problem.best, context, "muted", "best")
    if Layers.MINE in context:
        if fit.step_at(context) > 0:  # until then, the run's own curve is the start
            start = problem.polynomial(fit.my_weights)
            yield dashed_curve(problem, start, context, "mine", "start")
        yield from my_handles(fit, context)


def _next_batch(fit: DescentFit, step: int) -> Iterator[Mark]:
    """Rings on the points of SGD's next step. A rival's are hidden once the race is over."""
    if step < fit.last_step or fit.lab.method == "sgd":
        rows = np.unique(fit.runs["sgd"].batch_at(step))[:_MAX_BATCH_RINGS]
        yield Dots(fit.problem.training.xy[rows], "sgd", shape="ring", legend="next batch")
