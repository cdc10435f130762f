"""The dialog that names the axes and the classes."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from explorer.ui.dialogs.messages import ok_or_cancel
from explorer.ui.session import Session
from explorer.ui.widgets.basic import label


class NamesDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Names")
        self._session, points, form = session, session.points, QFormLayout(self)
        titles = {"x_name": "Horizontal axis", "y_name": "Vertical axis", "value_name": "Value"}
        self.axes = {key: QLineEdit(getattr(points, key), maxLength=200) for key in titles}
        self.classes = [QLineEdit(name, maxLength=200) for name in points.class_names]
        for key, title in titles.items():
            form.addRow(title, self.axes[key])
        for number, edit in enumerate(self.classes, 1):
            form.addRow(f"Class {number}", edit)
        self.fault = label()
        form.addRow(self.fault)
        form.addRow(ok_or_cancel(self))

    def accept(self) -> None:
        points = self._session.points
        names = tuple(edit.text().strip() for edit in self.classes)
        if len({name.casefold() for name in names} - {""}) < len(names):
            self.fault.setText("Each class needs a name of its own.")
            return
        axes: dict[str, Any] = {key: edit.text().strip() for key, edit in self.axes.items()}
        renamed = replace(points, class_names=names, **axes)
        self._session.edit(self._session.scene.with_edit(renamed))
        super().accept()
