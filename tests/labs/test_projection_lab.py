import pytest
from pytest import approx

from explorer.samples import generate
from tests.labs.least_squares.helpers import (
    THREE,
    dragged,
    met,
    numbers,
    on_screen,
    run_script,
    scene_of,
    step_of,
)

PLANE = scene_of("projection", THREE, "best mine", "rn", target="value", intercept=False)
MANY = scene_of("projection", generate("line", 14, 0.5), "best mine", "rn")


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


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("scene", [PLANE, MANY])
def test_the_script_gives_the_same_projection(scene, scale):
    _, names = run_script(scene.with_settings({"scale": scale}))
    assert names["predicted"] == approx(numbers(scene)["projection"])


def test_the_challenge_needs_my_prediction_at_the_foot():
    step = step_of("projection-check", 4)
    scene = step.scene.with_layer("true-axes", on=True)
    assert not met(step, scene)
    assert met(step, dragged(scene, "rn", "mine", [4.1, -1, 3.1]))
    assert not met(step, dragged(scene, "rn", "ink", [0.5, 0.5, 1]))
