"""A teacher's two commands: handing the open lesson out, and marking what comes back."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget
from shiboken6 import isValid

from explorer.core.errors import InputError
from explorer.document.lesson import Lesson
from explorer.files import scenes
from explorer.files.disk import write_file
from explorer.files.origin import Origin
from explorer.homework.hand_out import student_file
from explorer.homework.marking import MarkedFile
from explorer.homework.matching import work_to_review
from explorer.lessons import is_built_in
from explorer.ui.dialogs.messages import ask, run_dialog
from explorer.ui.dialogs.save_path import ask_save_path, last_folder
from explorer.ui.io.documents import SCENE_FILTER, Documents, is_large
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.session import Session
from explorer.ui.workers.reader import Cancelled, Reader


class Teacher:
    def __init__(
        self,
        session: Session,
        documents: Documents,
        window: QWidget,
        open_new_window: Callable[[], Any],
    ) -> None:
        self._session = session
        self._documents = documents
        self._window = window
        self._open_new_window = open_new_window
        self._review_window: Any = None  # students' work opens there, to leave the lesson open here

    def hand_out(self) -> None:
        session = self._session
        lesson = session.document.lesson
        assert lesson
        if not self._own_copy_is_saved(lesson):
            return
        own_path = Path(session.origin.path)
        name = f"{own_path.stem or lesson.title}-student{scenes.SUFFIX}"
        path = ask_save_path(self._window, "Hand out", name.replace("/", " "), SCENE_FILTER)
        if path is None:
            return
        with showing_input_errors(self._window, "Nothing was handed out."):
            if session.origin.path and path.resolve() == own_path.resolve():
                raise InputError("That is your own copy, with the answers. Choose another name.")
            reader = Reader(lesson, "Checking the answers…")
            with contextlib.closing(reader), contextlib.suppress(Cancelled):
                write_file(path, reader.call(student_file, self._window))
                session.notify(f"Give your students “{path.name}”. Keep your own copy, to mark.")

    def ask_to_mark(self) -> None:
        title = "Choose the folder of returned files"
        dialog = QFileDialog(self._window, title, str(last_folder()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        if run_dialog(dialog):
            self.mark(Path(dialog.selectedFiles()[0]))

    def mark(self, folder: Path) -> None:
        # These would slow every start.
        from explorer.homework.batch import returned_files
        from explorer.ui.homework.marks_dialog import MarksDialog

        session = self._session
        lesson = session.document.lesson
        assert lesson
        with showing_input_errors(self._window, "Nothing was marked."):
            paths = returned_files([folder], [Path(session.origin.path)])
            open_work = partial(self._open_work, lesson)
            MarksDialog(lesson, paths, open_work, session.theme, self._window).show()

    def _own_copy_is_saved(self, lesson: Lesson) -> bool:
        """Without it, nothing could be marked."""
        session = self._session
        if is_built_in(lesson) or (session.origin.path and not session.lesson_unsaved):
            return True
        question = "Save your own copy first. It keeps the answers, and marking needs it."
        return ask(self._window, question, "Save", "Cancel") == "Save" and self._documents.save()

    def _open_work(self, lesson: Lesson, row: MarkedFile, index: int) -> None:
        heading = "That work could not be opened."
        reader = Reader(row.path, f"Opening {row.path.name}…", in_worker=is_large(row.path))
        with showing_input_errors(self._window, heading), contextlib.suppress(Cancelled):
            with contextlib.closing(reader):
                work = reader.call(partial(work_to_review, lesson, index), self._window)
            window = self._review_window
            if window is None or not isValid(window) or not window.isVisible():
                window = self._review_window = self._open_new_window()
            # It has no path, so that Save cannot overwrite what the student sent.
            if window.documents.load(work, Origin(f"{row.name or row.path.stem} (marked)")):
                window.session.notify(row.message)
            window.raise_()
            window.activateWindow()
