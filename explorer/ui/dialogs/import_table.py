"""The dialog that turns a table into points: it reads the file, and previews the result."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListView,
    QVBoxLayout,
    QWidget,
)

from explorer.core import formatting, limits
from explorer.core.errors import InputError
from explorer.files.tables import Ambiguous, Imported, TooManyRows
from explorer.files.tables.importing import Importer
from explorer.ui.dialogs.import_columns import ColumnChooser
from explorer.ui.dialogs.import_options import AmbiguityQuestion, OptionsPanel
from explorer.ui.dialogs.import_preview import LeftOutModel, TablePreview
from explorer.ui.dialogs.import_scatter import ScatterPreview
from explorer.ui.dialogs.messages import ok_cancel_buttons, show_warning
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import plain_label
from explorer.ui.widgets.screen import resize_within_screen
from explorer.ui.workers.reader import Cancelled, Reader

Result = TypeVar("Result")

_MAX_QUICK_BYTES = 20_000  # of plain text, which is read in less time than a worker takes to start
_LEFT_OUT_LINES = 5  # the height of the list of left-out rows
# The last sentence of an error, if it names a command-line option.
_COMMAND_LINE_ADVICE = re.compile(r' [^."]* --[a-z][^."]*\.$')


class ImportDialog(QDialog):
    """After it is accepted, `imported` holds the points, linked to their table."""

    def __init__(
        self,
        source: bytes | Path,
        name: str,
        label_as: str,
        parent: QWidget | None = None,
        theme: Theme | None = None,
    ) -> None:
        """Raises InputError if no option could make `source` a table, or else Cancelled."""
        importer = Importer(source, label_as)
        reader = Reader(importer, f"Reading {name}…", in_worker=not is_quick_to_read(source))
        preview = reader.call(Importer.first_preview, parent)  # before there is a widget to leak
        super().__init__(parent)
        self._reader = reader
        self._preview = preview
        self.imported: Imported | None = None
        self.columns_lost = 0  # past the limits of what a scene keeps
        self.setWindowTitle(f"Import {name}")
        self.scatter = ScatterPreview(theme or Theme())
        self._create_widgets()
        self._lay_out()

        self._show_preview()
        has_few_numbers = preview.outline is None or len(preview.outline.numeric_columns) < 2
        self.options.more_button.setChecked(has_few_numbers and preview.imported is None)

    @property
    def label_is_spare(self) -> bool:
        """Whether the label was only found beside a regression's columns, and not asked for."""
        return self._preview.label_is_spare

    def _create_widgets(self) -> None:
        self.chooser = ColumnChooser(self._preview.outline)
        self.chooser.sheet_changed.connect(self._update_preview)
        self.chooser.columns_changed.connect(self._update_preview)
        self.options = OptionsPanel()
        self.options.changed.connect(self._update_preview)
        self.question = AmbiguityQuestion(self.options)
        self.question.answered.connect(self._update_preview)

        self.preview = TablePreview()
        self.summary = plain_label(wrap=True)
        self.sample_box = QCheckBox(f"Take a &random sample of {limits.POINTS:,} rows")
        self.sample_box.clicked.connect(self._update_preview)

        self._left_out_model = LeftOutModel(self)
        self._left_out_model.toggled.connect(self._update_preview)
        self.left_out_list = QListView(uniformItemSizes=True)
        self.left_out_list.setModel(self._left_out_model)
        self.left_out_list.setAccessibleName("Rows left out")
        self.left_out_list.setFixedHeight(_LEFT_OUT_LINES * self.fontMetrics().lineSpacing() + 12)

        self._buttons = ok_cancel_buttons(self)
        self.ok_button = self._buttons.button(QDialogButtonBox.StandardButton.Ok)

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.addWidget(self.chooser)
        previews = QHBoxLayout()
        previews.addWidget(self.preview, stretch=3)
        previews.addWidget(self.scatter, stretch=2)
        layout.addLayout(previews, stretch=1)
        layout.addWidget(self.question)
        layout.addWidget(self.summary)
        layout.addWidget(self.sample_box)
        layout.addWidget(self.left_out_list)
        layout.addWidget(self.options)
        layout.addWidget(self._buttons)
        resize_within_screen(self, QSize(1000, 600))

    def accept(self) -> None:
        self.options.finish_typing()
        if self.imported and (finished := self._call(Importer.finish)):
            self.imported, kept_count = finished
            assert self._preview.outline
            self.columns_lost = len(self._preview.outline.titles) - kept_count
            super().accept()

    def done(self, result: int) -> None:
        self._reader.close()
        super().done(result)

    def _call(self, function: Callable[[Importer], Result]) -> Result | None:
        """If the user cancels or the worker is lost, the table is gone and the dialog closes."""
        if self._reader.busy:
            return None
        try:
            return self._reader.call(function, self)
        except InputError as error:
            show_warning(self.parentWidget() or self, "The table could not be read.", str(error))
        except Cancelled:
            pass
        self.imported = None
        self.reject()
        return None

    def _update_preview(self) -> None:
        make_preview = partial(
            Importer.preview,
            options=self.options.read_options(self.chooser.sheet),
            columns=self.chooser.columns,
            sample=self.sample_box.isChecked(),
            put_back=set(self._left_out_model.put_back),
        )
        if preview := self._call(make_preview):
            if self._preview.outline is None:
                self.chooser.offer_sheets(preview.outline)
            self._preview = preview
            self._show_preview()

    def _show_preview(self) -> None:
        """The points of the chosen columns, or the reason why there are none."""
        preview = self._preview
        if preview.has_new_columns:
            self._left_out_model.put_back.clear()
            self.question.on_columns_replaced()
            self.options.enable_for(preview.outline)
            self.chooser.offer_columns(preview.outline)
        self.chooser.choose(preview.columns)
        self.imported = preview.imported
        self.question.update_for(preview.error)
        self._show_outcome(preview.error)
        self.preview.show_table(preview.outline, preview.columns, preview.imported)
        self.scatter.show_points(
            preview.imported, preview.outline.titles if preview.outline else ()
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


def is_quick_to_read(source: bytes | Path) -> bool:
    """A small packed file or workbook may unpack to any size."""
    return isinstance(source, bytes) and len(source) <= _MAX_QUICK_BYTES and not _is_packed(source)


def _is_packed(data: bytes) -> bool:
    return b"\0" in data or data.startswith(b"BZh")


def _summary(imported: Imported) -> str:
    """How many points and classes the table gives, and how many rows are left out."""
    text = formatting.count(len(imported.points), "point")
    if imported.label_kind == "class":
        class_count = int(np.count_nonzero(np.bincount(imported.points.classes)))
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
