import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from explorer.maths.features import Monomials, Scaling

POINTS = np.random.default_rng(0).normal([3, -40], [2, 10], (30, 2))


def test_scaling_matches_scikit_learn_and_can_be_undone():
    scaling = Scaling.of(POINTS)
    assert_allclose(scaling.apply(POINTS), StandardScaler().fit_transform(POINTS))
    assert_allclose(scaling.undo(scaling.apply(POINTS)), POINTS)


def test_uncentred_scaling_uses_the_root_mean_square():
    scaling = Scaling.of(np.array([[1.0, 0], [7, 0]]), centred=False)
    assert_allclose([scaling.centre, scaling.spread], [[0, 0], [5, 1]])


@pytest.mark.parametrize("count", [0, 1, 3, 10])
def test_a_constant_column_has_spread_one(count):
    assert_array_equal(Scaling.of(np.full((count, 2), 0.1)).spread, [1, 1])


@pytest.mark.parametrize("size", [1e-200, 1e200])
def test_scaling_survives_extreme_units(size):
    assert_allclose(Scaling.of(np.array([[-size], [size]])).spread, [size])


def test_names_and_counts():
    assert Monomials(1, 3).names == ("1", "x", "x²", "x³")
    assert Monomials(2, 2, intercept=False).names == ("x₁", "x₂", "x₁²", "x₁x₂", "x₂²")
    assert Monomials(2, 20).names[-2] == "x₁x₂¹⁹"
    assert [len(Monomials(2, degree)) for degree in (0, 6, 20)] == [1, 28, 231]
    assert Monomials(2, 1).penalised.tolist() == [False, True, True]


@given(st.integers(1, 2), st.integers(1, 6), st.booleans())
def test_design_and_unscaling(width, degree, intercept):
    features, inputs = Monomials(width, degree, intercept), POINTS[:, :width]
    expected = PolynomialFeatures(degree, include_bias=intercept).fit_transform(inputs)
    assert_allclose(features(inputs), expected)
    scaling = Scaling.of(inputs, centred=intercept)
    unscaled = expected @ features.unscaling(scaling)
    assert_allclose(unscaled, features(scaling.apply(inputs)), atol=1e-7)


def test_grid_is_the_design_times_the_weights():
    features, weights = Monomials(2, 3), np.arange(10.0)
    xs, ys = np.linspace(-1, 2, 4), np.linspace(0, 5, 3)
    expected = [[features(np.array([[x, y]]))[0] @ weights for x in xs] for y in ys]
    assert_allclose(features.grid(weights, xs, ys), expected)


def test_refusals():
    with pytest.raises(ValueError, match="too large"):
        Monomials(1, 20)(np.array([[1e20]]))
    with pytest.raises(ValueError, match="degree"):
        Monomials(1, 0, intercept=False)
    with pytest.raises(ValueError, match="shape"):
        Monomials(1, 2)(POINTS)
    with pytest.raises(ValueError, match="centred"):
        Monomials(2, 1, intercept=False).unscaling(Scaling.of(POINTS))
