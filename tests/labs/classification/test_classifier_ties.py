"""How ties between the classes' scores are broken."""

import numpy as np
from pytest import approx

from explorer.core.figures import SHADES, Curve, Heatmap
from explorer.core.points import Points
from explorer.core.view import CANVAS
from explorer.files import results
from explorer.labs import LABS
from explorer.labs.classification.one_vs_all import Voting
from explorer.labs.svm.grid_search import map_sweep
from explorer.labs.validation.cross_validation import cross_validate
from tests.labs.classification.reports import buried, report_of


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
    assert cross_validate(map_sweep(fit)).validation == approx(20 / 45)


def test_only_scores_within_the_tolerance_tie():
    voting = Voting.of(tuple(range(12)), np.array([*range(12), 5]), 1e-9)
    scores = np.full((12, 3), -1.0)
    scores[11] += [0, 1e-9, 3e-9]
    assert voting.winners(scores).tolist() == [5, 5, 11]
