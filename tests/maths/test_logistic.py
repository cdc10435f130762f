import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from explorer.maths.features import Monomials
from explorer.maths.logistic import fit_logistic, log_loss, sigmoid

SIX = np.array([[2.0, 2], [3, 3], [2, 4], [0, 0], [-1, 0], [0, -2]]), np.repeat([1.0, -1], 3)
LINE = Monomials(2, 1)


def rings(n, noise, seed=0):
    random = np.random.default_rng(seed)
    inputs = random.normal(size=(n, 2))
    return inputs, np.where((inputs**2).sum(axis=1) + random.normal(0, noise, n) > 1.4, 1.0, -1)


def test_sigmoid_and_log_loss():
    assert_allclose(sigmoid([-1, 0, 1]), [0.26894, 0.5, 0.73106], atol=5e-6)
    assert_allclose(log_loss([-1, 0, 1, 2]), [1.31326, 0.69315, 0.31326, 0.12693], atol=5e-6)
    assert_allclose(sigmoid([-1e300, -50, 1e300]), [0, np.exp(-50), 1], atol=1e-300)
    assert_allclose(log_loss([-1e300, 50, 1e300]), [1e300, np.exp(-50), 0], atol=1e-300)


def test_six_points():
    fit = fit_logistic(*SIX, LINE, 10)
    assert fit.converged and not fit.separable
    assert_allclose(fit.weights, [-0.58766, 0.23589, 0.30219], atol=5e-6)
    assert_allclose(fit.penalty, fit.weights[1:] @ fit.weights[1:] / 2)
    assert_allclose(fit.objective, np.log1p(np.exp(-SIX[1] * fit.scores)).sum() + 10 * fit.penalty)
    assert_allclose(fit.decision_grid(np.array([2.0, 3]), np.array([3.0]))[0, 1], fit.scores[1])


@pytest.mark.parametrize("ridge", [0, 0.01, 30])
@pytest.mark.parametrize("features", [LINE, Monomials(2, 3), Monomials(2, 2, False)])
def test_matches_scikit_learn(features, ridge):
    inputs, signs = rings(200, 1.0)
    peer = LogisticRegression(
        C=1 / ridge if ridge else np.inf,
        fit_intercept=features.intercept,
        solver="newton-cholesky",
        tol=1e-12,
    ).fit(features(inputs)[:, features.penalised], signs)
    fit = fit_logistic(inputs, signs, features, ridge)
    assert fit.converged and not fit.separable
    assert_allclose(fit.weights[features.penalised], peer.coef_[0], atol=1e-7)
    assert_allclose(fit.decision(inputs), features(inputs) @ fit.weights, atol=1e-9)


def test_rings_need_squares():
    inputs, signs = rings(400, 0.05)
    line, curve = (fit_logistic(inputs, signs, Monomials(2, degree)) for degree in (1, 2))
    assert np.mean(line.scores * signs > 0) < 0.65 < 0.95 < np.mean(curve.scores * signs > 0)


@pytest.mark.parametrize(("unit", "offset"), [(100, 300), (1e-20, 0), (1e20, 0), (60, 1.7e9)])
def test_without_ridge_the_scores_ignore_units(unit, offset):
    inputs, signs = rings(300, 2.0)
    plain = fit_logistic(inputs, signs, Monomials(2, 3), 0)
    moved = fit_logistic(inputs * unit + offset, signs, Monomials(2, 3), 0)
    assert_allclose(moved.scores, plain.scores, atol=1e-5)


@pytest.mark.parametrize("noise", [0, 2])
@pytest.mark.parametrize("unit", [100, 1e4, 1e20])
def test_raw_degree_six_is_stationary(unit, noise):
    inputs, signs = rings(100, noise)
    inputs, features = (inputs + 3) * unit, Monomials(2, 6)
    fit = fit_logistic(inputs, signs, features)
    forces = features(inputs).T * signs * sigmoid(-signs * fit.scores)
    imbalance = forces.sum(axis=1) - fit.weights * features.penalised
    assert fit.converged
    rounding = 1e-12 * np.abs(fit.weights[1:]).max()
    assert (np.abs(imbalance) <= 1e-4 * np.abs(forces).sum(axis=1) + rounding).all()


@given(st.integers(0, 9999), st.integers(2, 20), st.integers(1, 2))
def test_separability_agrees_with_a_linear_programme(seed, n, degree):
    random, features = np.random.default_rng(seed), Monomials(2, degree)
    inputs = random.integers(-2, 3, (n, 2)).astype(float)
    signs = np.where(inputs[:, 0] + random.normal(0, 0.1 + seed % 3, n) > 0, 1.0, -1)
    signed = features(inputs) * signs[:, None]
    gain = -linprog(-signed.sum(axis=0), -signed, np.zeros(n), bounds=(-1, 1)).fun
    assert fit_logistic(inputs * 0.1, signs, features, 0).separable == (gain > 1e-6)


def test_a_tie_on_the_boundary_is_still_separable():
    inputs = np.vstack([SIX[0], [[1, 1], [1, 1]]])
    assert fit_logistic(inputs, np.append(SIX[1], [1, -1]), LINE, 0).separable


def test_a_separating_snapshot_ignores_the_start():
    cold = fit_logistic(*SIX, LINE, 0)
    assert cold.separable and (cold.scores * SIX[1] > 0).all()
    warm = fit_logistic(*SIX, LINE, 0, fit_logistic(*SIX, LINE, 1e-9))
    assert_array_equal(warm.weights, cold.weights)


@given(st.integers(0, 999), st.integers(1, 4), st.sampled_from([1e-20, 1, 1e20]))
def test_any_start_gives_the_same_fit(seed, degree, unit):
    inputs, signs = rings(40, 1.0, seed)
    start = fit_logistic(inputs[5:] * unit, signs[5:], Monomials(2, degree), 0.3)
    cold, warm = (fit_logistic(inputs, signs, Monomials(2, 2), 1, s) for s in (None, start))
    assert_allclose(warm.weights, cold.weights, atol=1e-9)


@pytest.mark.parametrize(("unit", "noise", "ridge"), [(1, 1, 0), (1, 1, 1), (1e9, 0, 1)])
def test_slices_end_where_one_call_does(unit, noise, ridge):
    inputs, signs = rings(50, noise)
    problem = inputs * unit, signs, Monomials(2, 2), ridge
    fit = fit_logistic(*problem, seconds=0)
    assert fit.paused and not fit.converged and fit.progress < 1
    while fit.paused:
        fit = fit_logistic(*problem, pickle.loads(pickle.dumps(fit)), seconds=0)
    assert_array_equal(fit.weights, fit_logistic(*problem).weights)


@pytest.mark.parametrize("seed", range(3))
def test_a_warm_start_that_fails_after_a_pause_is_begun_again(seed):
    """Two species of penguin, in millimetres by grams, unscaled."""
    signs = np.repeat([-1.0, 1.0], [20, 10])
    centres = np.where(signs[:, None] > 0, [15, 5400], [18, 3700])
    inputs = np.random.default_rng(seed).normal(centres, [1, 450])
    problem = inputs, signs, Monomials(2, 10), 1
    fit = fit_logistic(*problem, fit_logistic(inputs, signs, LINE), seconds=0)
    while fit.paused:
        fit = fit_logistic(*problem, fit, seconds=0)
    assert fit.converged
    assert_allclose(fit.objective, fit_logistic(*problem).objective, rtol=1e-6)


@pytest.mark.parametrize("ridge", [0, 1])
def test_degenerate_points(ridge):
    twins = fit_logistic(np.ones((3, 2)), np.array([1.0, 1, -1]), LINE, ridge)
    assert twins.converged and not twins.separable
    assert_allclose(sigmoid(twins.scores), 2 / 3)
    alone = fit_logistic(np.ones((1, 2)), -np.ones(1), LINE, ridge)
    assert alone.separable and alone.scores[0] < 0
    assert not fit_logistic(np.zeros((0, 2)), np.zeros(0), LINE, ridge).weights.any()


def test_labels_must_be_signs():
    with pytest.raises(ValueError, match="sign"):
        fit_logistic(SIX[0], SIX[1] > 0, LINE)


def test_terms_that_floats_cannot_see_leave_the_fit_unconverged():
    inputs, signs = rings(200, 1.0)
    inputs[:3] = [[1e6, 2e6], [-3e6, 1e6], [2e6, -5e5]]
    assert not fit_logistic(inputs, signs, Monomials(2, 5)).converged
    inputs[1:3] = 0
    assert fit_logistic(inputs, signs, Monomials(2, 2)).converged


@pytest.mark.parametrize("rare_count", [1, 3000])
def test_a_start_from_a_sample_saves_steps_and_changes_nothing(rare_count):
    """A sample may hold none of a rare class."""
    inputs, signs = rings(12_000, 1.0)
    signs[np.flatnonzero(signs > 0)[rare_count:]] = -1
    features = Monomials(2, 2)
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    peer.fit(features(inputs)[:, 1:], signs)
    fit = fit_logistic(inputs, signs, features)
    assert fit.converged
    assert_allclose(fit.weights, [*peer.intercept_, *peer.coef_[0]], atol=1e-7)
    if rare_count > 1:
        assert fit.state.iterations < fit_logistic(inputs, signs, features, 0).state.iterations
