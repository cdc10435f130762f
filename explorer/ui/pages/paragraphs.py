"""Paragraphs one below another, such as a step's caption, question and answer."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from explorer.document.step_texts import StepTexts
from explorer.ui.paint.rich_text import TextStyle, rich_text
from explorer.ui.theme import Theme

Paragraph = tuple[str, TextStyle]

_GAP = 0.2  # in text sizes, below each paragraph


class Paragraphs:
    def __init__(self, paragraphs: Iterable[Paragraph], width: float, theme: Theme) -> None:
        """Those with no text take no room."""
        self.height = 0.0
        self._placed = []
        for text, style in paragraphs:
            if text:
                laid_out = rich_text(text, style, width, theme)
                self._placed.append((laid_out, self.height))
                self.height += laid_out.height + _GAP * style.size

    def paint(self, painter: QPainter, top_left: QPointF) -> None:
        for laid_out, top in self._placed:
            laid_out.paint(painter, top_left + QPointF(0, top))


def caption_and_question(texts: StepTexts, size: int) -> list[Paragraph]:
    return [
        (texts.caption, TextStyle(size)),
        (texts.question, TextStyle(size, "accent", bold=True)),
    ]


def answer_paragraph(answer: str, size: int) -> Paragraph:
    return answer, TextStyle(size, "feature")
