"""The SVM's pictures on points that are less tidy than the examples."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Curve, Handle, HeightField, Polygons
from explorer.core.points import Points
from tests.labs.svm.scenes import SIX, drawn, read, real_rows, scene_of

RANDOM = np.random.default_rng(0)
TALL = Points.of(RANDOM.uniform(0, 1, (40, 2)) * [1, 9], np.arange(40) % 2)


@pytest.mark.parametrize("classes", [[0, 0, 1, 1], [1, 1, 0, 0]])
def test_my_boundary_starts_facing_the_positive_class(classes):
    points = Points.of([(1, 1), (2, 3), (5, 2), (6, 4)], classes)
    assert read(scene_of(points, "mine"))["my_errors"] == 0


def test_the_bump_reaches_the_floor_on_a_thin_canvas():
    scene = scene_of(TALL, panels=["bump"], kernel="gaussian")
    (surface,) = drawn(scene, HeightField, view="bump")
    floor, top = surface.positions[:, 2]
    assert surface.heights[0].max() < floor + 0.02 * (top - floor)


def test_the_arrow_for_sigma_ends_in_view():
    scene = scene_of(TALL, "sigma", kernel="gaussian")
    (arrow,) = drawn(scene, Arrow)
    tail, tip = arrow.positions
    assert scene.bounds.contains(tip)
    assert np.sum((tip - tail) ** 2) == approx(read(scene)["sigma2"])


def test_the_bars_of_points_on_either_margin_lie_outside_it():
    points = Points.of([(x, y) for x in range(20) for y in (0, 2)], [0, 1] * 20)
    bars = drawn(scene_of(points, panels=["losses"]), Polygons, view="losses")
    assert [np.abs(each.positions[..., 0]).min() for each in bars] == approx([1, 1])


def test_the_threshold_is_written_at_its_handle():
    (handle,) = drawn(scene_of(SIX, panels=["roc"]), Handle, view="roc")
    assert handle.text == "threshold 0"


@pytest.mark.parametrize(("sigma2", "legend"), [(1, "now"), (0.6, "nearest to now")])
def test_the_map_outlines_a_whole_cell(sigma2, legend):
    scene = scene_of(TALL, panels=["map"], kernel="gaussian", sigma2=sigma2)
    (outline,) = drawn(scene, Curve, "mine", "map")
    assert outline.positions[:4].mean(axis=0) == approx([0, 0])
    assert outline.legend == legend


def test_the_map_says_when_the_settings_are_beyond_it():
    scene = scene_of(TALL, panels=["map"], kernel="gaussian", c=0.001)
    (outline,) = drawn(scene, Curve, "mine", "map")
    assert not len(real_rows(outline))
    assert outline.legend == "now: off the map"
