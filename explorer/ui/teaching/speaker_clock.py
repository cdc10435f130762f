"""The time of day, and how long the lecture has run."""

from PySide6.QtCore import QElapsedTimer, QEvent, QTime, QTimer
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.ui.widgets.basic import Button, describe, plain_label

_TICK_MS = 250  # so that no second is seen to be skipped
_STYLE = "font-size: 30px; font-weight: 600"


def duration_text(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"


class Stopwatch:
    def __init__(self) -> None:
        self._earlier_ms = 0  # before the last pause
        self._timer = QElapsedTimer()

    @property
    def is_running(self) -> bool:
        return self._timer.isValid()

    @property
    def milliseconds(self) -> int:
        return self._earlier_ms + (self._timer.elapsed() if self.is_running else 0)

    def start(self) -> None:
        if not self.is_running:
            self._timer.start()

    def pause(self) -> None:
        self._earlier_ms = self.milliseconds
        self._timer.invalidate()

    def reset(self) -> None:
        self._earlier_ms = 0
        if self.is_running:
            self._timer.start()


class SpeakerClock(QWidget):
    def __init__(self, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._stopwatch = stopwatch
        self.elapsed_label = plain_label()
        describe(self.elapsed_label, "Elapsed time", "How long you have been presenting.")
        self.time_label = plain_label()
        describe(self.time_label, "Clock", "The time of day.")
        self.pause_button = Button("Pause", self._toggle, "Stop or start the timer.", kind="link")
        self.reset_button = Button("Reset", stopwatch.reset, "Set the timer to zero.", kind="link")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.pause_button)
        row.addWidget(self.reset_button)
        row.addWidget(self.elapsed_label)
        row.addSpacing(24)
        row.addWidget(self.time_label)
        self.time_label.setObjectName("muted")
        for label in (self.elapsed_label, self.time_label):
            label.setStyleSheet(_STYLE)
            font = label.font()
            font.setFeature(font.Tag("tnum"), 1)  # digits of one width, which hold still
            label.setFont(font)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)

    def showEvent(self, event: QEvent) -> None:
        self._timer.start()
        self._tick()

    def hideEvent(self, event: QEvent) -> None:
        self._timer.stop()

    def _toggle(self) -> None:
        if self._stopwatch.is_running:
            self._stopwatch.pause()
        else:
            self._stopwatch.start()
        self._tick()

    def _tick(self) -> None:
        self.elapsed_label.setText(duration_text(self._stopwatch.milliseconds))
        self.time_label.setText(QTime.currentTime().toString("H:mm"))
        self.pause_button.setText("Pause" if self._stopwatch.is_running else "Start")
