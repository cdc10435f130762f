"""The SVM lab, read as the window reads it: through readouts, marks and hints."""

import pickle

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from explorer.core.figures import Curve, Dots, Handle, Heatmap, Labels, Polygons
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.document.scene import Scene
from explorer.labs.svm.grid_search import grid_search_of
from explorer.lessons import course
from explorer.samples import generate
from explorer.worker.engine import Engine

SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])
PAIR = Points.of([(1, 1), (-1, -1)], [1, 0])


def step(name, number):
    return course()[name].load().lesson.steps[number - 1]


def scene_of(points, *layers, panels=(), **settings):
    scene = Scene(lab_name="svm").with_points(points).with_settings(settings)
    return scene.with_view(layers={"svm": ("best", *layers)}).with_panels(*panels)


def report_of(scene):
    return Engine().report(scene, scene.draw_context())[0]


def read(scene):
    return {readout.key: readout.value for readout in report_of(scene).readouts}


def drawn(scene, kind, role=None, view=CANVAS):
    marks = report_of(scene).figures[view].marks
    return [mark for mark in marks if isinstance(mark, kind) and role in (None, mark.role)]


def dragged(scene, word, to):
    handle = next(handle for handle in drawn(scene, Handle) if word in handle.help)
    return scene.with_edit(handle.move(scene.lab, scene.points, np.array(to, float)))


def real_rows(curve):
    return curve.positions[~np.isnan(curve.positions[:, 0])]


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


@pytest.mark.parametrize(("score", "loss"), [(-1, 2), (0, 1), (1, 0), (2, 0)])
def test_the_reader_reads_the_hinge(score, loss):
    scene = scene_of(SIX, "reading", panels=["losses"])
    (handle,) = drawn(scene, Handle, view="losses")
    moved = scene.with_edit(handle.move(scene.lab, SIX, np.array([score + 0.02, 3])))
    assert read(moved)["hinge_loss"] == loss


@pytest.mark.parametrize("c", [0.001, 0.1, 0.25, 1, 1000])
def test_theta_follows_c_up_to_a_threshold(c):
    assert read(scene_of(PAIR, c=c))["theta"] == approx([min(2 * c, 0.5)] * 2)


def test_only_support_vectors_matter():
    def moved(row):
        return read(scene_of(SIX.changed(row, xy=[4, 1.5]), c=100))["theta"]

    assert moved(1) == approx([0.5, 0.5])
    assert moved(0) != approx([0.5, 0.5], abs=0.01)
    (rings,) = drawn(scene_of(SIX, "supports", c=100), Dots)
    assert rings.positions.tolist() == [[2, 2], [0, 0]]


def test_slack_ends_on_the_points_own_margin():
    scene = step("outlier", 3).scene
    (slack,) = drawn(scene, Curve, "hinge")
    assert real_rows(slack)[1::2] @ [0.6, 0.2] - 0.6 == approx([1, -1])


def test_my_boundary_turns_shifts_and_widens():
    scene = dragged(step("widest-margin", 1).scene, "shift", (1.5, 1))
    assert read(scene)["my_margin"] == approx(0.5)
    scene = dragged(scene, "shift", (1, 1))
    pivot = drawn(scene, Handle)[-1].positions
    scene = dragged(dragged(scene, "turn", pivot + np.array([-2, 2.01])), "shift", (1, 1))
    found = read(scene)
    assert [found["my_angle"], found["my_margin"]] == approx([45, 2**0.5])
    assert found["my_best_margin"] == approx(2**0.5)
    assert dragged(scene, "width", (3, 1)).lab.mine == approx((-1, 0.5, 0.5))


def test_held_at_the_origin_it_turns_about_it():
    scene = dragged(step("short-theta", 1).scene, "turn", (1, 3**0.5))
    found = read(scene)
    assert scene.lab.mine[0] == 0
    assert [found["my_angle"], found["my_needed_norm"]] == approx([-30, 1 + 3**0.5])
    assert drawn(scene, Labels)[0].texts == ["p = 0.366", "p = −0.366"]


def test_a_landmark_is_dragged_or_erased_with_its_weight():
    scene = step("landmarks", 3).scene
    assert read(dragged(scene, "landmark", (1, 0)))["probe_features"][0] == 1
    erased = scene.with_edit(drawn(scene, Handle, "mine")[1].erase).lab
    assert (erased.landmarks, erased.hand_weights) == (((0, 0), (1, 3)), (-0.5, 1, 0))


def test_the_bump_keeps_its_peak():
    meshes = [
        drawn(step("bump", n).scene, Polygons, view="bump")[0].positions[..., 2] for n in (1, 2)
    ]
    assert meshes[0].max() == meshes[1].max()
    assert meshes[0].mean() > meshes[1].mean()


@pytest.mark.parametrize("scale", [False, True])
def test_the_cut_of_the_surface_is_the_boundary(scale):
    scene = step("score-surface", 1).scene.with_settings({"scale": scale})
    cut = real_rows(drawn(scene, Curve, "boundary", "surface")[0])
    boundary = real_rows(drawn(scene, Curve, "boundary")[0])
    assert not cut[:, 2].any()
    on_canvas = scene.bounds.centre + cut[:, :2] * scene.bounds.size / 2
    assert np.linalg.norm(on_canvas[:, None] - boundary, axis=2).min(axis=1).max() < 0.06
    assert np.abs(scene.lab.fit(scene.points).decision(boundary)).max() < 0.01


@pytest.mark.parametrize("kernel", ["linear", "gaussian"])
def test_ten_classes_have_the_regions_that_they_predict(kernel):
    scene = scene_of(generate("blobs", 100, classes=10), "shading", kernel=kernel)
    fit, (field,) = scene.lab.fit(scene.points), drawn(scene, Heatmap)
    axes = map(np.linspace, *field.positions, field.shades.shape[::-1])
    places = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    assert np.mean(field.shades.ravel() // 64 == fit.decision(places).argmax(axis=0)) > 0.999
    scores = np.sort(fit.decision(real_rows(drawn(scene, Curve, "boundary")[0])), axis=0)
    assert np.quantile(scores[-1] - scores[-2], 0.95) < 0.01


def test_one_class_can_be_picked_only_among_three_or_more():
    assert "focus" not in report_of(scene_of(SIX)).hints
    three = scene_of(SIX.changed(5, classes=3), focus=4, c=100)
    hint = report_of(three).hints["focus"]
    assert (hint.values, hint.names) == ([1, 2, 4], ["A", "B", "D"])
    assert read(three)["theta"] == approx([0, -1], abs=1e-6)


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


def test_the_map_agrees_with_libsvm_and_outlives_a_click():
    scene = scene_of(generate("moons", 30, 0.9), panels=["map"], kernel="gaussian")
    engine = Engine()
    assert engine.report(scene, scene.draw_context(), seconds=0)[1]
    pickle.dumps(grid_search_of(engine.fit))
    figure = engine.report(scene, scene.draw_context())[0].figures["map"]
    search = grid_search_of(engine.fit)
    for row, column in [(2, 4), (3, 2), (4, 6)]:
        peer = SVC(C=10.0 ** (row - 2), gamma=0.5 / 10 ** search.log_sigma2[column], tol=1e-8)
        right = 0
        for held in (search.folds == fold for fold in range(5)):
            peer.fit(search.inputs[~held], search.labels[~held])
            right += np.sum(peer.predict(search.inputs[held]) == search.labels[held])
        assert search.accuracy[row, column] == approx(right / 30)

    clicked = scene.with_edit(figure.pick(scene.lab, scene.points, np.array([-0.9, 2.2])))
    assert (clicked.lab.sigma2, clicked.lab.c) == (0.1, 100)
    engine.report(clicked, clicked.draw_context())
    assert grid_search_of(engine.fit) is search
    assert grid_search_of(scene.lab.fit(scene.points)) is not search
    assert grid_search_of(scene.lab.fit(scene.points.without(0), engine.fit)) is not search


def met(at, scene):
    readouts = report_of(scene).readouts
    return all(goal.met(readouts) for goal in at.challenge)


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


def test_a_linear_svm_with_no_boundary_says_why():
    points = Points.of([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], [1, 0, 0, 0, 0])
    scene = Scene(points, "svm")
    assert "θ is 0" in scene.lab.draw(scene.lab.fit(points), scene.draw_context()).message
