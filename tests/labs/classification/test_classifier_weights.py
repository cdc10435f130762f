"""A classifier's printed weights, typed into a calculator, give its scores."""

import re

import numpy as np
import pytest
from pytest import approx

from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.labs import LABS
from tests.labs.classification.test_classifier_scripts import UNITS, overlapping

SHOWN = DrawContext(layers=frozenset({"best"}), panels=("features",))
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
CURVED = [("logistic", {"degree": 3}), ("svm", {"kernel": "polynomial", "degree": 3})]


def calculate(text, xy):
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda power: f"**{power[0].translate(RAISED)}", text)
    text = (
        text.translate(str.maketrans("−×", "-*", ",\u202f")).replace("x₁", "u").replace("x₂", "v")
    )
    text = re.sub(r"(?<=[\d)uv]) ?(?=[(uv])", "*", text)
    return eval(text, {"u": xy[:, 0], "v": xy[:, 1]})


def printed(fit):
    report = fit.lab.draw(fit, SHOWN)
    ((grid,),) = report.figures["features"].tables
    return {entry.key: entry for entry in report.readouts}, grid.cells[1:]


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_theta_reproduces_the_scores(name, units, scale):
    fit = LABS[name](scale=scale).fit(overlapping(units))
    readouts, _ = printed(fit)
    first, second = readouts["theta"].text[1:-1].split(", ")
    text = f"{readouts['bias'].text} + {first} x₁ + {second} x₂"
    assert calculate(text, fit.training.xy) == approx(fit.scores[0], abs=1e-3)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(("name", "values"), CURVED, ids=str)
def test_the_formula_and_the_list_reproduce_the_scores(name, values, units, scale):
    fit = LABS[name](**values, scale=scale).fit(overlapping(units))
    readouts, rows = printed(fit)
    listed = " + ".join(f"{weight}×{feature}" for feature, weight in rows)
    for text in (readouts["score"].value, listed):
        assert calculate(text, fit.training.xy) == approx(fit.scores[0], abs=1e-3)


@pytest.mark.parametrize("scale", [False, True])
@pytest.mark.parametrize("offset", [0, 2000, 1.7e9])
@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_rounding_is_not_printed_as_a_weight(name, offset, scale):
    """The points are their own mirror image, so x₂ has no weight."""
    half = overlapping("plain")
    heights = (half.xy[:, 1] * 8).round()
    xy = np.column_stack([np.tile(half.xy[:, 0], 2), np.append(heights, -heights) + offset])
    fit = LABS[name](scale=scale).fit(Points.of(xy, np.tile(half.classes, 2)))
    readouts, rows = printed(fit)
    assert readouts["theta"].text.endswith(", 0)")
    assert rows[2][1] == "0"
    assert calculate(readouts["score"].value, xy) == approx(fit.scores[0], abs=1e-3)


@pytest.mark.parametrize(
    ("name", "size", "theta"),
    [("svm", 1e-20, 2e-20), ("svm", 1e20, 1e-20), ("logistic", 1e-20, 1e-20)],
)
def test_a_small_weight_is_not_printed_as_zero(name, size, theta):
    readouts, rows = printed(LABS[name]().fit(Points.of([(size, 0), (-size, 0)], [1, 0])))
    assert readouts["theta"].value == approx([theta, 0], rel=1e-6, abs=0)
    assert calculate(rows[1][1], np.zeros((1, 2))) == approx(theta, rel=1e-3, abs=0)


def test_the_weights_of_wide_landmarks_reproduce_the_scores():
    landmarks = [(0, 0), (1, 0), (0, 1), (1, 1)]
    lab = LABS["svm"](kernel="landmarks", landmarks=landmarks, sigma2=1e3, c=1e8)
    fit = lab.fit(overlapping("plain"))
    bias, *weights = (calculate(weight, fit.inputs) for _, weight in printed(fit)[1])
    features = np.exp(-np.square(fit.inputs[:, None] - landmarks).sum(axis=2) / 2e3)
    assert bias + features @ weights == approx(fit.scores[0], abs=1e-3)


@pytest.mark.parametrize("name", ["logistic", "svm"])
def test_theta_shortens_with_the_other_numbers(name):
    fit = LABS[name]().fit(Points.of([(0, 0), (-2, 1), (0.8, 1.8), (4, 1.5)], [0, 0, 1, 1]))
    readouts = {each.key: each for each in fit.lab.draw(fit, DrawContext(digits=4)).readouts}
    assert readouts["theta"].text == "({:.3f}, {:.3f})".format(*readouts["theta"].value)
