"""A scene as a page without controls: its caption, its views and its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.report import Readout, Report
from explorer.core.view import CANVAS
from explorer.document.description import describe_model
from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.document.step_texts import texts_of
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
from explorer.ui.paint.plain_text import draw_wrapped_text, wrapped_size
from explorer.ui.paint.point_layer import PointLayer
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.paint.views import arrange_views, canvas_figure
from explorer.ui.theme import Theme

SLIDE = QRectF(0, 0, 1280, 720)

# In pixels.
_VERTICAL_MARGIN = 8
_CAPTION_SIDE_MARGIN = 40
_CAPTION_GAP = 4
_VIEWS_SIDE_MARGIN = 6


@dataclass(frozen=True)
class _PageLayout:
    caption: str
    caption_rect: QRectF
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

    @property
    def effective_step(self) -> Step:
        """The step, or else one with no words."""
        return self.step or Step(self.scene)

    def draw_context(self, report: Report) -> DrawContext:
        """What to draw so as to fill this page, judged from an earlier report of the same scene."""
        view_rect = self._lay_out(report).view_rects.get(CANVAS, SLIDE)
        layout = self._lay_out_view(CANVAS, view_rect, report)
        transform = (layout.plots[0] if isinstance(layout, MultiplesLayout) else layout).transform
        assert isinstance(transform, Transform2D)
        size = transform.rect.size().toSize()
        pixels = (size.width(), size.height())
        return replace(self.scene.draw_context(), bounds=transform.bounds, pixels=pixels)

    def paint(self, painter: QPainter, report: Report) -> None:
        theme = self.theme
        layout = self._lay_out(report)
        painter.fillRect(SLIDE, theme.colour("paper"))
        ink = theme.colour("ink")
        draw_wrapped_text(painter, layout.caption, layout.caption_rect, ink, self._caption_size)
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

    @property
    def _caption_size(self) -> int:
        return self.theme.text_size + 2

    def _lay_out(self, report: Report) -> _PageLayout:
        """The caption and the numbers take the height that they need, and the views the rest."""
        report = report.with_digits(self.theme.digits)
        step = self.effective_step
        texts = texts_of(step, self.scene, report, self.theme.digits)
        on_show = (texts.caption, texts.question, texts.answer if self.revealed else "")
        caption = "\n".join(text for text in on_show if text)
        if self.names_model:
            hints = {} if step.hides(self.revealed) else report.hints  # they could be the answer
            caption = f"{describe_model(self.scene, hints)}\n{caption}".rstrip()
        caption_width = SLIDE.width() - 2 * _CAPTION_SIDE_MARGIN
        _, caption_height = wrapped_size(caption, self._caption_size, caption_width)
        caption_rect = QRectF(_CAPTION_SIDE_MARGIN, _VERTICAL_MARGIN, caption_width, caption_height)

        readouts = step.on_show(report.readouts, self.revealed)
        widths = [readout_cells.natural_width(readout, self.theme) for readout in readouts]
        cells = readout_cells.lay_out_cells(readouts, widths, SLIDE.width(), self.theme)
        readouts_height = readout_cells.height_of(cells)
        readouts_top = SLIDE.height() - _VERTICAL_MARGIN - readouts_height

        views_rect = SLIDE.adjusted(_VIEWS_SIDE_MARGIN, 0, -_VIEWS_SIDE_MARGIN, 0)
        views_rect.setTop(caption_rect.bottom() + _CAPTION_GAP)
        views_rect.setBottom(readouts_top)
        return _PageLayout(
            caption=caption,
            caption_rect=caption_rect,
            view_rects=arrange_views(self.scene, views_rect, self.theme),
            readouts=readouts,
            readout_rects=[cell.translated(0, readouts_top) for cell in cells],
        )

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
