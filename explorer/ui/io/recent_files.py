"""The list behind File ▸ Open recent."""

from pathlib import Path

from PySide6.QtCore import QSettings

from explorer.ui.dialogs.save_path import remember_folder

_MAX_FILES = 8


def recent_files() -> list[Path]:
    """The newest first."""
    lines = str(QSettings().value("recent", "")).splitlines()
    return [Path(line) for line in lines if line]


def remember_file(path: Path) -> None:
    others = [other for other in recent_files() if other != path]
    paths = [path, *others][:_MAX_FILES]
    QSettings().setValue("recent", "\n".join(str(each) for each in paths))
    remember_folder(path.parent)
