"""One column as numbers. Its decimal mark or order of dates comes from evidence, or is asked."""

import re

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType
from explorer.files.tables.dates import as_iso_date, decimal_years
from explorer.files.tables.numbers import read_numbers, readings
from explorer.files.tables.options import Ambiguous, quoted
from explorer.files.tables.table import Table
from explorer.files.tables.times import read_times, time_unit

_TWO_READINGS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")  # a quick test for the commonest such cells
_EVIDENCE_ROWS = 1_000  # how much of the other columns is searched for a decimal mark
_EVIDENCE_COLUMNS = 50


def column_values(table: Table, column: int) -> NDArray[np.float64]:
    """A value for each row of the body. NaN marks the cells that hold none."""
    cells = table.body.column(column)
    if listed := table.gaps.listed:
        cells = ["" if cell.strip() in listed else cell for cell in cells]
    kind = table.layout.types[column]
    if kind is CellType.DATE:
        return _years(table, cells)
    if kind is CellType.TIME:
        return read_times(cells)
    mark = table.source.decimal or table.options.decimal or _decimal_mark(table, cells)
    values = read_numbers(cells, mark)
    values[np.isin(values, table.gaps.codes)] = np.nan
    # A few numbers in a column of names are chance, and no reason to use it.
    if kind is CellType.TEXT and np.isnan(values).mean() > 3 / 4:
        raise InputError(f"There is text, not numbers, in {table.title(column)}.")
    return values


def axis_name(table: Table, column: int) -> str:
    if table.layout.types[column] is CellType.DATE:
        return f"{table.names[column] or 'date'} (decimal year)"
    if table.layout.types[column] is CellType.TIME:
        return f"{table.names[column] or 'time'} ({time_unit(table.body.column(column))})"
    return table.names[column]


def _first_proof(mark: str, cells: list[str]) -> int | None:
    """The first cell that is a number only under this decimal mark."""
    own, other = ".," if mark == "point" else ",."
    for row, cell in enumerate(cells):
        # Without the mark itself it takes a repeated separator, as in 1.234.567, to show it.
        might_prove = (own in cell and not _TWO_READINGS.fullmatch(cell)) or cell.count(other) > 1
        if might_prove and readings(cell).keys() == {mark}:
            return row
    return None


def _decimal_mark(table: Table, cells: list[str]) -> str:
    """The mark that this column proves, else the one that the others do, else the usual one."""
    has_commas = "," in table.source.marks and "," in "".join(cells)
    if not has_commas and "." not in "".join(cells[:_EVIDENCE_ROWS]) and "." not in "".join(cells):
        return "point"
    point = _first_proof("point", cells)
    comma = _first_proof("comma", cells) if has_commas or point is None else None
    if point is not None and comma is not None:
        doubt = "{} has a decimal point, but {} has a decimal comma."
        raise _ambiguous("decimal", doubt, table, cells, point, comma)
    if point is not None or comma is not None:
        return "point" if comma is None else "comma"
    doubtful = next((i for i, c in enumerate(cells) if len(set(readings(c).values())) > 1), None)
    if doubtful is None:
        return "point"
    first_rows = table.body.take(slice(_EVIDENCE_ROWS))
    others = [first_rows.column(column) for column in table.numeric_columns[:_EVIDENCE_COLUMNS]]
    proven = {m for m in ("point", "comma") for c in others if _first_proof(m, c) is not None}
    delimiter = table.source.delimiter
    if len(proven) == 1 and (has_commas or delimiter != "," or "point" in proven):
        return proven.pop()
    # Semicolons, and numbers kept as text in a workbook, are signs of another convention.
    is_usual = delimiter == "," or (delimiter not in (";", None) and not has_commas)
    if is_usual and not proven:
        return "point"
    doubt = "{{}} is {point:g} if the decimal mark is a point, and {comma:g} if it is a comma."
    raise _ambiguous("decimal", doubt.format(**readings(cells[doubtful])), table, cells, doubtful)


def _years(table: Table, cells: list[str]) -> NDArray[np.float64]:
    years = {cell: decimal_years(as_iso_date(cell)) for cell in set(cells)}
    day_first, month_first = np.array([years[cell] for cell in cells]).reshape(-1, 2).T
    if table.options.dates:
        return day_first if table.options.dates == "day-first" else month_first
    only_day = np.flatnonzero(np.isnan(month_first) & ~np.isnan(day_first))
    only_month = np.flatnonzero(np.isnan(day_first) & ~np.isnan(month_first))
    if only_day.size and only_month.size:
        doubt = "{} has the day first, but {} has the month first."
        raise _ambiguous("dates", doubt, table, cells, only_day[0], only_month[0])
    differing = np.flatnonzero(np.abs(day_first - month_first) > 0)
    if differing.size and not only_day.size and not only_month.size:
        doubt = "The date {} could have the day or the month first."
        raise _ambiguous("dates", doubt, table, cells, differing[0])
    return month_first if only_month.size else day_first


def _ambiguous(option: str, doubt: str, table: Table, cells: list[str], *rows: int) -> Ambiguous:
    """The error, with these rows' cells and lines in the braces of `doubt`."""
    places = (f"{quoted(cells[row])} on line {table.body.lines[row]}" for row in rows)
    return Ambiguous(option, doubt.format(*places))
