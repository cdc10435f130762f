"""What a right click on a point offers."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from explorer.maths.numerics.arrays import Indices
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.icons import class_icon
from explorer.ui.widgets.typed_numbers import typed_number


def point_menu(session: Session, row: int, parent: QWidget) -> QMenu:
    rows = session.selection if row in session.selection else np.array([row])
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for kind, name in enumerate(session.points.class_names):
        give = partial(editing.change, session, rows, classes=kind)
        menu.addAction(
            class_icon(kind, session.theme), f"Class {name.replace('&', '&&'):.40}", give
        )
    menu.addAction("Set the value…", partial(ask_value, session, rows, parent))
    title = "Use for training" if session.points.test[rows].all() else "Use for testing"
    menu.addAction(title, partial(editing.toggle_test, session, rows))
    menu.addAction("Delete", partial(editing.delete, session, rows))
    return menu


def ask_value(session: Session, rows: Indices, parent: QWidget) -> None:
    now = f"{session.points.values[rows[0]]:.12g}"
    text, given = QInputDialog.getText(
        parent, "Set the value", "The real value to predict:", text=now
    )
    if given:
        with session.notifying_refusals():
            editing.change(session, rows, values=typed_number(text))
