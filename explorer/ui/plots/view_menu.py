"""What a right click on a view offers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from explorer.core.view import CANVAS
from explorer.ui.paint.ranges import can_have_equal_axes
from explorer.ui.plots.plot import Plot
from explorer.ui.session import Session


def plot_menu(plot: Plot, copy_view: Callable[[str], None]) -> QMenu:
    session = plot.session
    navigator = plot.navigator()
    figure = navigator.figure
    menu = QMenu(plot)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if figure.bounds or figure.volume:
        title = "Fit to the points" if plot.key == CANVAS else "Reset the view"
        menu.addAction(f"{title}\tF", lambda: plot.navigator().reset())
    if can_have_equal_axes(figure) or navigator.has_equal_axes:
        action = menu.addAction("Equal axes", lambda: plot.navigator().toggle_equal_axes())
        action.setCheckable(True)
        action.setChecked(navigator.has_equal_axes)
    menu.addSeparator()
    menu.addAction("Copy as an image", partial(copy_view, plot.key))
    title = "Show all the views" if session.scene.view.maximised else "Maximise"
    menu.addAction(f"{title}\tM", partial(toggle_maximised, session, plot.key))
    if plot.key != CANVAS:
        menu.addAction("Close this view", partial(_close, session, plot.key))
    return menu


def toggle_maximised(session: Session, key: str) -> None:
    scene = session.scene
    session.set_view(scene.with_view(maximised="" if scene.view.maximised else key))


def _close(session: Session, key: str) -> None:
    scene = session.scene
    session.set_view(scene.with_panels(*(other for other in scene.panels if other != key)))
