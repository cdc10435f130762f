"""Beside the views: a derivation, a line at a time, and the reasons that "Why?" unfolds."""

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QMoveEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.roles import Role
from explorer.ui.paint.plain_text import draw_text
from explorer.ui.paint.rich_text import TextStyle
from explorer.ui.session import Session
from explorer.ui.teaching.fitted_text import FittedText
from explorer.ui.teaching.step_words import sample_texts

WHY_WITHHELD = "The reasons come with the answer."

# Of the width that it shares with the views.
_MIN_WIDTH_SHARE = 0.24
_MAX_WIDTH_SHARE = 0.39
_WHY_WIDTH_SHARE = 0.32
_DERIVATION_SHARE = 0.6  # of the column's height at most, while the reasons are unfolded
_SMALLEST_SHARE = 0.6  # of the theme's text size
# In text sizes.
_NUMBER_WIDTH = 1.7
_NUMBER_RADIUS = 0.52
_NUMBER_SIZE = 0.62
_LINE_GAP = 0.9
_MARGIN = 0.4


class SideColumn(QWidget):
    """Every line has its place from the start, so nothing moves as they appear."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lines: list[FittedText] = []
        self.why = FittedText("Why", self, rule="frame", tinted=True)
        self.is_why_unfolded = False
        self._arranged_for: tuple[object, ...] = ()
        self._lines_shown = 0
        self._number_levels: list[float] = []
        self._wanted_width = 0
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        session.scene_settled.connect(self.update_contents)
        session.texts_changed.connect(self.update_contents)

    def toggle_why(self) -> None:
        self.is_why_unfolded = not self.is_why_unfolded
        self.update_contents()

    def update_contents(self) -> None:
        session = self._session
        step = session.step
        shows_why = self.is_why_unfolded and bool(step.why)
        room = (self._shared_width(), self.size())
        arranged_for = (step.derivation, shows_why, session.theme, room)
        if arranged_for != self._arranged_for:
            self._arranged_for = arranged_for
            self._arrange(shows_why=shows_why)
        self.setVisible(bool(step.derivation) or shows_why)

        shown = session.texts.derivation[: session.document.reveals]
        for index, line in enumerate(self.lines):
            line.set_text(shown[index] if index < len(shown) else "")
        if len(shown) != self._lines_shown:
            self._lines_shown = len(shown)
            self.update()
        why = WHY_WITHHELD if session.answer_hidden else session.texts.why
        self.why.set_text(f"Why? {why}" if shows_why and why else "")

    def sizeHint(self) -> QSize:
        return QSize(self._wanted_width, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.update_contents()

    def moveEvent(self, event: QMoveEvent) -> None:
        self.update_contents()  # the views beside it have changed their width

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self._session.theme.colour("paper"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, level in enumerate(self._number_levels, start=1):
                self._paint_number(painter, number, level)

    def _paint_number(self, painter: QPainter, number: int, level: float) -> None:
        """The newest line's is filled, and those of the lines to come are faint."""
        theme = self._session.theme
        size = theme.caption_size
        is_newest = number == self._lines_shown
        role: Role = "accent" if number <= self._lines_shown else "edge"
        radius = _NUMBER_RADIUS * size
        centre = QPointF(_NUMBER_WIDTH * size - radius, level)
        painter.setPen(theme.colour(role))
        painter.setBrush(theme.colour(role) if is_newest else Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius, radius)
        colour = theme.colour("paper" if is_newest else role)
        anchor = (centre.x(), level)
        digit_size = round(_NUMBER_SIZE * size)
        draw_text(painter, str(number), anchor, colour, digit_size, align="centre", bold=True)

    def _arrange(self, *, shows_why: bool) -> None:
        session = self._session
        theme = session.theme
        samples = [sample_texts(line, session)[0] for line in session.step.derivation]
        self._make_lines(len(samples))
        left = round(_NUMBER_WIDTH * theme.caption_size)
        margin = round(_MARGIN * theme.caption_size)
        self._wanted_width = self._width_for(samples, left, shows_why=shows_why)
        self.updateGeometry()
        width = self._wanted_width if self.isHidden() else min(self._wanted_width, self.width())

        room = self.height() - margin
        if shows_why:
            room = round(_DERIVATION_SHARE * room)
        heights, gap = self._fit_lines(samples, width - left, room)
        top = margin if shows_why else margin + (room - sum(heights) - gap * len(heights)) // 3
        self._number_levels = []
        for line, sample, height in zip(self.lines, samples, heights, strict=True):
            line.setGeometry(left, top, width - left, height)
            self._number_levels.append(top + line.first_line_level(sample))
            top += height + gap
        self.why.set_style(TextStyle(theme.text_size + 1), theme)
        self.why.setGeometry(margin, top, width - 2 * margin, max(self.height() - top - margin, 0))
        self.update()

    def _make_lines(self, count: int) -> None:
        while len(self.lines) > count:
            line = self.lines.pop()
            line.hide()
            line.deleteLater()
        while len(self.lines) < count:
            self.lines.append(FittedText(f"Line {len(self.lines) + 1}", self))
            self.lines[-1].show()

    def _shared_width(self) -> int:
        return (self.parentWidget() or self).width()

    def _width_for(self, samples: list[str], left: int, *, shows_why: bool) -> int:
        shared = self._shared_width()
        most = round(_MAX_WIDTH_SHARE * shared)
        least = round((_WHY_WIDTH_SHARE if shows_why else _MIN_WIDTH_SHARE) * shared)
        sizes = self._sizes(samples, self._session.theme.caption_size, most - left)
        return max([least, *(min(left + size.width(), most) for size in sizes)])

    def _fit_lines(self, samples: list[str], width: int, room: int) -> tuple[list[int], int]:
        """Their heights and the gap between them, in the largest size that has room."""
        full_size = self._session.theme.caption_size
        for size in range(full_size, round(_SMALLEST_SHARE * full_size) - 1, -1):
            heights = [each.height() for each in self._sizes(samples, size, width)]
            gap = round(_LINE_GAP * size)
            if sum(heights) + gap * len(heights) <= room:
                return heights, gap
        share = min(room / max(sum(heights), 1), 1)
        return [int(share * height) for height in heights], 0

    def _sizes(self, samples: list[str], text_size: int, width: int) -> list[QSize]:
        for line in self.lines:
            line.set_style(TextStyle(text_size), self._session.theme)
        pairs = zip(self.lines, samples, strict=True)
        return [line.size_for(sample, width) for line, sample in pairs]
