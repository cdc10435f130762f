"""What a right click on a point offers."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from explorer.maths.numerics.arrays import Indices
from explorer.ui import editing
from explorer.ui.plots.table_menus import menu_text
from explorer.ui.session import Session
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import parse_number


def point_menu(session: Session, row: int, parent: QWidget) -> QMenu:
    """The menu acts on this point or, if it is selected, on the whole selection."""
    rows = session.selection if row in session.selection else np.array([row])
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for class_index, name in enumerate(session.points.class_names):
        menu.addAction(
            class_icon(class_index, session.theme),
            f"Class {menu_text(name)}",
            partial(editing.change, session, rows, classes=class_index),
        )
    menu.addAction("Set the value…", partial(ask_value, session, rows, parent))
    title = "Use for training" if session.points.test[rows].all() else "Use for testing"
    menu.addAction(title, partial(editing.toggle_test, session, rows))
    if session.points.edited[rows].any():
        menu.addAction("Put back as in the file", partial(editing.put_back, session, rows))
    menu.addAction("Delete", partial(editing.delete, session, rows))
    return menu


def ask_value(session: Session, rows: Indices, parent: QWidget) -> None:
    """Asks for a number, and makes it the value of these points."""
    current = f"{session.points.values[rows[0]]:.12g}"
    text, accepted = QInputDialog.getText(
        parent.window(), "Set the value", "The real value to predict:", text=current
    )
    if accepted:
        with session.notifying_refusals():
            editing.change(session, rows, values=parse_number(text))
