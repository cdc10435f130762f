import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve, Dots, Handle, Polygons, TextTable
from explorer.core.points import Points
from explorer.samples import generate
from tests.labs.least_squares.helpers import (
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

CURVE = generate("curve", 20, 0.3, 0.25)


def grids(scene, view, **context):
    sheet = report_of(scene, **context).figures[view].tables
    return [block for line in sheet for block in line if isinstance(block, TextTable)]


def equations(number):
    found = grids(step_of("normal-equations", number).scene, "equations")
    return {grid.name: grid.cells for grid in found}


def test_the_labels_name_the_problem():
    problems = [on_screen("labels", number)["problem"] for number in (1, 2, 3)]
    assert problems == ["binary classification", "3-class classification", "regression"]


def test_the_probe_reads_the_fit():
    scene = scene_of("regression", TWO, "best probe").with_view(probe=(4, 0))
    assert numbers(scene)["probe"] == approx(5)
    assert marks_of(scene, "canvas", Handle, "probe")[0].positions == approx([4, 5])


@pytest.mark.parametrize("w, error", [(0, "13"), (1, "2"), (1.6, "0.2"), (2, "1")])
def test_my_lines_error(w, error):
    assert on_screen("my-line", 1, start=[w])["my_sse"] == error


def test_the_squares_are_square_on_screen_and_as_tall_as_the_residuals():
    scene = step_of("my-line", 1).scene
    sides = np.ptp(marks_of(scene, "canvas", Polygons, pixels=(900, 300))[0].positions, axis=1)
    assert sides[:, 1] == approx([2, 3])
    pixels = sides / scene.bounds.size * (900, 300)
    assert pixels[:, 0] == approx(pixels[:, 1])


@pytest.mark.parametrize(
    "lesson, number, expected",
    [
        ("why-square", 2, {"my_weights": "−10", "my_sum": "−35", "my_sse": "673"}),
        ("why-square", 3, {"my_sum": "0", "my_sse": "8"}),
        ("memorising", 2, {"sse": "0", "test_sse": "77"}),
        ("memorising", 4, {"sse": "0", "test_sse": "241.641"}),
        ("simple-model", 1, {"weights": "1.02727", "sse": "1.20909", "test_sse": "0.05727"}),
        ("intercept", 1, {"fitted": "1.6x"}),
        ("intercept", 2, {"fitted": "1 + x", "sse": "0"}),
        ("plane", 2, {"predicted": "(2, 3, 5)", "sse": "3"}),
        ("dependent-features", 2, {"my_sse": "0.2"}),
        ("dependent-features", 3, {"rank": "1 of 2", "weights": "(0.32, 0.64)", "sse": "0.2"}),
        ("curves", 1, {"sse": "14"}),
        ("curves", 2, {"fitted": "x²", "sse": "0"}),
    ],
)
def test_lessons_show_the_right_numbers(lesson, number, expected):
    assert on_screen(lesson, number).items() >= expected.items()


def test_the_normal_equations_hide_the_answer_until_it_is_asked_for():
    assert equations(1)["XXᵀ"] == [["2", "1"], ["1", "2"]]
    assert equations(1)["Xy"] == [["7"], ["8"]]
    assert equations(1)["w"] == [["?"], ["?"]]
    assert equations(2)["w"] == [["2"], ["3"]]


def test_a_vertical_drag_changes_only_the_right_side():
    assert equations(3)["XXᵀ"] == equations(4)["XXᵀ"]
    assert equations(3)["Xy"] != equations(4)["Xy"]


def test_hovering_lights_a_points_column_and_residual():
    scene = scene_of("regression", generate("line", 9), panels="equations")
    design = grids(scene, "equations", hover=7)[0]
    assert {design.rows[column] for _, column in design.highlighted} == {7}
    assert marks_of(scene, "canvas", Curve, "highlight", hover=7)[0].positions[0] == approx(
        scene.points.xy[7]
    )


def test_dependent_features_have_a_line_of_equally_good_weights():
    scene = step_of("dependent-features", 3).scene
    (line,) = marks_of(scene, "weights", Curve, "ink")
    assert line.positions @ [1, 2] == approx([1.6, 1.6])


def test_ridge_and_kernels_repair_the_overfitted_curve():
    wild, ridge, kernel = (numbers(step_of("curves", number).scene) for number in (3, 4, 5))
    assert wild["sse"] < min(ridge["sse"], kernel["sse"])
    assert wild["test_sse"] > 5 * max(ridge["test_sse"], kernel["test_sse"])


def test_error_against_degree_matches_each_fit_and_a_click_picks_one():
    scene = scene_of("regression", CURVE, panels="degrees")
    picked = scene.with_edit(report_of(scene).figures["degrees"].pick(scene.lab, CURVE, [3.3, 0]))
    assert picked.lab.degree == 3
    for role, key, count in (("fit", "sse", 15), ("test", "test_sse", 5)):
        height = dict(marks_of(scene, "degrees", Dots, role)[0].positions)[3]
        assert 10**height * count == approx(numbers(picked)[key])


@pytest.mark.parametrize("degree", [2, 9, 14])
def test_every_weight_can_be_read(degree):
    powers = np.arange(degree + 1)
    x = np.cos(np.linspace(0, np.pi, 40))
    points = Points.of(np.column_stack([x, x[:, None] ** powers @ (powers + 1)]))
    tables = grids(scene_of("regression", points, panels="terms", degree=degree), "terms")
    texts = [text for table in tables for _, text in table.cells[1:] if text]
    assert texts == [str(power + 1) for power in powers]


def test_test_residuals_run_from_the_test_points_to_the_fit():
    scene = scene_of("regression", CURVE, "best misses")
    ends = marks_of(scene, "canvas", Curve, "test")[0].positions[:, 1].reshape(-1, 3)
    assert np.sum((ends[:, 0] - ends[:, 1]) ** 2) == approx(numbers(scene)["test_sse"])


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("degree, intercept", [(1, False), (1, True), (2, False), (3, True)])
def test_a_grip_follows_the_mouse_and_the_others_stay(degree, intercept, scale):
    settings = {"degree": degree, "intercept": intercept, "scale": scale, "start": [1, 0.5]}
    points = CURVE.changed(slice(None), xy=CURVE.xy * 3 + 20)
    scene = scene_of("regression", points, "mine", **settings)
    expected = np.array([handle.positions for handle in marks_of(scene, "canvas", Handle)])
    expected[0, 1] = 17
    moved = dragged(scene, "canvas", "mine", expected[0])
    assert np.array([handle.positions for handle in marks_of(moved, "canvas", Handle)]) == approx(
        expected
    )


@pytest.mark.parametrize("scale", [False, True])
def test_the_handle_in_weight_space_follows_the_mouse(scale):
    scene = scene_of("regression", TWO, "mine", "weights", scale=scale)
    moved = dragged(scene, "weights", "mine", [0.5, -2])
    assert marks_of(moved, "weights", Handle)[0].positions == approx([0.5, -2])
    assert moved.lab.start == approx((6.5, -4) if scale else (0.5, -2))


@pytest.mark.parametrize(
    "model, offered",
    [
        ("polynomial", {"degree", "ridge", "intercept", "start"}),
        ("kernel", {"sigma2", "ridge", "intercept"}),
        ("memoriser", set()),
    ],
)
def test_a_model_offers_only_the_controls_that_affect_it(model, offered):
    scene = scene_of("regression", CURVE, "best mine", model=model, ridge=0.1)
    changes = {"degree": 0, "ridge": 5, "intercept": False, "sigma2": 9, "start": [1]}
    for name, value in changes.items():
        matters = numbers(scene.with_settings({name: value})) != numbers(scene)
        assert matters == scene.lab.settings()[name].when(scene.lab) == (name in offered)


def test_a_hidden_degree_cannot_stop_another_model():
    scene = scene_of("regression", TWO, model="kernel", degree=0, intercept=False)
    assert report_of(scene).status == "ok"


@pytest.mark.parametrize(
    "lab, name, values",
    [
        ("regression", "start", ([0, 0], [500, -0.001])),
        ("regression", "sigma2", (0.001, 900)),
        ("projection", "start", ([0, 0], [500, -0.001])),
        ("projection", "feature", (1, 2)),
        ("descent", "step", (1e-5, 50)),
    ],
)
def test_a_slider_does_not_change_its_own_span(lab, name, values):
    low, high = (report_of(scene_of(lab, CURVE, **{name: v})).hints[name].spans for v in values)
    assert low and low == high


def test_a_view_that_overflows_says_so_and_the_fit_stands():
    points = Points.of([(0, 0), (1e60, 1e9), (3, 1)], values=[-1e60, 0, 1])
    report = report_of(scene_of("regression", points, panels="degrees", target="value"))
    assert report.status == "ok"
    assert "too large" in report.figures["degrees"].note


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("target", ["height", "value"])
@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 3},
        {"degree": 2, "ridge": 2, "intercept": False},
        {"model": "kernel", "ridge": 0.1},
        {"model": "kernel", "ridge": 0.1, "sigma2": 2, "intercept": False},
        {"model": "kernel", "sigma2": 0.05},
        {"model": "memoriser"},
    ],
    ids=str,
)
def test_the_script_gives_the_same_numbers(settings, target, scale):
    fit, names = run_script(scene_of("regression", CURVE, target=target, scale=scale, **settings))
    assert names["predicted"] == approx(fit.model.predicted, abs=1e-4)
    if "model" not in settings:
        assert names["weights"] == approx(fit.lab.json_result(fit)["weights"])


def test_the_script_gives_the_shortest_of_many_solutions():
    assert run_script(step_of("dependent-features", 3).scene)[1]["weights"] == approx([0.32, 0.64])


def test_the_challenge_needs_a_good_line_on_all_the_points():
    step = step_of("regression-check", 4)
    scene = step.scene
    assert not met(step, scene)
    best = np.polyfit(*scene.points.xy.T, 1)
    for index, handle in enumerate(marks_of(scene, "canvas", Handle)):
        near = handle.positions[0], np.polyval(best, handle.positions[0]) + 0.15
        scene = dragged(scene, "canvas", "mine", near, index)
    assert met(step, scene)
    assert not met(step, step.scene.with_edit(Points.of([(0, 1.5)])))


def test_raw_powers_that_overflow_are_reported():
    points = CURVE.changed(slice(None), xy=CURVE.xy * [1e60, 1])
    scene = scene_of("regression", points, "best mine", degree=6)
    assert report_of(scene).status == "out-of-range"
