"""The real window, with a mouse and a stopwatch."""

import contextlib
import gc
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from explorer.core.view import CANVAS
from explorer.document.document import Document
from explorer.ui.app import application, keep_settings_in
from explorer.ui.window import Window
from tests.benchmarks.bare_plot import WINDOW_SIZE
from tests.benchmarks.timing import ms_since

_TIMEOUT_SECONDS = 90
_LEFT = Qt.MouseButton.LeftButton
_NO_MODIFIER = Qt.KeyboardModifier.NoModifier


class TimedWindow(QObject):
    def __init__(self, window):
        super().__init__()
        self.window = window
        self.session = window.session
        self.canvas = window.plot_area.canvas
        self.frame_times = []  # when the watched view painted each finished fit
        self._watched = self.canvas
        self._painted_scene = None
        self._painted_report = None
        self._mouse_position = QPoint()
        self._heartbeat = QTimer(self, interval=4, timerType=Qt.TimerType.PreciseTimer)
        self._heartbeat.start()
        self.canvas.installEventFilter(self)
        self.session.scheduler.faulted.connect(print)

    def load(self, scene, watched=CANVAS):
        self.session.set_tool_state(tool="add")
        self.session.load(Document(scene))
        self.watch(watched)

    def watch(self, view):
        self._watched.removeEventFilter(self)
        self._watched = self.window.plot_area.plots[view]
        self._watched.installEventFilter(self)

    def stop_timing(self):
        """Leaves the window as a user has it."""
        self._heartbeat.stop()
        self._watched.removeEventFilter(self)

    def eventFilter(self, plot, event):
        if event.type() == QEvent.Type.Paint:
            self._on_paint(self.session.scene, self.session.report)
        return False

    def _on_paint(self, scene, report):
        # Turning the camera needs no new report.
        is_new = (
            report is not self._painted_report or scene.view.poses != self._painted_scene.view.poses
        )
        if is_new and report.progress == 1:
            self.frame_times.append(time.perf_counter())
        self._painted_scene = scene
        self._painted_report = report

    def is_current(self):
        """Whether the screen shows the scene as it is now, with the finished fit of that scene."""
        session = self.session
        return (
            self._painted_scene is session.scene
            and self._painted_report is session.report
            and session.report.progress == 1
            and bool(session.report.figures)
            and session.scheduler.answered is session.scheduler.requested
        )

    def wait_until(self, condition):
        deadline = time.perf_counter() + _TIMEOUT_SECONDS
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError("The window never caught up.")
            application().processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def wait_for_frame(self):
        self.wait_until(self.is_current)
        application().sendPostedEvents()  # the other views may be painted after the watched one

    def sleep(self, seconds):
        """The event loop keeps running."""
        end = time.perf_counter() + seconds
        self.wait_until(lambda: time.perf_counter() >= end)

    def settle(self):
        """Waits until neither process has anything left to do, not even a formula."""
        scheduler = self.session.scheduler
        self.wait_until(lambda: scheduler.idle and self.session.scene.formula in scheduler.pictures)
        self.wait_until(lambda: not self.window.preloader.isActive())
        self.wait_for_frame()

    def time_to_frame(self, action):
        """Milliseconds from an action to its refitted frame."""
        start = time.perf_counter()
        action()
        self.wait_for_frame()
        return ms_since(start)

    @contextlib.contextmanager
    def event_loop_gaps(self):
        """Gives a list that gathers the milliseconds between turns of the event loop."""
        gaps = []
        last_turn = time.perf_counter()

        def record_gap():
            nonlocal last_turn
            gaps.append(ms_since(last_turn))
            last_turn = time.perf_counter()

        connection = self._heartbeat.timeout.connect(record_gap)
        yield gaps
        record_gap()
        QObject.disconnect(connection)

    # The events enter where the system's do, and Qt routes them to a widget.

    def press(self, widget, pixel):
        self.move(widget, pixel)
        QTest.mousePress(self.window.windowHandle(), _LEFT, _NO_MODIFIER, self._mouse_position)

    def move(self, widget, pixel):
        self._mouse_position = self._in_window(widget, pixel)
        QTest.mouseMove(self.window.windowHandle(), self._mouse_position)

    def release(self):
        QTest.mouseRelease(self.window.windowHandle(), _LEFT, _NO_MODIFIER, self._mouse_position)

    def wheel(self, widget, pixel, angle):
        position = QPointF(self._in_window(widget, pixel))
        QTest.wheelEvent(self.window.windowHandle(), position, QPoint(0, angle))

    def command(self, name):
        self.window.menus.actions[name].trigger()

    def _in_window(self, widget, pixel):
        return widget.mapTo(self.window, QPoint(round(pixel[0]), round(pixel[1])))


@contextlib.contextmanager
def open_timed_window():
    application()
    gc.freeze()  # as the app does with its modules
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        keep_settings_in(Path(folder))
        window = Window(Path(folder))
        window.setGeometry(0, 0, *WINDOW_SIZE)
        window.show()
        try:
            yield TimedWindow(window)
        finally:
            window.session.mark_saved()
            window.close()
