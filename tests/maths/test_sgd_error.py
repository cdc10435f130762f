from itertools import product

import numpy as np
import pytest
from pytest import approx

from explorer.maths.bowl import LOSSES, Bowl, loss_scale
from explorer.maths.descent import descend
from explorer.maths.sgd_error import rms_gaps

TWO = Bowl.of(np.array([[1.0], [2.0]]), np.array([2.0, 3.0]), "sum")
DESIGN, TARGETS = np.array([[1, -1.0], [1, 0.5], [1, 2]]), np.array([0.3, 2, 1])
START = np.array([-1.0, 2.0])


def rms(gaps):
    return np.sqrt(np.mean(np.sum(np.square(gaps), axis=-1), axis=0))


def test_the_average_starts_behind_and_ends_ahead():
    assert rms_gaps(TWO, np.zeros(1), 0.05, 10, 1) == approx((0.10, 0.46), abs=0.005)
    assert rms_gaps(TWO, np.zeros(1), 0.05, 1000, 1) == approx((0.062, 0.007), abs=0.0005)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("batch, ridge, decay", [(1, 0, False), (2, 1.5, False), (2, 0, True)])
def test_it_matches_every_possible_run(loss, batch, ridge, decay):
    bowl = Bowl.of(DESIGN, TARGETS, loss, ridge, np.array([False, True]))
    draws = np.reshape(list(product(range(3), repeat=3 * batch)), (-1, 3, batch))
    w, path = np.tile(START, (len(draws), 1)), []
    for t, rows in enumerate(draws.transpose(1, 0, 2), 1):
        errors = np.einsum("rkd,rd->rk", DESIGN[rows], w) - TARGETS[rows]
        pull = np.einsum("rk,rkd->rd", errors, DESIGN[rows]) + batch / 3 * w * [0, ridge]
        w = w - 0.07 / (t**0.5 if decay else 1) * 2 * loss_scale(loss, batch) * pull
        path.append(w - bowl.optimum)
    expected = rms(path[-1]), rms(np.mean(path, axis=0))
    assert rms_gaps(bowl, START, 0.07, 3, batch, decay) == approx(expected)


@pytest.mark.parametrize("decay", [False, True])
def test_it_matches_a_simulation(decay):
    bowl = Bowl.of(DESIGN, TARGETS)
    runs = [descend(bowl, START, 0.08, 150, batch=2, decay=decay, seed=s) for s in range(400)]
    gaps = [(run.path[-1] - bowl.optimum, run.weights - bowl.optimum) for run in runs]
    assert rms_gaps(bowl, START, 0.08, 150, 2, decay) == approx(rms(gaps), rel=0.08)


def test_no_steps_leave_the_first_gap():
    assert rms_gaps(TWO, np.zeros(1), 0.05, 0, 1) == approx((1.6, 1.6))


@pytest.mark.parametrize("decay", [False, True])
def test_divergence_is_infinite_and_not_nan(decay):
    assert rms_gaps(TWO, np.zeros(1), 500.0, 5000, 1, decay) == (np.inf, np.inf)
