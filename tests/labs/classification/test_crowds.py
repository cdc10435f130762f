"""Rings, boxes and slack segments must leave a crowd of points readable."""

import numpy as np
import pytest

from explorer.core.bounds import Bounds
from explorer.core.figures import Curve, Dots
from explorer.core.points import Points
from explorer.core.view import CANVAS
from tests.labs.svm.scenes import drawn, real_rows, scene_of

LONE_POINT = (8.0, 0.0)
LAYERS = [("supports", Dots), ("errors", Dots), ("slack", Curve)]


def overlapping_classes():
    """Among them, one point lies far on the wrong side."""
    classes = np.arange(1500) % 2
    xy = np.random.default_rng(0).normal(size=(1500, 2))
    xy[:, 0] += classes
    xy[2] = LONE_POINT
    return Points.of(xy, classes)


def marked_places(mark):
    return real_rows(mark)[::2] if isinstance(mark, Curve) else mark.positions


@pytest.mark.parametrize(("layer", "kind"), LAYERS)
def test_a_crowd_is_sampled_but_a_lone_point_keeps_its_mark(layer, kind):
    (mark,) = drawn(scene_of(overlapping_classes(), layer), kind, "hinge")
    places = marked_places(mark)
    assert mark.legend.startswith("sampled: ")
    assert 50 < len(places) < 200
    assert (places == LONE_POINT).all(axis=1).any()


@pytest.mark.parametrize(("layer", "kind"), LAYERS)
def test_zooming_in_brings_back_every_mark(layer, kind):
    view = Bounds(0.2, 0.8, -0.3, 0.3)
    scene = scene_of(overlapping_classes(), layer).with_view(ranges={CANVAS: view})
    fit = scene.lab.fit(scene.points)
    is_marked = fit.signs * fit.model.scores < (0 if layer == "errors" else 1)
    (mark,) = drawn(scene, kind, "hinge")
    expected = scene.points.xy[is_marked & view.contains(scene.points.xy)]
    np.testing.assert_array_equal(marked_places(mark), expected)
    assert "sampled" not in mark.legend


@pytest.mark.parametrize(("spread", "is_sampled"), [(0.1, True), (2.0, False)])
def test_a_hundred_rings_are_a_crowd_only_if_they_lie_close(spread, is_sampled):
    xy = np.random.default_rng(0).normal(0, spread, (100, 2))
    scene = scene_of(Points.of(xy, np.arange(100) % 2), "supports")
    scene = scene.with_view(ranges={CANVAS: Bounds(-6, 6, -6, 6)})
    (rings,) = drawn(scene, Dots, "hinge")
    assert rings.legend.startswith("sampled") == is_sampled
    assert (len(rings.positions) < 20) == is_sampled


def test_repeated_points_are_no_crowd():
    places = [(x, y) for x in range(5) for y in (0, 1)]
    points = Points.of(places * 30, [y for _, y in places] * 30)
    (rings,) = drawn(scene_of(points, "supports"), Dots, "boundary")
    np.testing.assert_array_equal(rings.positions, points.xy)
    assert rings.legend == "support vector on margin"


@pytest.mark.parametrize("layer", ["supports", "errors"])
def test_a_sampled_outline_keeps_its_repeats_so_that_it_grows_with_its_dot(layer):
    once = overlapping_classes()
    (mark,) = drawn(scene_of(once.plus(once), layer), Dots, "hinge")
    _, counts = np.unique(mark.positions, axis=0, return_counts=True)
    assert len(counts) < 200
    assert set(counts) == {2}
