"""The SVM lab, read as the window reads it: through readouts, marks and hints."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve, Dots, Handle, Heatmap, HeightField, Labels, Polygons
from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.samples import generate
from tests.labs.least_squares import helpers
from tests.labs.svm.scenes import (
    PAIR,
    SIX,
    dragged,
    drawn,
    read,
    real_rows,
    report_of,
    scene_of,
    step,
)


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
    meshes = [drawn(step("bump", n).scene, HeightField, view="bump")[0].heights for n in (1, 2)]
    assert meshes[0].max() == meshes[1].max()
    assert meshes[0].mean() > meshes[1].mean()


@pytest.mark.parametrize("scale", [False, True])
def test_the_cut_of_the_surface_is_the_boundary(scale):
    scene = step("score-surface", 1).scene.with_settings({"scale": scale})
    cut = real_rows(drawn(scene, Curve, "boundary", "surface")[0])
    boundary = real_rows(drawn(scene, Curve, "boundary")[0])
    (plane,) = drawn(scene, Polygons, view="surface")
    assert cut[:, 2] == approx(plane.positions[0, 0, 2], abs=1e-6)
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


def test_a_linear_svm_with_no_boundary_says_why():
    points = Points.of([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)], [1, 0, 0, 0, 0])
    scene = Scene(points, "svm")
    assert "θ is 0" in scene.lab.draw(scene.lab.fit(points), scene.draw_context()).message


def test_an_alpha_that_is_only_rounding_is_printed_as_zero():
    points = Points.of([(0, 0), (3, 1), (2, 2)], [1, 0, 0])
    scene = helpers.scene_of("svm", points, "best supports alphas", c=100)
    assert helpers.numbers(scene)["alphas"] == [approx(0.25), 0, approx(0.25)]
    (labels,) = helpers.marks_of(scene, "canvas", Labels)
    assert labels.texts == ["α = 0.25", "α = 0", "α = 0.25"]
