"""The marks in the window. They fill in as the files are marked, and a row opens its work."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from queue import SimpleQueue

from PySide6.QtCore import QModelIndex, QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QProgressBar,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from explorer.core import formatting
from explorer.core.errors import InputError
from explorer.document.lesson import Lesson
from explorer.files.disk import write_file
from explorer.homework.batch import Batch, with_duplicates_named
from explorer.homework.mark_sheet import marks_csv
from explorer.homework.marking import MarkedFile
from explorer.ui.dialogs.save_path import ask_save_path
from explorer.ui.homework.marks_model import MarksModel
from explorer.ui.io.input_errors import showing_input_errors
from explorer.ui.theme import Theme
from explorer.ui.widgets.basic import plain_label
from explorer.ui.widgets.screen import resize_within_screen

_SIZE = QSize(1180, 560)
_POLL_MS = 100
_CELL_TEXT_LINES = 4
_MAX_COLUMN_WIDTH = 200
_ROWS_MEASURED = 30  # for the columns' widths


class MarksDialog(QDialog):
    def __init__(
        self,
        lesson: Lesson,
        paths: Sequence[Path],
        open_work: Callable[[MarkedFile, int], None],
        theme: Theme,
        parent: QWidget,
    ) -> None:
        """`open_work` is given a file and the index of a step."""
        model = MarksModel(lesson, paths, theme)  # first, since it refuses a lesson with no tasks
        super().__init__(parent)
        self._lesson = lesson
        self._open_work = open_work
        self._done = 0
        self.model = model
        self._rows = list(model.rows)  # as they were marked, with no word of duplicates
        self.table = QTableView()
        self.cell_text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.cell_text.setPlaceholderText("The whole text of the chosen cell")
        self.cell_text.setAccessibleName("The chosen cell")
        self.cell_text.setFixedHeight(_CELL_TEXT_LINES * self.fontMetrics().lineSpacing())
        self.summary_label = plain_label("Marking…", wrap=True)
        self.progress_bar = QProgressBar(maximum=len(paths), format="%v of %m")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        action = QDialogButtonBox.ButtonRole.ActionRole
        self.open_button = buttons.addButton("&Open this work", action)
        self.save_button = buttons.addButton("&Save as CSV…", action)
        self.open_button.setEnabled(False)
        self.save_button.setEnabled(False)
        self._set_up_table()
        column = QVBoxLayout(self)
        for widget in (self.summary_label, self.progress_bar, self.table, self.cell_text, buttons):
            column.addWidget(widget)
        self.setWindowTitle(f"Marks: {lesson.title}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        resize_within_screen(self, _SIZE)
        buttons.rejected.connect(self.reject)
        self.open_button.clicked.connect(lambda: self._open(self.table.currentIndex()))
        self.save_button.clicked.connect(self._save)

        # The thread only waits for a worker process, so it takes no time from painting.
        self._results: SimpleQueue[tuple[int, MarkedFile] | InputError] = SimpleQueue()
        batch = Batch(lesson, paths)
        self.destroyed.connect(lambda: batch.cancel())
        threading.Thread(target=_run, args=[batch, self._results], daemon=True).start()
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._take_results)
        self._timer.start()

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self.model)
        table.setAccessibleName("Marks")
        table.setWordWrap(False)
        table.setAlternatingRowColors(True)
        table.setTabKeyNavigation(False)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setResizeContentsPrecision(_ROWS_MEASURED)
        table.activated.connect(self._open)
        table.selectionModel().currentChanged.connect(self._on_current_changed)

    def _take_results(self) -> None:
        rows = self._rows
        while not self._results.empty():
            result = self._results.get()
            if isinstance(result, InputError):
                self._finish(str(result))
                return
            index, rows[index] = result
            self._done += 1
        if self._done == self.progress_bar.value():
            return
        self.progress_bar.setValue(self._done)
        self.model.set_rows(with_duplicates_named(rows))
        if self._done == len(rows):
            self.save_button.setEnabled(True)
            self._finish(self._summary())

    def _finish(self, summary: str) -> None:
        self._timer.stop()
        self.progress_bar.hide()
        self.summary_label.setText(summary)
        self._on_current_changed(self.table.currentIndex())
        for column in range(self.model.columnCount() - 1):  # the remarks take the rest
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(
                column, min(self.table.columnWidth(column), _MAX_COLUMN_WIDTH)
            )

    def _summary(self) -> str:
        rows = self.model.rows
        marked = sum(row.marks is not None for row in rows)
        summary = f"Marked {marked} of {formatting.count(len(rows), 'file')}."
        return f"{summary} Double-click an answer to open that student's work at its step."

    def _on_current_changed(self, cell: QModelIndex) -> None:
        self.open_button.setEnabled(cell.isValid() and bool(self.model.rows[cell.row()].marks))
        self.cell_text.setPlainText(self.model.whole_text(cell) if cell.isValid() else "")

    def _open(self, cell: QModelIndex) -> None:
        row = self.model.rows[cell.row()]
        if row.marks:
            self._open_work(row, self.model.step_index(cell.column()))

    def _save(self) -> None:
        if path := ask_save_path(self, "Save the marks", "marks.csv", "CSV (*.csv)"):
            with showing_input_errors(self, "The marks were not saved."):
                write_file(path, marks_csv(self.model.questions, self.model.rows))


def _run(batch: Batch, results: SimpleQueue[tuple[int, MarkedFile] | InputError]) -> None:
    try:
        for result in batch.run():
            results.put(result)
    except InputError as error:
        results.put(error)
    except OSError as error:
        results.put(InputError(f"Marking could not start: {error.strerror}."))
