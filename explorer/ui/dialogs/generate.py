"""The dialogs of the Data menu: generating points, and naming things."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from explorer.core import limits
from explorer.core.settings import Number
from explorer.samples import SHAPES, generate
from explorer.ui import editing
from explorer.ui.dialogs.messages import ok_or_cancel
from explorer.ui.session import Session
from explorer.ui.widgets.basic import ComboBox
from explorer.ui.widgets.number_control import NumberControl, SliderScale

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
        self.shape = ComboBox("Shape")
        for name, shape in SHAPES.items():
            self.shape.addItem(shape.title, name)
        first = {"height": "line", "value": "plane", "class": "moons"}[session.scene.lab.predicts]
        self.shape.setCurrentIndex(self.shape.findData(first))
        self.shape.currentIndexChanged.connect(self._preview)
        form, self.number_controls = QFormLayout(self), {}
        form.addRow("Shape", self.shape)
        for name, setting in _RECIPE.items():
            put = partial(self._put, name)
            self.number_controls[name] = NumberControl(
                session, setting.label, setting.help, put, commits=False
            )
            form.addRow(self.number_controls[name])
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
            self.number_controls[key].show_value(
                recipe[key], SliderScale(*ends, setting.log, setting.whole)
            )
        self.number_controls["classes"].setEnabled(shape.many_classes)
        recipe["classes"] = recipe["classes"] if shape.many_classes else 2
        kind = "class" if shape.labelled else "value" if name == "plane" else None
        self._session.preview(
            editing.scene_for_points(self._scene, generate(name, **recipe), kind)[0]
        )
