"""The dialog that names the axes and the classes."""

from dataclasses import replace

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from explorer.core import limits
from explorer.ui.dialogs.messages import ok_cancel_buttons
from explorer.ui.session import Session
from explorer.ui.widgets.basic import plain_label


class NamesDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Names")
        self._session = session
        points = session.points

        form = QFormLayout(self)
        self._x_edit = _add_name_row(form, "Horizontal axis", points.x_name)
        self._y_edit = _add_name_row(form, "Vertical axis", points.y_name)
        self._value_edit = _add_name_row(form, "Value", points.value_name)
        self.class_edits = [
            _add_name_row(form, f"Class {number}", name)
            for number, name in enumerate(points.class_names, 1)
        ]
        self._error_label = plain_label()
        form.addRow(self._error_label)
        form.addRow(ok_cancel_buttons(self))

    def accept(self) -> None:
        """Apply the names as one undo step, or stay open and say what is wrong."""
        class_names = tuple(edit.text().strip() for edit in self.class_edits)
        distinct_names = {name.casefold() for name in class_names if name}
        if len(distinct_names) < len(class_names):
            self._error_label.setText("Each class needs a name of its own.")
            return
        renamed = replace(
            self._session.points,
            class_names=class_names,
            x_name=self._x_edit.text().strip(),
            y_name=self._y_edit.text().strip(),
            value_name=self._value_edit.text().strip(),
        )
        self._session.edit(self._session.scene.with_edit(renamed))
        super().accept()


def _add_name_row(form: QFormLayout, label: str, name: str) -> QLineEdit:
    edit = QLineEdit(name, maxLength=limits.NAME_LENGTH)
    form.addRow(label, edit)
    return edit
