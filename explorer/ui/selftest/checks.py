"""The self-test's checks. Each goes on from the last, and returns what it has shown to work."""

import ast
import gzip
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QMessageBox,
)

from explorer.document.scene import Scene
from explorer.ui.dialogs.about import AboutDialog
from explorer.ui.dialogs.import_table import ImportDialog
from explorer.ui.panels.formula import Formula
from explorer.ui.selftest.driver import CheckFailed, Driver
from explorer.ui.session import Session
from explorer.ui.teaching.browser import LessonBrowser

_MIN_CONTRAST = 100  # of 255 grey levels, in an image that is not blank
_MAX_PAGE_TURNS = 100  # far more than a lesson needs
_LEFT_BUTTON = Qt.MouseButton.LeftButton
# Where to click, as shares of the canvas's width and height from its top left.
_CLICKS = [(0.2, 0.7), (0.35, 0.65), (0.5, 0.45), (0.65, 0.5), (0.8, 0.3)]
_DRAG_OFFSETS = [QPoint(0, 40), QPoint(0, 80), QPoint(0, 120)]  # in pixels, downwards


def all_checks(folder: Path) -> list[Callable[[Driver], str]]:
    return [
        _check_adding_points,
        _check_dragging,
        _check_formula,
        partial(_check_export, folder=folder),
        _check_python_script,
        _check_lift,
        _check_lesson,
        partial(_check_matlab_file, folder=folder),
        _check_about,
    ]


def _check_adding_points(driver: Driver) -> str:
    session = driver.session
    driver.wait_for("the window", driver.window.windowHandle().isExposed)
    for click in _CLICKS:
        QTest.mouseClick(driver.canvas, _LEFT_BUTTON, pos=driver.canvas_pixel(*click))
    driver.wait_for("a point for each click", lambda: len(session.points) == len(_CLICKS))
    driver.wait_for("the least-squares line", lambda: _fit_matches_numpy(session))
    return f"{len(_CLICKS)} clicks add points, and the worker fits them"


def _check_dragging(driver: Driver) -> str:
    session = driver.session
    start = driver.canvas_pixel(*_CLICKS[-1])
    start_y = session.points.xy[-1, 1]
    QTest.mousePress(driver.canvas, _LEFT_BUTTON, pos=start)
    for offset in _DRAG_OFFSETS:
        QTest.mouseMove(driver.canvas, start + offset)
    driver.wait_for("the point to move", lambda: session.points.xy[-1, 1] < start_y)
    driver.wait_for("a refit during the drag", lambda: _fit_matches_numpy(session))
    QTest.mouseRelease(driver.canvas, _LEFT_BUTTON, pos=start + _DRAG_OFFSETS[-1])
    return "a drag refits before the button is released"


def _check_formula(driver: Driver) -> str:
    def formula_is_painted() -> bool:
        formulas = driver.window.findChildren(Formula)
        return any(formula.lines and _has_ink(formula.grab().toImage()) for formula in formulas)

    driver.wait_for("the formula", formula_is_painted)
    return "the formula is typeset"


def _check_export(driver: Driver, folder: Path) -> str:
    path = folder / "picture.png"
    driver.expect_file_dialog(folder, path.stem)
    driver.press_shortcut("png")
    driver.wait_for("the picture", lambda: _has_ink(QImage(str(path))))
    return f"a picture exports, {QImage(str(path)).width()} pixels wide"


def _check_python_script(driver: Driver) -> str:
    """The network's script is cut from the lab's source files, which a build could leave out."""
    session = driver.session
    clipboard = QApplication.clipboard()
    users_text = clipboard.text()
    scene = Scene(lab_name="network")
    session.edit(scene.with_points(scene.lab.example()))
    driver.wait_for("a network", lambda: session.scheduler.idle and session.report.readouts)
    clipboard.clear()
    try:
        driver.press_shortcut("python")
        driver.wait_for("the script", clipboard.text)
        script = clipboard.text()
    finally:
        clipboard.setText(users_text)
    if not any(isinstance(node, ast.FunctionDef) for node in ast.parse(script).body):
        raise CheckFailed("the network's script defines no function")
    return f"a network copies as Python, {len(script.splitlines())} lines long"


def _check_lift(driver: Driver) -> str:
    session = driver.session
    scene = replace(session.scene, lab_name="svm").with_settings({"kernel": "gaussian"})
    session.edit(scene.with_panels("lift"))
    driver.wait_for("the lift", lambda: session.scheduler.idle and "lift" in session.report.figures)
    is_3d = session.report.figures["lift"].volume is not None
    if not (is_3d and _has_ink(driver.window.plot_area.plots["lift"].grab().toImage())):
        raise CheckFailed("the lift is blank")
    return "a Gaussian SVM's lift is drawn in 3-D"


def _check_lesson(driver: Driver) -> str:
    def start_first_lesson(browser: LessonBrowser) -> None:
        QTest.keyClick(browser, Qt.Key.Key_Return)

    session = driver.session
    driver.expect_dialog(LessonBrowser, start_first_lesson)
    driver.expect_dialog(QMessageBox, _discard_points)
    driver.press_shortcut("lessons")
    lesson = session.document.lesson
    if lesson is None:
        raise CheckFailed("no lesson started")

    played = set()
    for _ in range(_MAX_PAGE_TURNS):
        if session.document.lesson is not lesson:
            break
        driver.wait_for("a step's fit", lambda: session.scheduler.idle and session.report.figures)
        played.add(session.document.step_index)
        driver.press_shortcut("next")
    if len(played) != len(lesson.steps):
        raise CheckFailed(f"only {len(played)} of the lesson's {len(lesson.steps)} steps played")
    return f"a lesson plays its {len(played)} steps"


def _check_matlab_file(driver: Driver, folder: Path) -> str:
    """Its readers are imported only when they are needed, so a build could leave them out."""
    import mat4py

    path = folder / "points.mat.gz"
    x, y = map(list, zip(*_CLICKS, strict=True))
    mat4py.savemat(str(folder / "points.mat"), {"X": x, "y": y})
    path.write_bytes(gzip.compress((folder / "points.mat").read_bytes()))
    driver.expect_file_dialog(folder, path.name)
    driver.expect_dialog(ImportDialog, lambda dialog: dialog.ok_button.click())
    driver.expect_dialog(QMessageBox, _discard_points)
    driver.press_shortcut("open")
    driver.wait_for("the file's points", lambda: np.array_equal(driver.session.points.xy, _CLICKS))
    return "a compressed MATLAB file opens"


def _discard_points(box: QMessageBox) -> None:
    QTest.mouseClick(box.button(QMessageBox.StandardButton.Discard), _LEFT_BUTTON)


def _check_about(driver: Driver) -> str:
    titles: list[str] = []

    def read_titles(dialog: AboutDialog) -> None:
        title_list = dialog.title_list
        titles.extend(title_list.item(row).text() for row in range(title_list.count()))
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    driver.expect_dialog(AboutDialog, read_titles)
    driver.window.menus.actions["about"].trigger()
    driver.wait_for("the licences", lambda: "Qt" in titles and "numpy" in titles)
    driver.wait_for("the icon", lambda: _has_ink(QApplication.windowIcon().pixmap(32).toImage()))
    return f"the icon draws, and About lists {len(titles)} credits and licences"


def _fit_matches_numpy(session: Session) -> bool:
    """Whether the weights on show are those of the least-squares line through the points."""
    for readout in session.report.readouts:
        if readout.key == "weights":
            x, y = session.points.xy.T
            slope, intercept = np.polyfit(x, y, deg=1)
            return np.allclose(readout.value, [intercept, slope])
    return False


def _has_ink(image: QImage) -> bool:
    """Whether anything is drawn on it."""
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    if grey.isNull():
        return False
    padded_rows = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)
    pixels = padded_rows[:, : grey.width()]
    return bool(np.ptp(pixels) > _MIN_CONTRAST)
