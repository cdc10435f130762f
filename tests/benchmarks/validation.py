"""Cross-validation beside scikit-learn's, on the same folds."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC

from explorer.core.report import ControlHint
from explorer.labs import LABS
from explorer.labs.svm.grid_search import map_sweep
from explorer.labs.validation.cross_validation import Sweep, cross_validate, split
from explorer.labs.validation.values import values_to_try
from explorer.samples import generate
from tests.benchmarks.row import SpeedupRow
from tests.benchmarks.timing import side_by_side

_POINTS = 600  # so that the folds are equal, and their mean accuracy is the pooled one
_GOAL = 10
_TOLERANCE = 0.02  # the peers stop sooner, so a few points near a boundary change sides


def _row(name, sweep, peer, peer_name):
    folds = PredefinedSplit(split(sweep)[1])
    ours, theirs = side_by_side(partial(cross_validate, sweep), partial(peer, folds))
    agrees = np.allclose(ours.result.validation, theirs.result, rtol=_TOLERANCE)
    return SpeedupRow(name, ours.ms, theirs.ms, peer_name, goal=_GOAL, agrees=agrees)


def _map_row(points):
    sweep = map_sweep(LABS["svm"]().fit(points))
    grid = {"C": sweep.axes["c"], "gamma": [0.5 / each for each in sweep.axes["sigma2"]]}

    def peer(folds):
        search = GridSearchCV(SVC(), grid, cv=folds, refit=False).fit(points.xy, points.classes)
        return search.cv_results_["mean_test_score"].reshape(len(grid["C"]), -1).T

    return _row("The C × σ² map", sweep, peer, "GridSearchCV")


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


def rows(seed, *, quick):
    moons = generate("moons", _POINTS, 0.6, seed=seed)
    yield _map_row(moons)
    svm = LABS["svm"](kernel="gaussian", sigma2=1)
    yield _curve_row("Gaussian SVM over C", svm, moons, "c", SVC(gamma=0.5), "C")
    yield _curve_row(
        "Logistic, degree 6, over λ",
        LABS["logistic"](degree=6, scale=True),
        moons,
        "ridge",
        _polynomial(6, LogisticRegression(solver="newton-cholesky")),
        "logisticregression__C",
        np.reciprocal,
    )
    yield _curve_row(
        "Regression, degree 8, over λ",
        LABS["regression"](degree=8, scale=True),
        generate("line", _POINTS, 0.6, seed=seed),
        "ridge",
        _polynomial(8, Ridge()),
        "ridge__alpha",
    )
