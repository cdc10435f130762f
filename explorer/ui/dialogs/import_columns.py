"""The import dialog's row of combo boxes: the sheet, and the columns for x, y and the label."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QWidget

from explorer.core.errors import InputError
from explorer.files.tables import Columns, Table, choose_columns, guess_label
from explorer.files.tables.columns import label_beside_two_features
from explorer.ui.widgets.basic import fill_combo_box

_MAX_TITLE_LENGTH = 200  # a file's first row can hold any amount of text
_NO_INDEX = -1  # a combo box with nothing chosen


class ColumnChooser(QWidget):
    sheet_changed = Signal()
    columns_changed = Signal()

    def __init__(self, table: Table | None) -> None:
        """`table` is the first reading of the file, which tells what sheets it has."""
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

        self.offer_sheets(table)

        self.sheet_box.activated.connect(self.sheet_changed)
        for box in (self.x_box, self.y_box, self.label_box):
            box.activated.connect(self.columns_changed)

    @property
    def sheet(self) -> str | None:
        return self.sheet_box.currentData() if self.sheet_box.count() > 1 else None

    @property
    def columns(self) -> Columns:
        """The index of each chosen column, or None where there is none."""
        return Columns(
            x=self.x_box.currentData(),
            y=self.y_box.currentData(),
            label=self.label_box.currentData(),
        )

    def offer_sheets(self, table: Table | None) -> None:
        if table is not None:
            fill_combo_box(self.sheet_box, [(sheet, sheet) for sheet in table.sheets])
            self.sheet_box.setCurrentIndex(self.sheet_box.findData(table.source.sheet))
        for widget in (self._sheet_caption, self.sheet_box):
            widget.setVisible(self.sheet_box.count() > 1)

    def offer_columns(self, table: Table | None, *, wants_classes: bool) -> None:
        """List the table's columns, and choose the likeliest."""
        entries = [] if table is None else list(enumerate(column_titles(table)))
        fill_combo_box(self.x_box, entries)
        fill_combo_box(self.y_box, entries)
        if table is not None and table.source.libsvm:  # whose rows always have a label
            fill_combo_box(self.label_box, entries)
        else:
            fill_combo_box(self.label_box, [(None, "None"), *entries])
        if table is not None:
            self._choose_likeliest(table, wants_classes=wants_classes)

    def _choose_likeliest(self, table: Table, *, wants_classes: bool) -> None:
        label = guess_label(table) if wants_classes else label_beside_two_features(table)
        try:
            x, y, _ = choose_columns(table, Columns(label=label), needs_label=label is not None)
        except InputError:  # making the points fails likewise, and the dialog shows why
            x = _NO_INDEX
            y = _NO_INDEX
        self.x_box.setCurrentIndex(x)
        self.y_box.setCurrentIndex(y)
        self.label_box.setCurrentIndex(0 if label is None else self.label_box.findData(label))

    def _add_box(self, position: int, caption: str, box: QComboBox) -> QLabel:
        """Returns the caption's label, which goes above the box."""
        caption_label = QLabel(caption)
        caption_label.setBuddy(box)
        self._grid.addWidget(caption_label, 0, position)
        self._grid.addWidget(box, 1, position)
        return caption_label


def column_titles(table: Table) -> list[str]:
    if table.source.libsvm:
        return [*(f"Feature {number}" for number in range(1, len(table.names))), "Label"]
    return [
        name[:_MAX_TITLE_LENGTH] or f"Column {number}" for number, name in enumerate(table.names, 1)
    ]


def make_combo_box(accessible_name: str) -> QComboBox:
    """A box that does not widen the dialog to fit its longest entry."""
    box = QComboBox(minimumContentsLength=12)
    box.setAccessibleName(accessible_name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
