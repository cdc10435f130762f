"""The points as a table in which exact values can be typed. Its selection is the canvas's."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.basic import describe
from explorer.ui.widgets.typed_numbers import typed_number

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_X, _Y, _CLASS, _VALUE, _TEST = range(5)
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MOST_RUNS = 2000  # of selected rows, past which Qt's selection model crawls


class PointModel(QAbstractTableModel):
    """One more row than there are points: typing in the last one adds a point."""

    def __init__(self, session: Session, parent: QTableView) -> None:
        super().__init__(parent)
        self._session, self.points = session, Points()

    def follow(self) -> None:
        old, new = self.points, self._session.points
        if len(new) > len(old):
            self.beginInsertRows(QModelIndex(), len(old) + 1, len(new))
            self.points = new
            self.endInsertRows()
        elif len(new) < len(old):
            self.beginRemoveRows(QModelIndex(), len(new) + 1, len(old))
            self.points = new
            self.endRemoveRows()
        self.points = new
        if new is not old:
            self.dataChanged.emit(self.index(0, 0), self.index(len(new), _TEST))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, _TEST)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.points) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return 5

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        points = self.points
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if section < len(points) else "+"
        return (
            points.x_name or "x",
            points.y_name or "y",
            "class",
            points.value_name or "value",
            "test",
        )[section]

    def flags(self, index: Index) -> Qt.ItemFlag:
        kind = (
            Qt.ItemFlag.ItemIsUserCheckable
            if index.column() == _TEST
            else Qt.ItemFlag.ItemIsEditable
        )
        return super().flags(index) | kind

    def data(self, index: Index, role: int = 0) -> Any:
        points, row, column = self.points, index.row(), index.column()
        if row >= len(points):
            return None
        if column == _TEST:
            state = Qt.CheckState.Checked if points.test[row] else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if role not in (Role.DisplayRole, Role.EditRole):
            return None
        if column == _CLASS:
            return points.class_names[points.classes[row]]
        number = float(points.values[row] if column == _VALUE else points.xy[row, column])
        return repr(number) if role == Role.EditRole else f"{number:.5g}"

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        session, row, column = self._session, index.row(), index.column()
        points = session.points
        try:
            if row >= len(points):
                if value == "":
                    return False
                points = points.plus(
                    Points.of([0, 0], session.tool_state.class_index, session.tool_state.value)
                )
                row = len(points) - 1
            if column == _TEST:
                points = points.changed(row, test=not points.test[row])
            elif column == _CLASS:
                points, kind = editing.with_class(points, value)
                points = points.changed(row, classes=kind)
            elif column == _VALUE:
                points = points.changed(row, values=typed_number(value))
            else:
                points = points.changed((row, column), xy=typed_number(value))
        except InputError as refusal:
            session.notify(str(refusal))
            return False
        scene = session.scene
        seen = session.draw_context.bounds.contains(points.xy[row])
        session.edit(scene.with_edit(points) if seen else scene.with_points(points))
        return True


class PointTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._rows = session, PointModel(session, self)
        self._shown_selection, self._following = session.selection, False
        describe(self, "Points", "Type in a cell to change it, or in the last row to add a point.")
        self.setModel(self._rows)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, width in ((_CLASS, 56), (_TEST, 36)):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            self.setColumnWidth(column, width)
        self.setMinimumWidth(360)
        self.horizontalHeader().setHighlightSections(False)
        self.verticalHeader().setDefaultSectionSize(24)
        self.selectionModel().selectionChanged.connect(self._selected)
        session.scene_changed.connect(self._follow)
        session.overlay_changed.connect(self._follow)

    def event(self, event: QEvent) -> bool:
        """What is typed here goes into a cell, though the same keys are shortcuts elsewhere."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            plain = not event.modifiers() & _COMMAND_KEYS
            if plain and event.text() and event.text().isprintable():
                event.accept()
                return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _selected(self) -> None:
        if not self._following:
            selection: Any = self.selectionModel().selection()
            runs = [np.arange(run.top(), run.bottom() + 1) for run in selection]
            rows = np.unique(np.concatenate([np.zeros(0, dtype=int), *runs]))
            self._shown_selection = rows[rows < len(self._session.points)]
            self._session.select(self._shown_selection)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        self._following, rows = True, self._session.selection
        self._rows.follow()
        if not np.array_equal(rows, self._shown_selection):
            self._shown_selection, selection = rows, QItemSelection()
            for run in np.split(rows, np.flatnonzero(np.diff(rows) != 1)[:_MOST_RUNS] + 1)[
                :_MOST_RUNS
            ]:
                if len(run):
                    selection.select(self._rows.index(run[0], 0), self._rows.index(run[-1], _TEST))
            self.selectionModel().select(
                selection, QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
            if len(rows):
                self.scrollTo(self._rows.index(rows[0], 0))
        self._following = False
