"""Views of a descent over time: the loss, one weight, and the table of iterates."""

import math
import sys

import numpy as np

from explorer.core import formatting
from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import Curve, Dots, Figure, Mark, TextTable
from explorer.labs.common.names import Layers
from explorer.labs.descent.fit import DescentFit
from explorer.labs.least_squares.trajectories import Trajectory, thin_steps, trajectory_marks
from explorer.maths.numerics.arrays import Floats

# A log axis needs somewhere to put zero, and a run that diverges. Both are times the first loss.
_MIN_RELATIVE_LOSS = 1e-8
_MAX_RELATIVE_LOSS = 1e4
_LOSS_MARGIN = 0.06

# On a long run of SGD the jitter matters more than the first plunge, which is left out of sight.
_LONG_RUN = 200
_PLUNGE_DIVISOR = 60  # the plunge is the number of steps over this
_MAX_WEIGHT_RANGE = 3  # times the distance to the best weight, so that divergence leaves the view

_MIN_TABLE_ROWS = 7  # so that the first rows hold still as the table fills
_MAX_TABLE_ROWS = 201  # more could not follow the mouse


def loss_by_step(fit: DescentFit, context: DrawContext) -> Figure:
    return _loss_curves(fit, context, by_work=False)


def loss_by_work(fit: DescentFit, context: DrawContext) -> Figure:
    """The work is the number of points touched so far."""
    return _loss_curves(fit, context, by_work=True)


def _loss_curves(fit: DescentFit, context: DrawContext, *, by_work: bool) -> Figure:
    """The whole of each run is drawn, with a dot at the playhead."""
    bowl = fit.problem.bowl
    first_loss = max(float(fit.run.losses[0]), bowl.min_loss) or 1.0
    min_loss = max(bowl.min_loss, _MIN_RELATIVE_LOSS * first_loss, sys.float_info.min)
    max_loss = max(_MAX_RELATIVE_LOSS * first_loss, min_loss)
    first_step = 1 if by_work else 0  # no work has no place on a log axis

    figure_marks: list[Mark] = []
    for trajectory in fit.trajectories(DrawContext(layers=context.layers, playhead=None)):
        last_step = len(trajectory.path) - 1
        dot_step = min(max(fit.step_at(context), first_step), last_step)
        steps = np.append(thin_steps(np.arange(first_step, last_step + 1)), dot_step)
        losses = bowl.value(trajectory.path[steps]).clip(min_loss, max_loss)
        work = steps * _points_per_step(fit, trajectory)
        xs = np.log10(np.maximum(work, 1)) if by_work else steps
        positions = np.column_stack([xs, np.log10(losses)])
        figure_marks += [
            Curve(
                positions[:-1], trajectory.role, width=0.66, legend=trajectory.legend, is_fit=True
            ),
            Dots(positions[-1:], trajectory.role),
        ]
    drawn = np.vstack([mark.positions for mark in figure_marks])
    start = [drawn[0, 0], math.log10(max(first_loss, min_loss))]  # so the first step's fall shows
    bounds = Bounds.around(np.vstack([drawn, start]), _LOSS_MARGIN)
    figure_marks.reverse()  # so that the leading run is on top

    if Layers.BEST in context and bowl.min_loss >= min_loss:
        level = math.log10(min_loss)
        bounds = bounds._replace(bottom=min(bounds.bottom, level - _LOSS_MARGIN * bounds.size[1]))
        figure_marks.append(_level_line(bounds, level, "least"))
    labels = ("points touched" if by_work else "step", f"loss ({fit.problem.loss})")
    return Figure(marks=figure_marks, bounds=bounds, labels=labels, logs=(by_work, True))


def _points_per_step(fit: DescentFit, trajectory: Trajectory) -> int:
    uses_batches = trajectory.role in ("sgd", "average")
    return fit.lab.batch if uses_batches else len(fit.problem.targets)


def _level_line(bounds: Bounds, level: float, legend: str) -> Curve:
    ends = np.array([[bounds.left, level], [bounds.right, level]])
    return Curve(ends, "muted", width=0.5, dashed=True, legend=legend)


def weight_by_step(fit: DescentFit, context: DrawContext) -> Figure:
    """The last weight against time, in the user's units."""
    problem = fit.problem
    to_last_weight = problem.to_user[-1]
    best = float(to_last_weight @ problem.best.weights)
    bounds = _weight_bounds(fit, to_last_weight, best)
    figure_marks: list[Mark] = []
    if Layers.BEST in context:
        figure_marks.append(_level_line(bounds, best, "best"))
    for trajectory in fit.trajectories(context):
        steps = thin_steps(np.arange(len(trajectory.path)))
        weights = trajectory.path[steps] @ to_last_weight
        figure_marks += trajectory_marks(trajectory, np.column_stack([steps, weights]))
    return Figure(marks=figure_marks, bounds=bounds, labels=("step", problem.weight_names[-1]))


def _weight_bounds(fit: DescentFit, to_last_weight: Floats, best: float) -> Bounds:
    """They suit the whole run, so they hold still during playback."""
    last_step = max(fit.last_step, 1)
    path = fit.run.path
    if fit.run.sampler and last_step > _LONG_RUN:
        path = path[last_step // _PLUNGE_DIVISOR :]
    start = float(to_last_weight @ fit.my_weights)
    end_of_approach = best + (start - best) / 5  # this much of the plunge always shows
    weights = np.append(path @ to_last_weight, [best, end_of_approach])
    max_distance = _MAX_WEIGHT_RANGE * max(abs(start - best), abs(best)) or 1.0
    weights = weights.clip(best - max_distance, best + max_distance)
    return Bounds.around([(0, weights.min()), (last_step, weights.max())], margin=0.08)


def iterates_table(fit: DescentFit, context: DrawContext) -> Figure:
    """It stops at the playhead, so the next row can be predicted."""
    current_step = fit.step_at(context)
    steps = range(max(0, current_step - _MAX_TABLE_ROWS + 1), current_step + 1)
    path = fit.problem.display_weights(fit.run.path[steps]).tolist()
    losses = fit.run.losses[steps].tolist()
    header = ["t", "w", "loss"]
    rows = [
        [f"{step:,}", formatting.vector(weights, 4, most=3), formatting.number(loss, 4)]
        for step, weights, loss in zip(steps, path, losses, strict=True)
    ]
    blank_rows = [["", "", ""]] * (_MIN_TABLE_ROWS - len(rows))
    current_row = [(len(rows), column) for column in range(len(header))]
    table = TextTable([header, *rows, *blank_rows], header=True, highlighted=current_row)
    note = f"The last {len(rows)} steps. The iterates' CSV export has them all."
    return Figure(tables=[[table]], note=note if steps.start else "")
