"""Everything fits a screen of 1024 × 768, and the sidebar folds away."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QDialog, QTextEdit

from explorer.samples import generate
from explorer.ui.dialogs.import_table import ImportDialog
from tests.ui.driver import wait_for

SCREEN = QSize(1024, 768)
ROOM = QSize(1016, 728)  # inside the system's frame
TWELVE_CLASSES = generate("blobs", 120, classes=12)


@pytest.fixture(autouse=True)
def small_screen(user, monkeypatch):
    monkeypatch.setattr(QScreen, "availableSize", lambda _: SCREEN)
    user.window.resize(ROOM)


def assert_fits(widget, room=ROOM):
    QApplication.processEvents()
    needed = widget.size().expandedTo(widget.minimumSizeHint())
    assert needed.boundedTo(room) == needed


@pytest.mark.parametrize(
    "lab", ["descent", "svm"]
)  # with the playback bar, and with the most tools
def test_the_window_fits_with_twelve_classes_and_either_dock(user, lab):
    user.load(TWELVE_CLASSES, lab)
    assert_fits(user.window)
    for command in ("table", "sidebar", "editor", "capture"):
        user.command(command)
        assert_fits(user.window)
    user.command("present")
    assert user.window.minimumSizeHint().boundedTo(SCREEN) == user.window.minimumSizeHint()


@pytest.mark.parametrize("large", [False, True])
def test_twelve_class_buttons_keep_their_size_and_cover_nothing(user, large):
    user.load(TWELVE_CLASSES, "logistic")
    user.session.set_theme(large=large)
    user.settle()
    assert_fits(user.window)
    bar = user.window.top_bar
    taken = [bar.tabs.geometry()]
    sidebar_buttons = [] if large else [bar.sidebar_button]  # the stage has it in the tool strip
    for button in (*bar.class_buttons, *sidebar_buttons):
        rect = QRect(button.mapTo(bar, button.rect().topLeft()), button.size())
        assert button.isVisible()
        assert button.width() >= button.sizeHint().width()
        assert bar.rect().contains(rect)
        assert not any(rect.intersects(other) for other in taken)
        taken.append(rect)


@pytest.mark.parametrize("command", ["lessons", "shortcuts", "generate", "names"])
def test_a_dialog_that_waits_fits(user, command):
    def check(dialog):
        assert_fits(dialog)
        dialog.reject()

    user.load(TWELVE_CLASSES, "logistic")
    with user.answering(check):
        user.command(command)


@pytest.mark.parametrize("command", ["about", "guide", "notation"])
def test_a_page_of_help_fits(user, command):
    user.command(command)
    dialog = user.window.findChild(QDialog)
    assert_fits(dialog)
    dialog.reject()


def test_the_import_dialog_fits_with_long_names_its_options_and_rows_left_out(user):
    header = ",".join(f"a very long name for the column number {index:040}" for index in range(9))
    rows = [",".join(str(row * column) for column in range(9)) for row in range(30)]
    data = "\n".join([header, *rows, ",".join("?" * 9)]).encode()
    dialog = ImportDialog(data, "wide.csv", "auto", user.window)
    dialog.show()
    dialog.options.more_button.setChecked(True)
    assert dialog.left_out_list.isVisible()
    assert_fits(dialog)
    dialog.reject()


def test_a_lesson_with_long_texts_fits_beside_its_editor(user):
    user.load(TWELVE_CLASSES, "logistic")
    user.command("editor")
    user.command("capture")
    for box in user.window.editor_dock.findChildren(QTextEdit):
        box.setPlainText("A long text. " * 150)
    user.session.set_view(replace(user.session.scene, lab_name="descent"))
    user.settle()
    assert_fits(user.window)


def test_the_sidebar_folds_by_key_and_by_button_and_the_views_take_its_room(user):
    window = user.window
    user.load(generate("line", 9))
    width = window.plot_area.width()
    user.control("degree").number_control.edit.setFocus()
    user.keys("Ctrl+B")
    wait_for(lambda: window.plot_area.width() == width + window.sidebar.width())
    assert user.canvas.hasFocus()
    user.keys("Ctrl+2")
    assert not window.sidebar.isVisible()
    user.push(window.top_bar.sidebar_button)
    wait_for(lambda: window.plot_area.width() == width)


def test_the_table_borrows_the_sidebars_room_but_respects_a_fold(user):
    sidebar = user.window.sidebar
    user.command("table")
    assert not sidebar.isVisible()
    user.command("table")
    assert sidebar.isVisible()
    for command in ("sidebar", "table", "table"):
        user.command(command)
    assert not sidebar.isVisible()
