"""Opening and saving. Unsaved work is never dropped unasked, and a bad file changes nothing."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.core import formatting
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.files import scenes
from explorer.files.disk import read_file, write_file
from explorer.files.origin import Origin, unused_path_beside
from explorer.lessons import Entry, course, in_course
from explorer.samples import Dataset
from explorer.ui.dialogs.messages import ask, run_dialog
from explorer.ui.dialogs.save_path import ask_save_path, last_folder
from explorer.ui.homework.progress import resumed
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.io.new_points import scene_for_points
from explorer.ui.io.recent_files import remember_file
from explorer.ui.session import Session
from explorer.ui.workers.reader import Cancelled, Reader

_MAX_QUICK_BYTES = 500_000  # a larger scene would hold up the window, so a worker reads it
_MAX_QUICK_BYTES_HELD = 1_000_000  # of points and tables; past this, a worker encodes them
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*]')  # Windows forbids them
_MAX_NAME_LENGTH = 60  # characters, each of which can take 4 of a file name's 255 bytes
SCENE_FILTER = f"Fit Explorer scenes (*{scenes.SUFFIX})"


def dropped_content(mime_data: QMimeData | None) -> Path | str:
    """What was dropped or pasted: a file, or a table as text."""
    if mime_data is None:
        return ""
    for url in mime_data.urls():
        if url.isLocalFile():
            return Path(url.toLocalFile())
    return mime_data.text()


class Documents:
    def __init__(
        self, session: Session, window: QWidget, is_writing_lesson: Callable[[], bool]
    ) -> None:
        self._session = session
        self._window = window
        self._is_writing_lesson = is_writing_lesson

    # Replacing the document.

    def new(self) -> None:
        self.load(Document(self._blank_scene()), Origin())

    def start_lesson(self, entry: Entry) -> None:
        self.load(entry.load() if self._session.theme.large else resumed(entry), Origin("Lessons"))

    def leave_lesson(self) -> None:
        session = self._session
        document = session.document
        is_homework = document.handed_out or bool(session.origin.path and document.task_attempts())
        question = ""
        if session.lesson_unsaved:
            question = "Save your lesson before you leave it? Its steps will be lost otherwise."
        elif is_homework and session.unsaved:
            question = "Save your work before you leave the lesson? It will be lost otherwise."
        if not question or self._offer_to_save(question):
            session.edit_document(Document(session.scene), reframes=True, by_user=False)

    def ask_to_open(self) -> None:
        from explorer.files.tables import SUFFIXES  # it would slow every start

        patterns = " ".join(f"*{suffix}" for suffix in (scenes.SUFFIX, *SUFFIXES))
        name_filter = f"Scenes and tables ({patterns});;All files (*)"
        dialog = QFileDialog(self._window, "Open", str(last_folder()), name_filter)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)  # too many to fit
        if run_dialog(dialog):
            self.open(dialog.selectedFiles()[0])

    def open(self, source: str | Path) -> None:
        """A scene, a table, or a built-in lesson by its name."""
        if source in course() and not Path(source).is_file():
            self.start_lesson(course()[str(source)])
            return
        heading = "That file could not be opened. Your scene is unchanged."
        with showing_input_errors(self._window, heading), contextlib.suppress(Cancelled):
            self._open_file(Path(source).absolute())

    def _open_file(self, path: Path) -> None:
        if is_large(path):
            source: bytes | Path = path
            reader = Reader(path, f"Opening {path.name}…")
            with contextlib.closing(reader):
                saved = reader.call(scenes.read_if_scene, self._window)
        else:
            source = read_file(path)
            saved = scenes.read_if_scene(path, source)
        if saved:
            self.load(*saved)
        elif imported := self._import_table(source, path.name, self._blank_scene()):
            scene, notice = imported
            if self._session.document.lesson and self._is_writing_lesson():
                self._replace_points(scene, notice)  # for one of its steps, so the lesson stays
            elif self.load(Document(scene), Origin(path.stem)):
                self._session.notify(notice)
        remember_file(path)

    def _blank_scene(self) -> Scene:
        return Scene(lab_name=self._session.scene.lab_name)

    def load(self, document: Document, origin: Origin) -> bool:
        """Returns False if the user chose to keep the present document."""
        if not self.may_discard():
            return False
        self._session.load(document, origin)
        return True

    # Replacing only the points, as an edit.

    def receive(self, content: Path | str) -> None:
        """Take what was dropped or pasted."""
        if isinstance(content, Path):
            self.open(content)
            return
        heading = "That could not be read as a table. Your scene is unchanged."
        with showing_input_errors(self._window, heading), contextlib.suppress(Cancelled):
            data = content.encode(errors="replace")
            if imported := self._import_table(data, "the pasted text", self._session.scene):
                self._replace_points(*imported)

    def load_dataset(self, dataset: Dataset) -> None:
        label_kind = "class" if dataset.for_classes else None
        scene, notice = scene_for_points(self._session.scene, dataset.load(), label_kind)
        self._replace_points(scene, _sentences(f"Data: {dataset.credit}.", notice))

    def _import_table(
        self, source: bytes | Path, name: str, scene: Scene
    ) -> tuple[Scene, str] | None:
        """The scene with the table's points and a notice about them, or None if cancelled."""
        from explorer.ui.dialogs.import_table import ImportDialog  # it would slow every start

        label_as = "class" if scene.lab.predicts == "class" else "auto"
        dialog = ImportDialog(
            source, name, label_as, self._window, replace(self._session.theme, large=False)
        )
        if not run_dialog(dialog) or dialog.imported is None:
            return None
        imported = dialog.imported
        label_kind = None if dialog.label_is_spare else imported.label_kind
        scene, notice = scene_for_points(scene, imported.points, label_kind)
        if dialog.label_is_spare:
            notice = (
                f"The classifiers will use “{dialog.chooser.label_box.currentText()}” as the label."
            )
        if dialog.columns_lost:
            lost = formatting.count(dialog.columns_lost, "column")
            notice = _sentences(f"The table is too large to keep whole: {lost} left out.", notice)
        if imported.skipped:
            notice = _sentences(f"Left out: {formatting.count(imported.skipped, 'row')}.", notice)
        return scene, notice

    def _replace_points(self, scene: Scene, notice: str) -> None:
        if len(self._session.points):
            notice = _sentences(notice, "Undo brings your earlier points back.")
        self._session.notify(notice)
        self._session.edit(scene, reframes=True)

    # Saving. Each method returns whether the work is now saved.

    def may_discard(self) -> bool:
        """Whether the present document may go, after asking if it has unsaved work."""
        question = "Save your changes first? They will be lost otherwise."
        return not self._session.unsaved or self._offer_to_save(question)

    def _offer_to_save(self, question: str) -> bool:
        """Returns True for Discard too."""
        button = QMessageBox.StandardButton
        buttons = button.Save | button.Discard | button.Cancel
        icon = QMessageBox.Icon.Question
        answer = run_dialog(QMessageBox(icon, "Fit Explorer", question, buttons, self._window))
        return answer == button.Discard or (answer == button.Save and self.save())

    def save(self) -> bool:
        document = self._session.document
        origin = self._session.origin
        # A lesson's file must not be overwritten once it is left, or the clicker has moved on.
        title = document.lesson_title
        moved_on = title != origin.lesson_title and (document.lesson is None or in_course(title))
        if origin.path and not moved_on:
            return self.save_to(Path(origin.path))
        return self.save_as()

    def save_as(self) -> bool:
        name = self._proposed_name() + scenes.SUFFIX
        path = ask_save_path(self._window, "Save", name, SCENE_FILTER, other_suffixes=[".json"])
        return path is not None and self.save_to(path)

    def _proposed_name(self) -> str:
        """A lesson that has no file yet goes by its title."""
        origin = self._session.origin
        words = _NOT_IN_FILE_NAMES.sub(" ", self._session.document.lesson_title).split()
        return " ".join(words)[:_MAX_NAME_LENGTH] if words and not origin.path else origin.name

    def save_to(self, path: Path) -> bool:
        document = self._session.document
        heading = "The scene was not saved. Any earlier file is as it was."
        is_slow = document.bytes_held > _MAX_QUICK_BYTES_HELD
        encoder = Reader(document.for_saving(), f"Saving {path.name}…", in_worker=is_slow)
        with showing_input_errors(self._window, heading), contextlib.suppress(Cancelled):
            with contextlib.closing(encoder):
                data = encoder.call(scenes.encode, self._window)
            if target := self._resolve_conflict(path):
                write_file(target, data)
                remember_file(target)
                self._session.mark_saved(Origin.of_file(target, data, document.lesson_title))
                if document.handed_out and not document.student.strip():
                    self._session.notify("Saved, but without your name. Add it, and save again.")
                return True
        return False

    def _resolve_conflict(self, path: Path) -> Path | None:
        """Where to save, after asking if the file has changed on disk. None cancels the save."""
        origin = self._session.origin
        if path != Path(origin.path) or not origin.changed_on_disk():
            return path
        copy = unused_path_beside(path)
        question = (
            f"{path.name} has been changed by another window or program.\n\n"
            f"Keep both, and save this one as {copy.name}?"
        )
        answer = ask(self._window, question, "Keep both", "Replace", "Cancel")
        return {"Keep both": copy, "Replace": path}.get(answer)


def is_large(path: Path) -> bool:
    with contextlib.suppress(OSError):  # reading it will tell the cause
        return path.stat().st_size > _MAX_QUICK_BYTES
    return False


def _sentences(*texts: str) -> str:
    return " ".join(text for text in texts if text)
