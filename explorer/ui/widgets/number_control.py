"""A slider with a typed value: the control for any one number."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from explorer.core import formatting
from explorer.ui.paint.transforms import round_step
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, NumberEdit, checked, describe, label
from explorer.ui.widgets.slider import Slider
from explorer.ui.widgets.typed_numbers import typed_number

_NOTCHES = 1000


@dataclass(frozen=True)
class SliderScale:
    """The values along a slider. With `zero`, its first notch is exactly 0."""

    low: float
    high: float
    log: bool = False
    whole: bool = False
    zero: bool = False

    @property
    def notches(self) -> int:
        return round(self.high - self.low) if self.whole and not self.log else _NOTCHES

    def value(self, notch: int) -> float:
        share = notch / self.notches
        if self.zero and not notch:
            return 0.0
        if self.log:
            value = formatting.rounded(self.low * (self.high / self.low) ** share, 2)
        else:
            grain = 1 if self.whole else round_step((self.high - self.low) / 250)
            value = round((self.low + share * (self.high - self.low)) / grain) * grain
        return min(
            max(round(value) if self.whole else formatting.rounded(value, 12), self.low), self.high
        )

    def share(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


class NumberControl(QWidget):
    def __init__(
        self,
        session: Session,
        name: str,
        help_: str,
        put: Callable[[float | None], None],
        auto: bool = False,
        compact: bool = False,
        commits: bool = True,
    ) -> None:
        """`put` previews a value, or None for auto. A dialog commits its own previews."""
        super().__init__()
        self._session, self._put, self._slider_scale = session, put, SliderScale(0, 1)
        self._state: tuple[object, ...] = ()
        self._commits = commits
        self._value, self._text = 0.0, ""
        self.name, self.slider, self.edit = label(name), Slider(session.theme), NumberEdit()
        self.auto = Button("auto", self._toggle_auto, "Derive it from the points.", "quiet")
        self.edit.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.edit.setFixedWidth(round(5.4 * session.theme.text))
        self.edit.editingFinished.connect(self._typed)
        self.slider.valueChanged.connect(self._slid)
        if commits:
            self.slider.sliderPressed.connect(lambda: session.begin_gesture(self.slider.let_go))
            self.slider.sliderReleased.connect(session.end_gesture)
        for widget in (self.name, self.slider, self.edit):
            describe(widget, name, help_)
        self.zone = label()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        grid.setColumnStretch(1, 1)
        grid.addWidget(self.name, 0, 0)
        grid.addWidget(self.auto, 0, 2)
        grid.addWidget(self.edit, 0, 3)
        grid.addWidget(self.slider, *((0, 1, 1, 1) if compact else (1, 0, 1, 4)))
        grid.addWidget(self.zone, 2, 0, 1, 4)
        self.auto.setVisible(auto)
        self.zone.hide()

    def show_value(
        self,
        value: float | None,
        slider_scale: SliderScale,
        automatic: bool = False,
        zones: Sequence[tuple[float, str, str]] = (),
    ) -> None:
        slider_scale = self._slider_scale if self.slider.isSliderDown() else slider_scale
        if (state := (value, slider_scale, automatic, zones)) == self._state:
            return
        self._state, self._slider_scale, self._value = state, slider_scale, value or 0.0
        self._text = "" if value is None else f"{value + 0.0:.{7 if slider_scale.whole else 5}g}"
        self._text = re.sub(r"e\+?(-?)0?", r"e\1", self._text)
        if not self.edit.isModified():
            self.edit.setText(self._text)
        checked(self.auto, automatic)
        slider = self.slider
        slider.set_value_text(f"auto, {self._text}" if automatic else self._text)
        slider.blockSignals(True)
        slider.setRange(0, slider_scale.notches)
        slider.setSingleStep(max(slider_scale.notches // 100, 1))
        if (
            value is not None
            and slider_scale.value(slider.value()) != value
            and not slider.isSliderDown()
        ):
            slider.setValue(round(slider_scale.share(value) * slider_scale.notches))
        slider.blockSignals(False)
        slider.zones = [(slider_scale.share(end), role) for end, role, _ in zones]
        slider.update()
        title = next((title for end, _, title in zones if self._value <= end), "")
        if title != self.zone.text():
            self.zone.setText(title)
            self.zone.setVisible(bool(title))

    def _slid(self, notch: int) -> None:
        self._try(lambda: self._slider_scale.value(notch), final=not self.slider.isSliderDown())

    def _typed(self) -> None:
        if self.edit.isModified():
            text = self.edit.text().strip()
            self.edit.setText(self._text)
            self._try(
                lambda: (
                    None if text in ("auto", "") and self.auto.isVisible() else typed_number(text)
                )
            )

    def _toggle_auto(self) -> None:
        self._state = ()
        self._try(lambda: None if self.auto.isChecked() or not self._value else self._value)

    def _try(self, value: Callable[[], float | None], final: bool = True) -> None:
        with self._session.notifying_refusals():
            self._put(value())
        if final and self._commits:
            self._session.commit()
