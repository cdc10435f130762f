"""How exported pictures look. The choices are kept from one run to the next."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSettings, QSize
from PySide6.QtWidgets import QDialog, QFormLayout, QHBoxLayout, QSpinBox, QWidget

from explorer.core import limits
from explorer.ui.dialogs.messages import ok_cancel_buttons
from explorer.ui.pages.animations import GIF_SIZE
from explorer.ui.pages.page import Page
from explorer.ui.pages.pictures import PNG_SIZE
from explorer.ui.widgets.basic import plain_label


@dataclass(frozen=True)
class Switch:
    key: str  # in QSettings
    on_value: str
    off_value: str
    default: bool

    def is_on(self) -> bool:
        values = {self.on_value: True, self.off_value: False}
        return values.get(str(QSettings().value(self.key)), self.default)

    def toggle(self) -> None:
        QSettings().setValue(self.key, self.off_value if self.is_on() else self.on_value)


@dataclass(frozen=True)
class Size:
    key: str
    title: str
    default: QSize
    sides: tuple[int, int]  # the limits

    def chosen(self) -> QSize:
        size = QSettings().value(self.key)
        if not isinstance(size, QSize):
            return self.default
        low, high = self.sides
        return size.expandedTo(QSize(low, low)).boundedTo(QSize(high, high))


NAME_MODEL = Switch("pictures", "named", "plain", default=False)
CAPTIONS = Switch("picture-captions", "shown", "hidden", default=True)
HANDLES = Switch("picture-handles", "shown", "hidden", default=True)
STILL = Size("picture-size", "Pictures", PNG_SIZE, limits.PICTURE_SIDES)
ANIMATED = Size("animation-size", "Animations", GIF_SIZE, limits.GIF_SIDES)


def with_options(page: Page, size: Size) -> Page:
    return replace(
        page.shaped_for(size.chosen()),
        names_model=NAME_MODEL.is_on(),
        captions=CAPTIONS.is_on(),
        handles=HANDLES.is_on(),
    )


class SizeDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Size of exports")
        form = QFormLayout(self)
        self.boxes = {size.key: _add_row(form, size) for size in (STILL, ANIMATED)}
        form.addRow(ok_cancel_buttons(self))

    def accept(self) -> None:
        for key, (width, height) in self.boxes.items():
            QSettings().setValue(key, QSize(width.value(), height.value()))
        super().accept()


def _add_row(form: QFormLayout, size: Size) -> tuple[QSpinBox, QSpinBox]:
    width = _side_box(size, "width", size.chosen().width())
    height = _side_box(size, "height", size.chosen().height())
    row = QHBoxLayout()
    for widget in (width, plain_label("×"), height, plain_label("pixels")):
        row.addWidget(widget)
    form.addRow(size.title, row)
    return width, height


def _side_box(size: Size, name: str, pixels: int) -> QSpinBox:
    box = QSpinBox()
    box.setRange(*size.sides)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    box.setValue(pixels)
    box.setAccessibleName(f"{size.title}: {name}")
    return box
