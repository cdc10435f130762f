"""A control for each kind of setting. Each follows the scene and the last report's hints."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Choice, ClassChoice, Number, Positions, Setting, Toggle, Weights
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, CheckBox, ComboBox, checked, label, tooltip
from explorer.ui.widgets.number_control import NumberControl, SliderScale

_MOST_WEIGHTS = 13


class Control(QWidget):
    stacked = False

    def __init__(self, session: Session, setting: Any) -> None:
        super().__init__()
        self.session, self.setting = session, setting
        self.row = QVBoxLayout(self) if self.stacked else QHBoxLayout(self)
        self.row.setContentsMargins(0, 0, 0, 0)
        self.row.setSpacing(4)
        self.build()

    def build(self) -> None:
        raise NotImplementedError

    def follow(self, value: Any, hint: ControlHint | None) -> bool:
        """Returns whether there is anything to control."""
        raise NotImplementedError

    def put(self, value: Any) -> None:
        self.session.preview(self.session.scene.with_settings({self.setting.name: value}))

    def settle(self, value: Any) -> None:
        self.session.edit(self.session.scene.with_settings({self.setting.name: value}))


class ToggleControl(Control):
    def build(self) -> None:
        self.box = CheckBox(self.setting.label, self.setting.help)
        self.box.clicked.connect(self.settle)
        self.row.addWidget(self.box, 1)
        self.auto = Button("auto", self._toggle_auto, "Decide it from the points.", "quiet")
        self.row.addWidget(self.auto)
        self.auto.setVisible(self.setting.default is None)

    def _toggle_auto(self) -> None:
        self.settle(None if self.auto.isChecked() else self.box.isChecked())

    def follow(self, value: bool | None, hint: ControlHint | None) -> bool:
        checked(self.auto, value is None)
        if value is None:
            value = bool(hint and hint.values[0])
        self.box.setChecked(value)
        return True


class ChoiceControl(Control):
    def build(self) -> None:
        self.picker, name = (
            ComboBox(self.setting.label, self.setting.help),
            label(self.setting.label),
        )
        self._options: dict[Any, str] = {}
        name.setToolTip(tooltip(self.setting.help))
        name.setMinimumWidth(round(4.2 * self.session.theme.text))
        self.picker.activated.connect(lambda: self.settle(self.picker.currentData()))
        self.row.addWidget(name)
        self.row.addWidget(self.picker, 1)

    def options(self, hint: ControlHint | None) -> dict[Any, str]:
        return dict(self.setting.options)

    def follow(self, value: Any, hint: ControlHint | None) -> bool:
        if (options := self.options(hint)) != self._options:
            self._options = options
            self.picker.clear()
            for key, title in options.items():
                self.picker.addItem(title, key)
        self.picker.setCurrentIndex(max(self.picker.findData(value), 0))
        return bool(options)


class ClassControl(ChoiceControl):
    def options(self, hint: ControlHint | None) -> dict[Any, str]:
        return (
            {0: "all classes"} | dict(zip(map(int, hint.values), hint.names, strict=True))
            if hint
            else {}
        )


class NumberSettingControl(Control):
    stacked = True

    def build(self) -> None:
        setting = self.setting
        self._keeps: Mapping[str, Any] = {}
        self.number = NumberControl(
            self.session, setting.label, setting.help, self.put, setting.default is None
        )
        self.row.addWidget(self.number)
        self.twin = None
        if setting.reciprocal:
            self.twin = NumberControl(
                self.session, setting.reciprocal, setting.help, self._put_reciprocal
            )
            self.row.addWidget(self.twin)

    def put(self, value: Any) -> None:
        """A typed value stands alone. Any other is chosen relative to what is on show."""
        values = {self.setting.name: value}
        typed = self.number.sender() is self.number.edit
        if value is not None and not typed:
            values.update(self._keeps)
        self.session.preview(self.session.scene.with_settings(values))

    def _put_reciprocal(self, value: float | None) -> None:
        self.put(1 / value if value else math.inf)

    def follow(self, value: float | None, hint: ControlHint | None) -> bool:
        setting, hint = self.setting, hint or ControlHint()
        self._keeps = hint.keeps
        low, high = setting.slider_ends(hint.spans)
        slider_scale = SliderScale(
            low, high, setting.log, setting.whole, setting.log and setting.low == 0
        )
        shown = hint.values[0] if value is None and hint.values else value
        hidden = self.session.answer_hidden and self.session.step.controls is None
        self.number.show_value(shown, slider_scale, value is None, () if hidden else hint.zones)
        if self.twin:
            self.twin.show_value(
                1 / value if value else math.inf, SliderScale(1 / high, 1 / low, True)
            )
        return True


class WeightsControl(Control):
    stacked = True

    def build(self) -> None:
        self.number_controls: list[NumberControl] = []
        self._weights: list[float] = []

    def _put_one(self, index: int, value: float | None) -> None:
        self.put([*self._weights[:index], value or 0.0, *self._weights[index + 1 :]])

    def follow(self, value: tuple[float, ...], hint: ControlHint | None) -> bool:
        if hint is None:
            return False
        # The hint may be a moment behind the scene, which has the last word.
        self._weights = list(value if len(value) == len(hint.values) else hint.values)
        rows = list(zip(hint.names, self._weights, hint.spans, strict=False))[:_MOST_WEIGHTS]
        while len(self.number_controls) < len(rows):
            put, name = (
                partial(self._put_one, len(self.number_controls)),
                f"{self.setting.label} {len(self.number_controls)}",
            )
            self.number_controls.append(
                NumberControl(self.session, name, self.setting.help, put, compact=True)
            )
            self.row.addWidget(self.number_controls[-1])
        for index, number in enumerate(self.number_controls):
            number.setVisible(index < len(rows))
        for number, (name, weight, span) in zip(self.number_controls, rows, strict=False):
            number.name.setText(name)
            number.show_value(weight, SliderScale(*span))
        return True


class PlacesControl(Control):
    def build(self) -> None:
        self.count = label()
        self.clear = Button("Clear", lambda: self.settle(()), self.setting.help, "quiet")
        self.row.addWidget(self.count, 1)
        self.row.addWidget(self.clear)

    def follow(self, value: tuple[Any, ...], hint: ControlHint | None) -> bool:
        placed = formatting.count(len(value), "landmark") if value else "Every point is a landmark"
        self.count.setText(placed)
        self.clear.setVisible(bool(value))
        return True


_CONTROLS: dict[type, type[Control]] = {
    Toggle: ToggleControl,
    Choice: ChoiceControl,
    ClassChoice: ClassControl,
    Number: NumberSettingControl,
    Weights: WeightsControl,
    Positions: PlacesControl,
}


def control_for(session: Session, setting: Setting[Any]) -> Control:
    return _CONTROLS[type(setting)](session, setting)
