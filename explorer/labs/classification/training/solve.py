"""Fitting a classifier by descent: the exact fit first, as the target, and then the run."""

import time
from dataclasses import replace
from typing import Any

from explorer.core.points import Points
from explorer.labs.classification.fit import ClassifierFit
from explorer.labs.classification.lab import ClassifierLab
from explorer.labs.classification.one_vs_all import signs_for
from explorer.labs.classification.training.automatic import gentle_rate
from explorer.labs.classification.training.run import RunSettings, TrainingRun, train
from explorer.labs.classification.training.settings import TrainingSettings
from explorer.labs.classification.training.trials import Trials
from explorer.labs.classification.training.verdict import run_verdict
from explorer.labs.fit import FitContext

Lab = TrainingSettings[Any, Any]
TrainedFit = ClassifierFit[Any, Any]


def solve_by_steps(lab: Lab, points: Points, context: FitContext[TrainedFit]) -> TrainedFit:
    """The fit at the run's last step."""
    deadline = time.perf_counter() + context.seconds
    exact = solve_exactly(lab, points, replace(context, seconds=context.seconds / 2))
    # Even if the exact fit is slow, half of the slice is the run's.
    seconds = max(deadline - time.perf_counter(), context.seconds / 2)
    run = replace(_run(lab, exact, context, seconds), before_drag=_before_drag(exact, context))
    fit = replace(exact, run=run, progress=run.progress, verdict=run_verdict(run))
    fit = fit_at_step(fit, run.last_step)
    _ = fit.test_predicted  # a test point too far away to score is refused here, not later
    return fit


def solve_exactly(lab: Lab, points: Points, context: FitContext[TrainedFit]) -> TrainedFit:
    """After a run, the solver starts from that run's target."""
    if context.previous and context.previous.run:
        context = replace(context, previous=context.previous.run.exact)
    return ClassifierLab.solve(lab, points, context)


def fit_at_step(fit: TrainedFit, step: int) -> TrainedFit:
    assert fit.run
    return replace(fit, models=fit.run.models_at(step), step=step)


def _run(
    lab: Lab, exact: TrainedFit, context: FitContext[TrainedFit], seconds: float
) -> TrainingRun:
    settings = RunSettings(lab.rule, lab.step, lab.steps, lab.average and lab.method == "sgd")
    earlier = context.previous.run if context.previous else None
    if earlier and _goes_on_from(earlier, exact, dragging=context.dragging):
        if earlier.progress == 1 and earlier.settings == settings:
            return replace(earlier, exact=exact)
        trials = earlier.trials.continued(time.perf_counter() + seconds)
        return train(settings, exact, trials, earlier.plan if earlier.is_held else None)

    # A drag holds the automatic values still, and so needs no search.
    held = None
    if context.dragging and earlier and earlier.settings.rule.method == lab.method:
        held = earlier.before_drag or earlier
    signs = [signs_for(exact.training.classes, positive) for positive in exact.positive_classes]
    learners = lab.learners(exact.training_set, signs, held.learners[0] if held else None)
    first_rate = gentle_rate(learners[0], lab.rule)
    trials = Trials(learners, lab.rule, first_rate, time.perf_counter() + seconds)
    return train(settings, exact, trials, held.plan if held else None)


def _goes_on_from(earlier: TrainingRun, exact: TrainedFit, *, dragging: bool) -> bool:
    """Whether an earlier run's steps are this one's too, however many there are to be."""
    if earlier.is_held and not dragging:  # what a drag held still ends with it
        return False
    before: TrainedFit = earlier.exact
    return (
        before.lab.step_settings == exact.lab.step_settings
        and before.trainer == exact.trainer
        and before.training_set.has_same_inputs(exact.training_set)
    )


def _before_drag(exact: TrainedFit, context: FitContext[TrainedFit]) -> TrainingRun | None:
    steady = context.steady
    if steady is None or steady.run is None or steady.classes != exact.classes:
        return None
    return steady.run.before_drag or steady.run
