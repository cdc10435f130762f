"""Pictures, tables and scripts out of the window."""

import csv
import io
from xml.etree import ElementTree

import psutil
import pytest
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from explorer.core.points import Points
from explorer.samples import generate
from tests.ui.driver import naming

TWO = Points.of([(1, 2), (2, 3)])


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


def test_control_characters_in_any_text_leave_an_svg_valid(user, tmp_path):
    user.load(Points.of(TWO.xy, x_name="a\x01b\ufffe"))
    user.keys("Ctrl+Shift+L", "Ctrl+K")
    user.window.focusWidget().setPlainText("one\x0btwo\x08")
    with user.answering(naming(tmp_path / "page")):
        user.command("svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "page.svg").getroot().itertext()}
    assert {"one", "two", "ab"} <= texts
