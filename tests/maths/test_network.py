import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_circles, make_moons

from explorer.maths.network import fit_network


def points(shape, seed=0):
    if shape == "xor":
        random = np.random.default_rng(seed)
        corners = random.choice([-1.0, 1], (200, 2))
        return corners + random.normal(0, 0.35, (200, 2)), corners.prod(axis=1)
    if shape == "moons":
        inputs, classes = make_moons(200, noise=0.15, random_state=seed)
    else:
        inputs, classes = make_circles(200, noise=0.1, factor=0.45, random_state=seed)
    return inputs, 2.0 * classes - 1


@pytest.mark.parametrize("shape", ["rings", "moons", "xor"])
def test_it_learns_curved_classes_from_any_seed(shape):
    tests, answers = points(shape, seed=1)
    for seed in range(15):
        fit = fit_network(*points(shape), seed=seed)
        assert fit.converged
        assert np.mean(fit.decision(tests) * answers > 0) > 0.95


def test_the_hidden_lines_explain_the_scores_in_the_users_units():
    inputs, signs = points("moons")
    inputs = inputs * [1e3, 1e-3] + [5e4, 1]
    fit = fit_network(inputs, signs, hidden=3, ridge=0.5)
    units = np.tanh(fit.hidden_lines[:, 0] + inputs @ fit.hidden_lines[:, 1:].T)
    design = np.column_stack([np.ones(200), units])
    output = np.linalg.lstsq(design, fit.scores)[0]
    assert_allclose(design @ output, fit.scores, atol=1e-8)
    squares = ((fit.hidden_lines[:, 1:] * inputs.std(axis=0)) ** 2).sum() + output[1:] @ output[1:]
    assert_allclose(fit.loss, np.logaddexp(0, -signs * fit.scores).sum())
    assert_allclose(fit.objective, fit.loss + 0.25 * squares)
    grid = fit.decision_grid(inputs[:5, 0], inputs[:3, 1])
    assert_allclose(grid.diagonal(), fit.scores[:3], atol=1e-4)


def test_only_data_settings_and_seed_decide():
    problem = points("rings")
    whole, fit = fit_network(*problem), fit_network(*problem, seconds=0)
    assert fit.paused and not fit.converged
    assert_array_equal(
        fit_network(*problem, start=fit_network(*points("xor"), seconds=0)).scores, whole.scores
    )
    while fit.paused:
        fit = fit_network(*problem, start=pickle.loads(pickle.dumps(fit)), seconds=0)
    assert_array_equal(fit.scores, whole.scores)
    assert not np.allclose(fit_network(*problem, seed=1).scores, whole.scores)


@pytest.mark.parametrize("ridge", [0, 0.01])
@pytest.mark.parametrize("unit", [1e-20, 1e20])
def test_degenerate_points(unit, ridge):
    assert fit_network(np.full((1, 2), unit), np.ones(1), ridge=ridge).scores[0] > 0
    twins = fit_network(np.full((3, 2), unit), np.array([1.0, 1, -1]), ridge=ridge)
    assert_allclose(twins.scores, np.log(2), atol=1e-6)
