"""Classifiers on numbers that are out of range, or nearly so."""

import numpy as np
import pytest

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.files import results
from explorer.labs import LABS
from explorer.samples import generate


def test_a_probe_too_far_away_has_no_score():
    fit = LABS["logistic"](degree=6).fit(generate("moons", 30))
    assert results.answer(fit, DrawContext(probe=(1e100, 0.0)))["readouts"]["probe"] is None


def test_powers_that_overflow_are_out_of_range():
    xy = np.random.default_rng(0).uniform(-1, 1, (12, 2)) * [1, 1e-160]
    xy[0] = 0, -1e9
    lab = LABS["logistic"](degree=6)
    assert lab.fit(Points.of(xy, np.arange(12) % 2)).verdict.status == "out-of-range"
    xy = np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)] * 2) * 1e-160
    xy[0] = 1e9, -1e-8
    assert (
        lab.changed(ridge=0).fit(Points.of(xy, np.arange(18) % 2)).verdict.status == "out-of-range"
    )


@pytest.mark.parametrize("name", ["logistic", "svm", "network"])
@pytest.mark.parametrize("size", [1e-300, 1e-160, 1e100])
@pytest.mark.parametrize("scale", [False, True])
def test_extreme_points_give_a_report_and_exports(name, size, scale):
    xy = np.array([(0, 0), (0, 0), (1, 0), (-1, 0.5), (0.3, -1), (0.5, 1)]) * size
    curved = {"degree": 3, "scale": scale}
    values = {"logistic": curved, "svm": curved | {"kernel": "polynomial"}, "network": {}}
    lab = LABS[name](**values[name])
    fit = lab.fit(Points.of(xy, [0, 1, 1, 0, 0, 1]))
    layers = frozenset(key for key, layer in lab.layers.items() if layer.when(lab))
    for bounds in (Bounds.around(xy), Bounds(-1e149, 1e149, -1e-100, 1e-100)):
        report = lab.draw(fit, DrawContext(bounds, (40, 40), layers, tuple(lab.panels)))
        assert report.status == "ok" or report.message
    assert results.answer(fit, DrawContext())["status"] == fit.verdict.status
    if fit.verdict.status != "out-of-range":
        assert results.predictions_csv(fit).count(b"\n") == 7
