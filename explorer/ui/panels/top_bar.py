"""The labs' tabs, the class or value that new points get, and the buttons at the top right."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QTabBar, QWidget

from explorer.core import limits
from explorer.core.view import CANVAS
from explorer.labs import LABS
from explorer.ui import editing
from explorer.ui.panels.table_bar import TableBar
from explorer.ui.plots.table_menus import suit_table_to_lab
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, NumberEdit, describe, plain_label, tooltip
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import parse_number

_ICON_SIZE = QSize(20, 20)
# In pixels.
_MARGIN = 4
_SPACING = 1


def choose_lab(session: Session, name: str) -> None:
    old = session.scene
    if name == old.lab_name:
        return
    scene = old.in_lab(name)
    written = session.document.step_on_show.scene
    if written.lab_name == name:  # back in a lesson's own lab
        view = written.view
        scene = scene.with_view(
            ranges={**view.ranges, CANVAS: scene.bounds},
            poses=view.poses,
            camera=view.camera,
            camera_zoom=view.camera_zoom,
        )
    session.set_view(scene)
    suit_table_to_lab(session, old.lab.predicts)


def choose_class(session: Session, class_index: int) -> None:
    """Give this class to new points and to the selected ones. Past the last, it is a new class.

    A regression does not show classes, so there the selected points keep theirs.
    """
    class_index = min(class_index, len(session.points.class_names))
    session.set_tool_state(class_index=class_index)
    if len(session.selection) and session.scene.lab.predicts == "class":
        editing.change(session, session.selection, classes=class_index)


class TopBar(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        """`actions` holds the menus' actions, by the names of their commands."""
        super().__init__()
        self._session = session

        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Labs")
        for lab in LABS.values():
            tab_index = self.tabs.addTab(lab.title)
            self.tabs.setTabToolTip(tab_index, tooltip(lab.help))
        self.tabs.currentChanged.connect(self._on_tab_changed)

        self._new_points_label = plain_label("New points:")
        self.value_edit = NumberEdit()
        self.value_edit.setFixedWidth(80)
        self.value_edit.editingFinished.connect(self._on_value_typed)
        describe(self.value_edit, "Value", "The real value that new and relabelled points get.")
        self.class_buttons = [_class_button(session, index) for index in range(limits.CLASSES)]
        self._class_looks: tuple[object, ...] = ()
        self._teaching_buttons = [_text_button(actions[name]) for name in ("lessons", "present")]
        self.sidebar_button = Button("Sidebar", kind="plain")
        self.sidebar_button.setDefaultAction(actions["sidebar"])
        self.sidebar_button.setIconSize(_ICON_SIZE)

        self._new_points = _row(self._new_points_label, self.value_edit, *self.class_buttons)
        self._right_buttons = _row(*self._teaching_buttons, self.sidebar_button)
        self.table_bar = TableBar(session)
        self._grid = QGridLayout(self)
        self._lay_out()
        session.scene_settled.connect(self._update_contents)

    def minimumSizeHint(self) -> QSize:
        """The rest can give way: see `_fit_width`."""
        width = _total_width(self.tabs, self.sidebar_button) + 2 * _MARGIN
        return QSize(width, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_width()

    def _lay_out(self) -> None:
        self._grid.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._grid.setSpacing(0)
        self._grid.addWidget(self.tabs, 0, 0)
        self._grid.addWidget(self._new_points, 0, 1, Qt.AlignmentFlag.AlignCenter)
        self._grid.addWidget(self._right_buttons, 0, 2)
        self._grid.addWidget(self.table_bar, 2, 0, 1, 3)
        self._grid.setColumnStretch(1, 1)

    def _fit_width(self) -> None:
        """When short of room, the row for new points moves to a second line.

        Shorter still, Lessons and Present are left to the menus.
        """
        spare = self.width() - self.minimumSizeHint().width()
        teaching_width = _total_width(*self._teaching_buttons)
        offers_teaching = teaching_width <= spare and not self._session.theme.large
        for button in self._teaching_buttons:
            button.setVisible(offers_teaching)
        self.sidebar_button.setVisible(not self._session.theme.large)  # the tool strip has it
        if offers_teaching:
            spare -= teaching_width

        fits = _total_width(self._new_points) <= spare
        place = (0, 1, 1, 1) if fits else (1, 0, 1, 3)  # row, column, and how many of each
        if place != self._grid.getItemPosition(self._grid.indexOf(self._new_points)):
            self._grid.removeWidget(self._new_points)
            self._grid.addWidget(self._new_points, *place, Qt.AlignmentFlag.AlignCenter)

    def _on_tab_changed(self, tab_index: int) -> None:
        choose_lab(self._session, list(LABS)[tab_index])

    def _on_value_typed(self) -> None:
        if not self.value_edit.isModified():  # the focus only passed through
            return
        with self._session.notifying_refusals():
            self._session.set_tool_state(typed_value=parse_number(self.value_edit.text()))
        self._show_value()

    def _show_value(self) -> None:
        self.value_edit.setText(f"{self._session.new_value:.12g}")

    def _update_contents(self) -> None:
        session = self._session
        presenting = session.theme.large
        target = session.scene.lab.predicts
        self.setVisible(not (presenting and session.document.lesson))
        self.tabs.setCurrentIndex(list(LABS).index(session.scene.lab_name))
        own_lab = session.document.step.scene.lab_name
        for index, name in enumerate(LABS):
            is_open = not session.lock.lab or name in (own_lab, session.scene.lab_name)
            if is_open != self.tabs.isTabEnabled(index):  # Qt would repaint it regardless
                self.tabs.setTabEnabled(index, is_open)
        self._new_points.setEnabled(not session.lock.points)
        self._new_points_label.setVisible(target != "height" and not presenting)
        self.value_edit.setVisible(target == "value")
        if target == "value" and not self.value_edit.hasFocus():
            self._show_value()
        self._update_class_buttons()
        self._tick_class_button()
        self._fit_width()

    def _update_class_buttons(self) -> None:
        """A classifier gets one button per class, and then a hollow one for a new class."""
        session = self._session
        classifies = session.scene.lab.predicts == "class"
        class_names = session.points.class_names
        looks = classifies, class_names, session.theme
        if looks == self._class_looks:  # as in each frame of playback
            return
        self._class_looks = looks
        for index, button in enumerate(self.class_buttons):
            button.setVisible(classifies and index <= len(class_names))
            if button.isHidden():
                continue
            is_new = index == len(class_names)
            name = "a new class" if is_new else class_names[index]
            describe(button, f"Class {index + 1}", f"New and selected points get {name}.")
            button.setIcon(class_icon(index, session.theme, hollow=is_new))

    def _tick_class_button(self) -> None:
        for index, button in enumerate(self.class_buttons):
            button.setChecked(index == self._session.tool_state.class_index)


def _total_width(*widgets: QWidget) -> int:
    return sum(widget.sizeHint().width() + _SPACING for widget in widgets)


def _row(*widgets: QWidget) -> QWidget:
    row = QWidget()
    layout = QHBoxLayout(row)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(_SPACING)
    for widget in widgets:
        layout.addWidget(widget)
    return row


def _class_button(session: Session, class_index: int) -> Button:
    button = Button(on_click=partial(choose_class, session, class_index))
    button.setCheckable(True)
    button.setIconSize(_ICON_SIZE)
    return button


def _text_button(action: QAction) -> Button:
    button = Button()
    button.setDefaultAction(action)
    button.setAccessibleName(action.iconText())
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
