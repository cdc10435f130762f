import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.bowl import LOSSES, Bowl, loss_scale

TWO = Bowl.of(np.array([[1.0], [2]]), np.array([2.0, 3]), "sum")
THREE = np.array([[1.0, 0], [0, 1], [1, 1]]), np.array([1.0, 2, 6])


def test_the_parabola_of_two_points():
    assert_allclose(TWO.value(np.array([[0], [1], [1.6], [2], [-10]])), [13, 2, 0.2, 1, 673])
    assert_allclose([TWO.gradient(np.array([w]))[0] for w in (0, 0.8, 1.6)], [-16, -8, 0])
    assert_allclose([*TWO.optimum, TWO.min_loss], [1.6, 0.2])
    assert TWO.step_limit == 0.2


@pytest.mark.parametrize(("loss", "limit"), [*zip(LOSSES, [1 / 3, 1, 2 / 3, 2], strict=True)])
def test_the_convention_moves_the_limit_and_not_the_optimum(loss, limit):
    bowl = Bowl.of(*THREE, loss)
    assert_allclose([bowl.step_limit, *bowl.optimum], [limit, 2, 3])


def test_curvatures_and_axes():
    bowl = Bowl.of(*THREE, "sum")
    assert_allclose(bowl.curvatures, [2, 6])
    assert_allclose(bowl.hessian @ bowl.axes, bowl.axes * [2, 6])


def test_batch_gradients_fan_out():
    assert_allclose(TWO.batch_gradients(np.zeros(1), np.array([[0], [1]])), [[-4], [-12]])


@given(st.integers(0, 999), st.integers(1, 9), st.sampled_from(LOSSES), st.sampled_from([0, 3]))
def test_laws(seed, n, loss, ridge):
    random = np.random.default_rng(seed)
    design, targets, w = random.normal(size=(n, 3)), random.normal(size=n), random.normal(size=3)
    bowl = Bowl.of(design, targets, loss, ridge, np.array([False, True, True]))
    plain = ((design @ w - targets) ** 2).sum() + ridge * w[1:] @ w[1:]
    assert_allclose(bowl.value(w), loss_scale(loss, n) * plain)
    assert_allclose(bowl.gradient(w), (bowl.value(w + np.eye(3)) - bowl.value(w - np.eye(3))) / 2)
    assert_allclose(bowl.gradient(bowl.optimum), 0, atol=1e-10)
    assert_allclose(bowl.axes * bowl.curvatures @ bowl.axes.T, bowl.hessian, atol=1e-10)
    singles = bowl.batch_gradients(w, np.arange(n)[:, None])
    assert_allclose(singles.mean(axis=0) * (n if "sum" in loss else 1), bowl.gradient(w))


def test_timestamps_keep_the_floor_and_the_small_curvature():
    x = 1.7e9 + 60 * np.arange(3.0)
    bowl = Bowl.of(np.column_stack([np.ones(3), x]), np.array([0.0, 2, 1]), "sum")
    assert_allclose(
        [bowl.min_loss, bowl.value(bowl.optimum), bowl.value(np.zeros(2))], [1.5, 1.5, 5]
    )
    assert_allclose(bowl.curvatures.prod(), 4 * 3 * 7200, rtol=1e-6)


def test_dependent_features_leave_a_flat_direction():
    bowl = Bowl.of(np.array([[1.0, 2], [2, 4]]), np.array([2.0, 3]), "sum")
    assert_allclose([*bowl.curvatures, *bowl.optimum], [0, 50, 0.32, 0.64])


@pytest.mark.parametrize("n", [0, 2])
def test_a_flat_bowl_has_no_limit(n):
    bowl = Bowl.of(np.zeros((n, 1)), np.ones(n))
    assert (bowl.step_limit, bowl.safe_step(), bowl.safe_step(3)) == (math.inf, 1, 1)


def test_overflow_is_refused():
    with pytest.raises(ValueError, match="too large"):
        Bowl.of(np.array([[1e200]]), np.ones(1))
