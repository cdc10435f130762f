"""The import dialog's row of combo boxes: the sheet, and the columns for x, y and the label."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from explorer.files.tables import Columns
from explorer.files.tables.importing import Outline
from explorer.ui.widgets.basic import fill_combo_box

_ONE_FEATURE = -1  # in place of a column for y


class ColumnChooser(QWidget):
    sheet_changed = Signal()
    columns_changed = Signal()

    def __init__(self, outline: Outline | None) -> None:
        """`outline` is from the first reading of the file, which tells what sheets it has."""
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self.sheet_box = make_combo_box("Sheet")
        self.x_box = make_combo_box("x column")
        self.y_box = make_combo_box("y column")
        self.label_box = make_combo_box("Label column")
        self._sheet_caption = self._add_box(0, "&Sheet", self.sheet_box)
        self._add_box(1, "&x", self.x_box)
        self._add_box(2, "&y", self.y_box)
        self._add_box(3, "&Label", self.label_box)

        self.offer_sheets(outline)

        self.sheet_box.activated.connect(self.sheet_changed)
        for box in (self.x_box, self.y_box, self.label_box):
            box.activated.connect(self.columns_changed)

    @property
    def sheet(self) -> str | None:
        return self.sheet_box.currentData() if self.sheet_box.count() > 1 else None

    @property
    def columns(self) -> Columns:
        """The index of each chosen column, or None where there is none."""
        y = self.y_box.currentData()
        label = self.label_box.currentData()
        return Columns(self.x_box.currentData(), label if y == _ONE_FEATURE else y, label)

    def offer_sheets(self, outline: Outline | None) -> None:
        if outline is not None:
            fill_combo_box(self.sheet_box, [(sheet, sheet) for sheet in outline.sheets])
            self.sheet_box.setCurrentIndex(self.sheet_box.findData(outline.sheet))
        for widget in (self._sheet_caption, self.sheet_box):
            widget.setVisible(self.sheet_box.count() > 1)

    def offer_columns(self, outline: Outline | None) -> None:
        entries = [] if outline is None else list(enumerate(outline.titles))
        fill_combo_box(self.x_box, entries)
        fill_combo_box(self.y_box, [*entries, (_ONE_FEATURE, "None (one feature)")])
        if outline and outline.always_labelled:
            fill_combo_box(self.label_box, entries)
        else:
            fill_combo_box(self.label_box, [(None, "None"), *entries])

    def choose(self, columns: Columns) -> None:
        """`columns` gives positions. Where y is the label's own column, there is one feature."""
        has_label = columns.label is not None
        y = _ONE_FEATURE if has_label and columns.y == columns.label else columns.y
        self.x_box.setCurrentIndex(self.x_box.findData(columns.x))
        self.y_box.setCurrentIndex(self.y_box.findData(y))
        self.label_box.setCurrentIndex(self.label_box.findData(columns.label) if has_label else 0)

    def _add_box(self, position: int, caption: str, box: QComboBox) -> QLabel:
        """Returns the caption's label, which goes above the box."""
        caption_label = QLabel(caption)
        caption_label.setBuddy(box)
        self._grid.addWidget(caption_label, 0, position)
        self._grid.addWidget(box, 1, position)
        return caption_label


def make_combo_box(accessible_name: str) -> QComboBox:
    """A box that does not widen the dialog to fit its longest entry."""
    box = QComboBox(minimumContentsLength=12)
    box.setAccessibleName(accessible_name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
