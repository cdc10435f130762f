"""The SVM lessons show the textbook's numbers, and their challenges can be met."""

import numpy as np
import pytest
from pytest import approx

from explorer.document.step_texts import is_solved
from tests.labs.svm.scenes import (
    read,
    report_of,
    step,
)


@pytest.mark.parametrize(
    ("name", "number", "expected"),
    [
        ("two-losses", 3, {"hinge_loss": 1, "log_loss": 0.69315}),
        ("two-losses", 4, {"hinge_loss": 0, "log_loss": 0.31326}),
        ("trade-off", 3, {"a": 0.85714, "b": 0.08163}),
        ("widest-margin", 1, {"my_angle": 0, "my_best_margin": 1}),
        ("widest-margin", 3, {"margin": 1.41421}),
        ("support-vectors", 2, {"theta": [0.5, 0.5], "bias": -1, "alphas": [0.25, 0.25]}),
        ("support-vectors", 3, {"theta": [0.5, 0.5], "bias": -1, "supports": 2}),
        ("short-theta", 1, {"my_angle": 45, "my_needed_norm": 0.70711, "my_score": 1}),
        ("short-theta", 3, {"my_angle": -30, "my_needed_norm": 2.73205, "my_score": 1}),
        ("outlier", 2, {"margin": 0.25, "errors": 0}),
        ("outlier", 3, {"margin": 1.58114, "errors": 1}),
        ("hinge-wants-more", 2, {"my_a": 2.2, "my_errors": 0}),
        ("c-threshold", 2, {"theta": [0.2, 0.2]}),
        ("one-vs-all", 5, {"classifiers": 4}),
        ("polynomial-features", 2, {"score": "x₁x₂", "features": 6}),
        ("polynomial-features", 4, {"features": 10}),
        ("landmarks", 3, {"probe_features": [0.60653, 0.60653, 0.01111], "probe": 0.71306}),
        ("bump", 1, {"bump_at_1": 0.60653}),
        ("bump", 2, {"bump_at_1": 0.13534}),
        ("every-point", 1, {"scores": [0.55897, 0.55897, -0.55897, -0.55897]}),
        ("every-point", 3, {"scores": [0.74765, 0.74765, -0.74765, -0.74765]}),
        ("which-model", 1, {"rule": "a Gaussian kernel"}),
        ("which-model", 3, {"rule": "a linear model"}),
        ("which-model", 4, {"rule": "more features and a linear model"}),
    ],
)
def test_a_lesson_shows_the_textbook_numbers(name, number, expected):
    at = step(name, number)
    shown = {readout.key: readout.value for readout in at.on_show(report_of(at.scene).readouts)}
    for key, value in expected.items():
        assert shown[key] == approx(value, abs=6e-6)


def test_a_lower_c_and_a_wider_bump_repair_overfitting():
    tight, loose, good = (step("overfitting", n).scene.with_panels() for n in (2, 3, 4))
    assert "overfits" in report_of(tight.with_layer("advice", True)).message
    assert not report_of(good.with_layer("advice", True)).message
    tested = [read(scene)["test_accuracy"] for scene in (tight, loose, good)]
    assert tested[2] > max(tested[:2]) + 0.05


def test_scaling_undoes_a_stretch():
    before, stretched, scaled = (read(step("scale-first", n).scene) for n in (1, 2, 3))
    assert stretched["test_accuracy"] < 0.6
    assert min(before["test_accuracy"], scaled["test_accuracy"]) > 0.95


def met(at, scene):
    return is_solved(at, scene, report_of(scene))


def test_the_margins_challenge_needs_just_the_support_vectors():
    at = step("margins-check", 4)
    points = at.scene.points
    assert not met(at, at.scene)
    assert met(at, at.scene.with_edit(points.take([0, 1, 6])))
    for rows in ([0, 6], [0, 1, 7], [0, 1, 2, 6], []):
        assert not met(at, at.scene.with_edit(points.take(rows)))


def test_the_kernels_challenge_needs_better_settings():
    at = step("kernels-check", 4)
    assert not met(at, at.scene)
    assert not met(at, at.scene.with_settings({"sigma2": None}))
    assert met(at, at.scene.with_settings({"c": 1, "sigma2": 0.3}))
    fit, points = at.scene.lab.fit(at.scene.points), at.scene.points
    wrong = np.flatnonzero(points.test)[fit.test_predicted != points.testing.classes]
    assert not met(at, at.scene.with_edit(points.without(wrong)))
