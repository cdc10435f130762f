"""The control for one number: a slider, a box to type in, and perhaps an "auto" button."""

import math
import re
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from explorer.core.errors import InputError
from explorer.core.roles import Role
from explorer.ui.theme import Theme, font_metrics
from explorer.ui.widgets.basic import Button, NumberEdit, describe, plain_label
from explorer.ui.widgets.slider import Slider, TrackZone
from explorer.ui.widgets.slider_scale import SliderScale
from explorer.ui.widgets.typed_numbers import parse_number

Zone = tuple[float, Role, str]  # a range of values: its upper end, its colour and its title

_EDIT_WIDTH = 5.4  # in font sizes
# The significant digits that fit in that width. A whole number needs no point or exponent.
_DIGITS = 5
_WHOLE_DIGITS = 7
_STRIP_DIGITS = 4
_STRIP_EDIT_WIDTH = 5.2  # in font sizes, as is the next
_STRIP_SLIDER_WIDTH = 7
_KEY_PRESSES_END_TO_END = 100


class NumberControl(QWidget):
    """It reports what the user chooses, and its owner answers with `show_value`.

    A value is a float, or None for "auto".
    """

    value_picked = Signal(object)  # with the slider or the "auto" button
    value_typed = Signal(object)
    text_refused = Signal(str)  # why what was typed is not a number
    input_finished = Signal()  # follows each of those, except while the slider is dragged

    def __init__(
        self,
        theme: Theme,
        name: str,
        help_: str,
        *,
        offers_auto: bool = False,
        one_row: bool = False,
    ) -> None:
        super().__init__()
        self._theme = theme
        self._is_in_strip = False
        self._tie_text = ""
        self._scale = SliderScale(0, 1)
        self._value = 0.0
        self._value_text = ""
        self._shown_state: tuple[object, ...] = ()

        self.name_label = plain_label(name)
        self.slider = Slider(theme)
        self.slider.valueChanged.connect(self._on_slider_moved)
        self.edit = NumberEdit()
        self.edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.edit.setFixedWidth(round(_EDIT_WIDTH * theme.text_size))
        self.edit.editingFinished.connect(self._on_editing_finished)
        for widget in (self.name_label, self.slider, self.edit):
            describe(widget, name, help_)
        self.auto_button = Button(
            "auto", self._on_auto_clicked, help_="Derive it from the points.", kind="quiet"
        )
        self.auto_button.setCheckable(True)
        self._offers_auto = offers_auto
        self.tie_button = Button("tied", self._on_tie_clicked, kind="note")
        self.zone_label = plain_label()

        self._grid = QGridLayout(self)
        self._slider_row = 0 if one_row else 1
        self._lay_out(one_row=one_row)
        self.auto_button.setVisible(offers_auto)
        self.tie_button.hide()
        self.zone_label.hide()

    def fit_strip(self) -> None:
        """At most two rows, so the zone's name goes beside the slider."""
        self._is_in_strip = True
        size = self._theme.text_size
        self.name_label.setObjectName("muted")
        self.edit.setObjectName("value")
        self.auto_button.setObjectName("note")
        self.edit.setFixedWidth(round(_STRIP_EDIT_WIDTH * size))
        self.slider.setMinimumWidth(_STRIP_SLIDER_WIDTH * size)
        self._grid.removeWidget(self.zone_label)
        if self._slider_row:
            self._grid.removeWidget(self.slider)
            row = QHBoxLayout()
            row.addWidget(self.slider, stretch=1)
            row.addWidget(self.zone_label)
            self._grid.addLayout(row, self._slider_row, 0, 1, 4)
            self.zone_label.setAlignment(Qt.AlignmentFlag.AlignRight)
        else:
            self.edit.setAlignment(Qt.AlignmentFlag.AlignLeft)  # next to its slider

    def show_tie(self, text: str) -> None:
        """Say what the value is tied to, in the place of the "auto" button."""
        if text == self._tie_text:
            return
        self._tie_text = text
        describe(
            self.tie_button, "Tied", f"It is held at {text}. Click, or change it, to untie it."
        )
        self.tie_button.setVisible(bool(text))
        self.auto_button.setVisible(self._offers_auto and not text)

    def show_value(
        self,
        value: float | None,
        scale: SliderScale,
        *,
        automatic: bool = False,
        zones: Sequence[Zone] = (),
    ) -> None:
        """Show a value, or None if there is none yet. It emits no signal."""
        if self.slider.isSliderDown():
            scale = self._scale  # the scale must not shift under the mouse
        state = (value, scale, automatic, zones)
        if state == self._shown_state:
            return
        self._shown_state = state
        self._scale = scale
        self._value = float(value or 0)
        digits = _STRIP_DIGITS if self._is_in_strip else _DIGITS
        is_whole = scale.whole or self._value.is_integer()
        self._value_text = _short_text(value, _WHOLE_DIGITS if is_whole else digits)

        if not self.edit.isModified():
            self.edit.setText(self._value_text)
        self.auto_button.setChecked(automatic)
        self.slider.set_value_text(f"auto, {self._value_text}" if automatic else self._value_text)
        self._update_slider(value)
        self._update_zones(zones)

    def add_button(self, button: Button) -> None:
        """Beside the name, in a control that has two rows."""
        self._grid.addWidget(button, 0, 1, Qt.AlignmentFlag.AlignRight)

    def _lay_out(self, *, one_row: bool) -> None:
        grid = self._grid
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.name_label, 0, 0)
        grid.addWidget(self.auto_button, 0, 2)
        grid.addWidget(self.tie_button, 0, 2)
        grid.addWidget(self.edit, 0, 3)
        if one_row:
            grid.addWidget(self.slider, 0, 1)
        else:
            grid.addWidget(self.slider, 1, 0, 1, 4)
        grid.addWidget(self.zone_label, 2, 0, 1, 4)

    def _update_slider(self, value: float | None) -> None:
        slider = self.slider
        scale = self._scale
        with QSignalBlocker(slider):
            slider.setRange(0, scale.max_position)
            slider.setSingleStep(max(scale.max_position // _KEY_PRESSES_END_TO_END, 1))
            if value is None or slider.isSliderDown():
                return
            # Several positions can round to one value. Going back to the nearest would trap the
            # arrow keys there.
            if scale.value_at(slider.value()) != value:
                slider.setValue(scale.position_of(value))

    def _update_zones(self, zones: Sequence[Zone]) -> None:
        """Colour the track, and name the zone that the value is in."""
        self.slider.set_zones(
            [TrackZone(self._scale.fraction_of(end), role) for end, role, _ in zones]
        )
        current_title = next((title for end, _, title in zones if self._value <= end), "")
        self.zone_label.setText(current_title)
        if not self._is_in_strip:
            self.zone_label.setVisible(bool(current_title))
        elif zones and not self.slider.isSliderDown():  # the slider must keep its length
            metrics = font_metrics(self._theme.text_size)
            widest = max(metrics.horizontalAdvance(title) for *_, title in zones)
            self.zone_label.setFixedWidth(max(math.ceil(widest), self.zone_label.minimumWidth()))
            self.zone_label.show()

    def _on_slider_moved(self, position: int) -> None:
        dragging = self.slider.isSliderDown()
        self.value_picked.emit(self._scale.value_at(position))
        if not dragging:
            self.input_finished.emit()

    def _on_editing_finished(self) -> None:
        if not self.edit.isModified():
            return
        text = self.edit.text().strip()
        self.edit.setText(self._value_text)  # which stays if the new value is refused
        means_auto = text in ("auto", "") and self._offers_auto
        try:
            value = None if means_auto else parse_number(text)
        except InputError as refusal:
            self.text_refused.emit(str(refusal))
        else:
            self.value_typed.emit(value)
        self.input_finished.emit()

    def _on_tie_clicked(self) -> None:
        self.value_picked.emit(self._value)
        self.input_finished.emit()

    def _on_auto_clicked(self) -> None:
        """Leaving "auto" fixes the value on show, provided that there is one."""
        self._shown_state = ()  # the click has toggled the button, which may need putting back
        automatic = self.auto_button.isChecked() or not self._value
        self.value_picked.emit(None if automatic else self._value)
        self.input_finished.emit()


def _short_text(value: float | None, digits: int) -> str:
    """A number as the box shows it, with an exponent such as e6 or e−5 and never as −0."""
    if value is None:
        return ""
    return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:z.{digits}g}").replace("-", "−")
