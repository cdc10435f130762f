"""Cross-validation beside scikit-learn's, on the same folds."""

import math
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score, validation_curve
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from explorer.core.points import Points
from explorer.core.report import ControlHint
from explorer.document.scene import Scene
from explorer.labs import LABS
from explorer.labs.svm.grid_search import map_sweep
from explorer.labs.validation.cross_validation import Sweep, cross_validate, split
from explorer.labs.validation.values import values_to_try
from explorer.samples import generate
from explorer.worker.scoreboard import Scoreboard
from tests.benchmarks.row import SpeedupRow
from tests.benchmarks.shapes import sample
from tests.benchmarks.timing import side_by_side

_POINTS = 600  # so that the folds are equal, and their mean accuracy is the pooled one
_GOAL = 10
_TOLERANCE = 0.02  # the peers stop sooner, so a few points near a boundary change sides


def _row(name, sweep, peer, peer_name):
    folds = PredefinedSplit(split(sweep)[1])
    ours, theirs = side_by_side(partial(cross_validate, sweep), partial(peer, folds))
    agrees = np.allclose(ours.result.validation, theirs.result, rtol=_TOLERANCE)
    return SpeedupRow(name, ours.ms, theirs.ms, peer_name, goal=_GOAL, agrees=agrees)


def _map_row(points, shape):
    sweep = map_sweep(LABS["svm"]().fit(points))
    grid = {"C": sweep.axes["c"], "gamma": [0.5 / each for each in sweep.axes["sigma2"]]}

    def peer(folds):
        search = GridSearchCV(SVC(), grid, cv=folds, refit=False).fit(points.xy, points.classes)
        return search.cv_results_["mean_test_score"].reshape(len(grid["C"]), -1).T

    return _row(f"The C × σ² map, {shape}", sweep, peer, "GridSearchCV")


def _curve_row(title, lab, points, name, model, parameter, convert=float):
    values = values_to_try(lab, name, ControlHint())
    is_classifier = lab.predicts == "class"
    x, y = (points.xy, points.classes) if is_classifier else (points.xy[:, :1], points.xy[:, 1])

    def peer(folds):
        _, scores = validation_curve(
            model,
            x,
            y,
            param_name=parameter,
            param_range=[convert(each) for each in values],
            cv=folds,
            scoring="accuracy" if is_classifier else "neg_mean_squared_error",
        )
        return scores.mean(axis=1) if is_classifier else np.sqrt(-scores.mean(axis=1))

    return _row(title, Sweep(lab, points, {name: values}), peer, "validation_curve")


def _polynomial(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), model)


def _scoreboard_row(points, shape):
    scene = Scene(points, "svm")
    sigma2 = scene.lab.fit(points).training_set.natural_sigma2
    network = scene.labs["network"]
    perceptron = MLPClassifier((network.hidden,), "tanh", solver="lbfgs", alpha=network.ridge)
    models = [
        LogisticRegression(),
        SVC(kernel="linear"),
        SVC(gamma=0.5 / sigma2),
        make_pipeline(StandardScaler(), perceptron.set_params(random_state=0)),
    ]
    folds = PredefinedSplit(split(Sweep(scene.lab, points))[1])

    def peer():
        for model in models:
            cross_val_score(model, points.xy, points.classes, cv=folds)
            model.fit(points.xy, points.classes)  # for its plot

    with warnings.catch_warnings(action="ignore"):  # that the peer's network has not converged
        ours, theirs = side_by_side(lambda: Scoreboard().refine(scene, math.inf), peer)
    return SpeedupRow(f"Scoreboard, {shape}", ours.ms, theirs.ms, "cross_val_score", goal=_GOAL)


def _classifier_rows(points, shape):
    yield _map_row(points, shape)
    svm = LABS["svm"](kernel="gaussian", sigma2=1)
    yield _curve_row(f"Gaussian SVM over C, {shape}", svm, points, "c", SVC(gamma=0.5), "C")
    yield _curve_row(
        f"Logistic, degree 6, over λ, {shape}",
        LABS["logistic"](degree=6, scale=True),
        points,
        "ridge",
        _polynomial(6, LogisticRegression(solver="newton-cholesky")),
        "logisticregression__C",
        np.reciprocal,
    )
    yield _scoreboard_row(points, shape)


def rows(seed, *, quick):
    yield from _classifier_rows(generate("moons", _POINTS, 0.6, seed=seed), "moons")
    if not quick:
        xy, signs = sample("cloud", _POINTS, np.random.default_rng(seed))
        yield from _classifier_rows(Points.of(xy, signs > 0), "cloud")
    yield _curve_row(
        "Regression, degree 8, over λ",
        LABS["regression"](degree=8, scale=True),
        generate("line", _POINTS, 0.6, seed=seed),
        "ridge",
        _polynomial(8, Ridge()),
        "ridge__alpha",
    )
