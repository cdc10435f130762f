"""The claims of the chapter on training, against numbers that are worked out here or by hand."""

import numpy as np
import pytest
from pytest import approx

from tests.lessons.run_steps import answered, asked


def weights_at(slide, playhead):
    facts = slide.at(playhead).facts
    return [facts["bias"], *facts["theta"]]


def test_the_opening_run_goes_from_a_bad_guess_to_the_exact_fit():
    slide = asked("logistic-descent", 1)
    assert slide.facts["accuracy"] < 0.7
    exact = slide.with_settings(method="exact")
    assert weights_at(slide, None) == approx(weights_at(exact, None), rel=0.05)
    assert "all but stopped" in slide.at(None).texts.caption


def test_logistic_steps_follow_the_derived_gradient():
    slide = answered("logistic-descent", 3)
    assert weights_at(slide, 1) == approx([0, 0.4, 0.55])
    assert weights_at(slide, 2) == approx([-0.09188, 0.45204, 0.60634], abs=1e-5)
    points = slide.scene.points
    signs = 2 * points.classes - 1
    bias, *theta = weights_at(slide, 7)
    pulls = signs / (1 + np.exp(signs * (bias + points.xy @ theta)))
    step = 0.1 * np.array([pulls.sum(), *(pulls @ points.xy - theta)])
    assert weights_at(slide, 8) == approx(np.array([bias, *theta]) + step)


@pytest.mark.parametrize(
    "rate, words", [(0.001, "too few"), (0.1, "its minimum"), (1.5, "not settle"), (50, "diverges")]
)
def test_the_end_of_a_run_is_described_as_it_is(rate, words):
    assert words in asked("logistic-descent", 4).with_settings(step=rate).at(None).texts.caption


def test_subgradient_steps():
    slide = answered("subgradient", 2)
    assert weights_at(slide, 1) == approx([0, 0.16, 0.22])
    assert weights_at(slide, 2) == approx([-0.04, 0.2168, 0.2956])
    assert weights_at(slide, 3) == approx([-0.08, 0.27246, 0.36969], abs=1e-5)
    assert slide.path("pulling", [0, 1]).tolist() == [6, 4]


def test_the_hinge_chatters_and_decay_calms_it():
    slide = answered("subgradient", 3)
    late = range(380, 400)
    rises = np.diff(slide.path("objective", late)).max()
    assert rises > 0.01 * slide.facts["least"]
    assert np.diff(slide.with_settings(decay=True).path("objective", late)).max() < rises / 4


def test_the_points_that_pull_at_the_end_are_the_support_vectors():
    end = asked("subgradient", 4).at(None)
    assert "support vectors" in end.texts.caption
    supports = end.with_settings(method="exact").facts["supports"]
    assert end.facts["pulling"] == approx(supports, abs=3)


def test_separable_points_lengthen_theta_and_settle_its_direction():
    slide = answered("no-best-fit", 2)
    playheads = [100, 1000, 10_000]
    assert np.diff(slide.path("norm", playheads)) == approx([1.5, 1.5], abs=0.1)
    assert slide.path("angle", playheads) == approx([45] * 3, abs=1.5)
    assert slide.at(1).facts["angle"] == approx(np.degrees(np.arctan2(11, 8)))
    assert "angle" not in slide.at(0).facts
    penalised = answered("no-best-fit", 3)
    assert penalised.facts["objective"] == approx(penalised.facts["least"])


def test_a_network_needs_several_units_for_the_wines():
    assert asked("backpropagation", 3).at(None).facts["accuracy"] > 0.88
    assert answered("backpropagation", 4).facts["accuracy"] < 0.76
    assert asked("backpropagation", 5).at(None).facts["accuracy"] > 0.88


def test_starts_matter_only_to_the_small_network():
    convex = answered("convex-or-not", 1)
    assert np.ptp(convex.at(0).of_each_run("objective")) > 100
    assert np.ptp(convex.at(None).of_each_run("objective")) < 0.01
    small = answered("convex-or-not", 2).at(None).of_each_run("objective")
    assert len(set(np.round(small))) >= 3
    assert max(answered("convex-or-not", 3).of_each_run("objective")) < min(small)


def test_the_answers_of_the_check():
    assert answered("training-check", 1).facts["theta"] == approx([0.3, 0.1])
    before = asked("training-check", 3).facts
    after = answered("training-check", 3).facts
    assert before["accuracy"] == 1
    assert after["norm"] > 2 * before["norm"]
    lower, higher = asked("training-check", 4).of_each_run("objective")
    assert higher > 5 * lower


def test_the_challenge_takes_a_calmer_run_and_no_trick():
    slide = asked("training-check", 5)
    assert not slide.solved
    assert not slide.with_settings(average=True).solved
    assert slide.with_settings(decay=True, batch=4).solved
    assert not slide.with_settings(decay=True, batch=100).solved
    for trick in ({"method": "gd"}, {"method": "exact"}, {"step": 1e-4, "batch": 4}):
        assert not slide.with_settings(**trick).solved
    assert not slide.with_settings(decay=True, batch=4).with_point_at(0, (15, 20)).solved
