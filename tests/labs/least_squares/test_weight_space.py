"""What weight space must show on any points, and what must hold still."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.bounds import Bounds
from explorer.core.figures import Arrow, Curve, Dots, Labels
from explorer.core.points import Points
from explorer.labs.least_squares.panels.weight_frame import weight_frame
from tests.labs.least_squares.helpers import dragged, marks_of, numbers, report_of, scene_of, shown


def line(low, high, intercept, slope, noise):
    random = np.random.default_rng(1)
    x = random.uniform(low, high, 40)
    return Points.of(np.column_stack([x, intercept + slope * x + random.normal(0, noise, 40)]))


POINTS = {
    "clicked": line(-4, 4, 0.5, 0.6, 0.6),
    "study hours": line(1, 10, 40, 5, 6),
    "years": line(1995, 2020, -3000, 1.6, 4),
    "house prices": line(800, 4500, 7e4, 135, 6e4),
    "timestamps": line(1.7e9, 1.7e9 + 3600, 20, 0, 1),
    "tiny": line(1e-6, 5e-6, 0, 2e-3, 1e-9),
    "exact": line(1, 5, 1, 2, 0),
}
CASES = [
    ("regression", "best", {}),
    ("regression", "best mine", {}),
    ("regression", "best", {"degree": 2}),
    ("regression", "best", {"ridge": 10}),
    ("descent", None, {}),
    ("descent", None, {"scale": False}),
    ("descent", None, {"scale": False, "rivals": "all"}),
    ("descent", None, {"method": "sgd"}),
    ("descent", None, {"degree": 3}),
]
on_any_points = pytest.mark.parametrize("points", POINTS.values(), ids=POINTS)


def rings_of(scene):
    positions = marks_of(scene, "weights", Curve, "loss")[0].positions
    pieces = np.split(positions, np.flatnonzero(np.isnan(positions[:, 0])))
    return [piece[1:] for piece in pieces if len(piece) > 1]


@on_any_points
@pytest.mark.parametrize("lab, layers, settings", CASES)
def test_closed_contours_and_whole_routes_are_in_view(points, lab, layers, settings):
    scene = scene_of(lab, points, layers, "weights", **settings)
    figure = report_of(scene).figures["weights"]
    bounds = figure.bounds
    closed = [ring for ring in rings_of(scene) if bounds.contains(ring).all()]
    assert len(closed) >= 2
    length, width = np.linalg.svd((closed[-1] - closed[-1].mean(axis=0)) / bounds.size).S
    assert width > length / 15
    runs = getattr(scene.lab.fit(scene.points), "runs", {})
    diverged = [method for method, run in runs.items() if run.diverged]
    for mark in figure.marks:
        if mark.role not in ("loss", "muted", *diverged):
            assert bounds.contains(np.atleast_2d(mark.positions)).all()


@on_any_points
@pytest.mark.parametrize("lab, layers, settings", CASES)
def test_a_contour_is_labelled_with_the_loss_on_it(points, lab, layers, settings):
    scene = scene_of(lab, points, layers, "weights", **settings)
    fit = scene.lab.fit(scene.points)
    plane = weight_frame(fit, has_routes=layers != "best").plane
    (labels,) = marks_of(scene, "weights", Labels, "muted")
    assert len(labels.texts) >= 2
    as_python = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-", ",")
    for position, text in zip(labels.positions, labels.texts, strict=True):
        text = text.replace("×10", "e")
        if text.startswith("10") and not text.isascii() and "e" not in text:
            text = "1e" + text[2:]
        loss = fit.problem.bowl.value(plane.weights_at(position))
        assert loss == approx(float(text.translate(as_python)), rel=1e-3, abs=0)


@on_any_points
@pytest.mark.parametrize("shift", [(0.45, 0.45), (-2, 0), (0, 1), (40, -300)])
@pytest.mark.parametrize("zoom", [1, 1000])
def test_contours_fill_any_range(points, shift, zoom):
    scene = scene_of("regression", points, "best", "weights")
    home = report_of(scene).figures["weights"].bounds
    bounds = Bounds.centred(home.centre + home.size * shift, home.size / zoom)
    scene = scene.with_view(ranges={"weights": bounds})
    assert sum(bounds.contains(ring).any() for ring in rings_of(scene)) >= 5
    (labels,) = marks_of(scene, "weights", Labels, "muted")
    assert len(set(labels.texts)) >= 2


@pytest.mark.parametrize("layer", ["squares", "misses"])
def test_a_layer_that_adds_no_numbers_takes_none_away(layer):
    scene = scene_of("regression", POINTS["clicked"], "best")
    assert shown(scene.with_layer(layer, on=True)) == shown(scene)


@on_any_points
def test_one_weight_shows_all_of_sgds_jitter(points):
    scene = scene_of("descent", points, None, "weights", intercept=False, method="sgd")
    path = marks_of(scene, "weights", Curve, "sgd")[0].positions
    assert report_of(scene).figures["weights"].bounds.contains(path).all()


def test_a_diverging_run_shows_its_first_steps_and_then_leaves():
    scene = scene_of("descent", POINTS["study hours"], None, "weights", scale=False)
    scene = scene.with_settings({"step": 1.1 * numbers(scene)["step_limit"]})
    path = marks_of(scene, "weights", Curve, "gd")[0].positions
    inside = report_of(scene).figures["weights"].bounds.contains(path)
    assert inside[:5].all()
    assert not inside[-1]


def test_far_from_zero_the_axis_is_the_height_among_the_points():
    scene = scene_of("regression", POINTS["years"], "best mine", "weights")
    label = report_of(scene).figures["weights"].labels[0]
    year = float(label.split("f(")[1].rstrip(")"))
    assert 1995 < year < 2020
    intercept, slope = numbers(scene)["weights"]
    optimum = marks_of(scene, "weights", Dots, "ink")[0].positions[0]
    assert optimum == approx([intercept + slope * year, slope])
    intercept, slope = dragged(scene, "weights", "mine", (200, 2)).lab.start
    assert (intercept + slope * year, slope) == approx((200, 2))


@pytest.mark.parametrize("name", ["clicked", "years"])
@pytest.mark.parametrize("lab, layers, settings", CASES)
def test_the_axes_hold_still_during_a_gesture(name, lab, layers, settings):
    scene = scene_of(lab, POINTS[name], layers, "weights", **settings)
    fit = scene.lab.fit(scene.points)
    at_rest = scene.lab.draw(fit, scene.draw_context()).figures["weights"]
    moved = scene.points.changed([0], xy=scene.points.xy[[0]] + 3)
    for edited in (scene.with_edit(moved), scene.with_settings({"start": (2, 1)})):
        previous = fit
        for _ in range(2):
            previous = edited.lab.fit(edited.points, previous, dragging=True)
            figure = edited.lab.draw(previous, edited.draw_context()).figures["weights"]
            assert (figure.bounds, figure.labels) == (at_rest.bounds, at_rest.labels)


@pytest.mark.parametrize("name", ["clicked", "study hours", "years", "house prices"])
def test_the_axes_of_a_round_bowl_are_upright_and_no_value_covers_them(name):
    scene = scene_of("descent", POINTS[name], "best axes", "weights", scale=True)
    size = report_of(scene).figures["weights"].bounds.size
    (labels,) = marks_of(scene, "weights", Labels, "muted")
    for arrow in marks_of(scene, "weights", Arrow, "ink"):
        tail, tip = arrow.positions / size
        assert np.abs(tip - tail).min() == approx(0, abs=1e-9)
        gaps = labels.positions[:, None] / size - np.linspace(tail, tip, 50)
        assert np.linalg.norm(gaps, axis=-1).min() > 0.03
