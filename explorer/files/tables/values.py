"""One column as numbers. Its decimal mark or order of dates comes from evidence, or is asked."""

import re

import numpy as np
from numpy.typing import NDArray

from explorer.files.tables.cells import Kind
from explorer.files.tables.dates import both_readings, spelled_out
from explorer.files.tables.grid import Exact, Grid
from explorer.files.tables.numbers import is_two_way, mark_shown, read_numbers
from explorer.files.tables.options import Ambiguous, quoted
from explorer.files.tables.table import Table

_SAYS_NOTHING = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}").fullmatch


def column_values(table: Table, rows: Grid, column: int) -> NDArray[np.float64]:
    """NaN marks the cells that hold no value."""
    cells = rows.column(column)
    if table.layout.kinds[column] is Kind.DATE:
        return _years(table, rows, cells)
    return read_numbers(cells, table.options.decimal or _decimal_mark(table, rows, cells))


def _holds(cells: list[str], mark: str) -> bool:
    return mark in "".join(cells[:100]) or mark in "".join(cells)


def _at(rows: Grid, cells: list[str], row: int) -> str:
    return f"{quoted(cells[row])} on line {rows.lines[row]}"


def _first_showing(mark: str, cells: list[str]) -> int | None:
    """The first cell that is a number only under this decimal mark."""
    # Without the mark itself it takes a repeated separator, as in 1.234.567, to show it.
    own, other = ".," if mark == "point" else ",."
    telling = (
        row
        for row, cell in enumerate(cells)
        if (own in cell and not _SAYS_NOTHING(cell)) or cell.count(other) > 1
    )
    return next((row for row in telling if mark_shown(cells[row]) == mark), None)


def _decimal_mark(table: Table, rows: Grid, cells: list[str]) -> str:
    commas = table.source.has_commas and _holds(cells, ",")
    if not commas and not _holds(cells, "."):
        return "point"
    if table.source.delimiter is None:
        cells = ["" if isinstance(cell, Exact) else cell for cell in cells]
    point = _first_showing("point", cells)
    comma = _first_showing("comma", cells) if commas or point is None else None
    if point is not None and comma is not None:
        raise Ambiguous(
            "decimal",
            f"{_at(rows, cells, point)} has a decimal point, "
            f"but {_at(rows, cells, comma)} has a decimal comma.",
        )
    if point is not None or comma is not None:
        return "point" if comma is None else "comma"
    marked = (row for row, cell in enumerate(cells) if "," in cell or "." in cell)
    doubtful = next((row for row in marked if is_two_way(cells[row])), None)
    if doubtful is None:
        return "point"
    opening = rows.take(slice(1_000))
    shown = {
        mark
        for other in table.numeric_columns[:50]
        for mark in ("point", "comma")
        if _first_showing(mark, opening.column(other)) is not None
    }
    delimiter = table.source.delimiter
    if len(shown) == 1 and (commas or delimiter != "," or "point" in shown):
        return shown.pop()
    # Semicolons, and numbers kept as text in a workbook, are signs of another convention.
    if not shown and (delimiter == "," or (delimiter not in (";", None) and not commas)):
        return "point"
    point_value, comma_value = (read_numbers([cells[doubtful]], m)[0] for m in ("point", "comma"))
    raise Ambiguous(
        "decimal",
        f"{_at(rows, cells, doubtful)} is {point_value:g} if the decimal mark is a point, "
        f"and {comma_value:g} if it is a comma.",
    )


def _years(table: Table, rows: Grid, cells: list[str]) -> NDArray[np.float64]:
    readings = {cell: both_readings(spelled_out(cell)) for cell in set(cells)}
    day_first, month_first = np.array([readings[cell] for cell in cells]).reshape(-1, 2).T
    if table.options.dates:
        return day_first if table.options.dates == "day-first" else month_first
    only_day = np.flatnonzero(np.isnan(month_first) & ~np.isnan(day_first))
    only_month = np.flatnonzero(np.isnan(day_first) & ~np.isnan(month_first))
    if only_day.size and only_month.size:
        raise Ambiguous(
            "dates",
            f"{_at(rows, cells, only_day[0])} has the day first, "
            f"but {_at(rows, cells, only_month[0])} has the month first.",
        )
    differing = np.flatnonzero(np.abs(day_first - month_first) > 0)
    if differing.size and not only_day.size and not only_month.size:
        raise Ambiguous(
            "dates",
            f"The date {_at(rows, cells, differing[0])} could have the day or the month first.",
        )
    return month_first if only_month.size else day_first
