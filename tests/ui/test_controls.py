import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QScrollBar

from explorer.core.points import Points
from explorer.files import scenes
from explorer.labs import LABS
from explorer.samples import generate
from tests.ui.driver import type_into, wait_for

TWO = Points.of([(1, 2), (2, 3)])
SIX = Points.of([(2, 2), (3, 3), (2, 4), (0, 0), (-1, 0), (0, -2)], [1, 1, 1, 0, 0, 0])


def test_a_slider_refits_while_held_and_is_one_undo_step(user):
    user.load(SIX, "svm")
    slider = user.control("c").number.slider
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
    slider = user.control("c").number.slider
    user.press(QPoint(20, 5), slider)
    user.keys("Esc")
    user.move(QPoint(40, 5), slider)
    user.release(QPoint(40, 5), slider)
    assert user.session.scene.lab.c == 1


@pytest.mark.parametrize("text", ["-1", "nan", "lots", "1e400", "1,500"])
def test_a_bad_typed_value_is_named_and_changes_nothing(user, text):
    user.load(SIX, "svm")
    type_into(user.control("c").number.edit, text)
    assert user.session.scene.lab.c == 1
    assert user.control("c").number.edit.text() == "1"
    assert user.session.notice


def test_the_wheel_leaves_a_control_without_focus_alone(user):
    user.load(SIX, "svm")
    for widget in (user.control("c").number.slider, user.control("kernel").picker):
        user.wheel(widget, QPoint(5, 5), -1)
    assert not user.session.history.can_undo


def test_lambda_and_c_are_tied(user):
    user.load(SIX, "logistic")
    type_into(user.control("ridge").twin.edit, "0.1")
    user.settle()
    assert user.control("ridge").number.edit.text() == "10"
    assert user.on_show()["theta"] == "(0.23589, 0.30219)"


def test_the_automatic_step_shows_its_value_and_a_chosen_one_is_kept(user):
    user.load(TWO, "descent", intercept=False, loss="sum")
    number = user.control("step").number
    assert number.auto.isChecked()
    assert 0 < float(number.edit.text()) < 0.1
    type_into(number.edit, "0.25")
    user.settle()
    assert (user.session.report.status, number.zone.text()) == ("diverged", "GD diverges")
    assert user.session.scene.lab.step == 0.25
    user.push(number.auto)
    assert user.session.report.status == "ok"


def test_stepping_and_playing_move_the_iterate(user):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=3)
    user.push(user.window.playback.buttons["first"])
    seen = []
    for key in "...,":
        user.keys(key)
        seen.append(user.on_show()["iterate"])
    assert seen == ["0.8", "1.2", "1.4", "1.2"]
    user.keys("Space")
    wait_for(lambda: not user.window.playback.timer.isActive())
    user.settle()
    assert user.on_show()["iterate"] == "1.4"


def test_a_layer_hides_its_marks_and_its_numbers(user):
    user.load(TWO)
    user.push(user.window.sidebar.form.ticks["best"])
    assert "fitted" not in user.on_show()
    assert not any(mark.role == "fit" for mark in user.canvas.figure.marks)


def test_the_map_fills_in_and_a_click_takes_that_pair(user):
    user.load(generate("moons", 24), "svm", panels=["map"])
    user.click((-1, 2), user.plot("map"))
    lab = user.session.scene.lab
    assert (lab.kernel, lab.sigma2, lab.c) == ("gaussian", 0.1, 100)


def test_views_can_be_swapped_added_and_maximised(user):
    user.load(TWO)
    for key, title in (("weights", "Rⁿ"), ("canvas", "Normal equations")):
        menu = user.plot(key).header.menu
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text() == title).trigger()
        user.settle()
    assert user.session.scene.panels == ("rn", "equations")
    user.push(user.plot("rn").header.grow)
    assert user.plot("rn").size() == user.window.plot_area.size()
    assert not user.canvas.isVisible()


def test_the_table_edits_adds_and_shares_the_selection(user):
    user.load(TWO)
    user.keys("Ctrl+T")
    table = user.window.table_dock.widget()
    for row, column, text in ((1, 1, "4.5"), (2, 0, "3"), (2, 2, "cats"), (0, 0, "oops")):
        table.setCurrentIndex(cell := table.model().index(row, column))
        table.edit(cell)
        type_into(table.indexWidget(cell), text)
        user.settle()
    points = user.session.points
    assert points.xy.tolist() == [[1, 2], [2, 4.5], [3, 0]]
    assert points.class_names[points.classes[2]] == "cats"
    assert "oops" in user.session.notice
    assert user.session.selection.tolist() == [0]
    user.session.select([1, 2])
    assert [index.row() for index in table.selectionModel().selectedRows()] == [1, 2]


def test_generating_previews_and_is_one_step_or_none(user):
    def choose(dialog, keep):
        dialog.shape.setCurrentIndex(dialog.shape.findData("spirals"))
        for name, text in (("size", "80"), ("test_share", "0.25"), ("seed", "4")):
            dialog.number_controls[name].edit.selectAll()
            QTest.keyClicks(dialog.number_controls[name].edit, text)
            dialog.number_controls[name].edit.editingFinished.emit()
        assert len(user.session.points) == 80
        dialog.accept() if keep else dialog.reject()

    with user.answering(lambda dialog: choose(dialog, False)):
        user.keys("Ctrl+D")
    assert not len(user.session.points)
    with user.answering(lambda dialog: choose(dialog, True)):
        user.keys("Ctrl+D")
    assert user.session.points == generate("spirals", 80, 0.2, 0.25, 4)
    assert user.session.scene.lab_name == "svm"
    user.keys("Ctrl+Z")
    assert not user.session.history.can_undo


def test_classes_need_distinct_names(user):
    def rename(dialog):
        dialog.classes[1].setText("a")
        dialog.accept()
        assert dialog.isVisible()
        dialog.classes[1].setText("<b>dogs</b>")
        dialog.accept()

    user.load(SIX, "svm")
    with user.answering(rename):
        user.command("names")
    assert user.session.points.class_names == ("A", "<b>dogs</b>")
    assert "&lt;b&gt;dogs" in user.window.top_bar.classes[1].toolTip()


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
    wanted = [user.window.tool_strip.buttons["add"], user.canvas, user.control("model").picker]
    wanted += [user.control("degree").number.slider, user.window.sidebar.form.ticks["best"]]
    assert (np.diff([visited.index(widget) for widget in wanted]) > 0).all()


def test_no_two_commands_share_a_key(user):
    keys = [
        key.toString()
        for action in user.window.menus.actions.values()
        for key in action.shortcuts()
    ]
    assert "" not in keys
    assert len(keys) == len(set(keys))


def test_keys_typed_in_the_table_are_not_shortcuts_and_saving_enters_them(user, tmp_path):
    user.load(TWO)
    user.window.documents.save_to(path := tmp_path / "two.fitscene")
    user.keys("Ctrl+T")
    table = user.window.table_dock.widget()
    table.setFocus()
    table.setCurrentIndex(table.model().index(0, 0))
    for letter in "-2.5":
        QTest.keyClick(user.window.focusWidget(), letter)
    user.keys("Ctrl+S")
    assert scenes.decode(path.read_bytes()).scene.points == TWO.changed((0, 0), xy=-2.5)


def test_entering_a_number_gives_the_keys_back_to_the_canvas(user):
    user.load(SIX, "svm")
    type_into(user.control("c").number.edit, "3")
    user.keys("G")
    assert [ghost.lab.c for ghost in user.session.scene.ghosts] == [3]
