"""Presenter mode: full screen and large, with a blank screen and a spotlight on request."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QCursor,
    QGuiApplication,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QScreen,
)
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from explorer.ui.session import Session

_SPOT = 0.13  # the spotlight's radius, as a share of the window's height


class Overlay(QWidget):
    """It lies over the whole window."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def toggle(self) -> None:
        self.setGeometry(self.window().rect())
        self.setVisible(self.isHidden())
        self.raise_()


class BlankScreen(Overlay):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Spotlight(Overlay):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.spot, self._timer = QPointF(), QTimer(self, interval=16)
        self._timer.timeout.connect(self._follow)

    def toggle(self) -> None:
        super().toggle()
        self._timer.stop() if self.isHidden() else self._timer.start()

    def _follow(self) -> None:
        if (spot := QPointF(self.mapFromGlobal(QCursor.pos()))) != self.spot:
            self.spot = spot
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shade = QPainterPath()
        shade.addRect(self.rect())
        shade.addEllipse(self.spot, _SPOT * self.height(), _SPOT * self.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(shade, QColor(0, 0, 0, 130))


class _SizeRestorer(QObject):
    """On Wayland, a window that leaves full screen comes back smaller by its own frame."""

    def __init__(self, window: QWidget, size: QSize) -> None:
        super().__init__(window)
        self._window = window
        self._size = size
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Only the compositor's own resize counts: an earlier request would be overruled by it.
        if event.type() == QEvent.Type.Resize and event.spontaneous():
            self._window.removeEventFilter(self)
            QTimer.singleShot(0, self, self._restore)
        return False

    def _restore(self) -> None:
        if self._window.windowState() == Qt.WindowState.WindowNoState:
            self._window.resize(self._size)
        self.deleteLater()


class Presenter:
    def __init__(self, session: Session, window: QMainWindow) -> None:
        self._session, self._window = session, window
        self.blank, self.spotlight = BlankScreen(window), Spotlight(window)
        self.screen_name = ""
        self.desk_geometry = QByteArray()
        self._desk_size = window.size()
        self._desk_screen = window.screen()
        self._desk_state = window.windowState()
        self._docks: list[QDockWidget] = []

    @property
    def active(self) -> bool:
        return self._session.theme.large

    def toggle(self) -> None:
        self.leave() if self.active else self.enter()

    def enter(self, screen: QScreen | None = None) -> None:
        window = self._window
        if not self.active:
            self.desk_geometry = window.saveGeometry()
            self._desk_size = window.size()
            self._desk_screen = window.screen()
            self._desk_state = window.windowState()
            self._docks = [dock for dock in window.findChildren(QDockWidget) if dock.isVisible()]
        self.screen_name = screen.name() if screen else self.screen_name
        screens = window.screen().virtualSiblings()
        screen = next((s for s in screens if s.name() == self.screen_name), window.screen())
        for widget in (window.menuBar(), *self._docks):
            widget.hide()
        self._session.set_theme(large=True)
        if screen is not window.screen():
            window.showNormal()
            window.move(screen.geometry().topLeft())
            window.windowHandle().setScreen(screen)
        window.showFullScreen()

    def leave(self) -> None:
        self.blank.hide()
        if self.spotlight.isVisible():
            self.spotlight.toggle()
        if self.active:
            self._session.set_theme(large=False)
            for widget in (self._window.menuBar(), *self._docks):
                widget.show()
            self._window.setWindowState(self._desk_state)
            if QGuiApplication.platformName().startswith("wayland"):
                _SizeRestorer(self._window, self._desk_size)
            elif self._window.screen() is not self._desk_screen:
                self._window.restoreGeometry(self.desk_geometry)
