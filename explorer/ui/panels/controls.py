"""A control for each kind of setting. It shows the lab's value, and edits the scene."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QBoxLayout

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Choice, ClassChoice, Number, Positions, Setting, Toggle, Weights
from explorer.ui.panels.control import Control, SettingT, ValueT
from explorer.ui.panels.number_controls import (
    AnimationControl,
    NumberSettingControl,
    WeightsControl,
)
from explorer.ui.session import Session
from explorer.ui.widgets.basic import (
    Button,
    CheckBox,
    ComboBox,
    fill_combo_box,
    plain_label,
    tooltip,
)

_CHOICE_LABEL_WIDTH = 4.2  # in font sizes, so that the boxes after short labels line up


class ToggleControl(Control[Toggle[bool | None], bool | None]):
    """A check box. On "auto", which is None, it shows what the lab has decided."""

    def __init__(self, session: Session, setting: Toggle[bool | None]) -> None:
        super().__init__(session, setting)
        self.check_box = CheckBox(setting.label, setting.help)
        self.check_box.clicked.connect(self._commit)
        self.auto_button = Button(
            "auto", self._on_auto_clicked, help_="Decide it from the points.", kind="quiet"
        )
        self.auto_button.setCheckable(True)
        self._layout.addWidget(self.check_box, stretch=1)
        self._layout.addWidget(self.auto_button)
        self.auto_button.setVisible(setting.default is None)

    def show_value(self, value: bool | None, hint: ControlHint) -> None:
        self.auto_button.setChecked(value is None)
        if value is None:
            value = bool(hint.values and hint.values[0])
        self.check_box.setChecked(value)

    def _on_auto_clicked(self) -> None:
        self._commit(None if self.auto_button.isChecked() else self.check_box.isChecked())


class ComboBoxControl(Control[SettingT, ValueT]):
    """A drop-down list after the setting's label."""

    def __init__(self, session: Session, setting: SettingT) -> None:
        super().__init__(session, setting)
        self._shown_options: Mapping[ValueT, str] = {}
        self._label = plain_label(setting.label)
        self._label.setToolTip(tooltip(setting.help))
        self._label.setMinimumWidth(round(_CHOICE_LABEL_WIDTH * session.theme.text_size))
        self.combo_box = ComboBox(setting.label, setting.help)
        self.combo_box.activated.connect(self._on_activated)
        self._layout.addWidget(self._label)
        self._layout.addWidget(self.combo_box, stretch=1)

    def fit_strip(self) -> None:
        super().fit_strip()
        self._label.setObjectName("muted")
        self._layout.setDirection(QBoxLayout.Direction.TopToBottom)
        self._layout.setSpacing(0)
        self.combo_box.setSizeAdjustPolicy(ComboBox.SizeAdjustPolicy.AdjustToContents)

    def options(self, hint: ControlHint) -> Mapping[ValueT, str]:
        """The title of each value on offer."""
        raise NotImplementedError

    def show_value(self, value: ValueT, hint: ControlHint) -> None:
        options = self.options(hint)
        if options != self._shown_options:
            self._shown_options = options
            fill_combo_box(self.combo_box, options.items())
        self.combo_box.setCurrentIndex(max(self.combo_box.findData(value), 0))

    def _on_activated(self) -> None:
        self._commit(self.combo_box.currentData())


class ChoiceControl(ComboBoxControl[Choice[str], str]):
    def options(self, hint: ControlHint) -> Mapping[str, str]:
        setting = self.setting
        if setting.offered is None:
            return setting.options
        return {name: setting.options[name] for name in setting.offered(self._session.scene.lab)}


class ClassChoiceControl(ComboBoxControl[ClassChoice, int]):
    """It offers the classes that the lab names in its hint."""

    def options(self, hint: ControlHint) -> Mapping[int, str]:
        classes = zip(hint.values, hint.names, strict=True)
        return {0: "all classes"} | {int(number): name for number, name in classes}


class LandmarksControl(Control[Positions, tuple[tuple[float, float], ...]]):
    """Landmarks are placed on the canvas, so this only counts and clears them."""

    def __init__(self, session: Session, setting: Positions) -> None:
        super().__init__(session, setting)
        self._count_label = plain_label()
        self._clear_button = Button("Clear", self._clear, help_=setting.help, kind="quiet")
        self._layout.addWidget(self._count_label, stretch=1)
        self._layout.addWidget(self._clear_button)

    def show_value(self, value: tuple[tuple[float, float], ...], hint: ControlHint) -> None:
        if value:
            self._count_label.setText(formatting.count(len(value), "landmark"))
        else:
            self._count_label.setText("Every point is a landmark")
        self._clear_button.setVisible(bool(value))

    def _clear(self) -> None:
        self._commit(())


class LayerBox(CheckBox):
    def __init__(self, session: Session, name: str) -> None:
        layer = session.scene.lab.layers[name]
        super().__init__(layer.title, layer.help)
        self._session = session
        self._name = name
        self.clicked.connect(self._on_clicked)

    def show_current(self) -> bool:
        self.setChecked(self._name in self._session.scene.layers)
        return True

    def _on_clicked(self) -> None:
        self._session.edit(self._session.scene.with_layer(self._name, on=self.isChecked()))


def control_for(session: Session, setting: Setting[Any]) -> Control[Any, Any]:
    match setting:
        case Toggle():
            return ToggleControl(session, setting)
        case Choice():
            return ChoiceControl(session, setting)
        case ClassChoice():  # before Number, of which it is a kind
            return ClassChoiceControl(session, setting)
        case Number() if setting.stages:
            return AnimationControl(session, setting)
        case Number():
            return NumberSettingControl(session, setting)
        case Weights():
            return WeightsControl(session, setting)
        case Positions():
            return LandmarksControl(session, setting)
    raise TypeError(f"There is no control for a {type(setting).__name__}.")
