"""Classifiers with no boundary, and classes that can be separated."""

from explorer.core.draw_context import DrawContext
from explorer.core.points import Points
from explorer.files import results
from explorer.labs import LABS
from tests.labs.classification.reports import buried, message, report_of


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


def test_touching_classes_are_not_called_separated():
    touching = Points.of([(0, 0), (0, 0), (1, 0), (-1, 0)], [0, 1, 1, 0])
    text = message("logistic", touching, ridge=0)
    assert "quasi-separation" in text
    assert "can be separated" not in text
    assert message("logistic", touching.without([0, 1]), ridge=0).startswith("The classes can be")
    assert message("logistic", buried(), ridge=0).startswith("D can be separated from the rest")
