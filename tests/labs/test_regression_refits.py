"""The layers that fit again: to fresh noise, and without one fold."""

import numpy as np
import pytest
from pytest import approx

from explorer.document.scene import Scene
from explorer.labs.regression.fresh_noise import refits_of
from explorer.samples import generate
from explorer.worker.engine import Engine

POINTS = generate("curve", size=30, noise=0.4, seed=1)


def scene_with(layer, points=POINTS, **settings):
    return Scene(points).with_settings(settings).with_panels().with_layer(layer, on=True)


def drawn(scene, engine=None, **options):
    report, _ = (engine or Engine()).report(scene, scene.draw_context(), **options)
    return report.figures["canvas"], {each.key: each.value for each in report.readouts}


@pytest.mark.parametrize("degree", [1, 6])
def test_the_variance_is_the_noise_times_weights_over_points(degree):
    _, numbers = drawn(scene_with("fresh-noise", degree=degree, samples=40))
    assert numbers["variance"] == approx(numbers["noise"] * (degree + 1) / len(POINTS), rel=0.25)


def test_each_refit_is_the_least_squares_fit_to_its_sample():
    scene = scene_with("fresh-noise", degree=2, samples=4)
    refits = refits_of(scene.lab.fit(POINTS))
    x = POINTS.xy[:, 0]
    assert len({sample[0] for sample in refits.samples}) == 4
    for sample, fit in zip(refits.samples, refits.fits, strict=True):
        assert fit.weights == approx(np.polyfit(x, sample, 2)[::-1])
    trend = refits.source.trend
    gaps = np.polyval(np.polyfit(x, trend, 2), x) - trend
    assert drawn(scene)[1]["bias_squared"] == approx(np.mean(gaps**2))


def test_ridge_trades_variance_for_bias():
    plain, ridge = (drawn(scene_with("fresh-noise", degree=6, ridge=each))[1] for each in (0, 100))
    assert ridge["variance"] < plain["variance"]
    assert ridge["bias_squared"] > plain["bias_squared"]


def test_the_traces_hold_still_until_a_drag_ends():
    engine = Engine()
    scene = scene_with("fresh-noise")
    _, before = drawn(scene, engine)
    moved = scene.with_edit(POINTS.changed((3, 1), xy=4))
    assert drawn(moved, engine, dragging=True)[1]["variance"] == before["variance"]
    assert drawn(moved, engine)[1]["variance"] != before["variance"]


def test_the_folds_ring_each_point_once_and_are_predicted_by_the_rest():
    seen = []
    x, y = POINTS.xy.T
    for fold in range(1, 6):
        figure, numbers = drawn(scene_with("held-out-fold", fold=fold))
        (rings,) = (mark for mark in figure.marks if mark.legend == f"fold {fold}")
        held_out = np.isin(x, rings.positions[:, 0])
        errors = np.polyval(np.polyfit(x[~held_out], y[~held_out], 1), x) - y
        assert numbers["fold_rmse"] == approx(np.sqrt(np.mean(errors[held_out] ** 2)))
        seen += rings.positions[:, 0].tolist()
    assert sorted(seen) == sorted(x)


@pytest.mark.parametrize(
    ("layer", "size", "reason"),
    [("fresh-noise", 501, "at most 500"), ("held-out-fold", 4, "at least 5")],
)
def test_a_layer_that_cannot_be_drawn_says_why(layer, size, reason):
    figure, _ = drawn(scene_with(layer, generate("line", size)))
    assert reason in figure.note
