"""What the chapter on judging a model claims, against NumPy and scikit-learn."""

from dataclasses import replace

import numpy as np
from pytest import approx
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from tests.lessons.classifier_steps import answered, asked, report_of, shown, solves, texts, values


def probabilities(points, inputs):
    width = 1 if points.one_feature else 2
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    return model.fit(points.xy[:, :width], points.classes).predict_proba(inputs)[:, 1]


def scoreboard(step):
    """By model, its validation accuracy in per cent."""
    titles = [part.title.lstrip("★ ") for part in report_of(step.scene).figures["which"].parts]
    return {name: float(score) for score, name in (title.split("% ") for title in titles)}


def test_r_squared_compares_the_line_with_the_mean():
    x, y = asked("r-squared", 1).scene.points.xy.T
    predicted = np.polyval(np.polyfit(x, y, 1), x)
    assert shown(asked("r-squared", 1))["rmse"] == approx(y.std())
    assert shown(asked("r-squared", 2)) == approx(
        {
            "rmse": metrics.root_mean_squared_error(y, predicted),
            "r2": metrics.r2_score(y, predicted),
        }
    )
    assert shown(asked("r-squared", 3)) == approx(shown(answered("r-squared", 3)), abs=1e-3)


def test_the_folds_on_the_canvas_make_up_the_validation_score():
    step = asked("cross-validation", 2)
    errors = np.array([values(step, fold=fold)["fold_rmse"] for fold in range(1, 6)])
    assert len(step.scene.points.training) % 5 == 0
    score = shown(answered("cross-validation", 3))["validation_score"]
    assert np.sqrt(np.mean(errors**2)) == approx(score)


def test_the_degree_is_chosen_by_validation_and_only_then_tested():
    assert values(answered("cross-validation", 3))["best_value"] == 2
    tested = answered("cross-validation", 4)
    points = tested.scene.points
    x, y = points.testing.xy.T
    predicted = np.polyval(np.polyfit(*points.training.xy.T, 2), x)
    assert shown(tested)["test_rmse"] == approx(metrics.root_mean_squared_error(y, predicted))
    earlier = [stage("cross-validation", n) for n in (1, 2, 3) for stage in (asked, answered)]
    assert not any(key.startswith("test") for step in earlier for key in shown(step))


def test_a_small_lambda_overfits_and_a_large_one_underfits():
    step = answered("validation-curves", 1)
    small, large = values(step, ridge=1e-4), values(step, ridge=1e4)
    assert small["validation_score"] > 4 * small["rmse"]
    assert large["validation_score"] == approx(large["rmse"], rel=0.1)
    assert values(step)["best_value"] == step.scene.lab.ridge


def test_narrow_bumps_memorise_the_wines():
    step = answered("validation-curves", 2)
    narrow = values(step, sigma2=asked("validation-curves", 2).scene.lab.sigma2)
    best = values(step)
    assert narrow["accuracy"] > 0.99
    assert narrow["validation_score"] < best["validation_score"] - 0.1
    assert best["validation_score"] == best["best_score"]


def test_more_points_cure_variance_but_not_bias():
    few, many = (shown(stage("learning-curves", 1)) for stage in (asked, answered))
    assert few["validation_score"] < 1.15 * few["rmse"]
    flexible, fed = (shown(stage("learning-curves", 2)) for stage in (asked, answered))
    assert flexible["validation_score"] > 2 * flexible["rmse"]
    gaps = [each["validation_score"] - each["rmse"] for each in (flexible, fed)]
    assert gaps[1] < gaps[0] / 4
    assert fed["validation_score"] < 0.75 * flexible["validation_score"]
    assert many["validation_score"] > 0.9 * few["validation_score"]
    assert many["validation_score"] > 1.5 * fed["validation_score"]


def test_the_sigmoid_through_the_outcomes_is_scikit_learns():
    step = answered("outcomes", 1)
    assert shown(step)["probability"] == approx(probabilities(step.scene.points, [[16]])[0])


def test_the_measures_are_scikit_learns():
    points = asked("threshold", 1).scene.points
    scores = probabilities(points, points.xy)
    for step in (asked("threshold", 2), answered("threshold", 2), answered("threshold", 3)):
        called = scores >= step.scene.lab.threshold
        found = values(step)
        assert found["precision"] == approx(metrics.precision_score(points.classes, called))
        assert found["recall"] == approx(metrics.recall_score(points.classes, called))
        assert found["auc"] == approx(metrics.roc_auc_score(points.classes, scores))
    all_benign = f"{np.mean(points.classes == 0):.0%}"
    for threshold in (0.5, 1):
        assert texts(answered("threshold", 1), threshold=threshold).answer.startswith(all_benign)


def test_the_wines_need_a_curved_boundary_and_the_tumours_do_not():
    wines = scoreboard(answered("compare-models", 1))
    straight = max(wines["Logistic"], wines["Linear SVM"])
    assert min(wines["Gaussian SVM"], wines["Network"]) > straight + 10
    tumours = scoreboard(asked("compare-models", 2))
    one_tumour = 100 / len(asked("compare-models", 2).scene.points)
    assert tumours["Logistic"] == max(tumours.values())
    assert sum(score >= tumours["Logistic"] - one_tumour for score in tumours.values()) == 3


def test_the_challenge_is_passed_by_a_threshold_and_in_no_other_way():
    step = asked("judging-check", 4)
    scene = step.scene
    points = scene.points
    assert not len(points.testing)
    passes = [solves(step, scene.with_settings({"threshold": t})) for t in (0, 0.1, 0.2, 0.5, 1)]
    assert passes == [False, False, True, False, False]
    mistakes = (probabilities(points, points.xy) >= 0.5) != points.classes
    tricks = [
        scene.with_edit(points.without(mistakes)),
        scene.with_edit(points.changed(mistakes, test=True)),
        scene.with_settings({"degree": 12}),
        replace(scene, lab_name="svm").with_settings({"kernel": "gaussian", "sigma2": 0.01}),
    ]
    assert not any(solves(step, trick) for trick in tricks)
