"""What the import dialog shows of a table: its first rows, and the rows that are left out."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from explorer.files.tables import Imported, Table
from explorer.files.tables.convert import LeftOutRow

_ROWS = 100
_COLUMNS = 60
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()

Index = QModelIndex | QPersistentModelIndex


class TablePreview(QTableWidget):
    """The first rows, with the chosen columns in bold and left-out rows struck through."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("First rows of the table")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.horizontalHeader().setMaximumSectionSize(240)
        self.horizontalHeader().setMinimumSectionSize(72)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_table(
        self, table: Table | None, chosen: list[int | None], imported: Imported | None
    ) -> None:
        """`chosen` holds the positions of x, y and the label."""
        self.setRowCount(0)
        self.setColumnCount(0)
        if table is None:
            return
        rows = table.body.take(slice(_ROWS))
        shown = [c for c in range(len(table.names)) if c < _COLUMNS or c in chosen]
        left_out = {row.line for row in imported.left_out[:_ROWS]} if imported else set()
        self.setRowCount(len(rows))
        self.setColumnCount(len(shown))
        self.setVerticalHeaderLabels([str(line) for line in rows.lines])
        titles = column_titles(table)
        numeric = set(table.numeric_columns)
        for place, column in enumerate(shown):
            roles = [r for r, c in zip(("x", "y", "label"), chosen, strict=True) if c == column]
            heading = f"{', '.join(roles)}: {titles[column]}" if roles else titles[column]
            self.setHorizontalHeaderItem(place, self._item(heading, bold=bool(roles)))
            for row, cell in enumerate(rows.column(column)):
                item = self._item(cell, bold=bool(roles), struck=rows.lines[row] in left_out)
                if column in numeric:
                    item.setTextAlignment(_RIGHT)
                self.setItem(row, place, item)
        self.resizeColumnsToContents()

    def _item(self, text: str, *, bold: bool, struck: bool = False) -> QTableWidgetItem:
        item = QTableWidgetItem(" ".join(text[:200].split()))
        font = self.font()
        font.setBold(bold)
        font.setStrikeOut(struck)
        item.setFont(font)
        return item


class LeftOutRows(QAbstractListModel):
    """Each left-out row with its reason. One that could be a point has a box to put it back."""

    toggled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.put_back: dict[int, LeftOutRow] = {}  # by line
        self._rows: list[LeftOutRow] = []

    def show_rows(self, left_out: Iterable[LeftOutRow]) -> None:
        """Rows that were put back stay listed, so that they can be left out again."""
        by_line = self.put_back | {row.line: row for row in left_out}
        rows = sorted(by_line.values(), key=lambda row: (not row.can_put_back, row.line))
        if rows != self._rows:  # a reset would lose the view's place
            self.beginResetModel()
            self._rows = rows
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = self._rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"Line {row.line}: {row.reason}"
        if role == Qt.ItemDataRole.CheckStateRole and row.can_put_back:
            return Qt.CheckState.Checked if row.line in self.put_back else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.CheckStateRole:
            return False
        row = self._rows[index.row()]
        if Qt.CheckState(value) == Qt.CheckState.Checked:
            self.put_back[row.line] = row
        else:
            self.put_back.pop(row.line, None)
        self.dataChanged.emit(index, index)
        self.toggled.emit()
        return True


def column_titles(table: Table) -> list[str]:
    if table.source.libsvm:
        return [*(f"Feature {number}" for number in range(1, len(table.names))), "Label"]
    return [name[:200] or f"Column {number}" for number, name in enumerate(table.names, 1)]
