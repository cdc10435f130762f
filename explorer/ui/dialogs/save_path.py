"""Asking where to save, starting in the folder that was used last."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.ui.dialogs.messages import ask, run_dialog

_FOLDER_KEY = "folder"  # in QSettings


def last_folder() -> Path:
    return Path(str(QSettings().value(_FOLDER_KEY, "")))


def remember_folder(folder: Path) -> None:
    QSettings().setValue(_FOLDER_KEY, str(folder))


def ask_save_path(
    parent: QWidget, title: str, name: str, name_filter: str, other_suffixes: Sequence[str] = ()
) -> Path | None:
    """The path that the user chooses, starting from the file name `name`. None if they cancel.

    It ends in the suffix of `name`, or in one of `other_suffixes` if that was typed.
    """
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(last_folder() / name), name_filter)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    if not run_dialog(dialog):
        return None
    path = Path(dialog.selectedFiles()[0])
    # Qt takes the end of "Lecture 3.2" for a suffix, so it has checked for the wrong file.
    if path.suffix.lower() not in (suffix, *other_suffixes):
        path = path.with_name(path.name + suffix)
        if path.exists() and not _may_replace(parent, path):
            return None
    remember_folder(path.parent)
    return path


def _may_replace(parent: QWidget, path: Path) -> bool:
    answer = ask(parent, f"{path.name} already exists. Replace it?", "Replace", "Cancel")
    return answer == "Replace"
