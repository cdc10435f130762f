"""Bringing back the unsaved work of windows that died, each in a window of its own."""

import contextlib
from pathlib import Path

from PySide6.QtCore import QLockFile, QSysInfo

from explorer.core.errors import InputError
from explorer.files import scenes
from explorer.files.disk import read_file, remove_drafts
from explorer.ui.dialogs.messages import ask, show_warning
from explorer.ui.dialogs.save_path import last_folder
from explorer.ui.io.autosave import lock_for, read_origin, remove_autosave
from explorer.ui.window import Window


def recover(window: Window) -> None:
    folder = window.autosave.path.parent
    for path in sorted(folder.glob(f"*{scenes.SUFFIX}"), reverse=True):
        lock = lock_for(path)
        if lock.tryLock(0) or _take_from_other_computer(window, path, lock):
            _recover_file(window, path)
            lock.unlock()
    remove_drafts(folder)
    remove_drafts(last_folder())


def _take_from_other_computer(window: Window, path: Path, lock: QLockFile) -> bool:
    """With a shared home folder, only the user knows whether that window is still open."""
    _, host, _ = lock.getLockInfo()
    if host == QSysInfo.machineHostName():
        return False
    where = f"the computer “{host}”" if host else "another computer"
    question = (
        f"“{read_origin(path).name}” has unsaved work from {where}. Recover it here?\n\n"
        "If it is still open there, leave it."
    )
    if ask(window, question, "Recover", "Leave it") != "Recover":
        return False
    lock.removeStaleLockFile()
    lock.tryLock(0)
    return True


def _recover_file(window: Window, path: Path) -> None:
    if not path.exists():  # another copy of the app was quicker
        return
    try:
        document = scenes.decode(read_file(path))
    except InputError as error:
        with contextlib.suppress(OSError):
            path = path.replace(path.with_suffix(".damaged"))
        show_warning(
            window, "Unsaved work could not be recovered.", f"{error}\nIt is kept as {path}."
        )
        return
    origin = read_origin(path)
    if origin.path:
        remove_drafts(Path(origin.path).parent)
    session = window.session
    if len(session.points) or session.unsaved or session.document.lesson:
        window = window.open_new_window()
    window.session.load(document, origin, saved=False)
    window.session.notify("This unsaved work was recovered from the last time.")
    if window.autosave.write():
        remove_autosave(path)
