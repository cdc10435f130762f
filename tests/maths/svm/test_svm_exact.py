"""The solver against an active-set method in decimals, where floats are at their limit."""

from dataclasses import replace
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.numerics.arrays import decimals
from explorer.maths.svm import fit_svm
from explorer.maths.svm.explicit import decimal_qp
from explorer.maths.svm.rbf import accurate_features, working_set
from tests.maths.svm.problems import costs, sample, seeds, shapes

SALARY, MAP = ([10, 2e4], [40, 6e4]), (1e3, [5e5, 4e6])


def exact_gram(points, kernel):
    points = decimals(points)
    if isinstance(kernel, Linear | Polynomial):
        return (points @ points.T + 1) ** getattr(kernel, "degree", 1)
    return np.exp(-((points[:, None] - points) ** 2).sum(2) / Decimal(2 * kernel.sigma2))


def exact_scores(points, signs, kernel, c):
    with localcontext(prec=100 if isinstance(kernel, Gaussian) else 400):
        gram = exact_gram(points, kernel) + decimals(np.eye(len(signs)) * 1e-40 / c)
        high, low = decimals(c * (signs > 0)), decimals(-c * (signs < 0))
        beta, residuals, free = 0 * high, decimals(1.0 * signs), [0]
        while True:
            system = decimals(np.ones((len(free) + 1, len(free) + 2)))
            system[:-1, :-2], system[:-1, -1] = gram[np.ix_(free, free)], residuals[free]
            system[-1, -2:] = Decimal(0)
            for k in range(len(system)):
                unit = system[k] / system[k, k]
                system -= np.outer(system[:, k], unit)
                system[k] = unit
            move = system[:-1, -1] * (len(free) > 1)
            ends = np.where(move > 0, high[free], low[free])
            times = [g / m if m else 1 for g, m in zip(ends - beta[free], move, strict=True)]
            time, first = min(*times, 1), np.argmin(times)
            beta[free] += time * move
            residuals -= gram[:, free] @ (time * move)
            if time < 1:
                beta[free.pop(first)] = ends[first]
                continue
            errors = residuals - residuals[free[0]]
            violations = np.maximum(errors * (beta < high), -errors * (beta > low))
            if violations.max() < 1e-30:
                positives = np.count_nonzero(signs > 0)
                intercept = np.sort(residuals)[positives - 1 : positives + 1].mean()
                return signs - (residuals - intercept).astype(float)
            free.append(violations.argmax())


def cold_and_warm(points, signs, kernel, c):
    earlier = fit_svm(points, np.append(signs[:-1], -signs[-1]), kernel, c)
    return fit_svm(points, signs, kernel, c), fit_svm(points, signs, kernel, c, earlier)


def assert_exact(fit):
    expected = exact_scores(fit.points, fit.signs, fit.kernel, fit.c)
    assert fit.converged
    assert_allclose(fit.scores, expected, rtol=1e-4, atol=1e-4)
    assert_allclose(fit.decision(fit.points), expected, rtol=1e-4, atol=1e-4)
    assert_allclose(fit.decision_grid(*fit.points.T).diagonal(), expected, rtol=1e-4, atol=1e-4)


@settings(max_examples=40)
@given(seeds, shapes, st.integers(1, 5), costs, st.sampled_from([SALARY, MAP]))
def test_polynomials_are_exact_on_unscaled_columns(seed, shape, degree, c, units):
    points, signs = sample(24, seed, shape)
    points = (points * units[0] + units[1]).round()
    for fit in cold_and_warm(points, signs, Polynomial(degree), c):
        assert_exact(fit)


@settings(max_examples=40)
@given(seeds, shapes, st.sampled_from([Linear(), Polynomial(2), Polynomial(4)]), costs)
def test_a_fit_on_huge_coordinates_is_exact_or_says_that_it_is_not(seed, shape, kernel, c):
    points, signs = sample(12, seed, shape)
    points *= 10.0 ** np.random.default_rng(seed).integers(3, 21, 2)
    for fit in cold_and_warm(points, signs, kernel, c):
        if fit.converged:
            assert_exact(fit)


def test_the_bias_of_a_far_polynomial_is_its_score_at_the_origin():
    points, signs = sample(30)
    fit = fit_svm(points + 9, signs, Polynomial(2), 1)
    sums = Polynomial(2)(fit.points, fit.points) @ (fit.alpha * signs)
    assert_allclose(sums + fit.bias, fit.scores, atol=1e-8)


def tied_hinges():
    """Opposed twins cost the same for any score from −1 to 1, so only ½‖θ‖² can choose."""
    twins = np.array([[0.1, 0.7], [0.3, -0.2], [-0.9, 0.4]])
    points = np.vstack([twins, twins, [[3, 1], [-2, -3]]]) * 1e9
    return points, np.array([1, 1, 1, -1, -1, -1, 1, -1])


def test_the_penalty_decides_however_small_it_is():
    for fit in cold_and_warm(*tied_hinges(), Linear(), 1e6):
        assert_exact(fit)


def test_a_fit_that_needs_decimals_is_unconverged_without_them(monkeypatch):
    monkeypatch.setattr(decimal_qp, "MAX_WORK", 0)
    assert not fit_svm(*tied_hinges(), Linear(), 1e6).converged


def lone_dissenter():
    """Beside σ the ages differ so little that kernel values make a wrong α look optimal."""
    points = np.array([[43, 54e3], [43, 54e3], [42, 54e3], [44, 54e3], [40, 6e4], [37, 46e3]])
    problem = points, np.array([1, -1, -1, -1, -1, -1]), Gaussian(2.8e7), 1e6
    start = replace(fit_svm(*problem), alpha=1e6 * np.array([1, 0.5, 0.25, 0.25, 0, 0]))
    return fit_svm(*problem, start)


def test_a_huge_c_is_exact_where_kernel_values_run_out_of_digits():
    assert_exact(lone_dissenter())


def noisy():
    points = np.random.default_rng(0).normal(0, 0.6, (900, 2))
    return points, np.where(points[:, 0] > sample(900, 1)[0][:, 0], 1, -1)


def test_a_doubt_that_cannot_be_polished_away_is_reported(monkeypatch):
    monkeypatch.setattr(accurate_features, "MAX_FEATURES", 1)
    assert not fit_svm(*noisy(), Landmarks(0.3), 3e6).converged
    assert not fit_svm(*rare_class(), Gaussian(3), 1e8).converged


def rare_class():
    """The score is nearly flat, so many points are close to the margin."""
    random = np.random.default_rng(0)
    return random.normal(size=(900, 2)), np.where(random.random(900) < 0.1, 1, -1)


def test_a_huge_c_on_many_points_matches_features_in_decimals(monkeypatch):
    cold, warm = cold_and_warm(*rare_class(), Gaussian(30), 1e8)
    monkeypatch.setattr(accurate_features, "MAX_POINTS_IN_DECIMALS", 900)
    expected = fit_svm(*rare_class(), Gaussian(30), 1e8)
    for fit in (cold, warm):
        assert fit.converged
        assert_allclose(fit.scores, expected.scores, atol=1e-7)
        assert_allclose(fit.decision(fit.points), expected.scores, atol=2 * fit.tolerance)


def test_a_fit_that_runs_out_of_rounds_is_finished_on_features(monkeypatch):
    problem = *noisy(), Gaussian(3), 100.0
    expected = fit_svm(*problem)
    monkeypatch.setattr(working_set, "BASE_ROUNDS", 2)
    monkeypatch.setattr(working_set, "POINTS_PER_EXTRA_ROUND", 10**6)
    fit = fit_svm(*problem)
    assert fit.converged
    assert_allclose(fit.scores, expected.scores, atol=1e-6)


def test_features_in_floats_match_the_exact_optimum(monkeypatch):
    monkeypatch.setattr(accurate_features, "MAX_POINTS_IN_DECIMALS", 0)
    assert_exact(lone_dissenter())


def test_a_huge_c_on_many_landmarks_gives_the_same_scores_from_any_start():
    start = fit_svm(*noisy(), Landmarks(0.3), 5e5)
    cold, warm = (fit_svm(*noisy(), Landmarks(0.3), 1e6, one) for one in (None, start))
    assert cold.converged and warm.converged
    assert_allclose(cold.scores, warm.scores, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_very_wide_landmarks_with_a_huge_c(seed):
    cold, warm = cold_and_warm(*sample(250, seed, "duplicates"), Landmarks(1e4), 1e6)
    assert cold.converged and warm.converged
    assert_allclose(cold.scores, warm.scores, atol=1e-5)
