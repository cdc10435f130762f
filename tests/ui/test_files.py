import csv
import io
import subprocess
import sys

import numpy as np
import psutil
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, QSettings, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QProgressDialog

from explorer.core.points import Points
from explorer.files import scenes
from explorer.files.origin import Origin
from explorer.samples import generate
from explorer.ui.dialogs.errors import report_fault
from explorer.ui.io.documents import recent_files
from explorer.ui.io.recovery import recover
from explorer.ui.window import Window
from tests.ui.driver import LEFT, PLAIN, naming, pressing, wait_for

TWO = Points.of([(1, 2), (2, 3)])
Choice = QMessageBox.StandardButton


def test_a_saved_scene_reopens_whole_with_the_same_numbers(user, tmp_path):
    user.load(generate("line", 20), "descent", layers=["fan"], method="sgd", seed=7)
    user.keys("G", "J", ",", "+")
    document, numbers = user.session.document, user.on_show()
    with user.answering(naming(tmp_path / "mine")):
        user.keys("Ctrl+S")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    assert not len(user.session.points)
    with user.answering(naming(tmp_path / "mine.fitscene")):
        user.keys("Ctrl+O")
    assert user.session.document.work == document.work
    assert (user.session.scene.bounds, user.session.scene.layers) == (
        document.scene.bounds,
        document.scene.layers,
    )
    assert user.on_show() == numbers
    assert recent_files() == [tmp_path / "mine.fitscene"]


def test_saving_never_overwrites_a_file_with_some_other_document(user, tmp_path):
    files = user.window.documents
    files.open("intercept")
    files.save_to(homework := tmp_path / "homework.fitscene")
    saved, title = homework.read_bytes(), user.session.document.lesson.title
    while user.session.document.lesson.title == title:
        user.keys("PgDown")
    with user.answering(lambda dialog: dialog.reject()):
        user.keys("Ctrl+S")
    (tmp_path / "table.csv").write_text("1,2\n3,5\n")
    with user.answering(lambda dialog: dialog.accept(), lambda dialog: dialog.reject()):
        files.open(tmp_path / "table.csv")
        user.keys("Ctrl+S")
    assert homework.read_bytes() == saved


@pytest.mark.parametrize("leave", ["new", "close", "lesson", "open"])
def test_nothing_discards_edits_without_asking(user, tmp_path, leave):
    (other := tmp_path / "other.fitscene").write_bytes(scenes.encode(user.session.document))
    user.click((1, 1))
    source = {"lesson": "my-line", "open": other}.get(leave)
    with user.answering(pressing(Choice.Cancel)):
        user.window.documents.open(source) if source else user.command(leave)
    assert user.window.isVisible()
    assert len(user.session.points) == 1


def test_a_failed_save_keeps_the_window_and_the_work(user, tmp_path):
    user.click((1, 1))
    user.session.origin = Origin(path=str(tmp_path / "gone" / "scene.fitscene"))
    with user.answering(pressing(Choice.Save)):
        user.command("close")
    assert "No such file" in user.dismiss()
    assert user.window.isVisible()
    assert user.session.unsaved


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)), "not a workbook, nor text"),
        (b'{"format": "fit-explorer scene", "version": 99}', "newer"),
        (b'{"format": "fit-explorer scene", "vers', "cut short"),
    ],
)
def test_a_bad_file_is_named_and_the_scene_is_untouched(user, tmp_path, content, cause):
    user.load(TWO)
    (tmp_path / "bad").write_bytes(content)
    user.window.documents.open(tmp_path / "bad")
    assert cause in user.dismiss()
    assert user.session.points == TWO


def test_a_dropped_table_with_lopsided_columns_turns_scaling_on(user, tmp_path):
    (path := tmp_path / "pay.csv").write_text(
        "age,pay,kind\n25,30000,no\n40,90000,yes\n31,52000,no\n"
    )
    user.load(lab="svm")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path)])
    with user.answering(lambda dialog: dialog.accept()):
        user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, LEFT, PLAIN))
        wait_for(lambda: len(user.session.points))
    user.settle()
    assert user.session.points.class_names == ("no", "yes")
    assert user.control("scale").box.isChecked()
    assert "Scale" in user.session.notice


def test_a_pasted_table_is_one_undo_away_from_the_old_points(user):
    user.load(TWO)
    QApplication.clipboard().setText("t\tv\n0\t1\n1\t3\n2\t5\n")
    with user.answering(lambda dialog: dialog.accept()):
        user.keys("Ctrl+V")
    assert user.on_show()["fitted"] == "1 + 2x"
    user.keys("Ctrl+Z")
    assert user.session.points == TWO


def test_pictures_tables_and_scripts_come_out(user, tmp_path):
    user.load(TWO, "descent", intercept=False, loss="sum", step=0.05, steps=3)
    for name in ("png", "svg", "pdf", "points", "predictions", "iterates"):
        with user.answering(naming(tmp_path / name)):
            user.command(name)
    with user.answering(lambda dialog: dialog.accept(), naming(tmp_path / "walk")):
        user.command("gif")
    with Image.open(tmp_path / "png.png") as slide, Image.open(tmp_path / "walk.gif") as walk:
        assert (slide.size, walk.n_frames) == ((1920, 1080), 4)
    assert b"<svg" in (tmp_path / "svg.svg").read_bytes()
    assert (tmp_path / "pdf.pdf").read_bytes().startswith(b"%PDF")

    def column(name, key):
        rows = csv.DictReader(io.StringIO((tmp_path / name).read_text("utf-8-sig")))
        return [float(row[key]) for row in rows]

    assert column("points.csv", "y") == [2, 3]
    assert column("predictions.csv", "predicted") == pytest.approx([1.4, 2.8])
    assert column("iterates.csv", "w1") == pytest.approx([0, 0.8, 1.2, 1.4])
    user.keys("Ctrl+Shift+C")
    exec(QApplication.clipboard().text(), found := {})
    assert found["weights"] == pytest.approx([1.4])
    user.keys("Ctrl+C")
    assert QApplication.clipboard().image().width() == 1920


def test_a_cancelled_animation_writes_nothing_and_leaves_no_process(user, tmp_path):
    user.load(generate("moons", 3000), "svm", kernel="gaussian")
    children, watch = len(psutil.Process().children()), QTimer(interval=5)

    def cancel():
        dialog = user.window.findChild(QProgressDialog)
        if dialog and dialog.value() > 0:
            dialog.close()

    watch.timeout.connect(cancel)
    watch.start()
    with user.answering(lambda dialog: dialog.accept(), naming(tmp_path / "sweep")):
        user.command("gif")
    watch.stop()
    assert not (tmp_path / "sweep.gif").exists()
    assert len(psutil.Process().children()) == children


def test_the_window_recovers_when_its_worker_is_killed_mid_fit(user):
    user.load(TWO)
    scene = user.session.scene
    user.session.edit(scene.with_points(points := generate("line", 50_000)))
    psutil.Process(user.session.scheduler.client.process.processId()).kill()
    user.settle()
    assert user.value("weights") == pytest.approx(np.polyfit(*points.xy.T, 1)[::-1])


def test_a_slow_fit_comes_in_provisional_reports_and_ends_at_the_optimum(user):
    progress = []
    user.session.report_changed.connect(lambda: progress.append(user.session.report.progress))
    user.load(generate("moons", 6000, noise=0.9), "svm", kernel="gaussian", sigma2=0.02, c=10)
    assert min(progress) < 1 == progress[-1]
    assert user.value("gap") < 1e-6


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


def test_an_unexpected_error_is_shown_once_with_its_details(user):
    user.load(TWO)
    for _ in range(3):
        report_fault(user.window, "ZeroDivisionError: here")
    assert user.dismiss().count("ZeroDivisionError") == 1
    assert user.session.points == TWO


def test_two_coordinates_and_a_class_open_in_a_classifier_from_any_lab(user):
    QApplication.clipboard().setText("a,b,y\n0.5,1.5,0\n1.5,2.5,1\n0.1,0.2,0\n2.2,3.1,1\n")
    with user.answering(lambda dialog: dialog.accept()):
        user.keys("Ctrl+V")
    assert (user.session.scene.lab_name, user.value("accuracy")) == ("svm", 1)
