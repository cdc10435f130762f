"""The dialog that generates points of a chosen shape."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from explorer.core import limits
from explorer.core.points import Points, Target
from explorer.core.settings import Number
from explorer.samples import SHAPES, generate
from explorer.ui.dialogs.messages import ok_cancel_buttons
from explorer.ui.io.new_points import scene_for_points
from explorer.ui.session import Session
from explorer.ui.widgets.basic import ComboBox, fill_combo_box
from explorer.ui.widgets.number_control import NumberControl
from explorer.ui.widgets.slider_scale import SliderScale

# The numeric arguments of `generate`.
_PARAMETERS: dict[str, Number[float]] = {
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
_DEFAULT_SHAPES: dict[Target, str] = {"height": "line", "value": "plane", "class": "moons"}


class GenerateDialog(QDialog):
    """The window previews the points as the sliders move. OK keeps them, as one undo step."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate points")
        self._session = session
        self._original_scene = session.scene
        self._values = {name: parameter.default for name, parameter in _PARAMETERS.items()}

        self.shape_box = ComboBox("Shape")
        fill_combo_box(self.shape_box, [(name, shape.title) for name, shape in SHAPES.items()])
        self.shape_box.setCurrentIndex(
            self.shape_box.findData(_DEFAULT_SHAPES[session.scene.lab.predicts])
        )
        self.shape_box.currentIndexChanged.connect(self._preview)
        self.number_controls = {name: self._make_control(name) for name in _PARAMETERS}

        form = QFormLayout(self)
        form.addRow("Shape", self.shape_box)
        for control in self.number_controls.values():
            form.addRow(control)
        form.addRow(ok_cancel_buttons(self))
        self.accepted.connect(partial(session.commit, reframes=True))
        self.rejected.connect(session.cancel)

        # It lies over the sidebar, and leaves the canvas in view.
        self.setFixedWidth(290)
        self.move(parent.geometry().right() - self.width() - 6, parent.geometry().top() + 80)
        self._preview()

    def _make_control(self, name: str) -> NumberControl:
        parameter = _PARAMETERS[name]
        control = NumberControl(self._session.theme, parameter.label, parameter.help)
        control.value_picked.connect(partial(self._on_value_changed, name))
        control.value_typed.connect(partial(self._on_value_changed, name))
        control.text_refused.connect(self._session.notify)
        return control

    def _on_value_changed(self, name: str, value: float) -> None:
        with self._session.notifying_refusals():
            self._values[name] = _PARAMETERS[name].checked(value)
            self._preview()

    def _preview(self) -> None:
        shape_name = self.shape_box.currentData()
        for name, control in self.number_controls.items():
            control.show_value(self._values[name], SliderScale.for_setting(_PARAMETERS[name]))
        self.number_controls["classes"].setEnabled(SHAPES[shape_name].many_classes)
        points = self._generate(shape_name)
        scene, _ = scene_for_points(self._original_scene, points, _label_kind(shape_name))
        self._session.preview(scene)

    def _generate(self, shape_name: str) -> Points:
        values = self._values
        shape = SHAPES[shape_name]
        usual_classes = 2 if shape.labelled else 1
        return generate(
            shape_name,
            size=int(values["size"]),
            noise=values["noise"],
            test_share=values["test_share"],
            seed=int(values["seed"]),
            classes=int(values["classes"]) if shape.many_classes else usual_classes,
        )


def _label_kind(shape_name: str) -> Literal["class", "value"] | None:
    """The label that a shape is made to be fitted to. None means the height y."""
    if SHAPES[shape_name].labelled:
        return "class"
    return "value" if shape_name == "plane" else None
