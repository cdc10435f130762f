from itertools import combinations

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Curve, Handle, Labels
from explorer.samples import generate
from tests.labs.least_squares.helpers import (
    THREE,
    TWO,
    dragged,
    marks_of,
    met,
    numbers,
    on_screen,
    report_of,
    run_script,
    scene_of,
    step_of,
)

PLANE = scene_of("projection", THREE, "best mine", "rn", target="value", intercept=False)
MANY = scene_of("projection", generate("line", 14, 0.5), "best mine", "rn")


def arrows(scene):
    return {arrow.text: arrow.positions[1] for arrow in marks_of(scene, "rn", Arrow)}


def eye(scene, camera):
    around, up = np.radians(report_of(scene).figures["rn"].volume.cameras[camera])
    return np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])


def degrees_between(a, b):
    return np.degrees(np.arccos(np.clip(a @ b / np.linalg.norm(a) / np.linalg.norm(b), -1, 1)))


@pytest.mark.parametrize(
    "lesson, number, expected",
    [
        ("vectors", 2, {"f1": "(1, 0, 1)", "f2": "(0, 1, 1)", "target": "(1, 2, 6)"}),
        ("feature-plane", 1, {"my_weights": "(3, 2.5)", "my_prediction": "(3, 2.5, 5.5)"}),
        ("right-angle", 3, {"residual": "(−1, −1, 1)", "pythagoras": "41 = 38 + 3"}),
        ("perpendicular", 1, {"r_dot_f": "(0, 0)"}),
        ("perpendicular", 3, {"my_r_dot_prediction": "0", "my_r_dot_f": "(0, 4.5)"}),
        ("exact-fit", 2, {"target": "(2, 3, 5)", "sse": "0"}),
        ("two-points", 2, {"projection": "(1.6, 3.2)", "residual": "(0.4, −0.2)"}),
    ],
)
def test_lessons_show_the_right_numbers(lesson, number, expected):
    assert on_screen(lesson, number).items() >= expected.items()


def test_three_points_are_three_named_axes():
    drawn = np.array([arrows(PLANE)[name] for name in ("f₁", "f₂", "y", "ŷ")])
    assert drawn == approx(np.array([(1, 0, 1), (0, 1, 1), (1, 2, 6), (2, 3, 5)]))
    assert marks_of(PLANE, "rn", Labels, "muted")[0].texts == ["point 1", "point 2", "point 3"]
    assert marks_of(PLANE, "rn", Curve, "highlight", hover=1)[0].positions[1] == approx([0, 2, 0])


def test_many_points_keep_every_length_and_angle():
    scene = step_of("many-points", 2).scene
    x, y = scene.points.xy.T
    true = np.array([np.ones_like(x), x, y, np.polyval(np.polyfit(x, y, 1), x)])
    drawn = np.array([arrows(scene)[name] for name in ("f₁", "f₂", "y", "ŷ")])
    assert drawn @ drawn.T == approx(true @ true.T)


def test_more_features_show_the_chosen_one_and_say_so():
    scene = step_of("many-points", 3).scene.with_settings({"feature": 2})
    assert "only the plane of ŷ and one feature" in report_of(scene).figures["rn"].note
    drawn = arrows(scene)
    assert np.linalg.norm(drawn["f₂"]) == approx(np.linalg.norm(scene.points.xy[:, 0]))
    assert np.sum((drawn["y"] - drawn["ŷ"]) ** 2) == approx(numbers(scene)["sse"])


def test_the_named_cameras_look_along_the_plane_and_at_it():
    normal = np.array([1, 1, -1]) / np.sqrt(3)
    assert eye(PLANE, "edge-on") @ normal == approx(0, abs=1e-9)
    assert abs(eye(PLANE, "above") @ normal) == approx(1)


@pytest.mark.parametrize(
    "scene",
    [PLANE, *(MANY.with_edit(generate("line", 14, 0.8, seed=seed)) for seed in range(6))],
)
def test_the_first_camera_keeps_the_arrows_apart_and_the_right_angle_open(scene):
    towards, drawn = eye(scene, "start"), arrows(scene)
    lines = [*drawn.values(), *(np.eye(3) if scene is PLANE else [])]

    def seen(line):
        return line - (line @ towards) * towards

    assert min(degrees_between(side * towards, line) for line in lines for side in (1, -1)) > 15
    for a, b in combinations(lines, 2):
        assert degrees_between(seen(a), seen(b)) > 0.5 * min(degrees_between(a, b), 30)
    assert 55 < degrees_between(seen(drawn["ŷ"]), seen(drawn["y"] - drawn["ŷ"])) < 125


@pytest.mark.parametrize("scene", [PLANE, MANY])
def test_the_camera_holds_still_during_a_drag(scene):
    lab, context = scene.lab, scene.draw_context()
    fit = lab.fit(scene.points)
    before = lab.draw(fit, context).figures["rn"].volume
    for to in ((2, 5), (-3, 30)):
        fit = lab.fit(scene.points.changed([0], xy=to), fit, dragging=True)
        assert lab.draw(fit, context).figures["rn"].volume is before
    assert lab.draw(lab.fit(fit.points, fit), context).figures["rn"].volume.radius != before.radius


def test_a_drag_that_adds_the_third_point_gets_a_camera():
    scene = scene_of("projection", TWO, panels="rn")
    fit = scene.lab.fit(TWO.plus(THREE.take([0])), scene.lab.fit(TWO), dragging=True)
    assert len(scene.lab.draw(fit, scene.draw_context()).figures["rn"].volume.centre) == 3


def test_dragging_y_sets_the_labels_and_snaps_into_the_plane():
    assert dragged(PLANE, "rn", "ink", [4, -1, 0]).points.values == approx([4, -1, 0])
    assert numbers(dragged(PLANE, "rn", "ink", [2, 3, 5.05]))["sse"] == 0


def test_dragging_y_among_many_points_changes_only_their_heights():
    to = arrows(MANY)["y"] * [1, 2, 3]
    moved = dragged(MANY, "rn", "ink", to)
    assert arrows(moved)["y"] == approx(to)
    assert (moved.points.xy[:, 0] == MANY.points.xy[:, 0]).all()


@pytest.mark.parametrize("scale", [False, True])
def test_dragging_my_prediction_sets_a_and_b(scale):
    moved = dragged(PLANE.with_settings({"scale": scale}), "rn", "mine", [3, 2.5, 5.5])
    assert moved.lab.start == approx((3, 2.5))
    assert marks_of(moved, "rn", Handle, "mine")[0].positions == approx([3, 2.5, 5.5])


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("scene", [PLANE, MANY])
def test_the_script_gives_the_same_projection(scene, scale):
    _, names = run_script(scene.with_settings({"scale": scale}))
    assert names["predicted"] == approx(numbers(scene)["projection"])


def test_the_challenge_needs_my_prediction_at_the_foot():
    step = step_of("projection-check", 4)
    assert not met(step, step.scene)
    assert met(step, dragged(step.scene, "rn", "mine", [4.1, -1, 3.1]))
    assert not met(step, dragged(step.scene, "rn", "ink", [0.5, 0.5, 1]))
