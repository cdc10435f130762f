"""The session's points as a Qt table model."""

from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.typed_numbers import parse_number

Index = QModelIndex | QPersistentModelIndex


class Column(IntEnum):
    X = 0  # X and Y are also the columns of `Points.xy`
    Y = 1
    CLASS = 2
    VALUE = 3
    TEST = 4


LAST_COLUMN = max(Column)


class PointModel(QAbstractTableModel):
    """One row per point, and then an empty row in which typing adds a point."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._points = Points()

    def update_points(self) -> None:
        """Catch up with the session's points."""
        old = self._points
        new = self._session.points
        if new is old:
            return
        # Rows come and go at the end, so that the cell being edited keeps its place.
        if len(new) > len(old):
            self.beginInsertRows(QModelIndex(), len(old) + 1, len(new))
            self._points = new
            self.endInsertRows()
        elif len(new) < len(old):
            self.beginRemoveRows(QModelIndex(), len(new) + 1, len(old))
            self._points = new
            self.endRemoveRows()
        else:
            self._points = new
        self.dataChanged.emit(self.index(0, 0), self.index(len(new), LAST_COLUMN))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, LAST_COLUMN)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._points) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Column)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        points = self._points
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1) if section < len(points) else "+"
        titles = {
            Column.X: points.x_name or "x",
            Column.Y: points.y_name or "y",
            Column.CLASS: "class",
            Column.VALUE: points.value_name or "value",
            Column.TEST: "test",
        }
        return titles[Column(section)]

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() == Column.TEST:
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(
        self, index: Index, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | Qt.CheckState | None:
        points = self._points
        row = index.row()
        column = index.column()
        if row >= len(points):
            return None
        if column == Column.TEST:
            if role != Qt.ItemDataRole.CheckStateRole:
                return None
            return Qt.CheckState.Checked if points.test[row] else Qt.CheckState.Unchecked
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        if column == Column.CLASS:
            return points.class_names[points.classes[row]]
        number = float(points.values[row] if column == Column.VALUE else points.xy[row, column])
        return repr(number) if role == Qt.ItemDataRole.EditRole else f"{number:.5g}"

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        session = self._session
        points = session.points
        row = index.row()
        adding = row >= len(points)
        if adding and value == "":
            return False
        try:
            if adding:
                row = len(points)
                tool_state = session.tool_state
                points = points.plus(Points.of([0, 0], tool_state.class_index, tool_state.value))
            points = _with_cell(points, row, index.column(), str(value))
        except InputError as refusal:
            session.notify(str(refusal))
            return False
        if session.draw_context.bounds.contains(points.xy[row]):
            session.edit(session.scene.with_edit(points))
        else:
            session.edit(session.scene.with_points(points))  # which brings them all into view
        return True


def _with_cell(points: Points, row: int, column: int, text: str) -> Points:
    """The points after typing in a cell. The test column has no text, and is toggled."""
    if column == Column.TEST:
        return points.changed(row, test=not points.test[row])
    if column == Column.CLASS:
        points, class_index = editing.with_class(points, text)
        return points.changed(row, classes=class_index)
    if column == Column.VALUE:
        return points.changed(row, values=parse_number(text))
    return points.changed((row, column), xy=parse_number(text))
