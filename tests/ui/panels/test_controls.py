import pytest
from PySide6.QtCore import QPoint

from explorer.core.points import Points
from tests.ui.driver import type_into

TWO = Points.of([(1, 2), (2, 3)])
SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


def test_a_slider_refits_while_held_and_is_one_undo_step(user):
    user.load(SIX, "svm")
    slider = user.control("c").number_control.slider
    user.press(QPoint(slider.width() // 2, 5), slider)
    user.move(QPoint(0, 5), slider)
    assert user.session.scene.lab.c == 0.001
    assert user.value("margin") > 10
    user.release(QPoint(0, 5), slider)
    user.keys("Ctrl+Z")
    assert user.session.scene.lab.c == 1
    assert not user.session.history.can_undo


def test_escape_lets_go_of_a_slider(user):
    user.load(SIX, "svm")
    slider = user.control("c").number_control.slider
    user.press(QPoint(20, 5), slider)
    user.keys("Esc")
    user.move(QPoint(40, 5), slider)
    user.release(QPoint(40, 5), slider)
    assert user.session.scene.lab.c == 1


@pytest.mark.parametrize("text", ["-1", "nan", "lots", "1e400", "1,500"])
def test_a_bad_typed_value_is_named_and_changes_nothing(user, text):
    user.load(SIX, "svm")
    type_into(user.control("c").number_control.edit, text)
    assert user.session.scene.lab.c == 1
    assert user.control("c").number_control.edit.text() == "1"
    assert user.session.notice


def test_the_wheel_leaves_a_control_without_focus_alone(user):
    user.load(SIX, "svm")
    for widget in (user.control("c").number_control.slider, user.control("kernel").combo_box):
        user.wheel(widget, QPoint(5, 5), -1)
    assert not user.session.history.can_undo


def test_lambda_and_c_are_tied(user):
    user.load(SIX, "logistic")
    type_into(user.control("ridge").reciprocal_control.edit, "0.1")
    user.settle()
    assert user.control("ridge").number_control.edit.text() == "10"
    assert user.on_show()["theta"] == "(0.23589, 0.30219)"


def test_the_automatic_step_shows_its_value_and_a_chosen_one_is_kept(user):
    user.load(TWO, "descent", intercept=False, loss="sum")
    number = user.control("step").number_control
    assert number.auto_button.isChecked()
    assert 0 < float(number.edit.text()) < 0.1
    type_into(number.edit, "0.25")
    user.settle()
    assert (user.session.report.status, number.zone_label.text()) == ("diverged", "GD diverges")
    assert user.session.scene.lab.step == 0.25
    user.push(number.auto_button)
    assert user.session.report.status == "ok"


def test_entering_a_number_gives_the_keys_back_to_the_canvas(user):
    user.load(SIX, "svm")
    type_into(user.control("c").number_control.edit, "3")
    user.keys("G")
    assert [ghost.lab.c for ghost in user.session.scene.ghosts] == [3]
