import threading

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from explorer.core.live_table import with_choice
from explorer.document.document import Document
from explorer.files import scenes
from tests.notebook.models import Answering, Neighbours
from tests.notebook.opening import SIGNS, X, opening_of, scene_of

FRAME = {
    "bill": np.array([39.1, 39.5, np.nan, 46.1, 50.0]),
    "flipper": [181, 186, 195, 211, 230],
    "mass": [3750.5, 3800, 3250, 4500, 5700],
    "species": ["Adelie", "Adelie", "Adelie", "Gentoo", None],
    "later": [False, True, False, False, False],
}


@pytest.mark.parametrize(
    ("arguments", "keywords", "lab", "predicts"),
    [
        ((), {}, "regression", "height"),
        ((), {"lab": "svm"}, "svm", "class"),
        ((X,), {}, "regression", "height"),
        ((X[:, 0], X[:, 1]), {}, "regression", "height"),
        ((X[:, :1], X[:, 1:]), {"lab": "descent"}, "descent", "height"),
        (([1, 2, 3, 4], [2, 3, 3, 5]), {}, "regression", "height"),
        ((X, SIGNS), {}, "svm", "class"),
        ((X.tolist(),), {"y": SIGNS > 0, "lab": "network"}, "network", "class"),
        ((X, SIGNS), {"lab": "regression"}, "regression", "value"),
        ((X, X.sum(axis=1)), {}, "regression", "value"),
        ((X[:, 0], SIGNS), {"lab": "logistic"}, "logistic", "class"),
        ((X, SIGNS), {"model": Neighbours()}, "model", "class"),
        ((X, SIGNS), {"model": Neighbours(), "task": "regression"}, "model", "value"),
        ((X, SIGNS), {"model": DecisionTreeRegressor()}, "model", "value"),
    ],
)
def test_the_lab_suits_the_data(arguments, keywords, lab, predicts):
    scene = scene_of(*arguments, **keywords)
    assert (scene.lab_name, scene.lab.predicts) == (lab, predicts)


@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        ((FRAME,), {"x": "bill", "y": "flipper", "label": "species"}),
        ((FRAME, "bill", "flipper", "species"), {}),
        ((FRAME, ["bill", "flipper"], "species"), {}),
        (({name: FRAME[name] for name in ("bill", "flipper")}, FRAME["species"]), {}),
        (({name: FRAME[name] for name in ("species", "bill", "flipper")}, "species"), {}),
    ],
)
def test_columns_are_chosen_by_name_and_gaps_are_left_out(arguments, keywords):
    opening = opening_of(*arguments, **keywords)
    points = opening.scene.points
    assert points.xy.tolist() == [[39.1, 181], [39.5, 186], [46.1, 211]]
    assert (points.x_name, points.y_name) == ("bill", "flipper")
    assert [points.class_names[index] for index in points.classes] == FRAME["species"][1:4]
    assert "2 rows" in opening.notice


def test_test_points_follow_their_rows():
    points = scene_of(FRAME, "bill", "mass", test="later").points
    assert points.testing.xy.tolist() == [[39.5, 3800]]


def test_a_share_is_held_out():
    assert len(scene_of(X, SIGNS, test=0.25).points.testing) == 15


def test_the_frame_stays_whole_in_the_scene_and_in_its_file():
    scene = scene_of(FRAME, "bill", "flipper", "species")
    points = scenes.decode(scenes.encode(Document(scene))).scene.points
    assert points == scene.points
    assert points.table_rows.tolist() == [0, 1, 3]
    mass = [column.name for column in points.link.table.columns].index("mass")
    other = with_choice(points, points.link.choice.with_column("x", mass))
    assert other.xy[:, 0].tolist() == FRAME["mass"][:4]


def test_settings_reach_the_lab_and_the_model():
    lab = scene_of(X, SIGNS, lab="svm", kernel="gaussian", C=np.float32(8)).lab
    assert (lab.kernel, lab.c) == ("gaussian", 8)
    assert scene_of(X, SIGNS, model=Neighbours(), k=7).lab.parameters == {"k": 7}


@pytest.mark.parametrize(
    ("arguments", "keywords", "words"),
    [
        ((X, SIGNS[1:]), {}, "X has 60 rows and y has 59"),
        ((np.ones((9, 4)), range(9)), {}, "X has 4 columns"),
        ((np.ones((2, 2, 2)),), {}, r"the shape \(2, 2, 2\)"),
        (([[1, 2], [3]],), {}, "same length"),
        (([1, 2, 3],), {}, "given 1 column"),
        ((3,), {}, "must be an array"),
        ((), {"y": SIGNS}, "X is missing"),
        ((X, "species"), {}, "not a data frame"),
        ((FRAME,), {}, "Choose them"),
        ((FRAME, "bill", "beak"), {}, "no column called 'beak'. The columns are 'bill'"),
        ((FRAME, "species", "mass"), {}, "'species' must hold numbers"),
        ((X * 1j, SIGNS), {}, "must hold numbers"),
        ((X * np.inf, SIGNS), {}, "finite"),
        ((X * np.nan, SIGNS), {}, "Every row"),
        ((X, X[:, 0]), {"lab": "svm"}, "60 different values"),
        ((X, X[:, 0]), {"lab": "svn"}, "lab must be one of"),
        ((X, SIGNS), {"lab": "svm", "task": "regression"}, "needs classes"),
        ((X, SIGNS), {"task": "sorting"}, "task must be"),
        ((X, SIGNS), {"kernal": "gaussian"}, "no setting called 'kernal'. It has .*kernel"),
        ((X, SIGNS), {"c": -1}, "c must be a number"),
        ((X, SIGNS), {"test": 20}, "True or False"),
        ((X, SIGNS), {"model": Neighbours}, r"pass Neighbours\(\)"),
        ((X, SIGNS), {"model": "tree"}, "has no fit or predict"),
        ((X, SIGNS), {"model": Answering(threading.Lock())}, "cannot be copied"),
    ],
)
def test_a_bad_argument_is_named(arguments, keywords, words):
    with pytest.raises(ValueError, match=words):
        scene_of(*arguments, **keywords)
