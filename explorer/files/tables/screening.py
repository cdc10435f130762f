"""Which rows are not points, and why."""

from collections import defaultdict
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.files.tables.captions import AVERAGE, TOTAL, is_statistic
from explorer.files.tables.cells import NUMERIC, CellType, cell_type
from explorer.files.tables.numbers import read_numbers
from explorer.files.tables.options import quoted
from explorer.files.tables.rows import ELLIPSIS
from explorer.files.tables.table import Table

_FOOTER_ROWS = 8  # in a column of numbers, captions are looked for only this near the end


class RowFilter:
    """The rows of a table's body that are still usable, and the first reason against the others."""

    def __init__(self, table: Table, put_back: Collection[int]) -> None:
        self._table = table
        self._rows = table.body
        self._put_back = put_back
        self.usable = np.ones(len(table.body), bool)
        self.reasons: dict[int, str] = {}
        self.unreadable: set[int] = set()  # these lack a value, so they cannot be put back
        self._may_be_data = np.ones(len(table.body), bool)  # if other columns were chosen

    def _drop(self, rows: Iterable[int], reason: str, *, is_data: bool = False) -> None:
        for row in rows:
            if row in self.unreadable or self._rows.lines[row] not in self._put_back:
                self.usable[row] = False
                self._may_be_data[row] &= is_data
                self.reasons.setdefault(int(row), reason)

    def drop_misplaced(self) -> None:
        """Rows above the header, and rows whose cells may have slid into other columns."""
        rows = self._rows
        source = self._table.source
        width = len(self._table.names)
        above = np.flatnonzero(rows.lines < self._table.layout.first_line)
        self._drop(above, "it is above the header")
        if source.is_printout:
            dots = [row for row, cell in enumerate(rows.column(0)) if cell == ELLIPSIS]
            self._drop(dots, "it stands for rows that were not printed")
        for row in np.flatnonzero(rows.widths > width).tolist() if source.delimiter else ():
            extra = "".join(rows.row(row)[width:]).strip()
            if extra and not extra.startswith("#"):
                reason = f"it has {rows.widths[row]} cells, and the table has {width} columns"
                self._drop([row], reason)
        short = np.flatnonzero(rows.widths < width).tolist()
        if source.delimiter == " ":
            self._drop(short, f"it has fewer cells than the table's {width} columns")
        elif short == [len(rows) - 1] and len(rows) > 2 and source.ends_mid_line:
            self._drop(short, "the file ends in the middle of it")

    def drop_repeated_headers(self, column: int, values: NDArray[np.float64]) -> None:
        header = list(filter(None, self._table.names))
        name = self._table.names[column]
        own_value = read_numbers([name], "point")  # it may be called 2015
        rows = np.flatnonzero(np.isnan(values) | (values == own_value))
        for row, cell in zip(rows.tolist(), self._rows.take(rows).column(column), strict=True):
            cells = self._rows.row(row) if name in cell else []
            if header and list(filter(None, map(str.strip, cells))) == header:
                self._drop([row], "it repeats the header")

    def drop_unreadable(self, column: int, values: NDArray[np.float64]) -> None:
        title = self._table.title(column)
        kind = self._table.layout.types[column]
        wanted = kind if kind in NUMERIC else CellType.NUMBER
        faults = {CellType.GAP: "missing", wanted: "{}, which is not written like the rest"}
        rows = np.flatnonzero(~(np.abs(values) <= limits.COORDINATE))
        self.unreadable.update(rows.tolist())
        rows_by_cell = defaultdict(list)
        for row, cell in zip(rows.tolist(), self._rows.take(rows).column(column), strict=True):
            rows_by_cell[cell].append(row)
        for cell, same in rows_by_cell.items():
            fault = "{}, which is too large"
            if np.isnan(values[same[0]]):
                found = cell_type(cell, self._table.gaps)
                fault = faults.get(found, "{}, which is not a " + wanted.value)
            self._drop(same, f"{title} is {fault.format(quoted(cell))}", is_data=True)

    def drop_later_tables(self, x: int, y: int) -> None:
        """Everything from a different header that follows an empty line."""
        rows = self._rows
        header = [self._table.names[column].casefold() for column in (x, y)]
        points = np.flatnonzero(self.usable)
        steps = np.diff(points)
        skips_rows_and_empty_lines = (steps > 1) & (np.diff(rows.lines[points]) > steps)
        for gap in np.flatnonzero(skips_rows_and_empty_lines):
            for row in range(points[gap] + 1, points[gap + 1]):
                cells = ["".join(rows.row(row)[c : c + 1]).strip().casefold() for c in (x, y)]
                if cells == header:
                    break
                if all(cell_type(cell) is CellType.TEXT for cell in cells):
                    reason = f"it belongs to another table, which starts on line {rows.lines[row]}"
                    self._drop(range(row, len(rows)), reason)
                    return

    def data_rows(self, label: int | None) -> NDArray[np.intp]:
        """The usable rows, and those that only lack a value in a chosen column."""
        table = self._table
        others = RowFilter(table, self._put_back)
        others.usable = self._may_be_data.copy()
        columns = table.numeric_columns
        for row in np.flatnonzero(others.usable & ~self.usable).tolist():
            cells = self._rows.row(row)
            numeric_cells = (cells[column] for column in columns if column < len(cells))
            others.usable[row] = any(cell_type(cell) in NUMERIC for cell in numeric_cells)
        if (others.usable != self.usable).any():  # a total may have a gap too
            others.drop_summaries(label)
        return np.flatnonzero(others.usable | self.usable)

    def drop_summaries(self, label: int | None) -> None:
        """Totals and statistics, which only a caption in the first two columns can tell."""
        for column, kind in enumerate(self._table.layout.types[:2]):
            rows = np.flatnonzero(self.usable)[0 if kind is CellType.TEXT else -_FOOTER_ROWS :]
            captions = self._rows.take(rows).column(column)
            totals = {caption for caption in set(captions) if TOTAL.fullmatch(caption.strip())}
            matches = (
                [i for i, caption in enumerate(captions) if caption in totals] if totals else []
            )
            if len(matches) > 1 and (column == label or len(matches) > len(captions) / 2):
                matches = []  # "total" is a category here
            if column != label:
                matches += _closing_statistics(captions)
            if column != label and kind is CellType.TEXT:  # they may open the table too
                matches += [-1 - index for index in _closing_statistics(captions[::-1])]
            for index in matches:
                self._drop([rows[index]], f"its caption is {quoted(captions[index])}")


def _closing_statistics(captions: list[str]) -> list[int]:
    """The last rows, if they name statistics. "Average" may be a grade, so it must be new."""
    rows = []
    for index in range(len(captions) - 1, 1, -1):
        caption = captions[index].strip()
        if is_statistic(caption) and captions.index(captions[index]) == index:
            rows.append(index)
        elif not TOTAL.fullmatch(caption):
            break
    return rows if len(rows) != 1 or AVERAGE.fullmatch(captions[rows[0]].strip()) else []
