"""Descent's automatic scaling, as the controls show and change it."""

from PySide6.QtCore import QPoint

from explorer.core.points import Points
from tests.ui.driver import type_into

FALLING = Points.of([(1, 4), (2, 3.5), (3, 3.4), (4, 2.8), (5, 2.6)])


def test_the_box_shows_automatic_scaling_and_can_overrule_it(user):
    user.load(FALLING, "descent")
    scale = user.control("scale")
    assert scale.check_box.isChecked() and scale.auto_button.isChecked()
    assert user.control("steps").number_control.edit.text() == "60"
    user.push(scale.check_box)
    assert not scale.check_box.isChecked() and not scale.auto_button.isChecked()
    assert user.value("inputs") == "not scaled"
    user.push(scale.auto_button)
    assert scale.check_box.isChecked()


def test_grabbing_the_step_slider_keeps_the_scaling_on_show(user):
    user.load(FALLING, "descent")
    slider = user.control("step").number_control.slider
    limit = user.value("step_limit")
    automatic_rate = user.value("step")
    knob = QPoint(slider.width() * slider.value() // slider.maximum() - 6, slider.height() // 2)
    user.drag(knob, knob - QPoint(8, 0), widget=slider)
    assert automatic_rate / 2.5 < user.session.scene.lab.step < automatic_rate
    assert (user.value("step_limit"), user.session.report.status) == (limit, "ok")
    assert user.control("scale").check_box.isChecked()
    assert not user.session.scene.labs["svm"].scale
    user.keys("Ctrl+Z")
    assert (user.session.scene.lab.step, user.session.scene.lab.scale) == (None, None)


def test_a_typed_step_is_not_scaled(user):
    user.load(FALLING, "descent")
    type_into(user.control("step").number_control.edit, "0.01")
    user.settle()
    assert not user.control("scale").check_box.isChecked()
    assert user.value("inputs") == "not scaled"
