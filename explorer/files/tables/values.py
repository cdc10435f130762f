"""One column as numbers. Its decimal mark or order of dates comes from evidence, or is asked."""

import re

import numpy as np
from numpy.typing import NDArray

from explorer.files.tables.cells import CellType
from explorer.files.tables.dates import as_iso_date, decimal_years
from explorer.files.tables.numbers import StoredNumber, read_numbers, readings
from explorer.files.tables.options import Ambiguous, quoted
from explorer.files.tables.table import Table

_TWO_READINGS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")  # a quick test for the commonest such cells
_EVIDENCE_ROWS = 1_000  # how much of the other columns is searched for a decimal mark
_EVIDENCE_COLUMNS = 50


def column_values(table: Table, column: int) -> NDArray[np.float64]:
    """A value for each row of the body. NaN marks the cells that hold none."""
    cells = table.body.column(column)
    if table.layout.types[column] is CellType.DATE:
        return _years(table, cells)
    return read_numbers(cells, table.options.decimal or _decimal_mark(table, cells))


def _cite(table: Table, cells: list[str], row: int) -> str:
    return f"{quoted(cells[row])} on line {table.body.lines[row]}"


def _first_proof(mark: str, cells: list[str]) -> int | None:
    """The first cell that is a number only under this decimal mark."""
    own, other = ".," if mark == "point" else ",."
    for row, cell in enumerate(cells):
        # Without the mark itself it takes a repeated separator, as in 1.234.567, to show it.
        might_prove = (own in cell and not _TWO_READINGS.fullmatch(cell)) or cell.count(other) > 1
        if might_prove and type(cell) is not StoredNumber and readings(cell).keys() == {mark}:
            return row
    return None


def _decimal_mark(table: Table, cells: list[str]) -> str:
    delimiter = table.source.delimiter
    has_commas = table.source.has_commas and "," in "".join(cells)
    if not has_commas and "." not in "".join(cells[:100]) and "." not in "".join(cells):
        return "point"
    if delimiter is None:
        cells = ["" if type(cell) is StoredNumber else cell for cell in cells]
    point = _first_proof("point", cells)
    comma = _first_proof("comma", cells) if has_commas or point is None else None
    if point is not None and comma is not None:
        raise Ambiguous(
            "decimal",
            f"{_cite(table, cells, point)} has a decimal point, "
            f"but {_cite(table, cells, comma)} has a decimal comma.",
        )
    if point is not None or comma is not None:
        return "point" if comma is None else "comma"
    marked = (row for row, cell in enumerate(cells) if "," in cell or "." in cell)
    doubtful = next((row for row in marked if len(set(readings(cells[row]).values())) > 1), None)
    if doubtful is None:
        return "point"
    first_rows = table.body.take(slice(_EVIDENCE_ROWS))
    others = [first_rows.column(column) for column in table.numeric_columns[:_EVIDENCE_COLUMNS]]
    proven = {m for m in ("point", "comma") for c in others if _first_proof(m, c) is not None}
    if len(proven) == 1 and (has_commas or delimiter != "," or "point" in proven):
        return proven.pop()
    # Semicolons, and numbers kept as text in a workbook, are signs of another convention.
    if not proven and (delimiter == "," or (delimiter not in (";", None) and not has_commas)):
        return "point"
    value = readings(cells[doubtful])
    raise Ambiguous(
        "decimal",
        f"{_cite(table, cells, doubtful)} is {value['point']:g} if the decimal mark is a point, "
        f"and {value['comma']:g} if it is a comma.",
    )


def _years(table: Table, cells: list[str]) -> NDArray[np.float64]:
    years = {cell: decimal_years(as_iso_date(cell)) for cell in set(cells)}
    day_first, month_first = np.array([years[cell] for cell in cells]).reshape(-1, 2).T
    if table.options.dates:
        return day_first if table.options.dates == "day-first" else month_first
    only_day = np.flatnonzero(np.isnan(month_first) & ~np.isnan(day_first))
    only_month = np.flatnonzero(np.isnan(day_first) & ~np.isnan(month_first))
    if only_day.size and only_month.size:
        raise Ambiguous(
            "dates",
            f"{_cite(table, cells, only_day[0])} has the day first, "
            f"but {_cite(table, cells, only_month[0])} has the month first.",
        )
    differing = np.flatnonzero(np.abs(day_first - month_first) > 0)
    if differing.size and not only_day.size and not only_month.size:
        date = _cite(table, cells, differing[0])
        raise Ambiguous("dates", f"The date {date} could have the day or the month first.")
    return month_first if only_month.size else day_first
