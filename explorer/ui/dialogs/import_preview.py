"""What the import dialog shows of a table: its first rows, and the rows that are left out."""

from collections.abc import Iterable

from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from explorer.files.tables import Columns, Imported
from explorer.files.tables.convert import LeftOutRow
from explorer.files.tables.importing import Outline

Index = QModelIndex | QPersistentModelIndex

_NUMBER_ALIGNMENT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()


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
        self.horizontalHeader().setResizeContentsPrecision(0)  # only the rows in sight
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_table(
        self, outline: Outline | None, chosen: Columns, imported: Imported | None
    ) -> None:
        """`chosen` gives its columns as indices."""
        self.setRowCount(0)
        self.setColumnCount(0)
        if outline is None:
            return
        titles = outline.titles
        numeric_columns = set(outline.numeric_columns)
        left_out_lines = {row.line for row in imported.left_out} if imported else set()

        self.setRowCount(len(outline.lines))
        self.setColumnCount(len(outline.cells))
        self.setVerticalHeaderLabels([str(line) for line in outline.lines])
        for position, (column, cells) in enumerate(outline.cells.items()):
            uses = _uses_of(column, chosen)
            heading = f"{uses}: {titles[column]}" if uses else titles[column]
            self.setHorizontalHeaderItem(position, self._make_item(heading, bold=bool(uses)))
            for row, cell in enumerate(cells):
                is_left_out = outline.lines[row] in left_out_lines
                item = self._make_item(cell, bold=bool(uses), strike_out=is_left_out)
                if column in numeric_columns:
                    item.setTextAlignment(_NUMBER_ALIGNMENT)
                self.setItem(row, position, item)
        self.resizeColumnsToContents()

    def _make_item(self, text: str, *, bold: bool, strike_out: bool = False) -> QTableWidgetItem:
        one_line = " ".join(text.split())
        item = QTableWidgetItem(one_line)
        if bold or strike_out:
            font = self.font()
            font.setBold(bold)
            font.setStrikeOut(strike_out)
            item.setFont(font)
        return item


def _uses_of(column: int, chosen: Columns) -> str:
    """What a column is chosen for, such as "x" or "y, label". Empty if it is not used."""
    choices = {"x": chosen.x, "y": chosen.y, "label": chosen.label}
    return ", ".join(use for use, choice in choices.items() if choice == column)


class LeftOutModel(QAbstractListModel):
    """Each left-out row with its reason. One that could be a point has a box to put it back."""

    toggled = Signal()  # `put_back` has changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.put_back: dict[int, LeftOutRow] = {}  # by line number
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

    def data(
        self, index: Index, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | Qt.CheckState | None:
        row = self._rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return f"Line {row.line}: {row.reason}"
        if role == Qt.ItemDataRole.CheckStateRole and row.can_put_back:
            return Qt.CheckState.Checked if row.line in self.put_back else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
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
