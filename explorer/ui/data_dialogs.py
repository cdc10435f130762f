"""The dialogs of the Data menu: generating points, and naming things."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from explorer import limits
from explorer.samples import SHAPES, generate
from explorer.settings import Number
from explorer.ui import editing
from explorer.ui.chrome import Picker, label, ok_or_cancel
from explorer.ui.dial import Dial, Travel
from explorer.ui.session import Session

_RECIPE: dict[str, Number[Any]] = {
    "size": Number(
        "Points",
        60,
        "How many.",
        low=2,
        high=limits.POINTS,
        slider=(5, 20_000),
        log=True,
        whole=True,
    ),
    "noise": Number("Noise", 0.2, "How far they stray from the shape.", low=0, high=1),
    "test_share": Number("Test share", 0.0, "The part that is kept for testing.", low=0, high=0.9),
    "classes": Number("Classes", 2, "How many classes.", low=2, high=limits.CLASSES, whole=True),
    "seed": Number(
        "Seed",
        0,
        "The same seed gives the same points.",
        low=0,
        high=2**32 - 1,
        slider=(0, 30),
        whole=True,
    ),
}


class GenerateDialog(QDialog):
    """The window previews the points as the sliders move. OK keeps them, as one undo step."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate points")
        self._session, self._scene = session, session.scene
        self._recipe = {name: setting.default for name, setting in _RECIPE.items()}
        self.shape = Picker("Shape")
        for name, shape in SHAPES.items():
            self.shape.addItem(shape.title, name)
        first = {"height": "line", "value": "plane", "class": "moons"}[
            session.scene.lab.labelled_by
        ]
        self.shape.setCurrentIndex(self.shape.findData(first))
        self.shape.currentIndexChanged.connect(self._preview)
        form, self.dials = QFormLayout(self), {}
        form.addRow("Shape", self.shape)
        for name, setting in _RECIPE.items():
            put = partial(self._put, name)
            self.dials[name] = Dial(session, setting.label, setting.help, put, commits=False)
            form.addRow(self.dials[name])
        form.addRow(ok_or_cancel(self))
        self.accepted.connect(partial(session.commit, reframes=True))
        self.rejected.connect(session.cancel)
        self.setFixedWidth(290)
        self.move(parent.geometry().right() - self.width() - 6, parent.geometry().top() + 80)
        self._preview()

    def _put(self, name: str, value: float | None) -> None:
        self._recipe[name] = _RECIPE[name].checked(value)
        self._preview()

    def _preview(self) -> None:
        name = self.shape.currentData()
        shape, recipe = SHAPES[name], dict(self._recipe)
        for key, setting in _RECIPE.items():
            ends = setting.slider_ends()
            self.dials[key].show_value(recipe[key], Travel(*ends, setting.log, setting.whole))
        self.dials["classes"].setEnabled(shape.many_classes)
        recipe["classes"] = recipe["classes"] if shape.many_classes else 2
        kind = "class" if shape.labelled else "value" if name == "plane" else None
        self._session.preview(editing.suited(self._scene, generate(name, **recipe), kind)[0])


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
        self._session.edit(self._session.scene.edited(renamed))
        super().accept()
