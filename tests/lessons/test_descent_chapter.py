"""The claims of the chapter on descent, against numbers that are worked out here or by hand."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer.core.points import Points
from tests.lessons.run_steps import answered, asked


def design_of(slide):
    x = slide.scene.points.xy[:, 0]
    return np.column_stack([np.ones_like(x), x])


def test_the_opening_walk_ends_on_the_least_squares_line():
    end = asked("slope", 1).at(None)
    x, y = end.scene.points.xy.T
    assert end.facts["iterate"] == approx(np.polyfit(x, y, 1)[::-1], rel=0.01)
    assert "it is the least-squares line" in end.texts.caption
    assert "least-squares" not in end.at(5).texts.caption


def test_the_slope_of_the_parabola():
    assert "5w² − 16w + 13" in asked("slope", 3).texts.derivation[1]
    slides = [asked("slope", 4), answered("slope", 4), answered("slope", 5)]
    assert [slide.facts["gradient"][0] for slide in slides] == approx([-16, -8, 0])
    assert slides[1].texts.answer.startswith("Increase")
    assert slides[1].with_settings(start=[3]).texts.answer.startswith("Decrease")
    assert "further to go" in slides[2].with_point_at(0, (1, 4)).texts.answer


def test_the_first_iterates():
    assert asked("steps", 1).path("iterate", [1, 2, 3]) == approx([0.8, 1.2, 1.4])
    assert answered("steps", 1).texts.answer == "At 0 − 0.05 × (−16) = 0.8."
    assert "−16" not in answered("steps", 1).with_settings(start=[1]).texts.answer
    assert asked("steps", 4).facts["gradient"] == approx([-14, -16])
    assert asked("steps", 5).path("iterate", [1, 2]).ravel() == approx([1.4, 1.6, 1.92, 2.28])


@pytest.mark.parametrize(
    "number, iterates, words",
    [
        (1, [1.6, 1.6, 1.6], "yes: η"),
        (3, [2.4, 1.2, 1.8], "still converges"),
        (4, [3.2, 0, 3.2], "for ever"),
        (5, [4, -2, 7], "GD diverges"),
    ],
)
def test_each_zone_of_the_learning_rate_survives_a_dragged_point(number, iterates, words):
    slide = answered("step-size", number)
    assert slide.path("iterate", [1, 2, 3]) == approx(iterates)
    assert words in slide.texts.answer
    dragged = slide.with_point_at(1, (3, 3))  # w* = 11/10
    assert dragged.path("iterate", [1, 2, 3]) == approx(np.array(iterates) * 1.1 / 1.6)
    assert words in dragged.texts.answer


@pytest.mark.parametrize(
    "rate, words", [(0.03, "smoothly"), (0.1, "single step"), (0.2, "for ever"), (0.3, "diverges")]
)
def test_the_answer_follows_the_slider(rate, words):
    slide = answered("step-size", 3).with_settings(step=rate)
    assert words in slide.texts.answer
    before, after = slide.path("iterate", [1, 2]) - 1.6
    assert after == approx(slide.facts["contraction"][0] * before, abs=1e-12)
    assert slide.facts["contraction"] == approx([1 - 2 * rate * 5])


def test_a_point_further_out_makes_a_safe_rate_diverge():
    assert asked("step-size", 6).facts["status"] == "ok"
    assert answered("step-size", 6).facts["status"] == "diverged"


def test_three_rates_at_once():
    slide = answered("three-rates", 1).at(3)
    assert np.ravel(slide.of_each_run("iterate")) == approx([1.4, 1.8, 7])
    assert slide.of_each_run("loss") == approx([0.4, 0.4, 146])
    assert slide.texts.answer.startswith("A tie")
    assert slide.with_settings(step=0.08).texts.answer.startswith("η = 0.08")
    assert slide.with_settings(step=0.01).texts.answer.startswith("η = 0.15")
    assert asked("three-rates", 2).at(None).of_each_run("status") == ["ok", "ok", "diverged"]


@pytest.mark.parametrize(
    "loss, limit", [("sum", 1 / 3), ("mean", 1), ("half-sum", 2 / 3), ("half-mean", 2)]
)
def test_the_convention_moves_the_limit_alone(loss, limit):
    for number in (1, 2):
        slide = answered("loss-convention", number).with_settings(loss=loss)
        assert slide.facts["best"] == approx([2, 3])
        assert slide.texts.caption.endswith(f" {limit:.5g}.")


def test_the_start_decides_the_valley():
    lowest, hump, nearest = np.sort(np.roots([4, 0, -6, 1]))
    slide = answered("two-valleys", 1).at(None)
    for start, end, words in [
        (2, nearest, "No."),
        (hump + 1e-4, nearest, "No."),
        (hump - 1e-4, lowest, "yes"),
        (-2, lowest, "yes"),
    ]:
        moved = slide.with_settings(valley_start=start)
        assert moved.facts["valley"] == approx(end, abs=1e-4)
        assert words in moved.texts.answer


def test_the_valley_of_the_irises():
    assert asked("narrow-valley", 1).facts["curvatures"] == approx([2, 6])
    slide = asked("narrow-valley", 2)
    assert slide.facts["condition"] == approx(np.linalg.cond(design_of(slide)) ** 2)
    assert answered("narrow-valley", 2).facts["status"] == "diverged"
    scaled = answered("narrow-valley", 4).at(None)
    assert scaled.facts["curvatures"] == approx([2, 2])
    assert scaled.facts["gap_share"] < 0.1 * asked("narrow-valley", 4).facts["gap_share"]


def test_the_race_leaves_gd_as_it_was():
    alone = asked("narrow-valley", 2).at(None)
    race = asked("narrow-valley", 3).at(None)
    assert race.facts["iterate"] == alone.facts["iterate"]
    assert set(race.scene.lab.fit(race.scene.points).rates.values()) == {alone.facts["step"]}
    for method in ("momentum", "adam"):
        assert race.facts[f"gap_{method}"] == race.with_settings(method=method).facts["gap_share"]
    assert "momentum" in race.texts.caption
    assert "momentum" not in race.with_settings(momentum=0).texts.caption


def test_the_covariance_is_the_shape_of_the_loss():
    slide = asked("covariance", 2)
    points = slide.scene.points
    covariance = np.reshape(slide.facts["covariance"], (2, 2))
    assert covariance == approx(np.cov(points.xy.T, bias=True))
    centred = points.xy - points.xy.mean(axis=0)
    best, least, *_ = np.linalg.lstsq(centred, points.values - points.values.mean())
    change = np.array([0.3, -0.7])
    errors = centred @ (best + change) - (points.values - points.values.mean())
    assert errors @ errors - least[0] == approx(len(points) * change @ covariance @ change)
    assert asked("covariance", 5).facts["covariance"] == approx(np.array([2, -1, -1, 2]) / 9)


def test_sgd_starts_on_real_data_and_its_average_wins_in_the_end():
    assert len(asked("sgd", 1).scene.points) > 100
    for slide, gaps in [(asked("sgd", 5), [0.10, 0.46]), (answered("sgd", 5), [0.062, 0.007])]:
        assert [slide.facts["rms_last"], slide.facts["rms_average"]] == approx(gaps, rel=0.06)
    assert "keeps shrinking" in answered("sgd", 5).texts.answer
    assert "held back" in answered("sgd", 5).with_settings(steps=10).texts.answer


def test_batches_and_decay_narrow_the_jitter():
    facts = asked("batches", 2).facts
    assert (facts["batch_gradients"], facts["batch_mean"]) == ([-4, -12], [-8])
    single = asked("batches", 3).at(None).facts["rms_last"]
    assert answered("batches", 3).facts["rms_last"] == approx(single / 4, rel=0.15)
    assert answered("batches", 4).facts["rms_last"] < asked("batches", 4).facts["rms_last"] / 4


def test_the_walk_ends_at_the_foot():
    end = answered("three-views", 1).at(None)
    assert end.facts["iterate"] == approx([2, 3], abs=0.02)
    assert end.facts["loss"] == approx(3, abs=0.01)


def test_the_costs():
    facts = answered("costs", 1).facts
    costs = [facts[f"cost_{name}"] for name in ("inverse", "gram", "gd", "sgd")]
    assert costs == approx([1e18, 1e21, 1e15, 1e8])


@pytest.mark.parametrize("batch", [1, 2, 3, 4, 5])
def test_sgd_is_near_the_least_loss_within_one_pass(batch):
    slide = answered("costs", 2).with_settings(batch=batch)
    assert "near the least loss" in slide.texts.answer
    after_a_pass = slide.with_settings(method="sgd").at(slide.facts["n"] // batch)
    assert after_a_pass.facts["loss"] < 1.25 * slide.at(None).facts["loss"]


def test_the_answers_of_the_check():
    assert answered("descent-check", 1).facts["iterate"] == approx([1.8])
    assert 2 * answered("descent-check", 3).facts["iterate"][0] == approx(4.8)
    assert asked("descent-check", 3).step.ask.y.value == 4.8
    assert answered("descent-check", 4).facts["step_limit"] == approx(1 / 500)


def test_the_challenge_takes_the_right_rate_and_no_trick():
    slide = asked("descent-check", 6)
    assert not slide.solved
    assert slide.with_settings(step=0.036).solved
    assert not slide.with_settings(step=0.04).solved
    assert not slide.with_settings(step=None).solved
    assert not slide.with_settings(step=0.107, loss="mean").solved
    assert not slide.with_settings(start=[17.5 / 14]).solved
    far = Points.of([(125**0.5, 1)])  # for which the first η is the right one
    assert not replace(slide, scene=replace(slide.scene, points=far)).solved
