import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer.maths.projection import rn_picture


def picture_of(design, targets, chosen=0):
    design, targets = np.array(design, dtype=float), np.array(targets, dtype=float)
    return rn_picture(design, targets, design @ np.linalg.lstsq(design, targets)[0], chosen)


def test_three_points_are_drawn_literally():
    picture = picture_of([[1, 0], [0, 1], [1, 1]], [1, 2, 6])
    residual = picture.target - picture.foot
    assert picture.literal and picture.whole and picture.shown == (0, 1)
    assert_allclose(picture.features, [[1, 0, 1], [0, 1, 1]])
    assert_allclose(np.array([3, 2.5]) @ picture.features, [3, 2.5, 5.5])
    assert_allclose(residual, [-1, -1, 1])
    assert_allclose([v @ v for v in (picture.target, picture.foot, residual)], [41, 38, 3])
    assert_allclose(picture.span @ residual, [0, 0], atol=1e-12)
    assert_allclose(picture.features @ (picture.target - 3.5 * picture.features[0]), [0, 4.5])


def test_two_points_and_one_point():
    picture = picture_of([[1], [2]], [2, 3])
    assert_allclose([picture.foot, picture.target - picture.foot], [[1.6, 3.2], [0.4, -0.2]])
    picture = picture_of([[1, 4]], [3])
    assert_allclose([picture.target, *picture.span], [[3, 0], [1, 0]])


@given(st.integers(0, 999), st.integers(4, 30), st.integers(1, 5), st.booleans())
def test_lengths_and_angles_are_true(seed, n, d, in_the_plane):
    random = np.random.default_rng(seed)
    design = random.normal(size=(n, d))
    targets = design @ random.normal(size=d) if in_the_plane else random.normal(size=n)
    picture = picture_of(design, targets, chosen=d - 1)
    assert picture.whole == (d <= 2)
    assert picture.shown == (tuple(range(d)) if d <= 2 else (d - 1,))
    predicted = design @ np.linalg.lstsq(design, targets)[0]
    true = np.array([*design.T[list(picture.shown)], predicted, targets])
    drawn = np.array([*picture.features[list(picture.shown)], picture.foot, picture.target])
    assert_allclose(drawn @ drawn.T, true @ true.T, atol=1e-9)
    assert_allclose(picture.basis.T @ picture.basis, np.eye(3), atol=1e-12)
    assert_allclose(drawn[:-1, 2], 0, atol=1e-9)
    assert picture.target[2] > -1e-9


@pytest.mark.parametrize(
    ("design", "rank"),
    [(np.zeros((5, 2)), 0), (np.outer(np.arange(5), [0.1, 0.3]), 1), (np.eye(5, 2), 2)],
)
@pytest.mark.parametrize("targets", [np.zeros(5), np.eye(5)[0], np.ones(5)])
def test_degenerate_features_still_get_three_axes(design, rank, targets):
    picture = picture_of(design, targets)
    assert len(picture.span) == rank
    assert_allclose(picture.basis.T @ picture.basis, np.eye(3), atol=1e-12)
    assert_allclose(picture.basis @ picture.target, targets, atol=1e-12)


def test_timestamps_span_a_plane():
    design = np.column_stack([np.ones(6), 1.7e9 + np.arange(6)])
    assert len(rn_picture(design, np.arange(6.0), np.arange(6.0)).span) == 2


def test_a_small_drag_moves_the_picture_little():
    random = np.random.default_rng(0)
    design, targets = random.normal(size=(6, 2)), random.normal(size=6)
    before, after = design.copy(), design.copy()
    before[0, 0], after[0, 0] = -1e-6, 1e-6
    assert_allclose(picture_of(before, targets).basis, picture_of(after, targets).basis, atol=1e-4)
