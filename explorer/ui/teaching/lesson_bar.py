"""The bar above the plots that shows a lesson's text, with the live numbers filled in."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from explorer.document.step_texts import is_solved
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.widgets.basic import Button, heading_label, plain_label
from explorer.ui.widgets.icons import icon

_LEFT_MARGIN = 14
_RIGHT_MARGIN = 10
_LINE_HEIGHT = 1.25  # in font sizes
_MIN_LINES = 2  # so that the plots keep their size between short steps
_MAX_LINES = 6  # so that a long text leaves them some room
_SPARE_DIGITS = " 000000"  # measured with the text, since its numbers can grow during a drag


class LessonBar(QWidget):
    def __init__(self, session: Session, leave_lesson: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._sized_for: tuple[object, ...] = ()

        self._title_label = heading_label()
        self.challenge_label = plain_label()
        self.text_label = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.text_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text_label.setAccessibleName("Caption")
        for label in (self._title_label, self.text_label):  # long texts must not widen the window
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.buttons = {  # by the name of the icon
            "reset": Button("Reset the lesson", partial(navigation.reset, session)),
            "close": Button("Leave the lesson, keeping its points", leave_lesson),
            "back": Button("Back", partial(navigation.backward, session), "Or press Page Up."),
        }
        self.next_button = Button(
            "Next", partial(navigation.forward, session), "Or press Page Down.", kind="call"
        )

        self._lay_out()
        session.scene_settled.connect(self._update_contents)
        session.report_changed.connect(self._update_contents)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_contents()

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(_LEFT_MARGIN, 3, _RIGHT_MARGIN, 4)
        grid.setSpacing(2)
        top_row = [
            self._title_label,
            self.challenge_label,
            *self.buttons.values(),
            self.next_button,
        ]
        for column, widget in enumerate(top_row):
            grid.addWidget(widget, 0, column)
        grid.addWidget(self.text_label, 1, 0, 1, len(top_row))
        grid.setColumnStretch(0, 1)

    def _update_contents(self) -> None:
        session = self._session
        lesson = session.document.lesson
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        has_numbers = bool(session.report.readouts)
        sized_for = (session.step.all_texts, session.theme, self.width(), has_numbers)
        if sized_for != self._sized_for:
            self._sized_for = sized_for
            self._update_text_height()
            self._update_icons()
        step_number = session.document.step_index + 1
        self._title_label.setText(f"{lesson.title}   ·   {step_number} of {len(lesson.steps)}")
        self.text_label.setText(self._step_html(with_answer=session.revealed))
        self.next_button.setText(self._next_button_text())
        self._update_challenge()

    def _update_text_height(self) -> None:
        """Leave room for the answer too, so that the plots do not jump when it is revealed."""
        label = self.text_label
        line_height = round(_LINE_HEIGHT * self._session.theme.text_size)
        label.setMinimumHeight(0)  # or `heightForWidth` would give at least the old height
        label.setText(self._step_html(with_answer=True) + _SPARE_DIGITS)
        height = label.heightForWidth(self.width() - _LEFT_MARGIN - _RIGHT_MARGIN)
        label.setFixedHeight(min(max(height, _MIN_LINES * line_height), _MAX_LINES * line_height))

    def _update_icons(self) -> None:
        theme = self._session.theme
        icon_side = theme.text_size + 4
        for name, button in self.buttons.items():
            button.setIcon(icon(name, theme))
            button.setIconSize(QSize(icon_side, icon_side))

    def _step_html(self, *, with_answer: bool) -> str:
        session = self._session
        step = session.texts
        colours = session.theme.hex_colours
        styled_texts = [
            (step.caption, ""),
            (step.question, f"color: {colours['accent']}; font-weight: 600"),
        ]
        if with_answer:
            styled_texts.append((step.answer, f"color: {colours['feature']}"))
        spans = []
        for text, style in styled_texts:
            if text:
                spans.append(f'<span style="{style}">{html.escape(text)}</span>')
        return " ".join(spans)

    def _next_button_text(self) -> str:
        if navigation.has_steps_to_play(self._session):
            return "Step"
        return "Reveal" if self._session.answer_hidden else "Next"

    def _update_challenge(self) -> None:
        session = self._session
        goals = session.step.challenge
        solved = is_solved(session.step, session.scene, session.report)
        if not goals:
            self.challenge_label.setText("")
        elif solved:
            self.challenge_label.setText("✓ Solved  ")
        else:
            self.challenge_label.setText("Challenge: not yet  ")
        colour = session.theme.hex_colours["feature" if solved else "muted"]
        style = f"color: {colour}; font-weight: 600"
        if style != self.challenge_label.styleSheet():  # setting one is slow, even the same one
            self.challenge_label.setStyleSheet(style)
