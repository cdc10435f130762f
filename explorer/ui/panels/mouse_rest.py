"""While presenting, tools and buttons come when the mouse moves, and go when it rests."""

from PySide6.QtCore import QEvent, QObject, QPointF, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from explorer.ui.session import Session

_REST_MS = 2500


class MouseRest(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._is_presenting = False
        self._position = QPointF()  # on the screen
        self.timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self.timer.timeout.connect(self._on_rest)
        session.theme_changed.connect(self._on_theme_changed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A window that changes under a resting mouse gets move events too."""
        if isinstance(event, QMouseEvent):
            has_moved = event.globalPosition() != self._position
            self._position = event.globalPosition()
            if has_moved or event.type() != QEvent.Type.MouseMove:
                self.timer.start()
                self._session.show_tools(shown=True)
        return False

    def _on_theme_changed(self) -> None:
        is_presenting = self._session.theme.large
        handle = self._window.windowHandle()  # which sees the events of every widget in it
        if is_presenting == self._is_presenting or handle is None:
            return
        self._is_presenting = is_presenting
        if is_presenting:
            handle.installEventFilter(self)
            self.timer.start()
        else:
            handle.removeEventFilter(self)
            self.timer.stop()
            self._session.show_tools(shown=True)

    def _on_rest(self) -> None:
        """A button that the mouse rests on, or that has the keyboard, is about to be used."""
        widgets = (QApplication.widgetAt(self._position.toPoint()), self._window.focusWidget())
        is_in_use = any(isinstance(widget, QAbstractButton) for widget in widgets)
        if is_in_use or self._session.history.in_gesture or QApplication.activePopupWidget():
            self.timer.start()
        else:
            self._session.show_tools(shown=False)
