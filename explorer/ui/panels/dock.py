"""A dock on the right of the window, whose contents are made when it is first opened."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget


class Dock(QDockWidget):
    def __init__(
        self, title: str, window: QMainWindow, make_contents: Callable[[], QWidget]
    ) -> None:
        super().__init__(title, window)
        self._make_contents = make_contents
        self.setFeatures(self.DockWidgetFeature.DockWidgetClosable)
        self.setMinimumWidth(290)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)
        self.hide()

    def toggle(self) -> None:
        """Open or close it. Any other dock closes, since the plots have room beside only one."""
        if self.widget() is None:
            self.setWidget(self._make_contents())
        opening = self.isHidden()
        for dock in self.window().findChildren(Dock):
            dock.setVisible(opening and dock is self)
