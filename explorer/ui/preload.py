"""Importing, in pauses after launch, what the first frame does not need but a first use would."""

from importlib import import_module

from PySide6.QtCore import QTimer
from PySide6.QtGui import QCursor

from explorer.ui.session import Session

# One is imported in each pause, so a slow one comes after those that it needs.
MODULES = (
    "numpy.ma",  # by np.unique
    "ziafont",
    "latex2mathml.converter",
    "ziamath",
    "explorer.files.tables",
    "explorer.ui.dialogs.import_table",
    "explorer.ui.teaching.editor",
)
_PAUSE_MS = 150


class Preloader(QTimer):
    """It waits for the fit to end and for the mouse to rest, so that nobody feels it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, interval=_PAUSE_MS)
        self._session = session
        self._waiting = list(MODULES)
        self._mouse_position = QCursor.pos()
        self.timeout.connect(self._import_next)

    def _import_next(self) -> None:
        has_moved = QCursor.pos() != self._mouse_position
        self._mouse_position = QCursor.pos()
        if has_moved or self._session.history.in_gesture or not self._session.report_is_current:
            return
        import_module(self._waiting.pop(0))
        if not self._waiting:
            self.stop()
