"""Pictures, animations, handouts, tables and scripts out of the window."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from explorer.files import results
from explorer.files.disk import write_file
from explorer.labs.fit import Fit
from explorer.ui.dialogs.messages import ask, run_dialog
from explorer.ui.dialogs.save_path import ask_save_path
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.io.picture_options import ANIMATED, STILL, Size, SizeDialog, with_options
from explorer.ui.pages import animations, pictures
from explorer.ui.pages.handout import Handout
from explorer.ui.pages.page import Page
from explorer.ui.session import Session
from explorer.ui.workers.export_task import ExportTask

_FAILED = "The export did not finish. Any earlier file is as it was."
_WITHOUT_ANSWERS = "Without answers"
_WITH_ANSWERS = "With answers"


class Exports:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session = session
        self._window = window

    def copy_view(self, view: str) -> None:
        page = self._page(STILL)
        page = replace(page, scene=page.scene.with_view(maximised=view))
        with self._drawing() as task:
            image = pictures.sized_image(page, page.report(task.report), STILL.chosen())
            QApplication.clipboard().setImage(image)
            self._session.notify("The view is on the clipboard.")

    def picture(self, suffix: str) -> None:
        """The name decides the format, so slide.pdf is a PDF whichever command was chosen."""
        path = self._ask_path(self._session.scene.lab_name + suffix, pictures.STILL_SUFFIXES)
        if path is None:
            return
        page = self._page(STILL)
        size = None if STILL.chosen() == STILL.default else STILL.chosen()
        with self._drawing() as task:
            report = page.report(task.report)
            write_file(path, pictures.encode_still(page, report, path.suffix.lower(), size))

    def choose_sizes(self) -> None:
        run_dialog(SizeDialog(self._window))

    def animation(self) -> None:
        animation = self._ask_what_moves()
        if animation is None:
            return
        if path := self._ask_path(f"{self._session.scene.lab_name}.gif"):
            with self._drawing(animation.picture_count) as task:
                write_file(path, animation.as_gif(ANIMATED.chosen(), task.report))

    def handout(self) -> None:
        lesson = self._session.document.lesson
        assert lesson
        choice = _WITHOUT_ANSWERS
        if any(step.has_answer for step in lesson.steps):
            question = "Print the answers too?"
            choice = ask(self._window, question, _WITHOUT_ANSWERS, _WITH_ANSWERS, "Cancel")
        if choice not in (_WITHOUT_ANSWERS, _WITH_ANSWERS):
            return
        handout = Handout([lesson], with_answers=choice == _WITH_ANSWERS)
        if path := self._ask_path("answers.pdf" if handout.with_answers else "handout.pdf"):
            with self._drawing(handout.picture_count) as task:
                write_file(path, handout.as_pdf(task.report))

    def points(self) -> None:
        if path := self._ask_path("points.csv"):
            with showing_input_errors(self._window, _FAILED):
                write_file(path, results.points_csv(self._session.points))

    def table(self, name: str, make: Callable[[Fit], bytes]) -> None:
        """`make` turns the fit into the file's contents, in a worker."""
        if path := self._ask_path(name):
            with self._task("Fitting…") as task:
                write_file(path, self._make_from_fit(task, make))
                if notice := self._last_step_notice():
                    self._session.notify(notice)

    def copy_python(self) -> None:
        with self._task("Fitting…") as task:
            script = self._make_from_fit(task, results.python_script)
            QApplication.clipboard().setText(script.decode())
            notice = f"A Python script for this fit is on the clipboard. {self._last_step_notice()}"
            self._session.notify(notice.strip())

    def _last_step_notice(self) -> str:
        """A table or a script is of the whole run, so its numbers may not be those on show."""
        playhead = self._session.scene.view.playhead
        steps = self._session.report.steps
        if playhead is None or playhead >= steps:
            return ""
        return f"The export runs to step {steps:,}, past the step on show."

    @contextlib.contextmanager
    def _task(self, title: str, fits: int = 1) -> Iterator[ExportTask]:
        with (
            showing_input_errors(self._window, _FAILED),
            ExportTask(self._window, title, fits) as task,
        ):
            yield task

    def _make_from_fit(self, task: ExportTask, make: Callable[[Fit], bytes]) -> bytes:
        return task.make(replace(self._session.scene, ghosts=()), make)

    def _page(self, size: Size) -> Page:
        return with_options(Page.of(self._session.document, self._session.theme), size)

    def _drawing(self, picture_count: int = 1) -> contextlib.AbstractContextManager[ExportTask]:
        return self._task("Drawing…", fits=2 * picture_count)  # each has a draft

    def _ask_path(self, name: str, other_suffixes: Sequence[str] = ()) -> Path | None:
        suffix = Path(name).suffix
        name_filter = f"{suffix[1:].upper()} files (*{suffix})"
        return ask_save_path(self._window, "Export", name, name_filter, other_suffixes)

    def _ask_what_moves(self) -> animations.Animation | None:
        choices = self._animations()
        if not choices:
            self._session.notify("Nothing here can move: there is no run, slider or 3-D view.")
            return None
        choice, accepted = QInputDialog.getItem(
            self._window, "Animation", "What moves?", list(choices), editable=False
        )
        return choices[choice]() if accepted else None

    def _animations(self) -> dict[str, Callable[[], animations.Animation]]:
        """Those that the scene can give, by title."""
        page = self._page(ANIMATED)
        report = self._session.report
        document = self._session.document
        choices: dict[str, Callable[[], animations.Animation]] = {}
        if report.steps:
            choices["The descent, step by step"] = partial(animations.descent, page, report)
        if animations.after_transition(document):
            title = "The change to the answer or the next step"
            choices[title] = partial(animations.transition, page, report, document)
        if animations.can_orbit(report):
            choices["An orbit of the 3-D view"] = partial(animations.orbit, page, report)
        for name, setting in animations.sweepable_settings(page.scene).items():
            choices[f"Sweep {setting.label}"] = partial(animations.sweep, page, report, name)
        return choices
