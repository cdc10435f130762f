"""The hovered point's whole row, on a card beside the views, where it hides none of them."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QWidget

from explorer.core.live_table import row_lines
from explorer.ui.session import Session

_MAX_WIDTH_SHARE = 0.35  # of the window
# In pixels.
_INSET = 6
_PADDING = 8
_CLEARANCE = 24  # round the pointer


class RowCard(QLabel):
    """It lies over the sidebar, or if that is folded away, in a top corner of the views."""

    def __init__(self, session: Session, views: QWidget) -> None:
        super().__init__(views, textFormat=Qt.TextFormat.PlainText, margin=_PADDING)
        self._session = session
        self._views = views
        self.setAccessibleName("The point's row in the table")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        session.theme_changed.connect(self._apply_theme)
        session.overlay_changed.connect(self._follow_hover)
        session.scene_changed.connect(self._follow_hover)

    def _follow_hover(self) -> None:
        session = self._session
        points = session.document.scene.points
        if session.hover is None or points.link is None or session.history.in_gesture:
            self.hide()
            return
        window = self._views.window()
        if self.parentWidget() is not window:
            self.setParent(window)
        views = QRect(self._views.mapTo(window, QPoint()), self._views.size())
        self.setText("\n".join(self._fitted(row_lines(points, session.hover), views.height())))
        self.adjustSize()
        self.setGeometry(self._place(views, window))
        self.raise_()
        self.show()

    def _place(self, views: QRect, window: QWidget) -> QRect:
        card = QRect(views.topRight() + QPoint(_INSET, _INSET), self.size())
        card.moveRight(min(card.right(), window.width() - _INSET))
        pointer = window.mapFromGlobal(QCursor.pos())
        if card.adjusted(-_CLEARANCE, 0, 0, _CLEARANCE).intersected(views).contains(pointer):
            card.moveLeft(views.left() + _INSET)
        return card

    def _fitted(self, lines: list[str], height: int) -> list[str]:
        self.ensurePolished()
        metrics = self.fontMetrics()
        most = max(2, (height - 2 * (_PADDING + _INSET)) // metrics.lineSpacing())
        if len(lines) > most:
            lines = [*lines[: most - 1], f"and {len(lines) - most + 1} more in the table (Ctrl+T)"]
        width = int(_MAX_WIDTH_SHARE * self.window().width())
        return [metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines]

    def _apply_theme(self) -> None:
        theme = self._session.theme
        colours = theme.hex_colours
        self.setStyleSheet(
            f"color: {colours['ink']}; background: {colours['paper']}; border-radius: 4px;"
            f"border: 1px solid {colours['frame']}; font-size: {theme.small_text_size}px;"
        )
