"""A user at the window: real mouse and key events in, and a wait for the worker's answer."""

import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeySequence,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QProgressDialog

from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.ui.window import Window

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    wake_up = QTimer(interval=20)  # so that the wait for events always ends
    wake_up.start()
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
    """A reply to a file dialog."""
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
    """A position is either a QPoint in a widget's pixels, or a pair in the plot's own units."""

    def __init__(self, autosaves):
        self.window = Window(autosaves)
        self.session = self.window.session
        self.canvas = self.window.plot_area.canvas
        self.faults = []
        self.session.scheduler.faulted.connect(self.faults.append)
        self.window.resize(1280, 720)
        self.window.show()
        # Keys act on the view under the pointer, which an earlier test may have left anywhere.
        QTest.mouseMove(self.window, QPoint(1, 1))
        QTest.mouseMove(self.window.windowHandle(), QPoint(1, 1))
        self.settle()

    def close(self):
        self.dismiss()
        self.session.cancel()
        self.session.mark_saved()
        self.window.close()
        wait_for(lambda: True)  # lets Qt delete the window
        assert not self.faults, self.faults[0]

    def settle(self):
        wait_for(lambda: self.session.transition.frame is None)
        wait_for(lambda: self.session.scheduler.idle)
        wait_for(lambda: self.session.scheduler.idle)  # a new layout may have asked again

    def load(self, points=None, lab="regression", layers=(), panels=None, **settings):
        scene = Scene(lab_name=lab).with_settings(settings)
        if points is not None:
            scene = scene.with_points(points)
        for layer in layers:
            scene = scene.with_layer(layer, True)
        if panels is not None:
            scene = scene.with_panels(*panels)
        self.session.load(Document(scene))
        self.settle()

    def value(self, key):
        return next(entry.value for entry in self.session.report.readouts if entry.key == key)

    def on_show(self):
        return {entry.key: entry.text for entry in self.window.readout_strip.readouts}

    def control(self, name):
        return (self.window.footer.strip or self.window.sidebar.form).controls[name]

    def plot(self, key):
        return self.window.plot_area.plots[key]

    def pixel(self, position, plot=None):
        return QPointF(*(plot or self.canvas).transform.pixels(np.array(position, float))).toPoint()

    def handles(self, plot=None, role="mine"):
        handles = (plot or self.canvas).figure_layout.handles
        return [QPointF(*pixel).toPoint() for pixel, handle in handles if handle.role == role]

    def _to_pixel(self, position, widget):
        return position if isinstance(position, QPoint) else self.pixel(position, widget)

    def press(self, position, widget=None, button=LEFT, modifier=PLAIN):
        QTest.mousePress(widget or self.canvas, button, modifier, self._to_pixel(position, widget))
        self.settle()

    def move(self, position, widget=None):
        QTest.mouseMove(widget or self.canvas, self._to_pixel(position, widget))
        self.settle()

    def release(self, position, widget=None, button=LEFT):
        QTest.mouseRelease(widget or self.canvas, button, PLAIN, self._to_pixel(position, widget))
        self.settle()

    def drag(self, *path, widget=None, button=LEFT, modifier=PLAIN):
        path = [self._to_pixel(position, widget) for position in path]
        self.press(path[0], widget, button, modifier)
        for position in path[1:]:
            self.move(position, widget)
        self.release(path[-1], widget, button)

    def click(self, position, widget=None, button=LEFT):
        self.drag(position, widget=widget, button=button)

    def double_click(self, position, widget=None):
        """In the order that a system sends it: a click, and then a second press of its own kind."""
        self.click(position, widget)
        QTest.mouseDClick(widget or self.canvas, LEFT, PLAIN, self._to_pixel(position, widget))
        self.release(position, widget)

    def right_click(self, position, widget=None):
        """With the request for a menu that a system adds. Returns the menu that opens, if any."""
        widget = widget or self.canvas
        pixel = self._to_pixel(position, widget)
        self.click(pixel, widget, RIGHT)
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, pixel, widget.mapToGlobal(pixel)))
        return QApplication.activePopupWidget()

    def choose(self, menu, title):
        action = next(action for action in menu.actions() if action.text().startswith(title))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def push(self, button):
        assert button.isVisible()
        QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))
        self.settle()

    def wheel(self, widget, position, notches):
        angle = QPoint(0, 120 * notches)
        self._send_wheel(widget, position, QPoint(), angle, Qt.ScrollPhase.NoScrollPhase)

    def scroll(self, widget, position, pixels):
        """Two fingers on a trackpad."""
        self._send_wheel(widget, position, pixels, pixels * 2, Qt.ScrollPhase.ScrollUpdate)

    def _send_wheel(self, widget, position, pixels, angle, phase):
        point = QPointF(position)
        buttons = Qt.MouseButton.NoButton
        inverted = False
        event = QWheelEvent(point, point, pixels, angle, buttons, PLAIN, phase, inverted)
        QApplication.sendEvent(widget, event)
        self.settle()

    def pinch(self, widget, position, growth):
        point = QPointF(position)
        kind = Qt.NativeGestureType.ZoomNativeGesture
        device = QPointingDevice.primaryPointingDevice()
        event = QNativeGestureEvent(kind, device, 2, point, point, point, growth, QPointF())
        QApplication.sendEvent(widget, event)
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
        """Closes the messages on screen, and returns their text."""
        boxes = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        text = " ".join(box.text() + box.detailedText() for box in boxes)
        for box in boxes:
            box.reject()
        return text

    @contextmanager
    def answering(self, *replies):
        """Each reply is called with the next dialog that opens. All must be used."""
        waiting = list(replies)
        answered = []

        def answer():
            dialog = QApplication.activeModalWidget()
            if not dialog or isinstance(dialog, QProgressDialog):
                return
            if waiting and dialog not in answered:
                answered.append(dialog)
                try:
                    waiting.pop(0)(dialog)
                except BaseException:
                    dialog.reject()
                    raise

        timer = QTimer(interval=5, timeout=answer)
        timer.start()
        try:
            yield
        finally:
            timer.stop()
        assert not waiting, "a dialog never opened"
