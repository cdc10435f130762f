"""Presenter mode: the window fills a screen, with large text and no menus or docks."""

from PySide6.QtCore import QByteArray, QEvent, QObject, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget
from shiboken6 import isValid

from explorer.ui.session import Session
from explorer.ui.teaching import screens
from explorer.ui.teaching.dialog_keeper import DialogKeeper
from explorer.ui.teaching.ink.tools import InkTools
from explorer.ui.teaching.overlays import BlankScreen, Spotlight
from explorer.ui.teaching.speaker import SpeakerWindow
from explorer.ui.teaching.speaker_clock import Stopwatch

_SCREENS_SETTLE_MS = 300  # plugging one in brings several changes, one after another


class Presenter(QObject):
    changed = Signal()  # the ink or the screens, and so which commands apply

    def __init__(self, session: Session, window: QMainWindow) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self.ink = InkTools(session, window)
        self.ink.changed.connect(self.changed)
        self.blank_screen = BlankScreen(window)
        self.spotlight = Spotlight(window)
        for overlay in (self.spotlight, self.blank_screen):  # which stay above the ink
            self.ink.toggled.connect(overlay.raise_)
        self.stopwatch = Stopwatch()
        self.speaker_window: SpeakerWindow | None = None  # made when it is first wanted
        self.laptop: QRect | None = None  # while presenting, a screen that the room cannot see
        self._dialog_keeper = DialogKeeper(session, window)
        self._later_windows: list[QWidget] = []

        # How the window was before the presentation.
        self.saved_geometry = QByteArray()
        self._saved_size = window.size()
        self._has_moved = False  # to another screen since
        self._saved_state = window.windowState()
        self._open_docks: list[QDockWidget] = []

        self._screens_timer = QTimer(self, singleShot=True, interval=_SCREENS_SETTLE_MS)
        self._screens_timer.timeout.connect(self._follow_screens)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._on_screen_added)
        application.screenRemoved.connect(self._on_screens_changed)
        for screen in application.screens():
            self._on_screen_added(screen)
        window.installEventFilter(self)

    @property
    def active(self) -> bool:
        return self._session.theme.large

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self.enter()

    def enter(self, screen: QRect | None = None) -> None:
        """Present on this screen, and remember it. With none, on the likeliest projector."""
        if not self.active:
            self._save_window()
        if screen is not None:
            screens.remember_projector(screen)
        for widget in (self._window.menuBar(), *self._open_docks):
            widget.hide()
        self._session.set_theme(large=True)
        self.stopwatch.start()
        self._arrange_windows()

    def swap_screens(self) -> None:
        self.enter(self.laptop)

    def leave(self) -> None:
        """Remove the overlays, and end the presentation if there is one."""
        self.blank_screen.hide()
        self.ink.choose(None)
        if self.spotlight.isVisible():
            self.spotlight.toggle()
        if self.active:
            self.laptop = None
            self.stopwatch.pause()
            self._hide_speaker_window()
            self._session.set_theme(large=False)
            self._restore_window()
            self._window.activateWindow()
            self._release_windows()

    def show_other_window(self, window: QWidget) -> None:
        """Show it, but not to the room."""
        if self.laptop:
            screens.centre_on(window, self.laptop)
        elif self.active:
            self.show_afterwards(window)
            self._session.notify("The new window will open when you stop presenting.")
            return
        window.show()

    def show_afterwards(self, window: QWidget) -> None:
        """Keep a window hidden until the presentation ends."""
        window.hide()
        self._later_windows.append(window)

    def _release_windows(self) -> None:
        self._dialog_keeper.stop()
        while self._later_windows:
            if isValid(window := self._later_windows.pop(0)):  # Quit may have closed it
                window.show()

    # The speaker's window.

    @property
    def shows_speaker_window(self) -> bool:
        return self.speaker_window is not None and self.speaker_window.isVisible()

    def toggle_speaker_window(self) -> None:
        """With no laptop screen for it, it opens as an ordinary window, for a rehearsal."""
        if self.shows_speaker_window:
            self._hide_speaker_window()
        else:
            self._show_speaker_window()

    def _show_speaker_window(self) -> None:
        if self.speaker_window is None:
            self.speaker_window = SpeakerWindow(self._session, self._window, self.stopwatch)
            self._dialog_keeper.speaker_window = self.speaker_window
            self._window.destroyed.connect(self.speaker_window.deleteLater)
            for signal in (self.ink.changed, self.blank_screen.toggled, self.spotlight.toggled):
                signal.connect(self.speaker_window.update_soon)
        self.speaker_window.setWindowState(Qt.WindowState.WindowNoState)
        screens.centre_on(self.speaker_window, self.laptop or self._window.screen().geometry())
        if self.laptop:
            self.speaker_window.showMaximized()
        else:
            self.speaker_window.show()

    def _hide_speaker_window(self) -> None:
        if self.speaker_window:
            self.speaker_window.hide()

    # Screens.

    def _arrange_windows(self) -> None:
        projector = screens.find_projector(self._window)
        self.laptop = screens.find_laptop(projector)
        self._hide_speaker_window()
        self._has_moved |= screens.fill_screen(self._window, projector)
        if self.laptop:
            self._show_speaker_window()
        self._dialog_keeper.start(self.laptop)
        self._window.activateWindow()

    def _on_screen_added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._on_screens_changed)
        self._on_screens_changed()

    def _on_screens_changed(self) -> None:
        """The system may now move any window to the projector, so the private ones go at once."""
        if self.active:
            self.laptop = None
            self._hide_speaker_window()
            self._dialog_keeper.start(None)
            self._screens_timer.start()

    def _follow_screens(self) -> None:
        if self.active:
            self._arrange_windows()
            self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():  # the window has closed
            self._hide_speaker_window()
            self._release_windows()
        return False

    # The window before and after.

    def _save_window(self) -> None:
        window = self._window
        self.saved_geometry = window.saveGeometry()
        self._saved_size = window.size()
        self._has_moved = False
        self._saved_state = window.windowState()
        self._open_docks = [dock for dock in window.findChildren(QDockWidget) if dock.isVisible()]

    def _restore_window(self) -> None:
        window = self._window
        for widget in (window.menuBar(), *self._open_docks):
            widget.show()
        window.setWindowState(self._saved_state)
        if QGuiApplication.platformName().startswith("wayland"):
            _SizeRestorer(window, self._saved_size)
        elif self._has_moved:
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
