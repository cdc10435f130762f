"""What the views show of a run's steps, and of the way downhill."""

import numpy as np
from pytest import approx

from explorer.core.figures import Arrow, Curve, Dots, Labels
from tests.labs.least_squares.helpers import THREE, TWO, marks_of, numbers, report_of, scene_of

PLANE = {"target": "value", "intercept": False, "loss": "sum", "scale": False}


def test_the_gradients_arrow_points_uphill_from_the_playhead():
    scene = scene_of("descent", THREE, "gradient", "weights", step=0.1, steps=3, **PLANE)
    (arrow,) = marks_of(scene, "weights", Arrow, playhead=1)
    tail, tip = arrow.positions
    assert tail == approx([1.4, 1.6])
    uphill = np.array([-5.2, -6.8])  # 2XXᵀw − 2Xy
    assert (tip - tail) / np.hypot(*tip - tail) == approx(uphill / np.hypot(*uphill))


def test_every_step_of_a_crawl_has_a_dot():
    scene = scene_of("descent", THREE, "", "weights", step=0.003, steps=50, **PLANE)
    (path,) = marks_of(scene, "weights", Curve, "gd")
    dots = np.vstack([mark.positions for mark in marks_of(scene, "weights", Dots, "gd")])
    assert set(map(tuple, dots)) == set(map(tuple, path.positions))


def test_the_past_of_a_long_trace_holds_still_during_playback():
    scene = scene_of("descent", TWO, "", "trace", method="sgd", steps=1000)
    (earlier,) = marks_of(scene, "trace", Curve, "sgd", playhead=566)
    (later,) = marks_of(scene, "trace", Curve, "sgd", playhead=900)
    past = earlier.positions[:-1]
    assert earlier.positions[-1, 0] == 566
    assert later.positions[: len(past)] == approx(past)


def test_the_first_steps_of_a_very_long_trace_fill_its_view():
    scene = scene_of("descent", TWO, "", "trace", method="sgd", steps=10_000)
    early = report_of(scene, playhead=45).figures["trace"].bounds
    assert early.right < 250
    assert early.bottom < 0 < early.top  # the start
    assert report_of(scene, playhead=0).figures["trace"].bounds == early
    assert report_of(scene, playhead=201).figures["trace"].bounds.right > 10_000


def test_each_valley_is_named_under_the_place_where_descent_ends():
    for start, name in [(-2, "global minimum"), (2, "local minimum")]:
        scene = scene_of("descent", TWO, "", "valleys", valley_start=start, step=0.01, steps=500)
        (labels,) = marks_of(scene, "valleys", Labels)
        assert labels.positions[labels.texts.index(name), 0] == approx(numbers(scene)["valley"])


def test_a_fan_of_short_steps_is_magnified_and_says_so():
    scene = scene_of("descent", THREE, "fan", "weights", method="sgd", step=0.001, **PLANE)
    figure = report_of(scene, playhead=0).figures["weights"]
    arrows = [mark for mark in figure.marks if isinstance(mark, Arrow)]
    moves = np.array([arrow.positions[1] - arrow.positions[0] for arrow in arrows])
    assert 0.08 <= np.hypot(*(moves / figure.bounds.size).T).max() < 0.3
    factor = int(arrows[-1].legend.removeprefix("mean (×").removesuffix(")"))
    assert moves[-1] == approx(factor * 0.001 * np.array([14, 16]) / 3)  # 2Xy over n
