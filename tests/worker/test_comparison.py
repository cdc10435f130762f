"""A comparison's report, against the syllabus and against each value fitted alone."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.core.figures import Curve, Dots, Figure, Heatmap, Labels
from explorer.core.points import Points
from explorer.core.roles import RUN_ROLES
from explorer.document.comparison import is_comparable
from explorer.document.proposals import with_another_value, with_proposed_comparison
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.samples import generate
from explorer.worker.engine import Engine
from explorer.worker.overlays import look_alike
from tests.ui.random_user.comparison import differing_parts, parts_of

TWO = Points.of([(1, 2), (2, 3)])


def scene_of(points, lab, *panels, **settings):
    scene = Scene(lab_name=lab).with_points(points).with_settings(settings)
    return scene.with_panels(*panels) if panels else scene


def report_of(scene):
    return Engine().report(scene, scene.draw_context())[0]


def marks_of(figure, role, kind=Curve):
    return [m for m in figure.marks if type(m) is kind and m.role == role and len(m.positions)]


def readout_of(report, key):
    return next(readout for readout in report.readouts if readout.key == key)


def scores(report, key):
    return [run.value for run in readout_of(report, key).compared]


def three_rates(**settings):
    scene = scene_of(TWO, "descent", "weights", "loss", intercept=False, loss="sum", **settings)
    return scene.with_compared("step", [0.05, 0.15, 0.25], 0)


def test_t5_three_step_sizes_on_one_parabola_and_one_loss_plot():
    report = report_of(three_rates(steps=3))
    assert not report.multiples
    iterates = [[0, 0.8, 1.2, 1.4], [0, 2.4, 1.2, 1.8], [0, 4, -2, 7]]
    for role, weights in zip(RUN_ROLES, np.array(iterates), strict=False):
        losses = 5 * weights**2 - 16 * weights + 13
        (path,) = marks_of(report.figures["weights"], role)
        assert path.positions == pytest.approx(np.column_stack([weights, losses]))
        (curve,) = marks_of(report.figures["loss"], role)
        assert 10 ** curve.positions[:, 1] == pytest.approx(losses)
        (line,) = marks_of(report.figures["canvas"], role)
        assert line.positions[:, 1] == pytest.approx(weights[-1] * line.positions[:, 0])
    assert len(marks_of(report.figures["weights"], "loss")) == 1
    assert scores(report, "loss") == pytest.approx([0.4, 0.4, 146])


def test_one_playhead_moves_every_run():
    report = report_of(three_rates().with_view(playhead=2))
    assert np.ravel(scores(report, "iterate")) == pytest.approx([1.2, 1.2, -2])


def test_a_diverged_run_is_named_and_does_not_set_the_frame():
    report = report_of(three_rates(steps=40))
    assert report.status == "diverged"
    assert report.message.startswith("With η = 0.25, GD diverged")
    assert readout_of(report, "loss").compared[2].label == "η = 0.25, diverged"
    assert report.figures["weights"].bounds.right < 7


@pytest.mark.parametrize("selected", range(3))
@pytest.mark.parametrize("degree", [1, 3])
def test_the_frames_hold_every_run_that_has_not_diverged(selected, degree):
    scene = scene_of(generate("line", 20), "descent", "weights", "loss", degree=degree, scale=True)
    limit = readout_of(report_of(scene), "step_limit").value
    rates = [0.02 * limit, 0.97 * limit, 1.5 * limit]
    report = report_of(scene.with_compared("step", rates, selected))
    for view in ("weights", "loss"):
        figure = report.figures[view]
        for role in RUN_ROLES[:2]:
            (path,) = marks_of(figure, role)
            assert figure.bounds.contains(path.positions).all()


def _numeric_settings():
    extras = {"svm": {"kernel": "gaussian"}, "descent": {"method": "sgd", "steps": 30}}
    extras["logistic"] = {"method": "sgd", "steps": 30, "start": "random"}
    for name, lab_class in LABS.items():
        lab = lab_class(**extras.get(name, {}))
        for setting in lab.settings().values():
            if is_comparable(setting) and setting.when(lab):
                yield pytest.param(lab, setting, id=f"{name}-{setting.name}")


@pytest.mark.parametrize(("lab", "setting"), list(_numeric_settings()))
def test_every_proposal_gives_each_value_the_numbers_that_it_has_alone(lab, setting):
    scene = scene_of(lab.example().take(np.arange(12)), lab.name, **lab.chosen)
    scene = with_proposed_comparison(scene, setting, report_of(scene).hints)
    values = scene.comparison.values(scene.lab)
    assert len(set(values)) == len(values) >= 2
    report = report_of(scene)
    rows = [readout for readout in report.readouts if readout.shown]
    assert rows
    for index, value in enumerate(values):
        alone = report_of(scene.with_comparison(None).with_settings({setting.name: value}))
        for row in rows:
            assert row.compared[index].text == readout_of(alone, row.key).text


@pytest.mark.parametrize("side_by_side", [False, True])
@pytest.mark.parametrize("lab", LABS.values())
def test_every_view_can_be_shown_either_way(lab, side_by_side):
    names = ["hidden", "c", "degree", *lab.main_settings]
    setting = next(name for name in names if name in lab.settings())
    scene = scene_of(lab().example().take(np.arange(12)), lab.name)
    scene = scene.with_compared(setting, [1, 2], 1)
    engine = Engine()
    for view in lab.panels:
        each = scene.with_panels(view).with_view(side_by_side={view: side_by_side})
        report, _ = engine.report(each, each.draw_context())
        expected = side_by_side and not (report.figures[view].pick or report.figures[view].parts)
        assert len(report.multiples.get(view, ())) == (2 if expected else 0)


def test_proposed_rates_are_smooth_alternate_and_diverge():
    scene = scene_of(TWO, "descent", intercept=False, loss="sum")
    hints = report_of(scene).hints
    scene = with_proposed_comparison(scene, scene.lab.settings()["step"], hints)
    smooth, alternating, diverging = scene.comparison.values(scene.lab)
    assert smooth == hints["step"].values[0] <= 0.1 < alternating < 0.2 < diverging
    assert scene.lab.steps == hints["steps"].values[0]
    scene = with_another_value(scene, hints)
    assert len(set(scene.comparison.values(scene.lab))) == 4


def test_t3_seeds_bring_their_final_losses():
    scene = scene_of(generate("moons", 30), "network", hidden=3)
    scene = with_proposed_comparison(scene, scene.lab.settings()["seed"], {})
    report = report_of(scene)
    loss = next(readout for readout in report.readouts if readout.shown)
    assert [run.label for run in loss.compared] == [f"seed = {seed}" for seed in range(4)]
    alone = [scene.lab.changed(seed=seed).fit(scene.points).models[0] for seed in range(4)]
    assert loss.key == "objective"
    assert scores(report, "objective") == pytest.approx([model.objective for model in alone])
    assert np.ptp(scores(report, "objective")) > 0.01
    assert len(report.multiples["diagram"]) == 4


def test_t3_every_start_takes_logistic_regression_to_one_loss():
    scene = scene_of(generate("moons", 30), "logistic", method="gd", start="random", steps=2000)
    scene = scene.with_compared("seed", range(4), 0)
    assert np.ptp(scores(report_of(scene.with_view(playhead=0)), "objective")) > 1
    assert np.ptp(scores(report_of(scene), "objective")) < 1e-3


def test_a_classifiers_ghost_brings_its_path_and_its_accuracy():
    scene = scene_of(generate("moons", 30), "logistic", "weights", method="gd", step=0.01, steps=9)
    alone = report_of(scene)
    report = report_of(scene.with_ghost().with_settings({"step": 0.03}))
    (path,) = marks_of(report.figures["weights"], "ghost0")
    assert path.positions == pytest.approx(marks_of(alone.figures["weights"], "gd")[0].positions)
    assert readout_of(report, "ghost1").text == readout_of(alone, "accuracy").text


def test_margins_get_small_multiples_and_plain_boundaries_are_overlaid():
    points = generate("blobs", 20)
    report = report_of(scene_of(points, "svm").with_compared("c", [0.1, 10], 0))
    for figure, role in zip(report.multiples["canvas"], RUN_ROLES, strict=False):
        assert marks_of(figure, role)
        assert marks_of(figure, "class", Heatmap)
    report = report_of(scene_of(points, "logistic").with_compared("ridge", [0.1, 10], 0))
    assert "canvas" not in report.multiples
    assert all(marks_of(report.figures["canvas"], role) for role in RUN_ROLES[:2])


def test_a_view_that_the_setting_does_not_affect_is_shown_once():
    scene = scene_of(generate("moons", 20), "svm", "kernel", kernel="gaussian")
    assert "kernel" not in report_of(scene.with_compared("c", [1, 10], 0)).multiples
    assert "kernel" in report_of(scene.with_compared("sigma2", [1, 10], 0)).multiples


def test_a_value_with_no_model_leaves_the_others_on_show():
    scene = scene_of(TWO, "regression", intercept=False).with_compared("degree", [0, 1], 0)
    report = report_of(scene)
    assert scores(report, "sse") == [None, pytest.approx(0.2)]
    assert "degree = 0" in report.message


def test_sliced_runs_end_where_whole_ones_do():
    scene = scene_of(generate("moons", 60), "network").with_compared("hidden", [2, 3, 4], 1)
    engine = Engine()
    report, unfinished = engine.report(scene, scene.draw_context(), seconds=0)
    assert unfinished
    assert report.progress < 1
    while unfinished:
        report, unfinished = engine.report(scene, scene.draw_context(), seconds=0.003)
    assert scores(report, "a") == pytest.approx(scores(report_of(scene), "a"))


@pytest.mark.parametrize("lab", ["descent", "logistic"])
def test_playback_draws_what_a_fresh_engine_would(lab):
    scene = scene_of(LABS[lab]().example(), lab, "weights", "loss", method="gd", steps=20)
    scene = scene.with_compared("step", [0.001, 0.05, 30], 0)
    engine = Engine()
    for playhead in (0, 5, None):
        each = scene.with_view(playhead=playhead)
        report, _ = engine.report(each, each.draw_context())
        assert not report.multiples
        assert not differing_parts(parts_of(report), parts_of(report_of(each)))


def test_selecting_another_value_refits_nothing():
    scene = three_rates()
    engine = Engine()
    engine.report(scene, scene.draw_context())
    first = engine.fit
    for index in (2, 0):
        engine.report(scene.with_selected_run(index), scene.draw_context())
    assert engine.fit is first


@pytest.mark.parametrize("lab", ["regression", "projection", "descent"])
@pytest.mark.parametrize("scale", [False, True])
def test_a_ghost_is_in_weight_space_and_brings_its_score(lab, scale):
    pinned = scene_of(Points.of([(-1, 1), (0, 4), (1, 4)]), "regression", scale=scale).with_ghost()
    scene = replace(pinned, lab_name=lab).with_points(Points.of([(-1, 0), (0, 0), (1, -1)]))
    report = report_of(scene.with_settings({"scale": False}).with_panels("weights"))
    figure = report.figures["weights"]
    (dot,) = marks_of(figure, "ghost0", Dots)
    assert dot.positions[0] == pytest.approx([3, 1.5])
    assert figure.bounds.contains(dot.positions).all()
    assert readout_of(report, "ghost1").value == pytest.approx(1.5)


@pytest.mark.parametrize("lab", ["logistic", "svm"])
def test_an_exact_classifiers_ghost_is_a_dot_in_a_runs_weight_space(lab):
    pinned = scene_of(generate("moons", 30), lab, "weights").with_ghost()
    scene = pinned.with_points(generate("blobs", 20)).with_settings({"method": "gd", "steps": 9})
    figure = report_of(scene).figures["weights"]
    (dot,) = marks_of(figure, "ghost0", Dots)
    weights = pinned.lab.json_result(pinned.lab.fit(pinned.points))["weights"]
    assert dot.positions[0] == pytest.approx(np.ravel(weights)[1:])
    assert figure.bounds.contains(dot.positions).all()


def test_training_and_test_errors_are_compared_as_means():
    points = generate("line", 20).changed(np.arange(4), test=True)
    scene = scene_of(points, "regression").with_layer("probe", True)
    report = report_of(scene.with_compared("degree", [1, 3], 0))
    assert [each.key for each in report.readouts if each.shown] == ["rmse", "test_rmse", "probe"]
    x, y = points.testing.xy.T
    misses = [y - np.polyval(np.polyfit(*points.training.xy.T, degree), x) for degree in (1, 3)]
    assert scores(report, "test_rmse") == pytest.approx(np.sqrt(np.mean(np.square(misses), axis=1)))


@pytest.mark.parametrize("origin", [0, 1.7e9])
@pytest.mark.parametrize(("change", "alike"), [(1e-13, True), (1e-4, False)])
def test_runs_that_differ_only_by_rounding_share_a_plot(origin, change, alike):
    """Warm starts reach one optimum with other last digits. Large x must hide no change in y."""
    positions = np.array([[origin, 0], [np.nan, np.nan], [origin + 1, 2]])
    first = Figure(marks=[Curve(positions, "fit")])
    second = Figure(marks=[Curve(positions + np.array([0, change]), "fit")])
    assert look_alike(first, second) == alike


def test_the_legend_of_lifts_side_by_side_gives_the_boundary_no_one_runs_colour():
    scene = scene_of(generate("moons", 30, 0.3), "svm", "lift", kernel="gaussian")
    for figure in report_of(scene.with_compared("c", [0.1, 1, 10], 1)).multiples["lift"]:
        assert not [mark for mark in figure.marks if mark.legend and mark.role in RUN_ROLES]


def test_sigmoids_side_by_side_reach_across_their_shared_frame():
    scene = scene_of(generate("blobs", 30), "logistic", "sigmoid")
    figures = report_of(scene.with_compared("ridge", [1e-4, 100], 0)).multiples["sigmoid"]
    for figure in figures:
        (sigmoid,) = marks_of(figure, "logloss")
        assert figure.bounds.right > 6
        assert tuple(sigmoid.positions[[0, -1], 0]) == figure.bounds[:2]


@pytest.mark.parametrize("view", ["sigmoid", "losses"])
def test_side_by_side_no_score_is_clipped_in_the_middle_of_the_shared_frame(view):
    points = generate("blobs", 30)
    points = points.changed(0, xy=10 * points.xy[0])  # its score lies far beyond the others
    scene = scene_of(points, "logistic", view).with_compared("ridge", [1e-4, 10], 0)
    figure = report_of(scene).multiples[view][1]
    (dots,) = marks_of(figure, "class", Dots)
    reach = np.abs(scene.lab.changed(ridge=10).fit(points).model.scores).max()
    assert reach > 6
    expected = min(reach, figure.bounds.right)
    assert np.abs(dots.positions[:, 0]).max() == pytest.approx(expected, rel=0.03)


@pytest.mark.parametrize("role", ["run1", "ghost0"])
def test_the_values_of_contours_keep_off_another_runs_path(role):
    settings = {"method": "momentum", "step": 0.3, "steps": 60}
    scene = scene_of(generate("moons", 40, 0.9), "logistic", "weights", **settings)
    if role == "ghost0":
        scene = scene.with_ghost().with_settings({"step": 0.002})
    else:
        scene = scene.with_compared("step", [0.002, 0.3], 0)
    figure = report_of(scene).figures["weights"]
    (values,) = (mark for mark in figure.marks if isinstance(mark, Labels) and mark.backed)
    (path,) = marks_of(figure, role)
    along = np.linspace(path.positions[:-1], path.positions[1:]).reshape(-1, 1, 2)
    gaps = np.abs(along - values.positions) / figure.bounds.size
    assert len(values.texts) == len(values.positions) > 1
    assert gaps.max(axis=2).min() > 0.024


def test_a_ghosts_long_name_keeps_what_differs_from_the_fit_on_show():
    scene = scene_of(generate("moons", 30), "logistic", method="adam", step=0.1, steps=9)
    scene = scene.with_view(playhead=4).with_ghost().with_settings({"step": 0.2})
    report = report_of(scene)
    (ghost,) = marks_of(report.figures["canvas"], "ghost0")
    assert ghost.legend == "η = 0.1, step 4"
    assert readout_of(report, "ghost1").label.startswith(scene.ghosts[0].label)


@pytest.mark.parametrize("playhead", [0, 5, None])
@pytest.mark.parametrize(
    ("lab", "view"),
    [("descent", "weights"), ("descent", "trace"), ("logistic", "weights"), ("svm", "weights")],
)
def test_runs_of_sgd_get_a_plot_each_for_their_weights_and_share_one_for_loss(lab, view, playhead):
    scene = scene_of(generate("moons", 40, 0.5), lab, view, "loss", method="sgd", steps=30)
    report = report_of(scene.with_compared("batch", [1, 4, 16], 0).with_view(playhead=playhead))
    assert len(report.multiples[view]) == 3
    assert len({figure.bounds for figure in report.multiples[view]}) == 1
    assert "loss" not in report.multiples


def test_runs_of_sgd_that_are_the_same_share_a_plot():
    scene = scene_of(generate("moons", 40, 0.5), "descent", "weights", method="sgd", steps=30)
    assert not report_of(scene.with_compared("cost_n", [10, 100], 0)).multiples


@pytest.mark.parametrize(("lab", "shape"), [("descent", "line"), ("logistic", "blobs")])
def test_batch_sizes_race_at_one_rate_over_the_same_steps(lab, shape):
    scene = Scene(generate(shape, 200, 0.8), lab).with_settings({"method": "sgd"})
    before = report_of(scene).hints
    scene = with_proposed_comparison(scene, scene.lab.settings()["batch"], before)
    labs = scene.comparison.labs(scene.lab)
    assert len({each.batch for each in labs}) == 3
    expected = before["step"].values[0], before["steps"].values[0]
    assert {(each.step, each.steps) for each in labs} == {expected}


@pytest.mark.parametrize("view", ["losses", "sigmoid", "weights"])
def test_a_view_with_a_ghost_does_not_depend_on_the_step_shown_before(view):
    xs = np.append(np.linspace(-1, 1, 60), 12)  # the last one's score is beyond an early frame
    points = Points.of(np.column_stack([xs, np.cos(9 * xs)]), xs > 0)
    settings = {"method": "gd", "ridge": 0.01, "step": 0.02, "steps": 500}
    last = scene_of(points, "logistic", view, **settings).with_ghost()
    for playheads in ((None, 2), (2, None)):
        engine = Engine()
        for playhead in playheads:
            scene = last.with_view(playhead=playhead)
            shown, _ = engine.report(scene, scene.draw_context())
        assert not differing_parts(parts_of(shown), parts_of(report_of(scene)))
