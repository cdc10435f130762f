"""The part of the window that holds the canvas and its panels."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.view import CANVAS
from explorer.ui.paint.views import arrange_views
from explorer.ui.plots.canvas import Canvas
from explorer.ui.plots.plot import Plot
from explorer.ui.session import Session


class PlotArea(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas(session, self)
        self.plots: dict[str, Plot] = {CANVAS: self.canvas}  # a closed panel stays, hidden
        self.setMinimumSize(420, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.scene_settled.connect(self._arrange_plots)

    @property
    def view_under_mouse(self) -> str:
        """The key of the view under the mouse, or else of the first on show."""
        visible_plots = [plot for plot in self.plots.values() if not plot.isHidden()]
        for plot in visible_plots:
            if plot.underMouse():
                return plot.key
        return visible_plots[0].key

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange_plots()

    def _arrange_plots(self) -> None:
        rects = arrange_views(self._session.scene, QRectF(self.rect()), self._session.theme)
        for key, rect in rects.items():
            plot = self.plots.get(key) or self._add_plot(key)
            plot.setGeometry(rect.toRect())
            plot.header.update_buttons(plot.figure)
            plot.show()

        first_plot = self.plots[next(iter(rects))]
        self.setFocusProxy(first_plot)
        for key, plot in self.plots.items():
            # Left to Qt, the focus could land in a text box, which would swallow the shortcuts.
            if plot is not first_plot and plot.hasFocus():
                first_plot.setFocus()
            plot.setVisible(key in rects)

    def _add_plot(self, key: str) -> Plot:
        plot = Plot(self._session, key, self)
        plot.update_figure()
        self.plots[key] = plot
        return plot
