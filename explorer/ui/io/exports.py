"""Pictures, animations, tables and scripts out of the window."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from explorer.files import results
from explorer.files.disk import write_file
from explorer.labs.fit import Fit
from explorer.ui.dialogs.save_path import ask_save_path
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.paint import pictures
from explorer.ui.paint.page import Page
from explorer.ui.session import Session
from explorer.ui.workers.export_task import ExportTask

_FAILED = "The export did not finish. Any earlier file is as it was."


def pictures_name_model() -> bool:
    return QSettings().value("pictures") == "named"


def toggle_naming_model() -> None:
    QSettings().setValue("pictures", "plain" if pictures_name_model() else "named")


class Exports:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session = session
        self._window = window

    def copy_view(self, view: str) -> None:
        page = self._page(view)
        with self._task("Drawing…") as task:
            report = task.report(page.scene, page.draw_context(self._session.report))
            QApplication.clipboard().setImage(pictures.image_of(page, report))
            self._session.notify("The view is on the clipboard.")

    def picture(self, suffix: str) -> None:
        """The name decides the format, so slide.pdf is a PDF whichever command was chosen."""
        path = self._ask_path(self._session.scene.lab_name + suffix, pictures.STILL_SUFFIXES)
        if path is None:
            return
        page = self._page()
        with self._task("Drawing…") as task:
            report = task.report(page.scene, page.draw_context(self._session.report))
            write_file(path, pictures.encode_still(page, report, path.suffix.lower()))

    def animation(self) -> None:
        sweep = self._ask_what_moves()
        if sweep is None:
            return
        path = self._ask_path(f"{self._session.scene.lab_name}.gif")
        if path is None:
            return
        on_show = self._session.report
        with showing_input_errors(self._window, _FAILED):
            pages = pictures.animation_pages(self._page(), on_show, sweep)
            with self._task("Drawing the frames…", fits=len(pages)) as task:
                frames = [
                    pictures.gif_frame_of(page, task.report(page.scene, page.draw_context(on_show)))
                    for page in pages
                ]
                write_file(path, pictures.encode_gif(frames))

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

    def _page(self, only_view: str = "") -> Page:
        session = self._session
        scene = session.scene.with_view(maximised=only_view) if only_view else session.scene
        return Page(
            scene, session.theme, session.step, session.revealed, names_model=pictures_name_model()
        )

    def _ask_path(self, name: str, other_suffixes: Sequence[str] = ()) -> Path | None:
        suffix = Path(name).suffix
        name_filter = f"{suffix[1:].upper()} files (*{suffix})"
        return ask_save_path(self._window, "Export", name, name_filter, other_suffixes)

    def _ask_what_moves(self) -> str | None:
        """A setting's name, "" for the playhead, or None if the user cancels."""
        choices = {"The descent, step by step": ""} if self._session.report.steps else {}
        for name, setting in pictures.sweepable_settings(self._session.scene).items():
            choices[f"Sweep {setting.label}"] = name
        choice, accepted = QInputDialog.getItem(
            self._window, "Animation", "What moves?", list(choices), editable=False
        )
        return choices[choice] if accepted else None
