"""The C × σ² map."""

import pickle

import numpy as np
from pytest import approx
from sklearn.svm import SVC

from explorer.labs.svm.grid_search import grid_search_of
from explorer.samples import generate
from explorer.worker.engine import Engine
from tests.labs.svm.scenes import (
    scene_of,
)


def test_the_map_agrees_with_libsvm_and_outlives_a_click():
    scene = scene_of(generate("moons", 30, 0.9), panels=["map"], kernel="gaussian")
    engine = Engine()
    assert engine.report(scene, scene.draw_context(), seconds=0)[1]
    pickle.dumps(grid_search_of(engine.fit))
    figure = engine.report(scene, scene.draw_context())[0].figures["map"]
    search = grid_search_of(engine.fit)
    for row, column in [(2, 4), (3, 2), (4, 6)]:
        peer = SVC(C=10.0 ** (row - 2), gamma=0.5 / 10 ** search.log_sigma2[column], tol=1e-8)
        right = 0
        for held in (search.folds == fold for fold in range(5)):
            peer.fit(search.inputs[~held], search.labels[~held])
            right += np.sum(peer.predict(search.inputs[held]) == search.labels[held])
        assert search.accuracy[row, column] == approx(right / 30)

    clicked = scene.with_edit(figure.pick(scene.lab, scene.points, np.array([-0.9, 2.2])))
    assert (clicked.lab.sigma2, clicked.lab.c) == (0.1, 100)
    engine.report(clicked, clicked.draw_context())
    assert grid_search_of(engine.fit) is search
    assert grid_search_of(scene.lab.fit(scene.points)) is not search
    assert grid_search_of(scene.lab.fit(scene.points.without(0), engine.fit)) is not search
