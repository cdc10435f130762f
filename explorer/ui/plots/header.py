"""The buttons on a view's title line: the menu of views, the camera's places, and maximise."""

from functools import partial

from PySide6.QtCore import QObject, QRectF, QSize, Qt
from PySide6.QtWidgets import QMenu, QWidget

from explorer.core.camera_pose import CameraPose
from explorer.core.figures import Figure
from explorer.core.view import CANVAS
from explorer.document.scene import MAX_PANELS
from explorer.ui.paint.layout import header_height
from explorer.ui.paint.panes import has_room
from explorer.ui.paint.plain_text import elided
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button
from explorer.ui.widgets.icons import icon

_CAMERA_TITLES = {"start": "The first view", "edge-on": "Edge-on", "above": "From above"}
_MAX_TITLE_SHARE = 0.6  # of the view's width, which leaves some for the other buttons
# In pixels.
_LEFT_MARGIN = 3
_RIGHT_MARGIN = 4
_TOP_MARGIN = 1


class PlotHeader(QObject):
    """The buttons are children of the plot, which paints its legend between them."""

    def __init__(self, session: Session, key: str, plot: QWidget) -> None:
        super().__init__(plot)
        self._session = session
        self._key = key
        self._plot = plot
        self.button_widths = (0.0, 0.0)  # taken at the left and at the right
        self._appearance: tuple[object, ...] = ()

        hint = "Add a view beside the data." if key == CANVAS else "Choose what this view shows."
        self.title_button = Button("Choose a view", help_=hint, kind="title")
        self.menu = QMenu(self.title_button)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.menu.aboutToHide.connect(self._clear_title_hover)
        self.title_button.setMenu(self.menu)
        self.title_button.setPopupMode(Button.ToolButtonPopupMode.InstantPopup)
        self.title_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.maximise_button = Button(
            "Maximise", self._toggle_maximised, "Give this view all the room, or give it back."
        )
        self.camera_buttons = {
            camera: Button(title, partial(self._set_camera, camera))
            for camera, title in _CAMERA_TITLES.items()
        }
        for button in (self.title_button, self.maximise_button, *self.camera_buttons.values()):
            button.setParent(plot)
            button.setCursor(Qt.CursorShape.ArrowCursor)

    def update_buttons(self, figure: Figure) -> None:
        """This runs for every report, so it does nothing unless the buttons would change."""
        scene = self._session.scene
        panel = scene.lab.panels.get(self._key)
        title = figure.title or (panel.title if panel else "Data")
        is_3d = figure.volume is not None
        look = (self._session.theme, self._session.tools_shown, self._plot.width())
        appearance = (title, is_3d, scene.view.maximised, look)
        if appearance == self._appearance:
            return
        self._appearance = appearance
        self._plot.setAccessibleName(f"{title} view")
        self.button_widths = (self._place_title(title), self._place_icon_buttons(is_3d=is_3d))

    def _place_title(self, title: str) -> float:
        """Returns the width that it takes."""
        theme = self._session.theme
        text = elided(title, theme.text_size, _MAX_TITLE_SHARE * self._plot.width(), bold=True)
        self.title_button.setText(f"{text} ▾")
        width = self.title_button.sizeHint().width()
        room = width
        if not self._session.tools_shown:
            self.title_button.setText(text)
            width = self.title_button.sizeHint().width()
        height = int(header_height(theme)) - _TOP_MARGIN
        self.title_button.setGeometry(_LEFT_MARGIN, _TOP_MARGIN, width, height)
        return room

    def _place_icon_buttons(self, *, is_3d: bool) -> float:
        """Lines them up against the right edge. Returns the width that they take."""
        theme = self._session.theme
        buttons_by_icon = dict(self.camera_buttons) if is_3d else {}
        maximise_icon = "shrink" if self._session.scene.view.maximised else "grow"
        buttons_by_icon[maximise_icon] = self.maximise_button
        side = int(header_height(theme))
        total_width = side * len(buttons_by_icon)
        left = self._plot.width() - _RIGHT_MARGIN - total_width
        for icon_name, button in buttons_by_icon.items():
            button.setIcon(icon(icon_name, theme, "muted"))
            button.setIconSize(QSize(theme.text_size + 2, theme.text_size + 2))
            button.setGeometry(left, _TOP_MARGIN, side, side - _TOP_MARGIN)
            left += side
        for button in self.camera_buttons.values():
            button.setVisible(is_3d and self._session.tools_shown)
        self.maximise_button.setVisible(self._session.tools_shown)
        return total_width

    def _clear_title_hover(self) -> None:
        """The mouse leaves the button while the menu has it, and Qt does not tell the button."""
        self.title_button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    def _fill_menu(self) -> None:
        """The canvas's menu adds and removes panels. A panel's own menu replaces or closes it."""
        scene = self._session.scene
        is_canvas = self._key == CANVAS
        on_chosen = self._toggle_panel if is_canvas else self._replace_panel
        self.menu.clear()
        if is_canvas:
            self.menu.addSection("Add a view")
        for key, panel in scene.lab.panels.items():
            action = self.menu.addAction(panel.title, partial(on_chosen, key))
            action.setCheckable(True)
            action.setChecked(key in scene.panels)
        if not is_canvas:
            self.menu.addSeparator()
            self.menu.addAction("Close this view", partial(self._toggle_panel, self._key))

    def _toggle_panel(self, chosen_key: str) -> None:
        scene = self._session.scene
        if chosen_key in scene.panels:
            keys = [key for key in scene.panels if key != chosen_key]
            self._session.set_view(scene.with_panels(*keys))
        else:
            self._add_panel(chosen_key)

    def _add_panel(self, chosen_key: str) -> None:
        """When there is no room for another panel, a new one takes the place of the last."""
        session = self._session
        scene = session.scene
        with_one_more = scene.with_panels(*scene.panels, chosen_key)
        plot_area = self._plot.parentWidget()
        assert plot_area
        fits = has_room(with_one_more, QRectF(plot_area.rect()), session.theme)
        if not scene.panels or (fits and len(scene.panels) < MAX_PANELS):
            session.set_view(with_one_more)
            return
        *kept, last = scene.panels
        session.set_view(scene.with_panels(*kept, chosen_key))
        title = scene.lab.panels[last].title
        session.notify(f"There is no room for another view, so this one replaces “{title}”.")

    def _replace_panel(self, chosen_key: str) -> None:
        scene = self._session.scene
        keys = [chosen_key if key == self._key else key for key in scene.panels]
        self._session.set_view(scene.with_panels(*keys))

    def _toggle_maximised(self) -> None:
        scene = self._session.scene
        self._session.set_view(scene.with_view(maximised="" if scene.view.maximised else self._key))

    def _set_camera(self, camera: str) -> None:
        self._session.glide_to(self._session.scene.with_pose(self._key, CameraPose(camera)))
