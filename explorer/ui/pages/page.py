"""A scene as a page without controls: its caption, its views and its numbers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QPainter

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.report import Readout, Report
from explorer.core.view import CANVAS
from explorer.document.captions import escaped, filled
from explorer.document.description import describe_model
from explorer.document.document import Document
from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.document.step_texts import StepTexts, quotes_of, texts_of
from explorer.ui.pages.paragraphs import (
    Paragraph,
    Paragraphs,
    answer_paragraph,
    caption_and_question,
)
from explorer.ui.paint import readout_cells
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.host import shared_host
from explorer.ui.paint.layout import FigureLayout, lay_out_figure, transform_for, transform_in
from explorer.ui.paint.message import lay_out_message, paint_message, strip_height
from explorer.ui.paint.multiples import (
    MultiplesLayout,
    grid_for,
    lay_out_multiples,
    paint_multiples,
    with_linked_heights,
)
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.rich_text import TextStyle
from explorer.ui.paint.still_report import for_picture
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.paint.views import arrange_views, canvas_figure
from explorer.ui.theme import Theme

ReportOf = Callable[[Scene, DrawContext], Report]  # the final one

SLIDE = QRectF(0, 0, 1280, 720)

# In pixels.
_VERTICAL_MARGIN = 8
_WORDS_SIDE_MARGIN = 24
_VIEWS_SIDE_MARGIN = 6

_LINES_SHARE = 0.36  # of the page's width, for a derivation


@dataclass(frozen=True)
class _PageLayout:
    words: Paragraphs
    lines: Paragraphs
    lines_corner: QPointF
    view_rects: dict[str, QRectF]
    readouts: Sequence[Readout]
    readout_rects: list[QRectF]


@dataclass(frozen=True)
class Page:
    scene: Scene
    theme: Theme
    step: Step | None = None  # of a lesson, which gives the caption and chooses the numbers
    revealed: bool = False  # the step's answer
    names_model: bool = False  # and its settings, above the caption
    captions: bool = True  # the step's words
    handles: bool = True
    heading: str = ""  # above the caption, and there even without it
    lines_shown: int | None = None  # of the step's derivation; None is all
    words_height: float = 0.0  # the least, so that the views of an animation hold still
    shape: float = SLIDE.width() / SLIDE.height()  # its width over its height

    @classmethod
    def of(cls, document: Document, theme: Theme) -> "Page":
        """As the window shows it."""
        step = document.step_on_show.for_scene(document.scene)
        theme = replace(theme, screen_scale=1.0)  # a page has a slide's area on any screen
        return cls(document.scene, theme, step, document.revealed, lines_shown=document.reveals)

    @property
    def rect(self) -> QRectF:
        """In any shape it has a slide's area, so that text takes the same share of it."""
        width = math.sqrt(SLIDE.width() * SLIDE.height() * self.shape)
        return QRectF(QPointF(), QSizeF(round(width), round(width / self.shape)))

    def shaped_for(self, size: QSize) -> "Page":
        return replace(self, shape=size.width() / size.height())

    def needed_words_height(self, report: Report) -> float:
        return self._lay_out(report).words.height

    @property
    def effective_step(self) -> Step:
        """The step, or else one with no words."""
        return self.step or Step(self.scene)

    def report(self, report_of: ReportOf) -> Report:
        """A first draft shows how much of the page is left for the canvas."""
        draft = report_of(self.scene, self.scene.draw_context())
        return report_of(self.scene, self.draw_context(draft))

    def draw_context(self, report: Report) -> DrawContext:
        """What to draw so as to fill this page, judged from an earlier report of the same scene."""
        report = for_picture(report, handles=self.handles)
        view_rect = self._lay_out(report).view_rects.get(CANVAS, self.rect)
        layout = self._lay_out_view(CANVAS, view_rect, report)
        transform = (layout.plots[0] if isinstance(layout, MultiplesLayout) else layout).transform
        assert isinstance(transform, Transform2D)
        size = transform.rect.size().toSize()
        pixels = (size.width(), size.height())
        digits = self.theme.digits
        return self.scene.draw_context(bounds=transform.bounds, pixels=pixels, digits=digits)

    def paint(self, painter: QPainter, report: Report) -> None:
        theme = self.theme
        report = for_picture(report, handles=self.handles)
        layout = self._lay_out(report)
        painter.fillRect(self.rect, theme.colour("paper"))
        layout.words.paint(painter, QPointF(_WORDS_SIDE_MARGIN, _VERTICAL_MARGIN))
        layout.lines.paint(painter, layout.lines_corner)
        for key, view_rect in layout.view_rects.items():
            self._paint_view(painter, key, view_rect, report)
        readout_cells.paint_readouts(painter, layout.readouts, layout.readout_rects, theme)

    def _paint_view(self, painter: QPainter, key: str, view_rect: QRectF, report: Report) -> None:
        layout = self._lay_out_view(key, view_rect, report)
        points = None
        if key == CANVAS:
            points = PointLayer.uncached(self.scene.points, self.scene.lab.predicts)
        if isinstance(layout, MultiplesLayout):
            paint_multiples(painter, layout, points)
            layout = layout.surround
        else:
            paint_figure(painter, layout, points)
        if key == CANVAS and (text := self.effective_step.message(report)):
            strip = QRectF(layout.view_rect.bottomLeft(), view_rect.bottomRight())
            message = lay_out_message(text, report.status, strip, self.theme)
            paint_message(painter, message, self.theme)

    def _lay_out(self, report: Report) -> _PageLayout:
        """The words and the numbers take the room that they need, and the views the rest."""
        step = self.effective_step
        texts = texts_of(step, self.scene, report, self.theme.digits)
        if not self.captions:
            texts = StepTexts()
        width = self.rect.width()
        words = self._words(texts, report, width - 2 * _WORDS_SIDE_MARGIN)

        readouts = step.on_show(report.with_digits(self.theme.digits).readouts, self.revealed)
        widths = [readout_cells.natural_width(readout, self.theme) for readout in readouts]
        cells = readout_cells.lay_out_cells(readouts, widths, width, self.theme)
        readouts_top = self.rect.height() - _VERTICAL_MARGIN - readout_cells.height_of(cells)

        views_rect = self.rect.adjusted(_VIEWS_SIDE_MARGIN, 0, -_VIEWS_SIDE_MARGIN, 0)
        views_rect.setTop(_VERTICAL_MARGIN + max(words.height, self.words_height))
        views_rect.setBottom(readouts_top)
        lines = self._lines(texts)
        lines_width = _LINES_SHARE * width if lines else 0
        views_rect.setRight(views_rect.right() - lines_width)
        return _PageLayout(
            words=words,
            lines=Paragraphs(lines, lines_width - _WORDS_SIDE_MARGIN, self.theme),
            lines_corner=views_rect.topRight() + QPointF(_WORDS_SIDE_MARGIN / 2, self._text_size),
            view_rects=arrange_views(self.scene, views_rect, self.theme),
            readouts=readouts,
            readout_rects=[cell.translated(0, readouts_top) for cell in cells],
        )

    @property
    def _text_size(self) -> int:
        return self.theme.text_size + 4

    def _words(self, texts: StepTexts, report: Report, width: float) -> Paragraphs:
        size = self._text_size
        paragraphs = caption_and_question(texts, size)
        if self.revealed:
            paragraphs.append(answer_paragraph(texts.answer, size))
        if self.heading:
            heading = filled(self.heading, quotes_of(self.scene, report, self.theme.digits))
            paragraphs.insert(0, (heading, TextStyle(size, bold=True)))
        if self.names_model:
            is_secret = self.effective_step.hides(self.revealed)
            name = describe_model(self.scene, {} if is_secret else report.hints)
            paragraphs.insert(0, (escaped(name), TextStyle(size)))
        return Paragraphs(paragraphs, width, self.theme)

    def _lines(self, texts: StepTexts) -> list[Paragraph]:
        """The derivation, beside the views."""
        style = TextStyle(self._text_size)
        return [(line, style) for line in texts.derivation[: self.lines_shown]]

    def _lay_out_view(
        self, key: str, view_rect: QRectF, report: Report
    ) -> FigureLayout | MultiplesLayout:
        multiples, _ = report.multiples_of(key)
        figures = multiples or [report.figures.get(key, Figure())]
        if key == CANVAS:
            figures = [canvas_figure(figure, self.scene) for figure in figures]
            message = self.effective_step.message(report)
            height = strip_height(message, view_rect.width(), self.theme)
            view_rect = view_rect.adjusted(0, 0, 0, -height)
        if multiples:
            return self._lay_out_multiples(with_linked_heights(figures), key, view_rect, report)
        (figure,) = figures
        transform = transform_for(figure, key, self.scene.view, view_rect, self.theme)
        return lay_out_figure(figure, transform, view_rect, self.theme)

    def _lay_out_multiples(
        self, figures: Sequence[Figure], key: str, view_rect: QRectF, report: Report
    ) -> MultiplesLayout:
        view = self.scene.view
        grid = grid_for(figures, key, view, view_rect, self.theme)
        transforms = [
            transform_in(cell.plot_rect, figure, key, view, self.theme, shared_host())
            for figure, cell in zip(figures, grid.cells, strict=True)
        ]
        _, headings = report.multiples_of(key)
        return lay_out_multiples(figures, headings, grid, transforms, view_rect, self.theme)
