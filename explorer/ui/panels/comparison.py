"""The "compare" button on a setting's control, and the list of values that it opens."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from explorer.core.roles import RUN_ROLES
from explorer.core.settings import Choice, Number, Setting
from explorer.document.comparison import MAX_RUNS, is_comparable
from explorer.document.proposals import with_another_value, with_proposed_comparison
from explorer.document.scene import Scene
from explorer.ui.panels.control import Control
from explorer.ui.panels.number_controls import NumberSettingControl
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, NumberEdit, describe
from explorer.ui.widgets.number_control import NumberControl
from explorer.ui.widgets.typed_numbers import parse_number

# Methods are compared by a setting of the lab's, which the sidebar shows in the same way.
METHOD = "method"
RIVALS = "rivals"

_COLUMNS = 2
_SLIDER_ROW = 1  # of a NumberControl's grid


def toggle_comparison(session: Session, setting: Number[Any]) -> None:
    """Compare some values of this setting, or stop doing so."""
    scene = session.scene
    if scene.comparison and scene.comparison.setting == setting.name:
        session.edit(scene.with_comparison(None))
        return
    with session.notifying_refusals():
        session.edit(with_proposed_comparison(scene, setting, session.report.hints))


def toggle_rivals(session: Session, rivals: Choice[str]) -> None:
    """Race every method, or none."""
    scene = session.scene
    *_, every_method = rivals.options
    is_racing = getattr(scene.lab, rivals.name) != rivals.default
    choice = rivals.default if is_racing else every_method
    session.edit(scene.with_comparison(None).with_settings({rivals.name: choice}))


def stop_comparing(session: Session) -> None:
    """Whether values or methods are being compared."""
    scene = session.scene
    if scene.comparison:
        session.edit(scene.with_comparison(None))
    else:
        no_rivals = scene.lab.settings()[RIVALS].default
        session.edit(scene.with_settings({RIVALS: no_rivals}))


def add_compare_buttons(
    session: Session, controls: Mapping[str, Control[Any, Any]]
) -> dict[str, Button]:
    """One on each number's control, and one on the method's if it can race. By setting."""
    buttons = {}
    for name, control in controls.items():
        setting = control.setting
        if isinstance(control, NumberSettingControl) and is_comparable(setting):
            toggle = partial(toggle_comparison, session, control.setting)
            buttons[name] = _button(setting, toggle, "Run several values of this at once.")
            _add_after_slider(buttons[name], control.number_control)
        elif name == METHOD and RIVALS in controls:
            toggle = partial(toggle_rivals, session, controls[RIVALS].setting)
            buttons[name] = _button(setting, toggle, "Run several methods at once.")
            row = control.layout()
            assert row
            row.addWidget(buttons[name])
    return buttons


def compared_setting(scene: Scene) -> str:
    """The name of the setting that has several values now, or ""."""
    if scene.comparison:
        return scene.comparison.setting
    rivals = scene.lab.settings().get(RIVALS)
    is_racing = rivals and rivals.when(scene.lab) and getattr(scene.lab, RIVALS) != rivals.default
    return METHOD if is_racing else ""


def _button(setting: Setting[Any], toggle: Callable[[], None], help_: str) -> Button:
    button = Button("compare", toggle, help_, "quiet")
    button.setAccessibleName(f"Compare {setting.label}")
    button.setCheckable(True)
    return button


def _add_after_slider(button: Button, control: NumberControl) -> None:
    """It goes under the box, since the name's row is full."""
    grid = control.layout()
    assert isinstance(grid, QGridLayout)
    last_column = grid.columnCount() - 1
    grid.removeWidget(control.slider)
    grid.addWidget(control.slider, _SLIDER_ROW, 0, 1, last_column)
    grid.addWidget(button, _SLIDER_ROW, last_column, Qt.AlignmentFlag.AlignRight)


class ComparedValue(QWidget):
    """One run: a swatch that selects it, a box for its value, and a button that removes it."""

    def __init__(self, session: Session, index: int) -> None:
        super().__init__()
        self._session = session
        self._index = index
        self._text = ""
        self.swatch = Button(
            f"Select value {index + 1}",
            self._select,
            "Select this value: the slider, and marks such as shading, then belong to it.",
            "quiet",
        )
        self.swatch.setCheckable(True)
        self.edit = NumberEdit()
        self.edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.edit.editingFinished.connect(self._on_editing_finished)
        describe(self.edit, f"Compared value {index + 1}", "Type another value to compare.")
        self.remove_button = Button("×", self._remove, "Leave this value out.", "quiet")
        self.remove_button.setAccessibleName(f"Remove value {index + 1}")
        colour = session.theme.hex_colours[RUN_ROLES[index]]
        self.swatch.setStyleSheet(f"QToolButton#quiet {{ color: {colour}; }}")
        self.edit.setStyleSheet(f"QLineEdit {{ color: {colour}; font-weight: 600; }}")

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(1)
        layout.addWidget(self.swatch)
        layout.addWidget(self.edit, stretch=1)
        layout.addWidget(self.remove_button)

    def show_value(self, value: float | None, *, selected: bool) -> None:
        self._text = "auto" if value is None else f"{value:.10g}"
        if not self.edit.isModified():
            self.edit.setText(self._text)
        self.swatch.setText("●" if selected else "○")
        self.swatch.setChecked(selected)

    def _select(self) -> None:
        self._session.edit(self._session.scene.with_selected_run(self._index))
        self.swatch.setChecked(True)  # a second click leaves it selected

    def _on_editing_finished(self) -> None:
        scene = self._session.scene
        comparison = scene.comparison
        if not self.edit.isModified():
            return
        text = self.edit.text().strip()
        self.edit.setText(self._text)  # which stays if the new value is refused
        if comparison is None or self._index > len(comparison.others):
            return
        with self._session.notifying_refusals():
            values = comparison.values(scene.lab)
            values[self._index] = text if text == "auto" else parse_number(text)
            self._session.edit(scene.with_compared(comparison.setting, values, comparison.selected))

    def _remove(self) -> None:
        scene = self._session.scene
        comparison = scene.comparison
        assert comparison
        values = comparison.values(scene.lab)
        del values[self._index]
        selected = comparison.selected
        if selected >= self._index:
            selected = max(selected - 1, 0)
        self._session.edit(scene.with_compared(comparison.setting, values, selected))


class ComparisonEditor(QWidget):
    """The sidebar puts it under the control of the compared setting."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.values = [ComparedValue(session, index) for index in range(MAX_RUNS)]
        self.add_button = Button("Add a value", partial(_add_value, session), kind="link")
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 4)
        self._grid.setSpacing(3)
        for index, value in enumerate(self.values):
            self._grid.addWidget(value, *divmod(index, _COLUMNS))
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)
        self._grid.addWidget(self.add_button, *divmod(MAX_RUNS - 1, _COLUMNS))

    def follow_in_tab_order(self, previous: QWidget) -> None:
        parts = [
            part for each in self.values for part in (each.swatch, each.edit, each.remove_button)
        ]
        for first, second in pairwise([previous, *parts, self.add_button]):
            QWidget.setTabOrder(first, second)

    def show_values(self) -> None:
        scene = self._session.scene
        comparison = scene.comparison
        assert comparison
        values = comparison.values(scene.lab)
        for index, widget in enumerate(self.values):
            if index < len(values):
                widget.show_value(values[index], selected=index == comparison.selected)
            widget.setVisible(index < len(values))
        self.add_button.setVisible(len(values) < MAX_RUNS)


def _add_value(session: Session) -> None:
    session.edit(with_another_value(session.scene, session.report.hints))
