"""Autosave and recovery."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PySide6.QtTest import QTest

from explorer.core.points import Points
from explorer.files import scenes
from explorer.samples import generate
from explorer.ui.io.recovery import recover
from explorer.ui.window import Window
from explorer.ui.workers.client import WorkerClient
from tests.ui.driver import Driver, pressing, wait_for
from tests.ui.io.saving import autosaved, read, save_as

TWO = Points.of([(1, 2), (2, 3)])


_TWO_WINDOWS = """
import sys, pathlib
from explorer.ui.app import application, keep_settings_in
from tests.ui.driver import Driver, wait_for
application()
keep_settings_in(pathlib.Path(sys.argv[1]))
users = [Driver(pathlib.Path(sys.argv[1])) for _ in range(2)]
for count, user in enumerate(users, 1):
    for x in range(count):
        user.click((x, 1))
users[1].press((-3, -3))  # in the middle of an edit
wait_for(lambda: not any(user.window.autosave.timer.isActive() for user in users))
import os
print(os.getpid(), flush=True)
wait_for(lambda: False)
"""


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


@pytest.fixture
def autosave(user):
    user.load(generate("line", 30_000))
    user.session.edit(user.session.scene.with_settings({"degree": 2}))
    return user.window.autosave


def test_two_killed_windows_both_come_back_and_leave_no_process(user):
    folder = user.window.autosave.path.parent
    with subprocess.Popen(
        [sys.executable, "-c", _TWO_WINDOWS, folder], stdout=subprocess.PIPE
    ) as app:
        pid = int(app.stdout.readline())  # on Windows, app.pid may be a launcher's
        family = psutil.Process(app.pid).children(recursive=True)
        recover(user.window)
        assert not len(user.session.points), "a living window's work was taken"
        psutil.Process(pid).kill()

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(gone, family)))
    recover(user.window)
    assert sorted(len(window.session.points) for window in Window.open_windows) == [1, 2]
    assert all(window.session.unsaved for window in Window.open_windows)
    assert len(list(folder.glob("*.fitscene"))) == 2


def test_a_damaged_autosave_is_reported_once_and_kept(user):
    (folder := user.window.autosave.path.parent).mkdir()
    (folder / "old.fitscene").write_text('{"format": "fit-ex')
    recover(user.window)
    assert "old.damaged" in user.dismiss()
    recover(user.window)
    assert not user.dismiss()
    assert (folder / "old.damaged").exists()


def test_an_autosave_that_cannot_be_written_is_said(user):
    user.window.autosave.path.parent.write_text("a file where the folder should be")
    user.click((1, 1))
    assert not user.window.autosave.write()
    assert "Autosave" in user.session.notice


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
    edit = user.control("ridge").number_control.edit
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


def test_a_large_scene_is_autosaved_with_the_edits_made_meanwhile(user, autosave):
    autosave.timer.timeout.emit()
    assert not autosave.path.exists(), "the window wrote it itself"
    user.session.edit(user.session.scene.with_settings({"degree": 3}))
    wait_for(autosave.path.exists)
    wait_for(lambda: b'"degree": 3' in autosave.path.read_bytes()[:2000])
    assert scenes.decode(autosave.path.read_bytes()).work == user.session.document.work


def test_discarding_during_a_large_autosave_leaves_nothing(user, autosave):
    autosave.timer.timeout.emit()
    autosave.discard()
    assert not list(autosave.path.parent.iterdir())
    assert not user.session.notice
    assert all(link.process.processId() == 0 for link in autosave.findChildren(WorkerClient))


def test_a_large_autosave_that_fails_is_said(user, autosave):
    autosave.path.mkdir(parents=True)
    autosave.timer.timeout.emit()
    wait_for(lambda: "Autosave" in user.session.notice)
