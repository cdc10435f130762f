"""The see-through widget that shows the step's ink, and adds to it or rubs it out."""

from collections import defaultdict
from collections.abc import Hashable

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.maths.numerics.arrays import Floats
from explorer.ui.plots.plot import Plot
from explorer.ui.session import Session
from explorer.ui.teaching.ink.anchors import Placement, placements_in
from explorer.ui.teaching.ink.sheet import Sheet
from explorer.ui.teaching.ink.strokes import Anchor, InkPage, Nib, Stroke, lines_touched
from explorer.ui.teaching.overlays import Overlay

ERASER_RADIUS = 14  # pixels
_REST_MS = 100  # stretched ink is drawn afresh once its view has been still for this long
_MIN_MOVE = 1.5  # pixels; less is a tremor, or the mouse's own rounding


class InkLayer(Overlay):
    changed = Signal()  # the ink on show, or what can be undone

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._pages: dict[Hashable, InkPage] = defaultdict(InkPage)
        self.page = self._pages[self._page_key()]
        self._sheets: dict[tuple[Nib, Anchor], Sheet] = {}
        self._painted_placements: dict[Anchor, Placement] = {}
        self._redraw_timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self._redraw_timer.timeout.connect(self._redraw)

        # The stroke under way. Without a sheet, it is the eraser's.
        self._live_sheet: Sheet | None = None
        self._pixels: list[Floats] = []
        self._weights: list[float] = []
        self._has_erased = False

        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        session.scene_changed.connect(self._follow_step)
        session.theme_changed.connect(self._redraw)

    # Strokes.

    @property
    def in_stroke(self) -> bool:
        return bool(self._pixels)

    def start_stroke(self, nib: Nib | None, pixel: Floats, weight: float) -> None:
        """With no nib, the stroke rubs out the others that it touches."""
        self.end_stroke()
        self._session.end_gesture()
        self._has_erased = False
        if nib:
            self._live_sheet = Sheet(self, nib, self._session.theme, self._placements()[Anchor()])
        self._add_pixel(pixel, weight)

    def extend_stroke(self, pixel: Floats, weight: float) -> None:
        if self.in_stroke and np.linalg.norm(pixel - self._pixels[-1]) >= _MIN_MOVE:
            self._add_pixel(pixel, weight)

    def end_stroke(self) -> None:
        sheet = self._live_sheet
        pixels = np.array(self._pixels)
        weights = np.array(self._weights)
        self._live_sheet = None
        self._pixels = []
        self._weights = []
        if sheet is None:
            return
        placements = self._placements()
        anchor = next((each for each in placements if placements[each].holds(pixels)), Anchor())
        positions = placements[anchor].transform.position(pixels)
        self.page.change([*self.page.strokes, Stroke(sheet.nib, anchor, positions, weights)])
        self._redraw()

    def _add_pixel(self, pixel: Floats, weight: float) -> None:
        self._pixels.append(pixel)
        self._weights.append(weight)
        pixels = np.array(self._pixels[-3:])
        if self._live_sheet:
            self.update(self._live_sheet.extend(pixels, np.array(self._weights[-3:])))
        else:
            self._erase(pixels[-2:][0], pixel)

    def _erase(self, start: Floats, end: Floats) -> None:
        placements = self._placements()
        on_show = [stroke for stroke in self.page.strokes if stroke.anchor in placements]
        lines = [placements[stroke.anchor].pixels(stroke.positions) for stroke in on_show]
        touched = {on_show[index] for index in lines_touched(lines, start, end, ERASER_RADIUS)}
        if touched:
            kept = [stroke for stroke in self.page.strokes if stroke not in touched]
            self.page.change(kept, amend=self._has_erased)
            self._has_erased = True
            self._redraw()

    # Commands.

    def undo(self) -> None:
        self.end_stroke()
        self.page.undo()
        self._redraw()

    def redo(self) -> None:
        self.end_stroke()
        self.page.redo()
        self._redraw()

    def clear(self) -> None:
        self.end_stroke()
        self.page.change(())
        self._redraw()

    # Following the session.

    def _page_key(self) -> Hashable:
        """With the step's words, so that its ink goes to no other if the steps are reordered."""
        document = self._session.document
        place = (document.lesson_title, document.step_index, document.scene.lab_name)
        # Outside a lesson, ink lasts until another scene is opened.
        return place, document.step.caption if document.lesson else self._session.history

    def _follow_step(self) -> None:
        if self.isHidden():
            return
        page = self._pages[self._page_key()]
        if page is not self.page:
            self.end_stroke()
            self.page = page
            self._sheets = {}
            self.update()
            self._redraw_timer.start()  # the views may be about to glide
            self.changed.emit()

    def showEvent(self, event: QEvent) -> None:
        self._follow_step()

    # Drawing.

    def _placements(self) -> dict[Anchor, Placement]:
        return placements_in(self.window(), self.window().findChildren(Plot))

    def _redraw(self) -> None:
        """Bring the sheets up to date with the strokes, the theme and the views."""
        theme = self._session.theme
        placements = self._placements()
        groups: dict[tuple[Nib, Anchor], list[Stroke]] = defaultdict(list)
        for stroke in self.page.strokes:
            if stroke.anchor in placements:
                groups[stroke.nib, stroke.anchor].append(stroke)
        old_sheets = self._sheets
        self._sheets = {}
        for nib, anchor in sorted(groups):  # which puts the highlighter under the pen
            sheet = old_sheets.get((nib, anchor))
            if sheet and sheet.is_sharp_at(self, theme, placements[anchor]):
                del old_sheets[nib, anchor]
            else:
                sheet = Sheet(self, nib, theme, placements[anchor])
            self.update(sheet.show_strokes(groups[nib, anchor]))
            self._sheets[nib, anchor] = sheet
        if old_sheets:
            self.update()
        self.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Whatever moves a view repaints it, and so comes here too."""
        if not self.page.strokes and not self._live_sheet:
            return
        placements = self._placements()
        if placements != self._painted_placements:
            self._painted_placements = placements
            self._redraw_timer.start()
        with QPainter(self) as painter:
            for (_, anchor), sheet in self._sheets.items():
                if anchor in placements:
                    sheet.paint(painter, placements[anchor])
            if self._live_sheet:
                self._live_sheet.paint(painter, placements[Anchor()])
