"""What a right click on a point offers."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from explorer.maths.numerics.arrays import Indices
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import parse_number

_MAX_NAME_LENGTH = 40  # so that a long class name does not stretch the menu


def point_menu(session: Session, row: int, parent: QWidget) -> QMenu:
    """The menu acts on this point or, if it is selected, on the whole selection."""
    rows = session.selection if row in session.selection else np.array([row])
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for class_index, name in enumerate(session.points.class_names):
        escaped_name = name.replace("&", "&&")  # a lone & would mark a shortcut
        menu.addAction(
            class_icon(class_index, session.theme),
            f"Class {escaped_name[:_MAX_NAME_LENGTH]}",
            partial(editing.change, session, rows, classes=class_index),
        )
    menu.addAction("Set the value…", partial(ask_value, session, rows, parent))
    title = "Use for training" if session.points.test[rows].all() else "Use for testing"
    menu.addAction(title, partial(editing.toggle_test, session, rows))
    menu.addAction("Delete", partial(editing.delete, session, rows))
    return menu


def ask_value(session: Session, rows: Indices, parent: QWidget) -> None:
    """Asks for a number, and makes it the value of these points."""
    current = f"{session.points.values[rows[0]]:.12g}"
    text, accepted = QInputDialog.getText(
        parent, "Set the value", "The real value to predict:", text=current
    )
    if accepted:
        with session.notifying_refusals():
            editing.change(session, rows, values=parse_number(text))
