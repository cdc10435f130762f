"""Opening and saving. Unsaved work is never dropped unasked, and a bad file changes nothing."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData, QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer import wording
from explorer.files import scenes
from explorer.files.disk import read_file
from explorer.lesson import Document
from explorer.lessons import Entry, course, in_course
from explorer.limits import InputError
from explorer.samples import Dataset
from explorer.scene import Scene
from explorer.ui import editing
from explorer.ui.chrome import run_dialog, tell
from explorer.ui.session import Session

_SCENES = f"Fit Explorer scenes (*{scenes.SUFFIX})"
_OPENABLE = (
    f"Scenes and tables (*{scenes.SUFFIX} *.json *.csv *.tsv *.txt *.dat *.data *.xlsx *.xls *.ods"
    " *.libsvm);;All files (*)"
)
_MOST_RECENT = 8


def refusing(heading: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """An InputError from the method becomes a message, and the method gives None."""

    def decorate(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def guarded(self: Any, *arguments: Any) -> Any:
            try:
                return method(self, *arguments)
            except InputError as refusal:
                tell(self.window, heading, str(refusal))
                return None

        return guarded

    return decorate


def ask_where(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """A name typed with no suffix gets that of `name`, before the check for an existing file."""
    folder = Path(str(QSettings().value("folder", "")))
    dialog = QFileDialog(parent, title, str(folder / name), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(name).suffix)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    QSettings().setValue("folder", str(path.parent))
    return path


def carried(offered: QMimeData | None) -> Path | str:
    """What was dropped or pasted: a file, or a table as text."""
    files = [url.toLocalFile() for url in offered.urls() if url.isLocalFile()] if offered else []
    return Path(files[0]) if files else offered.text() if offered else ""


def recent_files() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent", "")).splitlines() if line]


class Documents:
    def __init__(self, session: Session, window: QWidget) -> None:
        self.session, self.window = session, window
        self.path: Path | None = None
        self.name, self._lesson_title = "Untitled", ""

    def may_discard(self) -> bool:
        if not self.session.unsaved:
            return True
        choice = QMessageBox.StandardButton
        question = "Save your changes first? They will be lost otherwise."
        buttons = choice.Save | choice.Discard | choice.Cancel
        answer = run_dialog(
            QMessageBox(QMessageBox.Icon.Question, "Fit Explorer", question, buttons, self.window)
        )
        return answer == choice.Discard or (answer == choice.Save and bool(self.save()))

    def _load(self, document: Document, name: str, path: Path | None = None) -> bool:
        if free := self.may_discard():
            self._belongs_in(path, name, document)
            self.session.load(document)
        return free

    def _belongs_in(self, path: Path | None, name: str, document: Document) -> None:
        self.path, self.name = path, name
        self._lesson_title = document.lesson.title if document.lesson else ""

    def new(self) -> None:
        self._load(Document(Scene(lab_name=self.session.scene.lab_name)), "Untitled")

    def start_lesson(self, entry: Entry) -> None:
        self._load(entry.load(), "Lessons")

    def ask_to_open(self) -> None:
        dialog = QFileDialog(self.window, "Open", str(QSettings().value("folder", "")), _OPENABLE)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        if run_dialog(dialog):
            self.open(dialog.selectedFiles()[0])

    @refusing("That file could not be opened. Your scene is unchanged.")
    def open(self, source: str | Path) -> None:
        if source in course() and not Path(source).is_file():
            self.start_lesson(course()[str(source)])
            return
        path = Path(source).absolute()
        data = read_file(path)
        if scenes.is_scene(data):
            self._load(scenes.decode(data), path.stem, path)
        elif found := self._import(data, path.name):
            scene, notice = found
            if self._load(Document(scene), path.stem):
                self.session.notify(notice)
        self._remember(path)

    @refusing("That could not be read as a table. Your scene is unchanged.")
    def receive(self, offered: Path | str) -> None:
        if isinstance(offered, Path):
            self.open(offered)
        elif found := self._import(offered.encode(errors="replace"), "the pasted text"):
            self._bring(*found)

    def _import(self, data: bytes, name: str) -> tuple[Scene, str] | None:
        """The scene with the table's points, and what to tell the user about them."""
        from explorer.ui.import_dialog import ImportDialog

        wants = "class" if self.session.scene.lab.labelled_by == "class" else "auto"
        dialog = ImportDialog(data, name, wants, self.window)
        if not run_dialog(dialog) or not (imported := dialog.imported):
            return None
        scene, notice = editing.suited(self.session.scene, imported.points, imported.label_kind)
        left_out = f"Left out: {wording.count(imported.skipped, 'row')}. " * bool(imported.skipped)
        return scene, left_out + notice

    def load_dataset(self, dataset: Dataset) -> None:
        kind = "class" if dataset.labelled else None
        scene, notice = editing.suited(self.session.scene, dataset.load(), kind)
        self._bring(scene, f"{dataset.credit} {notice}")

    def _bring(self, scene: Scene, notice: str) -> None:
        """These points are an edit, so the old ones are one undo away."""
        undo = " Undo brings your earlier points back." * bool(len(self.session.points))
        self.session.edit(scene, reframes=True)
        self.session.notify((notice.strip() + undo).strip())

    def save(self) -> bool | None:
        lesson = self.session.document.lesson
        # A lesson's file must not be overwritten once it is left, or the clicker has moved on.
        title = lesson.title if lesson else ""
        moved_on = title != self._lesson_title and (lesson is None or in_course(title))
        return self.save_to(self.path) if self.path and not moved_on else self.save_as()

    def save_as(self) -> bool | None:
        path = ask_where(self.window, "Save", self.name + scenes.SUFFIX, _SCENES)
        return self.save_to(path) if path else None

    @refusing("The scene was not saved. Any earlier file is as it was.")
    def save_to(self, path: Path) -> bool:
        scenes.save(path, self.session.document.for_handing_out())
        self._belongs_in(path, path.stem, self.session.document)
        self._remember(path)
        self.session.mark_saved()
        return True

    def _remember(self, path: Path) -> None:
        recent = dict.fromkeys([path, *recent_files()])
        QSettings().setValue("recent", "\n".join(map(str, list(recent)[:_MOST_RECENT])))
        QSettings().setValue("folder", str(path.parent))
