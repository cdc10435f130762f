"""The classifiers' objective for descent, and the other coordinates that it can be walked in."""

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import hinge_loss, log_loss

from explorer.maths.descent import descend
from explorer.maths.features import Monomials
from explorer.maths.margin_loss import HINGE, LOGISTIC, MarginObjective
from explorer.maths.preconditioning import (
    curvature_ratio,
    largest_curvature,
    standardising_basis,
    whitening_basis,
)

RANDOM = np.random.default_rng(0)
DESIGN = Monomials(2, 2)(RANDOM.normal(size=(30, 2)))
SIGNS = RANDOM.choice([-1.0, 1.0], 30)
THETA = RANDOM.normal(size=6)
RIDGE = np.diag([0, 3, 3, 3, 3, 3.0])
LOSSES = pytest.mark.parametrize("loss", [LOGISTIC, HINGE], ids=["log-loss", "hinge"])


def objective(loss):
    return MarginObjective(DESIGN.T * SIGNS, loss, 2.0, RIDGE)


def test_the_value_is_scikit_learns_loss_and_a_penalty():
    scores = DESIGN @ THETA
    penalty = 1.5 * THETA[1:] @ THETA[1:]
    assert objective(HINGE).value(THETA[None]) == approx(60 * hinge_loss(SIGNS, scores) + penalty)
    expected = 60 * log_loss(SIGNS, 1 / (1 + np.exp(-scores))) + penalty
    assert objective(LOGISTIC).value(THETA[None]) == approx(expected)


@LOSSES
def test_the_gradient_is_the_slope_of_the_value(loss):
    nudges = 1e-6 * np.eye(6)
    rises = objective(loss).value(THETA + nudges) - objective(loss).value(THETA - nudges)
    assert objective(loss).gradient(THETA) == approx(rises / 2e-6, rel=1e-6)


@LOSSES
def test_batch_gradients_average_to_the_full_one(loss):
    gradients = [objective(loss).gradient(THETA, rows) for rows in np.arange(30).reshape(10, 3)]
    assert np.mean(gradients, axis=0) == approx(objective(loss).gradient(THETA))


def test_a_point_exactly_on_the_margin_does_not_pull():
    assert HINGE.pull(np.array([0.999, 1.0, 1.001])).tolist() == [1, 0, 0]


@LOSSES
@pytest.mark.parametrize("basis_for", [standardising_basis, whitening_basis])
def test_another_basis_leaves_the_objective_as_it_is(loss, basis_for):
    basis = basis_for(DESIGN, 0.5)
    moved = objective(loss).in_basis(basis)
    assert moved.value(THETA[None]) == approx(objective(loss).value((basis @ THETA)[None]))


@pytest.mark.parametrize("ridge", [0, 4])
def test_whitening_makes_the_valley_round_far_from_the_origin(ridge):
    design = Monomials(2, 3)(DESIGN[:, 1:3] * [5, 14] + [44, 200])
    assert curvature_ratio(design, ridge, standardising_basis(design, ridge)) > 1e5
    assert curvature_ratio(design, ridge, whitening_basis(design, ridge)) == approx(1)


def test_the_largest_curvature_is_about_the_largest_eigenvalue():
    expected = np.linalg.eigvalsh(DESIGN.T @ DESIGN + RIDGE)[-1]
    assert largest_curvature(DESIGN.T, RIDGE) == approx(expected, rel=0.1)


def test_short_stretches_change_no_step_of_sgd():
    runs = [
        descend(objective(HINGE), THETA, 1e-3, 1500, batch=2, stretch=stretch)
        for stretch in (7, 1024)
    ]
    np.testing.assert_array_equal(runs[0].path, runs[1].path)


def test_a_run_ends_at_the_step_where_it_blows_up():
    run = descend(objective(LOGISTIC), np.zeros(6), 2.0, 500)
    assert run.diverged
    assert run.losses[-2] <= 1e6 * run.losses[0] < run.losses[-1]
