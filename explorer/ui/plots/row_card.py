"""The hovered point's whole row, on a card in a corner of the canvas."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QLabel, QWidget

from explorer.core.live_table import row_lines
from explorer.ui.paint.transforms import Transform2D
from explorer.ui.session import Session

_MAX_WIDTH_SHARE = 0.6  # of the plot
# In pixels.
_INSET = 6
_PADDING = 6
_CLEARANCE = 24  # round the hovered point
_MAX_COUNTED = 2000  # points, which tell the emptiest corner well enough


class RowCard(QLabel):
    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(canvas, textFormat=Qt.TextFormat.PlainText, margin=_PADDING)
        self._session = session
        self.setAccessibleName("The point's row in the table")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        session.theme_changed.connect(self._apply_theme)

    def follow(self, transform: Transform2D, *, dragging: bool) -> None:
        session = self._session
        points = session.points
        row = session.hover
        if row is None or points.link is None or dragging or session.transition.frame:
            self.hide()
            return
        room = transform.rect.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        self.setText("\n".join(self._fitted(row_lines(points, row), room)))
        self.adjustSize()
        sample = points.xy[:: len(points) // _MAX_COUNTED + 1]
        x, y = transform.pixels(sample).T
        hovered = QPointF(*transform.pixels(points.xy[row]))

        def harm(card: QRectF) -> tuple[bool, int]:
            near = card.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE)
            under = (x > card.left()) & (x < card.right()) & (y > card.top()) & (y < card.bottom())
            return near.contains(hovered), int(np.count_nonzero(under))

        self.move(min(self._corners(room), key=harm).topLeft().toPoint())
        self.show()

    def _fitted(self, lines: list[str], room: QRectF) -> list[str]:
        self.ensurePolished()
        metrics = self.fontMetrics()
        most = max(2, int((room.height() - 2 * _PADDING) / metrics.lineSpacing()))
        if len(lines) > most:
            lines = [*lines[: most - 1], f"and {len(lines) - most + 1} more in the table (Ctrl+T)"]
        width = int(_MAX_WIDTH_SHARE * room.width())
        return [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines]

    def _corners(self, room: QRectF) -> list[QRectF]:
        return [
            QRectF(left, top, self.width(), self.height())
            for top in (room.top(), room.bottom() - self.height())
            for left in (room.left(), room.right() - self.width())
        ]

    def _apply_theme(self) -> None:
        theme = self._session.theme
        colours = theme.hex_colours
        self.setStyleSheet(
            f"color: {colours['ink']}; background: {colours['paper']}; border-radius: 4px;"
            f"border: 1px solid {colours['frame']}; font-size: {theme.small_text_size}px;"
        )
