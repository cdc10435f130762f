"""Tables with a point in each column, as textbooks print x and y."""

from dataclasses import replace

from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType, cell_type, is_comment
from explorer.files.tables.options import Ambiguous, ReadOptions
from explorer.files.tables.rows import Rows, Source

_MAX_ROWS = 12  # a longer table is upright unless the user says otherwise
_CELLS_SEEN = 50  # of each row


def turned_upright(source: Source, rows: Rows, options: ReadOptions) -> Source | None:
    """The table with its rows and columns swapped, or None if its points are in rows."""
    told = options.points_in == "columns"
    unlikely = len(rows) > _MAX_ROWS or options.points_in == "rows" or options.header == "no"
    if source.declared or (unlikely and not told):
        return None
    block = [rows.row(index) for index in range(len(rows))]
    # Comments and ruled lines are no part of it, nor the edge that Markdown draws.
    block = [row for row in block if any(map(str.isalnum, "".join(row))) and not is_comment(row[0])]
    while block and all(len(row) > 1 and not row[0].strip() for row in block):
        block = [row[1:] for row in block]
    widths = [len(row) for row in block if _holds_numbers(row)]
    block = [row for row in block if _holds_numbers(row) or _count(row) > max(widths or [0]) / 2]
    block = [row for row in block if len(row) in widths]
    if not told and not _is_sideways(block, len(rows)):
        return None
    if len(set(widths)) > 1:
        raise InputError(f"The rows differ in length: {min(widths)} and {max(widths)} cells.")
    return replace(source, rows=lambda: map(list, zip(*block, strict=True)), ends_mid_line=False)


def _is_sideways(block: list[list[str]], row_count: int) -> bool:
    """Two or three long rows of numbers are x, y and a label. In doubt, the user is asked."""
    series = [row for row in block if _holds_numbers(row)]
    if len(series) < 2:
        return False
    length = max(map(_count, series))
    if any(cell_type(row[0]) is not CellType.TEXT for row in series):
        return row_count == len(series) <= 3 and length >= 2 * len(series)
    has_header = block[0] is not series[0]
    if length <= len(series) + 1 or (has_header and (len(series) > 2 or length < 5)):
        return False
    if has_header or len(series) > 3:
        raise Ambiguous("points_in", "Each row of the table could be a point, or each column.")
    return True


def _count(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _holds_numbers(row: list[str]) -> bool:
    """Whether numbers or dates follow the row's caption, and no words."""
    types = [cell_type(cell) for cell in row[1:_CELLS_SEEN]]
    return CellType.TEXT not in types and len(types) - types.count(CellType.GAP) > 1
