"""The covariance of two inputs, and its ellipse across the loss's contours."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve
from explorer.core.points import Points
from tests.labs.least_squares.helpers import THREE, marks_of, numbers, report_of, scene_of


def with_covariance(points, **settings):
    return scene_of("regression", points, "best covariance", "weights", target="value", **settings)


def tilted_cloud():
    random = np.random.default_rng(3)
    xy = random.normal(size=(40, 2)) @ np.array([[2.0, 0.9], [0.1, 0.6]]) + [5, -3]
    return Points.of(xy, values=xy @ [1, -2] + random.normal(size=40))


def long_axis(ring):
    return np.linalg.svd(ring - ring.mean(axis=0)).Vh[0]


def test_three_points_have_the_covariance_worked_by_hand():
    scene = with_covariance(THREE, intercept=False)
    assert numbers(scene)["covariance"] == approx(np.array([2, -1, -1, 2]) / 9)


def test_the_canvas_ellipse_lies_one_standard_deviation_from_the_mean():
    points = tilted_cloud()
    ring = marks_of(with_covariance(points), "canvas", Curve, "residual")[0].positions
    offsets = ring - points.xy.mean(axis=0)
    precision = np.linalg.inv(np.cov(points.xy.T, bias=True))
    assert np.einsum("ni,ij,nj->n", offsets, precision, offsets) == approx(1)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("points", [THREE, tilted_cloud()])
def test_the_ellipse_lies_across_the_contours(points, scale):
    scene = with_covariance(points, scale=scale)
    ellipse = marks_of(scene, "weights", Curve, "residual")[0].positions[:-1]
    contours = marks_of(scene, "weights", Curve, "loss")[0].positions[1:]
    innermost = contours[: np.isnan(contours[:, 0]).argmax() - 1]
    assert long_axis(ellipse) @ long_axis(innermost) == approx(0, abs=1e-9)


def test_without_an_intercept_weight_space_says_why_it_has_no_ellipse():
    scene = with_covariance(THREE, intercept=False)
    assert not marks_of(scene, "weights", Curve, "residual")
    assert "with an intercept" in report_of(scene).figures["weights"].note
