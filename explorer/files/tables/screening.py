"""Which rows are not points, and why. Each check gives reasons by position among the rows."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from explorer import limits
from explorer.files.tables.cells import Kind, is_infinite, kind
from explorer.files.tables.grid import Grid
from explorer.files.tables.numbers import read_numbers
from explorer.files.tables.options import quoted
from explorer.files.tables.table import Table

Reasons = Iterator[tuple[int, str]]

_TOTAL = re.compile(
    r"(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt|insgesamt"
    r"|合计|合計|итого)( ?\(.*\)| all\b.*| général)?:?",
    re.IGNORECASE,
)
_STATISTIC = re.compile(
    r"(average|avg|mean|median|mittelwert|moyenne|min(imum)?|max(imum)?|count|sd|"
    r"st(andar)?d\.? ?(dev(iation)?)?|variance)\.?:?",
    re.IGNORECASE,
)
_FOOTER_ROWS = 8
_SUMS_UP = "it sums up other rows"


def misshapen_rows(table: Table, rows: Grid) -> Reasons:
    """Rows whose cells may have slid into other columns."""
    width, aligned = len(table.names), table.source.delimiter == " "
    if table.source.delimiter is None:
        return
    for row in np.flatnonzero(rows.widths > width).tolist():
        cells = rows.row(row)
        beyond = [cell.strip() for cell in cells[width:] if cell.strip()]
        if beyond and not beyond[0].startswith("#"):
            yield row, f"it has {len(cells)} cells, and the table has {width} columns"
    short = np.flatnonzero(rows.widths < width).tolist()
    if aligned:
        for row in short:
            yield row, f"it has only {rows.widths[row]} of the table's {width} columns"
    elif short == [len(rows) - 1] and len(rows) > 2 and table.source.ends_mid_line and rows.whole:
        yield short[0], "the file ends in the middle of it"


def repeated_headers(table: Table, rows: Grid, column: int, values: NDArray[np.float64]) -> Reasons:
    if header := [cell.strip() for cell in table.layout.header]:
        own_value = read_numbers([table.names[column]], "point")  # a column may be called 2015
        for row in np.flatnonzero(np.isnan(values) | (values == own_value)).tolist():
            if [cell.strip().lstrip("\ufeff") for cell in rows.row(row)] == header:
                yield row, "it repeats the header"


def unreadable_cells(table: Table, rows: Grid, column: int, values: NDArray[np.float64]) -> Reasons:
    bad = np.flatnonzero(~(np.abs(values) <= limits.COORDINATE))
    cells = rows.take(bad).column(column)
    title, wanted = table.title(column), table.layout.kinds[column]
    reasons: dict[str, str] = {}
    for row, cell in zip(bad.tolist(), cells, strict=True):
        if cell not in reasons:
            if is_infinite(cell) or not np.isnan(values[row]):
                reasons[cell] = f"{title} is {quoted(cell)}, which is too large"
            elif (found := kind(cell)) is Kind.GAP:
                reasons[cell] = f"{title} is missing"
            elif found is wanted:
                reasons[cell] = f"{title} is {quoted(cell)}, which is not written like the rest"
            else:
                noun = "date" if wanted is Kind.DATE else "number"
                reasons[cell] = f"{title} is {quoted(cell)}, which is not a {noun}"
        yield row, reasons[cell]


def later_tables(table: Table, rows: Grid, x: int, y: int, usable: NDArray[np.bool_]) -> Reasons:
    """Everything from a different header that follows an empty line."""
    points = np.flatnonzero(usable)
    for gap in np.flatnonzero((np.diff(points) > 1) & (np.diff(rows.lines[points]) > 2)).tolist():
        above, below = points[gap], points[gap + 1]
        if rows.lines[below] - rows.lines[above] == below - above:
            continue
        for row in range(above + 1, below):
            cells = [rows.take([row]).column(column)[0].strip() for column in (x, y)]
            if [cell.casefold() for cell in cells] == [table.names[c].casefold() for c in (x, y)]:
                break
            if all(kind(cell) is Kind.TEXT for cell in cells):
                reason = f"it belongs to another table, which starts on line {rows.lines[row]}"
                yield from ((later, reason) for later in range(row, len(rows)))
                return


def summary_rows(
    table: Table, rows: Grid, xy: NDArray[np.float64], usable: NDArray[np.bool_], label: int | None
) -> Reasons:
    """Totals and statistics: by their captions, or because they add up the other rows."""
    points = np.flatnonzero(usable)
    summaries: set[int] = set()
    for column in range(min(2, len(table.names))):
        named = table.layout.kinds[column] is Kind.TEXT
        start = 0 if named else max(0, len(points) - _FOOTER_ROWS)
        found = _captioned(rows.take(points[start:]).column(column), column == label)
        summaries |= {start + i for i in found}
    yield from ((int(points[i]), _SUMS_UP) for i in summaries)
    rest = np.delete(points, list(summaries))
    for end, others in ((rest[-1:], rest[:-1]), (rest[:1], rest[1:])):
        if len(others) > 2 and all(_adds_up(axis[end[0]], axis[others]) for axis in xy.T):
            # In a few rows of small numbers, such a sum can be chance.
            blank = any(not cell.strip() for cell in rows.row(end[0])[: len(table.names)])
            if len(others) > 7 or blank or (np.abs(xy[end]) >= 100).any():
                yield int(end[0]), _SUMS_UP


def _captioned(cells: list[str], are_classes: bool) -> set[int]:
    """A total may be anywhere. "Average" may be a grade, so it must be new and at the end."""
    totals = {cell for cell in set(cells) if _TOTAL.fullmatch(cell.strip())}
    found = {i for i, cell in enumerate(cells) if cell in totals} if totals else set()
    if len(found) > 1 and (are_classes or len(found) > len(cells) / 2):
        found = set()
    end = len(cells) - 1
    while end > 1 and not are_classes:
        fresh = _STATISTIC.fullmatch(cells[end].strip()) and cells.index(cells[end]) == end
        if not fresh and end not in found:
            break
        found.add(end)
        end -= 1
    return found


def _adds_up(total: float, parts: NDArray[np.float64]) -> bool:
    return bool(abs(parts.sum() - total) < 1e-9 * abs(total) and np.count_nonzero(parts) > 2)
