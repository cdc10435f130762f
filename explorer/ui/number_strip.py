"""The key numbers. A cell only ever widens, so that they do not jostle while a point is dragged."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.figures import Readout
from explorer.ui.chrome import tip
from explorer.ui.paint import numbers
from explorer.ui.session import Session


class NumberStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.readouts: list[Readout] = []
        self.cells: list[QRectF] = []
        self._widths: dict[str, float] = {}
        self._drawn: tuple[object, list[tuple[str, str, str]]] = None, []
        self.setAccessibleName("Key numbers")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.reported.connect(self._follow)
        session.settled.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        session, style = self._session, self._session.style
        busy, self.readouts = session.history.in_gesture, session.numbers
        kept = self._widths if busy else {}
        self._widths = {
            entry.key: max(numbers.natural_width(entry, style), kept.get(entry.key, 0))
            for entry in self.readouts
        }
        self.cells = numbers.cells(list(self._widths.values()), self.width(), style)
        if busy and self.cells and self.cells[-1].bottom() > self.height():
            # The plots must not change size under the mouse, so the cells share the rows they have.
            squeeze = 0.97 * self.width() * (self.height() // numbers.row_height(style))
            squeeze = min(squeeze / sum(self._widths.values()), 1.0)
            self.cells = numbers.cells(
                [w * squeeze for w in self._widths.values()], self.width(), style
            )
        elif not busy:
            self.setFixedHeight(
                round(self.cells[-1].bottom() if self.cells else numbers.row_height(style)) + 4
            )
            self.setAccessibleDescription("; ".join(f"{r.label}: {r.text}" for r in self.readouts))
        self._repaint_changes()

    def _repaint_changes(self) -> None:
        """In a drag, most cells keep their place and some their text."""
        (old_layout, old_texts), layout = self._drawn, (self.cells, self._session.style)
        texts = [(entry.label, entry.text, entry.role) for entry in self.readouts]
        self._drawn = layout, texts
        if layout != old_layout:
            self.update()
            return
        for cell, old, new in zip(self.cells, old_texts, texts, strict=True):
            if old != new:
                self.update(cell.toAlignedRect().adjusted(-2, 0, 0, 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._session.style.colour("paper"))
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if event.region().intersects(cell.toAlignedRect()):
                    numbers.paint_numbers(painter, [readout], [cell], self._session.style)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if cell.contains(QPointF(event.pos())):
                    text = f"{readout.help} In a caption, write {{{readout.key}}}."
                    QToolTip.showText(event.globalPos(), tip(text), self)
                    return True
        return super().event(event)
