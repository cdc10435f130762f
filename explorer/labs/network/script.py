"""Which recipes suit a network's exported script."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from explorer.labs.classification.script import (
    MAX_WORK,
    Recipe,
    numpy_recipe,
    stored_recipe,
    write_script,
)
from explorer.labs.classification.training.run import TrainingRun
from explorer.labs.network.standalone import levenberg_marquardt, network_scores, standardised
from explorer.maths import network
from explorer.maths.network_model import initial_parameters

if TYPE_CHECKING:
    from explorer.labs.network.units import NetworkLabFit

_NUDGE = 1e-13  # of the first weights: well above what rounding does to a step
_AGREEMENT = 1e-5


def network_script(fit: "NetworkLabFit") -> str:
    return write_script(fit, _recipes(fit))


def stored_script(fit: "NetworkLabFit") -> str:
    return write_script(fit, [_stored_recipe(fit)])


@np.errstate(all="ignore")
def is_repeatable(run: TrainingRun) -> bool:
    """Whether other rounding would give the same scores. Steps that bounce can be chaotic."""
    for learner, own in zip(run.learners, run.runs, strict=True):
        start = learner.start * (1 + _NUDGE)
        again = run.settings.rule.run(learner.objective, start, run.rate, run.last_step)
        scores = [learner.model(each.path[-1]).scores for each in (own, again)]
        if not np.allclose(scores[0], scores[1], rtol=_AGREEMENT, atol=_AGREEMENT):
            return False
    return True


def _recipes(fit: "NetworkLabFit") -> Iterator[Recipe]:
    scaling = fit.model.scaling
    relu = fit.lab.activation == "relu"
    start = initial_parameters(fit.lab.hidden, 2, fit.lab.seed, fit.lab.activation, used=fit.width)
    work = fit.scores.size * len(start) ** 2 * network.MAX_ITERATIONS
    if work <= MAX_WORK:
        features = partial(standardised, centre=scaling.centre, spread=scaling.spread)
        train = partial(
            levenberg_marquardt,
            relu=relu,
            ridge=fit.lab.ridge,
            start=start,
            corners=network.corner_widths(fit.lab.activation, fit.lab.ridge),
            trials=network.MAX_DAMPING_TRIALS,
            damping=network.FIRST_DAMPING * (len(fit.inputs) + 1),
            min_damping=network.MIN_DAMPING,
        )
        yield numpy_recipe(fit, train, features=features)
    yield _stored_recipe(fit)


def _stored_recipe(fit: "NetworkLabFit") -> Recipe:
    scaling = fit.model.scaling
    relu = fit.lab.activation == "relu"
    weights = np.array([model.parameters for model in fit.models])
    score = partial(
        network_scores, centre=scaling.centre, spread=scaling.spread, weights=weights, relu=relu
    )
    reason = "Training again would take long, or let rounding lead to another valley."
    return stored_recipe(fit, score, reason=reason)
