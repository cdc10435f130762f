import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow, Curve, Dots, Handle, Labels
from explorer.samples import generate
from tests.labs.least_squares.helpers import (
    FALLING,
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

LINE = generate("line", 14, 0.4)


@pytest.mark.parametrize(
    "lesson, number, expected",
    [
        ("slope", 1, {"iterate": "0", "loss": "13", "gradient": "−16"}),
        ("slope", 2, {"iterate": "0.8", "gradient": "−8"}),
        ("slope", 3, {"iterate": "1.6", "gradient": "0"}),
        ("loss-convention", 1, {"step_limit": "0.33333", "best": "(2, 3)"}),
        ("loss-convention", 2, {"step_limit": "1", "best": "(2, 3)"}),
        ("loss-convention", 3, {"step_limit": "0.66667", "best": "(2, 3)"}),
        ("loss-convention", 4, {"step_limit": "2", "best": "(2, 3)"}),
        ("two-valleys", 2, {"valley": "1.1309"}),
        ("two-valleys", 3, {"valley": "−1.30084"}),
        ("narrow-valley", 1, {"curvatures": "(2, 6)"}),
        ("narrow-valley", 4, {"curvatures": "(2, 2)"}),
        ("sgd", 2, {"rms_last": "0.0992", "rms_average": "0.465"}),
        ("sgd", 3, {"rms_last": "0.0621", "rms_average": "0.00713"}),
        ("batches", 1, {"batch_gradients": "(−4, −12)", "batch_mean": "−8", "gradient": "−16"}),
    ],
)
def test_lessons_show_the_right_numbers(lesson, number, expected):
    assert on_screen(lesson, number).items() >= expected.items()


@pytest.mark.parametrize(
    "lesson, number, iterates",
    [
        ("steps", 2, ["0.8", "1.2", "1.4"]),
        ("steps", 4, ["(1.4, 1.6)", "(1.92, 2.28)"]),
        ("step-size", 2, ["1.6", "1.6"]),
        ("step-size", 3, ["2.4", "1.2", "1.8"]),
        ("step-size", 4, ["3.2", "0", "3.2"]),
        ("step-size", 5, ["4", "−2", "7"]),
    ],
)
def test_the_playhead_walks_through_the_iterates(lesson, number, iterates):
    steps = range(1, len(iterates) + 1)
    assert [on_screen(lesson, number, step)["iterate"] for step in steps] == iterates


def test_the_parabola_and_its_tangent():
    scene = step_of("slope", 2).scene
    assert numbers(scene)["parabola"] == "5w² − 16w + 13"
    w, loss = marks_of(scene, "weights", Curve, "loss")[0].positions.T
    assert loss == approx(5 * w**2 - 16 * w + 13)
    assert np.polyfit(*marks_of(scene, "weights", Curve, "ink")[0].positions.T, 1) == approx(
        [-8, 9.8]
    )


def test_the_table_stops_at_the_playhead():
    scene = step_of("steps", 3).scene.with_view(playhead=2)
    cells = report_of(scene).figures["iterates"].tables[0][0].cells
    assert [row[1] for row in cells[1:] if row[0]] == ["0", "0.8", "1.2"]
    assert numbers(scene)["next"] == approx([1.4])


def test_the_slider_has_zones_only_once_they_are_revealed():
    hidden, shown = (report_of(step_of("step-size", k).scene).hints["step"].zones for k in (1, 2))
    assert not hidden
    assert [end for end, _, _ in shown] == approx([0.1, 0.2, np.inf])


def test_divergence_is_explained_and_the_chosen_step_is_kept():
    scene = step_of("step-size", 5).scene.with_view(playhead=None)
    report = report_of(scene)
    assert (report.status, numbers(scene)["step"]) == ("diverged", 0.25)
    assert report_of(scene.with_settings(report.offer.settings)).status == "ok"


def test_a_narrow_valley_offers_scaling_which_cures_it():
    scene = scene_of(
        "descent", LINE.changed(slice(None), xy=LINE.xy + np.array([50, 0])), scale=False
    )
    offer = report_of(scene).offer
    assert numbers(scene.with_settings(offer.settings))["gap"] < 1e-6


def test_momentum_and_adam_beat_gd_in_the_lessons_valley():
    scene = step_of("narrow-valley", 3).scene
    gap = {m: numbers(scene.with_settings({"method": m}))["gap"] for m in scene.lab.methods}
    assert max(gap["momentum"], gap["adam"]) < 0.6 * gap["gd"]


def test_larger_batches_and_decay_narrow_the_jitter():
    plain, batched, decayed = (numbers(step_of("batches", k).scene)["rms_last"] for k in (3, 4, 5))
    assert max(batched, decayed) < plain / 3


def test_the_fans_mean_is_the_mean_of_its_arrows():
    scene = scene_of(
        "descent", THREE, "fan", "weights", target="value", intercept=False, rivals="sgd"
    )
    fan, (mean,) = (
        [
            np.diff(arrow.positions, axis=0)[0]
            for arrow in marks_of(scene, "weights", Arrow, r, playhead=0)
        ]
        for r in ("batch", "ink")
    )
    assert len(fan) == 3
    assert np.mean(fan, axis=0) == approx(mean)


@pytest.mark.parametrize("step", range(4))
def test_the_ringed_point_makes_the_next_step(step):
    scene = step_of("sgd", 1).scene.with_view(playhead=step)
    ((x, y),) = marks_of(scene, "canvas", Dots, "sgd")[0].positions
    (w,) = numbers(scene)["iterate"]
    assert numbers(scene)["next"] == approx([w - 0.05 * 2 * (w * x - y) * x])


def test_one_playhead_drives_every_view():
    scene = step_of("three-views", 3).scene.with_view(playhead=4)
    w = np.array(numbers(scene)["iterate"])
    assert marks_of(scene, "weights", Dots, "gd")[-1].positions[0] == approx(w)
    prediction = marks_of(scene, "rn", Dots, "gd")[-1].positions[0]
    y = marks_of(scene, "rn", Handle, "ink")[0].positions
    drawn = np.array([prediction, y])
    true = np.array([THREE.xy @ w, THREE.values])
    assert drawn @ drawn.T == approx(true @ true.T)
    assert marks_of(scene, "trace", Dots, panels=("trace",))[-1].positions[0] == approx([4, w[1]])
    level_lines = marks_of(scene, "canvas", Curve, "gd")[0].positions @ w
    assert set(level_lines[np.isfinite(level_lines)].round(6)) <= {1, 2, 3, 4, 5, 6}


def test_the_costs():
    texts = [text for m in marks_of(step_of("costs", 2).scene, "costs", Labels) for text in m.texts]
    assert [text.split(": ")[1] for text in texts] == ["10²¹", "10¹⁸", "10¹⁵", "10⁸"]


def test_work_counts_the_points_touched():
    scene = scene_of("descent", LINE, "", "work", batch=3, steps=10, rivals="sgd")
    for role, touched in (("gd", 140), ("sgd", 30)):
        assert 10 ** marks_of(scene, "work", Dots, role)[0].positions[0, 0] == approx(touched)


def test_more_weights_are_drawn_in_a_labelled_plane_without_a_handle():
    scene = scene_of("descent", LINE, None, "weights", degree=3)
    assert "4 eigenvectors" in report_of(scene).figures["weights"].note
    assert not marks_of(scene, "weights", Handle)


def test_dragging_the_starts():
    scene = scene_of("descent", TWO, None, "weights valleys", intercept=False).with_view(playhead=0)
    assert numbers(dragged(scene, "weights", "mine", [0.8, 99]))["iterate"] == approx([0.8])
    assert numbers(dragged(scene, "valleys", "mine", [-1.5, 99]))["valley"] == -1.5


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("method", ["gd", "sgd", "momentum", "adam"])
@pytest.mark.parametrize(
    "settings",
    [{}, {"loss": "half-sum", "ridge": 2, "decay": True, "batch": 3, "target": "value"}],
    ids=str,
)
def test_the_script_walks_the_same_path(settings, method, scale):
    scene = scene_of("descent", LINE, method=method, scale=scale, start=[1, -1], **settings)
    fit, names = run_script(scene)
    assert np.array(names["path"]) == approx(fit.run.path)
    assert names["weights"] == approx(fit.lab.json_result(fit)["weights"])


def test_the_challenge_needs_the_right_step_and_not_a_lucky_start():
    step = step_of("descent-check", 4)
    assert not met(step, step.scene)
    assert met(step, step.scene.with_settings({"step": 0.035}))
    for start in (1.25, 1.249):
        assert not met(step, step.scene.with_settings({"start": [start]}))


def test_weight_by_step_holds_every_run_that_does_not_diverge():
    scene = scene_of("descent", FALLING, None, "trace", rivals="all").with_view(playhead=None)
    figure = report_of(scene).figures["trace"]
    for mark in figure.marks:
        assert figure.bounds.contains(mark.positions[np.isfinite(mark.positions[:, 1])]).all()
