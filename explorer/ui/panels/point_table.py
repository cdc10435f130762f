"""The points as a table in which exact values can be typed. It shares the canvas's selection."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from explorer.maths.numerics.arrays import Indices
from explorer.ui.panels.point_model import LAST_COLUMN, Column, PointModel
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe

_FIXED_COLUMN_WIDTHS = {Column.CLASS: 56, Column.TEST: 36}  # the numbers share the rest
_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MAX_SELECTED_RANGES = 2000  # with more, Qt's selection model crawls


class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model = PointModel(session, self)
        self._shown_selection = session.selection
        self._updating = False  # while true, a change of selection is not the user's
        describe(self, "Points", "Type in a cell to change it, or in the last row to add a point.")
        self.setModel(self._model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setMinimumWidth(350)

        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, width in _FIXED_COLUMN_WIDTHS.items():
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, width)
        header.setHighlightSections(False)
        self.verticalHeader().setDefaultSectionSize(24)

        self.selectionModel().selectionChanged.connect(self._on_selection_changed)
        session.scene_changed.connect(self._update_table)
        session.overlay_changed.connect(self._update_table)

    def event(self, event: QEvent) -> bool:
        # What is typed here goes into a cell, though the same keys are shortcuts elsewhere.
        if event.type() == QEvent.Type.ShortcutOverride and _is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._update_table()

    def _on_selection_changed(self) -> None:
        if self._updating:
            return
        selection = self.selectionModel().selection()
        selected = np.zeros(len(self._session.points), dtype=bool)
        for position in range(selection.count()):
            row_range = selection.at(position)
            selected[row_range.top() : row_range.bottom() + 1] = True
        self._shown_selection = np.flatnonzero(selected)
        self._session.select(self._shown_selection)

    def _update_table(self) -> None:
        if not self.isVisible():
            return
        self._updating = True
        self._model.update_points()
        if not np.array_equal(self._session.selection, self._shown_selection):
            self._show_selection(self._session.selection)
        self._updating = False

    def _show_selection(self, rows: Indices) -> None:
        self._shown_selection = rows
        selection = QItemSelection()
        for first, last in _consecutive_ranges(rows)[:_MAX_SELECTED_RANGES]:
            selection.select(self._model.index(first, 0), self._model.index(last, LAST_COLUMN))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if len(rows):
            self.scrollTo(self._model.index(rows[0], 0))


def _is_typing(event: QEvent) -> bool:
    """Whether it is the key event of a printable character."""
    if not isinstance(event, QKeyEvent) or event.modifiers() & _COMMAND_MODIFIERS:
        return False
    return bool(event.text()) and event.text().isprintable()


def _consecutive_ranges(rows: Indices) -> Indices:
    """The first and last row of each run of consecutive rows, with shape (runs, 2)."""
    if not len(rows):
        return np.zeros((0, 2), dtype=int)
    gaps = np.flatnonzero(np.diff(rows) != 1)
    firsts = np.append(rows[0], rows[gaps + 1])
    lasts = np.append(rows[gaps], rows[-1])
    return np.column_stack([firsts, lasts])
