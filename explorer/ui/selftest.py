"""`fit-explorer --self-test`: use the real window through mouse and key events, and report."""

import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QProgressDialog

from explorer.ui.dialogs.about import About
from explorer.ui.panels.formula import Formula
from explorer.ui.teaching.browser import LessonBrowser
from explorer.ui.window import Window

_PATIENCE = 40  # seconds; a virus scanner can hold up a first start for long
_LEFT = Qt.MouseButton.LeftButton
_SPOTS = [(0.2, 0.7), (0.35, 0.65), (0.5, 0.45), (0.65, 0.5), (0.8, 0.3)]


class _Failed(Exception):
    pass


def _inked(image: QImage) -> bool:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    if grey.isNull():
        return False
    rows = np.frombuffer(grey.constBits(), np.uint8).reshape(grey.height(), -1)
    return bool(np.ptp(rows[:, : grey.width()]) > 100)


class _User:
    """Each check returns what it saw."""

    def __init__(self, window: Window, folder: Path) -> None:
        self.window, self.session, self.folder = window, window.session, folder
        self.canvas = window.plot_area.canvas
        self.faults: list[str] = []
        self.replies: dict[type, Callable[[Any], object]] = {}
        self.session.scheduler.faulted.connect(self.faults.append)
        # A dialog runs a loop of its own, so only a timer can answer it.
        self.watch = QTimer(window, interval=50)
        self.watch.timeout.connect(self._answer_dialog)
        self.watch.start()

    def _answer_dialog(self) -> None:
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, QProgressDialog):
            return
        if reply := self.replies.pop(type(dialog), None):
            reply(dialog)
        else:
            words = dialog.text() if isinstance(dialog, QMessageBox) else dialog.windowTitle()
            self.faults.append(f"an unexpected dialog: {words}")
            dialog.close()

    def wait(self, holds: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not self.faults and not holds():
            if time.monotonic() > deadline:
                raise _Failed(f"waited in vain for {what}")
            loop = QEventLoop()  # QTest.qWait would crash if a widget raised
            QTimer.singleShot(10, loop.quit)
            loop.exec()
        if self.faults:
            raise _Failed(self.faults[0])

    def press(self, command: str) -> None:
        self.window.activateWindow()
        self.wait(lambda: QApplication.activeWindow() is self.window, "the keyboard")
        keys: QKeySequence = self.window.menus.actions[command].shortcut()
        QTest.keySequence(self.window, keys)

    def _spot(self, across: float, down: float) -> QPoint:
        plot = self.canvas.frame.rect
        return QPoint(int(plot.x() + across * plot.width()), int(plot.y() + down * plot.height()))

    def _fit_is_right(self) -> bool:
        weights = [each.value for each in self.session.report.readouts if each.key == "weights"]
        x, y = self.session.points.xy.T
        return bool(weights) and np.allclose(weights[0], np.polyfit(x, y, 1)[::-1])

    def add_points(self) -> str:
        self.wait(self.window.windowHandle().isExposed, "the window")
        for spot in _SPOTS:
            QTest.mouseClick(self.canvas, _LEFT, pos=self._spot(*spot))
        self.wait(lambda: len(self.session.points) == len(_SPOTS), "a point for each click")
        self.wait(self._fit_is_right, "the least-squares line")
        return f"{len(_SPOTS)} clicks add points, and the worker fits them"

    def drag(self) -> str:
        before, start = self.session.points, self._spot(*_SPOTS[-1])
        QTest.mousePress(self.canvas, _LEFT, pos=start)
        for down in (40, 80, 120):
            QTest.mouseMove(self.canvas, start + QPoint(0, down))
        self.wait(lambda: self.session.points.xy[-1, 1] < before.xy[-1, 1], "the point to move")
        self.wait(self._fit_is_right, "a refit during the drag")
        QTest.mouseRelease(self.canvas, _LEFT, pos=start + QPoint(0, 120))
        return "a drag refits before the button is released"

    def see_formula(self) -> str:
        def drawn() -> bool:
            formulas = self.window.findChildren(Formula)
            return any(each.lines and _inked(each.grab().toImage()) for each in formulas)

        self.wait(drawn, "the formula")
        return "the formula is typeset"

    def export(self) -> str:
        def name_the_file(dialog: QFileDialog) -> None:
            dialog.setDirectory(str(self.folder))
            for box in dialog.findChildren(QLineEdit, "fileNameEdit"):
                box.selectAll()
                QTest.keyClicks(box, "picture")
                QTest.keyClick(box, Qt.Key.Key_Return)

        path = self.folder / "picture.png"
        self.replies[QFileDialog] = name_the_file
        self.press("png")
        self.wait(lambda: _inked(QImage(str(path))), "the picture")
        return f"a picture exports, {QImage(str(path)).width()} pixels wide"

    def play_lesson(self) -> str:
        session, discard = self.session, QMessageBox.StandardButton.Discard
        self.replies[LessonBrowser] = lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return)
        self.replies[QMessageBox] = lambda box: QTest.mouseClick(box.button(discard), _LEFT)
        self.press("lessons")
        if (lesson := session.document.lesson) is None:
            raise _Failed("no lesson started")
        seen = set()
        for _ in range(100):
            if session.document.lesson is not lesson:
                break
            self.wait(lambda: session.scheduler.idle and session.report.figures, "a step's fit")
            seen.add(session.document.step_index)
            self.press("next")
        if len(seen) != len(lesson.steps):
            raise _Failed(f"only {len(seen)} of the lesson's {len(lesson.steps)} steps played")
        return f"a lesson plays its {len(seen)} steps"

    def read_about(self) -> str:
        titles: list[str] = []

        def read(about: About) -> None:
            titles.extend(about.titles.item(row).text() for row in range(about.titles.count()))
            QTest.keyClick(about, Qt.Key.Key_Escape)

        self.replies[About] = read
        self.window.menus.actions["about"].trigger()
        self.wait(lambda: {"Qt", "numpy"} <= set(titles), "the licences")
        self.wait(lambda: _inked(QApplication.windowIcon().pixmap(32).toImage()), "the icon")
        return f"the icon draws, and About lists {len(titles)} credits and licences"


def run(window: Window) -> int:
    """The exit status."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        user = _User(window, Path(folder))
        hook = sys.excepthook
        sys.excepthook = lambda *error: user.faults.append(
            "".join(traceback.format_exception(*error))
        )
        checks = user.add_points, user.drag, user.see_formula, user.export, user.play_lesson
        try:
            for check in (*checks, user.read_about):
                print(f"ok  {check()}", flush=True)
        except _Failed as failure:
            print(f"FAILED: {failure}", flush=True)
            return 1
        finally:
            user.watch.stop()
            sys.excepthook = hook
    return 0
