"""The first rows of a table, with the chosen columns in bold and left-out rows struck through."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem

from explorer.files.tables import Imported, Table

_ROWS, _COLUMNS = 100, 60
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class TablePreview(QTableWidget):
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
        left_out = dict(imported.left_out[:_ROWS]) if imported else {}
        self.setRowCount(len(rows))
        self.setColumnCount(len(shown))
        self.setVerticalHeaderLabels([str(line) for line in rows.lines])
        titles, numeric = column_titles(table), set(table.numeric_columns)
        for place, column in enumerate(shown):
            roles = [r for r, c in zip(("x", "y", "label"), chosen, strict=True) if c == column]
            heading = f"{', '.join(roles)}: {titles[column]}" if roles else titles[column]
            self.setHorizontalHeaderItem(place, self._item(heading, bold=bool(roles)))
            for row, cell in enumerate(rows.column(column)):
                item = self._item(cell, bool(roles), struck=rows.lines[row] in left_out)
                if column in numeric:
                    item.setTextAlignment(_RIGHT)
                self.setItem(row, place, item)
        self.resizeColumnsToContents()

    def _item(self, text: str, bold: bool, struck: bool = False) -> QTableWidgetItem:
        item, font = QTableWidgetItem(" ".join(text[:200].split())), self.font()
        font.setBold(bold)
        font.setStrikeOut(struck)
        item.setFont(font)
        return item


def column_titles(table: Table) -> list[str]:
    if table.source.libsvm:
        return [*(f"Feature {number}" for number in range(1, len(table.names))), "Label"]
    return [name[:200] or f"Column {number}" for number, name in enumerate(table.names, 1)]
