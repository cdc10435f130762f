"""A score's linear part and the plane between lifted points, against SciPy and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale
from sklearn.svm import SVC, LinearSVC

from explorer.maths.lift import linear_part, parting_plane


def sample(seed, noise):
    random = np.random.default_rng(seed)
    positions = random.normal(size=(random.integers(6, 200), 3))
    scores = positions @ random.normal(size=3) + noise * random.normal(size=len(positions))
    signs = np.where(scores > np.median(scores), 1.0, -1.0)
    return positions * [1, 1e3, 1e-4] + [1e6, 0, 5], signs


def test_the_linear_part_is_the_least_squares_plane():
    positions, _ = sample(0, 0)
    xy = positions[:, :2]
    scores = np.sin(xy[:, 0]) + xy[:, 1] ** 2 / 1e6
    expected = LinearRegression().fit(scale(xy), scores).predict(scale(xy))
    assert linear_part(xy, scores)(xy) == pytest.approx(expected)


@pytest.mark.parametrize("noise", [0, 0.03, 0.3])
def test_the_plane_separates_exactly_when_a_linear_program_can(noise):
    for seed in range(40):
        positions, signs = sample(seed, noise)
        rows = signs[:, None] * np.column_stack([np.ones(len(signs)), scale(positions)])
        program = linprog(np.zeros(4), -rows, -np.ones(len(rows)), bounds=(None, None))
        assert (signs * parting_plane(positions, signs)(positions) > 0).all() == program.success


@pytest.mark.parametrize("seed", range(5))
def test_a_separating_plane_has_the_widest_margin(seed):
    positions, signs = sample(seed, 0)
    inputs = scale(positions)
    expected = SVC(kernel="linear", C=1e9, tol=1e-7).fit(inputs, signs).decision_function(inputs)
    assert parting_plane(positions, signs)(positions) == pytest.approx(expected, rel=1e-2, abs=1e-2)


def test_otherwise_it_has_the_least_squared_hinge_loss():
    positions, signs = sample(0, 2)
    inputs = scale(positions)
    expected = LinearSVC(C=1e6, tol=1e-10).fit(inputs, signs).decision_function(inputs)
    assert parting_plane(positions, signs)(positions) == pytest.approx(expected, abs=1e-4)
