import pickle
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_circles, make_moons
from sklearn.neural_network import MLPClassifier

from explorer.maths import network
from explorer.maths.network import fit_network
from explorer.maths.network_model import NetworkObjective, initial_parameters

ACTIVATIONS = ["tanh", "relu"]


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


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("shape", ["rings", "moons", "xor"])
def test_it_learns_curved_classes_from_any_seed(shape, activation):
    tests, answers = points(shape, seed=1)
    for seed in range(15):
        fit = fit_network(*points(shape), seed=seed, activation=activation)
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


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_only_data_settings_and_seed_decide(activation):
    fit_network = partial(network.fit_network, activation=activation)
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


def peer_with_the_same_weights(fit, inputs, signs, activation, ridge):
    hidden_layer, output_layer = fit.layers
    peer = MLPClassifier((len(hidden_layer),), activation, solver="lbfgs", alpha=ridge)
    peer.set_params(warm_start=True, random_state=0, max_iter=5000).fit(inputs, signs)
    peer.coefs_ = [hidden_layer[:, 1:].T.copy(), output_layer[1:, None].copy()]
    peer.intercepts_ = [hidden_layer[:, 0].copy(), output_layer[:1].copy()]
    return peer


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_scikit_learn_gives_the_same_probabilities_and_can_barely_improve_the_fit(activation):
    inputs, signs = points("rings")
    fit = fit_network(inputs, signs, hidden=4, ridge=0.5, activation=activation)
    standardised = (inputs - inputs.mean(axis=0)) / inputs.std(axis=0)
    peer = peer_with_the_same_weights(fit, standardised, signs, activation, ridge=0.5)
    assert_allclose(peer.predict_proba(standardised)[:, 1], 1 / (1 + np.exp(-fit.scores)))
    grid = fit.decision_grid(inputs[:5, 0], inputs[:5, 1])
    assert_allclose(grid.diagonal(), fit.scores[:5], atol=1e-4)
    # Its objective is ours over n.
    assert peer.fit(standardised, signs).loss_ * 200 == pytest.approx(fit.objective, rel=0.01)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize(("hidden", "width"), [(1, 2), (5, 2), (3, 1)])
def test_the_gradient_is_the_slope_of_the_objective(hidden, width, activation):
    inputs, signs = points("moons")
    objective = NetworkObjective.of(inputs[:, :width], signs, hidden, 0.7, activation)
    weights = np.random.default_rng(hidden).normal(size=objective.weight_count)
    nudges = 1e-6 * np.eye(len(weights))
    slopes = (objective.value(weights + nudges) - objective.value(weights - nudges)) / 2e-6
    assert_allclose(objective.gradient(weights), slopes, rtol=1e-5, atol=1e-5)
    from_jacobian, _ = objective.gradient_and_curvature(weights, objective.at(weights))
    assert_allclose(from_jacobian, slopes, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_the_batch_gradients_average_to_the_full_one(activation):
    objective = NetworkObjective.of(*points("xor"), 4, 0.7, activation)
    weights = initial_parameters(4, 2, seed=3)
    gradients = [objective.gradient(weights, batch) for batch in np.arange(200).reshape(25, 8)]
    assert_allclose(np.mean(gradients, axis=0), objective.gradient(weights), atol=1e-10)
    assert not np.allclose(gradients[0], gradients[1])


def test_an_unknown_activation_is_refused():
    with pytest.raises(ValueError, match="tanh, relu"):
        fit_network(*points("xor"), activation="step")
