"""One feature and a label: a point's height shows its class, and must never act as an input."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.files import results, tables
from explorer.labs import LABS
from explorer.maths.log_loss import sigmoid
from tests.labs.classification.reports import report_of

RANDOM = np.random.default_rng(1)
X = RANDOM.uniform(0, 6, (40, 1))
PASSED = (X[:, 0] + RANDOM.normal(0, 1.5, 40) > 3).astype(int)
POINTS = Points.of(np.hstack([X, X]), PASSED, one_feature=True, x_name="hours", y_name="passed")
MODELS = [
    ("logistic", {"ridge": 0}),
    ("logistic", {"degree": 3, "scale": True}),
    ("logistic", {"method": "gd", "ridge": 0}),
    ("logistic", {"method": "adam", "degree": 2, "start": "random"}),
    ("svm", {}),
    ("svm", {"kernel": "polynomial", "method": "momentum"}),
    ("svm", {"kernel": "gaussian", "scale": True}),
    ("svm", {"kernel": "gaussian", "method": "sgd"}),
    ("svm", {"kernel": "landmarks", "landmarks": ((1, 0), (5, 1))}),
    ("network", {}),
    ("network", {"method": "adam", "steps": 50}),
]


@pytest.mark.parametrize(("name", "values"), MODELS)
def test_the_height_is_no_input(name, values):
    fit = LABS[name](**values).fit(POINTS)
    np.testing.assert_allclose(fit.decision(POINTS.xy * [1, -7])[0], fit.scores[0], atol=1e-6)
    assert fit.accuracy < 0.95


@pytest.mark.parametrize(("name", "values"), MODELS)
def test_the_script_gives_the_same_scores(name, values):
    fit = LABS[name](**values).fit(POINTS)
    source = results.python_script(fit).decode()
    variables = {}
    exec(source, variables)
    np.testing.assert_allclose(variables["decision"], fit.scores, atol=1e-3)
    assert "does not train" not in source


@pytest.mark.parametrize("scale", [False, True])
def test_a_polynomial_has_a_weight_for_each_power(scale):
    lab = LABS["logistic"](degree=3, ridge=0, scale=scale)
    model = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-12)
    model.fit(X ** [1, 2, 3], PASSED)
    expected = [*model.intercept_, *model.coef_[0]]
    np.testing.assert_allclose(lab.json_result(lab.fit(POINTS))["weights"], expected, rtol=1e-5)


@pytest.mark.parametrize(
    ("values", "options"),
    [
        ({}, {"kernel": "linear"}),
        ({"kernel": "gaussian", "sigma2": 2}, {"gamma": 0.25}),
        ({"kernel": "polynomial"}, {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
    ],
)
def test_the_svm_agrees_with_libsvm(values, options):
    expected = SVC(tol=1e-8, **options).fit(X, PASSED).decision_function(X)
    np.testing.assert_allclose(LABS["svm"](**values).fit(POINTS).scores[0], expected, atol=2e-3)


@pytest.mark.parametrize(("name", "count"), [("logistic", 2), ("svm", 2), ("network", 19)])
def test_a_run_has_no_weights_for_a_second_input(name, count):
    lab = LABS[name](method="gd", steps=5)
    fit = lab.fit(POINTS)
    assert lab.json_result(fit)["path"].shape == (6, count)
    assert len(lab.iterates(fit)) == count + 2


def test_the_sigmoid_runs_through_the_outcomes():
    lab = LABS["logistic"]()
    fit = lab.fit(POINTS)
    bias, slope = lab.json_result(fit)["weights"]
    marks = report_of(fit).figures["canvas"].marks
    xs, heights = next(mark for mark in marks if mark.role == "logloss").positions.T
    np.testing.assert_allclose(heights, sigmoid(bias + slope * xs))


def test_the_probe_on_that_curve_gives_its_height():
    lab = LABS["logistic"]()
    fit = lab.fit(POINTS)
    bias, slope = lab.json_result(fit)["weights"]
    marks = report_of(fit, probe=(4, 0)).figures["canvas"].marks
    text = next(mark.text for mark in marks if mark.role == "probe")
    assert text == f"p(4) = {sigmoid(bias + slope * 4):.3g}"


def test_the_two_kinds_of_mistake_are_counted():
    fit = LABS["logistic"](threshold=0.15).fit(POINTS)
    numbers = {readout.key: readout.value for readout in report_of(fit).readouts}
    called = LogisticRegression(tol=1e-10).fit(X, PASSED).predict_proba(X)[:, 1] >= 0.15
    assert numbers["false_negatives"] == np.sum(~called & (PASSED == 1))
    assert numbers["false_positives"] == np.sum(called & (PASSED == 0)) > numbers["false_negatives"]


def test_the_lift_cannot_part_the_classes_by_their_rows():
    lab = LABS["svm"]()
    context = DrawContext(layers=frozenset({"best"}), panels=("lift",))
    assert "No line separates" in lab.draw(lab.fit(POINTS), context).figures["lift"].note


def test_exported_points_come_back_with_one_feature():
    table = tables.read_table(results.points_csv(POINTS))
    points = tables.table_points(table, label_as="class").points
    assert points.one_feature
    np.testing.assert_array_equal(points.xy, POINTS.xy)
