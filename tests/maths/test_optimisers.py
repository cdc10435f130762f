import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from explorer.maths.bowl import Bowl
from explorer.maths.descent import descend
from explorer.maths.double_well import TwoValleys, descend_valleys
from explorer.maths.numerics.fast_steps import take_steps_quickly
from explorer.maths.optimisers import METHODS, Schedule, optimiser_for, take_steps


class MeanLogLoss:
    """An objective that is not quadratic."""

    def __init__(self, design, signs):
        self.signed = design * signs[:, None]
        self.point_count, self.weight_count = design.shape

    def value(self, weights):
        return np.logaddexp(0, -weights @ self.signed.T).mean(axis=1)

    def gradient(self, weights, batch=None):
        signed = self.signed if batch is None else self.signed[batch]
        return -signed.T @ (1 / (1 + np.exp(signed @ weights))) / len(signed)


@pytest.mark.parametrize(("batch", "tolerance"), [(None, 1e-4), (20, 0.05)])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_minimises_a_loss_that_is_not_quadratic(method, batch, tolerance):
    random = np.random.default_rng(0)
    design = random.normal(size=(100, 2))
    signs = np.sign(design @ [1, -1] + random.normal(0, 2, 100))
    best = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10).fit(design, signs).coef_[0]
    rate = 0.5 if method == "plain" else 0.02
    run = descend(MeanLogLoss(design, signs), np.zeros(2), rate, 2000, method=method, batch=batch)
    assert not run.diverged
    assert_allclose(run.weights, best, atol=tolerance)


def test_one_float_takes_the_same_steps_as_an_array():
    run = descend(TwoValleys(), [2.0], 0.02, 100, decay=True)
    assert_allclose(run.path, descend_valleys(2.0, 0.02, 100, decay=True).path)


def test_momentum_can_leave_the_nearer_valley():
    assert_allclose(descend(TwoValleys(), [2.0], 0.02, 1000).weights, [1.13090], atol=5e-6)
    run = descend(TwoValleys(), [2.0], 0.01, 1000, method="momentum")
    assert_allclose(run.weights, [-1.30084], atol=5e-6)


@pytest.mark.parametrize("batch", [None, 3])
@pytest.mark.parametrize("steps", [1, 2, 301])
@pytest.mark.parametrize("d", [1, 4])
@pytest.mark.parametrize("method", METHODS)
def test_the_quick_ways_agree_with_the_loop(method, d, steps, batch):
    random = np.random.default_rng(1)
    bowl = Bowl.of(random.normal(size=(9, d)), random.normal(size=9), ridge=0.3)
    optimiser = optimiser_for(method, momentum=0.7)
    state = tuple(random.random(d) for _ in optimiser.first_state(np.zeros(d)))
    batches = None if batch is None else random.integers(9, size=(steps, batch))
    schedule = Schedule(5, random.uniform(0.01, 0.05, steps), batches)
    path, last_state = take_steps_quickly(bowl, optimiser, state, schedule)
    expected_path, expected_state = take_steps(bowl, optimiser, state, schedule)
    assert_allclose(path, expected_path, atol=1e-13)
    assert_allclose(last_state, expected_state, atol=1e-13)
