"""A user at the window: real mouse and key events in, and a wait for the worker's answer."""

import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QProgressDialog

from explorer.document.lesson import Document
from explorer.document.scene import Scene
from explorer.ui.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def wait_for(condition, seconds=30):
    deadline, tick = time.monotonic() + seconds, QTimer(interval=20)
    tick.start()
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def type_into(edit, text):
    edit.setFocus()
    edit.selectAll()
    QTest.keyClicks(edit, text)
    QTest.keyClick(edit, Qt.Key.Key_Return)


def name_file(dialog, path):
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()


def naming(path):
    return lambda dialog: name_file(dialog, path)


def pressing(choice):
    """A reply to a message box: a standard button, or a button's text."""

    def press(box):
        if isinstance(choice, str):
            button = next(button for button in box.buttons() if button.text() == choice)
        else:
            button = box.button(choice)
        QTest.mouseClick(button, LEFT)

    return press


class Driver:
    def __init__(self, autosaves):
        self.window = Window(autosaves)
        self.session, self.canvas = self.window.session, self.window.plot_area.canvas
        self.faults = []
        self.session.scheduler.faulted.connect(self.faults.append)
        self.window.resize(1280, 720)
        self.window.show()
        self.settle()

    def close(self):
        self.dismiss()
        self.session.cancel()
        self.session.mark_saved()
        self.window.close()
        wait_for(lambda: True)
        assert not self.faults, self.faults[0]

    def settle(self):
        wait_for(lambda: self.session.scheduler.idle)
        wait_for(lambda: self.session.scheduler.idle)  # a new layout may have asked again

    def load(self, points=None, lab="regression", layers=(), panels=None, **settings):
        scene = Scene(lab_name=lab).with_settings(settings)
        scene = scene if points is None else scene.with_points(points)
        for layer in layers:
            scene = scene.with_layer(layer, True)
        self.session.load(Document(scene if panels is None else scene.with_panels(*panels)))
        self.settle()

    def value(self, key):
        return next(entry.value for entry in self.session.report.readouts if entry.key == key)

    def on_show(self):
        return {entry.key: entry.text for entry in self.window.readout_strip.readouts}

    def control(self, name):
        return self.window.sidebar.form.controls[name]

    def plot(self, key):
        return self.window.plot_area.plots[key]

    def pixel(self, at, plot=None):
        return QPointF(*(plot or self.canvas).frame.pixels(np.array(at, float))).toPoint()

    def handles(self, plot=None, role="mine"):
        found = (plot or self.canvas).figure_layout.handles
        return [QPointF(*at).toPoint() for at, handle in found if handle.role == role]

    def _place(self, at, widget):
        return at if isinstance(at, QPoint) else self.pixel(at, widget)

    def press(self, at, widget=None, button=LEFT, modifier=PLAIN):
        QTest.mousePress(widget or self.canvas, button, modifier, self._place(at, widget))
        self.settle()

    def move(self, at, widget=None):
        QTest.mouseMove(widget or self.canvas, self._place(at, widget))
        self.settle()

    def release(self, at, widget=None, button=LEFT):
        QTest.mouseRelease(widget or self.canvas, button, PLAIN, self._place(at, widget))
        self.settle()

    def drag(self, *way, widget=None, button=LEFT, modifier=PLAIN):
        way = [self._place(at, widget) for at in way]
        self.press(way[0], widget, button, modifier)
        for at in way[1:]:
            self.move(at, widget)
        self.release(way[-1], widget, button)

    def click(self, at, widget=None, button=LEFT):
        self.drag(at, widget=widget, button=button)

    def push(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def wheel(self, widget, at, notches):
        place, turn = QPointF(at), QPoint(0, 120 * notches)
        phase, none = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        QApplication.sendEvent(
            widget, QWheelEvent(place, place, QPoint(), turn, none, PLAIN, phase, False)
        )
        self.settle()

    def keys(self, *names):
        for name in names:
            if not self.window.isActiveWindow():
                self.window.activateWindow()
                wait_for(self.window.isActiveWindow)
            QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(name))
            self.settle()

    def command(self, name):
        self.window.menus.actions[name].trigger()
        self.settle()

    def dismiss(self):
        """Closes the messages on screen, and returns what they said."""
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        said = " ".join(box.text() + box.detailedText() for box in boxes)
        for box in boxes:
            box.reject()
        return said

    @contextmanager
    def answering(self, *replies):
        """Each reply is called with the next dialog that opens. All must be used."""
        waiting, timer, seen = list(replies), QTimer(interval=5), []

        def context():
            dialog = QApplication.activeModalWidget()
            if (
                dialog
                and waiting
                and not isinstance(dialog, QProgressDialog)
                and dialog not in seen
            ):
                seen.append(dialog)
                try:
                    waiting.pop(0)(dialog)
                except BaseException:
                    dialog.reject()
                    raise

        timer.timeout.connect(context)
        timer.start()
        yield
        timer.stop()
        assert not waiting, "a dialog never opened"
