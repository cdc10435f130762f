"""The buttons that give an answer a scene of its own, and the fields that then apply."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.ui.session import Session
from explorer.ui.teaching import authoring
from explorer.ui.teaching.editor.fields import column_in, note_label, row_of
from explorer.ui.widgets.basic import Button

_HOW = "Set up the scene as the answer should leave it, and then:"


class AnswerScene(QWidget):
    def __init__(self, session: Session, *fields: QWidget) -> None:
        super().__init__()
        self._session = session
        store = partial(authoring.store_answer_scene, session)
        self.store_button = Button("Use this scene for the answer", store, kind="link")
        self.show_button = Button("Show the answer", self._show_other_scene, kind="link")
        self.remove_button = Button(
            "Remove",
            partial(authoring.remove_answer_scene, session),
            "The answer keeps its words, and leaves the scene as it is.",
            kind="quiet",
        )
        self._without_scene = [note_label(_HOW), self.store_button]
        buttons = row_of(self.show_button, QWidget(), self.remove_button, stretching=1)
        self._with_scene = [buttons, *fields]
        column = column_in(self)
        for widget in (*self._without_scene, *self._with_scene):
            column.addWidget(widget)

    def update_contents(self) -> None:
        document = self._session.document
        has_scene = document.step.reveal is not None
        for widget in self._with_scene:
            widget.setVisible(has_scene)
        for widget in self._without_scene:
            widget.setVisible(not has_scene)
        title = "Show the question" if document.revealed else "Show the answer"
        self.show_button.setText(title)
        self.show_button.setAccessibleName(title)

    def _show_other_scene(self) -> None:
        document = self._session.document
        authoring.go_to_step(self._session, document.step_index, with_answer=not document.revealed)
