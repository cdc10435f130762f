"""The logistic lab, read through its readouts and marks."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Dots
from explorer.core.points import Points
from explorer.worker.engine import Engine
from tests.labs.least_squares import helpers
from tests.released_lessons import released_step


def scene_at(name, number):
    return released_step(name, number).scene


def report_of(scene):
    return Engine().report(scene, scene.draw_context())[0]


def read(scene):
    return {readout.key: readout.value for readout in report_of(scene).readouts}


@pytest.mark.parametrize(
    ("score", "chance", "loss"),
    [(-1, 0.26894, 1.31326), (0, 0.5, 0.69315), (1, 0.73106, 0.31326), (2, 0.8808, 0.12693)],
)
def test_the_reader_reads_both_curves(score, chance, loss):
    found = read(scene_at("sigmoid", 2).with_settings({"reading": score}))
    assert [found["sigmoid"], found["log_loss"]] == approx([chance, loss], abs=6e-6)


def test_the_weights_at_a_ridge_of_ten():
    found = read(scene_at("trade-off", 2))
    assert [*found["theta"], found["bias"]] == approx([0.23589, 0.30219, -0.58766], abs=6e-6)
    assert found["objective"] == approx(found["a"] + 10 * found["b"])


@pytest.mark.parametrize("scale", [False, True])
def test_the_probe_follows_the_weights_in_the_users_units(scale):
    scene = scene_at("sigmoid", 4).with_settings({"scale": scale})
    found = read(scene)
    score = np.dot(found["theta"], scene.view.probe) + found["bias"]
    assert [found["probe"], found["probability"]] == approx([score, 1 / (1 + np.exp(-score))])


def test_every_point_sits_on_its_own_loss_curve():
    scene = scene_at("two-losses", 1)
    marks = report_of(scene).figures["losses"].marks
    (dots,) = (mark for mark in marks if isinstance(mark, Dots) and mark.rows is not None)
    signs = 2 * scene.points.classes[dots.rows] - 1
    assert len(signs) == len(scene.points)
    assert dots.positions[:, 1] == approx(np.log1p(np.exp(-signs * dots.positions[:, 0])))


def test_features_cure_underfitting_and_fewer_points_do_not():
    line, fewer, curved = (read(scene_at("underfitting", n))["test_accuracy"] for n in (1, 2, 3))
    assert [line, fewer] == approx([0.5, 0.5], abs=0.1)
    assert curved > 0.95
    assert "underfit" in report_of(scene_at("underfitting", 1).with_layer("advice", True)).message


def test_separable_points_without_a_ridge_are_explained():
    scene = scene_at("trade-off", 1).with_settings({"ridge": 0})
    report = report_of(scene)
    assert report.status == "separable"
    assert report_of(scene.with_settings(report.offer.settings)).status == "ok"


def test_the_confusion_matrix_counts_the_test_points():
    scene = scene_at("trade-off", 1).with_panels("confusion")
    tests = Points.of([(3, 4), (4, 3), (-2, -2), (4, 4)], [1, 1, 0, 0], test=True)
    _, (_, grid) = report_of(scene.with_edit(scene.points.plus(tests))).figures["confusion"].tables
    assert [row[1:] for row in grid.cells[1:]] == [["1", "1"], ["0", "2"]]


def test_theta_has_only_the_digits_that_the_fit_determines():
    # Two points tie, and their loss dwarfs the penalty that holds θ in place.
    xy = np.array([[200, -200], [-200, 200], [-300, 0], [-200, -100], [-200, 200]])
    classes = np.array([1, 0, 0, 0, 1])
    scenes = [
        helpers.scene_of("logistic", Points.of(xy[order], classes[order]), ridge=0.01, degree=3)
        for order in (slice(None), slice(None, None, -1))
    ]
    first, second = (helpers.numbers(scene) for scene in scenes)
    assert (first["theta"], first["bias"]) == (second["theta"], second["bias"])
    assert first["bias"] == 16
