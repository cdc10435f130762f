"""The line between two views. Dragging it resizes them, and a double click resets their sizes."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QEnterEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.roles import Role
from explorer.ui.paint.panes import DividerName, Split, with_default_sizes, with_divider_at
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe

_GRIP_SIZE = QSizeF(3, 32)  # pixels, on an upright divider


class Divider(QWidget):
    def __init__(self, session: Session, name: DividerName, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._name: DividerName = name
        self._split: Split | None = None
        self._grabbed_at: QPointF | None = None  # in its own pixels
        describe(self, "Divider", "Drag to resize the views. A double click resets their sizes.")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.theme_changed.connect(self.update)
        session.tools_shown_changed.connect(self.update)

    def place(self, split: Split | None) -> None:
        """Lie between the split's parts, or hide if there is none."""
        self._split = split
        self.setVisible(split is not None)
        if split is None:
            return
        self.setGeometry(split.divider.toRect())
        shapes = Qt.CursorShape
        self.setCursor(shapes.SplitHCursor if split.side_by_side else shapes.SplitVCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._session.begin_gesture(self._release)
            self._grabbed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed_at is None or self._split is None:
            return
        session = self._session
        share = self._split.share_at(self.mapToParent(event.position()) - self._grabbed_at)
        area = QRectF((self.parentWidget() or self).rect())
        session.preview(with_divider_at(session.scene, self._name, share, area, session.theme))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed_at is not None and event.button() == Qt.MouseButton.LeftButton:
            self._session.end_gesture()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._session.end_gesture()
        self._session.set_view(with_default_sizes(self._session.scene))

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._session.theme
        upright = self.height() > self.width()
        line = QSizeF(1, self.height()) if upright else QSizeF(self.width(), 1)
        grip = _GRIP_SIZE if upright else _GRIP_SIZE.transposed()
        grip_role: Role = "accent" if self.underMouse() else "frame"
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            if self._session.tools_shown:
                painter.fillRect(self._centred(line), theme.colour("edge"))
                painter.fillRect(self._centred(grip), theme.colour(grip_role))

    def _centred(self, size: QSizeF) -> QRectF:
        rect = QRectF(QPointF(), size)
        rect.moveCenter(QRectF(self.rect()).center())
        return rect

    def _release(self) -> None:
        self._grabbed_at = None
