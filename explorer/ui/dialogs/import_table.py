"""The dialog that turns a table into points: it reads the file, and previews the result.

A change of sheet or option reads the file again. A change of columns only converts it again.
"""

import re

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QListView, QVBoxLayout, QWidget

from explorer.core import formatting, limits
from explorer.core.errors import InputError
from explorer.files.tables import (
    Ambiguous,
    Imported,
    Table,
    TooManyRows,
    can_be_read,
    read_table,
    table_points,
)
from explorer.files.tables.options import UnreadableFile
from explorer.ui.dialogs.import_columns import ColumnChooser
from explorer.ui.dialogs.import_options import AmbiguityQuestion, OptionsPanel
from explorer.ui.dialogs.import_preview import LeftOutModel, TablePreview
from explorer.ui.dialogs.messages import ok_cancel_buttons
from explorer.ui.widgets.basic import plain_label
from explorer.ui.widgets.screen import resize_within_screen

_LEFT_OUT_LINES = 5  # the height of the list of left-out rows
# The last sentence of an error, if it names a command-line option.
_COMMAND_LINE_ADVICE = re.compile(r' [^."]* --[a-z][^."]*\.$')


class ImportDialog(QDialog):
    """After it is accepted, `imported` holds the points."""

    def __init__(
        self, data: bytes, name: str, label_as: str, parent: QWidget | None = None
    ) -> None:
        """`data` is the file's contents. Raises InputError if no option could make it a table."""
        table, error = _first_reading(data)  # before there is a widget to leak
        super().__init__(parent)
        self.imported: Imported | None = None
        self._data = data
        self._label_as = label_as
        self._table = table
        self.setWindowTitle(f"Import {name}")
        self._create_widgets()
        self._lay_out()

        self._offer_columns()
        self._update_points(error)
        needs_options = table is None or len(table.numeric_columns) < 2
        self.options.more_button.setChecked(needs_options)

    def _create_widgets(self) -> None:
        self.chooser = ColumnChooser(self._table)
        self.chooser.sheet_changed.connect(self._read_again)
        self.chooser.columns_changed.connect(self._convert_again)
        self.options = OptionsPanel()
        self.options.changed.connect(self._read_again)
        self.question = AmbiguityQuestion(self.options)
        self.question.answered.connect(self._read_again)

        self.preview = TablePreview()
        self.summary = plain_label(wrap=True)
        self.sample_box = QCheckBox(f"Take a &random sample of {limits.POINTS:,} rows")
        self.sample_box.clicked.connect(self._convert_again)

        self._left_out_model = LeftOutModel(self)
        self._left_out_model.toggled.connect(self._convert_again)
        self.left_out_list = QListView(uniformItemSizes=True)
        self.left_out_list.setModel(self._left_out_model)
        self.left_out_list.setAccessibleName("Rows left out")
        self.left_out_list.setFixedHeight(_LEFT_OUT_LINES * self.fontMetrics().lineSpacing() + 12)

        self._buttons = ok_cancel_buttons(self)
        self.ok_button = self._buttons.button(QDialogButtonBox.StandardButton.Ok)

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.addWidget(self.chooser)
        layout.addWidget(self.preview, stretch=1)
        layout.addWidget(self.question)
        layout.addWidget(self.summary)
        layout.addWidget(self.sample_box)
        layout.addWidget(self.left_out_list)
        layout.addWidget(self.options)
        layout.addWidget(self._buttons)
        resize_within_screen(self, QSize(820, 560))

    def accept(self) -> None:
        self.options.finish_typing()
        if self.imported is not None:
            super().accept()

    def _read_again(self) -> None:
        old_table = self._table
        read_error = None
        try:
            self._table = read_table(self._data, self.options.read_options(self.chooser.sheet))
        except InputError as error:
            self._table = None
            read_error = error
        if old_table is None:
            self.chooser.offer_sheets(self._table)
        if not _same_columns(old_table, self._table):
            self._offer_columns()
        self._update_points(read_error)

    def _convert_again(self) -> None:
        if self._table is not None:
            self._update_points()

    def _offer_columns(self) -> None:
        """Start afresh on a table with other columns."""
        self._left_out_model.put_back.clear()
        self.question.on_columns_replaced()
        self.options.enable_for(self._table)
        self.chooser.offer_columns(self._table, wants_classes=self._label_as == "class")

    def _update_points(self, read_error: InputError | None = None) -> None:
        """Make points of the chosen columns, and show them or the reason why there are none."""
        self.imported = None
        error = read_error
        if self._table is not None:
            try:
                self.imported = self._convert(self._table)
            except InputError as conversion_error:
                error = conversion_error.with_traceback(None)  # whose frames hold large arrays
        self.question.update_for(error)
        self._show_outcome(error)
        self.preview.show_table(self._table, self.chooser.columns, self.imported)

    def _convert(self, table: Table) -> Imported:
        columns = self.chooser.columns
        return table_points(
            table,
            columns,
            "auto" if columns.label is None else self._label_as,
            sample=self.sample_box.isChecked(),
            put_back=self._left_out_model.put_back,
        )

    def _show_outcome(self, error: InputError | None) -> None:
        imported = self.imported
        self.ok_button.setEnabled(imported is not None)
        if imported is None:
            self.sample_box.setVisible(isinstance(error, TooManyRows))
            self._left_out_model.show_rows(())
            self.summary.setText(_COMMAND_LINE_ADVICE.sub("", str(error)))
        else:
            self.sample_box.setVisible(imported.sampled)
            self._left_out_model.show_rows(imported.left_out)
            self.summary.setText(_summary(imported))
        self.left_out_list.setVisible(self._left_out_model.rowCount() > 0)
        self.summary.setVisible(not isinstance(error, Ambiguous))  # the question says it instead


def _first_reading(data: bytes) -> tuple[Table | None, InputError | None]:
    """The table as read with no options, or why it cannot be. Raises if no option would help."""
    try:
        table = read_table(data)
    except Ambiguous as ambiguity:
        return None, ambiguity
    except InputError as error:
        if isinstance(error, UnreadableFile) or not can_be_read(data):
            raise
        return None, error
    if len(table.numeric_columns) < 2 and not can_be_read(data):
        raise InputError("Points need two columns of numbers, and the table has only one.")
    return table, None


def _same_columns(old: Table | None, new: Table | None) -> bool:
    if old is None or new is None:
        return False
    return (
        old.names == new.names
        and old.source.sheet == new.source.sheet
        and old.options.points_in == new.options.points_in
    )


def _summary(imported: Imported) -> str:
    """How many points and classes the table gives, and how many rows are left out."""
    text = formatting.count(len(imported.points), "point")
    if imported.label_kind == "class":
        class_count = len(set(imported.points.classes.tolist()))
        text += " in " + formatting.count(class_count, "class", "classes")
    elif imported.label_kind == "value":
        text += " with real values"
    text += ", sampled from the table." if imported.sampled else "."
    if test_count := int(imported.points.test.sum()):
        text += f" {test_count:,} of them for testing."
    if imported.skipped:
        text += f" {formatting.count(imported.skipped, 'row')} left out."
    if any(row.can_put_back for row in imported.left_out):
        text += " Tick a row to put it back."
    return text
