"""Scores, --test-share and --at, against scikit-learn."""

import json

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression

from explorer.cli import main
from explorer.files import results
from explorer.labs.common.hold_out import hold_out
from explorer.samples import generate

LINE = generate("line", 40, 0.6)
MOONS = generate("moons", 80, 0.9)
HOURS = b"hours,passed\n0.5,0\n1,0\n1.5,1\n2,0\n2.5,0\n3,1\n3.5,1\n4,1\n"
SPLIT = ("--test-share", "0.25", "--seed", "3")


@pytest.fixture
def fit(tmp_path, capsys):
    def run(lab, data, *options):
        path = tmp_path / "input.csv"
        path.write_bytes(data if isinstance(data, bytes) else results.points_csv(data))
        main(["fit", lab, str(path), *options])
        out, error = capsys.readouterr()
        return json.loads(out) if out.startswith("{") else out + error

    return run


@pytest.mark.parametrize("lab", ["regression", "projection", "descent"])
def test_least_squares_scores_and_predictions(fit, lab):
    answer = fit(lab, LINE, *SPLIT, "--at", "-1.5", "--at", "7", "--json")
    points = hold_out(LINE, 0.25, "height", 3)
    model = LinearRegression().fit(points.training.xy[:, :1], points.training.xy[:, 1])
    if lab == "descent":
        model.intercept_, model.coef_[0] = answer["weights"]
    assert (answer["n"], answer["n_test"]) == (30, 10)
    assert answer["at"] == pytest.approx(model.predict([[-1.5], [7]]))
    for prefix, part in (("", points.training), ("test_", points.testing)):
        pair = part.xy[:, 1], model.predict(part.xy[:, :1])
        assert answer[prefix + "r2"] == pytest.approx(metrics.r2_score(*pair))
        assert answer[prefix + "rmse"] == pytest.approx(metrics.mean_squared_error(*pair) ** 0.5)


@pytest.mark.parametrize("threshold", [0.2, 0.5, 0.7])
def test_classifier_scores_at_a_threshold(fit, threshold):
    answer = fit("logistic", MOONS, *SPLIT, "--threshold", str(threshold), "--at", "1,-2", "--json")
    points = hold_out(MOONS, 0.25, "class", 3)
    model = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    model.fit(points.training.xy, points.training.classes)
    assert answer["at_decision"] == pytest.approx(model.decision_function([[1, -2]]))
    assert answer["at_probability"] == pytest.approx(model.predict_proba([[1, -2]])[:, 1])
    for prefix, part in (("", points.training), ("test_", points.testing)):
        chances = model.predict_proba(part.xy)[:, 1]
        pair = part.classes, chances >= threshold
        assert answer[prefix + "precision"] == pytest.approx(metrics.precision_score(*pair))
        assert answer[prefix + "recall"] == pytest.approx(metrics.recall_score(*pair))
        assert answer[prefix + "accuracy"] == pytest.approx(metrics.accuracy_score(*pair))
        assert answer[prefix + "auc"] == pytest.approx(metrics.roc_auc_score(part.classes, chances))


def test_hours_against_passing(fit):
    answer = fit("logistic", HOURS, "--ridge", "0", "--at", "3", "--json")
    np.testing.assert_allclose(answer["weights"], [-3.72094, 1.65375], atol=1e-5)
    assert answer["columns"] == {"x": "hours", "y": None, "label": "passed"}
    assert answer["at"] == ["1"]
    assert "probability 0.7756" in fit("logistic", HOURS, "--ridge", "0", "--at", "3")


@pytest.mark.parametrize(
    ("lab", "points", "options", "cause"),
    [
        ("regression", LINE, ("--at", "1,2"), "one number"),
        ("svm", MOONS, ("--at", "1"), "two numbers"),
        ("svm", MOONS, ("--at", "nan,1"), "--at must be"),
        ("regression", LINE, ("--degree", "9", "--at", "1e90"), "too far"),
        ("svm", MOONS, ("--test-share", "20"), "--test-share must be"),
        ("projection", LINE, ("--test-share", "0.2", "--seed", "-1"), "--seed must be"),
        ("svm", generate("blobs", 30, classes=3), ("--threshold", "1"), "two classes"),
    ],
)
def test_refusals_name_the_cause(fit, lab, points, options, cause):
    assert cause in fit(lab, points, *options)
