"""With one screen, the room sees whatever is shown."""

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QMessageBox

from explorer.core.points import Points
from explorer.lessons import course
from explorer.ui.dialogs.errors import report_fault
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.window import Window
from tests.ui.driver import naming, wait_for
from tests.ui.teaching.short_lecture import start_lecture


@pytest.fixture
def opened(user, qapp):
    """The title of each other window that the system has shown since the presentation began."""
    start_lecture(user)
    user.keys("F5")
    titles = []

    def look():
        for window in qapp.topLevelWindows():
            is_new = window is not user.window.windowHandle() and window.title() not in titles
            if window.isVisible() and is_new:
                titles.append(window.title())

    timer = QTimer(interval=0, timeout=look)
    timer.start()
    yield titles
    timer.stop()


def test_warnings_wait_for_the_end_and_the_clicker_goes_on(user, opened, tmp_path):
    user.window.documents.open(tmp_path / "missing.fitscene")
    assert "could not be opened" in user.session.notice
    for _ in range(3):
        report_fault(user.window, "a traceback")
        user.settle()
    user.keys("PgDown")
    assert user.session.revealed
    assert not opened
    user.keys("Esc")
    text = user.dismiss()
    assert (text.count("missing.fitscene"), text.count("a traceback")) == (1, 1)


@pytest.mark.parametrize(
    "keys", ["Ctrl+N", "Ctrl+O", "Ctrl+S", "Ctrl+W", "Ctrl+D", "Ctrl+E", "Ctrl+C", "F1"]
)
def test_a_stray_key_opens_nothing_and_loses_nothing(user, opened, keys):
    user.click((1.8, 1.5))
    document = user.session.document
    user.keys(keys)
    assert not opened
    assert "again" in user.session.notice
    assert user.session.document == document
    assert user.session.unsaved
    assert user.window.presenter.active


def test_asking_twice_opens_it(user, opened, tmp_path):
    user.keys("Ctrl+S")
    with user.answering(naming(tmp_path / "kept.fitscene")):
        user.keys("Ctrl+S")
    assert opened == ["Save"]
    assert (tmp_path / "kept.fitscene").exists()


def test_a_new_window_waits_for_the_end(user, opened):
    window = user.window.open_new_window()
    user.settle()
    assert not opened
    user.keys("Esc")
    assert window.isVisible()


def test_a_dialog_of_a_part_of_the_window_is_kept_off_too(user, opened):
    assert not run_dialog(QDialog(user.canvas))
    assert not opened


def test_help_that_was_open_waits_for_the_end(user):
    user.command("guide")
    guide = user.window.findChild(QObject, "Guide")
    user.keys("F5")
    assert not guide.isVisible()
    user.keys("Esc")
    assert guide.isVisible()


def _start_first_lesson(browser):
    assert browser.isFullScreen()
    QTest.keyClick(browser.tile_list, "1")
    browser.tile_list.setCurrentRow(0)
    QTest.keyClick(browser.tile_list, Qt.Key.Key_Return)


def test_choosing_a_lesson_keeps_unsaved_work_for_afterwards(user):
    user.load(Points.of([(0, 1), (2, 5)]))
    user.click((1.5, 2))
    points = user.session.points
    user.keys("F5")
    with user.answering(_start_first_lesson):
        user.keys("Ctrl+L")
    assert user.session.document.lesson_title == next(iter(course().values())).title
    (other,) = (window for window in Window.open_windows if window is not user.window)
    assert not other.isVisible()
    assert other.autosave.path.exists()
    user.keys("Esc")
    wait_for(other.isVisible)
    assert other.session.points == points
    assert other.session.unsaved


def test_edits_to_an_example_of_the_course_stay_in_the_undo_history(user, open_lesson):
    open_lesson(list(course())[1])
    user.keys("F5")
    user.session.edit(user.session.scene.with_ghost())
    edited = user.session.document.work
    with user.answering(_start_first_lesson):
        user.keys("Ctrl+L")
    assert not user.window.findChildren(QMessageBox)
    assert Window.open_windows == [user.window]
    user.keys("Ctrl+Z")
    assert user.session.document.work == edited
