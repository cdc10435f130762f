"""The C × σ² map."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from explorer.maths.validation import stratified_folds
from explorer.samples import generate
from explorer.worker.engine import Engine
from tests.labs.svm.scenes import scene_of

MOONS = generate("moons", 30, 0.9)


def map_of(scene, engine):
    figure = engine.report(scene, scene.draw_context())[0].figures["map"]
    return figure, engine.fit.carried["map"]


def test_the_map_agrees_with_a_grid_search_that_scales_inside_each_fold():
    points = replace(MOONS, xy=MOONS.xy * [1, 100])
    _, search = map_of(scene_of(points, panels=["map"], scale=True), Engine())
    axes = search.sweep.axes
    grid = {"svc__C": axes["c"][:4], "svc__gamma": [0.5 / each for each in axes["sigma2"][1:6]]}
    pipeline = make_pipeline(StandardScaler(), SVC(tol=1e-8))
    folds = PredefinedSplit(stratified_folds(points.classes, 5))
    peer = GridSearchCV(pipeline, grid, cv=folds).fit(points.xy, points.classes)
    assert search.validation[1:6, :4] == approx(peer.cv_results_["mean_test_score"].reshape(4, 5).T)


def test_the_best_cell_is_outlined_and_on_offer_until_it_is_in_use():
    scene = scene_of(MOONS, panels=["map"])
    engine = Engine()
    figure, search = map_of(scene, engine)
    best = scene.with_settings(figure.offer.settings)
    column = search.sweep.axes["sigma2"].index(best.lab.sigma2)
    row = search.sweep.axes["c"].index(best.lab.c)
    assert best.lab.kernel == "gaussian"
    assert search.validation[column, row] == search.validation.max()
    (outline,) = (mark for mark in figure.marks if mark.legend == "best")
    assert 10 ** outline.positions[:4].mean(axis=0) == approx([best.lab.sigma2, best.lab.c])
    assert not map_of(best, engine)[0].offer.settings


def test_the_map_outlives_a_click_but_not_new_points_or_scaling():
    scene = scene_of(MOONS, panels=["map"], kernel="gaussian")
    engine = Engine()
    figure, search = map_of(scene, engine)
    clicked = scene.with_edit(figure.pick(scene.lab, scene.points, np.array([-0.9, 2.2])))
    assert (clicked.lab.sigma2, clicked.lab.c) == (0.1, 100)
    assert map_of(clicked, engine)[1] is search
    fewer = scene.with_edit(MOONS.without(0))
    for changed in (fewer, fewer.with_settings({"scale": True})):
        _, renewed = map_of(changed, engine)
        assert renewed is not search
        search = renewed


@pytest.mark.parametrize("shape", ["moons", "rings", "xor"])
def test_the_best_cell_is_inside_the_grid(shape):
    _, search = map_of(scene_of(generate(shape, 80, 0.6), panels=["map"]), Engine())
    assert search.validation[1:-1, 1:-1].max() == search.validation.max()
