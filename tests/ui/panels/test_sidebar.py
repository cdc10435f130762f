import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QScrollBar

from explorer.core.points import Points
from explorer.labs import LABS
from explorer.samples import generate
from tests.ui.driver import wait_for

TWO = Points.of([(1, 2), (2, 3)])


def test_a_layer_hides_its_marks_and_its_numbers(user):
    user.load(TWO)
    user.push(user.window.sidebar.form.layer_boxes["best"])
    assert "fitted" not in user.on_show()
    assert not any(mark.role == "fit" for mark in user.canvas.figure.marks)


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_fits_a_projector_and_every_control_has_a_name(user, lab):
    user.load(generate("moons", 30, test_share=0.3), lab)
    wait_for(lambda: user.window.sidebar.form.formula.lines)
    window = user.window
    assert (window.width(), window.height()) == (1280, 720)
    assert window.sidebar.verticalScrollBar().maximum() == 0
    assert window.sidebar.form.width() <= window.sidebar.viewport().width()
    for kind in (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit):
        for widget in window.centralWidget().findChildren(kind):
            assert (
                widget.accessibleName() or not widget.isVisible() or isinstance(widget, QScrollBar)
            )


def test_tab_goes_from_the_labs_through_the_canvas_to_the_settings_in_order(user):
    user.load(TWO)
    user.window.top_bar.tabs.setFocus()
    visited = []
    for _ in range(60):
        QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Tab)
        visited.append(user.window.focusWidget())
    wanted = [user.window.tool_strip.buttons["add"], user.canvas, user.control("model").combo_box]
    wanted += [
        user.control("degree").number_control.slider,
        user.window.sidebar.form.layer_boxes["best"],
    ]
    assert (np.diff([visited.index(widget) for widget in wanted]) > 0).all()


def test_rarer_layers_wait_under_more_settings_until_one_is_changed(user):
    user.load(generate("moons", 30), "svm")
    form = user.window.sidebar.form
    slack = form.layer_boxes["slack"]
    assert form.layer_boxes["margins"].isVisible()
    assert not slack.isVisible()
    user.push(form.more_button)
    user.push(slack)
    user.push(form.more_button)
    assert slack.isVisible()
    assert not form.layer_boxes["theta"].isVisible()
    user.push(slack)
    assert slack.isVisible()
