"""The automatic σ² of a few placed landmarks."""

import json

import numpy as np
import pytest

from explorer.core.figures import Dots
from explorer.core.points import Points
from explorer.files import scenes
from explorer.labs import LABS
from tests.labs.svm.scenes import drawn, report_of, scene_of

CENTRES = np.array([[40.0, 60.0], [75.0, 70.0], [55.0, 30.0]])


def clusters(count):
    classes = np.arange(90) % count
    return Points.of(CENTRES[classes] + np.random.default_rng(0).normal(0, 8, (90, 2)), classes)


def sigma2_of(lab, points):
    return lab.json_result(lab.fit(points))["sigma2"]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("scale", [False, True])
def test_the_points_lie_off_the_axes_of_feature_space(count, scale):
    settings = {"kernel": "landmarks", "landmarks": CENTRES[:count].tolist(), "scale": scale}
    scene = scene_of(clusters(count), panels=("feature-space",), **settings)
    (dots,) = drawn(scene, Dots, "class", "feature-space")
    # Three features are drawn in a box about the origin.
    features = dots.positions if count == 2 else dots.positions / [2, 2, 1.8] + 0.5
    second_largest = np.sort(features, axis=1)[:, -2]
    assert np.median(second_largest) > 0.1


@pytest.mark.parametrize(("count", "sigma2"), [(0, 1), (1, 6), (2, 6), (3, 4), (6, 2), (12, 1)])
def test_the_fewer_the_landmarks_the_wider_and_the_slider_says_so(count, sigma2):
    points = Points.of(np.sqrt(3) * np.array([[1, 1], [-1, -1]]), [0, 1])
    landmarks = [(index, 0) for index in range(count)]
    scene = scene_of(points, kernel="landmarks", landmarks=landmarks)
    assert sigma2_of(scene.lab, points) == sigma2
    assert list(report_of(scene).hints["sigma2"].values) == [sigma2]
    assert sigma2_of(scene.lab.changed(kernel="gaussian"), points) == 1
    assert sigma2_of(scene.lab.changed(sigma2=0.25), points) == 0.25


@pytest.mark.parametrize(("version", "widening"), [(1, 1), (2, 6)])
def test_format_1_keeps_its_width_even_when_it_is_saved_again(version, widening):
    points = clusters(2)
    settings = {"kernel": "landmarks", "landmarks": CENTRES[:2].tolist()}
    file = {
        "format": scenes.FORMAT,
        "version": version,
        "lab": "svm",
        "settings": {"svm": settings},
        "ghosts": [{"lab": "svm", "label": "ghost", "settings": settings, "points": {"rows": []}}],
    }
    opened = scenes.decode(json.dumps(file).encode())
    usual = sigma2_of(LABS["svm"](kernel="gaussian"), points)
    for document in (opened, scenes.decode(scenes.encode(opened))):
        for lab in (document.scene.lab, document.scene.ghosts[0].lab):
            assert sigma2_of(lab, points) == pytest.approx(widening * usual, rel=0.1)
