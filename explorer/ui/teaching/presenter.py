"""Presenter mode: the window fills a screen, with large text and no menus or docks."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from explorer.ui.session import Session
from explorer.ui.teaching.overlays import BlankScreen, Spotlight


class Presenter:
    def __init__(self, session: Session, window: QMainWindow) -> None:
        self._session = session
        self._window = window
        self.blank_screen = BlankScreen(window)
        self.spotlight = Spotlight(window)
        self._chosen_screen_name = ""  # a name, since the screen itself may be unplugged

        # How the window was before the presentation.
        self.saved_geometry = QByteArray()
        self._saved_size = window.size()
        self._saved_screen = window.screen()
        self._saved_state = window.windowState()
        self._open_docks: list[QDockWidget] = []

    @property
    def active(self) -> bool:
        return self._session.theme.large

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self.enter()

    def enter(self, screen: QScreen | None = None) -> None:
        """Present on this screen, or on the one last chosen, or on the window's own."""
        window = self._window
        if not self.active:
            self._save_window()
        if screen is not None:
            self._chosen_screen_name = screen.name()
        screen = self._screen_to_use()
        for widget in (window.menuBar(), *self._open_docks):
            widget.hide()
        self._session.set_theme(large=True)
        if screen is not window.screen():
            window.showNormal()
            window.move(screen.geometry().topLeft())
            window.windowHandle().setScreen(screen)
        window.showFullScreen()

    def leave(self) -> None:
        """Remove the overlays, and end the presentation if there is one."""
        self.blank_screen.hide()
        if self.spotlight.isVisible():
            self.spotlight.toggle()
        if self.active:
            self._session.set_theme(large=False)
            self._restore_window()

    def _screen_to_use(self) -> QScreen:
        own_screen = self._window.screen()
        for screen in own_screen.virtualSiblings():
            if screen.name() == self._chosen_screen_name:
                return screen
        return own_screen

    def _save_window(self) -> None:
        window = self._window
        self.saved_geometry = window.saveGeometry()
        self._saved_size = window.size()
        self._saved_screen = window.screen()
        self._saved_state = window.windowState()
        self._open_docks = [dock for dock in window.findChildren(QDockWidget) if dock.isVisible()]

    def _restore_window(self) -> None:
        window = self._window
        for widget in (window.menuBar(), *self._open_docks):
            widget.show()
        window.setWindowState(self._saved_state)
        if QGuiApplication.platformName().startswith("wayland"):
            _SizeRestorer(window, self._saved_size)
        elif window.screen() is not self._saved_screen:
            window.restoreGeometry(self.saved_geometry)


class _SizeRestorer(QObject):
    """Resizes a window once it has left full screen, and then deletes itself.

    On Wayland, the window would otherwise come back smaller by its own frame.
    """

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
