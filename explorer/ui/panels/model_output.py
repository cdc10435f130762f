"""Under a user's model: what it printed or raised, and a button that stops it when it is slow."""

import time
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontDatabase, QTextCursor
from PySide6.QtWidgets import QGridLayout, QPlainTextEdit, QWidget

from explorer.core.report import Report
from explorer.document.scene import Scene
from explorer.labs.user_model.lab import OUTPUT, UserLab
from explorer.ui.session import Session
from explorer.ui.widgets.basic import Button, describe, plain_label

_CHECK_MS = 250
_SLOW_SECONDS = 2.0  # a shorter wait needs no button
# After this long, a newer edit takes over in a new worker. That must import the model's libraries
# again, which is why it is no sooner.
_OVERTAKE_SECONDS = 4.0
_MAX_LINES = 8
_FRAME_HEIGHT = 14  # pixels round the text


class ModelOutput(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.waiting_label = plain_label()
        self.stop_button = Button("Stop", self.stop, "End the model’s work at once.", "call")
        self.text = QPlainTextEdit(readOnly=True)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.text.setStyleSheet(f'font-family: "{family}", monospace;')
        describe(
            self.text, "Model output", "What your model printed, and any error that it raised."
        )
        grid = QGridLayout(self)
        grid.setContentsMargins(12, 6, 12, 6)
        grid.addWidget(self.waiting_label, 0, 0)
        grid.addWidget(self.stop_button, 0, 1)
        grid.addWidget(self.text, 1, 0, 1, 3)
        grid.setColumnStretch(2, 1)

        self._timer = QTimer(self, interval=_CHECK_MS)
        self._timer.timeout.connect(self._update_contents)
        session.scene_changed.connect(self._watch)
        session.scene_settled.connect(self._update_contents)
        session.report_changed.connect(self._update_contents)
        session.scheduler.gave_up.connect(self._on_worker_died)
        self.hide()

    def stop(self) -> None:
        """Its ghosts go too, since each of them would run the model again."""
        session = self._session
        session.end_gesture()
        scene = session.scene.with_settings({"running": False}, UserLab.name)
        ghosts = tuple(each for each in scene.ghosts if not isinstance(each.lab, UserLab))
        session.edit(replace(scene, ghosts=ghosts))
        session.scheduler.restart()

    def _watch(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _update_contents(self) -> None:
        """The canvas keeps its size during a drag, so nothing comes or goes until that ends."""
        session = self._session
        scheduler = session.scheduler
        if scheduler.idle:
            self._timer.stop()
        else:
            self._watch()
        if session.history.in_gesture:
            return
        job = scheduler.running
        labs = [job.scene.lab, *(ghost.lab for ghost in job.scene.ghosts)] if job else []
        model_lab = next((lab for lab in labs if isinstance(lab, UserLab) and lab.running), None)
        seconds = time.monotonic() - scheduler.sent_at if model_lab else 0.0
        if job and seconds > _OVERTAKE_SECONDS and self._is_outdated(job.scene):
            scheduler.restart()
        is_slow = seconds > _SLOW_SECONDS
        if model_lab and is_slow:
            self.waiting_label.setText(f"{model_lab.title} has been working for {seconds:.0f} s.")
        self.waiting_label.setVisible(is_slow)
        self.stop_button.setVisible(is_slow)
        output = next((each.value for each in session.report.readouts if each.key == OUTPUT), "")
        self._show_output(output.rstrip())
        self.setVisible(is_slow or bool(output))

    def _is_outdated(self, running: Scene) -> bool:
        scene = self._session.scene
        return (running.work, running.lab_name) != (scene.work, scene.lab_name)

    def _show_output(self, output: str) -> None:
        self.text.setVisible(bool(output))
        if output == self.text.toPlainText():
            return
        self.text.setPlainText(output)
        self.text.ensurePolished()
        lines = min(output.count("\n") + 2, _MAX_LINES)  # one spare, for a line that wraps
        self.text.setFixedHeight(lines * self.text.fontMetrics().lineSpacing() + _FRAME_HEIGHT)
        self.text.moveCursor(QTextCursor.MoveOperation.End)

    def _on_worker_died(self) -> None:
        lab = self._session.scene.lab
        if isinstance(lab, UserLab):
            message = f"{lab.title} ended its Python, by a crash or for lack of memory."
            self._session.scheduler.reported.emit(Report(status="error", message=message))
