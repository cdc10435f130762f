"""Asking where to save."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from explorer.ui.dialogs.messages import ask, run_dialog


def last_folder() -> Path:
    return Path(str(QSettings().value("folder", "")))


def remember_folder(folder: Path) -> None:
    QSettings().setValue("folder", str(folder))


def ask_save_path(
    parent: QWidget, title: str, name: str, name_filter: str, other_suffixes: Sequence[str] = ()
) -> Path | None:
    """A path that ends in the suffix of `name`, or in one of the others if that was typed."""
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
        question = f"{path.name} already exists. Replace it?"
        if path.exists() and ask(parent, question, "Replace", "Cancel") != "Replace":
            return None
    remember_folder(path.parent)
    return path
