"""Keys, clickers, screen readers, and what concerns every window."""

import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from explorer.core import limits
from explorer.core.points import Points
from explorer.samples import generate
from explorer.ui.dialogs.errors import report_fault
from explorer.ui.widgets import accessibility
from explorer.ui.window import Window
from tests.ui.driver import PLAIN, pressing, type_into

TWO = Points.of([(1, 2), (2, 3)])


Choice = QMessageBox.StandardButton


CONTROL = Qt.KeyboardModifier.ControlModifier


def test_the_theme_is_remembered_and_corrupt_settings_are_ignored(user):
    sibling = user.window.open_new_window()
    sibling.menus.actions["dark"].trigger()
    sibling.close()
    assert user.window.open_new_window().session.theme.dark
    for key in ("geometry", "theme", "recent", "folder"):
        QSettings().setValue(key, ["not", 7, b"\0\xff"])
    window = user.window.open_new_window()
    menus = window.menuBar().findChildren(QMenu)
    next(menu for menu in menus if menu.title() == "Open &recent").aboutToShow.emit()
    assert not window.session.theme.dark


def test_the_digits_apply_to_every_window(user):
    sibling = user.window.open_new_window()
    user.command("digits-3")
    assert sibling.session.theme.digits == 3


def test_an_unexpected_error_is_shown_once_with_its_details(user):
    user.load(TWO)
    for _ in range(3):
        report_fault(user.window, "ZeroDivisionError: here")
    assert user.dismiss().count("ZeroDivisionError") == 1
    assert user.session.points == TWO


def test_quitting_closes_every_window_unless_one_is_kept(user, tmp_path):
    user.click((1, 1))
    user.window.open_new_window()
    user.window.open_new_window()
    with user.answering(pressing(Choice.Cancel)):
        user.keys("Ctrl+Q")
    assert Window.open_windows == [user.window]


def test_a_clickers_keys_blank_and_turn_pages_only_while_presenting(user):
    user.window.documents.open("steps")
    user.keys("F5")
    start = user.session.document
    user.keys(".")
    assert user.window.presenter.blank_screen.isVisible()
    user.keys(".")
    assert not user.window.presenter.blank_screen.isVisible()
    assert user.session.document == start
    user.keys("PgDown")
    paged = user.session.document, user.session.revealed
    for back, on in (("Left", "Right"), ("Up", "Down")):
        user.keys(back)
        assert (user.session.document, user.session.revealed) == (start, False)
        user.keys(on)
        assert (user.session.document, user.session.revealed) == paged
    user.keys("Esc", "Right")
    assert (user.session.document, user.session.revealed) == paged


@pytest.mark.skipif(sys.platform != "linux", reason="these are X11's key codes")
def test_shortcuts_work_on_french_and_russian_layouts(user):
    def press(sign, code, modifiers=PLAIN):
        event = QKeyEvent(QEvent.Type.KeyPress, ord(sign.upper()), modifiers, code, 0, 0, sign)
        QApplication.sendEvent(user.canvas, event)

    press("é", 11)
    assert user.session.tool_state.class_index == 1
    press("(", 14, CONTROL)
    assert user.session.scene.lab_name == "svm"
    press("у", 26)
    assert user.session.tool_state.tool == "erase"
    press("w", 38)  # a Latin letter in another place is still that letter
    assert user.session.tool_state.tool == "erase"


def test_the_menu_bar_has_no_menu_of_docks(user):
    bar = user.window.menuBar()
    at = QPoint(bar.width() - 20, 5)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, bar.mapToGlobal(at))
    QApplication.sendEvent(bar, event)
    assert QApplication.activePopupWidget() is None


def test_keys_that_pass_a_limit_name_it(user):
    user.load(generate("line", limits.POINTS), panels=())
    user.keys("Return")
    assert "200,000" in user.session.notice
    user.load(Points.of([(1e100, 1e100), (-1e100, -1e100)] * 20), panels=())
    for keys in (["J"], ["]", "Up"], ["N"]):
        user.session.notify()
        user.keys(*keys)
        assert "1e+100" in user.session.notice


def test_a_screen_reader_hears_values_notices_and_messages(user, monkeypatch):
    heard = []
    event = accessibility.QAccessibleAnnouncementEvent
    monkeypatch.setattr(
        accessibility,
        "QAccessibleAnnouncementEvent",
        lambda widget, text: heard.append(text) or event(widget, text),
    )
    user.load(lab="svm")
    number = user.control("c").number_control
    slider = QAccessible.queryAccessibleInterface(number.slider)
    assert slider.role() == QAccessible.Role.Slider
    assert slider.text(QAccessible.Text.Value) == "1"
    type_into(number.edit, "abc")
    assert "two classes" in heard[0]
    assert "not a usable number" in heard[-1]
