"""The solver against its own optimality conditions, and against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from explorer.maths.kernels import Gaussian, Linear, Polynomial
from explorer.maths.svm import fit_svm
from explorer.maths.svm.rbf import selection, shrinking, working_set
from tests.maths.svm.problems import KERNELS, assert_optimal, costs, kernels, sample, seeds, shapes


@settings(max_examples=250)
@given(st.integers(2, 120), seeds, shapes, kernels, costs)
def test_the_optimum_is_reached(n, seed, shape, kernel, c):
    points, signs = sample(n, seed, shape)
    assert_optimal(fit_svm(points, signs, kernel, c), points, signs, kernel, c)


@pytest.mark.parametrize("kernel", [*KERNELS, Gaussian(0.01), Gaussian(50)])
@pytest.mark.parametrize("c", [1e-3, 10, 1e4])
def test_the_optimum_is_reached_on_many_points(kernel, c):
    points, signs = sample(700)
    assert_optimal(fit_svm(points, signs, kernel, c), points, signs, kernel, c)


@pytest.mark.parametrize("shape", ["cloud", "duplicates", "line"])
@pytest.mark.parametrize("sigma2", [0.03, 0.5])
def test_the_optimum_is_reached_through_merged_points_and_strips(sigma2, shape):
    points, signs = sample(1700, 1, shape)
    assert_optimal(fit_svm(points, signs, Gaussian(sigma2), 5), points, signs, Gaussian(sigma2), 5)


@pytest.mark.parametrize("kernel", [Linear(), Gaussian(30)])
def test_a_scattered_minority_leaves_the_majority_on_the_margin(kernel):
    points, signs = sample(1000)[0], np.where(np.arange(1000) % 10, -1, 1)
    fit = fit_svm(points, signs, kernel, 0.01)
    assert_optimal(fit, points, signs, kernel, 0.01)
    assert_allclose(fit.scores, -1, atol=1e-3)


@pytest.mark.parametrize("shape", ["cloud", "duplicates", "grid"])
def test_shrinking_to_too_few_points_only_costs_time(monkeypatch, shape):
    monkeypatch.setattr(shrinking, "BASE_POINTS", 0)
    monkeypatch.setattr(shrinking, "SHARE_OF_POINTS", 0)
    monkeypatch.setattr(working_set, "shrinking_pays", lambda matrix, now: True)
    points, signs = sample(600, 2, shape)
    assert_optimal(fit_svm(points, signs, Gaussian(0.5), 20), points, signs, Gaussian(0.5), 20)


def test_more_free_points_than_one_working_set_holds(monkeypatch):
    monkeypatch.setattr(selection, "MAX_WORKING_SET", 700)
    points, signs = sample(1200)
    fit = fit_svm(points, signs, Gaussian(1e-3), 10)
    assert np.sum((fit.alpha > 0) & (fit.alpha < 10)) > 700
    assert_optimal(fit, points, signs, Gaussian(1e-3), 10)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("c", [0.05, 5])
def test_scores_match_scikit_learn(kernel, c):
    (points, signs), (xs, ys) = sample(150), (np.linspace(-2, 2, 7), np.linspace(-1, 2, 5))
    probes = np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)
    peer = SVC(C=c, kernel="precomputed", tol=1e-7).fit(kernel(points, points), signs)
    expected = peer.decision_function(kernel(probes, points))
    fit = fit_svm(points, signs, kernel, c)
    assert_allclose(fit.decision(probes), expected, rtol=2e-3, atol=2e-3)
    assert_allclose(fit.decision_grid(xs, ys).ravel(), fit.decision(probes), atol=1e-9)


@given(seeds, shapes, costs, st.sampled_from([([10, 2e4], [40, 6e4]), (1e3, [5e5, 4e6])]))
def test_unscaled_columns(seed, shape, c, units):
    points, signs = sample(60, seed, shape)
    points = points * units[0] + units[1]
    fit = fit_svm(points, signs, Linear(), c)
    assert fit.converged
    assert_allclose(points @ fit.weights + fit.bias, fit.scores, atol=1e-8)

    def objective(weights):
        scores = (points - points[0]) @ weights + fit.scores[0]
        return c * np.maximum(0, 1 - signs * scores - 1e-9).sum() + weights @ weights / 2

    nudges = 1e-3 * np.random.default_rng(seed).normal(size=(20, 2)) / units[0]
    assert min(objective(fit.weights + nudge) for nudge in nudges) >= fit.objective * (1 - 1e-7)


@given(seeds, shapes, st.one_of(kernels, st.builds(Polynomial, st.integers(1, 20))), costs)
def test_extreme_scales_give_numbers_or_a_plain_refusal(seed, shape, kernel, c):
    points, signs = sample(20, seed, shape)
    points *= 10.0 ** np.random.default_rng(seed).integers(-20, 21, 2)
    try:
        fit = fit_svm(points, signs, kernel, c)
    except ValueError as error:
        assert isinstance(kernel, Polynomial) and "too large" in str(error)
        return
    far = np.array([-1e30, 0, 1e30])
    numbers = [fit.bias, fit.objective, fit.gap, *fit.scores, *fit.decision_grid(far, far).flat]
    assert np.isfinite(numbers).all() and not fit.paused
    assert fit.gap <= 1e-6 or not fit.converged


def test_a_spent_budget_is_reported(monkeypatch):
    monkeypatch.setattr(working_set, "MAX_STALLS", -1)
    fit = fit_svm(*sample(400), Gaussian(0.3), 10)
    assert not fit.converged and not fit.paused and fit.gap > 1e-6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"signs": [1, 1]}, "both classes"),
        ({"signs": [0, 1]}, "sign"),
        ({"signs": [1, -1, 1]}, "one sign for each"),
        ({"points": [[0, np.nan], [1, 1]]}, "finite"),
        ({"c": 0}, "C must"),
        ({"c": np.inf}, "C must"),
        ({"kernel": "rbf"}, "kernel"),
    ],
)
def test_bad_arguments_are_named(change, cause):
    good = {"points": [[0, 0], [1, 1]], "signs": [1, -1], "kernel": Linear(), "c": 1}
    with pytest.raises(ValueError, match=cause):
        fit_svm(**good | change)
