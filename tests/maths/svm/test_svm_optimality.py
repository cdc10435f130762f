"""The solver against its own optimality conditions, scikit-learn, and itself started cold."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from explorer.maths.kernels import Gaussian, Landmarks, Linear, Polynomial
from explorer.maths.svm import fit_svm, rounds

PLACED = Landmarks(0.5, ((0, 0), (1, 1), (-1, 0.5)))
MANY_PLACED = Landmarks(0.2, tuple((x / 3, y / 3) for x in range(-4, 5) for y in range(-4, 5)))
KERNELS = [Linear(), Polynomial(3), Gaussian(0.3), Landmarks(0.3), PLACED, MANY_PLACED]
kernels = st.sampled_from([*KERNELS, Gaussian(1e-4), Gaussian(1e3)])
costs = st.integers(-4, 6).map(lambda power: 10.0**power)
seeds = st.integers(0, 10**6)
shapes = st.sampled_from(["cloud", "grid", "line", "duplicates"])


def sample(n, seed=0, shape="cloud"):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(n, 2))
    if shape == "grid":
        points = points.round()
    elif shape == "line":
        points = np.outer(points[:, 0].round(1), [1, -0.5])
    elif shape == "duplicates":
        points = points[rng.integers(0, 1 + n // 3, n)]
    signs = np.where(np.sin(2 * points[:, 0]) + points[:, 1] > rng.normal(0, 0.6, n), 1, -1)
    signs[:2] = 1, -1
    return points, signs


def assert_optimal(fit, points, signs, kernel, c):
    """Check the KKT conditions and the duality gap from the plain kernel matrix."""
    gram, beta, margins = kernel(points, points), fit.alpha * signs, signs * fit.scores
    noise = 1e-7 + 1e-14 * np.abs(gram).max() * fit.alpha.sum()
    assert fit.converged and not fit.paused and fit.gap <= 1e-6
    assert fit.alpha.min() >= 0 and fit.alpha.max() <= c
    assert abs(beta.sum()) <= 1e-12 * fit.alpha.sum()
    assert np.ptp(gram @ beta - fit.scores) <= noise
    assert_allclose(fit.decision(points), fit.scores, atol=noise)
    assert (margins[fit.alpha < c] >= 1 - noise).all()
    assert (margins[fit.alpha > 0] <= 1 + noise).all()
    assert_allclose(fit.hinge, np.maximum(0, 1 - margins).sum(), atol=len(signs) * noise)
    assert_allclose(fit.objective, fit.alpha.sum() - beta @ gram @ beta / 2, rtol=10 * noise)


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


def test_more_free_points_than_one_working_set_holds(monkeypatch):
    monkeypatch.setattr(rounds, "MOST_MEMBERS", 700)
    points, signs = sample(1200)
    fit = fit_svm(points, signs, Gaussian(1e-3), 10)
    assert np.sum((fit.alpha > 0) & (fit.alpha < 10)) > 700
    assert_optimal(fit, points, signs, Gaussian(1e-3), 10)


EDITS = ["move", "add", "remove", "relabel", "rescale", "shuffle", "c", "kernel"]


@settings(max_examples=100)
@given(seeds, shapes, kernels, costs, st.lists(st.sampled_from(EDITS), min_size=1, max_size=6))
def test_a_warm_fit_equals_a_cold_one_after_any_edits(seed, shape, kernel, c, edits):
    rng, (points, signs) = np.random.default_rng(seed), sample(10 + seed % 70, seed, shape)
    fit = fit_svm(points, signs, kernel, c)
    for edit in edits:
        i = rng.integers(2, len(signs))
        if edit == "move":
            points[i] += rng.normal(size=2)
        elif edit == "add":
            points, signs = np.vstack([points, rng.normal(size=2)]), np.append(signs, 1)
        elif edit == "remove":
            points, signs = np.delete(points, i, 0), np.delete(signs, i)
        elif edit == "relabel":
            signs[i] *= -1
        elif edit == "rescale":
            points *= rng.uniform(0.5, 1.5, 2)
        elif edit == "shuffle":
            points = rng.permutation(points)
        elif edit == "c":
            c = min(c * rng.choice([0.05, 0.9, 1.1, 20]), 1e6)
        else:
            kernel = [*KERNELS, Gaussian(0.25)][rng.integers(7)]
        fit, cold = fit_svm(points, signs, kernel, c, fit), fit_svm(points, signs, kernel, c)
        assert fit.converged and cold.converged
        assert_allclose(fit.objective, cold.objective, rtol=1e-6)
        assert_allclose(fit.scores, cold.scores, rtol=1e-4, atol=1e-4)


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
    monkeypatch.setattr(rounds, "MOST_STALLS", -1)
    fit = fit_svm(*sample(400), Gaussian(0.3), 10)
    assert not fit.converged and not fit.paused and fit.gap > 1e-6


@pytest.mark.parametrize("kernel", [*KERNELS, Gaussian(0.01)])
@pytest.mark.parametrize("carry", [lambda fit: fit, lambda fit: pickle.loads(pickle.dumps(fit))])
def test_paused_fits_resume_to_the_optimum(kernel, carry):
    points, signs = sample(520)
    fits = [fit_svm(points, signs, kernel, 10, seconds=0)]
    while fits[-1].paused:
        assert not fits[-1].converged and fits[-1].progress < 1
        fits.append(fit_svm(points, signs, kernel, 10, carry(fits[-1]), seconds=0))
    assert len(fits) > 2 and (np.diff([fit.progress for fit in fits]) >= 0).all()
    assert_optimal(fits[-1], points, signs, kernel, 10)
    halfway = fits[len(fits) // 2]
    assert_allclose(halfway.decision(points), halfway.scores, atol=1e-6)
    assert_optimal(fit_svm(points, signs, kernel, 10, halfway), points, signs, kernel, 10)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_start_is_left_as_it_was(kernel):
    points, signs = sample(200)
    start = fit_svm(points, signs, kernel, 10)
    before = pickle.dumps(start)
    points[start.alpha.argmax()] += 0.5
    first, second = (fit_svm(points, signs, kernel, 10, start) for _ in range(2))
    assert pickle.dumps(start) == before
    assert (first.scores == second.scores).all()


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
