"""The points as a table in which exact values can be typed. It shares the canvas's selection."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from explorer.maths.numerics.arrays import Indices
from explorer.ui.panels.point_model import Column, Index, PointModel, repeated_columns
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe

_FIXED_COLUMN_WIDTHS = {Column.CLASS: 56, Column.TEST: 36}  # the numbers share the rest
_COMMAND_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_EXTENDING_MODIFIERS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_MAX_SELECTED_RANGES = 100  # with more, Qt's selection model crawls
_WIDTH_RANGE = (84, 160)  # of a column of a table, which otherwise fits its name


class _SelectionDelegate(QStyledItemDelegate):
    """It also paints as selected the rows that Qt's selection model has no room for."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.extra_rows: Indices = np.zeros(0, dtype=int)  # in rising order

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        place = np.searchsorted(self.extra_rows, index.row())
        if place < len(self.extra_rows) and self.extra_rows[place] == index.row():
            option.state |= QStyle.StateFlag.State_Selected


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

        self._delegate = _SelectionDelegate(self)
        self.setItemDelegate(self._delegate)

        # To paint itself, the header would ask of every row whether it is selected.
        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(self._model, header))
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        self._size_columns()
        self._model.modelReset.connect(self._on_model_reset)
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

    def _size_columns(self) -> None:
        """The points' own columns share the width. With a table's others, the view scrolls."""
        header = self.horizontalHeader()
        is_wide = self._model.columnCount() > len(Column)
        mode = QHeaderView.ResizeMode
        header.setSectionResizeMode(mode.Interactive if is_wide else mode.Stretch)
        has_table = self._session.points.link is not None  # whose classes have longer names
        for column in range(header.count()):
            if column == Column.TEST or (column in _FIXED_COLUMN_WIDTHS and not has_table):
                header.setSectionResizeMode(column, mode.Fixed)
                self.setColumnWidth(column, _FIXED_COLUMN_WIDTHS[Column(column)])
            elif is_wide:
                self.setColumnWidth(column, np.clip(header.sectionSizeHint(column), *_WIDTH_RANGE))

    def _on_model_reset(self) -> None:
        self._size_columns()
        self._show_selection(self._session.selection)

    def _on_selection_changed(self) -> None:
        if self._updating:
            return
        selection = self.selectionModel().selection()
        selected = np.zeros(len(self._session.points), dtype=bool)
        for position in range(selection.count()):
            row_range = selection.at(position)
            selected[row_range.top() : row_range.bottom() + 1] = True
        if QApplication.keyboardModifiers() & _EXTENDING_MODIFIERS:
            selected[self._delegate.extra_rows] = True
        else:
            self._set_extra_rows(self._delegate.extra_rows[:0])
        self._shown_selection = np.flatnonzero(selected)
        self._session.select(self._shown_selection)

    def _update_table(self) -> None:
        if not self.isVisible():
            return
        self._updating = True
        self._model.update_points()
        repeated = repeated_columns(self._session.scene)
        for column in Column:
            self.setColumnHidden(column, column in repeated)
        if not np.array_equal(self._session.selection, self._shown_selection):
            self._show_selection(self._session.selection)
        self._updating = False

    def _show_selection(self, rows: Indices) -> None:
        self._shown_selection = rows
        selection = QItemSelection()
        ranges = _consecutive_ranges(rows)[:_MAX_SELECTED_RANGES]
        last_column = self._model.columnCount() - 1
        for first, last in ranges:
            selection.select(self._model.index(first, 0), self._model.index(last, last_column))
        self._set_extra_rows(rows[rows > ranges.max(initial=0)])
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        if len(rows):
            for row in (rows[-1], rows[0]):  # which brings as many into sight as there is room for
                self.scrollTo(self._model.index(row, 0))

    def _set_extra_rows(self, rows: Indices) -> None:
        self._delegate.extra_rows = rows
        self.viewport().update()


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
