"""Views of a classifier's run over time: its objective, and the table of iterates."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.roles import Role
from explorer.labs.classification.fit import AnyClassifierFit
from explorer.labs.classification.panels import one_vs_rest_note
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.common.methods import METHOD_TITLES
from explorer.labs.common.names import Layers
from explorer.labs.common.readouts import zero_if_rounding
from explorer.labs.common.run_views import LossCurve, iterates_figure, loss_figure, table_steps
from explorer.maths.numerics.arrays import Floats, Indices

NEEDS_A_RUN = Figure(note="Choose a Method, such as GD, to watch the model learn here.")

# For one view, in losses of a single point. A drag gets fewer, to keep up with the mouse.
_MAX_POINT_LOSSES = 3_000_000
_MAX_POINT_LOSSES_IF_PASSING = 60_000
_WEIGHTS_PER_LOSS = 20  # a score of this many weights takes as long as its loss
_MIN_VALUES = 24
_MAX_VALUES = 300  # keeps a long run quick to draw
_MAX_TABLE_ROWS = 40
_NOT_AVERAGED = "These are SGD's iterates, not their average."


def affordable_values(fit: AnyClassifierFit, run: TrainingRun) -> float:
    """How many values of the objective a view can have. Each takes a pass over the points."""
    budget = _MAX_POINT_LOSSES_IF_PASSING if run.is_passing else _MAX_POINT_LOSSES
    return budget / len(fit.training)


def loss_by_step(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    return _loss_curves(fit, context, by_work=False)


def loss_by_work(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    """The work is the number of points touched so far."""
    return _loss_curves(fit, context, by_work=True)


def _loss_curves(fit: AnyClassifierFit, context: DrawContext, *, by_work: bool) -> Figure:
    """The whole run is drawn, with a dot at the playhead. Several classifiers are added up."""
    run = fit.run
    if run is None:
        return NEEDS_A_RUN
    shown = fit.shown_indices
    cost = len(shown) * (1 + len(run.learners[0].start) / _WEIGHTS_PER_LOSS)
    count = int(np.clip(affordable_values(fit, run) / cost, _MIN_VALUES, _MAX_VALUES))
    steps = _sampled_steps(run.last_step, count)

    def objectives(paths: list[Floats], at: Indices) -> Floats:
        return np.sum([run.runs[i].objective.value(paths[i][at]) for i in shown], axis=0)

    # No work has no place on a log axis.
    first_step = min(1, run.last_step) if by_work else 0
    dot_step = np.array([max(fit.step, first_step)])
    x_per_step = (run.settings.rule.batch_size or len(fit.training)) if by_work else 1
    xs = x_per_step * np.append(steps[steps >= first_step], dot_step)
    curves = []
    for role, legend, paths in _series(run):
        whole = run.memoized(f"loss of {role}", shown, partial(objectives, paths, steps))
        losses = np.append(whole[steps >= first_step], objectives(paths, dot_step))
        curves.append(LossCurve(role, legend, xs, losses))
    has_target = Layers.TARGET in context and run.has_target(fit)
    figure = loss_figure(
        curves,
        first_loss=float(whole[0]),
        least_loss=sum(run.least_objectives[index] for index in shown),
        log_x=by_work,
        labels=(
            "points touched" if by_work else "step",
            "objective J" if fit.shows_one_model else "J of all classes",
        ),
        least_legend="exact fit" if has_target else "",
        last_x=run.steps if run.progress < 1 and not by_work else 0,
    )
    return replace(figure, note=one_vs_rest_note(fit)) if fit.shows_one_model else figure


def _series(run: TrainingRun) -> Iterator[tuple[Role, str, list[Floats]]]:
    """The role, the legend and each model's path, for the answer and then any other iterates."""
    if run.settings.averages:
        yield "average", "average", [each.average for each in run.runs]
    method = run.settings.rule.method
    yield method, METHOD_TITLES[method], [each.path for each in run.runs]


def _sampled_steps(last_step: int, most: int) -> Indices:
    """Closest together at the start, where the objective changes most.

    They thin out gradually, since SGD's noise would seem to stop at a sudden change.
    """
    if last_step < most:
        return np.arange(last_step + 1)
    steps = np.unique((last_step * np.linspace(0, 1, most) ** 3).round().astype(int))
    # Even and odd steps take turns, so that a run that bounces shows both sides.
    is_out_of_turn = (steps - np.arange(len(steps))) % 2
    return np.union1d(steps - is_out_of_turn, [last_step])


def iterates_table(fit: AnyClassifierFit, context: DrawContext) -> Figure:
    if fit.run is None:
        return NEEDS_A_RUN
    learner = fit.run.learners[fit.model_index]
    steps = table_steps(fit.step, _MAX_TABLE_ROWS)
    path = fit.run.runs[fit.model_index].path[steps]
    losses = learner.objective.value(path)
    weights = learner.reported(path)
    weights = np.column_stack([zero_if_rounding(weights[:, 0], 1.0), weights[:, 1:]])
    figure = iterates_figure(steps, weights, losses, ["t", learner.weights_heading, "J"])
    average_note = _NOT_AVERAGED if fit.run.settings.averages else ""
    notes = [one_vs_rest_note(fit), average_note, figure.note]
    return replace(figure, note=" ".join(filter(None, notes)))
