import linecache
import math
import pickle
from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.metrics import precision_score, r2_score, recall_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from explorer.core.draw_context import DrawContext
from explorer.document.document import Document
from explorer.document.lesson import Lesson, Step
from explorer.files import results, scenes
from explorer.labs.common.marks import grid_axes
from explorer.labs.user_model.lab import OUTPUT
from explorer.labs.user_model.sampling import sample_grid
from explorer.worker.engine import Engine
from tests.notebook.models import Answering, Neighbours, Quitting
from tests.notebook.opening import SIGNS, X, scene_of

TEST = np.arange(len(X)) % 3 == 0
WORDS = np.array(["north", "south", "west"])[np.where(X[:, 0] < 0, 2, SIGNS > 0)]
TREE = DecisionTreeRegressor(max_depth=2, random_state=0)
CASES = {
    "signs": (X, SIGNS, KNeighborsClassifier(9)),
    "words": (X, WORDS, DecisionTreeClassifier(max_depth=1, random_state=0)),
    "one feature": (X[:, :1], SIGNS, KNeighborsClassifier(3)),
    "pipeline": (X, SIGNS > 0, make_pipeline(StandardScaler(), SVC(C=0.3))),
    "heights": (X[:, :1], X[:, 1], TREE),
    "values": (X, X.prod(axis=1), TREE),
}


def report_of(scene):
    """With every layer and view."""
    lab = scene.lab
    layers = frozenset(lab.layers)
    context = scene.draw_context(layers=layers, panels=tuple(lab.panels), pixels=(120, 90))
    return Engine().report(scene, context)[0]


def numbers(scene):
    return {each.key: each.value for each in report_of(scene).readouts}


@pytest.mark.parametrize("case", CASES)
def test_the_scores_and_the_script_are_the_models_own(case):
    inputs, y, model = CASES[case]
    before = pickle.dumps(model)
    scene = scene_of(inputs, y, model=model, test=TEST)
    expected = clone(model).fit(inputs[~TEST], y[~TEST]).predict(inputs[TEST])
    exec(results.python_script(scene.lab.fit(scene.points)), script := {"my_model": model})
    predicted = script["model"].predict(inputs[TEST])
    if scene.lab.predicts == "class":
        assert numbers(scene)["test_accuracy"] == np.mean(expected == y[TEST])
        assert script["labels"][predicted].tolist() == expected.tolist()
    else:
        assert numbers(scene)["test_r2"] == approx(r2_score(y[TEST], expected))
        assert predicted == approx(expected)
    assert all(each.help for each in report_of(scene).readouts)
    assert pickle.dumps(model) == before


@pytest.mark.parametrize(
    ("model", "name"),
    [
        (Neighbours(1), "k"),
        (make_pipeline(KNeighborsClassifier(1)), "kneighborsclassifier__n_neighbors"),
    ],
)
def test_a_control_sets_the_parameter(model, name):
    scene = scene_of(X, SIGNS, model=model)
    assert f"model_{name}" in scene.lab.main_settings
    assert numbers(scene)["accuracy"] == 1
    expected = KNeighborsClassifier(41).fit(X, SIGNS).score(X, SIGNS)
    assert numbers(scene.with_settings({f"model_{name}": 41}))["accuracy"] == expected < 1


def test_an_error_shows_only_the_users_own_code():
    cell = "class Broken:\n    def fit(self, X, y):\n        len(X) / 0\n    predict = fit\n"
    with mock.patch.dict(linecache.cache, {"<cell 7>": (0, None, cell.splitlines(True), "")}):
        exec(compile(cell, "<cell 7>", "exec"), notebook := {"__name__": "__main__"})
        scene = scene_of(X, SIGNS, model=notebook["Broken"]())
    assert report_of(scene).message == "Broken.fit raised ZeroDivisionError: division by zero"
    trace = numbers(scene)[OUTPUT]
    assert 'File "<cell 7>", line 3, in fit\n    len(X) / 0' in trace
    assert trace.count('File "') == 1


@pytest.mark.parametrize(
    ("y", "model", "words"),
    [
        (SIGNS, Quitting(), "Quitting.predict raised SystemExit: giving up"),
        (SIGNS, Answering(lambda X: None), "it returned None"),
        (SIGNS, Answering(lambda X: X), "it returned the shape (60, 2)"),
        (SIGNS, Answering(lambda X: 0 * X[:, 0]), "0.0, which is not among the labels [-1, 1]"),
        (WORDS, Answering(lambda X: np.ones(len(X))), "not among the labels"),
        (SIGNS, Answering(lambda X: SIGNS), "one prediction for each row"),  # only on the grid
        (X[:, 0], Answering(lambda X: ["a"] * len(X)), "must return numbers"),
        (X[:, 0], Answering(lambda X: X[:, 0] * np.nan), "NaN"),
    ],
)
def test_a_bad_prediction_is_the_models_error(y, model, words):
    report = report_of(scene_of(X, y, model=model))
    assert report.status == "error"
    assert words in report.message


@pytest.mark.parametrize("case", ["signs", "heights", "values"])
def test_no_file_holds_the_model(case):
    inputs, y, model = CASES[case]
    scene = scene_of(inputs, y, model=model).with_ghost().with_layer("probe", True)
    scene = scene.with_compared(scene.lab.main_settings[0], [1, 2], 0)
    lesson = Lesson("Mine", (Step(scene, "Look."), Step(scene.with_ghost(), "Again.")))
    data = scenes.encode(Document(scene, lesson))
    assert b"model_" not in data
    assert b"sklearn" not in data
    opened = scenes.decode(data)
    for each in (opened.scene, *(step.scene for step in opened.lesson.steps)):
        assert each.points == scene.points
        assert (each.lab.predicts, each.ghosts) == (scene.lab.predicts, ())


def test_a_ghost_and_a_comparison_have_their_own_scores():
    scene = scene_of(X, SIGNS, model=Neighbours(1))
    changed = scene.with_ghost().with_settings({"model_k": 41})
    assert numbers(changed)["ghost1"] == 1 > numbers(changed)["accuracy"]
    compared = replace(changed, ghosts=()).with_compared("model_k", [1, 41], 0)
    accuracy = next(each for each in report_of(compared).readouts if each.key == "accuracy")
    assert [each.value for each in accuracy.compared] == [1, numbers(changed)["accuracy"]]


def test_precision_and_recall_are_those_of_the_test_points():
    model = KNeighborsClassifier(25)
    found = numbers(scene_of(X, SIGNS, model=model, test=TEST))
    predicted = clone(model).fit(X[~TEST], SIGNS[~TEST]).predict(X[TEST])
    assert found["test_precision"] == approx(precision_score(SIGNS[TEST], predicted))
    assert found["test_recall"] == approx(recall_score(SIGNS[TEST], predicted))


def test_an_unlimited_depth_shows_how_deep_the_tree_grew():
    model = DecisionTreeClassifier(random_state=0)
    hint = report_of(scene_of(X, SIGNS, model=model)).hints["model_max_depth"]
    assert hint.values == [model.fit(X, SIGNS).get_depth()]


def test_its_validation_curve_has_the_models_training_scores():
    scene = scene_of(X, SIGNS, model=KNeighborsClassifier(3))
    marks = report_of(scene).figures["validation"].marks
    curve = next(mark for mark in marks if mark.legend == "training")
    for k, percent in curve.positions:
        assert percent == approx(100 * KNeighborsClassifier(int(k)).fit(X, SIGNS).score(X, SIGNS))


def test_the_refined_grid_is_the_models_own_and_asks_less():
    model = KNeighborsClassifier(1).fit(X, SIGNS)
    asked = []

    def predict(xy):
        asked.append(len(xy))
        return model.predict(xy)

    context = DrawContext(bounds=scene_of(X, SIGNS).bounds, pixels=(480, 360))
    grid = sample_grid(predict, context, math.inf, X)
    xs, ys = np.meshgrid(*grid_axes(context.bounds, *grid.shape[::-1]))
    exact = model.predict(np.column_stack([xs.ravel(), ys.ravel()]))
    assert np.mean(grid.ravel() == exact) > 0.9995
    assert sum(asked) < grid.size / 5
    assert sample_grid(predict, context, 0.0, X).shape == (16, 21)
