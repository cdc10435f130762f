"""The key numbers. A cell only ever widens, so that they do not jostle while a point is dragged."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.report import Readout
from explorer.ui.paint import readout_cells
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip


class ReadoutStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.readouts: list[Readout] = []
        self.cells: list[QRectF] = []
        self._widths: dict[str, float] = {}
        self._drawn: tuple[object, list[tuple[str, str, str]]] = None, []
        self.setAccessibleName("Key numbers")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.report_changed.connect(self._follow)
        session.scene_settled.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()

    def _follow(self) -> None:
        session, theme = self._session, self._session.theme
        busy, self.readouts = session.history.in_gesture, session.visible_readouts
        kept = self._widths if busy else {}
        self._widths = {
            entry.key: max(readout_cells.natural_width(entry, theme), kept.get(entry.key, 0))
            for entry in self.readouts
        }
        self.cells = readout_cells.cells(list(self._widths.values()), self.width(), theme)
        if busy and self.cells and self.cells[-1].bottom() > self.height():
            # The plots must not change size under the mouse, so the cells share the rows they have.
            squeeze = 0.97 * self.width() * (self.height() // readout_cells.row_height(theme))
            squeeze = min(squeeze / sum(self._widths.values()), 1.0)
            self.cells = readout_cells.cells(
                [w * squeeze for w in self._widths.values()], self.width(), theme
            )
        elif not busy:
            self.setFixedHeight(
                round(self.cells[-1].bottom() if self.cells else readout_cells.row_height(theme))
                + 4
            )
            self.setAccessibleDescription("; ".join(f"{r.label}: {r.text}" for r in self.readouts))
        self._repaint_changes()

    def _repaint_changes(self) -> None:
        """In a drag, most cells keep their place and some their text."""
        (old_layout, old_texts), layout = self._drawn, (self.cells, self._session.theme)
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
            painter.fillRect(self.rect(), self._session.theme.colour("paper"))
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if event.region().intersects(cell.toAlignedRect()):
                    readout_cells.paint_numbers(painter, [readout], [cell], self._session.theme)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if cell.contains(QPointF(event.pos())):
                    text = f"{readout.help} In a caption, write {{{readout.key}}}."
                    QToolTip.showText(event.globalPos(), tooltip(text), self)
                    return True
        return super().event(event)
