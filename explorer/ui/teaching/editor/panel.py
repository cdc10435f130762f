"""The panel for making a lesson: its title, its steps, and the current step's form."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from explorer.lessons import in_course
from explorer.ui.dialogs.messages import run_dialog
from explorer.ui.session import Session
from explorer.ui.teaching import authoring
from explorer.ui.teaching.editor.draft import Draft
from explorer.ui.teaching.editor.fields import column_in, note_label, row_of
from explorer.ui.teaching.editor.form import StepForm
from explorer.ui.teaching.editor.keyboard import move_focus
from explorer.ui.teaching.editor.library import StepLibrary
from explorer.ui.teaching.editor.line_fields import WordField
from explorer.ui.teaching.editor.step_list import StepList
from explorer.ui.widgets.basic import Button

_WIDTH = 310  # pixels
_MARGIN = 8
_FIRST_HEIGHTS = (110, 500)  # of the list, and of the form
_FOLLOW_MS = 120  # how often the marks follow a drag
_TYPING_PAUSE_MS = 500  # a formula that is half typed is no mistake yet
_WELCOME = (
    "Set up the points, the settings and the views, and press Capture step. "
    "Or build a lecture from the course and your own files, with Add steps."
)
_COURSE_TITLE = (
    "A built-in lesson has this title, so the clicker goes on into the course. "
    "Rename it to make it your own."
)


class LessonEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._draft = Draft(session, self)
        self.title_field = WordField(self._draft, "Lesson title")
        self.title_field.edit.setPlaceholderText("Lesson title")
        self.title_field.edited.connect(self._on_title_edited)
        self.title_note = note_label(_COURSE_TITLE)
        self.step_list = StepList(session)
        self.capture_button = Button(
            "Capture step", self._capture, "Add the scene as a new step (Ctrl+K).", kind="call"
        )
        self.library_button = Button(
            "Add steps…", self._add_steps, "From the course, or from your files.", kind="link"
        )
        self.steps_button = Button(
            "Edit ▾", self._open_steps_menu, "Duplicate, move or delete the chosen steps."
        )
        self.welcome_label = note_label(_WELCOME)
        self.form = StepForm(self._draft)
        self.setFocusProxy(self.form.fields["caption"])
        self._make_unstored_bar()
        self._lay_out()

        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh)
        self._draft.edited.connect(partial(self._refresh_timer.start, _TYPING_PAUSE_MS))
        session.scene_settled.connect(self._update_contents)
        session.report_changed.connect(self._refresh_soon)

    def _make_unstored_bar(self) -> None:
        session = self._session
        self.unstored_label = note_label(name="strong")
        self.update_button = Button(
            "Update", partial(authoring.store_scene, session), "Store the scene.", kind="call"
        )
        self.answer_button = Button(
            "For the answer",
            partial(authoring.store_answer_scene, session),
            "Revealing the answer will bring this scene.",
            kind="link",
        )
        self.discard_button = Button(
            "Discard",
            partial(authoring.discard_changes, session),
            "Go back to the stored scene.",
            kind="quiet",
        )
        self.unstored_bar = QWidget()
        column = column_in(self.unstored_bar)
        column.addWidget(self.unstored_label)
        buttons = self.update_button, self.answer_button, QWidget(), self.discard_button
        column.addWidget(row_of(*buttons, stretching=2))

    def _lay_out(self) -> None:
        self.setMinimumWidth(_WIDTH)
        buttons = self.capture_button, self.library_button, QWidget(), self.steps_button
        self._button_row = row_of(*buttons, stretching=2)
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter.addWidget(self.step_list)
        self._splitter.addWidget(self.form)
        self._splitter.setStretchFactor(1, 1)
        self._splitter.setSizes(_FIRST_HEIGHTS)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
        layout.addWidget(self.title_field)
        layout.addWidget(self.title_note)
        layout.addWidget(self.welcome_label)
        layout.addWidget(self._button_row)
        layout.addWidget(self._splitter, stretch=1)
        layout.addWidget(self.unstored_bar)
        layout.addStretch()

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH, super().sizeHint().height())

    # While it is open, no lock applies.

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._set_authoring(is_open=True)
            (self.step_list if self.step_list.count() else self.capture_button).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            if self.isAncestorOf(self.window().focusWidget() or self.window()):
                self.window().setFocus()  # or Qt might hand it to a text box
            self._set_authoring(is_open=False)

    def _set_authoring(self, *, is_open: bool) -> None:
        self._session.authoring = is_open
        self._session.scene_settled.emit()

    def focusNextPrevChild(self, next: bool) -> bool:
        move_focus(self, 1 if next else -1)
        return True

    # From the widgets to the session.

    def _capture(self) -> None:
        authoring.capture(self._session)
        self.setFocus()

    def _add_steps(self) -> None:
        library = StepLibrary(self._session.document, self.window())
        if run_dialog(library):
            authoring.insert_steps(self._session, library.chosen_steps())
            self.step_list.setFocus()

    def _open_steps_menu(self) -> None:
        button = self.steps_button
        self.step_list.open_menu(button.mapToGlobal(QPoint(0, button.height())))

    def _on_title_edited(self) -> None:
        document = self._session.document
        if document.lesson:
            lesson = replace(document.lesson, title=self.title_field.value())
            self._draft.apply(replace(document, lesson=lesson))

    # From the session to the widgets.

    def _update_contents(self) -> None:
        if not self._session.authoring:
            return
        document = self._session.document
        can_edit = document.lesson is not None and not document.handed_out
        self.welcome_label.setText(authoring.STUDENTS_COPY if document.handed_out else _WELCOME)
        self.welcome_label.setVisible(not can_edit)
        self._button_row.setVisible(not document.handed_out)
        for widget in (self.title_field, self.steps_button, self._splitter):
            widget.setVisible(can_edit)
        if self.title_field.value() != document.lesson_title:
            self.title_field.show_value(document.lesson_title)
        self.title_note.setVisible(can_edit and in_course(document.lesson_title))
        self.step_list.update_contents()
        self.unstored_bar.setVisible(can_edit and authoring.has_unstored_scene(document))
        is_answer = authoring.shows_answer_scene(document)
        owner = "answer" if is_answer else "step"
        self.unstored_label.setText(f"The scene differs from the {owner}'s.")
        self.answer_button.setVisible(not is_answer)
        if can_edit:
            self.form.update_contents()
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if self._session.authoring and not self._refresh_timer.isActive():
            self._refresh_timer.start(_FOLLOW_MS)

    def _refresh(self) -> None:
        if self.form.isVisible():
            self.form.refresh()
