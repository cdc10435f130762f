"""Warnings of overfitting and underfitting."""

import numpy as np
import pytest

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.samples import generate
from tests.labs.classification.reports import message


def missing(wrong, tests):
    """Two clear blobs, and test points of which some have the wrong class."""
    training = generate("blobs", 40, 0.1)
    classes = training.classes[:tests].copy()
    classes[:wrong] = 1 - classes[:wrong]
    return training.plus(Points.of(training.xy[:tests], classes, test=True))


@pytest.mark.parametrize(("wrong", "tests"), [(1, 1), (1, 6), (2, 6), (4, 30)])
def test_a_few_missed_test_points_are_no_evidence(wrong, tests):
    assert not message("svm", missing(wrong, tests))


@pytest.mark.parametrize(
    ("name", "values", "remedy"),
    [
        ("svm", {}, "a lower C"),
        ("svm", {"kernel": "gaussian"}, "a lower C or a larger σ²"),
        ("svm", {"kernel": "polynomial"}, "a lower C or a lower degree"),
        ("svm", {"kernel": "polynomial", "degree": 1}, "a lower C"),
        ("svm", {"kernel": "polynomial", "c": 1e-3}, "a lower degree"),
        ("logistic", {}, "a larger λ"),
        ("network", {"hidden": 1}, "a larger λ"),
    ],
)
def test_advice_names_only_controls_that_can_move(name, values, remedy):
    assert message(name, missing(10, 30), **values).endswith(f"it overfits. Try {remedy}.")


def test_underfitting_needs_a_pattern_that_the_model_misses():
    rings = generate("rings", 200, 0.1, 0.3)
    assert message("svm", rings).endswith("it underfits. Try a curved kernel.")
    assert message("logistic", rings, ridge=0).endswith("it underfits. Try a higher degree.")
    noise = rings.changed(slice(None), classes=np.random.default_rng(0).integers(0, 2, len(rings)))
    assert LABS["logistic"]().fit(noise).accuracy < 0.65
    assert not message("logistic", noise)


def test_errors_from_a_moved_threshold_are_not_called_underfitting():
    points = generate("blobs", 300, 0.3, test_share=0.3)
    assert message("svm", points, threshold=1e3) == ""
