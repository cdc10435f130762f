"""The formula under the views: the step's own, or else the lab's while the sidebar is away."""

import math

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.document.lesson import Step
from explorer.document.scene import Scene
from explorer.ui.paint.rich_text import RichText, TextStyle, rich_text
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe

_GAP = 2  # between formulas on one line, in text sizes
_UNLIMITED_WIDTH = 10_000


def formula_of(step: Step, scene: Scene, *, answer_hidden: bool) -> tuple[str, ...]:
    """The lab's own could give an answer away."""
    if step.formula is not None:
        return step.formula
    return () if answer_hidden else scene.formula


class StepFormula(QWidget):
    """Its lines go side by side as far as its width allows."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.lines: tuple[str, ...] = ()
        self._is_enlarged = False
        describe(self, "Formula", "What is being computed. The colours match the plots.")

    def set_lines(self, lines: tuple[str, ...]) -> None:
        if lines != self.lines:
            self.lines = lines
            self.update()

    def set_enlarged(self, *, enlarged: bool) -> None:
        """Enlarged, it has the size of the step's words."""
        self._is_enlarged = enlarged
        self.update()

    def size_for(self, lines: tuple[str, ...], width: int) -> QSize:
        """What these lines take within a width."""
        placed = self._placed(lines, width)
        right = max((corner.x() + text.width for corner, text in placed), default=0)
        bottom = max((corner.y() + text.height for corner, text in placed), default=0)
        return QSize(math.ceil(right) + 1, math.ceil(bottom))

    def widest(self, lines: tuple[str, ...]) -> int:
        return max((self.size_for((line,), _UNLIMITED_WIDTH).width() for line in lines), default=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        spare = self.height() - self.size_for(self.lines, self.width()).height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for corner, text in self._placed(self.lines, self.width()):
                text.paint(painter, corner + QPointF(0, spare // 2))

    def _placed(self, lines: tuple[str, ...], width: int) -> list[tuple[QPointF, RichText]]:
        theme = self._session.theme
        style = TextStyle(theme.caption_size if self._is_enlarged else theme.formula_size)
        gap = _GAP * style.size
        rows: list[list[RichText]] = []
        for line in lines:
            text = rich_text(f"${line.strip()}$", style, max(width, style.size), theme)
            if not rows or sum(each.width + gap for each in rows[-1]) + text.width > width:
                rows.append([])
            rows[-1].append(text)
        placed = []
        top = 0.0
        for row in rows:
            height = max(text.height for text in row)
            left = 0.0
            for text in row:
                placed.append((QPointF(left, top + (height - text.height) / 2), text))
                left += text.width + gap
            top += height
        return placed
