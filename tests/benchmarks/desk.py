"""The real window, with a mouse and a stopwatch."""

import contextlib
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from explorer.core.view import CANVAS
from explorer.document.lesson import Document
from explorer.ui.app import application, keep_settings_in
from explorer.ui.window import Window
from tests.benchmarks.bare import SIZE

_PATIENCE = 90  # seconds
_LEFT, _PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Desk(QObject):
    def __init__(self, window):
        super().__init__()
        self.window, self.session, self.canvas = window, window.session, window.plot_area.canvas
        self.frames = 0  # the finished fits that the watched view has painted
        self._watched, self._painted, self._at = self.canvas, (None, None), QPoint()
        self._heartbeat = QTimer(self, interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._heartbeat.start()
        self.session.scheduler.faulted.connect(print)

    def load(self, scene, watched=CANVAS):
        self.session.set_tool_state(tool="add")
        self.session.load(Document(scene))
        self.watch(watched)

    def watch(self, view):
        self._watched.removeEventFilter(self)
        self._watched = self.window.plot_area.plots[view]
        self._watched.installEventFilter(self)

    def eventFilter(self, plot, event):
        if event.type() == QEvent.Type.Paint:
            scene, report = self.session.scene, self.session.report
            # Turning the camera needs no new report.
            new = report is not self._painted[1] or (
                self._painted[0].view.camera != scene.view.camera
            )
            self.frames += new and report.progress == 1
            self._painted = scene, report
        return False

    def is_current(self):
        """Whether the screen shows the scene as it is now, with the finished fit of that scene."""
        session, (scene, report) = self.session, self._painted
        return (
            scene is session.scene
            and report is session.report
            and report.progress == 1
            and bool(report.figures)
            and session.scheduler.answered is session.scheduler.requested
        )

    def wait(self, holds):
        deadline = time.perf_counter() + _PATIENCE
        while not holds():
            if time.perf_counter() > deadline:
                raise TimeoutError("The window never caught up.")
            application().processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        self.wait(lambda: time.perf_counter() >= end)

    def settle(self):
        """The worker has nothing left to do, not even a formula."""
        scheduler = self.session.scheduler
        self.wait(lambda: scheduler.idle and self.session.scene.lab.formula in scheduler.pictures)
        self.wait(self.is_current)

    def time(self, action):
        """Milliseconds from an action to its refitted frame."""
        began = time.perf_counter()
        action()
        self.wait(self.is_current)
        return 1000 * (time.perf_counter() - began)

    @contextlib.contextmanager
    def blocks(self):
        """Gives a list that gathers the milliseconds between turns of the event loop."""
        gaps, last = [], time.perf_counter()

        def beat():
            nonlocal last
            gaps.append(1000 * (time.perf_counter() - last))
            last = time.perf_counter()

        connection = self._heartbeat.timeout.connect(beat)
        yield gaps
        beat()
        QObject.disconnect(connection)

    # The events enter where the system's do, and Qt routes them to a widget.

    def _place(self, widget, pixel):
        self._at = widget.mapTo(self.window, QPoint(round(pixel[0]), round(pixel[1])))
        return self._at

    def press(self, widget, pixel):
        self.move(widget, pixel)
        QTest.mousePress(self.window.windowHandle(), _LEFT, _PLAIN, self._at)

    def move(self, widget, pixel):
        QTest.mouseMove(self.window.windowHandle(), self._place(widget, pixel))

    def release(self):
        QTest.mouseRelease(self.window.windowHandle(), _LEFT, _PLAIN, self._at)

    def wheel(self, widget, pixel, angle):
        at = QPointF(self._place(widget, pixel))
        QTest.wheelEvent(self.window.windowHandle(), at, QPoint(0, angle))

    def command(self, name):
        self.window.menus.actions[name].trigger()


@contextlib.contextmanager
def open_desk():
    application()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        keep_settings_in(Path(folder))
        window = Window(Path(folder))
        window.setGeometry(0, 0, *SIZE)
        window.show()
        try:
            yield Desk(window)
        finally:
            window.session.mark_saved()
            window.close()
