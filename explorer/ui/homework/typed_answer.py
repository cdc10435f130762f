"""The boxes for a number, a text or a prediction's coordinates, and the button that commits it."""

import contextlib
import math

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QWidget

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.document.asks import (
    NumberAsk,
    Position,
    PositionAsk,
    Response,
    TextAsk,
    response_text,
)
from explorer.files.scenes import MAX_TEXT_LENGTH
from explorer.ui.homework.answering import Answering
from explorer.ui.homework.prediction import PredictionLayer
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, describe, plain_label
from explorer.ui.widgets.typed_numbers import parse_number

_NUMBER_WIDTH = 9  # in text sizes


class AnswerEdit(QLineEdit):
    def __init__(self, name: str, help_: str = "") -> None:
        super().__init__()
        self.setPlaceholderText(name)
        self.setMaxLength(MAX_TEXT_LENGTH)
        describe(self, name, help_)
        self.returnPressed.connect(self._give_up_focus)

    def show_text(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def _give_up_focus(self) -> None:
        self.window().setFocus()  # or the next shortcut would be typed here


class TypedAnswer(QWidget):
    """Homework and texts are stored at each keystroke. Any other answer waits for Check."""

    def __init__(self, session: Session, answering: Answering, layer: PredictionLayer) -> None:
        super().__init__()
        self._session = session
        self._answering = answering
        self._layer = layer
        self._shown: tuple[object, ...] = ()  # the step and the response that the boxes hold
        self._is_storing = False
        self.problem = ""  # with what has been typed
        self.number_edit = AnswerEdit("Your answer", "A number, such as −1.5, 2e6 or 8/5")
        self.text_edit = AnswerEdit("Your answer, in a sentence or two")
        self._x_label = plain_label("x")
        self._y_label = plain_label("y")
        self.x_edit = AnswerEdit("x", "Your prediction's place along the horizontal axis")
        self.y_edit = AnswerEdit("y", "Your prediction's place along the vertical axis")
        self.place_button = Button(
            "◆ Place",
            self._on_place_toggled,
            "While this is on, a click on the canvas places your prediction.",
        )
        self.place_button.setCheckable(True)
        self.check_button = Button("Check", self._check, "Commit to this answer.", kind="call")
        self._all_edits = (self.number_edit, self.text_edit, self.x_edit, self.y_edit)

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        coordinates = (self.place_button, self._x_label, self.x_edit, self._y_label, self.y_edit)
        for widget in (self.number_edit, self.text_edit, *coordinates, self.check_button):
            row.addWidget(widget, alignment=Qt.AlignmentFlag.AlignVCenter)
        self.x_edit.setPlaceholderText("")
        self.y_edit.setPlaceholderText("")
        for edit in self._all_edits:
            edit.textEdited.connect(self._on_edited)
            edit.returnPressed.connect(self._check)
            edit.editingFinished.connect(answering.end_typing)
        layer.moved.connect(self._show_response)
        layer.placed.connect(self._on_placed)

    def follow_session(self) -> None:
        session = self._session
        document = session.document
        ask = document.step.ask
        is_open = not self._answering.is_closed
        # In a lecture the marker stays where the room put it, and is no response.
        response = None if self._answering.is_lecture else document.response
        shown = (document.step_index, document.step, response)
        if shown != self._shown and not self._is_storing:
            self.problem = ""
            self._show_response(response)
            self.place_button.setChecked(response is None and not session.authoring)
        self._shown = shown
        for edit in self._all_edits:
            edit.setVisible(edit in self._edits())
            edit.setReadOnly(not is_open)
            if edit is not self.text_edit:
                edit.setFixedWidth(_NUMBER_WIDTH * session.theme.text_size)
        is_position = isinstance(ask, PositionAsk)
        self._x_label.setVisible(is_position)
        self._y_label.setVisible(is_position)
        self.place_button.setVisible(is_position and is_open)
        has_more_to_show = document.step.has_answer or not isinstance(ask, TextAsk)
        is_checked_here = has_more_to_show and not self._answering.is_homework
        self.check_button.setVisible(is_open and is_checked_here)
        self._layer.setVisible(
            is_position and session.scene.lab_name == document.step.scene.lab_name
        )
        self._layer.is_movable = is_open
        self._layer.is_placing = self.place_button.isChecked()
        self._layer.right_values = self._answering.right_values
        self._layer.update()

    def _edits(self) -> list[AnswerEdit]:
        match self._session.document.step.ask:
            case NumberAsk():
                return [self.number_edit]
            case TextAsk():
                return [self.text_edit]
            case PositionAsk():
                return [self.x_edit, self.y_edit]
        return []

    def _typed_response(self) -> Response | None:
        """None if nothing is typed. Raises InputError if it is no number."""
        edits = self._edits()
        if not any(edit.text().strip() for edit in edits):
            return None
        if edits == [self.text_edit]:
            return self.text_edit.text()
        if not all(edit.text().strip() for edit in edits):
            raise InputError("Give both x and y, or click on the canvas.")
        numbers = [_parse_fraction(edit.text()) for edit in edits]
        return numbers[0] if len(numbers) == 1 else (numbers[0], numbers[1])

    def _show_response(self, response: Response | None) -> None:
        parts = response if isinstance(response, tuple) else (response, None)
        for edit, part in zip(self._edits(), parts, strict=False):
            edit.show_text("" if part is None else response_text(None, part))
        self._show_marker(response)

    def _show_marker(self, response: Response | None) -> None:
        self._layer.position = response if isinstance(response, tuple) else None
        self._layer.update()

    def _on_edited(self) -> None:
        response = None
        self.problem = ""
        try:
            response = self._typed_response()
        except InputError as error:
            if self._answering.is_homework:  # which has no Check to point it out
                self.problem = str(error)
        self._show_marker(response)
        self._store(response)

    def _on_placed(self, position: Position) -> None:
        self.problem = ""
        self._answering.end_typing()
        self._store(position)

    def _on_place_toggled(self) -> None:
        self._layer.is_placing = self.place_button.isChecked()

    def _store(self, response: Response | None) -> None:
        self._is_storing = True
        has_no_check = self._answering.is_homework or self._answering.is_lecture
        if has_no_check or self._edits() == [self.text_edit]:
            self._answering.store(response)
        self._is_storing = False
        self._answering.changed.emit()

    def _check(self) -> None:
        if self._answering.is_closed or self._answering.is_homework:
            return
        try:
            response = self._typed_response()
            self.problem = "Give your answer first." if response is None else ""
        except InputError as error:
            response = None
            self.problem = str(error)
        if response is not None:
            self.window().setFocus()
            self._answering.commit(response)
        self._answering.changed.emit()


def _parse_fraction(text: str) -> float:
    """A number, or one over another."""
    numerator, slash, denominator = text.partition("/")
    if slash:
        with contextlib.suppress(InputError, ZeroDivisionError):
            quotient = parse_number(numerator) / parse_number(denominator)
            if math.fabs(quotient) <= limits.COORDINATE:
                return quotient
    return parse_number(text)
