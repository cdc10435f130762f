"""Whole lessons as a PDF to print: each step's words and picture, with or without answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from explorer.core.report import Report
from explorer.document.asks import ChoiceAsk, PositionAsk
from explorer.document.captions import escaped, filled
from explorer.document.lesson import Lesson, Step
from explorer.document.step_texts import StepTexts, quotes_of, texts_of
from explorer.ui.pages.page import Page, ReportOf
from explorer.ui.pages.paper import Block, Paper
from explorer.ui.pages.paragraphs import (
    Paragraph,
    Paragraphs,
    answer_paragraph,
    caption_and_question,
)
from explorer.ui.paint.rich_text import TextStyle
from explorer.ui.theme import Theme

_TEXT_THEME = Theme()
_PICTURE_THEME = Theme(large=True, digits=4)  # since a picture is printed at about half its size
_PICTURE_SHAPE = 2.2  # its width over its height, so that two steps fit on a page

# In pixels, at 96 to the inch.
_TITLE = TextStyle(22, bold=True)
_STEP_NUMBER = TextStyle(12, "muted", bold=True)
_TEXT_SIZE = 14
_CENTRED = TextStyle(_TEXT_SIZE, centred=True)
_WHY = TextStyle(12)
_GAP = 8
_RULE_SPACING = 30
_ANSWER_RULES = 2


@dataclass(frozen=True)
class Handout:
    lessons: Sequence[Lesson]
    with_answers: bool

    @property
    def picture_count(self) -> int:
        return sum(len(self._pages(step)) for lesson in self.lessons for step in lesson.steps)

    def as_pdf(self, report_of: ReportOf) -> bytes:
        """Each lesson starts a page, and a step stays on one page if it can."""
        with Paper(self.lessons[0].title) as paper:
            for lesson in self.lessons:
                paper.start_section(lesson.title)
                title = _text_block([(escaped(lesson.title), _TITLE)], paper.width)
                for number, step in enumerate(lesson.steps, 1):
                    first, *others = self._parts(step, number, paper.width, report_of)
                    paper.add([title, *first] if number == 1 else first)
                    for blocks in others:
                        paper.add(blocks)
        return paper.contents

    def _pages(self, step: Step) -> list[Page]:
        """The step's picture and, if it is printed and differs, the answer's."""
        if not self.with_answers:
            return [_page_of(step, revealed=False)]
        if step.reveal is None:
            return [_page_of(step, revealed=True)]
        return [_page_of(step, revealed=False), _page_of(step, revealed=True)]

    def _parts(
        self, step: Step, number: int, width: float, report_of: ReportOf
    ) -> Iterator[list[Block]]:
        """Each part has one picture, and the words that go with it."""
        pages = self._pages(step)
        reports = [page.report(report_of) for page in pages]
        asked = _texts_on(pages[0], reports[0])
        answered = _texts_on(pages[-1], reports[-1])
        pictures = [
            _picture_block(page, report, width) for page, report in zip(pages, reports, strict=True)
        ]
        heading = [(f"STEP {number}", _STEP_NUMBER), *caption_and_question(asked, _TEXT_SIZE)]
        options = self._options(step, quotes_of(pages[0].scene, reports[0], _PICTURE_THEME.digits))
        formula = [
            (f"${line.strip()}$", _CENTRED) for line in pages[0].effective_step.formula or ()
        ]
        opening = [_text_block([*heading, *options, *formula], width), pictures[0]]
        if step.question and not self.with_answers:  # the reasons would give the answer away
            is_written = not isinstance(step.ask, ChoiceAsk | PositionAsk)
            yield [*opening, _ruled_block(width)] if is_written else opening
            return
        lines = [(line, _CENTRED) for line in asked.derivation]
        opening += [_text_block([line], width) for line in lines]
        if step.has_answer and not self.with_answers:
            yield opening
            return
        answer = _text_block([answer_paragraph(answered.answer, _TEXT_SIZE)], width)
        why = _text_block([(answered.why and f"Why? {answered.why}", _WHY)], width)
        if step.reveal:
            yield opening
            yield [answer, pictures[1], why]
        else:
            yield [*opening, answer, why]

    def _options(self, step: Step, quotes: Mapping[str, str]) -> Iterator[Paragraph]:
        options = step.ask.options if isinstance(step.ask, ChoiceAsk) else ()
        for letter, option in zip(ascii_uppercase, options, strict=False):
            text = f"{letter}.  {filled(option.text, quotes)}"
            if option.right and self.with_answers:
                yield answer_paragraph(f"{text}  ✓", _TEXT_SIZE)
            else:
                yield text, TextStyle(_TEXT_SIZE)


def _page_of(step: Step, *, revealed: bool) -> Page:
    """A run stands where the clicker's walk leaves it."""
    stops = [*step.stops[-1:], *(step.answered().stops[-1:] if revealed else ())]
    shown = step.answered() if revealed else step
    scene = shown.scene
    if stops and scene.view.playhead is not None:
        scene = scene.with_view(playhead=max(stops[-1], scene.view.playhead))
    page = Page(scene, _PICTURE_THEME, shown, revealed)
    return replace(page, captions=False, shape=_PICTURE_SHAPE)


def _texts_on(page: Page, report: Report) -> StepTexts:
    return texts_of(page.effective_step, page.scene, report, page.theme.digits)


def _text_block(paragraphs: Sequence[Paragraph], width: float) -> Block:
    laid_out = Paragraphs(paragraphs, width, _TEXT_THEME)
    return Block(laid_out.height, lambda painter: laid_out.paint(painter, QPointF()))


def _picture_block(page: Page, report: Report, width: float) -> Block:
    scale = width / page.rect.width()

    def paint(painter: QPainter) -> None:
        painter.scale(scale, scale)
        page.paint(painter, report)

    return Block(scale * page.rect.height() + _GAP, paint)


def _ruled_block(width: float) -> Block:
    """Room to write an answer."""

    def paint(painter: QPainter) -> None:
        painter.setPen(QPen(_TEXT_THEME.colour("muted"), 0.5))
        for rule in range(1, _ANSWER_RULES + 1):
            area = QRectF(0, 0, width, rule * _RULE_SPACING)
            painter.drawLine(area.bottomLeft(), area.bottomRight())

    return Block(_ANSWER_RULES * _RULE_SPACING, paint)
