"""Fits that start from an earlier fit, finished or paused."""

import gc
import pickle
import weakref

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.kernels import Gaussian, Linear
from explorer.maths.svm import fit_svm, solver_run
from tests.maths.svm.problems import KERNELS, assert_optimal, costs, kernels, sample, seeds, shapes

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
    before = snapshot(start)
    points[start.alpha.argmax()] += 0.5
    first, second = (fit_svm(points, signs, kernel, 10, start) for _ in range(2))
    assert snapshot(start) == before
    assert (first.scores == second.scores).all()


def paused_midway(points, signs, kernel):
    fit = None
    for _ in range(3):
        fit = fit_svm(points, signs, kernel, 10, fit, seconds=0)
    assert fit.paused
    return fit


def snapshot(fit):
    """Every field, including those that a pickle of the fit itself leaves out."""
    return pickle.dumps(vars(fit))


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_paused_start_is_left_as_it_was_and_can_be_used_twice(kernel):
    points, signs = sample(200)
    start = paused_midway(points, signs, kernel)
    before = snapshot(start)
    for _ in range(2):
        assert_optimal(fit_svm(points, signs, kernel, 10, start), points, signs, kernel, 10)
        assert snapshot(start) == before


@pytest.mark.parametrize("kernel", KERNELS)
def test_pausing_changes_no_digit_of_the_answer(kernel):
    points, signs = sample(200)
    resumed = fit_svm(points, signs, kernel, 10, paused_midway(points, signs, kernel))
    assert (resumed.scores == fit_svm(points, signs, kernel, 10).scores).all()


@pytest.mark.parametrize("name", ["points", "signs", "alpha", "scores", "weights"])
def test_a_fit_cannot_be_written_to_but_its_arguments_still_can(name):
    points, signs = sample(20)
    fit = fit_svm(points, signs, Linear(), 1)
    with pytest.raises(ValueError, match="read-only"):
        getattr(fit, name)[0] = 0
    assert points.flags.writeable and signs.flags.writeable


@pytest.fixture
def no_garbage_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("no_garbage_collector")
@pytest.mark.parametrize("kernel", [Linear(), Gaussian(0.3)])
@pytest.mark.parametrize("ending", ["finished", "dropped"])
def test_a_paused_solver_is_freed_as_soon_as_nothing_can_resume_it(kernel, ending):
    points, signs = sample(200)
    early = paused_midway(points, signs, kernel)
    later = fit_svm(points, signs, kernel, 10, early, seconds=0)
    solver = weakref.ref(solver_run._paused_runs[later]._solver)
    if ending == "finished":
        assert fit_svm(points, signs, kernel, 10, later).converged
    else:
        del later
    assert solver() is None


@pytest.mark.parametrize("c", [0.1, 10, 1e3])
def test_scores_that_are_handed_on_through_a_long_drag_stay_exact(c):
    points, signs = sample(400)
    kernel = Gaussian(0.3)
    fit = fit_svm(points, signs, kernel, c)
    dragged = np.flatnonzero(fit.alpha)[:3]
    for frame in range(60):
        points[dragged[: frame % 4]] += 0.02
        c *= 1.05 if frame % 5 == 0 else 1
        fit = fit_svm(points, signs, kernel, c, fit)
    assert_optimal(fit, points, signs, kernel, c)
    assert_allclose(fit.decision(points), fit.scores, rtol=0, atol=fit.tolerance)
