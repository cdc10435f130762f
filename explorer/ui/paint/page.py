"""A scene as a page without controls: its words, its views and its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from explorer.figures import Figure, Readout, Report
from explorer.labs.marks import point_dots
from explorer.lesson import Step, quoted
from explorer.scene import Scene
from explorer.ui.paint import figure as figures
from explorer.ui.paint import lettering, numbers
from explorer.ui.paint.frames import Flat
from explorer.ui.paint.marks import Easel
from explorer.ui.theme import Style
from explorer.view import CANVAS, Look

SLIDE = QRectF(0, 0, 1280, 720)


@dataclass(frozen=True)
class Page:
    scene: Scene
    style: Style
    step: Step | None = None
    revealed: bool = False

    def _layout(self, report: Report) -> tuple[str, QRectF, dict[str, QRectF], list[QRectF]]:
        words = ""
        if self.step:
            words = quoted("\n".join(self.step.words(self.revealed)), self.scene, report.readouts)
        height = lettering.wrapped_size(words, self.style.text + 2, SLIDE.width() - 80)[1]
        heading = QRectF(40, 8, SLIDE.width() - 80, height)
        widths = [numbers.natural_width(entry, self.style) for entry in self._numbers(report)]
        cells = numbers.cells(widths, SLIDE.width(), self.style)
        foot = SLIDE.height() - 8 - (cells[-1].bottom() if cells else 0)
        body = QRectF(6, heading.bottom() + 4, SLIDE.width() - 12, foot - heading.bottom() - 4)
        cells = [cell.translated(0, foot) for cell in cells]
        return words, heading, figures.arrange(self.scene, body, self.style), cells

    def _numbers(self, report: Report) -> Sequence[Readout]:
        return (self.step or Step(self.scene)).on_show(report.readouts, self.revealed)

    def look(self, report: Report) -> Look:
        """What to draw so as to fill this page, judged from an earlier report of the same scene."""
        room = self._layout(report)[2].get(CANVAS, SLIDE)
        canvas = figures.on_canvas(report.figures.get(CANVAS, Figure()), self.scene)
        frame = figures.frame_for(canvas, CANVAS, self.scene.view, room, self.style)
        assert isinstance(frame, Flat)
        size = frame.rect.size().toSize()
        return replace(self.scene.look(), box=frame.box, pixels=(size.width(), size.height()))

    def paint(self, painter: QPainter, report: Report) -> None:
        scene, style = self.scene, self.style
        words, heading, rooms, cells = self._layout(report)
        painter.fillRect(SLIDE, style.colour("paper"))
        lettering.write_wrapped(painter, words, heading, style.colour("ink"), style.text + 2)
        for key, room in rooms.items():
            figure = report.figures.get(key, Figure())
            figure = figures.on_canvas(figure, scene) if key == CANVAS else figure
            frame = figures.frame_for(figure, key, scene.view, room, style)
            if key != CANVAS:
                figures.paint_figure(painter, figure, frame, room, style)
                continue
            dots = partial(Easel.dots, mark=point_dots(scene.points, scene.lab.labelled_by))
            crowded = len(scene.points) > figures.CROWDED
            figures.paint_figure(painter, figure, frame, room, style, dots, crowded)
            if message := (self.step or Step(scene)).message(report):
                figures.paint_message(
                    painter, message, frame.rect, style, figures.alarming(report.status)
                )
        numbers.paint_numbers(painter, self._numbers(report), cells, style)
