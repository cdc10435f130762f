"""Each model against the few lines that a textbook gives for it, on well-behaved points."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths import Bowl, Monomials, descend, fit_least_squares, fit_logistic, fit_network
from explorer.maths.network import FIRST_DAMPING
from explorer.maths.network_model import initial_parameters

SEEDS = st.integers(0, 999)


def normal_equations(x, y, ridges):
    return np.linalg.solve(x.T @ x + np.diag(ridges), x.T @ y)


def gradient_descent(x, y, w, rate, steps):
    for _ in range(steps):
        w = w - rate * 2 / len(y) * x.T @ (x @ w - y)
    return w


def averaged_sgd(x, y, w, rate, rows):
    iterates = []
    for i in rows:
        w = w - rate * 2 * (x[i] @ w - y[i]) * x[i]
        iterates.append(w)
    return np.mean(iterates, axis=0)


def logistic_newton(x, signs, ridges):
    theta = np.zeros(x.shape[1])
    for _ in range(30):
        p = 1 / (1 + np.exp(-x @ theta))
        gradient = x.T @ (p - (signs + 1) / 2) + ridges * theta
        hessian = x.T @ np.diag(p * (1 - p)) @ x + np.diag(ridges)
        theta = theta - np.linalg.solve(hessian, gradient)
    return theta


def network_scores(x, values, hidden):
    layer = values[: 3 * hidden].reshape(hidden, 3)
    bias, *weights = values[3 * hidden :]
    return bias + np.tanh(layer[:, 0] + x @ layer[:, 1:].T) @ weights


def noisy_plane(seed):
    random = np.random.default_rng(seed)
    inputs = random.uniform(-1, 1, (60, 2))
    return inputs, inputs @ [1, -2] + random.normal(size=60)


@given(SEEDS, st.integers(1, 3), st.booleans(), st.sampled_from([0, 0.1, 10]))
def test_least_squares_solves_the_normal_equations(seed, degree, intercept, ridge):
    inputs, targets = noisy_plane(seed)
    features = Monomials(2, degree, intercept)
    expected = normal_equations(features(inputs), targets, np.where(features.penalised, ridge, 0))
    fit = fit_least_squares(inputs, targets, features, ridge)
    assert_allclose(fit.weights, expected, atol=1e-10)


@given(SEEDS)
def test_gradient_descent(seed):
    x, y = noisy_plane(seed)
    run = descend(Bowl.of(x, y), np.ones(2), 0.1, 40)
    assert_allclose(run.weights, gradient_descent(x, y, np.ones(2), 0.1, 40), atol=1e-12)


@given(SEEDS)
def test_sgd_answers_with_the_average_iterate(seed):
    x, y = noisy_plane(seed)
    run = descend(Bowl.of(x, y), np.ones(2), 0.1, 40, batch=1, seed=seed)
    rows = [run.batch_at(t)[0] for t in range(40)]
    assert_allclose(run.weights, averaged_sgd(x, y, np.ones(2), 0.1, rows), atol=1e-12)


@given(SEEDS, st.integers(1, 3), st.sampled_from([0.1, 10]))
def test_logistic_regression_is_newtons_method(seed, degree, ridge):
    inputs, targets = noisy_plane(seed)
    signs = np.sign(targets)
    features = Monomials(2, degree)
    expected = logistic_newton(features(inputs), signs, np.where(features.penalised, ridge, 0))
    assert_allclose(fit_logistic(inputs, signs, features, ridge).weights, expected, atol=1e-9)


@pytest.mark.parametrize("hidden", [1, 3])
def test_the_network_takes_a_damped_gauss_newton_step(hidden):
    inputs, targets = noisy_plane(0)
    x = (inputs - inputs.mean(axis=0)) / inputs.std(axis=0)
    signs = np.sign(targets)
    values = initial_parameters(hidden, width=2, seed=0)
    ridges = np.array([0, 5, 5] * hidden + [0] + [5] * hidden)
    differences = [
        network_scores(x, values + nudge, hidden) - network_scores(x, values - nudge, hidden)
        for nudge in 1e-6 * np.eye(len(values))
    ]
    jacobian = np.transpose(differences) / 2e-6
    p = 1 / (1 + np.exp(-network_scores(x, values, hidden)))
    gradient = jacobian.T @ (p - (signs + 1) / 2) + ridges * values
    hessian = jacobian.T @ np.diag(p * (1 - p)) @ jacobian + np.diag(ridges)

    def objective(w):
        return np.logaddexp(0, -signs * network_scores(x, w, hidden)).sum() + ridges @ w**2 / 2

    dampings = FIRST_DAMPING * (len(x) + 1) * 4.0 ** np.arange(10)
    trials = (
        values - np.linalg.solve(hessian + d * np.eye(len(values)), gradient) for d in dampings
    )
    first_better = next(trial for trial in trials if objective(trial) < objective(values))
    expected = network_scores(x, first_better, hidden)
    one_round = fit_network(inputs, signs, hidden, ridge=5, seconds=0)
    assert_allclose(one_round.scores, expected, atol=1e-6)
