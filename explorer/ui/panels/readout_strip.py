"""The key numbers under the plots, one cell per readout."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from explorer.core import formatting
from explorer.core.report import Readout
from explorer.ui.paint import readout_cells
from explorer.ui.panels.comparison import compared_setting
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip

_BOTTOM_MARGIN = 4  # pixels
_SCALES = (1.0, 0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5)
_LEGIBLE_SCALE = 0.7
_MIN_HELD_SCALE = 0.8
_CELL_OVERHANG = 1.4  # in text sizes: the gap after a cell can be cut off
_UNKNOWN_LABEL = "n" * 12  # as wide as a label is likely to be
_LIKELY_RIVALS = 3
_LONG_NUMBER = -0.008888888888
_LONG_ENTRY = -8.888888888
_LONG_HEADING = "η = 0.25, diverged"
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
        self._place: tuple[object, ...] = ()
        self._measured_contents: tuple[object, ...] = ()
        self._own_height = 0
        self._is_confined = False
        self._scale = 1.0
        self._theme = session.theme  # which the cells were laid out for
        self.setAccessibleName("Key numbers")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.report_changed.connect(self._update_cells)
        session.scene_settled.connect(self._update_cells)

    @property
    def is_legible(self) -> bool:
        """Whether its room is enough to show the numbers at nearly their size."""
        return self._scale >= _LEGIBLE_SCALE

    def set_confined(self, *, confined: bool) -> None:
        """Confined, it shares its row, and has spare digits in each cell so that none moves."""
        if confined != self._is_confined:
            self._is_confined = confined
            self._update_cells()

    def height_in(self, width: int) -> int:
        """With a row of its own. Numbers that only grow longer shrink a little before they wrap.

        A new row would move every view, such as at the first step of playback.
        """
        keys = [readout.key for readout in self.readouts]
        contents = keys, self._place, width
        is_held = contents == self._measured_contents and not self._session.report_is_stale
        if not (is_held and self._flowed_height(width / _MIN_HELD_SCALE) <= self._own_height):
            self._own_height = self._flowed_height(width)
        self._measured_contents = contents
        return self._own_height

    def _flowed_height(self, width: float) -> int:
        """There is a row even while there are no numbers."""
        bottom = readout_cells.height_of(self._flow(self.readouts, self._widths, width))
        return round(bottom or readout_cells.row_height(self._session.theme)) + _BOTTOM_MARGIN

    def room_needed(self, max_width: int) -> QSize:
        """For the numbers on show, and for those that the answer will bring."""
        room = QRectF()
        later = self._readouts_after_answer() if self._session.answer_hidden else []
        for readouts in (self.readouts, later):
            widths = self._with_spare_digits(readouts, self._measure(readouts, {}))
            for cell in self._flow(readouts, widths, max_width):
                room |= cell
        return QSize(math.ceil(room.right()), math.ceil(room.bottom()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_cells()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            painter.scale(self._scale, self._scale)
            for readout, cell in zip(self.readouts, self.cells, strict=True):
                if event.region().intersects(self._on_screen(cell)):
                    readout_cells.paint_readouts(painter, [readout], [cell], theme)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._show_tooltip(event):
            return True
        return super().event(event)

    def _show_tooltip(self, event: QHelpEvent) -> bool:
        """Returns whether the mouse is over a readout."""
        for readout, cell in zip(self.readouts, self.cells, strict=True):
            if self._on_screen(cell).contains(event.pos()):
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
        old_layout = (self.cells, self._theme, self._scale)

        self.readouts = session.visible_readouts
        # Cells also hold still for a whole step, and a table's columns while it has the same runs.
        place = (session.document.step_index, session.document.lesson_title, session.theme)
        run_labels = session.report.run_labels
        holds_still = (run_labels or self._is_confined) and (place, run_labels) == self._place
        self._place = (place, run_labels) if not session.report_is_stale else ()
        self._theme = session.theme
        least = self._widths if in_gesture or holds_still else {}
        self._widths = self._measure(self.readouts, least)
        if self._is_confined and session.transition.frame:  # passing numbers get no more room
            self._widths |= {key: width for key, width in least.items() if key in self._widths}
        self._fit_cells()
        if not in_gesture:
            self.setAccessibleDescription("; ".join(map(_description, self.readouts)))

        if (self.cells, self._theme, self._scale) == old_layout:
            self._repaint_changed_cells(old_readouts)
        else:
            self.update()

    def _measure(self, readouts: Sequence[Readout], least: dict[str, float]) -> dict[str, float]:
        theme = self._session.theme
        return {
            each.key: max(readout_cells.natural_width(each, theme), least.get(each.key, 0))
            for each in readouts
        }

    def _with_spare_digits(
        self, readouts: Sequence[Readout], widths: dict[str, float]
    ) -> dict[str, float]:
        digits = self._session.theme.digits
        return self._measure([_lengthened(readout, digits) for readout in readouts], widths)

    def _flow(
        self, readouts: Sequence[Readout], widths: dict[str, float], width: float
    ) -> list[QRectF]:
        ordered = [widths[readout.key] for readout in readouts]
        return readout_cells.lay_out_cells(readouts, ordered, width, self._session.theme)

    def _fit_cells(self) -> None:
        """Where they would need more height than there is, everything is drawn smaller."""
        choices = [(self._widths, scale) for scale in _SCALES]
        if self._is_confined:
            choices.insert(0, (self._with_spare_digits(self.readouts, self._widths), 1.0))
        overhang = _CELL_OVERHANG * self._theme.text_size
        for widths, scale in choices:
            self._scale = scale
            self.cells = self._flow(self.readouts, widths, self.width() / scale)
            is_whole = all(
                cell.width() >= widths[readout.key] - overhang
                for readout, cell in zip(self.readouts, self.cells, strict=True)
            )
            has_height = scale * readout_cells.height_of(self.cells) <= self.height()
            if has_height and (is_whole or not self._is_confined):
                return

    def _readouts_after_answer(self) -> list[Readout]:
        """As far as the report before the answer can tell."""
        session = self._session
        answered = session.document.step.answered()
        readouts = answered.on_show(session.report.readouts)
        known = {readout.key for readout in readouts}
        unknown = [key for key in answered.readouts or () if key not in known]
        readouts += [Readout(key, _UNKNOWN_LABEL, 0.0, "") for key in unknown]
        if not compared_setting(answered.scene):
            return readouts
        comparison = answered.scene.comparison
        run_count = len(comparison.others) + 1 if comparison else _LIKELY_RIVALS
        run = Readout("", _UNKNOWN_LABEL, 0.0, "")
        return [replace(each, compared=(run,) * run_count) for each in readouts]

    def _repaint_changed_cells(self, old_readouts: list[Readout]) -> None:
        for cell, old, new in zip(self.cells, old_readouts, self.readouts, strict=True):
            if (_description(old), old.role) != (_description(new), new.role):
                self.update(self._on_screen(cell))

    def _on_screen(self, cell: QRectF) -> QRect:
        scaled = QRectF(cell.topLeft() * self._scale, cell.size() * self._scale)
        return scaled.toAlignedRect().adjusted(-_GLYPH_OVERHANG, 0, 0, 0)


def _lengthened(readout: Readout, digits: int) -> Readout:
    """With real numbers, and a run's heading, about as long as they get."""
    if readout.compared:
        runs = [
            replace(run, label=max(run.label, _LONG_HEADING, key=len)) for run in readout.compared
        ]
        return replace(readout, compared=tuple(runs))
    if isinstance(readout.value, float):
        return replace(readout, text=formatting.number(_LONG_NUMBER, digits))
    if isinstance(readout.value, list):
        return replace(readout, text=formatting.vector([_LONG_ENTRY] * len(readout.value), digits))
    return readout


def _description(readout: Readout) -> str:
    runs = ", ".join(f"{run.text} with {run.label}" for run in readout.compared)
    return f"{readout.label}: {runs or readout.text}"
