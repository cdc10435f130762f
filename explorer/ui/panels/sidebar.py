"""The lab's controls, layers and formula. A lesson's step can narrow them to a few."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from explorer.labs.common.hold_out import TEST_SHARE
from explorer.ui import hold_out
from explorer.ui.panels.comparison import (
    ComparisonEditor,
    add_compare_buttons,
    compared_setting,
)
from explorer.ui.panels.controls import LayerBox, control_for
from explorer.ui.panels.formula import Formula
from explorer.ui.panels.offered import Offered
from explorer.ui.panels.probe_input import ProbeInput
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, heading_label, pass_focus_on

# In pixels. A wider sidebar would take room from the plots.
_WIDTH = 296
_PRESENTING_WIDTH = 356
_SIDE_MARGIN = 12


class Sidebar(QScrollArea):
    """It holds one SettingsForm, and makes a new one when the lab or the theme changes.

    On stage it stays folded until it is asked for, and a strip under the views takes its place.
    """

    toggled = Signal()

    def __init__(self, session: Session, is_kept_by_editor: Callable[[], bool]) -> None:
        super().__init__()
        self._session = session
        self._is_kept_by_editor = is_kept_by_editor
        self.form: SettingsForm | None = None
        self._is_folded_at_desk = False
        self._is_making_way = False
        self._opened_on_stage_at: tuple[object, ...] | None = None  # a lesson's step
        # Forms come and go inside it, since taking one out of a scroll area styles it all again.
        self._holder = QVBoxLayout(contents := QWidget())
        self._holder.setContentsMargins(0, 0, 0, 0)
        self.setWidget(contents)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        session.scene_changed.connect(self.update_contents)
        session.scene_settled.connect(self.update_contents)
        session.report_changed.connect(self.update_contents)

    def is_replaced(self) -> bool:
        """Whether the strip has taken its place."""
        return self._yields_to_strip() and self._opened_on_stage_at != self._place()

    def toggle(self) -> None:
        """Fold it away, or bring it back."""
        opens_on_stage = self.is_replaced()
        if self._yields_to_strip():
            self._opened_on_stage_at = self._place() if opens_on_stage else None
        else:
            self._is_making_way = False
            self._is_folded_at_desk = not self._is_folded_at_desk
        self.update_contents()
        if opens_on_stage and self.form and self._session.step.controls is not None:
            self.form.set_expanded(expanded=True)  # the step's own were already to be had
        self.toggled.emit()

    def make_way(self, *, needed: bool) -> None:
        """Fold away while something else needs the room. A fold by the user is left alone."""
        if needed and not self._is_folded_at_desk:
            self._is_making_way = True
            self._is_folded_at_desk = True
        elif not needed and self._is_making_way:
            self._is_making_way = False
            self._is_folded_at_desk = False
        self.update_contents()
        self.toggled.emit()

    def update_contents(self) -> None:
        if self._opened_on_stage_at != self._place():
            self._opened_on_stage_at = None
        is_folded = self.is_replaced() if self._yields_to_strip() else self._is_folded_at_desk
        if not self.is_replaced():
            self._update_form()
        if is_folded != self.isHidden() or not self.isVisible():
            if is_folded:
                pass_focus_on(self)
            self.setHidden(is_folded)

    def _yields_to_strip(self) -> bool:
        session = self._session
        has_own_controls = session.step.controls is not None and not self._is_kept_by_editor()
        return session.theme.large or has_own_controls

    def _place(self) -> tuple[object, ...]:
        session = self._session
        return session.document.lesson_title, session.document.step_index, session.theme.large

    def _update_form(self) -> None:
        if self.form is None or self.form.is_outdated():
            theme = self._session.theme
            width = _PRESENTING_WIDTH * theme.screen_scale if theme.large else _WIDTH
            self.setFixedWidth(round(width))
            if self.form:  # one of its own signals may have led here, so it must live a little
                pass_focus_on(self.form)
                self.form.hide()
                self.form.deleteLater()
            self.form = SettingsForm(self._session, self.width() - 2 * _SIDE_MARGIN)
            self._holder.addWidget(self.form)
            self.form.update_contents()  # before it is shown, or every control would be laid out
            self.form.show()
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

        self._offered = Offered(session)
        self.controls = {
            name: control_for(session, setting) for name, setting in self._offered.settings.items()
        }
        self.compare_buttons = add_compare_buttons(session, self.controls)
        self.comparison_editor = ComparisonEditor(session)
        self._layout = QVBoxLayout(self)
        self.layer_boxes = {name: LayerBox(session, name) for name in lab.layers}
        self.more_button = Button(
            "More settings",
            lambda: self.set_expanded(expanded=not self._expanded),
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
        for box in self.layer_boxes.values():
            box.setParent(self)
            box.hide()  # until it has a place in the grid

    def is_outdated(self) -> bool:
        """Whether it was made for another lab or theme than the session now has."""
        session = self._session
        return self._lab_name != session.scene.lab_name or self._theme != session.theme

    def set_expanded(self, *, expanded: bool) -> None:
        self._expanded = expanded
        self.update_contents()

    def update_contents(self) -> None:
        self.formula.update_lines()
        self.probe_input.update_contents()
        self._collapse_at_new_step()
        self._update_hold_out_button()
        state = (self._offered.state(), self._expanded)
        if state == self._shown_state:  # as in most frames of a drag
            return
        self._shown_state = state

        relevant = self._offered.relevant_settings()
        prominent = self._offered.prominent_settings()
        self._update_controls(relevant if self._shows_all() else prominent)
        self._update_comparison()
        layers = self._offered.relevant_layers()
        main_layers = self._offered.prominent_layers()
        self._update_layer_boxes(layers if self._shows_all() else main_layers)
        has_more = len(prominent) < len(relevant) or len(main_layers) < len(layers)
        self.more_button.setText("Fewer settings ▴" if self._expanded else "More settings ▾")
        self.more_button.setVisible((has_more or self._expanded) and not self._step_offers_none())

    def _step_offers_none(self) -> bool:
        return self._session.step.controls == ()

    def _shows_all(self) -> bool:
        """Beside a step that offers no controls, it is only open for the sake of the others."""
        return self._expanded or self._step_offers_none()

    def _lay_out(self) -> None:
        self._layer_grid.setSpacing(3)
        self._layer_grid.setColumnStretch(0, 1)  # any spare room parts the columns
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
        is_offered = session.step.controls is None or self._shows_all()
        self.hold_out_button.setVisible(is_offered and len(points) > 1)
        self.hold_out_button.setEnabled(not session.lock.points)
        first_text = f"Hold out {TEST_SHARE.default:.0%}"
        self.hold_out_button.setText("Reshuffle test" if points.test.any() else first_text)

    def _collapse_at_new_step(self) -> None:
        """A lesson's step that chooses its controls starts with only those."""
        step = self._session.step
        position = (self._session.document.step_index, step.caption)
        if position != self._lesson_position and step.controls is not None:
            self._expanded = False
        self._lesson_position = position

    # Settings.

    def _update_controls(self, names: Collection[str]) -> None:
        """Show the controls of these settings, and hide the rest."""
        for name, control in self.controls.items():
            control.setVisible(name in names and control.show_current())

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

    def _update_layer_boxes(self, names: list[str]) -> None:
        if names != self._shown_layers:
            self._shown_layers = names
            self._arrange_layer_boxes(names)
        self._layers_heading.setVisible(bool(names))
        for name in names:
            self.layer_boxes[name].show_current()

    def _arrange_layer_boxes(self, names: list[str]) -> None:
        for name, box in self.layer_boxes.items():
            self._layer_grid.removeWidget(box)
            box.setVisible(name in names)
        column_count = 1 if self._theme.large else 2
        for index, name in enumerate(names):
            row, column = divmod(index, column_count)
            self._layer_grid.addWidget(self.layer_boxes[name], row, column)
