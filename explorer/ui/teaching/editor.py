"""The panel for making a lesson: capture scenes as steps, write their texts, and order them."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.core import limits
from explorer.document.lesson import Document, Step
from explorer.files.scenes import MAX_TEXT_LENGTH
from explorer.ui.session import Session
from explorer.ui.teaching.authoring import (
    capture,
    delete_step,
    move_step,
    store_scene,
    with_current_step,
)
from explorer.ui.widgets.basic import Button, describe, heading_label

_CAPTION_HELP = "Caption. {sse} quotes a live number. With this panel open, tooltips give the keys."
_MAX_LIST_TITLE_LENGTH = 60  # enough of a caption to know its step by


class LessonEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._updating = False  # while true, the widgets' signals are not the user's doing
        self._after_last_keystroke: Document | None = None

        self.title_edit = QLineEdit(maxLength=limits.NAME_LENGTH, placeholderText="Lesson title")
        describe(self.title_edit, "Lesson title")
        self.title_edit.textEdited.connect(self._on_title_edited)
        self.step_list = QListWidget()
        describe(self.step_list, "Steps")
        self.step_list.currentRowChanged.connect(self._on_step_chosen)
        self.unstored_label = heading_label(
            "Changed. Update this step, or capture a new one.", wrap=True
        )

        self.capture_button = Button(
            "Capture step", self._capture, help_="Add the scene as a new step.", kind="call"
        )
        self.step_buttons = {
            "update": Button(
                "Update", partial(store_scene, session), "Store the scene in the chosen step."
            ),
            "earlier": Button("Earlier", partial(move_step, session, -1), "Move the step up."),
            "later": Button("Later", partial(move_step, session, 1), "Move the step down."),
            "delete": Button("Delete", self._delete, "Remove the step."),
        }
        self.text_boxes = {  # by the field of Step
            "caption": _text_box("Caption", _CAPTION_HELP, height=78),
            "question": _text_box("Question", "Question (optional)", height=52),
            "answer": _text_box("Answer", "Answer, hidden until it is revealed", height=52),
        }
        for box in self.text_boxes.values():
            box.textChanged.connect(self._on_text_changed)

        self._lay_out()
        session.scene_settled.connect(self._update_contents)
        self._update_contents()

    def _lay_out(self) -> None:
        button_row = QGridLayout()
        for column, button in enumerate(self.step_buttons.values()):
            button_row.addWidget(button, 0, column)
        layout = QVBoxLayout(self)
        layout.addWidget(self.title_edit)
        layout.addWidget(self.capture_button)
        layout.addWidget(self.step_list)
        layout.addWidget(self.unstored_label)
        layout.addLayout(button_row)
        for box in self.text_boxes.values():
            layout.addWidget(box)
        layout.addWidget(heading_label("File ▸ Save writes the whole lesson."))

    # From the widgets to the session.

    def _capture(self) -> None:
        capture(self._session)
        self.text_boxes["caption"].setFocus()

    def _delete(self) -> None:
        delete_step(self._session)
        self.step_list.setFocus()  # in a text box, Ctrl+Z would undo only typing

    def _on_step_chosen(self, index: int) -> None:
        session = self._session
        old = session.document
        if self._updating or index < 0 or old.lesson is None:
            return
        new = Document(old.lesson.steps[index].scene, old.lesson, index)
        session.edit_document(new, reframes=True, by_user=False)
        if old.scene != old.step.scene:
            session.notify("That step's changes were not stored. To keep them: Undo, then Update.")

    def _on_title_edited(self, title: str) -> None:
        document = self._session.document
        if document.lesson:
            self._apply_keystroke(replace(document, lesson=replace(document.lesson, title=title)))

    def _on_text_changed(self) -> None:
        document = self._session.document
        if self._updating or document.lesson is None:
            return
        step = replace(
            document.step,
            caption=self._typed_text("caption"),
            question=self._typed_text("question"),
            answer=self._typed_text("answer"),
        )
        self._apply_keystroke(with_current_step(document, step))

    def _typed_text(self, field: str) -> str:
        return self.text_boxes[field].toPlainText()[:MAX_TEXT_LENGTH]

    def _apply_keystroke(self, document: Document) -> None:
        """A run of keystrokes, with no other change between them, is one undo step."""
        if self._session.document is self._after_last_keystroke:
            self._session.amend(document)
        else:
            self._session.edit_document(document)
        self._after_last_keystroke = document

    # From the session to the widgets.

    def _update_contents(self) -> None:
        document = self._session.document
        self._updating = True
        self._update_step_list(document)
        self._update_texts(document)
        for widget in (self.title_edit, *self.text_boxes.values(), *self.step_buttons.values()):
            widget.setEnabled(document.lesson is not None)
        self.unstored_label.setVisible(document.scene != document.step.scene)
        self._updating = False

    def _update_step_list(self, document: Document) -> None:
        steps = document.lesson.steps if document.lesson else ()
        titles = [_list_title(number, step) for number, step in enumerate(steps, 1)]
        shown_titles = [self.step_list.item(row).text() for row in range(self.step_list.count())]
        if titles != shown_titles:
            self.step_list.clear()
            self.step_list.addItems(titles)
        self.step_list.setCurrentRow(document.step_index)

    def _update_texts(self, document: Document) -> None:
        """Only a text that differs is set, since setting one moves its cursor."""
        title = document.lesson.title if document.lesson else ""
        if self.title_edit.text() != title:
            self.title_edit.setText(title)
        for field, box in self.text_boxes.items():
            text = getattr(document.step, field)
            if box.toPlainText() != text:
                box.setPlainText(text)


def _text_box(name: str, help_: str, *, height: int) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=help_)
    box.setFixedHeight(height)
    describe(box, name, help_)
    return box


def _list_title(number: int, step: Step) -> str:
    description = step.caption or step.question or step.scene.lab.title
    return f"{number}. {description}"[:_MAX_LIST_TITLE_LENGTH]
