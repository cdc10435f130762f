"""The step's words for the speaker, with what the room cannot see yet."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from explorer.core.roles import Role
from explorer.document.asks import Ask, ChoiceAsk
from explorer.document.step_texts import StepTexts
from explorer.ui.pages.paragraphs import Paragraphs
from explorer.ui.paint.rich_text import TextStyle
from explorer.ui.session import Session
from explorer.ui.theme import Theme

# In pixels. The largest at which all fits is used, since a speaker has no hand free to scroll.
_TEXT_SIZES = (22, 20, 18, 16, 15)
_MARGIN = 10


class Section(NamedTuple):
    text: str
    role: Role = "ink"
    heading: str = ""  # starts the paragraph


def words_of(session: Session, answered: StepTexts | None) -> list[Section]:
    """`answered` are the texts with the answer on show, once they are known."""
    texts = session.texts
    sections = [Section(texts.caption), Section(texts.question, "accent")]
    if answered:
        heading = "Hidden answer" if session.answer_hidden else "Answer"
        answer = answered.caption if answered.example_changed else answered.answer
        sections.append(Section(_right_options(session.step.ask), "feature", "Right option"))
        sections.append(Section(answer, "feature", heading))
    for index, line in enumerate(texts.derivation):
        if index >= session.document.reveals:
            sections.append(Section(line, "muted", f"Line {index + 1}"))
    return sections


def notes_of(session: Session, answered: StepTexts | None) -> list[Section]:
    if session.document.lesson is None:
        return [Section("A lesson’s words and notes show here. Ctrl+L opens one.", "muted")]
    notes = session.texts.notes
    return [
        Section(notes) if notes else Section("No notes for this step.", "muted"),
        Section(answered.why if answered else "", "muted", "Why"),
    ]


def _right_options(ask: Ask | None) -> str:
    options = ask.options if isinstance(ask, ChoiceAsk) else ()
    lettered = zip(ascii_uppercase, options, strict=False)
    return ", ".join(letter for letter, option in lettered if option.right)


class TextColumn(QScrollArea):
    def __init__(self, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.sections: list[Section] = []
        self._theme = Theme()
        self._paper = _Paper()
        self.setWidget(self._paper)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setBackgroundRole(QPalette.ColorRole.Base)

    def show_sections(self, sections: Sequence[Section], theme: Theme) -> None:
        sections = [section for section in sections if section.text]
        if sections != self.sections:
            self.verticalScrollBar().setValue(0)
        self.sections = sections
        self._theme = theme
        self.setAccessibleDescription(" ".join(map(_text_of, sections)))
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        room = self.maximumViewportSize()
        width = room.width() - self.verticalScrollBar().sizeHint().width() - _MARGIN
        for size in _TEXT_SIZES:
            styled = [(_text_of(each), TextStyle(size, each.role)) for each in self.sections]
            self._paper.paragraphs = Paragraphs(styled, max(width, size), self._theme)
            height = round(self._paper.paragraphs.height) + 2 * _MARGIN
            if height <= room.height():
                break
        self._paper.setMinimumHeight(height)
        self._paper.update()


class _Paper(QWidget):
    paragraphs: Paragraphs | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.paragraphs:
            with QPainter(self) as painter:
                self.paragraphs.paint(painter, QPointF(_MARGIN, _MARGIN))


def _text_of(section: Section) -> str:
    return f"{section.heading}: {section.text}" if section.heading else section.text
