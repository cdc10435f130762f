"""A scene as a page without controls: its words, its views and its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.core.draw_context import DrawContext
from explorer.core.figures import Figure
from explorer.core.report import Readout, Report
from explorer.core.view import CANVAS
from explorer.document.lesson import Step, fill_placeholders
from explorer.document.scene import Scene
from explorer.labs.common.marks import point_dots
from explorer.ui.paint import figure as figures
from explorer.ui.paint import plain_text, readout_cells
from explorer.ui.paint.marks import MarkPainter
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.theme import Theme

SLIDE = QRectF(0, 0, 1280, 720)


@dataclass(frozen=True)
class Page:
    scene: Scene
    theme: Theme
    step: Step | None = None
    revealed: bool = False

    def _layout(self, report: Report) -> tuple[str, QRectF, dict[str, QRectF], list[QRectF]]:
        words = ""
        if self.step:
            words = fill_placeholders(
                "\n".join(self.step.words(self.revealed)), self.scene, report.readouts
            )
        height = plain_text.wrapped_size(words, self.theme.text + 2, SLIDE.width() - 80)[1]
        heading = QRectF(40, 8, SLIDE.width() - 80, height)
        widths = [readout_cells.natural_width(entry, self.theme) for entry in self._numbers(report)]
        cells = readout_cells.cells(widths, SLIDE.width(), self.theme)
        foot = SLIDE.height() - 8 - (cells[-1].bottom() if cells else 0)
        body = QRectF(6, heading.bottom() + 4, SLIDE.width() - 12, foot - heading.bottom() - 4)
        cells = [cell.translated(0, foot) for cell in cells]
        return words, heading, figures.arrange(self.scene, body, self.theme), cells

    def _numbers(self, report: Report) -> Sequence[Readout]:
        return (self.step or Step(self.scene)).on_show(report.readouts, self.revealed)

    def draw_context(self, report: Report) -> DrawContext:
        """What to draw so as to fill this page, judged from an earlier report of the same scene."""
        room = self._layout(report)[2].get(CANVAS, SLIDE)
        canvas = figures.on_canvas(report.figures.get(CANVAS, Figure()), self.scene)
        frame = figures.frame_for(canvas, CANVAS, self.scene.view, room, self.theme)
        assert isinstance(frame, Transform2D)
        size = frame.rect.size().toSize()
        return replace(
            self.scene.draw_context(), bounds=frame.bounds, pixels=(size.width(), size.height())
        )

    def paint(self, painter: QPainter, report: Report) -> None:
        scene, theme = self.scene, self.theme
        words, heading, rooms, cells = self._layout(report)
        painter.fillRect(SLIDE, theme.colour("paper"))
        plain_text.write_wrapped(painter, words, heading, theme.colour("ink"), theme.text + 2)
        for key, room in rooms.items():
            figure = report.figures.get(key, Figure())
            figure = figures.on_canvas(figure, scene) if key == CANVAS else figure
            frame = figures.frame_for(figure, key, scene.view, room, theme)
            if key != CANVAS:
                figures.paint_figure(painter, figure, frame, room, theme)
                continue
            dots = partial(MarkPainter.dots, mark=point_dots(scene.points, scene.lab.predicts))
            crowded = len(scene.points) > figures.CROWDED
            figures.paint_figure(painter, figure, frame, room, theme, dots, crowded)
            if message := (self.step or Step(scene)).message(report):
                figures.paint_message(
                    painter, message, frame.rect, theme, figures.is_warning(report.status)
                )
        readout_cells.paint_numbers(painter, self._numbers(report), cells, theme)
