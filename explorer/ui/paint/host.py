"""The pyqtgraph scene that a figure is shown in.

Its ViewBox fits, pans and zooms a 2-D figure's range, and its axes follow. It keeps nothing that
matters: ranges belong to the scene's `View`. It has no QGraphicsView, since the screen and the
exports alike get it through `render`.
"""

from collections.abc import Callable
from functools import cache

from pyqtgraph import GraphicsObject, PlotItem
from PySide6.QtCore import QCoreApplication, QMarginsF, QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene

from explorer.core.bounds import Bounds
from explorer.core.figures import Figure
from explorer.maths.numerics.arrays import Floats
from explorer.ui.paint.axes import Axis, bottom_axis_height, set_border
from explorer.ui.paint.colour_bar import ColourBarItem
from explorer.ui.paint.transforms import Transform, Transform2D
from explorer.ui.theme import Theme

Paint = Callable[[QPainter], None]


class _PaintedItem(GraphicsObject):
    """Paints with a function, in the scene's pixels. That is far quicker than an item per mark."""

    def __init__(self, z: int) -> None:
        super().__init__()
        self.setZValue(z)
        self._rect = QRectF()
        self._paint: Paint | None = None
        self.error: Exception | None = None

    def set_contents(self, rect: QRectF, paint: Paint) -> None:
        if rect != self._rect:
            self.prepareGeometryChange()
            self._rect = rect
        self._paint = paint
        self.error = None

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *_: object) -> None:
        if self._paint is None:
            return
        painter.setClipRect(self._rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        try:
            self._paint(painter)
        except Exception as error:  # the host raises it, once Qt's own frames are out of the way
            self.error = error


class PlotHost(QGraphicsScene):
    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._x_axis = Axis("bottom")
        self._y_axis = Axis("left")
        axes = {"bottom": self._x_axis, "left": self._y_axis}
        self.plot_item = PlotItem(axisItems=axes, enableMenu=False)
        self.plot_item.hideButtons()
        self.plot_item.layout.setContentsMargins(0, 0, 0, 0)
        self._view_box = self.plot_item.getViewBox()
        self._background = _PaintedItem(z=-1)  # under the grid
        self._marks = _PaintedItem(z=1)
        for item in (self._background, self.plot_item, self._marks):
            self.addItem(item)
        self._colour_bar: ColourBarItem | None = None  # few views need one, and it is slow to make
        self._geometry = (QRectF(), QMarginsF())
        self._appearance: tuple[object, ...] = ()

    # Ranges.

    def fitted(
        self, rect: QRectF, bounds: Bounds, logs: tuple[bool, bool], aspect: float | None
    ) -> Transform2D:
        """Shows at least these bounds. They are widened along one axis to meet an aspect."""
        self._place(rect, self._geometry[1])
        self._set_logs(logs)
        self._set_range(bounds, aspect)
        return Transform2D(rect, self._range, equal_axes=aspect is not None)

    def panned(self, bounds: Bounds, shift: Floats) -> Bounds:
        self._set_range(bounds)
        self._view_box.translateBy(shift.tolist())
        return self._range

    def zoomed(self, bounds: Bounds, factors: Floats, pivot: Floats) -> Bounds:
        """Multiplies the width and the height. The pivot stays in its place."""
        self._set_range(bounds)
        self._view_box.scaleBy(factors.tolist(), pivot.tolist())
        return self._range

    @property
    def _range(self) -> Bounds:
        x_range, y_range = self._view_box.viewRange()
        return Bounds(*x_range, *y_range)

    def _set_range(self, bounds: Bounds, aspect: float | None = None) -> None:
        self._view_box.setAspectLocked(aspect is not None, aspect)
        self._view_box.setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0)

    def _set_logs(self, logs: tuple[bool, bool]) -> None:
        """This comes before the range, which the ViewBox limits along a logarithmic axis."""
        for axis, log in zip((self._x_axis, self._y_axis), logs, strict=True):
            if axis.logMode != log:
                axis.setLogMode(log)

    def _place(self, rect: QRectF, margins: QMarginsF) -> None:
        """Puts the ViewBox on the rectangle, and the axes in the margins."""
        if (rect, margins) == self._geometry:
            return
        self._geometry = (rect, margins)
        self._y_axis.setWidth(margins.left())
        self._x_axis.setHeight(margins.bottom())
        self.plot_item.layout.activate()  # so that its old size no longer limits the new
        self.plot_item.setGeometry(rect.marginsAdded(margins))
        self.plot_item.layout.activate()

    # Painting.

    def show_figure(self, figure: Figure, transform: Transform, rect: QRectF, theme: Theme) -> None:
        """Sets up the axes and the colour bar, which reach to the sides of `rect`."""
        plot_rect = transform.rect
        # Not hidden, since Qt's layouts give a hidden axis no room, and keep to that later.
        self.plot_item.setOpacity(0 if figure.bounds is None else 1)
        if figure.bounds and isinstance(transform, Transform2D):
            self._style_axes(figure, theme)
            self._set_logs(figure.logs)
            left = plot_rect.left() - rect.left()
            self._place(plot_rect, QMarginsF(left, 0, 0, bottom_axis_height(figure, theme)))
            if self._range != transform.bounds:
                self._set_range(transform.bounds)

        if figure.colour_bar:
            if self._colour_bar is None:
                self._colour_bar = ColourBarItem()
                self.addItem(self._colour_bar)
            self._colour_bar.show()
            margin = QRectF(plot_rect.topRight(), plot_rect.bottomRight())
            margin.setRight(rect.right())
            self._colour_bar.show_bar(figure.colour_bar, margin, theme)
        elif self._colour_bar is not None:
            self._colour_bar.hide()

    def _style_axes(self, figure: Figure, theme: Theme) -> None:
        appearance = (figure.labels, figure.ticks, theme)
        if appearance == self._appearance:
            return
        self._appearance = appearance
        set_border(self._view_box, theme)
        for index, axis in enumerate((self._x_axis, self._y_axis)):
            axis.set_appearance(figure.labels[index], theme)
            axis.setTicks(None if figure.ticks[index] else [])
            axis.setGrid(grid=True)

    def paint(
        self, painter: QPainter, area: QRectF, plot_rect: QRectF, background: Paint, marks: Paint
    ) -> None:
        """Renders an area of the scene. The two functions paint the plot, round its grid."""
        self._background.set_contents(plot_rect, background)
        self._marks.set_contents(plot_rect, marks)
        axes = [self._x_axis, self._y_axis]
        if self._colour_bar is not None:
            axes.append(self._colour_bar.axis)
        for axis in axes:
            if axis.isVisible():
                axis.prepare(painter)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self.render(painter, area, area, Qt.AspectRatioMode.IgnoreAspectRatio)
        painter.restore()
        if error := self._background.error or self._marks.error:
            raise error


@cache
def shared_host() -> PlotHost:
    """For exports and thumbnails, whose figures take turns in it."""
    return PlotHost(QCoreApplication.instance())
