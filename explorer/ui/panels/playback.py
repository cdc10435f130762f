"""The bar that moves the playhead: play, step, step back and scrub."""

import math
import re
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from explorer.core.view import step_at
from explorer.document.scene import Scene
from explorer.ui.paint.plain_text import text_width
from explorer.ui.panels.slider_gesture import connect_slider_gesture
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, describe, plain_label
from explorer.ui.widgets.icons import icon
from explorer.ui.widgets.slider import Slider

# The first steps are the ones to watch, so playback starts slowly and then speeds up.
_FIRST_FRAME_MS = 350
_FASTEST_FRAME_MS = 40
_SPEED_UP_STEPS = 12
# Later, a frame moves on by this part of the steps so far, so that a long run ends in seconds.
_STRIDE_DIVISOR = 30
_INVITATION = "Press Play to watch the descent"
# In pixels. Below it, the slider does the work of the first and last buttons.
_MIN_WIDTH_FOR_ALL_BUTTONS = 400


class Playback(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._play_next_frame)
        self.buttons = {  # by the name of the icon
            "first": Button("To the start", partial(self.go_to, 0)),
            "back": Button("Step back", partial(self.move_by, -1)),
            "play": Button("Play or pause", self.toggle),
            "forward": Button("Step", partial(self.move_by, 1)),
            "last": Button("To the end", partial(self.go_to, None)),
        }
        self.slider = Slider(session.theme)
        describe(self.slider, "Playhead")
        self.slider.valueChanged.connect(self.go_to)
        connect_slider_gesture(self.slider, session)
        self._position_label = plain_label()
        self._position_label.setObjectName("muted")
        self._previous_scene = session.scene

        # It lies over the slider, so that nothing moves when it goes.
        self.invitation = plain_label(_INVITATION)
        self.invitation.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        over_slider = QHBoxLayout(self.slider)
        over_slider.setContentsMargins(0, 0, 0, 0)
        over_slider.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        over_slider.addWidget(self.invitation, alignment=Qt.AlignmentFlag.AlignCenter)

        self._is_compact = False
        self._grid = QGridLayout(self)
        self._lay_out()

        session.scene_settled.connect(self._rewind_on_arrival)
        session.scene_settled.connect(self._update_position)
        session.report_changed.connect(self._update_position)
        session.theme_changed.connect(self._apply_theme)

    @property
    def step(self) -> int:
        """The step on show."""
        return step_at(self._session.scene.view.playhead, self._last_step)

    @property
    def _last_step(self) -> int:
        return self._session.report.steps

    @property
    def needs_room(self) -> bool:
        """Whether it is on show, or the step's answer will bring a run."""
        step = self._session.document.step
        answered = step.answered()
        brings_run = answered.scene.lab.plays and answered.scene.lab != step.scene.lab
        has_steps = answered.scene.lab.values.get("steps") != 0
        return not self.isHidden() or (brings_run and has_steps and self._session.answer_hidden)

    def set_compact(self, *, compact: bool) -> None:
        """Compact, it has the shape of the controls in the strip."""
        if compact != self._is_compact:
            self._is_compact = compact
            self._lay_out()
            self._update_buttons()

    def go_to(self, step: int | None) -> None:
        """Pause at a step. None is the last one, however long the run becomes."""
        self.pause()
        self._set_playhead(step)

    def move_by(self, steps: int) -> None:
        self.go_to(min(max(self.step + steps, 0), self._last_step))

    def toggle(self) -> None:
        if self.timer.isActive():
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        """Play on from the playhead, or from the start if it is at the end."""
        if self.step >= self._last_step:
            self._set_playhead(0)
        self.timer.start(_FIRST_FRAME_MS)
        self._update_play_icon()

    def pause(self) -> None:
        if self.timer.isActive():
            self.timer.stop()
            self._update_play_icon()

    def _play_next_frame(self) -> None:
        stride = max(1, self.step // _STRIDE_DIVISOR)
        step = self.step + stride
        if step >= self._last_step:
            self.go_to(None)
        else:
            self.timer.setInterval(_frame_ms(step))
            self._set_playhead(step)

    def _set_playhead(self, step: int | None) -> None:
        self._session.set_view(self._session.scene.with_view(playhead=step))

    def _rewind_on_arrival(self) -> None:
        """A run waits at its start for whoever turns to it, or begins there with no points.

        A file or a lesson keeps the playhead that it was saved with.
        """
        scene = self._session.scene
        previous = self._previous_scene
        self._previous_scene = scene
        if self._session.document.lesson:
            return
        has_same_points = scene.points is previous.points
        arrived = _with_views_that_suit(scene, previous) if has_same_points else scene
        turned_to_run = has_same_points and not previous.lab.plays
        if (
            scene.lab.plays
            and scene.view.playhead is None
            and (turned_to_run or not len(scene.points))
        ):
            arrived = arrived.with_view(playhead=0)
        if arrived is not scene:
            self._session.set_view(arrived)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_buttons()
        self._update_position()

    def _lay_out(self) -> None:
        grid = self._grid
        buttons = list(self.buttons.values())
        for widget in (*buttons, self.slider, self._position_label):
            grid.removeWidget(widget)
        grid.setSpacing(0 if self._is_compact else 2)
        for column, button in enumerate(buttons, start=1):
            grid.addWidget(button, 0, column)
        after_buttons = len(buttons) + 1
        grid.setColumnStretch(0, int(self._is_compact))
        grid.setColumnStretch(after_buttons, int(not self._is_compact))
        if self._is_compact:
            grid.setContentsMargins(0, 0, 0, 0)
            grid.addWidget(self._position_label, 0, 0, Qt.AlignmentFlag.AlignLeft)
            grid.addWidget(self.slider, 1, 0, 1, after_buttons)
        else:
            grid.setContentsMargins(8, 2, 12, 2)
            grid.addWidget(self.slider, 0, after_buttons)
            grid.addWidget(self._position_label, 0, after_buttons + 1)

    def _update_buttons(self) -> None:
        has_room = self.width() >= _MIN_WIDTH_FOR_ALL_BUTTONS and not self._is_compact
        for name in ("first", "last"):
            self.buttons[name].setVisible(has_room)

    def _apply_theme(self) -> None:
        theme = self._session.theme
        icon_side = theme.text_size + (0 if theme.large else 4)
        for name, button in self.buttons.items():
            button.setIcon(icon(name, theme))
            button.setIconSize(QSize(icon_side, icon_side))
        self._update_play_icon()
        self.slider.set_theme(theme)
        accent = theme.colour("accent").name()
        paper = theme.colour("paper").name()
        self.invitation.setStyleSheet(
            f"color: {accent}; background: {paper}; font-weight: bold; padding: 0 10px"
        )

    def _update_play_icon(self) -> None:
        name = "pause" if self.timer.isActive() else "play"
        self.buttons["play"].setIcon(icon(name, self._session.theme))

    def _update_position(self) -> None:
        has_run = self._has_run()
        self.setVisible(has_run)
        if not has_run:
            self.pause()
            return
        waits = self.step == 0 < self._last_step and not self._session.document.lesson
        fits = self.invitation.sizeHint().width() <= self.slider.width()
        self.invitation.setVisible(waits and fits)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, self._last_step)
            self.slider.setValue(self.step)
        position = f"step {self.step:,} of {self._last_step:,}"
        if not self._session.history.in_gesture:  # so that the slider stays put as the count grows
            zeros = re.sub(r"\d", "0", f"{self._last_step:,}")
            longest = text_width(f"  step {zeros} of {zeros}", self._session.theme.text_size)
            self._position_label.setFixedWidth(math.ceil(longest))
        self.slider.set_value_text(position)
        self._position_label.setText(position if self._is_compact else f"  {position}")

    def _has_run(self) -> bool:
        """Whether the lab plays, unless a lesson shows it with no steps at all."""
        session = self._session
        fitted_without_steps = bool(session.report.readouts) and self._last_step == 0
        if session.document.lesson and fitted_without_steps:
            return False
        return session.scene.lab.plays


def _with_views_that_suit(scene: Scene, previous: Scene) -> Scene:
    """A lab that begins or ceases to play takes its new default views, if it had the old ones."""
    panels = dict(scene.view.panels)
    for name, lab in scene.labs.items():
        before = previous.labs[name]
        if lab.plays != before.plays and panels.get(name) == before.default_panels:
            del panels[name]
    return scene if panels == scene.view.panels else scene.with_view(panels=panels, maximised="")


def _frame_ms(step: int) -> int:
    """How long a step stays on show."""
    speed_up = (_FIRST_FRAME_MS - _FASTEST_FRAME_MS) * step // _SPEED_UP_STEPS
    return max(_FIRST_FRAME_MS - speed_up, _FASTEST_FRAME_MS)
