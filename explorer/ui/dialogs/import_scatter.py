"""The import dialog's picture of the points that the chosen columns give."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure
from explorer.core.points import Target
from explorer.core.view import CANVAS, View
from explorer.files.tables import Imported
from explorer.labs.common.marks import evenly_spaced_rows, point_dots, point_legend
from explorer.ui.paint.figure import paint_figure
from explorer.ui.paint.host import shared_host
from explorer.ui.paint.layout import lay_out_figure, transform_for
from explorer.ui.theme import Theme

_MAX_POINTS = 3000  # more would show no more at this size


class ScatterPreview(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setAccessibleName("Scatter plot of the chosen columns")
        self.setMinimumSize(280, 160)
        self._theme = theme
        self.figure: Figure | None = None

    def show_points(self, imported: Imported | None, titles: Sequence[str]) -> None:
        """`titles` are those of the table's columns."""
        self.figure = _figure(imported, titles) if imported else None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        rect = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(rect, theme.colour("paper"))
            if self.figure:
                transform = transform_for(self.figure, CANVAS, View(), rect, theme)
                layout = lay_out_figure(self.figure, transform, rect, theme)
                paint_figure(painter, layout, None, shared_host())


def _figure(imported: Imported, titles: Sequence[str]) -> Figure:
    points = imported.points
    x, y, _ = imported.columns
    shown = points.take(evenly_spaced_rows(len(points), _MAX_POINTS))
    colouring: Target = imported.label_kind or "height"
    return Figure(
        marks=[*point_legend(shown, colouring), point_dots(shown, colouring)],
        bounds=Bounds.around(shown.xy),
        labels=(points.x_name or titles[x], points.y_name or titles[y]),
    )
