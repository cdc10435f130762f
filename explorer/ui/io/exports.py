"""Pictures, animations, tables and scripts out of the window."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication, QInputDialog, QWidget

from explorer.files import results
from explorer.files.disk import write_file
from explorer.labs.fit import Fit
from explorer.ui.dialogs.save_path import ask_save_path
from explorer.ui.io.documents import shows_input_errors
from explorer.ui.paint import pictures
from explorer.ui.paint.page import Page
from explorer.ui.session import Session
from explorer.ui.workers.export_task import ExportTask

_FAILED = "The export did not finish. Any earlier file is as it was."


class Exports:
    def __init__(self, session: Session, window: QWidget) -> None:
        self.session, self.window = session, window

    def _page(self, view: str = "") -> Page:
        session = self.session
        scene = session.scene.with_view(maximised=view) if view else session.scene
        return Page(scene, session.theme, session.step, session.revealed)

    def _where(self, name: str, other_suffixes: Sequence[str] = ()) -> Path | None:
        suffix = Path(name).suffix
        name_filter = f"{suffix[1:].upper()} files (*{suffix})"
        return ask_save_path(self.window, "Export", name, name_filter, other_suffixes)

    @shows_input_errors(_FAILED)
    def copy_view(self, view: str) -> None:
        page = self._page(view)
        with ExportTask(self.window, "Drawing…") as task:
            report = task.report(page.scene, page.draw_context(self.session.report))
            QApplication.clipboard().setImage(pictures.image_of(page, report))
            self.session.notify("The view is on the clipboard.")

    @shows_input_errors(_FAILED)
    def picture(self, suffix: str) -> None:
        """The name decides the format, so slide.pdf is a PDF whichever command was chosen."""
        if path := self._where(self.session.scene.lab_name + suffix, pictures.STILL_SUFFIXES):
            page = self._page()
            with ExportTask(self.window, "Drawing…") as task:
                report = task.report(page.scene, page.draw_context(self.session.report))
                write_file(path, pictures.still(page, report, path.suffix.lower()))

    @shows_input_errors(_FAILED)
    def animation(self) -> None:
        scene, report = self.session.scene, self.session.report
        choices = {"The descent, step by step": ""} if report.steps else {}
        choices |= {f"Sweep {s.label}": name for name, s in pictures.sweepable(scene).items()}
        choice, given = QInputDialog.getItem(
            self.window, "Animation", "What moves?", list(choices), 0, False
        )
        if given and (path := self._where(f"{scene.lab_name}.gif")):
            pages = pictures.animation(self._page(), report, choices[choice])
            with ExportTask(self.window, "Drawing the frames…", len(pages)) as task:
                reports = (task.report(page.scene, page.draw_context(report)) for page in pages)
                write_file(path, pictures.gif(list(map(pictures.frame_of, pages, reports))))

    @shows_input_errors(_FAILED)
    def points(self) -> None:
        if path := self._where("points.csv"):
            write_file(path, results.points_csv(self.session.points))

    @shows_input_errors(_FAILED)
    def table(self, name: str, make: Callable[[Fit], bytes]) -> None:
        if path := self._where(name):
            with ExportTask(self.window, "Fitting…") as task:
                write_file(path, task.make(replace(self.session.scene, ghosts=()), make))

    @shows_input_errors(_FAILED)
    def copy_python(self) -> None:
        with ExportTask(self.window, "Fitting…") as task:
            script = task.make(replace(self.session.scene, ghosts=()), results.python_script)
            QApplication.clipboard().setText(script.decode())
            self.session.notify("A Python script for this fit is on the clipboard.")
