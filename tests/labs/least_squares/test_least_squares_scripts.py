"""“Copy as Python” reproduces a least-squares fit on awkward inputs."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.points import Points
from tests.labs.least_squares.helpers import run_script, scene_of

STEPS = np.arange(24.0)
NOISE = np.random.default_rng(0).normal(size=24)
INPUTS = {
    "years": 1990 + STEPS,
    "timestamps": 1.7e9 + 600 * STEPS,
    "negative": -9 + STEPS / 4,
    "three years": 2000 + STEPS % 3,
}


@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize(
    "lab, settings",
    [
        ("regression", {"degree": 6}),
        ("regression", {"degree": 10}),
        ("regression", {"degree": 4, "ridge": 0.5}),
        ("regression", {"degree": 3, "intercept": False}),
        ("regression", {"model": "kernel"}),
        ("projection", {"degree": 6}),
        ("descent", {"degree": 2}),
    ],
    ids=str,
)
def test_the_script_reproduces_the_fit(lab, settings, scale, inputs):
    points = Points.of(np.column_stack([INPUTS[inputs], np.sin(STEPS / 4) + NOISE / 5]))
    fit, names = run_script(scene_of(lab, points, scale=scale, **settings))
    assert names["predicted"] == approx(fit.lab.predictions(fit)["predicted"], abs=1e-7)
    assert names["model"].predict(INPUTS[inputs]) == approx(names["predicted"], abs=1e-7)
    if "model" not in settings:
        assert names["weights"] == approx(fit.lab.json_result(fit)["weights"], rel=1e-5)


def test_the_script_uses_the_least_ridge_where_zero_was_typed():
    points = Points.of(np.column_stack([STEPS, NOISE]))
    fit, names = run_script(scene_of("regression", points, model="kernel", ridge=0))
    assert names["predicted"] == approx(fit.model.predicted, abs=1e-3)
