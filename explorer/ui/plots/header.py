"""The buttons on a view's title line: which view, the camera's places, and maximise."""

from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.figures import Figure
from explorer.core.view import CANVAS
from explorer.document.scene import MAX_PANELS
from explorer.ui.paint.figure import header_height
from explorer.ui.paint.plain_text import shortened
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button
from explorer.ui.widgets.icons import icon

_CAMERAS = {"start": "The first view", "edge-on": "Edge-on", "above": "From above"}


class PlotHeader(QObject):
    def __init__(self, session: Session, key: str, plot: QWidget) -> None:
        super().__init__(plot)
        self._session, self._key, self._plot = session, key, plot
        self.room = (0.0, 0.0)
        self._state: tuple[object, ...] = ()
        help_ = "Add a view beside the data." if key == CANVAS else "Choose what this view shows."
        self.title = Button("Choose a view", help_=help_, kind="title")
        self.menu = QMenu(self.title)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.title.setMenu(self.menu)
        self.title.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.title.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.grow = Button(
            "Maximise", self._toggle, "Give this view all the room, or give it back."
        )
        self.cameras = {
            name: Button(title, partial(self._look_from, name)) for name, title in _CAMERAS.items()
        }
        for button in (self.title, self.grow, *self.cameras.values()):
            button.setParent(plot)
            button.setCursor(Qt.CursorShape.ArrowCursor)

    def follow(self, figure: Figure, resized: bool = False) -> None:
        scene, theme, plot = self._session.scene, self._session.theme, self._plot
        panel = scene.lab.panels.get(self._key)
        title = figure.title or (panel.title if panel else "Data")
        state = title, bool(figure.volume), scene.view.maximised, theme
        if state == self._state and not resized:
            return
        self._state, height = state, int(header_height(theme))
        plot.setAccessibleName(f"{title} view")
        self.title.setText(shortened(title, theme.text, 0.6 * plot.width(), True) + " ▾")
        self.title.setGeometry(3, 1, self.title.sizeHint().width(), height - 1)
        icons = {"shrink" if scene.view.maximised else "grow": self.grow}
        icons |= dict(reversed(self.cameras.items())) if figure.volume else {}
        for place, (name, button) in enumerate(icons.items(), 1):
            button.setIcon(icon(name, theme, "muted"))
            button.setIconSize(QSize(theme.text + 2, theme.text + 2))
            button.setGeometry(plot.width() - place * height - 4, 1, height, height - 1)
        for button in self.cameras.values():
            button.setVisible(bool(figure.volume))
        self.room = float(self.title.width()), float(height * len(icons))

    def _fill_menu(self) -> None:
        scene = self._session.scene
        self.menu.clear()
        if self._key == CANVAS:
            self.menu.addSection("Add a view")
        for name, panel in scene.lab.panels.items():
            action = self.menu.addAction(panel.title, partial(self._choose, name))
            action.setCheckable(True)
            action.setChecked(name in scene.panels)
        if self._key != CANVAS:
            self.menu.addSeparator()
            self.menu.addAction("Close this view", partial(self._choose, ""))

    def _choose(self, name: str) -> None:
        scene = self._session.scene
        if self._key != CANVAS:
            panels = [name if key == self._key else key for key in scene.panels]
        elif name in scene.panels:
            panels = [key for key in scene.panels if key != name]
        else:
            panels = [*scene.panels[: MAX_PANELS - 1], name]
        self._session.set_view(scene.with_panels(*panels))

    def _toggle(self) -> None:
        scene = self._session.scene
        self._session.set_view(scene.with_view(maximised="" if scene.view.maximised else self._key))

    def _look_from(self, camera: str) -> None:
        self._session.set_view(self._session.scene.with_view(camera=camera))
