"""The top of the slide: the lesson's title and buttons, and the step's words."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from explorer.document.step_texts import is_solved
from explorer.ui.paint.plain_text import text_width
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.teaching.step_words import StepWords
from explorer.ui.teaching.title_line import TitleLine
from explorer.ui.widgets.basic import Button, keep_room_when_hidden, plain_label
from explorer.ui.widgets.icons import icon

_UNSOLVED = "Challenge: not yet  "
# In pixels.
_PROGRESS_HEIGHT = 3
_RIGHT_MARGIN = 12
_DESK_MARGIN = 4  # from the tool strip, which is grey there
_NEXT_BUTTON_PADDING = 32


class LessonBar(QWidget):
    def __init__(
        self, session: Session, leave_lesson: Callable[[], object], why_action: QAction
    ) -> None:
        super().__init__()
        self._session = session
        self._progress = 0.0  # the share of the lesson's steps that have been reached

        self.title_line = TitleLine(session)
        self.words = StepWords(session)
        self.challenge_label = plain_label()
        self.challenge_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._position_label = plain_label()
        self._position_label.setObjectName("muted")
        self.why_button = Button(kind="link")
        self.why_button.setDefaultAction(why_action)
        self.why_button.setAccessibleName("Why?")
        self.why_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.buttons = {  # by the name of the icon
            "reset": Button("Reset the lesson", partial(navigation.reset, session)),
            "close": Button("Leave the lesson, keeping its points", leave_lesson),
            "back": Button("Back", partial(navigation.backward, session), "Or press Page Up."),
        }
        go_forward = partial(navigation.forward, session)
        self.next_button = Button("Next", go_forward, "Or press Page Down.", "call")

        self._lay_out()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.scene_settled.connect(self._update_contents)
        session.report_changed.connect(self._update_contents)
        session.tools_shown_changed.connect(self._update_contents)
        session.theme_changed.connect(self._apply_theme)

    def set_answer_widget(self, widget: QWidget) -> None:
        self.words.set_answer_widget(widget)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("paper"))
            if theme.large:  # at the desk it would run into the tabs' underline
                reached = QRectF(0, 0, self._progress * self.width(), _PROGRESS_HEIGHT)
                painter.fillRect(reached, theme.colour("accent"))

    def _lay_out(self) -> None:
        top_row = QHBoxLayout()
        top_row.setSpacing(2)
        top_row.addWidget(self.title_line, stretch=1)
        for button in (self.why_button, *self.buttons.values(), self.next_button):
            top_row.addWidget(button)
        top_row.addSpacing(_RIGHT_MARGIN)
        top_row.addWidget(self.challenge_label)
        top_row.addWidget(self._position_label)
        for button in (*self.buttons.values(), self.next_button):
            keep_room_when_hidden(button)
        self._column = QVBoxLayout(self)
        self._column.setSpacing(2)
        self._column.addLayout(top_row)
        self._column.addWidget(self.words)
        # Long texts must not widen the window.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _apply_theme(self) -> None:
        theme = self._session.theme
        for name, button in self.buttons.items():
            button.setIcon(icon(name, theme))
            button.setIconSize(QSize(theme.text_size + 2, theme.text_size + 2))
        longest = text_width("Reveal", theme.text_size, bold=True)
        self.next_button.setFixedWidth(round(longest) + _NEXT_BUTTON_PADDING)
        self.challenge_label.setMinimumWidth(
            round(text_width(_UNSOLVED, theme.text_size, bold=True)) + 1
        )
        left = 0 if theme.large else _DESK_MARGIN
        self._column.setContentsMargins(left, _PROGRESS_HEIGHT + 1, _RIGHT_MARGIN, 0)

    def _update_contents(self) -> None:
        session = self._session
        document = session.document
        self.setVisible(document.lesson is not None)
        if document.lesson is None:
            return
        self._update_challenge()
        if session.history.in_gesture:
            return
        step_number = document.step_index + 1
        step_count = len(document.lesson.steps)
        self._position_label.setText(f"{step_number} / {step_count}")
        if self._progress != step_number / step_count:
            self._progress = step_number / step_count
            self.update()
        self.next_button.setText(navigation.next_action(session))
        for button in (*self.buttons.values(), self.next_button):
            button.setVisible(session.tools_shown)
        keep_room_when_hidden(self.why_button, keep=bool(session.step.why))
        self.why_button.setVisible(session.tools_shown and bool(session.step.why))

    def _update_challenge(self) -> None:
        """A report from before the step, or from the way there, solves nothing."""
        session = self._session
        solved = not session.is_arriving and is_solved(session.step, session.scene, session.report)
        self.challenge_label.setVisible(session.step.has_challenge)
        if session.step.hidden_challenge:
            self.challenge_label.setText("Challenge: marked by your teacher  ")
        elif solved:
            self.challenge_label.setText("✓ Solved  ")
        else:
            self.challenge_label.setText(_UNSOLVED)
        colour = session.theme.hex_colours["feature" if solved else "muted"]
        style = f"color: {colour}; font-weight: 600"
        if style != self.challenge_label.styleSheet():  # setting one is slow, even the same one
            self.challenge_label.setStyleSheet(style)
