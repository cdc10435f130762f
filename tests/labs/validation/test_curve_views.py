"""The validation and learning curves, as the engine fills them in."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from explorer.core.figures import Curve
from explorer.core.points import Points
from explorer.core.report import ControlHint
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.labs.validation.curves import OUT_OF_DATE
from explorer.labs.validation.values import sizes_to_try, sweepable_settings, values_to_try
from explorer.samples import generate
from explorer.worker.engine import Engine

MOONS = generate("moons", 30, 0.9, 0.3)
VALIDATED = ["regression", "logistic", "svm", "network"]


def scene_of(lab, *panels, points=MOONS, **settings):
    return Scene(lab_name=lab).with_points(points).with_settings(settings).with_panels(*panels)


def figure_of(scene, engine=None, **options):
    report, _ = (engine or Engine()).report(scene, scene.draw_context(), **options)
    return report.figures[scene.panels[0]]


def curve(figure, legend):
    return next(m.positions for m in figure.marks if isinstance(m, Curve) and m.legend == legend)


@pytest.mark.parametrize(
    ("lab", "view"), [(lab, "validation") for lab in VALIDATED] + [("svm", "map")]
)
def test_the_choice_never_depends_on_test_points(lab, view):
    spoilt = MOONS.changed(MOONS.test, xy=MOONS.testing.xy * 40, classes=1 - MOONS.testing.classes)
    first, *others = (
        figure_of(scene_of(lab, view, points=points)) for points in (MOONS, spoilt, MOONS.training)
    )
    assert first.note.startswith("Best")
    for other in others:
        assert (other.note, other.offer) == (first.note, first.offer)
        for mark, same in zip(first.marks, other.marks, strict=True):
            assert np.array_equal(mark.positions, same.positions)


@pytest.mark.parametrize("lab", VALIDATED)
def test_both_curves_pass_through_the_labs_own_training_score(lab):
    scene = scene_of(lab, "validation", "learning")
    report, _ = Engine().report(scene, scene.draw_context())
    numbers = {readout.key: readout.value for readout in report.readouts}
    own = numbers["rmse"] if lab == "regression" else 100 * numbers["accuracy"]
    validation, learning = report.figures["validation"], report.figures["learning"]
    (now_line,) = (m for m in validation.marks if isinstance(m, Curve) and m.dashed)
    now = curve(validation, "training")[:, 0] == now_line.positions[0, 0]
    assert curve(validation, "training")[now, 1] == approx([own])
    assert curve(learning, "training")[-1] == approx([len(MOONS.training), own])
    assert curve(learning, "validation")[-1, 1] == approx(
        curve(validation, "validation")[now, 1][0]
    )


def test_an_edit_is_shown_before_any_fold_is_fitted():
    scene = scene_of("regression", "validation")
    engine = Engine()
    report, unfinished = engine.report(scene, scene.draw_context(), seconds=60)
    assert unfinished
    assert np.isnan(curve(report.figures["validation"], "training")[:, 1]).all()
    assert not engine.report(scene, scene.draw_context(), seconds=60)[1]


def test_a_drag_keeps_the_old_curve_in_grey_and_offers_nothing():
    scene = scene_of("regression", "validation")
    engine = Engine()
    before = figure_of(scene, engine)
    moved = scene.with_edit(MOONS.changed(MOONS.training_rows[0], xy=[0, 3]))
    during = figure_of(moved, engine, dragging=True)
    assert np.array_equal(curve(during, "training"), curve(before, "training"))
    assert (during.note, during.offer.settings) == (OUT_OF_DATE, {})
    after = figure_of(moved, engine)
    assert np.array_equal(curve(after, "training"), curve(figure_of(moved), "training"))
    assert not np.array_equal(curve(after, "training"), curve(before, "training"))


def test_the_curve_outlives_its_own_setting_and_a_view_setting_but_no_other():
    scene = scene_of("logistic", "validation")
    engine = Engine()
    figure_of(scene, engine)
    work = engine.fit.carried["validation"]
    figure_of(scene.with_settings({"ridge": 30, "lift": 0.5}), engine)
    assert engine.fit.carried["validation"] is work
    figure_of(scene.with_settings({"degree": 2}), engine)
    assert engine.fit.carried["validation"] is not work


def test_each_compared_value_has_its_own_learning_curve():
    scene = scene_of("regression", "learning").with_compared("degree", [1, 5], 0)
    report, _ = Engine().report(scene, scene.draw_context())
    for degree, figure in zip([1, 5], report.multiples["learning"], strict=True):
        alone = figure_of(scene_of("regression", "learning", degree=degree))
        assert curve(figure, "validation") == approx(curve(alone, "validation"))


@pytest.mark.parametrize(("seed", "is_ahead"), [(0, False), (8, True)])
def test_a_learning_curve_says_when_validation_ends_ahead_by_chance(seed, is_ahead):
    points = generate("moons", 30, 1, seed=seed)
    figure = figure_of(scene_of("logistic", "learning", points=points))
    assert (curve(figure, "validation")[-1, 1] > curve(figure, "training")[-1, 1]) == is_ahead
    assert ("by chance" in figure.note) == is_ahead


def test_a_curve_over_the_steps_of_a_run_climbs():
    points = generate("blobs", 20, 0.3)
    scene = scene_of("network", "validation", points=points, method="gd", step=1e-3)
    sweep_values = {"curve_over": "steps", "hidden": 2}
    training = curve(figure_of(scene.with_settings(sweep_values)), "training")
    assert training[-1, 1] == 100 > training[0, 1]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (scene_of("regression", "validation", points=Points.of(MOONS.xy[:4])), "at least 5"),
        (scene_of("regression", "learning", points=Points.of(MOONS.xy[:4])), "at least 5"),
        (scene_of("regression", "validation", model="memoriser"), "no number"),
        (
            scene_of(
                "svm",
                "validation",
                points=replace(MOONS, classes=np.arange(30) % 3, class_names=("a", "b", "c")),
                curve_over="threshold",
            ),
            "no effect",
        ),
    ],
)
def test_a_view_with_no_curve_says_why(scene, words):
    figure = figure_of(scene)
    assert words in figure.note
    assert not figure.marks


@pytest.mark.parametrize("lab_name", VALIDATED)
def test_the_values_tried_are_valid_and_reach_the_one_that_is_set(lab_name):
    for name, setting in sweepable_settings(LABS[lab_name]).items():
        for value in (setting.low, setting.high):
            lab = LABS[lab_name](**{name: value})
            values = values_to_try(lab, name, ControlHint())
            assert 2 < len(values) <= 22
            assert values == sorted(set(values))
            assert not value or values[0] <= value <= values[-1], (name, value)


@pytest.mark.parametrize("power", range(-30, 12))
def test_the_values_tried_reach_any_power_of_ten(power):
    ridge = float(f"1e{power}")
    values = values_to_try(LABS["logistic"](ridge=ridge), "ridge", ControlHint())
    assert values[0] <= ridge <= values[-1]


@pytest.mark.parametrize("count", [5, 21, 22, 1000, 10_000])
def test_the_sizes_rise_to_all_the_points(count):
    sizes = sizes_to_try(count)
    assert sizes == sorted(set(sizes))
    assert (sizes[0] <= 10, sizes[-1]) == (True, count)
