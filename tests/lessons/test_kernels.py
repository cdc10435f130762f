"""What the chapter on kernels claims, against hand calculations and scikit-learn."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from explorer.labs.classification.lift.heights import lift_of
from tests.lessons.classifier_steps import answered, asked, report_of, shown, solves, texts, values


@pytest.mark.parametrize(
    ("stage", "name", "number", "expected"),
    [
        (asked, "polynomial-features", 3, {"features": 6}),
        (answered, "polynomial-features", 3, {"features": 10}),
        (asked, "landmarks", 1, {"probe_features": [0.60653, 0.60653, 0.01111]}),
        (answered, "landmarks", 1, {"probe_features": [math.exp(-2), 1, math.exp(-5)]}),
        (asked, "bump", 1, {"bump_at_1": 0.60653}),
        (answered, "bump", 1, {"bump_at_1": 0.13534}),
        (answered, "kernel-trick", 3, {"features": 45}),
        (asked, "every-point", 2, {"scores": [0.55897, 0.55897, -0.55897, -0.55897]}),
        (answered, "every-point", 2, {"scores": [0.74765, 0.74765, -0.74765, -0.74765]}),
        (asked, "landmarks", 2, {"probe": 0.71306}),
        (answered, "polynomial-features", 2, {"score": "x₁x₂"}),
        (answered, "which-model", 1, {"rule": "a Gaussian kernel"}),
        (answered, "which-model", 2, {"rule": "a linear model"}),
        (answered, "which-model", 3, {"rule": "more features and a linear model"}),
    ],
)
def test_a_step_has_the_textbook_numbers(stage, name, number, expected):
    numbers = values(stage(name, number))
    for key, value in expected.items():
        assert numbers[key] == approx(value, abs=6e-6)


def test_cubic_features_follow_the_wines_as_in_scikit_learn():
    line, cubic = (stage("polynomial-features", 1) for stage in (asked, answered))
    points = line.scene.points
    inputs = scale(points.xy)
    model = SVC(kernel="poly", degree=3, gamma=1, coef0=1, tol=1e-8).fit(inputs, points.classes)
    assert shown(cubic)["accuracy"] == approx(model.score(inputs, points.classes))
    assert shown(cubic)["accuracy"] > shown(line)["accuracy"] + 0.15


def test_the_count_of_features_for_a_hundred_inputs():
    assert f"{math.comb(103, 3):,}" in texts(answered("polynomial-features", 4)).answer


def test_xor_is_lifted_to_plus_and_minus_one_about_a_level_plane():
    scene = answered("lift", 2).scene
    lift = lift_of(scene.lab.fit(scene.points), scene.bounds)
    assert lift.height(scene.points.xy) == approx([1, 1, -1, -1])
    assert lift.score(np.array([[0, 0, 0], [5, 0, 0], [0, 5, 0]])) == approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "number", "total"), [("kernel-trick", 2, 9), ("kernels-check", 1, 16)]
)
def test_the_table_of_features_has_the_roots_and_the_answers_total(name, number, total):
    step = answered(name, number)
    _, (formula,), (table,) = report_of(step.scene).figures["feature-space"].tables
    assert formula.endswith(f"= {total}")
    assert table.cells[-1][-1] == str(total)
    assert sum(row[0].startswith("√2") for row in table.cells) == 3
    assert str(total) in texts(step).answer


@pytest.mark.parametrize("kernel", ["landmarks", "gaussian"])
def test_each_svm_on_every_point_pays_the_penalty_that_its_caption_names(kernel):
    step = answered("every-point", 2)
    xy = step.scene.points.xy
    matrix = np.exp(-((xy[:, None] - xy) ** 2).sum(axis=2) / 2)
    numbers = values(step, kernel=kernel)
    theta = np.linalg.solve(matrix, numbers["scores"])  # θ₀ is 0, by symmetry
    says_kernel = r"\theta^T K \theta" in texts(step, kernel=kernel).caption
    assert numbers["b"] == approx(theta @ (matrix @ theta if says_kernel else theta) / 2)


def test_cross_validation_chooses_the_settings_that_repair_the_fit():
    tight, loose, best = (answered("overfitting", number) for number in (1, 2, 4))
    assert "learnt the noise" in texts(tight).answer
    assert "learnt the noise" not in texts(tight, c=10, sigma2=3).answer
    assert texts(loose).answer.startswith("It underfits")
    assert texts(loose, c=10, sigma2=3).answer.startswith("It would")
    offered = report_of(loose.scene.with_panels("map")).figures["map"].offer.settings
    assert offered == {name: best.scene.lab.values[name] for name in ("kernel", "sigma2", "c")}
    tested = [values(step)["test_accuracy"] for step in (tight, loose, best)]
    assert tested[2] > max(tested[:2]) + 0.05


def test_only_scaling_undoes_a_change_of_units():
    before = asked("scale-first", 1)
    stretched = asked("scale-first", 2)
    scaled = asked("scale-first", 3)
    assert stretched.scene.points.xy == approx(before.scene.points.xy * [1, 100])
    assert min(shown(before)["test_accuracy"], shown(scaled)["test_accuracy"]) > 0.9
    assert shown(stretched)["test_accuracy"] < 0.7
    for sigma2 in np.geomspace(0.1, 1e9, 21):
        assert values(stretched, sigma2=sigma2)["test_accuracy"] < 0.8
    assert values(before, scale=True)["test_accuracy"] == shown(scaled)["test_accuracy"]
    assert "scaling off" in texts(scaled, scale=False).caption


def test_features_or_three_units_fit_the_rings_and_fewer_points_do_not():
    for stage in (asked, answered):
        assert shown(stage("underfitting", 1))["test_accuracy"] == approx(0.5, abs=0.06)
    for number in (2, 3):
        assert shown(answered("underfitting", number))["test_accuracy"] > 0.95
    assert values(answered("underfitting", 3), hidden=2)["test_accuracy"] < 0.9


def test_narrow_bumps_memorise_and_leave_the_intercept_far_away():
    wide, narrow = (shown(stage("kernels-check", 2)) for stage in (asked, answered))
    assert narrow["accuracy"] == 1 >= wide["accuracy"]
    assert narrow["test_accuracy"] < wide["test_accuracy"] - 0.1
    scene = answered("kernels-check", 3).scene
    intercept = scene.lab.fit(scene.points).model.bias
    assert shown(answered("kernels-check", 3))["probe"] == approx(intercept)


def test_the_challenge_needs_both_settings_and_has_no_test_points():
    step = asked("kernels-check", 5)
    scene = step.scene
    assert not scene.points.test.any()
    assert solves(step, scene.with_settings({"c": 10, "sigma2": 0.3}))
    alone = [{"c": c} for c in (0.01, 1, 100, 1e4)]
    alone += [{"sigma2": sigma2} for sigma2 in (None, 0.01, 0.1, 0.3, 1)]
    for settings in alone:
        assert not solves(step, scene.with_settings(settings))


def test_the_challenge_cannot_be_met_with_other_points_or_another_model():
    step = asked("kernels-check", 5)
    good = step.scene.with_settings({"c": 10, "sigma2": 0.3})
    apart = replace(good.points, xy=good.points.xy + 20 * good.points.classes[:, None])
    assert not solves(step, good.with_points(apart))
    assert not solves(step, good.with_settings({"kernel": "landmarks"}))
    assert not solves(step, replace(good, lab_name="network"))
