"""The part of the window that holds the canvas and its panels."""

from typing import get_args

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from explorer.core.view import CANVAS
from explorer.ui.paint.panes import DividerName, Panes, lay_out_panes
from explorer.ui.plots.canvas import Canvas
from explorer.ui.plots.divider import Divider
from explorer.ui.plots.plot import Plot
from explorer.ui.plots.row_card import RowCard
from explorer.ui.session import Session


class PlotArea(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.canvas = Canvas(session, self)
        self.plots: dict[str, Plot] = {CANVAS: self.canvas}  # a closed panel stays, hidden
        self.dividers = {name: Divider(session, name, self) for name in get_args(DividerName)}
        self.row_card = RowCard(session, self)
        self._welcome: QWidget | None = None
        self._panes = Panes({})
        self.setMinimumSize(300, 260)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        session.scene_changed.connect(self._on_scene_changed)
        session.scene_settled.connect(self._arrange_plots)

    def set_welcome(self, welcome: QWidget) -> None:
        """It will lie over the first panel whenever the window is empty."""
        self._welcome = welcome
        welcome.setParent(self)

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

    def _lay_out_panes(self) -> Panes:
        return lay_out_panes(self._session.scene, QRectF(self.rect()), self._session.theme)

    def _on_scene_changed(self) -> None:
        """During a gesture, only a divider or the first point changes anything here."""
        if not self._session.history.in_gesture:
            return
        if self._lay_out_panes() == self._panes:
            self._place_welcome()
        else:
            self._arrange_plots()

    def _arrange_plots(self) -> None:
        self._panes = self._lay_out_panes()
        rects = self._panes.views
        for name, divider in self.dividers.items():
            divider.place(self._panes.splits.get(name))
        for key, rect in rects.items():
            plot = self.plots.get(key) or self._add_plot(key)
            plot.setGeometry(rect.toRect())
            plot.update_header()
            plot.show()

        first_plot = self.plots[next(iter(rects))]
        self.setFocusProxy(first_plot)
        for key, plot in self.plots.items():
            # Left to Qt, the focus could land in a text box, which would swallow the shortcuts.
            if plot is not first_plot and self.window().focusWidget() is plot:
                first_plot.setFocus()
            plot.setVisible(key in rects)
        self._place_welcome()

    def _place_welcome(self) -> None:
        welcome = self._welcome
        if welcome is None:
            return
        panel_rects = [rect for key, rect in self._panes.views.items() if key != CANVAS]
        if _wants_welcome(self._session) and panel_rects:
            welcome.setGeometry(panel_rects[0].toRect())
            welcome.raise_()
            welcome.show()
        elif not welcome.isHidden():
            if welcome.isAncestorOf(self.window().focusWidget() or self):
                self.setFocus()
            welcome.hide()

    def _add_plot(self, key: str) -> Plot:
        plot = Plot(self._session, key, self)
        plot.update_figure()
        self.plots[key] = plot
        return plot


def _wants_welcome(session: Session) -> bool:
    """A lesson, or a view that the user chose, may have something to show without points."""
    scene = session.scene
    is_empty = not len(scene.points) and session.document.lesson is None
    has_default_views = scene.panels == scene.lab.default_panels and not scene.view.maximised
    return is_empty and has_default_views and not session.theme.large
