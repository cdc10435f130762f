"""The scores agree with scikit-learn's, ties included."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics as reference

from explorer.maths import metrics

LABELLED_SCORES = st.lists(st.tuples(st.booleans(), st.integers(-3, 3)), min_size=2, max_size=40)


@given(LABELLED_SCORES)
def test_roc_precision_and_recall_with_many_ties(rows):
    actual, scores = map(np.array, zip(*rows, strict=True))
    assume(actual.any() and not actual.all())
    curve = metrics.roc_curve(actual, scores.astype(float))
    false_rates, true_rates, _ = reference.roc_curve(actual, scores, drop_intermediate=False)
    np.testing.assert_allclose(curve.rates, np.column_stack([false_rates, true_rates]))
    assert curve.area == pytest.approx(reference.roc_auc_score(actual, scores))
    for corner, (_, above) in zip(curve.rates[1:], curve.gaps[1:], strict=True):
        predicted = scores >= above
        assert metrics.false_positive_rate(actual, predicted) == corner[0]
        assert metrics.recall(actual, predicted) == corner[1]
        assert metrics.precision(actual, predicted) == reference.precision_score(actual, predicted)


def test_scores_that_differ_only_by_rounding_are_tied():
    actual = np.array([False, False, True, True])
    assert metrics.roc_curve(actual, np.arange(4) * 1e-16, tolerance=1e-12).area == 0.5


def test_what_is_undefined():
    none = np.zeros(3, dtype=bool)
    assert metrics.roc_curve(none, np.arange(3.0)) is None
    assert math.isnan(metrics.precision(~none, none))
    assert math.isnan(metrics.r_squared(np.full(3, 0.1), np.ones(3)))


@pytest.mark.parametrize("size", [1e-200, 1, 1e200])
def test_r_squared_and_rmse_at_any_size(size):
    targets, predicted = np.random.default_rng(0).normal(size=(2, 20))
    residuals = (targets - predicted) * size
    r2 = metrics.r_squared(targets * size, residuals)
    assert r2 == pytest.approx(reference.r2_score(targets, predicted))
    rmse = math.sqrt(reference.mean_squared_error(targets, predicted))
    assert metrics.rmse(residuals) / size == pytest.approx(rmse)
