"""What the canvas says about the fit: a message, a progress bar, and a button for a way forward."""

import time

from PySide6.QtCore import QObject, QRectF, QSizeF, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from explorer.core.report import Status
from explorer.ui.paint.message import Message, lay_out_message, paint_message, strip_height
from explorer.ui.session import Session
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import Button

_OVERDUE_SECONDS = 0.25  # a shorter wait is not mentioned, or the message would flicker
_OVERDUE_TIMER_MS = int(1100 * _OVERDUE_SECONDS)  # a tenth longer, since a timer may fire early
_PROGRESS_BAR_HEIGHT = 4
_OFFER_GAP = 18  # pixels, from the message's text to the button


class CanvasStatus(QObject):
    fit_overdue = Signal()  # the fit may now be late, so the status must be laid out again

    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._session = session
        self.message: Message | None = None
        self._progress_bar: QRectF | None = None
        self._waiting_since: float | None = None  # None while the picture is up to date
        self._overdue_timer = QTimer(self, singleShot=True, interval=_OVERDUE_TIMER_MS)
        self._overdue_timer.timeout.connect(self.fit_overdue)
        self.offer_button = Button("Offer", self._accept_offer, "A way forward.", "call")
        self.offer_button.setParent(canvas)
        self.offer_button.hide()

    def on_scene_changed(self) -> None:
        if self._waiting_since is None:
            self._waiting_since = time.monotonic()
        self._overdue_timer.start()

    def on_report_changed(self) -> None:
        """A finished fit ends the wait. If a newer scene is being fitted, another wait begins."""
        if self._session.report.progress == 1:
            self._waiting_since = None if self._session.scheduler.idle else time.monotonic()

    def strip_height(self, width: float, note_height: float) -> float:
        """Some lines are always kept free, so that the plot stays put as messages come and go."""
        session = self._session
        theme = session.theme
        if session.has_messages_in_title:
            return 0
        kept_free = strip_height("line" if theme.large else "two\nlines", width, theme)
        notice = strip_height(session.notice, width, theme)
        message = session.step.message(session.report)
        needed = strip_height(message, width - self._offer_width(), theme)
        if self._offer_width():
            needed = max(needed, self.offer_button.height())
        return max(kept_free - note_height, notice, needed, strip_height("line", width, theme))

    def _offer_width(self) -> int:
        """The room for the button. It has none in a lesson, which has its own way forward."""
        offer = self._session.report.offer
        if offer is None or self._session.step.controls is not None:
            return 0
        self.offer_button.setText(offer.title)
        self.offer_button.adjustSize()
        return self.offer_button.width() + _OFFER_GAP // 2

    def lay_out(self, plot_rect: QRectF, strip: QRectF, *, dragging: bool) -> None:
        session = self._session
        report = session.report
        overdue = self._check_overdue()
        text, status = self._choose_message(overdue=overdue)
        offer_width = self._offer_width() if text == report.message and not dragging else 0
        strip = strip.adjusted(0, 0, -offer_width, 0)
        self.message = lay_out_message(text, status, strip, session.theme) if text else None

        self._progress_bar = None
        if overdue and report.progress < 1:
            width = plot_rect.width() * report.progress
            self._progress_bar = QRectF(plot_rect.topLeft(), QSizeF(width, _PROGRESS_BAR_HEIGHT))

        if self.message and offer_width:
            self._show_offer(self.message.rect)
        else:
            self.offer_button.hide()

    def paint(self, painter: QPainter, theme: Theme) -> None:
        if self._progress_bar is not None:
            painter.fillRect(self._progress_bar, theme.colour("accent"))
        if self.message is not None:
            paint_message(painter, self.message, theme)

    def _check_overdue(self) -> bool:
        if self._session.scheduler.idle:  # such as after a change that needed no new fit
            self._waiting_since = None
        if self._waiting_since is None:
            return False
        return time.monotonic() - self._waiting_since > _OVERDUE_SECONDS

    def _choose_message(self, *, overdue: bool) -> tuple[str, Status]:
        """A notice comes first, then news of a slow fit, and then what the lab has to say."""
        session = self._session
        report = session.report
        if session.has_messages_in_title:
            return "", "ok"
        if session.notice:
            return session.notice, "ok"
        if overdue and report.progress < 1:
            return f"Provisional fit, {report.progress:.0%} done. You can keep editing.", "ok"
        if overdue:
            return "Fitting… The picture is out of date.", "ok"
        return session.step.message(report), report.status

    def _show_offer(self, message_rect: QRectF) -> None:
        button = self.offer_button
        top = round(message_rect.center().y() - button.height() / 2)
        button.move(round(message_rect.right()) + _OFFER_GAP, top)
        button.show()

    def _accept_offer(self) -> None:
        session = self._session
        scene = session.scene
        offer = session.report.offer
        if offer is None:
            return
        if offer.lab_name:
            scene = scene.in_lab(offer.lab_name).with_view(playhead=0, maximised="")
        if offer.settings:
            session.edit(scene.with_settings(offer.settings))
            return
        session.edit(scene.with_points(scene.lab.example()), reframes=True)
        if len(scene.points):
            session.notify("Undo brings your own points back.")
