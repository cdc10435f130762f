"""Tests that need a laptop's screen and a projector. `test_two_screens.py` runs them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from explorer.document.lesson import Lesson, Step
from explorer.ui.dialogs.errors import report_fault
from explorer.ui.plots.plot import Plot
from explorer.ui.workers.export_task import ExportTask
from tests.ui.driver import wait_for
from tests.ui.teaching.short_lecture import LECTURE, start_lecture

LAPTOP, PROJECTOR = (screen.geometry() for screen in QGuiApplication.screens())


@pytest.fixture
def presenter(user):
    start_lecture(user)
    user.keys("F5")
    return user.window.presenter


def is_on(screen, window):
    return window.isVisible() and screen.contains(window.geometry())


def test_the_lecture_takes_the_projector_and_the_speaker_the_laptop(user, presenter):
    assert user.window.geometry() == PROJECTOR
    assert is_on(LAPTOP, presenter.speaker_window)
    user.keys("Esc")
    assert is_on(LAPTOP, user.window)
    assert not presenter.speaker_window.isVisible()


def test_swapped_screens_are_remembered(user, presenter):
    user.push(presenter.speaker_window.buttons["swap-screens"])
    user.keys("Esc", "F5")
    assert user.window.geometry() == LAPTOP
    assert is_on(PROJECTOR, presenter.speaker_window)


def test_page_keys_work_in_the_speakers_window(user, presenter):
    speaker = presenter.speaker_window
    speaker.activateWindow()
    wait_for(speaker.isActiveWindow)
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_Right, Qt.Key.Key_B):
        QTest.keyClick(speaker, key)
        user.settle()
    assert user.session.document.step_index == 1
    assert presenter.blank_screen.isVisible()


def test_every_dialog_opens_on_the_laptop(user, presenter):
    def check(dialog):
        assert is_on(LAPTOP, dialog), dialog
        dialog.reject()

    user.click((1.8, 1.5))
    document = user.session.document
    names = "new open save close png generate names lessons overview shortcuts about"
    for name in names.split():
        with user.answering(check):
            user.command(name)
    user.command("guide")
    check(user.window.findChild(QDialog, "Guide"))
    with ExportTask(user.window, "Drawing…") as task:
        check(task.dialog)
    assert is_on(LAPTOP, user.window.open_new_window())
    assert user.session.document == document
    assert user.window.geometry() == PROJECTOR


def test_a_warning_does_not_stop_the_clicker(user, presenter):
    report_fault(user.window, "a traceback")
    assert is_on(LAPTOP, user.window.findChild(QMessageBox))
    assert QApplication.activeModalWidget() is None
    user.keys("PgDown")
    assert user.session.revealed


def test_nothing_private_is_left_when_the_laptops_screen_goes(user, presenter, qapp, monkeypatch):
    report_fault(user.window, "a traceback")
    warning = user.window.findChild(QMessageBox)
    all_screens = QGuiApplication.screens
    with monkeypatch.context() as patch:  # the offscreen platform cannot unplug a screen
        patch.setattr(QGuiApplication, "screens", lambda: all_screens()[1:])
        qapp.screenRemoved.emit(all_screens()[0])
        assert not presenter.speaker_window.isVisible()
        assert not warning.isVisible()
        changes = []
        presenter.changed.connect(lambda: changes.append(True))
        wait_for(lambda: changes)
        assert not presenter.speaker_window.isVisible()
        assert user.window.geometry() == PROJECTOR
    qapp.screenAdded.emit(all_screens()[0])
    wait_for(presenter.speaker_window.isVisible)
    assert is_on(LAPTOP, presenter.speaker_window)
    assert is_on(LAPTOP, warning)


def test_closing_the_window_takes_the_speakers_with_it(user):
    window = user.window.open_new_window()
    window.presenter.enter()
    speaker = window.presenter.speaker_window
    window.close()
    assert not speaker.isVisible()


def test_paging_from_the_speakers_window_leaves_the_keys_with_the_views(user):
    scene = LECTURE.steps[0].scene
    views = ("canvas", scene.panels[0], "canvas")
    steps = [Step(scene.with_view(maximised=view), controls=("degree",)) for view in views]
    start_lecture(user, Lesson("Views", tuple(steps)))
    user.keys("F5")
    speaker = user.window.presenter.speaker_window
    speaker.activateWindow()
    wait_for(speaker.isActiveWindow)
    for _ in steps[1:]:
        user.push(speaker.buttons["next"])
        assert isinstance(user.window.focusWidget(), Plot)
        assert user.window.focusWidget().isVisible()  # or Qt will choose another


def test_the_window_comes_back_to_its_place_after_the_screens_were_swapped(user):
    user.window.move(30, 70)
    place = user.window.geometry()
    user.keys("F5")
    user.command("swap-screens")
    user.keys("Esc")
    assert user.window.geometry() == place
