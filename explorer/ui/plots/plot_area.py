"""The views, laid out as the lab asks."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.view import CANVAS
from explorer.ui.paint.figure import arrange
from explorer.ui.plots.canvas import Canvas
from explorer.ui.plots.plot import Plot
from explorer.ui.session import Session


class PlotArea(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas(session, self)
        self.plots: dict[str, Plot] = {CANVAS: self.canvas}
        self.setMinimumSize(420, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.scene_settled.connect(self._lay_out)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        rooms = arrange(self._session.scene, QRectF(self.rect()), self._session.theme)
        for key in rooms.keys() - self.plots.keys():
            self.plots[key] = Plot(self._session, key, self)
            self.plots[key].follow_report()
        for key, room in rooms.items():
            self.plots[key].setGeometry(room.toRect())
            self.plots[key].header.follow(self.plots[key].figure)
            self.plots[key].show()
        first = self.plots[next(iter(rooms))]
        self.setFocusProxy(first)
        for key, plot in self.plots.items():
            # Left to Qt, the focus could land in a text box, which would swallow the shortcuts.
            if plot is not first and plot.hasFocus():
                first.setFocus()
            plot.setVisible(key in rooms)

    @property
    def view_under_mouse(self) -> str:
        """The view under the mouse, or else the first on show."""
        shown = {key: plot for key, plot in self.plots.items() if not plot.isHidden()}
        return next((key for key, plot in shown.items() if plot.underMouse()), next(iter(shown)))
