"""The key numbers under the plots, one cell per readout."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core.report import Readout
from explorer.ui.paint import readout_cells
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip

_BOTTOM_MARGIN = 4  # pixels
_SQUEEZED_FILL = 0.97  # of the rows' length; the rest is for the margin and for uneven wrapping
_GLYPH_OVERHANG = 2  # pixels by which text can reach past the left of its cell


class ReadoutStrip(QWidget):
    """During a gesture a cell can only widen, so that the numbers do not jostle."""

    def __init__(self, session: Session, is_writing_lesson: Callable[[], bool]) -> None:
        super().__init__()
        self._session = session
        self._is_writing_lesson = is_writing_lesson
        self.readouts: list[Readout] = []
        self.cells: list[QRectF] = []
        self._widths: dict[str, float] = {}  # by the readout's key
        self._run_labels: Sequence[str] = ()
        self._theme = session.theme  # which the cells were laid out for
        self.setAccessibleName("Key numbers")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.report_changed.connect(self._update_cells)
        session.scene_settled.connect(self._update_cells)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_cells()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if event.region().intersects(cell.toAlignedRect()):
                    readout_cells.paint_readouts(painter, [readout], [cell], theme)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._show_tooltip(event):
            return True
        return super().event(event)

    def _show_tooltip(self, event: QHelpEvent) -> bool:
        """Returns whether the mouse is over a readout."""
        for readout, cell in zip(self.readouts, self.cells, strict=True):
            if cell.contains(QPointF(event.pos())):
                text = readout.help or readout.label
                if self._is_writing_lesson():
                    text += f" In a caption, write {{{readout.key}}}."
                QToolTip.showText(event.globalPos(), tooltip(text), self)
                return True
        return False

    def _update_cells(self) -> None:
        session = self._session
        in_gesture = session.history.in_gesture
        old_readouts = self.readouts
        old_layout = (self.cells, self._theme)

        self.readouts = session.visible_readouts
        # A table's columns also hold still in playback, for as long as it has the same runs.
        run_labels = session.report.run_labels
        same_table = run_labels and (run_labels, session.theme) == (self._run_labels, self._theme)
        self._run_labels = run_labels
        self._theme = session.theme
        self._widths = self._measure(min_widths=self._widths if in_gesture or same_table else {})
        self.cells = self._flow(list(self._widths.values()))
        if in_gesture:
            self._squeeze_into_height()  # the plots must not change size under the mouse
        else:
            self._fit_height()
            self.setAccessibleDescription("; ".join(map(_description, self.readouts)))

        if (self.cells, self._theme) == old_layout:
            self._repaint_changed_cells(old_readouts)
        else:
            self.update()

    def _measure(self, min_widths: dict[str, float]) -> dict[str, float]:
        widths = {}
        for readout in self.readouts:
            natural_width = readout_cells.natural_width(readout, self._theme)
            widths[readout.key] = max(natural_width, min_widths.get(readout.key, 0))
        return widths

    def _flow(self, widths: list[float]) -> list[QRectF]:
        return readout_cells.lay_out_cells(self.readouts, widths, self.width(), self._theme)

    def _squeeze_into_height(self) -> None:
        """If the cells need another row, narrow them to share the rows that there are."""
        is_table = any(readout.compared for readout in self.readouts)  # which never wraps
        if is_table or readout_cells.height_of(self.cells) <= self.height():
            return
        row_count = self.height() // readout_cells.row_height(self._theme)
        available = _SQUEEZED_FILL * self.width() * row_count
        factor = min(available / sum(self._widths.values()), 1.0)
        self.cells = self._flow([width * factor for width in self._widths.values()])

    def _fit_height(self) -> None:
        bottom = readout_cells.height_of(self.cells) or readout_cells.row_height(self._theme)
        self.setFixedHeight(round(bottom) + _BOTTOM_MARGIN)

    def _repaint_changed_cells(self, old_readouts: list[Readout]) -> None:
        for cell, old, new in zip(self.cells, old_readouts, self.readouts, strict=True):
            if (_description(old), old.role) != (_description(new), new.role):
                self.update(cell.toAlignedRect().adjusted(-_GLYPH_OVERHANG, 0, 0, 0))


def _description(readout: Readout) -> str:
    runs = ", ".join(f"{run.text} with {run.label}" for run in readout.compared)
    return f"{readout.label}: {runs or readout.text}"
