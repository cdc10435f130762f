"""A control for each kind of setting. Each follows the scene and the last report's hints."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from explorer import wording
from explorer.figures import Hint
from explorer.settings import Choice, ClassPick, Number, Places, Setting, Toggle, Weights
from explorer.ui.chrome import Button, Picker, Tick, checked, label, tip
from explorer.ui.dial import Dial, Travel
from explorer.ui.session import Session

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

    def follow(self, value: Any, hint: Hint | None) -> bool:
        """Returns whether there is anything to control."""
        raise NotImplementedError

    def put(self, value: Any) -> None:
        self.session.preview(self.session.scene.with_settings({self.setting.name: value}))

    def settle(self, value: Any) -> None:
        self.session.edit(self.session.scene.with_settings({self.setting.name: value}))


class ToggleControl(Control):
    def build(self) -> None:
        self.box = Tick(self.setting.label, self.setting.help)
        self.box.clicked.connect(self.settle)
        self.row.addWidget(self.box, 1)
        self.auto = Button("auto", self._toggle_auto, "Decide it from the points.", "quiet")
        self.row.addWidget(self.auto)
        self.auto.setVisible(self.setting.default is None)

    def _toggle_auto(self) -> None:
        self.settle(None if self.auto.isChecked() else self.box.isChecked())

    def follow(self, value: bool | None, hint: Hint | None) -> bool:
        checked(self.auto, value is None)
        if value is None:
            value = bool(hint and hint.values[0])
        self.box.setChecked(value)
        return True


class ChoiceControl(Control):
    def build(self) -> None:
        self.picker, name = Picker(self.setting.label, self.setting.help), label(self.setting.label)
        self._options: dict[Any, str] = {}
        name.setToolTip(tip(self.setting.help))
        name.setMinimumWidth(round(4.2 * self.session.style.text))
        self.picker.activated.connect(lambda: self.settle(self.picker.currentData()))
        self.row.addWidget(name)
        self.row.addWidget(self.picker, 1)

    def options(self, hint: Hint | None) -> dict[Any, str]:
        return dict(self.setting.options)

    def follow(self, value: Any, hint: Hint | None) -> bool:
        if (options := self.options(hint)) != self._options:
            self._options = options
            self.picker.clear()
            for key, title in options.items():
                self.picker.addItem(title, key)
        self.picker.setCurrentIndex(max(self.picker.findData(value), 0))
        return bool(options)


class ClassControl(ChoiceControl):
    def options(self, hint: Hint | None) -> dict[Any, str]:
        return (
            {0: "all classes"} | dict(zip(map(int, hint.values), hint.names, strict=True))
            if hint
            else {}
        )


class NumberControl(Control):
    stacked = True

    def build(self) -> None:
        setting = self.setting
        self._keeps: Mapping[str, Any] = {}
        self.dial = Dial(
            self.session, setting.label, setting.help, self.put, setting.default is None
        )
        self.row.addWidget(self.dial)
        self.twin = None
        if setting.reciprocal:
            self.twin = Dial(self.session, setting.reciprocal, setting.help, self._put_reciprocal)
            self.row.addWidget(self.twin)

    def put(self, value: Any) -> None:
        """A typed value stands alone. Any other is chosen relative to what is on show."""
        values = {self.setting.name: value}
        typed = self.dial.sender() is self.dial.edit
        if value is not None and not typed:
            values.update(self._keeps)
        self.session.preview(self.session.scene.with_settings(values))

    def _put_reciprocal(self, value: float | None) -> None:
        self.put(1 / value if value else math.inf)

    def follow(self, value: float | None, hint: Hint | None) -> bool:
        setting, hint = self.setting, hint or Hint()
        self._keeps = hint.keeps
        low, high = setting.slider_ends(hint.spans)
        travel = Travel(low, high, setting.log, setting.whole, setting.log and setting.low == 0)
        shown = hint.values[0] if value is None and hint.values else value
        hidden = self.session.hiding and self.session.step.controls is None
        self.dial.show_value(shown, travel, value is None, () if hidden else hint.zones)
        if self.twin:
            self.twin.show_value(1 / value if value else math.inf, Travel(1 / high, 1 / low, True))
        return True


class WeightsControl(Control):
    stacked = True

    def build(self) -> None:
        self.dials: list[Dial] = []
        self._weights: list[float] = []

    def _put_one(self, index: int, value: float | None) -> None:
        self.put([*self._weights[:index], value or 0.0, *self._weights[index + 1 :]])

    def follow(self, value: tuple[float, ...], hint: Hint | None) -> bool:
        if hint is None:
            return False
        # The hint may be a moment behind the scene, which has the last word.
        self._weights = list(value if len(value) == len(hint.values) else hint.values)
        rows = list(zip(hint.names, self._weights, hint.spans, strict=False))[:_MOST_WEIGHTS]
        while len(self.dials) < len(rows):
            put, name = (
                partial(self._put_one, len(self.dials)),
                f"{self.setting.label} {len(self.dials)}",
            )
            self.dials.append(Dial(self.session, name, self.setting.help, put, compact=True))
            self.row.addWidget(self.dials[-1])
        for index, dial in enumerate(self.dials):
            dial.setVisible(index < len(rows))
        for dial, (name, weight, span) in zip(self.dials, rows, strict=False):
            dial.name.setText(name)
            dial.show_value(weight, Travel(*span))
        return True


class PlacesControl(Control):
    def build(self) -> None:
        self.count = label()
        self.clear = Button("Clear", lambda: self.settle(()), self.setting.help, "quiet")
        self.row.addWidget(self.count, 1)
        self.row.addWidget(self.clear)

    def follow(self, value: tuple[Any, ...], hint: Hint | None) -> bool:
        placed = wording.count(len(value), "landmark") if value else "Every point is a landmark"
        self.count.setText(placed)
        self.clear.setVisible(bool(value))
        return True


_CONTROLS: dict[type, type[Control]] = {
    Toggle: ToggleControl,
    Choice: ChoiceControl,
    ClassPick: ClassControl,
    Number: NumberControl,
    Weights: WeightsControl,
    Places: PlacesControl,
}


def control_for(session: Session, setting: Setting[Any]) -> Control:
    return _CONTROLS[type(setting)](session, setting)
