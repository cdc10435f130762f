"""The lab's formulas, typeset by the worker and coloured here to match the plots."""

import re

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe
from explorer.worker.typeset import SIZE

_GAP = 7


class Formula(QWidget):
    def __init__(self, session: Session, width: int) -> None:
        super().__init__()
        self._session, self._width = session, width
        self._shown: tuple[str, ...] = ()
        self.lines: list[tuple[QSvgRenderer, QRectF]] = []
        describe(self, "Formula", "What this lab computes. The colours match the plots.")
        session.scheduler.typeset.connect(self.follow)

    def follow(self) -> None:
        theme = self._session.theme
        pictures = self._session.scheduler.pictures.get(self._session.scene.formula, ())
        if pictures == self._shown:
            return
        self._shown, self.lines, top = pictures, [], float(_GAP)
        for picture in pictures:
            svg = re.sub(r'(?<=fill=")\w+', lambda name: theme.roles.get(name[0], name[0]), picture)
            renderer = QSvgRenderer(QByteArray(svg.encode()))
            size = renderer.viewBoxF().size()
            size *= min((theme.text + 3) / SIZE, self._width / size.width())
            self.lines.append((renderer, QRectF(0, top, size.width(), size.height())))
            top += size.height() + _GAP
        self.setFixedHeight(round(top))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for renderer, room in self.lines:
                renderer.render(painter, room)
