"""The lesson's title. A notice or a warning takes its place, so that no view has to make room."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.report import Status
from explorer.document.captions import escaped
from explorer.ui.paint.message import is_warning
from explorer.ui.paint.plain_text import draw_text, draw_text_background, elided
from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.session import Session
from explorer.ui.teaching.fitted_text import indent
from explorer.ui.widgets.basic import tooltip

_SMALLEST_TEXT = 10  # pixels
_OUTCOMES: tuple[Status, ...] = ("diverged", "separable", "unconverged")


class TitleLine(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.title = ""
        self.message = ""
        self._is_warning = False
        self.setAccessibleName("Lesson")
        for signal in (session.scene_settled, session.report_changed, session.overlay_changed):
            signal.connect(self._update_contents)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        left = indent(theme)
        with QPainter(self) as painter:
            if not self.message:
                title = elided(self.title, theme.text_size, self.width() - left, bold=True)
                anchor = (left, self.height() / 2)
                draw_text(painter, title, anchor, theme.colour("muted"), theme.text_size, bold=True)
                return
            text = self._fitted_message()
            box = QRectF(0, 0, text.width + 2 * left, self.height()).adjusted(1, 1, -1, -1)
            outline = theme.colour("hinge" if self._is_warning else "edge")
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_text_background(painter, box, theme.colour("chrome"), outline)
            text.paint(painter, QPointF(left, max(round((self.height() - text.height) / 2), 0)))

    def _fitted_message(self) -> RichText:
        theme = self._session.theme
        width = max(self.width() - 2 * indent(theme), theme.text_size)
        for size in range(theme.text_size, _SMALLEST_TEXT - 1, -1):
            text = rich_text(escaped(self.message), TextStyle(size), width, theme)
            if text.height <= self.height():
                break
        return text

    def _update_contents(self) -> None:
        session = self._session
        title = session.document.lesson_title
        message = ""
        if session.has_messages_in_title:
            message = session.notice or self._message_of_fit()
        if (title, message) != (self.title, self.message):
            self.title = title
            self.message = message
            self._is_warning = not session.notice and is_warning(session.report.status)
            self.setAccessibleDescription(message or title)
            self.setToolTip(tooltip(message) if message else "")
            self.update()

    def _message_of_fit(self) -> str:
        """Where the fit's fate is the step's subject, the step's own words tell it."""
        session = self._session
        is_intended = session.answer_hidden or session.scene.has_work_of(session.step.scene)
        if session.is_arriving or (is_intended and session.report.status in _OUTCOMES):
            return ""
        return session.step.message(session.report)
