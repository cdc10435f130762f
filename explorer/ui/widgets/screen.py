"""Keeping windows and dialogs within the screen."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

_SYSTEM_FRAME = QSize(8, 40)  # room for the title bar and borders


def resize_within_screen(window: QWidget, size: QSize) -> None:
    """Give it this size, or as much of it as its screen has room for."""
    window.resize(size.boundedTo(window.screen().availableSize() - _SYSTEM_FRAME))
