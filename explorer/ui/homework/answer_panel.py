"""The row under a step's question: where to answer it, the feedback, and a student's name."""

from dataclasses import replace

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from explorer.core import limits
from explorer.document.asks import ChoiceAsk, PositionAsk, TextAsk, has_right_answer
from explorer.document.captions import escaped
from explorer.ui.homework.answering import WRONG, Answering, Feedback
from explorer.ui.homework.options import Card, Options
from explorer.ui.homework.prediction import PredictionLayer
from explorer.ui.homework.typed_answer import AnswerEdit, TypedAnswer
from explorer.ui.paint.rich_text import TextStyle, rich_text
from explorer.ui.panels.rich_label import RichLabel
from explorer.ui.plots.canvas import Canvas
from explorer.ui.session import Session
from explorer.ui.widgets.accessibility import announce
from explorer.ui.widgets.basic import plain_label

_GAP = 12
_FEEDBACK_GAP = 4
_ROW_HEIGHT = 2.1  # in text sizes
_NAME_WIDTH = 17  # likewise


class AnswerPanel(QWidget):
    """Its height holds still within a step, so the plots do not jump when feedback comes."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__()
        self._session = session
        self.answering = Answering(session)
        self.options = Options()
        self.layer = PredictionLayer(session, canvas)
        self.typed = TypedAnswer(session, self.answering, self.layer)
        self.feedback_label = RichLabel()
        self.feedback_label.setAccessibleName("Feedback")
        self.name_edit = AnswerEdit("Your name", "Your teacher's marks go under this name.")
        self.name_edit.setMaxLength(limits.NAME_LENGTH)
        self._name_row = QWidget()
        name_row = QHBoxLayout(self._name_row)
        name_row.setContentsMargins(0, 0, 0, 0)
        name_row.addWidget(plain_label("Name"))
        name_row.addWidget(self.name_edit)
        self._parts = (self.options, self.typed, self.feedback_label, self._name_row)
        for child in self._parts:
            child.setParent(self)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._height = 0
        self._step = session.document.step

        self.options.chosen.connect(self._on_chosen)
        self.name_edit.textEdited.connect(self.answering.store_name)
        self.name_edit.editingFinished.connect(self.answering.end_typing)
        self.answering.changed.connect(self._follow_session)
        session.report_changed.connect(self._on_report_changed)
        self.hide()

    def heightForWidth(self, width: int) -> int:
        return max((box.bottom() + 1 for box in self._boxes(width).values()), default=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_children()

    def _on_chosen(self, index: int) -> None:
        self.answering.end_typing()
        self.answering.commit(index)

    def _on_report_changed(self) -> None:
        if isinstance(self._session.document.step.ask, ChoiceAsk):  # it may quote the numbers
            self._follow_session()

    def _follow_session(self) -> None:
        session = self._session
        step = session.document.step
        focused = self.window().focusWidget()
        if step is not self._step and focused and self.isAncestorOf(focused):
            self.window().setFocus()  # or it would pass to the name, and shortcuts be typed there
        self._step = step
        self.typed.follow_session()
        self.options.set_cards(self._cards(), session.theme)
        self.options.setEnabled(not self.answering.is_closed)
        self.name_edit.show_text(session.document.student)
        text, role = self._feedback()
        if text != self.feedback_label.text and role != "muted":
            announce(self.window(), text)
        self.feedback_label.set_text(text, session.theme, replace(self._style(), role=role))
        self._place_children()
        height = self.heightForWidth(self.width())
        self.setVisible(height > 0)
        if height != self._height:
            self._height = height
            self.updateGeometry()

    def _cards(self) -> list[Card]:
        ask = self._session.document.step.ask
        is_judged = self.answering.is_closed and has_right_answer(ask)
        cards = []
        for index, option in enumerate(ask.options if isinstance(ask, ChoiceAsk) else ()):
            text = self.answering.filled(option.text)
            is_chosen = index == self.answering.response
            if is_judged and option.right:
                cards.append(Card(text, "feature", "✓"))
            elif is_judged and is_chosen:
                cards.append(Card(text, "residual", "✗"))
            else:
                cards.append(Card(text, "accent", "●") if is_chosen else Card(text))
        return cards

    def _feedback(self) -> Feedback:
        if self.typed.problem:
            return Feedback(escaped(self.typed.problem), "residual")
        is_position = isinstance(self._session.document.step.ask, PositionAsk)
        if is_position and not self.answering.is_closed:
            if self.layer.position:
                return Feedback("Drag it if you change your mind.")
            return Feedback("Click on the canvas to place your prediction.")
        return self.answering.feedback()

    def _style(self) -> TextStyle:
        return TextStyle(self._session.theme.text_size)

    def _place_children(self) -> None:
        boxes = self._boxes(self.width())
        for child in self._parts:
            child.setVisible(child in boxes)
            if child in boxes:
                child.setGeometry(boxes[child])

    def _boxes(self, width: int) -> dict[QWidget, QRect]:
        """The place of each child that is on show."""
        session = self._session
        size = session.theme.text_size
        row_height = round(_ROW_HEIGHT * size)
        boxes: dict[QWidget, QRect] = {}
        if session.document.handed_out:
            name_width = _NAME_WIDTH * size
            boxes[self._name_row] = QRect(width - name_width, 0, name_width, row_height)
            width -= name_width + 2 * _GAP
        if isinstance(session.step.ask, ChoiceAsk):
            return boxes | self._choice_boxes(session.step.ask, width)
        if session.step.ask:
            return boxes | self._typed_boxes(width, row_height)
        return boxes

    def _choice_boxes(self, ask: ChoiceAsk, width: int) -> dict[QWidget, QRect]:
        """The options, and under them room for the longest feedback."""
        height = self.options.heightForWidth(width)
        boxes: dict[QWidget, QRect] = {self.options: QRect(0, 0, width, height)}
        if has_right_answer(ask) and not self._is_left_to_lecturer():
            texts = (f"{WRONG} {self.answering.filled(each.feedback)}" for each in ask.options)
            room = max(self._text_height(text, width) for text in texts)
            boxes[self.feedback_label] = QRect(0, height + _FEEDBACK_GAP, width, room)
        return boxes

    def _typed_boxes(self, width: int, height: int) -> dict[QWidget, QRect]:
        """The boxes to type in, and beside them the feedback. A lecture shows only that."""
        ask = self._session.step.ask
        boxes: dict[QWidget, QRect] = {}
        left = 0
        if self.answering.is_lecture:
            if self._is_left_to_lecturer() or not has_right_answer(ask):
                return {}
        elif isinstance(ask, TextAsk):
            return {self.typed: QRect(0, 0, width, height)}
        else:
            boxes[self.typed] = QRect(0, 0, self.typed.sizeHint().width(), height)
            left = boxes[self.typed].width() + _GAP
        line_height = self._text_height(WRONG, width)
        top = (height - line_height) // 2
        boxes[self.feedback_label] = QRect(left, top, width - left, line_height)
        return boxes

    def _is_left_to_lecturer(self) -> bool:
        """On a slide, the step's own answer says why, and the figure needs the room."""
        return self.answering.is_lecture and bool(self._session.step.answer)

    def _text_height(self, text: str, width: int) -> int:
        theme = self._session.theme
        return int(rich_text(text, self._style(), max(width, theme.text_size), theme).height) + 1
