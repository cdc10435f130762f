from dataclasses import replace

import numpy as np
import pytest

from explorer.document.scene import Scene
from explorer.labs.validation.cross_validation import Sweep, split
from explorer.samples import generate
from explorer.worker.engine import Engine

POINTS = generate("curve", size=60, noise=0.4, test_share=0.3, seed=2)


def regression(panel, **settings):
    return Scene(POINTS).with_settings(settings).with_panels(panel)


def numbers(scene, engine=None, **options):
    report, _ = (engine or Engine()).report(scene, scene.draw_context(), **options)
    return {readout.key: readout.value for readout in report.readouts}


def validation_rmse(degree):
    points, folds, _ = split(Sweep(Scene().lab, POINTS.training))
    x, y = points.xy.T
    errors = []
    for fold in set(folds):
        held_out = folds == fold
        weights = np.polyfit(x[~held_out], y[~held_out], degree)
        errors += list(np.polyval(weights, x[held_out]) - y[held_out])
    return np.sqrt(np.mean(np.square(errors)))


@pytest.mark.parametrize("panel", ["validation", "learning"])
def test_the_score_is_that_of_the_settings_in_use(panel):
    score = numbers(regression(panel, degree=4))["validation_score"]
    assert score == pytest.approx(validation_rmse(4))


def test_the_best_is_the_lowest_point_of_the_curve():
    found = numbers(regression("validation"))
    scores = [validation_rmse(degree) for degree in range(13)]
    assert found["best_value"] == np.argmin(scores)
    assert found["best_score"] == pytest.approx(min(scores))


def test_the_best_goes_with_the_curve_as_it_would_in_a_scene_just_opened():
    engine = Engine()
    assert numbers(regression("validation"), engine)["best_value"] != "undefined"
    assert numbers(regression("learning"), engine)["best_value"] == "undefined"


def test_test_points_play_no_part():
    scene = regression("validation", degree=3)
    spoilt = replace(scene, points=POINTS.changed((POINTS.test, 1), xy=100))
    for key in ("validation_score", "best_score", "best_value"):
        assert numbers(spoilt)[key] == numbers(scene)[key]


def test_it_keeps_up_with_a_slider_but_never_shows_an_old_score():
    engine = Engine()
    scene = regression("validation")
    numbers(scene, engine)
    slid = numbers(scene.with_settings({"degree": 5}), engine, dragging=True)
    assert slid["validation_score"] == pytest.approx(validation_rmse(5))
    moved = replace(scene, points=POINTS.changed((POINTS.training_rows[0], 1), xy=9))
    dragged = numbers(moved, engine, dragging=True)
    assert dragged["validation_score"] == dragged["best_value"] == "undefined"


def test_a_classifier_scores_alike_beside_every_such_view():
    scene = Scene(generate("moons", size=40), "svm").with_settings({"kernel": "gaussian"})
    scores = {numbers(scene.with_panels(view))["validation_score"] for view in ("map", "learning")}
    assert len(scores) == 1
    assert 0.8 < scores.pop() <= 1
    assert "validation_score" not in numbers(scene.with_panels())
