"""Answers that can be worked out by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm

SIX = np.array([[2, 2], [3, 3], [2, 4], [0, 0], [-1, 0], [0, -2]], float)
SIX_SIGNS = np.array([1, 1, 1, -1, -1, -1])
XOR, XOR_SIGNS = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), np.array([1, 1, -1, -1])


@pytest.mark.parametrize("c", [1, 100, 1e6])
def test_the_widest_margin_rests_on_two_points(c):
    fit = fit_svm(SIX, SIX_SIGNS, Linear(), c)
    assert_allclose(fit.alpha, [0.25, 0, 0, 0.25, 0, 0], rtol=1e-12)
    assert_allclose([fit.bias, *fit.weights, fit.objective], [-1, 0.5, 0.5, 0.25], rtol=1e-12)
    moved = SIX.copy()
    moved[1] = 7, 2
    assert_allclose(fit_svm(moved, SIX_SIGNS, Linear(), c, fit).weights, [0.5, 0.5], rtol=1e-12)


def test_the_two_terms_of_the_objective():
    fit = fit_svm(SIX, SIX_SIGNS, Linear(), 0.1)
    assert_allclose([fit.hinge, fit.penalty], [0.85714, 0.08163], atol=1e-5)


def test_an_intercept_that_is_not_unique_is_the_middle_one():
    fit = fit_svm(SIX, SIX_SIGNS, Linear(), 0.2)
    assert_allclose([fit.bias, *fit.weights], [-0.8, 0.4, 0.4])
    fit = fit_svm([[0, 0], [1, 0], [3, 0], [8, 0]], [-1, -1, 1, 1], Linear(), 0.01)
    assert_allclose(fit.alpha, 0.01)
    assert_allclose(fit.scores, [-0.4, -0.3, -0.1, 0.4])


@pytest.mark.parametrize(("c", "margin", "errors"), [(1, 1.58114, 1), (100, 0.25, 0)])
def test_c_decides_whether_an_outlier_is_given_up(c, margin, errors):
    signs = np.append(SIX_SIGNS, 1)
    fit = fit_svm(np.vstack([SIX, [0.5, 0]]), signs, Linear(), c)
    assert 1 / np.linalg.norm(fit.weights) == pytest.approx(margin, abs=1e-5)
    assert np.sum(signs * fit.scores < 0) == errors


@pytest.mark.parametrize("c", [1e-4, 0.1, 0.25, 3, 1e6])
def test_theta_grows_with_c_up_to_a_threshold(c):
    fit = fit_svm([[1, 1], [-1, -1]], [1, -1], Linear(), c)
    assert_allclose(fit.weights, min(2 * c, 0.5), rtol=1e-12)


def test_xor_at_degree_two_scores_the_product():
    xs, ys = np.linspace(-2, 2, 5), np.linspace(-1, 3, 4)
    fit = fit_svm(XOR, XOR_SIGNS, Polynomial(2), 1)
    assert_allclose(fit.decision_grid(xs, ys), np.outer(ys, xs), atol=1e-12)


@pytest.mark.parametrize(("kernel", "score"), [(Landmarks(1), 0.55897), (Gaussian(1), 0.74765)])
def test_landmarks_and_the_gaussian_kernel_are_different_models(kernel, score):
    assert_allclose(fit_svm(XOR, XOR_SIGNS, kernel, 1).scores, score * XOR_SIGNS, atol=1e-5)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), Gaussian(1), Landmarks(1)])
def test_opposed_twins_cancel(kernel):
    fit = fit_svm([[2, 5], [2, 5]], [1, -1], kernel, 10)
    assert fit.converged
    assert_allclose([*fit.scores, fit.objective], [0, 0, 20], atol=1e-12)


@pytest.mark.parametrize(("scale", "shift"), [(1e3, 4e6), (1e20, 0), (1, 1.7e9)])
def test_units_do_not_move_a_hard_margin(scale, shift):
    fit = fit_svm(SIX * scale + shift, SIX_SIGNS, Linear(), 1e6)
    assert fit.converged
    assert_allclose(fit.scores, [1, 2, 2, -1, -1.5, -2], rtol=1e-9)
    assert_allclose(fit.weights, 0.5 / scale, rtol=1e-9)
