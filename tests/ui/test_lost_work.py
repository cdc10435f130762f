"""The ways in which work could be lost, each through the events that a user would cause."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from explorer.core import limits
from explorer.core.points import Points
from explorer.files import scenes
from explorer.samples import generate
from explorer.ui.io.recovery import recover
from explorer.ui.window import Window
from tests.ui.driver import Driver, naming, pressing, wait_for

TWO = Points.of([(1, 2), (2, 3)])
Choice = QMessageBox.StandardButton


def read(path):
    return scenes.decode(path.read_bytes())


def autosaved(user):
    wait_for(lambda: not user.window.autosave.timer.isActive())
    return read(user.window.autosave.path)


def save_as(user, path):
    with user.answering(naming(path)):
        user.keys("Ctrl+Shift+S")


def test_leaving_a_lesson_asks_about_its_unsaved_steps(user, tmp_path):
    user.load(TWO)
    user.keys("Ctrl+K", "J", "Ctrl+K")
    leave = user.window.lesson_bar.buttons["close"]
    with user.answering(pressing(Choice.Cancel)):
        user.push(leave)
    assert len(autosaved(user).lesson.steps) == 2
    with user.answering(pressing(Choice.Save), naming(tmp_path / "mine")):
        user.push(leave)
    assert user.session.document.lesson is None
    assert len(read(tmp_path / "mine.fitscene").lesson.steps) == 2


def test_leaving_a_built_in_lesson_asks_nothing(user):
    user.window.documents.open("intercept")
    user.keys("J")
    user.push(user.window.lesson_bar.buttons["close"])
    assert user.session.document.lesson is None


@pytest.mark.parametrize("key", ["PgDown", "PgUp"])
def test_paging_never_leaves_a_changed_lesson_until_it_is_saved(user, tmp_path, key):
    user.window.documents.open("intercept")
    user.keys("Ctrl+K")
    lesson = user.session.document.lesson
    user.keys(*[key] * 12)
    assert autosaved(user).lesson == lesson
    assert "Save it" in user.session.notice
    save_as(user, tmp_path / "mine")
    user.keys(key)
    assert user.session.document.lesson.title != lesson.title


@pytest.mark.parametrize(
    ("answer", "counts"), [("Keep both", [3, 4]), ("Replace", [4]), ("Cancel", [3])]
)
def test_a_save_notices_another_windows_save(user, tmp_path, answer, counts):
    user.load(TWO)
    save_as(user, path := tmp_path / "both.fitscene")
    other = Driver(tmp_path / "autosave")
    other.window.documents.open(path)
    other.click((1.5, 2.8))
    other.keys("Ctrl+S")
    user.click((1.2, 2.8))
    user.click((1.8, 2.2))
    with user.answering(pressing(answer)):
        user.keys("Ctrl+S")
    files = [path, tmp_path / "both (2).fitscene"]
    assert [len(read(file).scene.points) for file in files if file.exists()] == counts
    assert user.session.unsaved == (answer == "Cancel")


def test_a_preview_is_never_autosaved(user):
    for x in range(5):
        user.click((x - 2, 1))
    mine = user.session.points

    def linger(dialog):
        assert len(user.session.points) == 60
        assert autosaved(user).scene.points == mine
        dialog.reject()

    with user.answering(linger):
        user.keys("Ctrl+D")


_APP = """
import pathlib, sys
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from explorer.ui.app import application, run_app
from explorer.ui.window import Window

def edit():
    window = Window.open_windows[0]
    window.autosave.timer.setInterval(10**8)
    QTest.mouseClick(window.plot_area.canvas, Qt.MouseButton.LeftButton, pos=QPoint(200, 200))
    print(window.autosave.path.parent, flush=True)

application()
QTimer.singleShot(0, lambda: QTimer.singleShot(0, edit))
run_app(sys.argv[1])
"""


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_a_signal_keeps_the_last_edit_and_the_files_name(user, tmp_path, name):
    user.load(TWO)
    save_as(user, path := tmp_path / "Week 3.fitscene")
    user.keys("Ctrl+N")
    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with subprocess.Popen(
        [sys.executable, "-c", _APP, path],
        stdout=subprocess.PIPE,
        env=os.environ | homes,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as app:
        folder = Path(app.stdout.readline().decode().strip())
        app.send_signal(signal.Signals[name])
    assert app.returncode == -signal.Signals[name]
    later = Driver(folder)
    recover(later.window)
    assert later.window.windowTitle().startswith("Week 3")
    later.keys("Ctrl+S")
    assert len(read(path).scene.points) == 3
    assert not list(folder.iterdir())


def test_a_logout_keeps_even_a_half_typed_number(user):
    user.load(TWO)
    edit = user.control("ridge").number.edit
    user.window.activateWindow()
    wait_for(user.window.isActiveWindow)
    edit.setFocus()
    edit.selectAll()
    QTest.keyClicks(edit, "7")
    Window.autosave_all()
    assert read(user.window.autosave.path).scene.lab.ridge == 7


@pytest.mark.parametrize(("answer", "count"), [("Recover", 2), ("Leave it", 0)])
def test_work_locked_by_another_computer_is_offered(user, answer, count):
    (folder := user.window.autosave.path.parent).mkdir()
    scene = '{"format": "fit-explorer scene", "version": 1, "points": {"rows": [[1, 2], [2, 3]]}}'
    (folder / "old.fitscene").write_text(scene)
    (folder / "old.lock").write_text("4321\nfit-explorer\nlab-7\nanother-machine\nits-boot\n")

    def reply(box):
        assert "lab-7" in box.text()
        pressing(answer)(box)

    with user.answering(reply):
        recover(user.window)
    assert len(user.session.points) == count
    assert (folder / "old.fitscene").exists() == (answer == "Leave it")


def test_a_start_clears_drafts_from_the_folder_last_saved_in(user, tmp_path):
    save_as(user, tmp_path / "mine")
    (tmp_path / ".fit-explorer-0123.part").touch()
    (tmp_path / "download.part").touch()
    recover(user.window)
    assert [path.name for path in tmp_path.glob("*.part")] == ["download.part"]


def test_the_most_points_with_three_different_ghosts_can_be_saved(user, tmp_path):
    user.load(generate("line", limits.POINTS), panels=())
    user.keys("G", "J", "G", "J", "G", "J", "Ctrl+K", "J")
    assert user.session.document.points_held == limits.DOCUMENT_POINTS
    user.keys("Ctrl+K")
    document = user.session.document
    user.keys("J")
    assert "1,000,000" in user.session.notice
    assert user.session.document == document
    save_as(user, path := tmp_path / "large.fitscene")
    steps = [step.scene.work for step in read(path).lesson.steps]
    assert steps == [step.scene.work for step in document.lesson.steps]


@pytest.mark.parametrize("key", ["Ctrl+5", "F5", "Ctrl+T", None])
def test_whatever_interrupts_a_held_slider_ends_its_gesture(user, key):
    user.load(generate("curve", 30))
    slider = user.control("degree").number.slider
    user.press(QPoint(slider.width() // 2, 5), slider)
    degree = user.session.scene.lab.degree
    assert degree > 1
    if key:
        user.keys(key)
    else:
        QApplication.sendEvent(user.window, QEvent(QEvent.Type.WindowDeactivate))
    assert not user.session.history.in_gesture
    tabs = user.window.top_bar.tabs
    assert tabs.tabText(tabs.currentIndex()) == user.session.scene.lab.title
    user.keys("Esc")
    assert user.session.scene.labs["regression"].degree == degree
    user.keys("Ctrl+Z")
    assert user.session.scene.labs["regression"].degree == 1


def test_changing_lab_while_an_arrow_key_is_held_keeps_the_nudge(user):
    user.load(TWO)
    user.keys("]")
    QTest.keyPress(user.canvas, Qt.Key.Key_Up)
    tabs = user.window.top_bar.tabs
    user.click(tabs.tabRect(1).center(), tabs)
    user.keys("Esc")
    assert user.session.points.xy[0, 1] > 2
    assert np.array_equal(user.session.points.xy[1], [2, 3])


def test_a_name_with_a_dot_gets_its_suffix_and_asks_before_replacing(user, tmp_path):
    user.load(TWO)
    save_as(user, tmp_path / "Lecture 3.2")
    user.keys("Ctrl+N")
    with user.answering(naming(tmp_path / "Lecture 3.2"), pressing("Cancel")):
        user.keys("Ctrl+Shift+S")
    assert read(tmp_path / "Lecture 3.2.fitscene").scene.points == TWO


@pytest.mark.parametrize(
    ("command", "typed", "written", "start"),
    [
        ("png", "slide.pdf", "slide.pdf", b"%PDF"),
        ("pdf", "slide.PNG", "slide.PNG", b"\x89PNG"),
        ("png", "slide.jpg", "slide.jpg.png", b"\x89PNG"),
        ("svg", "Figure 1.2", "Figure 1.2.svg", b"<?xml"),
    ],
)
def test_a_pictures_name_and_contents_agree(user, tmp_path, command, typed, written, start):
    user.load(TWO)
    with user.answering(naming(tmp_path / typed)):
        user.command(command)
    assert (tmp_path / written).read_bytes().startswith(start)


def test_quitting_closes_every_window_unless_one_is_kept(user, tmp_path):
    user.click((1, 1))
    user.window.open_new_window()
    user.window.open_new_window()
    with user.answering(pressing(Choice.Cancel)):
        user.keys("Ctrl+Q")
    assert Window.open_windows == [user.window]
