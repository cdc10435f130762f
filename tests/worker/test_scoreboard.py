"""The scoreboard in "Which model?"."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from explorer.core import formatting
from explorer.core.figures import Curve, Labels
from explorer.document.scene import Scene
from explorer.maths.validation import stratified_folds
from explorer.samples import generate
from explorer.worker.engine import Engine

RINGS = generate("rings", 50, 0.7, 0.2)
SCENE = (
    Scene(lab_name="logistic")
    .with_points(RINGS)
    .with_panels("which")
    .with_settings({"ridge": 0.5})
    .with_settings({"c": 3, "sigma2": 2}, "svm")
    .with_settings({"hidden": 3}, "network")
)


def report_of(scene, engine=None, **options):
    return (engine or Engine()).report(scene, scene.draw_context(), **options)[0]


def parts_of(scene, engine=None, **options):
    return report_of(scene, engine, **options).figures["which"].parts


def score(part):
    return part.title.lstrip("★ ").split()[0]


def caption(part):
    return next(mark.texts[0] for mark in part.marks if isinstance(mark, Labels))


@pytest.mark.parametrize("points", [RINGS, replace(RINGS, one_feature=True)])
def test_each_score_equals_that_of_the_lab_that_a_click_goes_to(points):
    scene = SCENE.with_points(points)
    parts = parts_of(scene)
    assert len(parts) == 4
    for part in parts:
        own = replace(scene, lab_name=part.offer.lab_name).with_settings(part.offer.settings)
        report = report_of(own.with_panels("learning"))
        accuracy = next(each for each in report.readouts if each.key == "accuracy")
        assert caption(part) == f"training {accuracy.text}"
        assert f"validation {score(part)} over 5 folds" in report.figures["learning"].note
        assert any(isinstance(mark, Curve) and mark.is_fit for mark in part.marks)


def test_the_scores_equal_scikit_learns_on_the_same_folds_and_the_best_has_a_star():
    training = RINGS.training
    folds = PredefinedSplit(stratified_folds(training.classes, 5))
    peers = [
        LogisticRegression(C=2, tol=1e-10),
        SVC(C=3, kernel="linear", tol=1e-8),
        SVC(C=3, gamma=0.25, tol=1e-8),
    ]
    parts = parts_of(SCENE)
    for part, peer in zip(parts, peers, strict=False):
        predicted = cross_val_predict(peer, training.xy, training.classes, cv=folds)
        assert score(part) == formatting.percent(np.mean(predicted == training.classes))
    scores = [float(score(part).rstrip("%")) for part in parts]
    assert [part.title[0] == "★" for part in parts] == [each == max(scores) for each in scores]


def test_only_the_model_that_changed_is_scored_again():
    engine = Engine()
    before = parts_of(SCENE, engine)
    changed = SCENE.with_settings({"degree": 2})
    during = parts_of(changed, engine, seconds=60)
    assert during[0].title == "… Logistic"
    assert [part.title.lstrip("★ ") for part in before[1:]] == [part.title for part in during[1:]]
    assert parts_of(changed, engine)[0].title != before[0].title


def test_a_typed_size_brings_back_the_rules_of_thumb():
    assert "a Gaussian kernel" in report_of(SCENE).figures["which"].note
    figure = report_of(SCENE.with_settings({"advise_d": 5000})).figures["which"]
    assert not figure.parts
    chosen = [line[0] for line in figure.tables[1:] if line[0].highlighted]
    assert [table.cells for table in chosen] == [[["a linear model"]]]
