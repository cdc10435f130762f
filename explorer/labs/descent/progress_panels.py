"""Views of a descent over time: the loss, one weight, and the table of iterates."""

from collections.abc import Iterator

import numpy as np

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark
from explorer.labs.common.marks import evenly_spaced_rows
from explorer.labs.common.names import Layers
from explorer.labs.common.run_views import (
    LossCurve,
    iterates_figure,
    level_line,
    loss_figure,
    table_steps,
)
from explorer.labs.common.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.labs.descent.fit import DescentFit
from explorer.maths.numerics.arrays import Floats

# On a long run of SGD the jitter matters more than the first plunge, which is left out of sight.
_LONG_RUN = 200
_VERY_LONG_RUN = 1000  # its first steps would be a sliver, so they get axes of their own
_PLUNGE_DIVISOR = 60  # the plunge is the number of steps over this
_MAX_WEIGHT_RANGE = 3  # times the distance to the best weight, so that divergence leaves the view
_MAX_TRACE_STEPS = 251  # keeps a long run quick to draw
_FIRST_STEPS = 40  # are all drawn, since they move most


def loss_by_step(fit: DescentFit, context: DrawContext) -> Figure:
    return _loss_curves(fit, context, by_work=False)


def loss_by_work(fit: DescentFit, context: DrawContext) -> Figure:
    """The work is the number of points touched so far."""
    return _loss_curves(fit, context, by_work=True)


def _loss_curves(fit: DescentFit, context: DrawContext, *, by_work: bool) -> Figure:
    """The whole of each run is drawn, with a dot at the playhead."""
    bowl = fit.problem.bowl
    first_step = 1 if by_work else 0  # no work has no place on a log axis
    curves = []
    for trajectory in fit.trajectories(DrawContext(layers=context.layers, playhead=None)):
        last_step = len(trajectory.path) - 1
        dot_step = min(max(fit.step_at(context), first_step), last_step)
        steps = np.append(thin_steps(np.arange(first_step, last_step + 1)), dot_step)
        xs = steps * _points_per_step(fit, trajectory) if by_work else steps
        losses = np.maximum(bowl.value(trajectory.path[steps]), bowl.min_loss)
        curves.append(LossCurve(trajectory.role, trajectory.legend, xs, losses))
    return loss_figure(
        curves,
        first_loss=float(fit.run.losses[0]),
        least_loss=bowl.min_loss,
        labels=("points touched" if by_work else "step", f"loss ({fit.problem.loss})"),
        least_legend="least" if Layers.BEST in context else "",
        log_x=by_work,
    )


def _points_per_step(fit: DescentFit, trajectory: Trajectory) -> int:
    uses_batches = trajectory.role in ("sgd", "average")
    return fit.lab.batch if uses_batches else len(fit.problem.targets)


def weight_by_step(fit: DescentFit, context: DrawContext) -> Figure:
    """The last weight against time, in the user's units."""
    problem = fit.problem
    to_last_weight = problem.to_user[-1]
    best = float(to_last_weight @ problem.best.weights)
    is_early = fit.last_step > _VERY_LONG_RUN and fit.step_at(context) <= _LONG_RUN
    last_step = _LONG_RUN if is_early else fit.last_step
    bounds = _weight_bounds(fit, to_last_weight, best, max(last_step, 1))
    figure_marks: list[Mark] = []
    if Layers.BEST in context:
        figure_marks.append(level_line(bounds, best, "best"))
    for trajectory in fit.trajectories(context):
        figure_marks += _trace(trajectory, to_last_weight, last_step)
    return Figure(marks=figure_marks, bounds=bounds, labels=("step", problem.weight_names[-1]))


def _trace(trajectory: Trajectory, to_last_weight: Floats, last_step: int) -> Iterator[Mark]:
    """The steps drawn are spread over the whole run, so the past holds still during playback."""
    now = len(trajectory.path) - 1
    drawn = np.union1d(np.arange(_FIRST_STEPS), evenly_spaced_rows(last_step + 1, _MAX_TRACE_STEPS))
    steps = np.append(drawn[drawn < now], now)
    positions = np.column_stack([steps, trajectory.path[steps] @ to_last_weight])
    if last_step <= _LONG_RUN:
        yield from trajectory_marks(trajectory, positions)
        return
    yield Curve(positions, trajectory.role, width=0.66, legend=trajectory.legend, is_fit=True)
    yield Dots(positions[-1:], trajectory.role, size=1.1)


def _weight_bounds(fit: DescentFit, to_last_weight: Floats, best: float, last_step: int) -> Bounds:
    """They suit every step up to the last, so they hold still during playback."""
    first_step = last_step // _PLUNGE_DIVISOR if fit.run.sampler and last_step > _LONG_RUN else 0
    start = float(to_last_weight @ fit.my_weights)
    end_of_approach = best + (start - best) / 5  # this much of the plunge always shows
    max_distance = _MAX_WEIGHT_RANGE * max(abs(start - best), abs(best)) or 1.0
    weights = np.array([best, end_of_approach])
    for path, diverged in fit.routes:
        route = path[first_step : last_step + 1] @ to_last_weight
        if diverged:
            route = route.clip(best - max_distance, best + max_distance)
        weights = np.append(weights, route)
    return Bounds.around([(0, weights.min()), (last_step, weights.max())], margin=0.08)


def iterates_table(fit: DescentFit, context: DrawContext) -> Figure:
    steps = table_steps(fit.step_at(context))
    path = fit.problem.display_weights(fit.run.path[steps])
    return iterates_figure(steps, path, fit.run.losses[steps], ["t", "w", "loss"])
