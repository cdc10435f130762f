"""A step's caption, question and answer. Each keeps the room that its longest case needs."""

from collections import defaultdict

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from explorer.document.captions import Passage, cases_of, filled, quoted_keys
from explorer.document.step_texts import quotes_of
from explorer.ui.paint.rich_text import TextStyle
from explorer.ui.session import Session
from explorer.ui.teaching.fitted_text import FittedText, indent

_MAX_HEIGHT_SHARE = 0.3  # of the window, so that long texts leave the views their room
# Options that need more of the window have to scroll. A slide has no bars, and so more room.
_DESK_ANSWERING_SHARE = 0.2
_SLIDE_ANSWERING_SHARE = 0.3
_SMALLEST_SHARE = 0.75  # of the theme's size
_NEAR_SHARE = 0.95
_GAP = 0.25  # between passages, in text sizes
_UNKNOWN_NUMBER = "−0.0000"
_SPARE_DIGITS = "00"  # measured with each number, since it can grow


def sample_texts(passage: Passage, session: Session) -> list[str]:
    """Each case, with numbers about as long as they will get."""
    quotes = defaultdict(lambda: _UNKNOWN_NUMBER)
    for key, text in quotes_of(session.scene, session.report, session.theme.digits).items():
        quotes[key] = max(text + _SPARE_DIGITS, _UNKNOWN_NUMBER, key=len)
    texts = [case.text for case in cases_of(passage)]
    return [filled(text, {key: quotes[key] for key in quoted_keys(text)}) for text in texts]


class StepWords(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.caption = FittedText("Caption", self)
        self.question = FittedText("Question", self, rule="accent")
        self.answer = FittedText("Answer", self, rule="feature", tinted=True)
        self._answer_area = QScrollArea(self, widgetResizable=True)
        self._answer_area.setFrameShape(QFrame.Shape.NoFrame)
        self._answer_area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._answer_area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._answer_area.viewport().installEventFilter(self)
        self._arranged_for: tuple[object, ...] = ()
        self._awaits_numbers = True  # to measure the texts with
        self.installEventFilter(self)
        session.scene_settled.connect(self.update_contents)
        session.report_changed.connect(self.update_contents)
        session.texts_changed.connect(self.update_contents)

    @property
    def text(self) -> str:
        """All that is on show."""
        labels = (self.caption, self.question, self.answer)
        return " ".join(label.text for label in labels if label.text)

    def set_answer_widget(self, widget: QWidget) -> None:
        """It gets a row under the question whenever it shows itself."""
        is_shown = not widget.isHidden()
        self._answer_area.setWidget(widget)
        widget.setVisible(is_shown)
        for layer in (widget, self._answer_area.viewport()):
            layer.setAutoFillBackground(False)

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)  # since its height limits this one's

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.update_contents()
        return False

    def update_contents(self) -> None:
        session = self._session
        if session.document.lesson is None:
            return
        texts = session.texts
        self._arrange_if_needed()
        has_caption = bool(session.step.caption)
        # A step with no caption says in the question's place that the example has changed.
        self.caption.set_text(texts.caption if has_caption else "")
        self.question.set_text(texts.question if has_caption else texts.question or texts.caption)
        self.answer.set_text(texts.answer if session.revealed else "")

    def _arrange_if_needed(self) -> None:
        session = self._session
        step = session.step
        passages = (step.caption, step.question, step.answer)
        room = (self.width(), self.window().height(), self._answer_widget_height())
        arranged_for = (passages, session.theme, room)
        is_new = arranged_for != self._arranged_for
        if is_new or (self._awaits_numbers and not session.report_is_stale):
            self._arranged_for = arranged_for
            self._awaits_numbers = session.report_is_stale
            self._arrange([sample_texts(passage, session) for passage in passages])

    def _answer_widget_height(self) -> int:
        widget = self._answer_area.widget()
        if widget is None or widget.isHidden():
            return 0
        height = widget.sizeHint().height()
        if widget.hasHeightForWidth():
            height = widget.heightForWidth(self.width() - 2 * indent(self._session.theme))
        share = _SLIDE_ANSWERING_SHARE if self._session.theme.large else _DESK_ANSWERING_SHARE
        return min(height, round(share * self.window().height()))

    def _arrange(self, samples: list[list[str]]) -> None:
        caption_height, question_height, answer_height = self._heights(samples)
        rows = [
            (self.caption, caption_height),
            (self.question, question_height),
            (self._answer_area, self._answer_widget_height()),
            (self.answer, answer_height),
        ]
        gap = round(_GAP * self._session.theme.caption_size)
        top = 0
        for widget, height in rows:
            left = indent(self._session.theme) if widget is self._answer_area else 0
            widget.setGeometry(left, top, self.width() - 2 * left, height)
            if height:
                top += height + gap
        self.setFixedHeight(top)

    def _heights(self, samples: list[list[str]]) -> list[int]:
        """In the largest size that fits. If none does, the longest passages have to scroll."""
        limit = round(_MAX_HEIGHT_SHARE * self.window().height())
        limit = max(limit - self._answer_widget_height() // 2, limit // 2)
        full_size = self._session.theme.caption_size
        heights = self._heights_at(full_size, samples)
        # A little less size is not seen, and a line that holds one word is.
        near_size = round(_NEAR_SHARE * full_size)
        saved = near_size / full_size * sum(heights) - sum(self._heights_at(near_size, samples))
        first_size = near_size if saved > near_size else full_size
        for size in range(first_size, round(_SMALLEST_SHARE * full_size) - 1, -1):
            heights = self._heights_at(size, samples)
            if sum(heights) <= limit:
                return heights
        return _capped(heights, limit)

    def _heights_at(self, size: int, samples: list[list[str]]) -> list[int]:
        self._set_size(size)
        labels = (self.caption, self.question, self.answer)
        return [
            max((label.size_for(text, self.width()).height() for text in texts), default=0)
            for label, texts in zip(labels, samples, strict=True)
        ]

    def _set_size(self, size: int) -> None:
        theme = self._session.theme
        self.caption.set_style(TextStyle(size), theme)
        self.question.set_style(TextStyle(size, "accent", bold=True), theme)
        self.answer.set_style(TextStyle(size), theme)


def _capped(heights: list[int], total: int) -> list[int]:
    """The short ones keep their heights, and the others share what is left of the total."""
    left = total
    for index, height in enumerate(sorted(heights)):
        share = left // (len(heights) - index)
        if height > share:
            return [min(each, share) for each in heights]
        left -= height
    return heights
