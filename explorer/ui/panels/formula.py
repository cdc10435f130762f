"""The lab's formulas, typeset by the worker and coloured here to match the plots."""

from typing import NamedTuple

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from explorer.ui.paint.formulas import with_colours
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe
from explorer.worker import typeset

_LINE_GAP = 7  # pixels
_EXTRA_FONT_SIZE = 3  # pixels more than the labels have, so that subscripts can be read


class FormulaLine(NamedTuple):
    renderer: QSvgRenderer
    rect: QRectF


class Formula(QWidget):
    def __init__(self, session: Session, max_width: int) -> None:
        """A line that is wider than `max_width` pixels is scaled down."""
        super().__init__()
        self._session = session
        self._max_width = max_width
        self._shown_svgs: tuple[str, ...] = ()
        self.lines: list[FormulaLine] = []
        describe(self, "Formula", "What this lab computes. The colours match the plots.")
        session.scheduler.typeset.connect(self.update_lines)

    def update_lines(self) -> None:
        """Show the lab's formula, once the worker has typeset it, unless a step withholds it."""
        session = self._session
        is_withheld = session.answer_hidden or session.step.formula is not None
        svgs = () if is_withheld else session.scheduler.pictures.get(session.scene.formula, ())
        if svgs == self._shown_svgs:
            return
        self._shown_svgs = svgs
        self.lines = []
        full_scale = (session.theme.text_size + _EXTRA_FONT_SIZE) / typeset.SIZE
        top = float(_LINE_GAP)
        for svg in svgs:
            renderer = QSvgRenderer(QByteArray(with_colours(svg, session.theme).encode()))
            size = renderer.viewBoxF().size()
            size *= min(full_scale, self._max_width / size.width())
            self.lines.append(FormulaLine(renderer, QRectF(0, top, size.width(), size.height())))
            top += size.height() + _LINE_GAP
        self.setFixedHeight(round(top))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for line in self.lines:
                line.renderer.render(painter, line.rect)
