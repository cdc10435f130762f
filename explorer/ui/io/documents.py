"""Opening and saving. Unsaved work is never dropped unasked, and a bad file changes nothing."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.lesson import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.files.origin import Origin, unused_path_beside
from explorer.lessons import Entry, course, in_course
from explorer.samples import Dataset
from explorer.ui import editing
from explorer.ui.dialogs.messages import ask, run_dialog, show_warning
from explorer.ui.dialogs.save_path import ask_save_path, last_folder, remember_folder
from explorer.ui.session import Session

_SCENES = f"Fit Explorer scenes (*{scenes.SUFFIX})"
_OPENABLE = (
    f"Scenes and tables (*{scenes.SUFFIX} *.json *.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods"
    " *.libsvm *.arff);;All files (*)"
)
_MOST_RECENT = 8


def shows_input_errors(heading: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """An InputError from the method becomes a message, and the method gives None."""

    def decorate(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def guarded(self: Any, *arguments: Any) -> Any:
            try:
                return method(self, *arguments)
            except InputError as refusal:
                show_warning(self.window, heading, str(refusal))
                return None

        return guarded

    return decorate


def dropped_content(offered: QMimeData | None) -> Path | str:
    """What was dropped or pasted: a file, or a table as text."""
    files = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()] if offered else []
    return Path(files[0]) if files else offered.text() if offered else ""


def recent_files() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent", "")).splitlines() if line]


def _lesson_title(document: Document) -> str:
    return document.lesson.title if document.lesson else ""


class Documents:
    def __init__(self, session: Session, window: QWidget) -> None:
        self.session, self.window = session, window

    def may_discard(self) -> bool:
        question = "Save your changes first? They will be lost otherwise."
        return not self.session.unsaved or self._offer_to_save(question)

    def _offer_to_save(self, question: str) -> bool:
        """Returns whether the work was saved, or may go."""
        choice = QMessageBox.StandardButton
        buttons = choice.Save | choice.Discard | choice.Cancel
        answer = run_dialog(
            QMessageBox(QMessageBox.Icon.Question, "Fit Explorer", question, buttons, self.window)
        )
        return answer == choice.Discard or (answer == choice.Save and bool(self.save()))

    def _load(self, document: Document, origin: Origin) -> bool:
        if free := self.may_discard():
            self.session.load(document, origin)
        return free

    def _blank_scene(self) -> Scene:
        return Scene(lab_name=self.session.scene.lab_name)

    def new(self) -> None:
        self._load(Document(self._blank_scene()), Origin())

    def start_lesson(self, entry: Entry) -> None:
        self._load(entry.load(), Origin("Lessons"))

    def leave_lesson(self) -> None:
        session = self.session
        question = "Save your lesson before you leave it? Its steps will be lost otherwise."
        if not session.lesson_unsaved or self._offer_to_save(question):
            session.edit_document(Document(session.scene), reframes=True, by_user=False)

    def ask_to_open(self) -> None:
        dialog = QFileDialog(self.window, "Open", str(last_folder()), _OPENABLE)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if run_dialog(dialog):
            self.open(dialog.selectedFiles()[0])

    @shows_input_errors("That file could not be opened. Your scene is unchanged.")
    def open(self, source: str | Path) -> None:
        if source in course() and not Path(source).is_file():
            self.start_lesson(course()[str(source)])
            return
        path = Path(source).absolute()
        data = read_file(path)
        if scenes.is_scene(data):
            document = scenes.decode(data)
            self._load(document, Origin.of_file(path, data, _lesson_title(document)))
        elif found := self._import(data, path.name, self._blank_scene()):
            scene, notice = found
            if self._load(Document(scene), Origin(path.stem)):
                self.session.notify(notice)
        self._remember(path)

    @shows_input_errors("That could not be read as a table. Your scene is unchanged.")
    def receive(self, offered: Path | str) -> None:
        if isinstance(offered, Path):
            self.open(offered)
        elif found := self._import(
            offered.encode(errors="replace"), "the pasted text", self.session.scene
        ):
            self._bring(*found)

    def _import(self, data: bytes, name: str, scene: Scene) -> tuple[Scene, str] | None:
        """The scene with the table's points, and what to tell the user about them."""
        from explorer.ui.dialogs.import_table import ImportDialog

        wants = "class" if scene.lab.predicts == "class" else "auto"
        dialog = ImportDialog(data, name, wants, self.window)
        if not run_dialog(dialog) or not (imported := dialog.imported):
            return None
        scene, notice = editing.scene_for_points(scene, imported.points, imported.label_kind)
        left_out = f"Left out: {formatting.count(imported.skipped, 'row')}. " * bool(
            imported.skipped
        )
        return scene, left_out + notice

    def load_dataset(self, dataset: Dataset) -> None:
        kind = "class" if dataset.labelled else None
        scene, notice = editing.scene_for_points(self.session.scene, dataset.load(), kind)
        self._bring(scene, f"{dataset.credit} {notice}")

    def _bring(self, scene: Scene, notice: str) -> None:
        """These points are an edit, so the old ones are one undo away."""
        undo = " Undo brings your earlier points back." * bool(len(self.session.points))
        self.session.notify((notice.strip() + undo).strip())
        self.session.edit(scene, reframes=True)

    def save(self) -> bool | None:
        document = self.session.document
        origin = self.session.origin
        # A lesson's file must not be overwritten once it is left, or the clicker has moved on.
        title = _lesson_title(document)
        moved_on = title != origin.lesson_title and (document.lesson is None or in_course(title))
        return self.save_to(Path(origin.path)) if origin.path and not moved_on else self.save_as()

    def save_as(self) -> bool | None:
        name = self.session.origin.name + scenes.SUFFIX
        path = ask_save_path(self.window, "Save", name, _SCENES, other_suffixes=[".json"])
        return self.save_to(path) if path else None

    @shows_input_errors("The scene was not saved. Any earlier file is as it was.")
    def save_to(self, path: Path) -> bool:
        document = self.session.document
        data = scenes.encode(document.for_saving())
        origin = self.session.origin
        if path == Path(origin.path) and origin.changed_on_disk():
            copy = unused_path_beside(path)
            question = (
                f"{path.name} has been changed by another window or program.\n\n"
                f"Keep both, and save this one as {copy.name}?"
            )
            answer = ask(self.window, question, "Keep both", "Replace", "Cancel")
            if answer not in ("Keep both", "Replace"):
                return False
            path = copy if answer == "Keep both" else path
        write_file(path, data)
        self._remember(path)
        self.session.mark_saved(Origin.of_file(path, data, _lesson_title(document)))
        return True

    def _remember(self, path: Path) -> None:
        recent = dict.fromkeys([path, *recent_files()])
        QSettings().setValue("recent", "\n".join(map(str, list(recent)[:_MOST_RECENT])))
        remember_folder(path.parent)
