"""The controls of settings that are numbers: one, an animation, or a list of weights."""

import math
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from explorer.core import formatting
from explorer.core.report import ControlHint
from explorer.core.settings import Number, Weights
from explorer.ui.paint.plain_text import text_width
from explorer.ui.panels.control import Control
from explorer.ui.session import Session
from explorer.ui.transition import reduced_motion
from explorer.ui.widgets.basic import (
    Button,
)
from explorer.ui.widgets.icons import icon
from explorer.ui.widgets.number_control import NumberControl
from explorer.ui.widgets.slider_scale import SliderScale

_MAX_WEIGHT_SLIDERS = 13  # more would crowd the other settings out of the sidebar
_STRIP_WEIGHT_ROWS = 2
_MAX_STRIP_WEIGHT_COLUMNS = 4
_NAME_GAP = 4  # pixels
_PLAYING_DECIMALS = 2  # more would be a blur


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
        size = self._session.theme.text_size
        name_width = max((text_width(name, size) for name, _, _ in rows), default=0)
        for control in self._number_controls:  # so that the sliders line up
            control.name_label.setMinimumWidth(math.ceil(name_width) + _NAME_GAP)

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
