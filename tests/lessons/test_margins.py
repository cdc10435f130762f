"""What the chapter on margins claims, against hand calculations and scikit-learn."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from explorer.core.figures import Arrow
from explorer.core.points import Points
from explorer.core.view import CANVAS
from tests.lessons.classifier_steps import answered, asked, report_of, shown, solves, texts, values


@pytest.mark.parametrize(
    ("stage", "name", "number", "expected"),
    [
        (answered, "sigmoid", 2, {"probe": 0, "probability": 0.5}),
        (asked, "sigmoid", 3, {"sigmoid": 0.26894}),
        (answered, "sigmoid", 3, {"sigmoid": 0.73106}),
        (asked, "two-losses", 1, {"log_loss": 1.31326}),
        (answered, "two-losses", 2, {"log_loss": 0.12693}),
        (asked, "two-losses", 3, {"hinge_loss": 1, "log_loss": 0.69315}),
        (answered, "two-losses", 3, {"hinge_loss": 0, "log_loss": 0.31326}),
        (answered, "trade-off", 1, {"theta": [0.23589, 0.30219], "bias": -0.58766}),
        (answered, "trade-off", 2, {"a": 0.85714, "b": 0.08163}),
        (answered, "widest-margin", 1, {"my_angle": 0, "my_margin": 1, "my_best_margin": 1}),
        (answered, "widest-margin", 2, {"my_angle": 45, "my_margin": 1.41421}),
        (answered, "widest-margin", 3, {"theta": [0.5, 0.5], "margin": 1.41421}),
        (asked, "support-vectors", 1, {"theta": [0.5, 0.5], "bias": -1, "supports": 2}),
        (answered, "support-vectors", 1, {"theta": [0.5, 0.5], "bias": -1, "supports": 2}),
        (asked, "support-vectors", 3, {"alphas": [0.25, 0.25]}),
        (answered, "support-vectors", 3, {"theta": [0.5, 0.5], "bias": -1}),
        (answered, "short-theta", 3, {"my_angle": 45, "my_needed_norm": 0.70711}),
        (answered, "short-theta", 2, {"my_angle": -30, "my_needed_norm": 2.73205}),
        (answered, "outlier", 1, {"margin": 0.25, "errors": 0}),
        (answered, "outlier", 2, {"margin": 1.58114, "errors": 1}),
        (answered, "hinge-wants-more", 1, {"my_a": 2.2, "my_errors": 0}),
        (answered, "hinge-wants-more", 2, {"my_a": 0, "my_errors": 0}),
        (answered, "c-threshold", 1, {"theta": [0.2, 0.2]}),
        (asked, "one-vs-all", 2, {"classifiers": 4}),
        (answered, "margins-check", 2, {"theta": [0.25, 0.25], "margin": 2.82843}),
    ],
)
def test_a_step_shows_the_textbook_numbers(stage, name, number, expected):
    numbers = shown(stage(name, number))
    for key, value in expected.items():
        assert numbers[key] == approx(value, abs=6e-6)


def test_no_line_separates_the_irises_and_the_errors_are_scikit_learns():
    step = answered("sigmoid", 1)
    points = step.scene.points
    assert len(points) == 100
    # Two flowers of different species have the same petals.
    places = [{tuple(row) for row in points.xy[points.classes == each]} for each in (0, 1)]
    assert places[0] & places[1]
    model = LogisticRegression(tol=1e-10).fit(points.xy, points.classes)
    errors = np.sum(model.predict(points.xy) != points.classes)
    assert f"gets {errors} wrong" in texts(step).answer


@pytest.mark.parametrize("c", [0.001, 0.1, 0.25, 0.3, 1000])
def test_the_derived_theta_of_the_pair_holds_all_along_the_slider(c):
    assert values(answered("c-threshold", 2), c=c)["theta"] == approx([min(2 * c, 0.5)] * 2)


def test_the_outliers_answer_follows_c():
    step = answered("outlier", 2)
    assert "accepts one error" in texts(step).answer
    assert "still does" in texts(step, c=100).answer
    assert "accepts one error" not in texts(step, c=0.001).answer
    assert step.scene.ghosts[0].points == step.scene.points


def test_a_lower_c_gives_the_irises_more_support_vectors():
    assert shown(answered("outlier", 3))["supports"] > 2 * shown(asked("outlier", 3))["supports"]


def test_moving_a_support_vector_moves_the_boundary():
    step = answered("support-vectors", 2)
    points = step.scene.points
    model = SVC(kernel="linear", C=100, tol=1e-9).fit(points.xy, points.classes)
    assert shown(step)["theta"] == approx(model.coef_[0], abs=1e-5)
    assert shown(step)["theta"] != approx([0.5, 0.5], abs=0.05)


def test_deleting_a_far_point_moves_only_the_logistic_boundary():
    before, after = (stage("margins-check", 1).scene.points for stage in (asked, answered))

    def change(model):
        first, second = (model.fit(each.xy, each.classes).coef_.copy() for each in (before, after))
        return np.abs(first - second).max()

    assert change(SVC(kernel="linear", C=100, tol=1e-9)) < 1e-6
    assert change(LogisticRegression(tol=1e-10)) > 1e-3


def test_the_place_asked_for_is_midway_between_the_support_vectors():
    step = asked("margins-check", 4)
    points = step.scene.points
    model = SVC(kernel="linear", C=100).fit(points.xy, points.classes)
    assert [step.ask.x.value, step.ask.y.value] == approx(model.support_vectors_.mean(axis=0))


def test_the_challenge_needs_a_line_that_is_both_turned_and_shifted():
    step = asked("margins-check", 5)
    scene = step.scene
    assert not solves(step, scene)
    assert solves(step, scene.with_settings({"mine": (-2, 1, 3)}))
    assert values(step, mine=(-2, 1, 3))["my_margin"] == approx(5 / math.sqrt(10))
    for mine in [(-3, 1, 3), (0, 0, 1), (2, -1, -3), (-1000, 1, 3), (0, 0, 0)]:
        assert not solves(step, scene.with_settings({"mine": mine}))


def test_the_challenge_cannot_be_met_with_other_points_or_units():
    step = asked("margins-check", 5)
    far_apart = step.scene.with_points(Points.of([(9, 0), (-9, 0)], [1, 0]))
    assert not solves(step, far_apart)
    assert not solves(step, step.scene.with_settings({"mine": (-2, 1, 3), "scale": True}))


def test_a_long_theta_is_drawn_to_scale_while_its_tip_is_in_view():
    scene = answered("short-theta", 2).scene
    marks = report_of(scene).figures[CANVAS].marks
    (arrow,) = (mark for mark in marks if isinstance(mark, Arrow))
    assert arrow.positions[1] == approx(scene.lab.mine[1:])
