"""The playhead: play, step, step back and scrub."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.core.view import step_at
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, describe, label
from explorer.ui.widgets.icons import icon
from explorer.ui.widgets.slider import Slider

_SLOW_STEPS = 12  # the first steps are the ones to watch, so playback starts slowly


class Playback(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._advance)
        self.buttons = {
            "first": Button("To the start", lambda: self.go_to(0)),
            "back": Button("Step back", lambda: self.move_by(-1)),
            "play": Button("Play or pause", self.toggle),
            "forward": Button("Step", lambda: self.move_by(1)),
            "last": Button("To the end", lambda: self.go_to(None)),
        }
        self.slider, self.count = Slider(session.theme), label()
        describe(self.slider, "Playhead")
        self.slider.valueChanged.connect(self.go_to)
        self.slider.sliderPressed.connect(lambda: session.begin_gesture(self.slider.let_go))
        self.slider.sliderReleased.connect(session.end_gesture)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 2, 12, 2)
        row.setSpacing(2)
        for widget in (*self.buttons.values(), self.slider, self.count):
            row.addWidget(widget, widget is self.slider)
        session.scene_settled.connect(self._follow)
        session.report_changed.connect(self._follow)
        session.style_changed.connect(self._apply_style)

    @property
    def step(self) -> int:
        return step_at(self._session.scene.view.playhead, self._session.report.steps)

    def go_to(self, step: int | None) -> None:
        self.pause()
        self._show(step)

    def move_by(self, steps: int) -> None:
        self.go_to(min(max(self.step + steps, 0), self._session.report.steps))

    def toggle(self) -> None:
        if self.timer.isActive():
            self.pause()
            return
        if self.step >= self._session.report.steps:
            self._show(0)
        self.timer.start(350)
        self._apply_style()

    def pause(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
            self._apply_style()

    def _advance(self) -> None:
        step = self.step + max(1, self.step // 30)
        if step >= self._session.report.steps:
            self.go_to(None)
        else:
            self.timer.setInterval(max(350 - 310 * step // _SLOW_STEPS, 40))
            self._show(step)

    def _show(self, step: int | None) -> None:
        self._session.set_view(self._session.scene.with_view(playhead=step))

    def _apply_style(self) -> None:
        theme = self._session.theme
        for name, button in self.buttons.items():
            button.setIcon(
                icon("pause" if name == "play" and self.timer.isActive() else name, theme)
            )
            button.setIconSize(QSize(theme.text + 4, theme.text + 4))
        self.slider.restyle(theme)
        self.count.setMinimumWidth(9 * theme.text)

    def _follow(self) -> None:
        session = self._session
        standing = session.document.lesson and session.report.readouts and not session.report.steps
        self.setVisible(plays := session.scene.lab.plays and not standing)
        if not plays:
            self.pause()
            return
        last = self._session.report.steps
        self.slider.blockSignals(True)
        self.slider.setRange(0, last)
        self.slider.setValue(self.step)
        self.slider.blockSignals(False)
        position = f"step {self.step:,} of {last:,}"
        self.slider.set_value_text(position)
        self.count.setText(f"  {position}")
