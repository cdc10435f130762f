"""Keeps dialogs off the projector, wherever in the app they are opened.

With a second screen they open there. With one, a warning waits for the end of the presentation, and
any other dialog is cancelled unless the speaker asks for it twice. Cancelling never loses work.
"""

from functools import partial

from PySide6.QtCore import QChildEvent, QDeadlineTimer, QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QProgressDialog, QWidget
from shiboken6 import isValid

from explorer.ui.dialogs.messages import WarningBox, dialog_watchers
from explorer.ui.session import Session
from explorer.ui.teaching.screens import centre_on
from explorer.ui.teaching.tiles import TileDialog
from explorer.ui.theme import Theme

_SECOND_TRY_MS = 7000  # as long as the notice shows
_FOLLOW_UP_MS = 1000  # one dialog may lead to another, as Open does to the import
_NOT_NATIVE = Qt.ApplicationAttribute.AA_DontUseNativeDialogs
_UNSEEN = Qt.WidgetAttribute.WA_DontShowOnScreen


class DialogKeeper(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._window = window
        self._laptop: QRect | None = None
        self.speaker_window: QWidget | None = None
        self._is_active = False
        self._was_not_native = False
        self._waiting: list[QDialog] = []
        self._allowed_until = QDeadlineTimer(0)

    def start(self, laptop: QRect | None) -> None:
        """Call it again whenever the screens change."""
        self._laptop = laptop
        if not self._is_active:
            self._is_active = True
            # The system would put its own file dialogs and message boxes over the window.
            self._was_not_native = QApplication.testAttribute(_NOT_NATIVE)
            QApplication.setAttribute(_NOT_NATIVE)
            self._window.installEventFilter(self)
            dialog_watchers.append(self)
        for dialog in self._window.findChildren(QDialog):
            dialog.installEventFilter(self)
            if dialog.isVisible():
                self._move_or_put_away(dialog)
        if laptop:
            self._show_waiting()

    def stop(self) -> None:
        if self._is_active:
            self._is_active = False
            self._window.removeEventFilter(self)
            dialog_watchers.remove(self)
            QApplication.setAttribute(_NOT_NATIVE, self._was_not_native)
            self._show_waiting()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Not a filter on the application, which crashes PySide as objects come and go."""
        # A dialog hears that it is being shown just before the system does.
        is_opening = event.type() == QEvent.Type.Show and not event.spontaneous()
        if isinstance(event, QChildEvent):
            if event.polished() and isinstance(dialog := event.child(), QDialog):
                dialog.installEventFilter(self)
        elif isinstance(watched, QDialog) and self._is_active and is_opening:
            self._on_opening(watched)
        return False

    def _on_opening(self, dialog: QDialog) -> None:
        if self._laptop:
            self._move_to_laptop(dialog, self._laptop)
        elif self.speaker_window and self.speaker_window.isVisible():
            return  # on the only screen, so this is a rehearsal
        elif isinstance(dialog, WarningBox):
            self._session.notify(f"{dialog.heading} Stop presenting to see the details.")
            _keep_unseen(dialog)
            QTimer.singleShot(0, dialog, partial(self._put_away, dialog))
        elif not self._belongs_to_presentation(dialog):
            return
        elif isinstance(dialog, TileDialog):
            dialog.cover(self._window)
        elif self._is_allowed(dialog):
            dialog.finished.connect(lambda: self._allowed_until.setRemainingTime(_FOLLOW_UP_MS))
        else:
            self._refuse(dialog)

    def _belongs_to_presentation(self, dialog: QDialog) -> bool:
        owner: QObject = dialog
        while (parent := owner.parent()) is not None:
            owner = parent
        return owner is self._window or owner is dialog

    def _is_allowed(self, dialog: QDialog) -> bool:
        others = (other for other in self._window.findChildren(QDialog) if other is not dialog)
        follows_on = any(other.isVisible() and not other.testAttribute(_UNSEEN) for other in others)
        return follows_on or not self._allowed_until.hasExpired()

    def _refuse(self, dialog: QDialog) -> None:
        _keep_unseen(dialog)
        QTimer.singleShot(0, dialog, partial(_cancel, dialog))
        self._allowed_until.setRemainingTime(_SECOND_TRY_MS)
        self._session.notify(
            "That needs a dialog, which the room would see. Do it again to open it anyway."
        )

    def _move_to_laptop(self, dialog: QDialog, laptop: QRect) -> None:
        if isinstance(dialog, WarningBox):  # it came unasked, so it must not stop the clicker
            _set_modality(dialog, Qt.WindowModality.NonModal)
            dialog.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            dialog.addActions([each for each in self._window.actions() if _turns_page(each)])
        elif dialog.isModal():  # on macOS, one that is modal to a window hangs from that window
            _set_modality(dialog, Qt.WindowModality.ApplicationModal)
        if not dialog.styleSheet():  # or it would inherit the projector's large text
            dialog.setStyleSheet(f"* {{ font-size: {Theme().text_size}px; }}")
        # Some systems ignore positions, and put a dialog over the window that it belongs to.
        speaker_window = self.speaker_window
        if speaker_window and speaker_window.isVisible() and dialog.parent() is self._window:
            dialog.windowHandle().setTransientParent(speaker_window.windowHandle())
        centre_on(dialog, laptop)

    def _move_or_put_away(self, dialog: QDialog) -> None:
        """For one that was open before the presentation began, or the screens changed."""
        if self._laptop:
            centre_on(dialog, self._laptop)
        elif dialog.isModal() and not isinstance(dialog, WarningBox):
            _cancel(dialog)
        else:
            self._put_away(dialog)

    def _put_away(self, dialog: QDialog) -> None:
        dialog.hide()
        dialog.setAttribute(_UNSEEN, False)
        self._waiting = [each for each in self._waiting if isValid(each)]
        if any(_is_same_warning(dialog, each) for each in self._waiting):
            dialog.deleteLater()
        else:
            self._waiting.append(dialog)

    def _show_waiting(self) -> None:
        waiting = self._waiting
        self._waiting = []
        for dialog in filter(isValid, waiting):
            dialog.show()


def _set_modality(dialog: QDialog, modality: Qt.WindowModality) -> None:
    """A message box's own method would remake its window, and its `exec` would never end."""
    QWidget.setWindowModality(dialog, modality)


def _keep_unseen(dialog: QDialog) -> None:
    # First, or Qt counts an unseen message box as modal for ever, and crashes once it is deleted.
    _set_modality(dialog, Qt.WindowModality.NonModal)
    dialog.setAttribute(_UNSEEN)


def _cancel(dialog: QDialog) -> None:
    if isinstance(dialog, QProgressDialog):
        dialog.close()  # which alone tells the work to stop
    else:
        dialog.reject()


def _is_same_warning(first: QDialog, second: QDialog) -> bool:
    are_warnings = isinstance(first, WarningBox) and isinstance(second, WarningBox)
    return are_warnings and first.property("text") == second.property("text")


def _turns_page(action: QObject) -> bool:
    return action.objectName() in ("next", "back")
