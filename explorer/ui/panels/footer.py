"""All that goes under the views: the key numbers, the playhead and, on stage, the controls.

Within a lesson's step its parts keep their places, whatever the numbers and the answer bring.
"""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.ui.panels.control_strip import ControlStrip
from explorer.ui.panels.footer_layout import Cell, flowed, flowed_beside, height_of
from explorer.ui.panels.number_controls import NumberSettingControl, WeightsControl
from explorer.ui.panels.playback import Playback
from explorer.ui.panels.readout_strip import ReadoutStrip
from explorer.ui.panels.step_formula import StepFormula, formula_of
from explorer.ui.session import Session

_GAP = 1.3  # between cells, in text sizes
_SLIDER_GROWTH = 0.6  # a longer slider is finer
_NUMBER_SQUEEZES = (1.0, 0.9, 0.82)  # they give up their spare digits if that saves a row
# In pixels.
_SLIGHT_GAIN = 10  # in height, which is not worth a less orderly layout
_SIDE_MARGIN = 14
_STRIP_MARGIN = 6  # above and below
_MIN_WIDTH = 310


class Footer(QWidget):
    def __init__(
        self,
        session: Session,
        readouts: ReadoutStrip,
        playback: Playback,
        replaces_sidebar: Callable[[], bool],
    ) -> None:
        super().__init__()
        self._session = session
        self._readouts = readouts
        self._playback = playback
        self._replaces_sidebar = replaces_sidebar
        self.formula = StepFormula(session)
        self.strip: ControlStrip | None = None
        self._page: list[object] = []
        self._sizes: dict[QWidget, QSize] = {}  # the most that each has needed on this page
        self._arranged_for: tuple[object, ...] = ()
        for widget in (readouts, playback, self.formula):
            widget.setParent(self)
        self.setMinimumWidth(_MIN_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.installEventFilter(self)
        for signal in (session.scene_changed, session.scene_settled, session.report_changed):
            signal.connect(self.update_contents)

    def update_contents(self) -> None:
        session = self._session
        self._update_strip()
        if session.history.in_gesture:  # the views must not change size under the mouse
            return
        step = session.step
        lines = formula_of(step, session.scene, answer_hidden=session.answer_hidden)
        self.formula.set_lines(lines if self.strip or step.formula else ())
        if self.strip:
            self._arrange_strip(self.strip)
        else:
            self._arrange_beside_sidebar()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.update_contents()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.colour("paper"))
            if self.strip and self.height() > 2 * _STRIP_MARGIN:
                rule = QRect(_SIDE_MARGIN, 0, self.width() - 2 * _SIDE_MARGIN, 1)
                painter.fillRect(rule, theme.colour("edge"))

    def _update_strip(self) -> None:
        is_wanted = self._replaces_sidebar()
        if self.strip and (not is_wanted or self.strip.is_outdated()):
            self.strip.discard()
            self.strip = None
        if is_wanted and self.strip is None:
            self.strip = ControlStrip(self._session, self)
        self._playback.set_compact(compact=is_wanted)
        self._readouts.set_confined(confined=is_wanted)
        if self.strip:
            self.strip.update_contents()

    def _formulas(self) -> list[tuple[str, ...]]:
        """Those that need room: before the answer, and after."""
        session = self._session
        step = session.document.step.for_scene(session.scene)
        if self.strip is None:
            formulas = [step.formula or (), step.answered().formula or ()]
        else:
            answered = step.answered()
            later_scene = answered.scene if step.reveal else session.scene
            formulas = [self.formula.lines, step.formula or ()]
            formulas.append(formula_of(answered, later_scene, answer_hidden=False))
        return [lines for lines in formulas if lines]

    def _formula_cell(self, width: int) -> list[Cell[QWidget]]:
        sizes = [self.formula.size_for(lines, width) for lines in self._formulas()]
        if not sizes:
            return []
        needed_width = max(size.width() for size in sizes)
        return [Cell(self.formula, needed_width, max(size.height() for size in sizes))]

    def _arrange_beside_sidebar(self) -> None:
        """A row for each."""
        width = self.width()
        self._arranged_for = ()
        self.formula.set_enlarged(enlarged=False)
        rects: dict[QWidget, QRect] = {}
        rects[self._readouts] = QRect(0, 0, width, self._readouts.height_in(width))
        for cell in self._formula_cell(width - 2 * _SIDE_MARGIN):
            rects[cell.key] = QRect(_SIDE_MARGIN, height_of(rects), cell.width, cell.height)
        if not self._playback.isHidden():
            height = self._playback.sizeHint().height()
            rects[self._playback] = QRect(0, height_of(rects), width, height)
        self._place(rects, margin=0)

    def _arrange_strip(self, strip: ControlStrip) -> None:
        """In the order and shapes that leave the views the most room."""
        session = self._session
        self._update_sizes(strip)
        arranged_for = (dict(self._sizes), self._formulas(), self.width(), session.theme)
        if arranged_for == self._arranged_for:
            return
        self._arranged_for = arranged_for
        width = self.width() - 2 * _SIDE_MARGIN
        best = self._best_layout(width)
        rects = {widget: rect.translated(_SIDE_MARGIN, 0) for widget, rect in best.items()}
        if self._readouts in rects:  # which has its margins inside it
            rects[self._readouts].adjust(-_SIDE_MARGIN, 0, _SIDE_MARGIN, 0)
        self._place(rects, _STRIP_MARGIN)

    def _best_layout(self, width: int) -> dict[QWidget, QRect]:
        """The formula is enlarged if that takes no room from the views or the numbers."""
        self.formula.set_enlarged(enlarged=False)
        choices = [
            (layout, squeeze)
            for squeeze in _NUMBER_SQUEEZES
            for layout in self._layouts(width, squeeze)
        ]
        max_height = min(height_of(layout) for layout, _ in choices) + _SLIGHT_GAIN
        best, squeeze = next(each for each in choices if height_of(each[0]) <= max_height)
        self.formula.set_enlarged(enlarged=True)
        for layout in self._layouts(width, squeeze):
            if height_of(layout) <= height_of(best):
                return layout
        self.formula.set_enlarged(enlarged=False)
        return best

    def _layouts(self, width: int, squeeze: float) -> list[dict[QWidget, QRect]]:
        """From the most orderly. The numbers get `squeeze` times the width that they ask for."""
        gap = round(_GAP * self._session.theme.text_size)
        cells = [self._cell(widget, size, squeeze) for widget, size in self._sizes.items()]
        numbers = [cell for cell in cells if cell.key is self._readouts]
        controls = [cell for cell in cells if cell.key is not self._readouts]
        widest = max(map(self.formula.widest, self._formulas()), default=0)
        stacked = self._formula_cell(min(widest, width))
        orders = []
        for formula in (stacked, self._formula_cell(width)):
            orders += [numbers + formula + controls, formula + numbers + controls]
            orders.append(numbers + controls + formula)
        layouts = [flowed(order, width, gap) for order in orders]
        if numbers and (beside := flowed_beside(numbers[0], controls + stacked, width, gap)):
            layouts.append(beside)
        return layouts

    def _update_sizes(self, strip: ControlStrip) -> None:
        """They are measured afresh until a step's first report, and after that can only grow."""
        session = self._session
        page: list[object] = [strip, strip.widgets]
        if not session.document.lesson:
            page += [
                [readout.key for readout in self._readouts.readouts],
                self._playback.isHidden(),
            ]
        if page != self._page:
            self._sizes = {}
            self._page = [] if session.report_is_stale else page
        needs: dict[QWidget, QSize] = {}
        needs[self._readouts] = self._readouts.room_needed(self.width() - _SIDE_MARGIN)
        needs |= {widget: widget.sizeHint() for widget in strip.widgets}
        if self._playback.needs_room:
            needs[self._playback] = self._playback.sizeHint()
        for widget, size in needs.items():
            if not size.isEmpty() and not self._has_room(widget, size):
                self._sizes[widget] = size.expandedTo(self._sizes.get(widget, QSize()))

    def _has_room(self, widget: QWidget, size: QSize) -> bool:
        if widget not in self._sizes:
            return False
        if widget is self._readouts:
            return self._readouts.is_legible
        return size.boundedTo(widget.size()) == size

    def _cell(self, widget: QWidget, size: QSize, squeeze: float) -> Cell[QWidget]:
        cell = Cell(widget, size.width(), size.height())
        if widget is self._readouts:
            width = round(squeeze * size.width()) - 2 * _SIDE_MARGIN
            return replace(cell, width=width, growth=_SLIDER_GROWTH, takes_rest=True)
        has_slider = isinstance(widget, NumberSettingControl | WeightsControl | Playback)
        return replace(cell, growth=_SLIDER_GROWTH) if has_slider else cell

    def _place(self, rects: dict[QWidget, QRect], margin: int) -> None:
        self._readouts.setVisible(self._readouts in rects)
        self.formula.setVisible(self.formula in rects)
        for widget, rect in rects.items():
            widget.setGeometry(rect.translated(0, margin))
        self.setFixedHeight(height_of(rects) + 2 * margin)
