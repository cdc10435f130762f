"""Ties, classifiers with no boundary, advice, and numbers out of range."""

import numpy as np
import pytest
from pytest import approx

from explorer.core.bounds import Bounds
from explorer.core.draw_context import DrawContext
from explorer.core.figures import SHADES, Curve, Heatmap
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.files import results
from explorer.labs import LABS
from explorer.labs.classification.one_vs_all import Voting
from explorer.labs.svm.grid_search import grid_search_of
from explorer.samples import generate

SHOWN = frozenset({"best", "shading", "advice", "probe"})


def report_of(fit, **context):
    return fit.lab.draw(fit, DrawContext(layers=SHOWN, **context))


def message(name, points, **values):
    return report_of(LABS[name](**values).fit(points)).message


def buried():
    """A, B and C are mixed on the left, and C is the largest of them. D is alone on the right."""
    random = np.random.default_rng(0)
    sites = random.uniform([-4, -3], [0, 3], (8, 2))
    left = np.tile(sites, (9, 1))
    right = random.uniform([2, -3], [4, 3], (8, 2))
    return Points.of(np.vstack([left, right]), np.repeat([0, 1, 2, 3], [16, 24, 32, 8]))


def test_a_tie_goes_to_the_larger_class_everywhere():
    points = buried().plus(Points.of([(-2, 0)], 2, test=True))
    fit = LABS["svm"]().fit(points)
    expected = [2] * 72 + [3] * 8
    assert fit.predicted.tolist() == expected
    assert fit.test_predicted.tolist() == [2]
    assert fit.lab.predictions(fit)["predicted"] == fit.names_of([*expected, 2])
    exec(results.python_script(fit), script := {})
    assert script["predicted"].tolist() == expected

    report = report_of(fit, probe=(-2.0, 0.0))
    assert {entry.key: entry.value for entry in report.readouts}["probe_class"] == "C"
    marks = report.figures[CANVAS].marks
    (field,) = (mark for mark in marks if isinstance(mark, Heatmap))
    assert np.unique(field.shades // SHADES).tolist() == [2, 3]
    (border,) = (mark.positions for mark in marks if isinstance(mark, Curve))
    assert fit.decision(border[~np.isnan(border[:, 0])])[3] == approx(-1)


def test_the_map_breaks_ties_by_size_too():
    fit = LABS["svm"]().fit(Points.of(np.zeros((45, 2)), np.repeat([0, 1, 2], [10, 15, 20])))
    search = grid_search_of(fit)
    search.advance(np.inf)
    assert search.accuracy == approx(20 / 45)


def test_only_scores_within_the_tolerance_tie():
    voting = Voting.of(tuple(range(12)), np.array([*range(12), 5]), 1e-9)
    scores = np.full((12, 3), -1.0)
    scores[11] += [0, 1e-9, 3e-9]
    assert voting.winners(scores).tolist() == [5, 5, 11]


def test_classifiers_with_no_boundary_are_named():
    fit = LABS["svm"]().fit(buried())
    report = report_of(fit)
    assert "No boundary was found for A, B and C" in report.message
    assert [entry.text for entry in report.readouts if entry.shown].count("A, B, C") == 1
    assert results.answer(fit, DrawContext())["no_boundary"] == ["A", "B", "C"]
    assert not message("svm", buried(), focus=4)
    hidden = fit.lab.draw(fit, DrawContext())
    assert not hidden.message
    assert not any(entry.shown for entry in hidden.readouts if entry.key == "no_boundary")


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


def test_touching_classes_are_not_called_separated():
    touching = Points.of([(0, 0), (0, 0), (1, 0), (-1, 0)], [0, 1, 1, 0])
    text = message("logistic", touching, ridge=0)
    assert "quasi-separation" in text
    assert "can be separated" not in text
    assert message("logistic", touching.without([0, 1]), ridge=0).startswith("The classes can be")
    assert message("logistic", buried(), ridge=0).startswith("D can be separated from the rest")


def test_a_probe_too_far_away_has_no_score():
    fit = LABS["logistic"](degree=6).fit(generate("moons", 30))
    assert results.answer(fit, DrawContext(probe=(1e100, 0.0)))["readouts"]["probe"] is None


def test_powers_that_overflow_are_out_of_range():
    xy = np.random.default_rng(0).uniform(-1, 1, (12, 2)) * [1, 1e-160]
    xy[0] = 0, -1e9
    lab = LABS["logistic"](degree=6)
    assert lab.fit(Points.of(xy, np.arange(12) % 2)).verdict.status == "out-of-range"
    xy = np.array([(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)] * 2) * 1e-160
    xy[0] = 1e9, -1e-8
    assert (
        lab.changed(ridge=0).fit(Points.of(xy, np.arange(18) % 2)).verdict.status == "out-of-range"
    )


@pytest.mark.parametrize("name", ["logistic", "svm", "network"])
@pytest.mark.parametrize("size", [1e-300, 1e-160, 1e100])
@pytest.mark.parametrize("scale", [False, True])
def test_extreme_points_give_a_report_and_exports(name, size, scale):
    xy = np.array([(0, 0), (0, 0), (1, 0), (-1, 0.5), (0.3, -1), (0.5, 1)]) * size
    curved = {"degree": 3, "scale": scale}
    values = {"logistic": curved, "svm": curved | {"kernel": "polynomial"}, "network": {}}
    lab = LABS[name](**values[name])
    fit = lab.fit(Points.of(xy, [0, 1, 1, 0, 0, 1]))
    layers = frozenset(key for key, layer in lab.layers.items() if layer.when(lab))
    for bounds in (Bounds.around(xy), Bounds(-1e149, 1e149, -1e-100, 1e-100)):
        report = lab.draw(fit, DrawContext(bounds, (40, 40), layers, tuple(lab.panels)))
        assert report.status == "ok" or report.message
    assert results.answer(fit, DrawContext())["status"] == fit.verdict.status
    if fit.verdict.status != "out-of-range":
        assert results.predictions_csv(fit).count(b"\n") == 7
