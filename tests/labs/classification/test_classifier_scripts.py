"""A classifier's script reproduces the fit on unscaled columns, and trains wherever it can."""

import warnings

import numpy as np
import pytest

from explorer.core.points import Points
from explorer.files.results import python_script
from explorer.labs import LABS
from explorer.samples import generate

UNITS = {
    "plain": ([1, 1], [0, 0]),
    "millimetres and grams": ([14, 800], [200, 4200]),
    "years": ([5, 3], [2005, 20]),
    "timestamps": ([500, 1], [1.7e9, 0]),
    "map": ([300, 300], [5e5, 4e6]),
}
POLYNOMIAL = {"kernel": "polynomial"}
TRAINED = [
    ("logistic", {}),
    ("logistic", {"ridge": 0}),
    ("logistic", {"degree": 3, "ridge": 0}),
    ("svm", {}),
    ("svm", {"c": 1e6}),
    ("svm", {"kernel": "gaussian"}),
    ("svm", {"kernel": "gaussian", "c": 1e4}),
    ("svm", {"kernel": "landmarks", "c": 100}),
    ("network", {}),
    ("network", {"activation": "relu"}),
]
HARD = [
    ("logistic", {"degree": 2}),
    ("logistic", {"degree": 6}),
    ("svm", POLYNOMIAL),
    ("svm", POLYNOMIAL | {"degree": 4, "c": 100}),
    ("svm", {"kernel": "gaussian", "c": 1e9}),
    ("network", {"ridge": 0, "hidden": 16}),
    ("network", {"ridge": 0, "hidden": 16, "activation": "relu"}),
]


def overlapping(units, classes=2):
    """Classes that no low-degree curve separates."""
    random = np.random.default_rng(0)
    xy = random.normal(size=(90, 2))
    ranks = np.argsort(np.argsort(xy.sum(axis=1) + random.normal(0, 1.5, 90)))
    spread, centre = UNITS[units]
    return Points.of(xy * spread + centre, ranks * classes // 90)


def run(source):
    found = {}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(source, found)
    return found


def assert_reproduced(fit):
    found = run(python_script(fit))
    np.testing.assert_allclose(found["decision"], fit.scores, rtol=3e-4, atol=3e-4)
    assert found["predicted"].tolist() == fit.predicted.tolist()
    between = (fit.training.xy[1:] + fit.training.xy[:-1]) / 2
    scores = found["model"].decision_function(between)
    np.testing.assert_allclose(scores, fit.decision(between), rtol=3e-3, atol=3e-3)
    return found


def trains(found, fit):
    """A script that holds the weights has no `train`, and one that trains heeds the signs."""
    flipped = found["train"](found["x"], -fit.signs)(found["x"])
    return not np.allclose(flipped, found["decision"][0], atol=1e-3)


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(("name", "values"), TRAINED, ids=str)
def test_the_script_trains_again(name, values, units):
    fit = LABS[name](**values).fit(overlapping(units))
    assert trains(assert_reproduced(fit), fit)


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(("name", "values"), HARD, ids=str)
def test_hard_fits_of_three_classes_are_reproduced(name, values, units):
    assert_reproduced(LABS[name](**values).fit(overlapping(units, classes=3)))


@pytest.mark.parametrize(("name", "values"), [("svm", POLYNOMIAL), ("logistic", {"degree": 3})])
def test_polynomials_in_grams_train_again(name, values):
    fit = LABS[name](**values).fit(overlapping("millimetres and grams"))
    assert trains(assert_reproduced(fit), fit)


@pytest.mark.parametrize(("name", "model"), [("svm", "SVC("), ("logistic", "LogisticRegression(")])
def test_ordinary_points_use_scikit_learn(name, model):
    source = python_script(LABS[name]().fit(overlapping("plain"))).decode()
    assert model in source
    assert "LogisticRegression(C" not in source


def test_a_snapshot_of_separable_points_is_reproduced():
    fit = LABS["logistic"](ridge=0).fit(generate("blobs", 20, 0.1))
    assert fit.verdict.status == "separable"
    assert_reproduced(fit)
