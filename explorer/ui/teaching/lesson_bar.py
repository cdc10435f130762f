"""A lesson's words above the plots, with the live numbers filled in."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from explorer.document.lesson import fill_placeholders
from explorer.ui.session import Session
from explorer.ui.teaching import navigation
from explorer.ui.widgets.basic import Button, label
from explorer.ui.widgets.icons import icon

_MOST_LINES = 6


class LessonBar(QWidget):
    def __init__(self, session: Session, leave: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self._sized_for: tuple[object, ...] = ()
        self.title, self.verdict = label(kind="heading"), label()
        self.words = QLabel(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        self.words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.words.setAccessibleName("Caption")
        for text in (self.title, self.words):
            text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.next = Button(
            "Next", partial(navigation.forward, session), "Or press Page Down.", "call"
        )
        self.buttons = {
            "reset": Button("Reset the lesson", partial(navigation.reset, session)),
            "close": Button("Leave the lesson, keeping its points", leave),
            "back": Button("Back", partial(navigation.backward, session), "Or press Page Up."),
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(14, 3, 10, 4)
        grid.setSpacing(2)
        for column, widget in enumerate(
            (self.title, self.verdict, *self.buttons.values(), self.next)
        ):
            grid.addWidget(widget, 0, column)
        grid.addWidget(self.words, 1, 0, 1, -1)
        grid.setColumnStretch(0, 1)
        session.scene_settled.connect(self._follow)
        session.report_changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def _html(self, revealed: bool) -> str:
        session, step, roles = self._session, self._session.step, self._session.theme.roles
        looks = "", f"color: {roles['accent']}; font-weight: 600", f"color: {roles['feature']}"
        texts = step.caption, step.question, step.answer * revealed
        filled = (fill_placeholders(text, session.scene, session.report.readouts) for text in texts)
        parts = zip(looks, map(html.escape, filled), strict=True)
        return " ".join(f'<span style="{context}">{text}</span>' for context, text in parts if text)

    def _follow(self) -> None:
        session, theme = self._session, self._session.theme
        lesson, step = session.document.lesson, session.step
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        if (
            key := (step.words(True), theme, self.width(), bool(session.report.readouts))
        ) != self._sized_for:
            # Room for the answer is kept, so that the plots do not jump at the reveal.
            self._sized_for, line = key, round(1.25 * theme.text)
            self.words.setMinimumHeight(0)
            self.words.setText(self._html(revealed=True) + " 000000")
            needed = self.words.heightForWidth(self.width() - 24)
            self.words.setFixedHeight(min(max(needed, 2 * line), _MOST_LINES * line))
            for name, button in self.buttons.items():
                button.setIcon(icon(name, theme))
                button.setIconSize(QSize(theme.text + 4, theme.text + 4))
        self.title.setText(
            f"{lesson.title}   ·   {session.document.step_index + 1} of {len(lesson.steps)}"
        )
        self.words.setText(self._html(session.revealed))
        playhead = session.scene.view.playhead
        walking = playhead is not None and playhead < step.play
        self.next.setText("Step" if walking else "Reveal" if session.answer_hidden else "Next")
        final = session.report.progress == 1
        met = final and all(goal.met(session.report.readouts) for goal in step.challenge)
        self.verdict.setText(
            ("✓ Solved  " if met else "Challenge: not yet  ") * bool(step.challenge)
        )
        if (
            context := f"color: {theme.roles['feature' if met else 'muted']}; font-weight: 600"
        ) != self.verdict.styleSheet():
            self.verdict.setStyleSheet(context)
