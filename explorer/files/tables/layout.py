"""Where the table is among a file's rows: its header, its first line and its columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.files.tables.cells import Kind, as_name, is_comment
from explorer.files.tables.dates import is_date, is_season, spelled_out
from explorer.files.tables.grid import Grid, Source
from explorer.files.tables.header import (
    VALUES,
    Row,
    column_names,
    commented_heading,
    find_heading,
    with_units_joined,
)
from explorer.limits import InputError

_DATE_NAMES = ("date", "datetime", "datum", "fecha")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one a column, and empty where the file gives none
    kinds: tuple[Kind, ...]
    header: tuple[str, ...]  # the header's cells as the file has them
    first_line: int
    hash_comments: bool  # False where # starts the data, as in #ff0000 or #12
    other_names: tuple[tuple[str, ...], ...] = ()  # rows of words next to the header


def find_layout(grid: Grid, source: Source, header: str | None) -> Layout:
    rows, comments, hash_comments = _survey(grid)
    counts = [sum(k in VALUES for k in row.kinds) for row in rows]
    if not any(counts):
        raise InputError("The table holds no numbers." if rows else "The file holds no rows.")
    data = [row for row, count in zip(rows, counts, strict=True) if count >= min(2, max(counts))]
    width = Counter(len(row.cells) for row in reversed(data)).most_common(1)[0][0]
    kinds = _kinds(data, max(len(row.cells) for row in data))
    if source.libsvm:
        return Layout(("",) * width, tuple(kinds), (), 1, False)
    top = _top(rows, kinds)
    above = [row for row in rows if row.line < top.line]
    if source.delimiter == " ":
        above = [row if len(row.cells) <= width else with_units_joined(row) for row in above]
    below = [row for row in data if row.line > top.line]
    heading = None
    if header != "no":
        heading = find_heading(above, top, below, kinds, width, source.delimiter == " ")
        commented = commented_heading([c for c in comments if c.line < top.line], kinds, width)
        heading = commented if heading is None else heading
        if heading is None and header == "yes":
            heading = top
    if heading is None:
        first = next(row for row in rows if row.fitting(kinds) or row is top)
        if first.words(kinds) and first is not top:  # "Rows, 12" above the table
            first = top
        width = min(width, max(row.filled for row in data))
        return Layout(("",) * width, tuple(kinds[:width]), (), first.line, hash_comments)
    data = [row for row in data if row.line > heading.line]
    if not data:
        raise InputError("The table holds no numbers below its header.")
    names = column_names(heading, data, width, source)
    kinds = [
        _kind_under_name(name, found, [row for row in data if len(row.cells) > column], column)
        for column, (name, found) in enumerate(zip(names, _kinds(data, len(names)), strict=True))
    ]
    beside = [row for row in above if abs(row.line - heading.line) == 1 and row.words(kinds) > 1]
    others = tuple(tuple(map(as_name, r.cells)) for r in beside if len(r.cells) == len(names))
    return Layout(
        names, tuple(kinds), tuple(heading.cells), heading.line + 1, hash_comments, others
    )


def _survey(grid: Grid) -> tuple[list[Row], list[Row], bool]:
    """The first rows and some spread over the rest, the comments on top, and what # means."""
    count = int(np.clip(6_000 // grid.widths.max(initial=1), 12, 100))
    opening = next((i for i in range(len(grid)) if not is_comment(grid.row(i)[0])), len(grid))
    hash_comments = opening < len(grid) and (opening > 1 or not _hashes_are_data(grid, opening))
    opening = opening if hash_comments else 0
    spread = np.linspace(opening, len(grid) - 1, count // 2 if opening < len(grid) else 0)
    chosen = {*range(max(0, opening - 5), min(opening + count, len(grid))), *spread.astype(int)}
    rows = [Row.of(int(grid.lines[i]), grid.row(i)) for i in sorted(chosen)]
    comments = [row for row in rows if hash_comments and is_comment(row.cells[0])]
    skipped = {row.line for row in comments}
    return [row for row in rows if row.filled and row.line not in skipped], comments, hash_comments


def _hashes_are_data(grid: Grid, opening: int) -> bool:
    below = grid.take(slice(opening + 1, 200)).column(0)
    return bool(below) and all(re.match(r"#\w", cell) for cell in below)


def _kinds(data: list[Row], width: int) -> list[Kind]:
    tallies: list[Counter[Kind]] = [Counter() for _ in range(width)]
    for row in data:
        for tally, found in zip(tallies, row.kinds, strict=False):
            tally[found] += found is not Kind.GAP
    order = (Kind.GAP, Kind.NUMBER, Kind.DATE, Kind.TEXT)  # the first wins a tie
    return [max(order, key=tally.__getitem__) for tally in tallies]


def _kind_under_name(name: str, found: Kind, data: list[Row], column: int) -> Kind:
    """Some columns are not what their cells are one by one."""
    cells = {row.cells[column].strip() for row in data if row.kinds[column] is found}
    if found is Kind.NUMBER and name.casefold() in _DATE_NAMES:
        return Kind.DATE if all(is_date(spelled_out(cell)) for cell in cells) else found
    if found is Kind.DATE and all(map(is_season, cells)):
        return Kind.TEXT
    return found


def _top(rows: list[Row], kinds: list[Kind]) -> Row:
    """The first row with most of its numbers, past any block of settings such as "Range,0,5"."""
    most = max(row.fitting(kinds) for row in rows)
    full = [row for row in rows if row.fitting(kinds) >= min(most, max(2, 0.6 * most))]
    top = full[0]
    if top.kinds[0] is Kind.TEXT and not any(
        r.words(kinds) >= most for r in rows if r.line < top.line
    ):
        for before, row in pairwise(rows[:30]):
            later = [other for other in full if other.line > row.line]
            apart = row.line > before.line + 1 > top.line
            if apart and row.words(kinds) >= most and 2 * len(later) > len(full):
                return later[0]
    return top
