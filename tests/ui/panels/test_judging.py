"""Holding out, the threshold and a typed input, through the window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.samples import generate

MOONS = generate("moons", 60, 0.9)


def type_into(user, edit, text):
    edit.selectAll()
    QTest.keyClicks(edit, text)
    QTest.keyClick(edit, Qt.Key.Key_Return)
    user.settle()


def test_one_click_holds_out_and_the_next_reshuffles(user):
    user.load(MOONS, "svm")
    button = user.window.sidebar.form.hold_out_button
    user.push(button)
    first = user.session.points
    assert np.bincount(first.testing.classes).tolist() == [6, 6]
    assert "test_accuracy" in user.on_show()
    user.push(button)
    assert user.session.points != first
    assert user.session.points.test.sum() == 12
    user.command("undo")
    assert user.session.points == first
    user.command("hold-out-0")
    assert user.session.points == MOONS


@pytest.mark.parametrize("lab", ["logistic", "svm", "network"])
def test_the_dot_the_boundary_and_the_matrix_move_together(user, lab):
    user.load(MOONS, lab, panels=("roc", "confusion"))
    roc = user.plot("roc")

    def boundary():
        return next(mark for mark in user.canvas.figure.marks if mark.role == "boundary").positions

    before = boundary()
    user.press(user.handles(roc, "accent")[0], roc)
    user.move((0.0, 0.3), roc)
    assert not np.array_equal(boundary(), before, equal_nan=True)
    (table,) = user.plot("confusion").figure.tables[1]
    (_, false_positives), (_, true_positives) = (map(int, row[1:]) for row in table.cells[1:])
    dot = roc.figure.marks[-1].positions
    assert dot.tolist() == [false_positives / 30, true_positives / 30]
    assert dot[1] == user.value("recall") == pytest.approx(0.3, abs=0.04)
    user.release((0.0, 0.3), roc)


def test_a_moved_threshold_stays_in_sight_and_several_classes_have_none(user):
    user.load(MOONS, "logistic")
    assert not user.control("threshold").isVisible()
    user.load(MOONS, "logistic", threshold=0.8)
    assert user.control("threshold").isVisible()
    user.load(generate("blobs", 30, classes=3), "logistic", panels=("roc",))
    assert not user.control("threshold").isVisible()


@pytest.mark.parametrize("lab", LABS)
def test_a_typed_input_is_predicted(user, lab):
    user.load(MOONS, lab, layers=("probe",))
    edits = [edit for edit in user.window.sidebar.form.probe_input.edits if edit.isVisible()]
    for edit, text in zip(edits, ("1.25", "-2"), strict=False):
        type_into(user, edit, text)
    type_into(user, edits[0], "many")
    assert "not a usable number" in user.session.notice
    assert edits[0].text() == "1.25"
    scene = user.session.scene
    answer = scene.lab.json_at(scene.lab.fit(MOONS), np.array([[1.25, -2]]))
    assert user.value("probe") == pytest.approx(answer.get("at_decision", answer["at"])[0])
    handle = next(m for m in user.canvas.figure.marks if getattr(m, "move", "") == "probe")
    assert handle.text.startswith("f(1.25, −2)" if len(edits) == 2 else "f(1.25)")


def test_with_one_feature_a_click_joins_a_row_and_the_threshold_is_on_the_canvas(user):
    points = Points.of([(x, 0) for x in range(6)], [0, 0, 1, 0, 1, 1], one_feature=True)
    user.load(points, "logistic")
    user.click((0.5, 0.8))
    assert user.session.points.xy[-1, 1] == user.session.points.classes[-1] == 1
    user.drag(user.handles(role="accent")[0], (0, 0.7))
    assert user.session.scene.lab.threshold == pytest.approx(0.7, abs=0.011)
