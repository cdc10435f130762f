"""What descent chooses by itself: scaling, the step size and the steps."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Arrow
from explorer.core.points import Points
from explorer.labs import LABS
from explorer.labs.descent import Descent
from tests.labs.least_squares.helpers import (
    FALLING,
    TWO,
    marks_of,
    numbers,
    report_of,
    scene_of,
    shown,
)

YEARS = np.arange(1990.0, 2021)
WARMING = Points.of(np.column_stack([YEARS, 14 + 0.02 * (YEARS - 1990) + np.sin(YEARS) / 9]))


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(
    "method, share", [("gd", 1e-3), ("momentum", 1e-3), ("adam", 1e-3), ("sgd", 0.05)]
)
def test_descent_arrives_on_a_clicked_line(method, share, seed):
    random = np.random.default_rng(seed)
    x = np.linspace(*random.uniform(-5, 5, 2), 7)
    y = np.linspace(*random.uniform(-4, 4, 2), 7) + random.normal(0, 0.2, 7)
    fit = Descent(method=method).fit(Points.of(np.column_stack([x, y])))
    line = np.polyval(fit.lab.json_result(fit)["weights"][::-1], x)
    assert fit.verdict.status == "ok"
    assert np.sqrt(np.mean((line - np.polyval(np.polyfit(x, y, 1), x)) ** 2)) < share * y.std()


@pytest.mark.parametrize("degree", [1, 2, 3, 4])
def test_descent_arrives_on_years(degree):
    fit = Descent(degree=degree).fit(WARMING)
    best = np.polynomial.Polynomial.fit(*WARMING.xy.T, degree)(YEARS)
    assert fit.lab.predictions(fit)["predicted"] == approx(best, abs=1e-3)


def test_adams_automatic_rate_does_not_know_the_best_weights():
    xs = [-1, 1, -1, 1]
    fits = [
        Descent(method="adam").fit(Points.of(np.column_stack([xs, ys])))
        for ys in ([-6, 6, -6, 6], [6, 6, -6, -6])  # the same errors at 0, with w* = (0, 6) and 0
    ]
    assert [fit.rate for fit in fits] == [0.5, 0.5]


def test_adams_automatic_rate_is_safe_on_unscaled_powers():
    assert not Descent(method="adam", degree=3, scale=False).fit(WARMING).run.diverged


def test_automatic_values_are_on_show():
    scene = scene_of("descent", FALLING)
    hints = report_of(scene).hints
    assert (hints["steps"].values, hints["scale"].values) == ([60], [True])
    assert shown(scene)["inputs"] == "scaled (auto)"
    assert shown(scene)["iterate"] == "(4.31, −0.35)"


@pytest.mark.parametrize("settings", [{"step": 0.01}, {"scale": False}, {"ridge": 1}], ids=str)
def test_nothing_is_scaled_against_a_choice(settings):
    scene = scene_of("descent", FALLING, **settings).with_view(playhead=1)
    found = numbers(scene)
    assert found["iterate"] == approx(found["step"] * np.array([6.52, 18.16]))
    assert report_of(scene).hints["scale"].values == [False]


def test_a_round_bowl_is_left_unscaled():
    assert not Descent().fit(Descent().example()).problem.scaled


def test_the_gap_is_a_share_of_the_spread():
    scene = scene_of("descent", TWO, intercept=False, loss="sum", step=0.05, steps=1)
    # w = 0.8 predicts (0.8, 1.6) where the best is (1.6, 3.2), and y's spread is 0.5.
    assert numbers(scene)["gap_share"] == approx(np.sqrt(1.6) / 0.5)
    assert shown(scene)["gap_share"] == "250%"


def test_an_automatic_run_that_falls_short_is_not_ok():
    report = report_of(scene_of("descent", WARMING, scale=False))
    assert (report.status, report.offer.settings) == ("unconverged", {"scale": True})


def test_divergence_waits_for_the_playhead():
    scene = scene_of("descent", TWO, intercept=False, loss="sum", step=0.25, steps=3, rivals="none")
    reports = [report_of(scene.with_view(playhead=step)) for step in range(4)]
    assert [report.status for report in reports] == ["ok", "ok", "ok", "diverged"]
    assert not any(report.message or report.offer for report in reports[:3])


def test_descents_automatic_values_hold_still_in_a_drag():
    lab = Descent()
    before = lab.fit(Points.of([(-1, 1), (0, 2), (1, 2), (2, 4)]))
    moved = before.points.changed(slice(None), xy=before.points.xy + np.array([1.3, 0]))
    assert lab.fit(moved, before, dragging=True).steps == before.steps < lab.fit(moved).steps
    far = before.points.changed(slice(None), xy=before.points.xy + np.array([30, 0]))
    assert not lab.fit(far, before, dragging=True).problem.scaled
    assert lab.fit(far, before).problem.scaled
    assert Descent(step=1e-3).fit(before.points, before, dragging=True).steps == before.steps


def test_automatic_gd_takes_its_time_in_a_round_bowl():
    scene = scene_of("descent", FALLING)
    gaps = [numbers(scene.with_view(playhead=step))["gap_share"] for step in (10, None)]
    assert gaps[0] > 0.1
    assert gaps[1] < 1e-6


def test_sliding_the_steps_off_auto_keeps_the_run():
    scene = scene_of("descent", FALLING).with_view(playhead=5)
    slid = scene.with_settings({"steps": 30, **report_of(scene).hints["steps"].keeps})
    assert numbers(slid)["iterate"] == numbers(scene)["iterate"]


def test_an_arrow_points_to_a_line_off_the_canvas():
    scene = scene_of("descent", WARMING)
    (arrow,) = marks_of(scene.with_view(playhead=0), "canvas", Arrow)
    assert arrow.text == "the line is at 0"
    assert arrow.positions[1, 1] < arrow.positions[0, 1]
    assert not marks_of(scene, "canvas", Arrow)


def test_only_points_with_classes_are_led_to_a_classifier():
    assert report_of(scene_of("descent", FALLING)).offer is None
    assert report_of(scene_of("descent", LABS["descent"]().example())).offer is None
    offer = report_of(scene_of("descent", FALLING.changed(0, classes=1), method="adam")).offer
    assert (offer.lab_name, offer.settings) == ("logistic", {"method": "adam"})
