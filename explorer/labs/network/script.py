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
from explorer.labs.network.standalone import levenberg_marquardt, network_scores, standardised
from explorer.maths import network
from explorer.maths.network_model import initial_parameters

if TYPE_CHECKING:
    from explorer.labs.network.units import NetworkLabFit


def network_script(fit: "NetworkLabFit") -> str:
    return write_script(fit, _recipes(fit))


def _recipes(fit: "NetworkLabFit") -> Iterator[Recipe]:
    scaling = fit.model.scaling
    relu = fit.lab.activation == "relu"
    start = initial_parameters(fit.lab.hidden, 2, fit.lab.seed, fit.lab.activation)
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
    weights = np.array([model.parameters for model in fit.models])
    score = partial(
        network_scores, centre=scaling.centre, spread=scaling.spread, weights=weights, relu=relu
    )
    reason = "Training again would take long, or let rounding lead to another valley."
    yield stored_recipe(fit, score, reason=reason)
