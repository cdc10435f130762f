"""Telling the user why a file could not be read or written."""

import contextlib
from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from explorer.core.errors import InputError
from explorer.ui.dialogs.messages import show_warning


@contextlib.contextmanager
def showing_input_errors(parent: QWidget, heading: str) -> Iterator[None]:
    """An InputError becomes a message box, and the rest of the block is skipped."""
    try:
        yield
    except InputError as error:
        show_warning(parent, heading, str(error))
