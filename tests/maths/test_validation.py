import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom
from sklearn.neighbors import KNeighborsClassifier

from explorer.maths.validation import (
    binomial_tail,
    confusion,
    nearest_neighbour_votes,
    stratified_folds,
)


@given(st.lists(st.integers(0, 3), max_size=50), st.integers(1, 6), st.integers(0, 9))
def test_folds_are_even_overall_and_in_each_class(classes, count, seed):
    classes = np.array(classes, dtype=int)
    folds = stratified_folds(classes, count, seed)
    for part in [folds, *(folds[classes == name] for name in range(4))]:
        sizes = np.bincount(part, minlength=count)
        assert len(sizes) == count and np.ptp(sizes) <= 1


def test_the_seed_decides_the_folds():
    first, again, other = (stratified_folds(np.arange(30) % 2, 5, s).tolist() for s in (0, 0, 1))
    assert first == again != other


def test_confusion_has_a_row_for_each_actual_class():
    table = confusion(np.array([0, 0, 1, 1]), np.array([0, 1, 1, 1]), 3)
    assert table.tolist() == [[1, 1, 0], [0, 2, 0], [0, 0, 0]]


@pytest.mark.parametrize(("count", "trials"), [(0, 0), (1, 6), (6, 6), (30, 100), (10_100, 50_000)])
@pytest.mark.parametrize("chance", [0.05, 0.2, 1.0])
def test_the_binomial_tail_matches_scipy(count, trials, chance):
    expected = binom.sf(count - 1, trials, chance)
    assert binomial_tail(count, trials, chance) == pytest.approx(expected, rel=1e-6, abs=1e-300)


def test_the_neighbours_vote_as_in_scikit_learn():
    random = np.random.default_rng(0)
    known = random.normal(size=(50, 2))
    classes = random.integers(0, 3, 50)
    points = random.normal(size=(40, 2))
    expected = KNeighborsClassifier(5).fit(known, classes).predict(points)
    assert nearest_neighbour_votes(known, classes, points).tolist() == expected.tolist()
