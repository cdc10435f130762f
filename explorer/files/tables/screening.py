"""Which rows are not points, and why. Each check gives reasons by position in the table's body."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.files.tables.cells import CellType, cell_type
from explorer.files.tables.numbers import read_numbers
from explorer.files.tables.options import quoted
from explorer.files.tables.table import Table

Reasons = Iterator[tuple[int, str]]

_TOTAL = re.compile(
    r"(?i)(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|somme|suma|gesamt|insgesamt"
    r"|合计|合計|итого)( ?\(.*\)| all\b.*| général)?:?"
)
_AVERAGE = re.compile(r"(?i)(average|avg|mean|median|mittelwert|moyenne|overall)\.?:?")
# Alone, one of these may be a name: Max, or SD for South Dakota.
_OTHER_STATISTIC = re.compile(
    r"(?i)(min(imum)?|max(imum)?|count|sd|st(andar)?d\.? ?(dev(iation)?)?|variance)\.?:?"
)
_FOOTER_ROWS = 8  # in a column of numbers, captions are looked for only this near the end


def misplaced_rows(table: Table) -> Reasons:
    """Rows above the header, and rows whose cells may have slid into other columns."""
    rows = table.body
    width = len(table.names)
    for row in range(np.searchsorted(rows.lines, table.layout.first_line)):
        yield row, "it is above the header"
    if table.source.delimiter is None:
        return
    for row in np.flatnonzero(rows.widths > width).tolist():
        extra = "".join(rows.row(row)[width:]).strip()
        if extra and not extra.startswith("#"):
            yield row, f"it has {rows.widths[row]} cells, and the table has {width} columns"
    short = np.flatnonzero(rows.widths < width).tolist()
    if table.source.delimiter == " ":
        for row in short:
            yield row, f"it has only {rows.widths[row]} of the table's {width} columns"
    elif short == [len(rows) - 1] and len(rows) > 2 and table.source.ends_mid_line:
        yield short[0], "the file ends in the middle of it"


def repeated_headers(table: Table, column: int, values: NDArray[np.float64]) -> Reasons:
    own_value = read_numbers([table.names[column]], "point")  # a column may be called 2015
    header = [name for name in table.names if name]
    rows = np.flatnonzero(np.isnan(values) | (values == own_value))
    for row, cell in zip(rows.tolist(), table.body.take(rows).column(column), strict=True):
        if header and table.names[column] in cell:
            cells = [cell.strip() for cell in table.body.row(row) if cell.strip()]
            if cells == header:
                yield row, "it repeats the header"


def unreadable_cells(table: Table, column: int, values: NDArray[np.float64]) -> Reasons:
    bad = np.flatnonzero(~(np.abs(values) <= limits.COORDINATE))
    wanted = CellType.DATE if table.layout.types[column] is CellType.DATE else CellType.NUMBER
    title = table.title(column)
    faults: dict[str, str] = {}
    for row, cell in zip(bad.tolist(), table.body.take(bad).column(column), strict=True):
        if cell not in faults:
            held = cell_type(cell)
            if not np.isnan(values[row]):
                fault = f"{quoted(cell)}, which is too large"
            elif held is CellType.GAP:
                fault = "missing"
            elif held is wanted:
                fault = f"{quoted(cell)}, which is not written like the rest"
            else:
                fault = f"{quoted(cell)}, which is not a {wanted.value}"
            faults[cell] = f"{title} is {fault}"
        yield row, faults[cell]


def later_tables(table: Table, x: int, y: int, usable: NDArray[np.bool_]) -> Reasons:
    """Everything from a different header that follows an empty line."""
    rows = table.body
    points = np.flatnonzero(usable)
    steps = np.diff(points)
    skips_rows_and_empty_lines = (steps > 1) & (np.diff(rows.lines[points]) > steps)
    for gap in np.flatnonzero(skips_rows_and_empty_lines).tolist():
        for row in range(points[gap] + 1, points[gap + 1]):
            cells = [rows.take([row]).column(column)[0].strip().casefold() for column in (x, y)]
            if cells == [table.names[column].casefold() for column in (x, y)]:
                break
            if all(cell_type(cell) is CellType.TEXT for cell in cells):
                reason = f"it belongs to another table, which starts on line {rows.lines[row]}"
                yield from ((later, reason) for later in range(row, len(rows)))
                return


def summary_rows(table: Table, usable: NDArray[np.bool_], label: int | None) -> Reasons:
    """Totals and statistics, which only a caption in the first two columns can tell."""
    for column, held in enumerate(table.layout.types[:2]):
        rows = np.flatnonzero(usable)
        if held is not CellType.TEXT:
            rows = rows[-_FOOTER_ROWS:]
        captions = table.body.take(rows).column(column)
        totals = {caption for caption in set(captions) if _TOTAL.fullmatch(caption.strip())}
        found = [i for i, caption in enumerate(captions) if caption in totals] if totals else []
        if len(found) > 1 and (column == label or len(found) > len(captions) / 2):
            found = []  # "total" is a category here
        if column != label:
            found += _closing_statistics(captions)
        for index in found:
            yield int(rows[index]), f"its caption is {quoted(captions[index])}"


def _closing_statistics(captions: list[str]) -> list[int]:
    """The last rows, if they name statistics. "Average" may be a grade, so it must be new."""
    found = []
    for index in range(len(captions) - 1, 1, -1):
        caption = captions[index].strip()
        is_statistic = _AVERAGE.fullmatch(caption) or _OTHER_STATISTIC.fullmatch(caption)
        if is_statistic and captions.index(captions[index]) == index:
            found.append(index)
        elif not _TOTAL.fullmatch(caption):
            break
    return found if len(found) != 1 or _AVERAGE.fullmatch(captions[found[0]].strip()) else []
