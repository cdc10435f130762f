"""Tables with a point in each column, as textbooks print x and y."""

import re
from dataclasses import replace

from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType, cell_type, is_comment
from explorer.files.tables.options import Ambiguous, ReadOptions
from explorer.files.tables.rows import Rows, Source

_MAX_ROWS = 12  # a longer table is upright unless the user says otherwise
_CELLS_SEEN = 50  # of each row: enough to tell numbers from words
_AFTER_NAME = re.compile(r" ?(?:=|<-|(?<!\d):|:(?!\d)) ?")  # as in "x: 1, 2, 3", but not in 12:30


def turned_upright(source: Source, rows: Rows, options: ReadOptions) -> Source | None:
    """The table with its rows and columns swapped, or None if its points are in rows."""
    is_upright = len(rows) > _MAX_ROWS or options.points_in == "rows" or options.header == "no"
    if source.declared or source.names or (is_upright and options.points_in != "columns"):
        return None
    block = [rows.row(index) for index in range(len(rows))]
    # Comments and ruled lines are no part of it, nor the edge that Markdown draws.
    block = [row for row in block if any(map(str.isalnum, "".join(row))) and not is_comment(row[0])]
    while block and all(len(row) > 1 and not row[0].strip() for row in block):
        block = [row[1:] for row in block]
    for row in block:
        if len(row) > 1 and _AFTER_NAME.fullmatch(row[1]):
            del row[1]
        row[:1] = list(filter(None, _AFTER_NAME.split(row[0], maxsplit=1))) or [""]
    widths = [len(row) for row in block if _holds_numbers(row)]
    block = [row for row in block if _holds_numbers(row) or _count(row) > max(widths or [0]) / 2]
    block = [row for row in block if len(row) in widths]
    if options.points_in is None and not _is_sideways(block, len(rows)):
        return None
    if len(set(widths)) > 1:
        raise InputError(f"The rows differ in length: {min(widths)} and {max(widths)} cells.")
    return replace(source, rows=lambda: map(list, zip(*block, strict=True)), ends_mid_line=False)


def _is_sideways(block: list[list[str]], row_count: int) -> bool:
    """Two or three long rows of numbers are x, y and a label. In doubt, the user is asked."""
    series = [row for row in block if _holds_numbers(row)]
    length = max(map(_count, series), default=0)
    has_header = block[:1] != series[:1]
    if all(cell_type(row[0]) is CellType.TEXT for row in series):
        is_wide = length > len(series) + 1 and not (has_header and (len(series) > 2 or length < 5))
    else:
        is_wide = row_count == len(series) <= 3 and length >= 2 * len(series)
    if len(series) < 2 or not is_wide:
        return False
    if has_header or len(series) > 3 or any(CellType.TEXT in _types(row) for row in series):
        raise Ambiguous("points_in", "Each row of the table could be a point, or each column.")
    return True


def _count(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _types(row: list[str]) -> list[CellType]:
    """What follows the row's caption, apart from gaps."""
    return [kind for kind in map(cell_type, row[1:_CELLS_SEEN]) if kind is not CellType.GAP]


def _holds_numbers(row: list[str]) -> bool:
    types = _types(row)
    return len(types) > 1 and types.count(CellType.TEXT) <= len(types) / 4
