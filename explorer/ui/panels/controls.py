"""A control for each kind of setting. It shows the lab's value, and edits the scene."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QWidget

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Choice, ClassChoice, Number, Positions, Setting, Toggle, Weights
from explorer.ui.panels.slider_gesture import connect_slider_gesture
from explorer.ui.session import Session
from explorer.ui.transition import reduced_motion
from explorer.ui.widgets.basic import (
    Button,
    CheckBox,
    ComboBox,
    fill_combo_box,
    pass_focus_on,
    plain_label,
    tooltip,
)
from explorer.ui.widgets.icons import icon
from explorer.ui.widgets.number_control import NumberControl
from explorer.ui.widgets.slider_scale import SliderScale

SettingT = TypeVar("SettingT", bound=Setting[Any])
ValueT = TypeVar("ValueT")

_MAX_WEIGHT_SLIDERS = 13  # more would crowd the other settings out of the sidebar
_STRIP_WEIGHT_ROWS = 2
_MAX_STRIP_WEIGHT_COLUMNS = 4
_CHOICE_LABEL_WIDTH = 4.2  # in font sizes, so that the boxes after short labels line up
_NO_HINT = ControlHint()
_PLAYING_DECIMALS = 2  # more would be a blur


class Control(QWidget, Generic[SettingT, ValueT]):
    """The widgets for one setting, whose values have the type ValueT."""

    direction: ClassVar[QBoxLayout.Direction] = QBoxLayout.Direction.LeftToRight
    needs_hint: ClassVar[bool] = False  # whether it has nothing to show until the lab gives one

    def __init__(self, session: Session, setting: SettingT) -> None:
        super().__init__()
        self._session = session
        self.setting = setting
        self._layout = QBoxLayout(self.direction, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(4)
        self._is_in_strip = False

    def fit_strip(self) -> None:
        """Take the shape for the strip under the views, which is two lines high."""
        self._is_in_strip = True

    def show_current(self) -> bool:
        """Show the session's value. Returns False if it waits for a hint from the lab."""
        name = self.setting.name
        hints = self._session.report.hints
        self._show_lock()
        if name not in hints and (self.needs_hint or self.setting.needs_hint):
            return False
        self.show_value(getattr(self._session.scene.lab, name), hints.get(name, _NO_HINT))
        return True

    def show_value(self, value: ValueT, hint: ControlHint) -> None:
        """Show the scene's value. The hint is from the last report, which may lag behind."""
        raise NotImplementedError

    def _show_lock(self) -> None:
        session = self._session
        written = session.document.step.scene
        is_locked = self.setting.name in session.lock.setting_names(written)
        is_locked &= written.lab_name == session.scene.lab_name
        if is_locked == self.isEnabled():
            pass_focus_on(self)
            self.setEnabled(not is_locked)
            self.setToolTip(tooltip("This step locks it.") if is_locked else "")

    def _commit(self, value: ValueT) -> None:
        """Change the setting, as one undo step."""
        self._session.edit(self._session.scene.with_settings({self.setting.name: value}))

    def _preview(self, value: ValueT, other_settings: Mapping[str, object] | None = None) -> None:
        """Change the setting as part of an undo step that is committed later."""
        values = {self.setting.name: value, **(other_settings or {})}
        with self._session.notifying_refusals():
            self._session.preview(self._session.scene.with_settings(values))

    def _add_number_control(
        self, name: str, *, offers_auto: bool = False, one_row: bool = False
    ) -> NumberControl:
        """The caller previews its values. They are committed when a drag or an entry ends."""
        session = self._session
        control = NumberControl(
            session.theme, name, self.setting.help, offers_auto=offers_auto, one_row=one_row
        )
        control.text_refused.connect(session.notify)
        control.input_finished.connect(session.commit)
        connect_slider_gesture(control.slider, session)
        return control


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


class NumberSettingControl(Control[Number[float | None], float | None]):
    """A number and, if the setting asks for it, its reciprocal, as with λ and C."""

    direction = QBoxLayout.Direction.TopToBottom

    def __init__(self, session: Session, setting: Number[float | None]) -> None:
        super().__init__(session, setting)
        self._hint = ControlHint()
        self.number_control = self._add_number_control(
            setting.label, offers_auto=setting.default is None
        )
        self._layout.addWidget(self.number_control)
        self.number_control.value_picked.connect(self._on_picked)
        self.number_control.value_typed.connect(self._on_typed)
        self.reciprocal_control: NumberControl | None = None
        if setting.reciprocal:
            self.reciprocal_control = self._add_number_control(setting.reciprocal)
            self._layout.addWidget(self.reciprocal_control)
            self.reciprocal_control.value_picked.connect(self._on_reciprocal_picked)
            self.reciprocal_control.value_typed.connect(self._on_reciprocal_typed)

    def fit_strip(self) -> None:
        super().fit_strip()
        self.number_control.fit_strip()
        if self.reciprocal_control:
            self.reciprocal_control.hide()

    def show_value(self, value: float | None, hint: ControlHint) -> None:
        self._hint = hint
        scale = SliderScale.for_setting(self.setting, hint.spans)
        automatic = value is None
        value_in_use = hint.values[0] if automatic and hint.values else value
        # Zones could give away a lesson's answer, unless its author has chosen the controls.
        hide_zones = self._session.answer_hidden and self._session.step.controls is None
        zones = () if hide_zones else hint.zones
        self.number_control.show_value(value_in_use, scale, automatic=automatic, zones=zones)
        self.number_control.show_tie(self._tie_text())
        if self.reciprocal_control:
            reciprocal_scale = SliderScale(1 / scale.high, 1 / scale.low, log=True)
            self.reciprocal_control.show_value(_reciprocal(value), reciprocal_scale)

    def _tie_text(self) -> str:
        """Such as "0.5 × GD's limit on η", or "" if the setting is not tied."""
        scene = self._session.document.scene  # in a transition's frames it is untied, to glide
        tie = scene.ties.get(scene.lab_name, {}).get(self.setting.name)
        if tie is None:
            return ""
        labels = {readout.key: readout.label for readout in self._session.report.readouts}
        label = labels.get(tie.key, tie.key)
        return label if tie.factor == 1 else f"{formatting.number(tie.factor)} × {label}"

    def _on_picked(self, value: float | None) -> None:
        """The value was chosen relative to what is on show, so the settings behind that stay."""
        if value is None:
            self._preview(None)
        else:
            self._preview(value, other_settings=self._hint.keeps)

    def _on_typed(self, value: float | None) -> None:
        """A typed value stands alone, as it would on the command line."""
        self._preview(value)

    def _on_reciprocal_picked(self, value: float) -> None:
        self._on_picked(_reciprocal(value))

    def _on_reciprocal_typed(self, value: float) -> None:
        self._on_typed(_reciprocal(value))


def _reciprocal(value: float | None) -> float:
    return 1 / value if value else math.inf


class AnimationControl(NumberSettingControl):
    """The progress of an animation, with a button that plays it to the end."""

    def __init__(self, session: Session, setting: Number[float | None]) -> None:
        super().__init__(session, setting)
        help_ = "Run it to the end. With reduced motion, each press shows the next stage."
        self.play_button = Button("Play", self._play, help_)
        self.play_button.setIcon(icon("play", session.theme))
        self.play_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.number_control.add_button(self.play_button)

    def show_value(self, value: float | None, hint: ControlHint) -> None:
        if value is not None and self._session.transition.frame:
            value = round(value, _PLAYING_DECIMALS)
        super().show_value(value, hint)

    def _play(self) -> None:
        session = self._session
        setting = self.setting
        session.end_gesture()
        value = getattr(session.scene.lab, setting.name)
        stages_left = [end for end in setting.stages if end > value]
        if reduced_motion():
            self._commit(stages_left[0] if stages_left else setting.low)
            return
        first = value if stages_left else setting.low
        self._commit(setting.high)
        session.glide_from(session.scene.with_settings({setting.name: first}))


class WeightsControl(Control[Weights, tuple[float, ...]]):
    """One slider per weight. The hint gives their names and ranges."""

    direction = QBoxLayout.Direction.TopToBottom
    needs_hint = True

    def __init__(self, session: Session, setting: Weights) -> None:
        super().__init__(session, setting)
        self._weights: tuple[float, ...] = ()
        self._number_controls: list[NumberControl] = []
        self._shown_count = 0
        self._grid = QGridLayout()
        self._layout.addLayout(self._grid)

    def show_value(self, value: tuple[float, ...], hint: ControlHint) -> None:
        # The scene's weights are the newer, but they may be empty or be for another model.
        self._weights = value if len(value) == len(hint.values) else tuple(hint.values)
        rows = list(zip(hint.names, self._weights, hint.spans, strict=False))
        rows = rows[:_MAX_WEIGHT_SLIDERS]
        if len(rows) != self._shown_count:
            self._arrange(len(rows))
        for control, (name, weight, span) in zip(self._number_controls, rows, strict=False):
            control.name_label.setText(name)
            control.show_value(weight, SliderScale(*span))

    def _arrange(self, count: int) -> None:
        """One column in the sidebar, and several in the strip."""
        self._shown_count = count
        while len(self._number_controls) < count:
            self._add_weight_control()
        row_count = max(count, 1)
        if self._is_in_strip:
            row_count = max(math.ceil(row_count / _MAX_STRIP_WEIGHT_COLUMNS), _STRIP_WEIGHT_ROWS)
            self._grid.setHorizontalSpacing(self._session.theme.text_size)
        for index, control in enumerate(self._number_controls):
            column, row = divmod(index, row_count)
            self._grid.removeWidget(control)
            if index < count:
                self._grid.addWidget(control, row, column)
            control.setVisible(index < count)
        self._layout.invalidate()

    def _add_weight_control(self) -> None:
        index = len(self._number_controls)
        control = self._add_number_control(f"{self.setting.label} {index}", one_row=True)
        control.value_picked.connect(partial(self._on_weight_changed, index))
        control.value_typed.connect(partial(self._on_weight_changed, index))
        if self._is_in_strip:
            control.fit_strip()
        self._number_controls.append(control)

    def _on_weight_changed(self, index: int, weight: float) -> None:
        self._preview((*self._weights[:index], weight, *self._weights[index + 1 :]))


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
