"""Making a lesson: capture scenes as steps, write their words, and put them in order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import (
    QGridLayout,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.document.lesson import Document, Lesson, Step
from explorer.files.scenes import MAX_STEPS, MAX_TEXT_LENGTH
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, describe, label

_WORDS = {
    "caption": "Caption. {sse} quotes a live number; point at a number to see its key.",
    "question": "Question (optional)",
    "answer": "Answer, hidden until it is revealed",
}


def capture(session: Session) -> None:
    """The scene at hand becomes a step after the current one."""
    lesson = session.document.lesson or Lesson("My lesson", ())
    if len(lesson.steps) >= MAX_STEPS:
        session.notify(f"A lesson can have at most {MAX_STEPS} steps.")
        return
    at = session.document.step_index + bool(lesson.steps)
    steps = (*lesson.steps[:at], Step(session.scene), *lesson.steps[at:])
    session.edit_document(Document(session.scene, replace(lesson, steps=steps), at))


class LessonEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._following = session, False
        self._typed: Document | None = None
        self.title, self.steps = QLineEdit(maxLength=200), QListWidget()
        self.words = {name: QPlainTextEdit(tabChangesFocus=True) for name in _WORDS}
        self.buttons = {
            "capture": Button(
                "Capture step", self._capture, "Add the scene as a new step.", "call"
            ),
            "update": Button("Update", self._update, "Store the scene in the chosen step."),
            "earlier": Button("Earlier", lambda: self._shift(-1), "Move the step up."),
            "later": Button("Later", lambda: self._shift(1), "Move the step down."),
            "delete": Button("Delete", self._delete, "Remove the step."),
        }
        describe(self.title, "Lesson title")
        describe(self.steps, "Steps")
        self.title.setPlaceholderText("Lesson title")
        self.title.textEdited.connect(self._retitle)
        self.steps.currentRowChanged.connect(self._choose)
        column, row = QVBoxLayout(self), QGridLayout()
        for place, button in enumerate(list(self.buttons.values())[1:]):
            row.addWidget(button, 0, place)
        for widget in (self.title, self.buttons["capture"], self.steps):
            column.addWidget(widget)
        self.unstored = label("Changed. Update this step, or capture a new one.", "heading")
        self.unstored.setWordWrap(True)
        column.addWidget(self.unstored)
        column.addLayout(row)
        for name, box in self.words.items():
            describe(box, name.title(), _WORDS[name])
            box.setPlaceholderText(_WORDS[name])
            box.setFixedHeight(78 if name == "caption" else 52)
            box.textChanged.connect(self._rewrite)
            column.addWidget(box)
        column.addWidget(label("File ▸ Save writes the whole lesson.", "heading"))
        session.scene_settled.connect(self._follow)
        self._follow()

    def _capture(self) -> None:
        capture(self._session)
        self.words["caption"].setFocus()

    def _revise(self, steps: Sequence[Step], at: int) -> None:
        document = self._session.document
        assert document.lesson
        lesson = replace(document.lesson, steps=tuple(steps))
        self._session.edit_document(replace(document, lesson=lesson, step_index=at))

    def _with_step(self, *replacement: Step) -> list[Step]:
        document = self._session.document
        steps = document.lesson.steps if document.lesson else ()
        return [*steps[: document.step_index], *replacement, *steps[document.step_index + 1 :]]

    def _update(self) -> None:
        session = self._session
        self._revise(
            self._with_step(replace(session.document.step, scene=session.scene)),
            session.document.step_index,
        )

    def _delete(self) -> None:
        document, steps = self._session.document, tuple(self._with_step())
        at = max(document.step_index - 1, 0)
        rest = Document(document.scene)
        if steps and document.lesson:
            rest = Document(steps[at].scene, replace(document.lesson, steps=steps), at)
        self._session.edit_document(rest, reframes=True)
        self.steps.setFocus()  # in a text box, Ctrl+Z would undo only typing

    def _shift(self, way: int) -> None:
        steps = self._with_step()
        at = min(max(self._session.document.step_index + way, 0), len(steps))
        self._revise([*steps[:at], self._session.document.step, *steps[at:]], at)

    def _rewrite(self) -> None:
        if not self._following and (lesson := self._session.document.lesson):
            words: dict[str, Any] = {
                name: box.toPlainText()[:MAX_TEXT_LENGTH] for name, box in self.words.items()
            }
            steps = self._with_step(replace(self._session.document.step, **words))
            self._type(replace(lesson, steps=tuple(steps)))

    def _retitle(self, title: str) -> None:
        if lesson := self._session.document.lesson:
            self._type(replace(lesson, title=title))

    def _type(self, lesson: Lesson) -> None:
        """A run of keystrokes is one undo step."""
        session, document = self._session, replace(self._session.document, lesson=lesson)
        session.amend(document) if session.document is self._typed else session.edit_document(
            document
        )
        self._typed = document

    def _choose(self, at: int) -> None:
        session, document = self._session, self._session.document
        if not self._following and at >= 0 and (lesson := document.lesson):
            session.edit_document(
                Document(lesson.steps[at].scene, lesson, at), reframes=True, by_user=False
            )
            if document.scene != document.step.scene:
                session.notify(
                    "That step's changes were not stored. To keep them: Undo, then Update."
                )

    def _follow(self) -> None:
        document, self._following = self._session.document, True
        lesson = document.lesson
        steps = lesson.steps if lesson else ()
        names = [
            f"{n}. {step.caption or step.question or step.scene.lab.title}"[:60]
            for n, step in enumerate(steps, 1)
        ]
        if names != [self.steps.item(row).text() for row in range(self.steps.count())]:
            self.steps.clear()
            self.steps.addItems(names)
        self.steps.setCurrentRow(document.step_index)
        if self.title.text() != (title := lesson.title if lesson else ""):
            self.title.setText(title)
        for name, box in self.words.items():
            if box.toPlainText() != (text := getattr(document.step, name)):
                box.setPlainText(text)
        for widget in (self.title, *self.words.values(), *list(self.buttons.values())[1:]):
            widget.setEnabled(lesson is not None)
        self.unstored.setVisible(document.scene != document.step.scene)
        self._following = False
