import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import pairwise

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial

A, B = np.random.default_rng(0).normal(size=(2, 9, 2))


def test_kernels_match_scikit_learn():
    assert_allclose(Linear()(A, B[:4]), pairwise.linear_kernel(A, B[:4]))
    assert_allclose(Polynomial(5)(A, B), pairwise.polynomial_kernel(A, B, 5, gamma=1, coef0=1))
    assert_allclose(Gaussian(0.4)(A, B), pairwise.rbf_kernel(A, B, gamma=Gaussian(0.4).gamma))


def test_a_bump_peaks_at_one_and_widens_with_sigma():
    origin, probes = [[0, 0]], [[0, 0], [0, 1]]
    assert_allclose(Gaussian(1)(origin, probes), [[1, 0.60653]], atol=1e-5)
    assert_allclose(Gaussian(0.25)(origin, probes), [[1, 0.13534]], atol=1e-5)


def test_landmark_features_under_a_probe():
    centres = ((0, 0), (2, 0), (1, 3))
    features = Gaussian(1)([[1, 0]], centres)[0]
    assert_allclose(features, [0.60653, 0.60653, 0.01111], atol=1e-5)
    assert_allclose(features @ [1, 1, 0] - 0.5, 0.71306, atol=1e-5)
    assert_allclose(Landmarks(1, centres)([[1, 0]], [[1, 0]]), features @ features)


def test_with_no_centres_every_point_is_a_landmark():
    assert_allclose(Landmarks(0.5)(A, B), Landmarks(0.5, tuple(map(tuple, B)))(A, B))


@pytest.mark.parametrize("degree", [1, 2, 7, 20])
def test_monomials_multiply_out_to_the_kernel(degree):
    i, j, scale = Polynomial(degree).monomials()
    features = scale * np.abs(A[:, :1]) ** i * np.abs(A[:, 1:]) ** j
    assert_allclose(1 + features @ features.T, Polynomial(degree)(np.abs(A), np.abs(A)))


@given(st.sampled_from([0, 3, 150, 900]), st.floats(-4, 4), st.sampled_from([0, 4e6]))
def test_grids_and_sums_equal_the_plain_sum_of_bumps(n, log_sigma2, offset):
    rng, kernel = np.random.default_rng(n), Gaussian(10**log_sigma2)
    centres, weights = rng.normal(size=(n, 2)) + offset, rng.normal(size=n)
    xs, ys = np.linspace(-9, 4, 23) + offset, np.linspace(-1, 1, 11) + offset
    probes = np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2)
    plain = kernel(probes, centres) @ weights
    assert_allclose(kernel.grid(centres, weights, xs, ys), plain.reshape(11, 23), atol=1e-11)
    assert_allclose(kernel.sum(centres, weights, probes), plain, atol=1e-11)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Gaussian(0),
        lambda: Gaussian(np.nan),
        lambda: Polynomial(0),
        lambda: Polynomial(2.5),
        lambda: Landmarks(-1),
        lambda: Landmarks(1, ((0, np.inf),)),
        lambda: Polynomial(20)(A * 1e20, A * 1e20),
    ],
)
def test_impossible_kernels_are_refused(make):
    with pytest.raises(ValueError, match=r"must|too large"):
        make()
