"""What the chapters on regression and projection claim, against hand calculations and NumPy."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer.core.points import Points
from explorer.document.captions import EXAMPLE_CHANGED
from tests.lessons.classifier_steps import answered, asked, report_of, shown, solves, texts, values
from tests.lessons.run_steps import Slide, document_of, lessons_of
from tests.lessons.variations import with_each_control


@pytest.mark.parametrize(
    ("stage", "name", "number", "expected"),
    [
        (asked, "my-line", 2, {"my_weights": [0], "my_sse": 13}),
        (answered, "my-line", 2, {"my_weights": [1], "my_sse": 2}),
        (asked, "my-line", 3, {"my_weights": [2], "my_sse": 1}),
        (answered, "my-line", 3, {"my_weights": [1.6], "my_sse": 0.2}),
        (answered, "why-square", 1, {"my_sum": -35, "my_sse": 673}),
        (answered, "why-square", 2, {"my_sum": 0, "my_sse": 8}),
        (answered, "memorising", 1, {"sse": 0, "test_sse": 77}),
        (asked, "memorising", 3, {"sse": 0, "test_sse": 241.640625}),
        (answered, "simple-model", 1, {"sse": 1.20909, "test_sse": 0.05727}),
        (answered, "intercept", 1, {"weights": [1.6]}),
        (answered, "intercept", 2, {"sse": 0}),
        (answered, "normal-equations", 2, {"weights": [2, 3]}),
        (answered, "plane", 2, {"predicted": [2, 3, 5], "sse": 3}),
        (answered, "dependent-features", 1, {"rank": 1}),
        (asked, "dependent-features", 2, {"my_sse": 0.2}),
        (answered, "dependent-features", 2, {"my_weights": [0.32, 0.64], "my_sse": 0.2}),
        (asked, "dependent-features", 3, {"weights": [0.32, 0.64]}),
        (answered, "dependent-features", 3, {"rank": 2}),
        (asked, "curves", 1, {"sse": 14}),
        (answered, "curves", 1, {"sse": 0}),
        (answered, "regression-check", 2, {"weights": [1.5]}),
        (answered, "regression-check", 4, {"sse": 0}),
        (asked, "vectors", 2, {"f1": [1, 0, 1], "f2": [0, 1, 1], "target": [1, 2, 6]}),
        (answered, "feature-plane", 1, {"my_prediction": [3, 2.5, 5.5]}),
        (answered, "feature-plane", 3, {"my_sse": 2.2**2 + 0.6**2 + 1.4**2}),
        (asked, "right-angle", 2, {"projection": [2, 3, 5], "residual": [-1, -1, 1]}),
        (answered, "right-angle", 2, {"pythagoras": "41 = 38 + 3"}),
        (asked, "perpendicular", 1, {"r_dot_f": [0, 0]}),
        (answered, "perpendicular", 2, {"my_r_dot_prediction": 0, "my_r_dot_f": [0, 4.5]}),
        (answered, "perpendicular", 3, {"my_r_dot_f": [0, 0]}),
        (answered, "exact-fit", 1, {"target": [2, 3, 5], "sse": 0}),
        (answered, "exact-fit", 2, {"rank": 3, "sse": 0}),
        (answered, "two-points", 1, {"projection": [1.6, 3.2], "residual": [0.4, -0.2]}),
        (answered, "projection-check", 1, {"target": [2, 0, 8], "sse": 12}),
        (answered, "projection-check", 2, {"weights": [1, 3], "projection": [2, 3, 5]}),
    ],
)
def test_a_step_shows_the_textbook_numbers(stage, name, number, expected):
    numbers = shown(stage(name, number))
    for key, value in expected.items():
        assert numbers[key] == approx(value, abs=6e-6)


def held_out_squares(step, degree):
    points = step.scene.points
    curve = np.polynomial.Polynomial.fit(*points.training.xy.T, degree)
    x, y = points.testing.xy.T
    return (curve(x) - y) ** 2


def test_the_same_wines_pose_three_problems():
    steps = [answered("labels", number) for number in (1, 2, 3)]
    problems = [shown(step)["problem"] for step in steps]
    assert problems == ["binary classification", "3-class classification", "regression"]
    assert all(np.array_equal(step.scene.points.xy, steps[0].scene.points.xy) for step in steps)


@pytest.mark.parametrize(("name", "number"), [("memorising", 2), ("curves", 3)])
def test_overfitting_is_shown_between_the_training_points(name, number):
    step = answered(name, number)
    training_x = step.scene.points.training.xy[:, 0]
    test_x = step.scene.points.testing.xy[:, 0]
    assert training_x.min() < test_x.min() < test_x.max() < training_x.max()
    errors = {degree: held_out_squares(step, degree).sum() for degree in (1, 2, 3, 10)}
    assert shown(step) == approx({"sse": 0, "test_sse": errors[10]})
    assert errors[3] < min(errors[1], errors[2], errors[10]) / 2


def test_the_five_points_show_extrapolation():
    squares = held_out_squares(answered("memorising", 3), 4)
    assert squares[-1] == approx(15.5**2)
    assert squares[-1] > 0.99 * squares.sum()


def test_a_line_has_bias_and_a_high_degree_has_variance():
    line = shown(answered("simple-model", 2))
    curve = shown(answered("simple-model", 3))
    assert line["bias_squared"] > 10 * line["variance"]
    assert curve["bias_squared"] == 0
    assert curve["variance"] > 4 * line["variance"]


def test_the_trade_off_is_told_truly_at_every_degree():
    step = asked("simple-model", 4)
    by_degree = [values(step, degree=degree) for degree in range(13)]
    assert all(each["bias_squared"] > each["variance"] for each in by_degree[:3])
    assert all(each["bias_squared"] == 0 for each in by_degree[3:])
    assert (np.diff([each["variance"] for each in by_degree]) > 0).all()


def test_through_the_origin_the_line_is_too_flat_for_the_penguins():
    flipper, mass = asked("intercept", 3).scene.points.xy.T
    residuals = mass - flipper * (flipper @ mass) / (flipper @ flipper)
    assert residuals[flipper < 190].mean() < 0 < residuals[flipper > 215].mean()
    assert np.polyfit(flipper, mass, 1)[1] < 0


def test_a_vertical_move_changes_only_the_right_hand_side():
    before, after = (
        report_of(stage("normal-equations", 3).scene).figures["equations"].tables[-1]
        for stage in (asked, answered)
    )
    assert before[0].cells == after[0].cells == [["3", "6"], ["6", "14"]]
    assert before[-1].cells != after[-1].cells


def test_the_answer_fills_in_the_weights():
    cells = [
        report_of(stage("normal-equations", 2).scene).figures["equations"].tables[-1][1].cells
        for stage in (asked, answered)
    ]
    assert cells == [[["?"], ["?"]], [["2"], ["3"]]]


def test_a_line_is_too_low_for_the_cars_at_both_ends():
    power, economy = asked("curves", 2).scene.points.xy.T
    residuals = economy - np.polyval(np.polyfit(power, economy, 1), power)
    low, middle, high = (residuals[np.digitize(power, [70, 170]) == part] for part in range(3))
    assert middle.mean() < 0 < min(low.mean(), high.mean())


def test_ridge_mends_the_overfit_until_it_flattens_the_curve():
    wild, calm = asked("regularisation", 1), answered("regularisation", 1)
    flat = answered("regularisation", 2)
    errors = [shown(step)["test_sse"] for step in (wild, calm, flat)]
    assert errors[1] < min(errors[0], errors[2]) / 3
    sizes = [shown(step)["weight_norm"] for step in (wild, calm, flat)]
    x, y = wild.scene.points.training.xy.T
    assert sizes[0] == approx(np.linalg.norm(np.polyfit((x - x.mean()) / x.std(), y, 10)[:-1]))
    assert sizes == sorted(sizes, reverse=True)


def test_a_point_on_the_line_leaves_it_alone():
    for stage in (asked, answered):
        points = stage("regression-check", 1).scene.points
        assert np.polyfit(*points.xy.T, 1) == approx([0.5, 0.5])
    assert len(points) == 8


def test_one_outlier_turns_the_line():
    points = answered("regression-check", 3).scene.points
    assert np.polyval(np.polyfit(*points.xy.T, 1), 3) == approx(-2.6, abs=0.05)


def test_r_squared_is_the_squared_cosine_from_the_mean():
    step = answered("many-points", 3)
    assert shown(step)["r2"] == approx(np.corrcoef(*step.scene.points.xy.T)[0, 1] ** 2)


@pytest.mark.parametrize(("name", "number"), [("regression-check", 5), ("projection-check", 4)])
def test_a_challenge_is_passed_by_finding_the_weights_and_in_no_other_way(name, number):
    step = asked(name, number)
    scene = step.scene
    points = scene.points
    if name == "regression-check":
        best = np.polyfit(*points.xy.T, 1)[::-1]
    else:
        best = np.linalg.lstsq(points.xy, points.values)[0]
    assert solves(step, scene.with_settings({"start": best.round(1).tolist()}))
    far_points = Points.of([[0, 1e3], [0, -1e3]], values=[1e3, -1e3])
    tricks = [
        scene,
        scene.with_edit(points.plus(far_points)),
        scene.with_edit(points.take([])),
        scene.with_settings({"degree": 0, "intercept": True, "start": [points.xy[:, 1].mean()]}),
        replace(scene, lab_name="descent"),
    ]
    assert not any(solves(step, trick) for trick in tricks)


@pytest.mark.parametrize("chapter", ["Regression", "Projection", "Judging"])
def test_using_a_control_never_spoils_what_comes_next(chapter):
    for name in lessons_of(chapter):
        document = document_of(name)
        steps = document.lesson.steps
        places = [(index, 0) for index in range(len(steps))]
        places += [(index, step.reveal_count) for index, step in enumerate(steps) if step.reveal]
        places.sort()
        for position, place in enumerate(places):
            written = document.as_written(*place)
            step = written.step_on_show
            for change, scene in with_each_control(step, report_of(step.scene)):
                later = replace(written, scene=scene)
                for next_place in places[position + 1 :]:
                    later = later.at_step(*next_place)
                    if later.scene.work == later.step_on_show.scene.work:
                        break
                    said = Slide(later.step_on_show, later.scene).texts
                    words = (said.caption, said.answer if later.revealed else "")
                    assert EXAMPLE_CHANGED not in words, (name, place, change, next_place)


def test_the_words_follow_the_intercept():
    step = answered("intercept", 2)
    assert "With an intercept" in texts(step).caption
    assert "pinned to the origin, and its error is 0.2" in texts(step, intercept=False).caption
