"""The session's points as a Qt table model."""

from enum import IntEnum

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QBrush, QFont

from explorer.core import live_table
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table_link import Part
from explorer.document.scene import Scene
from explorer.ui import editing
from explorer.ui.session import Session
from explorer.ui.widgets.basic import tooltip
from explorer.ui.widgets.typed_numbers import parse_number

Index = QModelIndex | QPersistentModelIndex


class Column(IntEnum):
    X = 0  # X and Y are also the columns of `Points.xy`
    Y = 1
    CLASS = 2
    VALUE = 3
    TEST = 4


_PARTS: dict[int, Part] = {
    Column.X: "x",
    Column.Y: "y",
    Column.CLASS: "label",
    Column.VALUE: "value",
}
_ROLES = {
    Qt.ItemDataRole.DisplayRole,
    Qt.ItemDataRole.EditRole,
    Qt.ItemDataRole.CheckStateRole,
    Qt.ItemDataRole.FontRole,
    Qt.ItemDataRole.ForegroundRole,
    Qt.ItemDataRole.ToolTipRole,
}


class PointModel(QAbstractTableModel):
    """One row per point, and then an empty row in which typing adds a point.

    The other columns of the points' table follow, and cannot be edited.
    """

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._points = Points()
        self._other_columns: list[int] = []  # of the table

    def update_points(self) -> None:
        """Catch up with the session's points."""
        old = self._points
        new = self._session.points
        if new is old:
            return
        # Rows come and go at the end, so that the cell being edited keeps its place.
        if new.link is not old.link:
            self.beginResetModel()
            self._points = new
            self._other_columns = _other_columns(new)
            self.endResetModel()
        elif len(new) > len(old):
            self.beginInsertRows(QModelIndex(), len(old) + 1, len(new))
            self._points = new
            self.endInsertRows()
        elif len(new) < len(old):
            self.beginRemoveRows(QModelIndex(), len(new) + 1, len(old))
            self._points = new
            self.endRemoveRows()
        else:
            self._points = new
        self.dataChanged.emit(self.index(0, 0), self.index(len(new), self.columnCount() - 1))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._points) + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return len(Column) + len(self._other_columns)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        points = self._points
        if orientation == Qt.Orientation.Vertical:
            return self._row_title(section)
        if points.link and section >= len(Column):
            return live_table.titles(points)[self._other_columns[section - len(Column)]]
        titles = {
            Column.X: points.x_name or "x",
            Column.Y: points.y_name or "y",
            Column.CLASS: _label_title(points),
            Column.VALUE: points.value_name or "value",
            Column.TEST: "test",
        }
        return titles[Column(section)]

    def _row_title(self, row: int) -> str:
        """A row of a table goes by its line in the file."""
        points = self._points
        if row >= len(points):
            return "+"
        if points.link is None:
            return str(row + 1)
        lines = points.link.table.lines
        table_row = points.table_rows[row]
        return str(lines[table_row]) if 0 <= table_row < len(lines) else "new"

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() >= len(Column) or self._session.lock.points:
            return super().flags(index)
        if index.column() == Column.TEST:
            return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(
        self, index: Index, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | Qt.CheckState | QFont | QBrush | None:
        points = self._points
        row = index.row()
        column = index.column()
        if role not in _ROLES or row >= len(points):
            return None
        if column >= len(Column):
            return self._other_cell(row, self._other_columns[column - len(Column)], role)
        if column == Column.TEST:
            if role != Qt.ItemDataRole.CheckStateRole:
                return None
            return Qt.CheckState.Checked if points.test[row] else Qt.CheckState.Unchecked
        if role in (Qt.ItemDataRole.FontRole, Qt.ItemDataRole.ToolTipRole):
            return self._edit_sign(row, _PARTS[column], role)
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        if column == Column.CLASS:
            return points.class_names[points.classes[row]]
        number = float(points.values[row] if column == Column.VALUE else points.xy[row, column])
        return repr(number) if role == Qt.ItemDataRole.EditRole else f"{number:.5g}"

    def _other_cell(self, row: int, index: int, role: int) -> str | QBrush | None:
        if role == Qt.ItemDataRole.ForegroundRole:
            return QBrush(self._session.theme.colour("muted"))
        link = self._points.link
        table_row = self._points.table_rows[row]
        if role != Qt.ItemDataRole.DisplayRole or not link or not 0 <= table_row < len(link.table):
            return None
        column = link.table.columns[index]
        return column.text(column.numbers[table_row])

    def _edit_sign(self, row: int, part: Part, role: int) -> str | QFont | None:
        """An edited cell is bold, and its tooltip has the file's own."""
        was = live_table.text_before_edit(self._points, row, part)
        if was is None:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(f"Edited. The file has {was}.")
        font = QFont()
        font.setBold(True)
        return font

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        session = self._session
        points = session.points
        row = index.row()
        adding = row >= len(points)
        if index.column() >= len(Column) or (adding and value == ""):
            return False
        try:
            if adding:
                row = len(points)
                class_index = session.tool_state.class_index
                points = points.plus(Points.of([0, 0], class_index, session.new_value))
            points = _with_cell(points, row, index.column(), str(value))
        except InputError as refusal:
            session.notify(str(refusal))
            return False
        if session.draw_context.bounds.contains(points.xy[row]):
            session.edit(session.scene.with_edit(points))
        else:
            session.edit(session.scene.with_points(points))  # which brings them all into view
        return True


def repeated_columns(scene: Scene) -> set[Column]:
    """A label can be a point's class, value and height at once. These are the copies not in use."""
    points = scene.points
    repeated = {Column.Y} if points.one_feature else set()
    choice = points.link.choice if points.link else None
    value_is_label = (
        choice is not None and choice.label is not None and choice.value == choice.label
    )
    if scene.lab.predicts == "value":
        return repeated | {Column.CLASS} if value_is_label else repeated
    has_no_own_value = value_is_label or (points.one_feature and choice is None)
    return repeated | {Column.VALUE} if has_no_own_value else repeated


def _label_title(points: Points) -> str:
    if points.link is None or points.link.choice.label is None:
        return "class"
    return live_table.titles(points)[points.link.choice.label]


def _other_columns(points: Points) -> list[int]:
    if points.link is None:
        return []
    choice = points.link.choice
    used = choice.x, choice.y, choice.label, choice.value
    return [index for index in range(len(points.link.table.columns)) if index not in used]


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
