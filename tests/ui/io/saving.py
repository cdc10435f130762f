"""Saving through the window, and reading back what it wrote."""

from explorer.files import scenes
from tests.ui.driver import naming, wait_for


def read(path):
    return scenes.decode(path.read_bytes())


def autosaved(user):
    wait_for(lambda: not user.window.autosave.timer.isActive())
    return read(user.window.autosave.path)


def save_as(user, path):
    with user.answering(naming(path)):
        user.keys("Ctrl+Shift+S")
