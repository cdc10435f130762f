"""Boxes in which to type the test input, while "Test an input" is ticked."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.labs.common.inputs import input_count
from explorer.labs.common.names import Layers
from explorer.ui.session import Session
from explorer.ui.widgets.basic import NumberEdit, describe, plain_label
from explorer.ui.widgets.typed_numbers import parse_number

_DIGITS = 7  # as many as fit in a box


class ProbeInput(QWidget):
    """It follows the probe as that is dragged, and has a box for each of the model's inputs."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shown_state: tuple[object, ...] = ()
        self.edits = [NumberEdit(), NumberEdit()]
        self._labels = [plain_label(), plain_label()]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(plain_label("Input"))
        for axis, (label, edit) in enumerate(zip(self._labels, self.edits, strict=True)):
            edit.setAlignment(Qt.AlignmentFlag.AlignRight)
            edit.editingFinished.connect(partial(self._on_typed, axis))
            layout.addSpacing(4)
            layout.addWidget(label)
            layout.addWidget(edit, stretch=1)

    def update_contents(self) -> None:
        scene = self._session.scene
        points = scene.points
        context = scene.draw_context()
        width = input_count(points, scene.lab.predicts)
        probe = context.probe if Layers.PROBE in context else None  # unused, it moves with a zoom
        state = (probe, width, points.x_name, points.y_name)
        if state == self._shown_state:
            return
        self._shown_state = state
        self.setVisible(Layers.PROBE in context)
        letters = ("x", "") if width == 1 else ("x₁", "x₂")
        for axis, column in enumerate((points.x_name, points.y_name)):
            edit = self.edits[axis]
            self._labels[axis].setText(letters[axis])
            self._labels[axis].setVisible(axis < width)
            edit.setVisible(axis < width)
            name = column or letters[axis]
            describe(edit, f"Input {name}", f"Type a value of {name} to get its prediction.")
            edit.setText(f"{context.probe[axis]:.{_DIGITS}g}")

    def _on_typed(self, axis: int) -> None:
        session = self._session
        edit = self.edits[axis]
        if not edit.isModified():
            return
        with session.notifying_refusals():
            probe = list(session.scene.draw_context().probe)
            probe[axis] = parse_number(edit.text())
            session.set_view(session.scene.with_view(probe=tuple(probe)))
        self._shown_state = ()  # so that what was refused is taken back
        self.update_contents()
