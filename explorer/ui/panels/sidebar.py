"""The lab's controls, layers and formula. A lesson's step can narrow them to a few."""

from collections.abc import Collection
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.core.report import ControlHint
from explorer.core.settings import Setting
from explorer.labs.common.hold_out import TEST_SHARE
from explorer.ui import hold_out
from explorer.ui.panels.comparison import (
    METHOD,
    RIVALS,
    ComparisonEditor,
    add_compare_buttons,
    compared_setting,
)
from explorer.ui.panels.controls import control_for
from explorer.ui.panels.formula import Formula
from explorer.ui.panels.probe_input import ProbeInput
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, CheckBox, heading_label

# In pixels. A wider sidebar would take room from the plots.
_WIDTH = 296
_PRESENTING_WIDTH = 356
_SIDE_MARGIN = 12
_NO_HINT = ControlHint()


class Sidebar(QScrollArea):
    """It holds one SettingsForm, and makes a new one when the lab or the theme changes."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.form: SettingsForm | None = None
        self._is_making_way = False
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.scene_changed.connect(self._update_form)
        session.scene_settled.connect(self._update_form)
        session.report_changed.connect(self._update_form)

    def toggle(self) -> None:
        """Fold it away, or bring it back."""
        self._is_making_way = False
        self._set_folded(folded=not self.isHidden())

    def make_way(self, *, needed: bool) -> None:
        """Fold away while something else needs the room. A fold by the user is left alone."""
        if needed and not self.isHidden():
            self._is_making_way = True
            self._set_folded(folded=True)
        elif not needed and self._is_making_way:
            self.toggle()

    def _set_folded(self, *, folded: bool) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.window().setFocus()  # or Qt might hand it to a text box
        self.setHidden(folded)

    def _update_form(self) -> None:
        if self.form is None or self.form.is_outdated():
            self.setFixedWidth(_PRESENTING_WIDTH if self._session.theme.large else _WIDTH)
            old_form = self.takeWidget()
            self.form = SettingsForm(self._session, self.width() - 2 * _SIDE_MARGIN)
            self.setWidget(self.form)
            if old_form:  # one of its own signals may have led here, so it must live a little
                old_form.setParent(self)
                old_form.deleteLater()
        self.form.update_contents()


class SettingsForm(QWidget):
    """The sidebar's contents for one lab. "More settings" expands it to show all that apply."""

    def __init__(self, session: Session, content_width: int) -> None:
        super().__init__()
        lab = session.scene.lab
        self._session = session
        self._lab_name = lab.name
        self._theme = session.theme
        self._expanded = False
        self._lesson_position: tuple[int, object] = (0, "")  # the step's index and caption
        self._shown_state: tuple[object, ...] = ()
        self._shown_layers: list[str] = []
        self._changed_layers: set[str] = set()  # their boxes stay, so none goes as it is clicked
        self._changed_settings: set[str] = set()  # likewise, so none goes as it is slid

        settings = lab.settings()
        main_first = list(dict.fromkeys([*lab.main_settings, *settings]))
        if RIVALS in main_first:
            main_first.remove(RIVALS)
            main_first.insert(main_first.index(METHOD) + 1, RIVALS)
        self.controls = {name: control_for(session, settings[name]) for name in main_first}
        self.compare_buttons = add_compare_buttons(session, self.controls)
        self.comparison_editor = ComparisonEditor(session)
        self._layout = QVBoxLayout(self)
        self.layer_boxes = {
            name: CheckBox(layer.title, layer.help) for name, layer in lab.layers.items()
        }
        self.more_button = Button(
            "More settings",
            self._toggle_expanded,
            help_="The settings that are needed less.",
            kind="quiet",
        )
        self.hold_out_button = Button(
            "Hold out test points",
            partial(hold_out.hold_out_or_reshuffle, session),
            help_=f"{hold_out.HELP} The Data menu has other shares.",
            kind="quiet",
        )
        self.probe_input = ProbeInput(session)
        self.formula = Formula(session, content_width)
        self._layers_heading = heading_label("Show")
        self._layer_grid = QGridLayout()
        self._lay_out()
        for name, box in self.layer_boxes.items():
            box.setParent(self)
            box.hide()  # until it has a place in the grid
            box.clicked.connect(partial(self._on_layer_clicked, name))

    def is_outdated(self) -> bool:
        """Whether it was made for another lab or theme than the session now has."""
        session = self._session
        return self._lab_name != session.scene.lab_name or self._theme != session.theme

    def update_contents(self) -> None:
        session = self._session
        scene = session.scene
        self.formula.update_lines()
        self.probe_input.update_contents()
        self._collapse_at_new_step()
        self._update_hold_out_button()
        state = (
            scene.lab,
            scene.comparison,
            scene.layers,
            scene.panels,
            session.step.controls,
            session.report.hints,
            session.answer_hidden,
            self._expanded,
        )
        if state == self._shown_state:  # as in most frames of a drag
            return
        self._shown_state = state

        relevant = self._relevant_settings()
        prominent = [name for name in relevant if self._is_prominent(self.controls[name].setting)]
        self._update_controls(relevant if self._expanded else prominent)
        self._update_comparison()
        layers = [name for name, layer in scene.lab.layers.items() if layer.when(scene.lab)]
        main_layers = [name for name in layers if self._is_prominent_layer(name)]
        self._update_layer_boxes(layers if self._expanded else main_layers)
        has_more = len(prominent) < len(relevant) or len(main_layers) < len(layers)
        self.more_button.setText("Fewer settings ▴" if self._expanded else "More settings ▾")
        self.more_button.setVisible(has_more or self._expanded)

    def _lay_out(self) -> None:
        self._layer_grid.setSpacing(3)
        layout = self._layout
        layout.setContentsMargins(_SIDE_MARGIN, 10, _SIDE_MARGIN, 6)
        layout.setSpacing(6)
        for control in self.controls.values():
            layout.addWidget(control)
        layout.addWidget(self.comparison_editor)
        buttons = QHBoxLayout()
        buttons.addWidget(self.more_button)
        buttons.addStretch()
        buttons.addWidget(self.hold_out_button)
        layout.addLayout(buttons)
        layout.addWidget(self._layers_heading)
        layout.addLayout(self._layer_grid)
        layout.addWidget(self.probe_input)
        layout.addStretch()
        layout.addWidget(self.formula)

    def _update_hold_out_button(self) -> None:
        session = self._session
        points = session.points
        is_offered = session.step.controls is None or self._expanded
        self.hold_out_button.setVisible(is_offered and len(points) > 1)
        first_text = f"Hold out {TEST_SHARE.default:.0%}"
        self.hold_out_button.setText("Reshuffle test" if points.test.any() else first_text)

    def _toggle_expanded(self) -> None:
        self._expanded = not self._expanded
        self.update_contents()

    def _collapse_at_new_step(self) -> None:
        """A lesson's step that chooses its controls starts with only those."""
        step = self._session.step
        position = (self._session.document.step_index, step.caption)
        if position != self._lesson_position and step.controls is not None:
            self._expanded = False
        self._lesson_position = position

    # Settings.

    def _relevant_settings(self) -> list[str]:
        """The names of those that have an effect, given the other settings and what is on show."""
        scene = self._session.scene
        context = scene.draw_context()
        on_show = {*context.layers, *context.panels}
        names = []
        for name, control in self.controls.items():
            setting = control.setting
            needs_are_met = not setting.needs or not on_show.isdisjoint(setting.needs)
            if setting.when(scene.lab) and needs_are_met:
                names.append(name)
        return names

    def _is_prominent(self, setting: Setting[Any]) -> bool:
        """Whether it shows without "More settings"."""
        scene = self._session.scene
        step_controls = self._session.step.controls
        if step_controls is not None:
            return setting.name in step_controls
        if setting.name == RIVALS:
            return compared_setting(scene) == METHOD
        if setting.name == compared_setting(scene):
            return True
        if setting.prominent_with and getattr(scene.lab, setting.name) != setting.default:
            self._changed_settings.add(setting.name)
        if setting.name in self._changed_settings:
            return True
        served = (*setting.needs, *setting.prominent_with)
        serves_open_panel = any(name in scene.panels for name in served)
        return setting.name in scene.lab.main_settings or serves_open_panel

    def _update_controls(self, names: Collection[str]) -> None:
        """Show the controls of these settings, and hide the rest."""
        lab = self._session.scene.lab
        hints = self._session.report.hints
        for name, control in self.controls.items():
            needs_hint = control.needs_hint or control.setting.needs_hint
            visible = name in names and (name in hints or not needs_hint)
            if visible:
                control.show_value(getattr(lab, name), hints.get(name, _NO_HINT))
            control.setVisible(visible)

    def _update_comparison(self) -> None:
        """The compared values go under their setting's control, if that is on show."""
        scene = self._session.scene
        compared = compared_setting(scene)
        for name, button in self.compare_buttons.items():
            button.setChecked(name == compared)
        editor = self.comparison_editor
        if not scene.comparison or self.controls[compared].isHidden():
            editor.hide()
            return
        if self._layout.indexOf(editor) != self._layout.indexOf(self.controls[compared]) + 1:
            self._layout.removeWidget(editor)
            self._layout.insertWidget(self._layout.indexOf(self.controls[compared]) + 1, editor)
            editor.follow_in_tab_order(self.compare_buttons[compared])
        editor.show_values()
        editor.show()

    # Layers.

    def _is_prominent_layer(self, name: str) -> bool:
        """Whether its box shows without "More settings"."""
        step_controls = self._session.step.controls
        if step_controls is not None or self._theme.large:
            # A name that a setting and a layer share means the setting.
            return name in (step_controls or ()) and name not in self.controls
        scene = self._session.scene
        layer = scene.lab.layers[name]
        if (name in scene.layers) != layer.on:
            self._changed_layers.add(name)
        return layer.main or name in self._changed_layers

    def _update_layer_boxes(self, names: list[str]) -> None:
        if names != self._shown_layers:
            self._shown_layers = names
            self._arrange_layer_boxes(names)
        self._layers_heading.setVisible(bool(names))
        layers_on = self._session.scene.layers
        for name in names:
            self.layer_boxes[name].setChecked(name in layers_on)

    def _arrange_layer_boxes(self, names: list[str]) -> None:
        for name, box in self.layer_boxes.items():
            self._layer_grid.removeWidget(box)
            box.setVisible(name in names)
        column_count = 1 if self._theme.large else 2
        for index, name in enumerate(names):
            row, column = divmod(index, column_count)
            self._layer_grid.addWidget(self.layer_boxes[name], row, column)

    def _on_layer_clicked(self, name: str) -> None:
        on = self.layer_boxes[name].isChecked()
        self._session.edit(self._session.scene.with_layer(name, on=on))
