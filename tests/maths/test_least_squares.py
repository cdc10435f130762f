import pickle
from decimal import Decimal, localcontext
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.features import Monomials
from explorer.maths.least_squares import errors_by_degree, fit_least_squares


def column(*values):
    return np.array(values, dtype=float)[:, None]


TWO = column(1, 2), np.array([2.0, 3])
FIVE = column(1, 2, 3, 4, 5), np.array([1.5, 1.5, 3.5, 3.5, 5.5])
FIVE_TEST = column(1.5, 2.5, 3.5, 4.5, 6), np.array([1.5, 2.5, 3.5, 4.5, 6])
SPREADS = {
    "around zero": lambda random, n: random.uniform(-3, 3, n),
    "years": lambda random, n: 1990.0 + random.permutation(40)[:n],
    "timestamps": lambda random, n: 1.7e9 + 60.0 * random.permutation(99)[:n],
    "tiny": lambda random, n: random.uniform(1e-12, 5e-12, n),
    "huge": lambda random, n: random.uniform(-1e6, 5e6, n),
    "outlier": lambda random, n: np.append(random.random(n - 1), 1e4),
    "repeats": lambda random, n: random.integers(0, 3, n).astype(float),
    "constant": lambda random, n: np.full(n, 7.0),
}


def assert_exact(inputs, targets, features, ridge, tolerance=1e-7):
    """Against the normal equations in 1,200 digits, where a faint ridge picks the shortest."""
    with localcontext(prec=1200):
        design = np.array(
            [
                [
                    prod(Decimal(x) ** p if p else Decimal(1) for x, p in zip(at, ps, strict=True))
                    for ps in features.powers.tolist()
                ]
                for at in inputs
            ]
        )
        system = design.T @ np.column_stack([design, [Decimal(y) for y in targets]])
        for k, penalised in enumerate(features.penalised.tolist()):
            system[k, k] += Decimal("1e-600") + Decimal(ridge) * penalised
        for k in range(len(system)):
            unit = system[k] / system[k, k]
            system -= np.outer(system[:, k], unit)
            system[k] = unit
        weights, predicted = system[:, -1].astype(float), (design @ system[:, -1]).astype(float)
    fit = fit_least_squares(inputs, targets, features, ridge)
    assert_allclose(fit.predicted, predicted, atol=tolerance)
    assert_allclose(
        fit.weights, weights, rtol=1e-6, atol=tolerance * np.abs(weights).max() + 1e-200
    )


def test_through_the_origin_and_with_an_intercept():
    fit = fit_least_squares(*TWO, Monomials(1, 1, False))
    assert_allclose([*fit.weights, fit.sse], [1.6, 0.2])
    assert_allclose(fit_least_squares(*TWO, Monomials(1, 1)).weights, [1, 1])


def test_a_line_generalises_where_interpolation_does_not():
    assert_allclose(fit_least_squares(*FIVE, Monomials(1, 1, False)).weights, [1.02727], atol=5e-6)
    line = errors_by_degree(*FIVE, *FIVE_TEST, [1], False, 0)
    assert_allclose(line, [[1.20909], [0.05727]], atol=5e-6)
    assert_allclose(errors_by_degree(*FIVE, *FIVE_TEST, [4], True, 0), [[0], [241.64]], atol=5e-3)


def test_a_plane():
    inputs = np.array([[1.0, 0], [0, 1], [1, 1]])
    fit = fit_least_squares(inputs, np.array([1.0, 2, 6]), Monomials(2, 1, False))
    assert_allclose([*fit.weights, *fit.predicted, fit.sse], [2, 3, 2, 3, 5, 3])
    assert_allclose(fit.predict_grid(np.array([0.0, 1, 2]), np.array([1.0])), [[3, 5, 7]])


def test_dependent_features_give_the_shortest_weights():
    fit = fit_least_squares(np.array([[1.0, 2], [2, 4]]), TWO[1], Monomials(2, 1, False))
    assert fit.rank == 1
    assert_allclose(fit.weights, [0.32, 0.64])
    assert_allclose(fit.null_space @ fit.null_space.T, [[0.8, -0.4], [-0.4, 0.2]])
    assert_allclose(fit.predict(np.eye(2)), [0.32, 0.64])


def test_a_parabola_needs_degree_two():
    x = column(-2, -1, 0, 1, 2)
    errors = [fit_least_squares(x, x[:, 0] ** 2, Monomials(1, degree)).sse for degree in (1, 2)]
    assert_allclose(errors, [14, 0], atol=1e-20)


@pytest.mark.parametrize("ridge", [0, 0.01])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("spread", SPREADS)
def test_curves_are_exact_on_awkward_inputs(spread, intercept, ridge):
    random = np.random.default_rng(1)
    for n, degree in [(1, 2), (3, 5), (12, 1), (20, 8)]:
        inputs, targets = SPREADS[spread](random, n)[:, None], random.normal(3, 1, n)
        assert_exact(inputs, targets, Monomials(1, degree, intercept), ridge)


@pytest.mark.parametrize(("spread", "n", "ridge"), [("years", 30, 0), ("outlier", 15, 1.0)])
def test_degree_twenty_is_exact(spread, n, ridge):
    random = np.random.default_rng(2)
    assert_exact(SPREADS[spread](random, n)[:, None], random.random(n), Monomials(1, 20), ridge)


@pytest.mark.parametrize("ridge", [0, 2.0])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(
    "spreads", [("years", "huge"), ("timestamps", "tiny"), ("repeats", "around zero")]
)
def test_surfaces_are_exact_on_awkward_inputs(spreads, intercept, ridge):
    random = np.random.default_rng(3)
    for n, degree in [(2, 1), (4, 2), (20, 3)]:
        inputs = np.column_stack([SPREADS[spread](random, n) for spread in spreads])
        assert_exact(inputs, random.normal(3, 1, n), Monomials(2, degree, intercept), ridge)


@pytest.mark.parametrize("ridge", [0, 0.01])
@pytest.mark.parametrize("degree", [3, 5])
@pytest.mark.parametrize("outlier", [(1e4, 2e4), (-3e4, 50), (0.5, 1e4), (-2000, -2000)])
@pytest.mark.parametrize("offset", [0, 2000])
def test_one_far_point_hides_no_terms(offset, outlier, degree, ridge):
    random = np.random.default_rng(7)
    inputs = np.vstack([random.normal(size=(30, 2)), outlier]) + offset
    targets, features = random.normal(3, 1, 31), Monomials(2, degree)
    assert fit_least_squares(inputs, targets, features).rank == len(features)
    assert_exact(inputs, targets, features, ridge, tolerance=1e-5)


@pytest.mark.parametrize("ridge", [0, 1.0])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("offset", [(2000, 2010), (5e5, 4e6), (1.7e9, 3)])
def test_collinear_points_far_from_the_origin(offset, intercept, ridge):
    random = np.random.default_rng(8)
    inputs, targets = np.outer(random.permutation(40)[:12], [3, -7]) + offset, random.random(12)
    for degree in (2, 4):
        assert_exact(inputs.astype(float), targets, Monomials(2, degree, intercept), ridge)


def test_a_sheared_surface_is_the_same_on_a_grid_and_in_its_weights():
    random = np.random.default_rng(9)
    inputs = random.normal(size=(30, 2)) @ [[1, 2], [0, 0.1]]
    fit = fit_least_squares(inputs, random.random(30), Monomials(2, 3))
    xs, ys = np.linspace(-1, 1, 4), np.linspace(-2, 2, 3)
    assert_allclose(fit.predict_grid(xs, ys), Monomials(2, 3).grid(fit.weights, xs, ys))


@pytest.mark.parametrize("degree", [2, 5, 9])
def test_points_on_a_circle_lose_rank_and_are_still_fitted(degree):
    turns = np.linspace(0, 6, 60)
    inputs = np.column_stack([2 + np.cos(turns), 1 + np.sin(turns)])
    fit = fit_least_squares(inputs, np.sin(2 * turns), Monomials(2, degree))
    assert fit.rank == 2 * degree + 1
    assert_allclose(fit.predicted, np.sin(2 * turns), atol=1e-6)


@pytest.mark.parametrize("degree", [3, 4, 5])
@pytest.mark.parametrize("units", [(1024, 1), (1024, 1024), (1, 1024)])
def test_shortest_weights_on_a_parabola_are_exact_or_refused(units, degree):
    steps, targets = np.arange(-20.0, 21), np.random.default_rng(11).normal(3, 1, 41)
    inputs = np.column_stack([steps, steps**2]) * units
    try:
        assert_exact(inputs, targets, Monomials(2, degree), 0, tolerance=1e-3)
    except ValueError as error:
        assert "Rounding would decide" in str(error)


def test_terms_that_floats_cannot_see_are_refused():
    random = np.random.default_rng(10)
    inputs = np.vstack([random.normal(size=(40, 2)), 1e6 * random.normal(size=(3, 2))])
    with pytest.raises(ValueError, match="Rounding would decide"):
        fit_least_squares(inputs, random.random(43), Monomials(2, 5))


@given(st.integers(0, 9999), st.integers(1, 5), st.booleans(), st.sampled_from([0, 1e-8, 1, 1e8]))
def test_no_fit_is_worse_than_predicting_zero(seed, degree, intercept, ridge):
    random = np.random.default_rng(seed)
    inputs = random.integers(-2, 3, (30, 2)) * 10.0 ** random.integers(-15, 5, (30, 2))
    targets = random.normal(size=30)
    try:
        fit = fit_least_squares(inputs, targets, Monomials(2, degree, intercept), ridge)
    except ValueError as error:
        assert "Rounding would decide" in str(error)
    else:
        assert fit.sse <= targets @ targets * (1 + 1e-9)


def test_ridge_is_exact_on_many_terms_of_raw_years():
    random = np.random.default_rng(6)
    assert_exact(random.uniform(1990, 2020, (70, 2)), random.random(70), Monomials(2, 9), 1.0)


@given(st.integers(0, 999), st.integers(1, 12), st.integers(1, 3), st.booleans())
def test_small_whole_numbers_agree_with_the_pseudoinverse(seed, n, degree, intercept):
    random = np.random.default_rng(seed)
    inputs, targets = random.integers(-1, 3, (n, 2)).astype(float), random.normal(size=n)
    features, probes = Monomials(2, degree, intercept), random.normal(size=(5, 2))
    design, fit = features(inputs), fit_least_squares(inputs, targets, features)
    inverse = np.linalg.pinv(design, rcond=1e-10)
    assert fit.rank == np.linalg.matrix_rank(design)
    assert_allclose(fit.weights, inverse @ targets, atol=1e-9)
    assert_allclose(fit.predict(probes), features(probes) @ fit.weights, atol=1e-8)
    null = np.eye(len(features)) - inverse @ design
    assert_allclose(fit.null_space @ fit.null_space.T, null, atol=1e-9)


@pytest.mark.parametrize(("unit", "offset"), [(1e-20, 0), (1e20, 0), (0.1, 1e6), (60, 1.7e9)])
def test_rank_ignores_units_and_offsets(unit, offset):
    steps = np.arange(9.0)
    for second, rank in [(steps % 4, 6), (0.3 * steps + 0.7, 3)]:
        inputs = np.column_stack([steps * unit + offset, second])
        fit = fit_least_squares(inputs, steps**2, Monomials(2, 2))
        assert fit.rank == rank
        assert_allclose(fit.predicted, steps**2, atol=1e-5)


def test_points_beyond_one_block():
    random = np.random.default_rng(4)
    inputs, targets = random.normal(size=(10_000, 2)), random.normal(size=10_000)
    features = Monomials(2, 2)
    fit = pickle.loads(pickle.dumps(fit_least_squares(inputs, targets, features)))
    assert_allclose(fit.weights, np.linalg.lstsq(features(inputs), targets)[0])


@pytest.mark.parametrize("ridge", [0, 0.5])
@pytest.mark.parametrize(("width", "intercept"), [(1, True), (1, False), (2, True), (2, False)])
def test_errors_by_degree_match_single_fits(width, intercept, ridge):
    random = np.random.default_rng(5)
    (inputs, tests), (targets, answers) = random.normal(size=(2, 7, width)), random.random((2, 7))
    degrees = range(0 if intercept else 1, 8)
    fits = [
        fit_least_squares(inputs, targets, Monomials(width, degree, intercept), ridge)
        for degree in degrees
    ]
    training, test = errors_by_degree(inputs, targets, tests, answers, degrees, intercept, ridge)
    assert_allclose(training, [fit.sse for fit in fits], atol=1e-12)
    assert_allclose(test, [((fit.predict(tests) - answers) ** 2).sum() for fit in fits])


@pytest.mark.parametrize("ridge", [0, 1])
@pytest.mark.parametrize("features", [Monomials(1, 2), Monomials(2, 1, False)])
def test_no_points_give_zero_weights(features, ridge):
    fit = fit_least_squares(np.zeros((0, features.width)), np.zeros(0), features, ridge)
    assert (fit.rank, fit.sse, fit.weights.any()) == (0, 0, False)


@pytest.mark.parametrize("unit", [1e-20, 1e20])
def test_weights_beyond_floating_point_are_refused(unit):
    x = np.arange(1.0, 20)
    with pytest.raises(ValueError, match="too large"):
        fit_least_squares(unit * x[:, None], np.sin(x), Monomials(1, 20))


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="finite"):
        fit_least_squares(column(1, np.nan), TWO[1], Monomials(1, 1))
    with pytest.raises(ValueError, match="ridge"):
        fit_least_squares(*TWO, Monomials(1, 1), -1)
    with pytest.raises(ValueError, match="one target"):
        fit_least_squares(TWO[0], FIVE[1], Monomials(1, 1))


@pytest.mark.parametrize("seed", range(30))
def test_features_in_proportion_up_to_rounding_have_rank_one(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=6) + random.choice([0, 5, 300])
    inputs = np.column_stack([x / 3, x * random.uniform(0.1, 100)])
    targets = random.normal(size=6)
    fit = fit_least_squares(inputs, targets, Monomials(2, 1, intercept=False))
    assert fit.rank == 1
    assert fit.weights == pytest.approx(np.linalg.pinv(inputs, 1e-10) @ targets)


@pytest.mark.parametrize("mixing", [[[1]], [[1, 0], [0, 1]], [[1, 2], [0, 0.1]]])
def test_a_polynomial_can_be_expanded_about_any_centre(mixing):
    random = np.random.default_rng(12)
    inputs = random.normal(size=(30, len(mixing))) @ mixing + 50
    features = Monomials(len(mixing), 3)
    fit = fit_least_squares(inputs, random.random(30), features)
    change = fit.polynomial.basis.about(inputs[0]).to_monomials()
    weights = change @ fit.polynomial.coefficients
    assert_allclose(features(inputs - inputs[0]) @ weights, fit.predicted, atol=1e-9)
