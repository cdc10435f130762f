"""A ghost of a descent appears only in views whose axes can hold both runs."""

from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve, Dots
from explorer.core.points import Points
from explorer.worker.engine import Engine
from tests.labs.least_squares.helpers import FALLING, marks_of, scene_of

CENTRED = Points.of([(-1, 1), (0, 2), (1, 2), (2, 4)])  # a round bowl, which auto leaves unscaled
SHIFTED = Points.of([(x + 1, y) for x, y in FALLING.xy])
RAISED = Points.of([(x, y + 1) for x, y in FALLING.xy])


def descent(points=FALLING, **settings):
    return scene_of("descent", points, panels="weights loss", **settings)


def ghost_curves(pinned, scene, kind=Curve):
    """By view, the curves of the pinned scene's ghost when it is shown in the other scene."""
    scene = replace(scene, ghosts=pinned.with_ghost().ghosts)
    report, _ = Engine().report(scene, scene.draw_context())
    return {
        view: [mark for mark in figure.marks if mark.role == "ghost0" and type(mark) is kind]
        for view, figure in report.figures.items()
    }


SAME_AXES = {
    "another method": (descent(), descent(method="momentum")),
    "another step, both scaled": (descent(scale=True, step=0.1), descent(scale=True, step=0.2)),
    "another step, neither scaled": (descent(step=0.01), descent(step=0.02)),
    "auto scales, and so does the other": (descent(), descent(scale=True, step=0.1)),
    "auto does not scale, nor does the other": (descent(CENTRED), descent(CENTRED, scale=False)),
    "other points, neither scaled": (descent(scale=False), descent(SHIFTED, scale=False)),
    "other heights, scaled alike": (descent(), descent(RAISED)),
    "one weight": (descent(intercept=False), descent(intercept=False, steps=5)),
    "two weights and another loss": (descent(loss="mean"), descent(loss="sum")),
}
OTHER_UNITS = {
    "only one is scaled": (descent(scale=True), descent(scale=False)),
    "both on auto, but a chosen step stops scaling": (descent(), descent(step=0.01)),
    "both on auto, but only one valley is narrow": (descent(), descent(CENTRED)),
    "scaled differently": (descent(), descent(SHIFTED)),
}
OTHER_AXES = {
    "another number of weights": (descent(scale=False), descent(scale=False, intercept=False)),
    "two other weights": (descent(scale=False), descent(scale=False, degree=2, intercept=False)),
}


@pytest.mark.parametrize("case", SAME_AXES)
def test_the_same_weights_in_the_same_units_share_weight_space(case):
    for pinned, scene in permutations(SAME_AXES[case]):
        (ghost,) = ghost_curves(pinned, scene)["weights"]
        (own_path,) = marks_of(pinned, "weights", Curve, pinned.lab.method)
        assert ghost.positions == approx(own_path.positions)


@pytest.mark.parametrize("case", OTHER_UNITS)
def test_a_ghost_in_other_units_is_where_its_line_would_be_as_my_own(case):
    for pinned, scene in permutations(OTHER_UNITS[case]):
        (ghost,) = ghost_curves(pinned, scene)["weights"]
        last_weights = pinned.lab.json_result(pinned.lab.fit(pinned.points))["path"][-1]
        started_there = scene.with_settings({"start": last_weights})
        (path,) = marks_of(started_there, "weights", Curve, "gd")
        assert ghost.positions[-1] == approx(path.positions[0])


def test_a_ghost_lies_on_the_slice_or_the_parabola_on_show():
    pairs = [
        (descent(degree=2, steps=5), descent(degree=2, steps=9)),
        (descent(intercept=False, steps=5), descent(intercept=False, steps=9, loss="sum")),
    ]
    for pinned, scene in pairs:
        (ghost,) = ghost_curves(pinned, scene)["weights"]
        (path,) = marks_of(scene, "weights", Curve, "gd")
        assert ghost.positions == approx(path.positions[:6], rel=0.02)  # auto rounds η


@pytest.mark.parametrize("case", OTHER_AXES)
def test_other_weights_keep_a_ghost_out_of_weight_space(case):
    for pinned, scene in permutations(OTHER_AXES[case]):
        curves = ghost_curves(pinned, scene)
        assert curves["canvas"]
        assert not curves["weights"]


def test_loss_curves_are_shared_in_any_units_but_only_for_the_same_loss():
    assert ghost_curves(descent(scale=True), descent(scale=False))["loss"]
    assert not ghost_curves(descent(loss="sum"), descent(loss="mean"))["loss"]


def test_an_exact_fits_ghost_is_a_dot_at_its_weights():
    dots = ghost_curves(scene_of("regression", FALLING), descent(scale=False), Dots)
    assert not dots["loss"]
    assert dots["weights"][0].positions[0] == approx(np.polyfit(*FALLING.xy.T, 1)[::-1])
