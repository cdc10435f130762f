"""Where the table is among a file's rows: its header, its first line and its columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.files.tables.cells import Kind, as_name, is_comment, kind
from explorer.files.tables.dates import is_date, spelled_out
from explorer.files.tables.grid import Grid, Source
from explorer.limits import InputError

_VALUES = (Kind.NUMBER, Kind.DATE)
_DATE_NAMES = ("date", "datetime", "datum", "fecha")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%$€£]|:?-+:?|°.?|[kmcµμn]?(m|g|s|l|hz|pa|w|j)[23²³]?(/\w+)?|units?|years?|days?|"
    r"min|sec|h|deg|lbs?|in|ft|usd|eur|ppm|mph|count|text|date",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one a column, and empty where the file gives none
    kinds: tuple[Kind, ...]
    header: tuple[str, ...]  # the header's cells as the file has them
    first_line: int
    hash_comments: bool  # False where # starts the data, as in #ff0000 or #12
    other_names: tuple[tuple[str, ...], ...] = ()  # rows of words next to the header


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]
    kinds: list[Kind]

    @classmethod
    def of(cls, line: int, cells: list[str]) -> "_Row":
        return cls(line, cells, [kind(cell) for cell in cells])

    @property
    def filled(self) -> int:
        """The width without the empty cells at the end."""
        return max((i + 1 for i, cell in enumerate(self.cells) if cell.strip()), default=0)

    def fitting(self, kinds: list[Kind]) -> int:
        """How many columns of numbers or dates have one in this row."""
        return sum(a is b and a in _VALUES for a, b in zip(self.kinds, kinds, strict=False))

    def words(self, kinds: list[Kind]) -> int:
        """How many columns of numbers or dates have text in this row."""
        return sum(a is Kind.TEXT and b in _VALUES for a, b in zip(self.kinds, kinds, strict=False))


def find_layout(grid: Grid, source: Source, header: str | None) -> Layout:
    rows, comments, hash_comments = _survey(grid)
    counts = [sum(k in _VALUES for k in row.kinds) for row in rows]
    if not any(counts):
        raise InputError("The table holds no numbers." if rows else "The file holds no rows.")
    data = [row for row, count in zip(rows, counts, strict=True) if count >= min(2, max(counts))]
    width = Counter(len(row.cells) for row in reversed(data)).most_common(1)[0][0]
    kinds = _kinds(data, max(len(row.cells) for row in data))
    if source.libsvm:
        return Layout(("",) * width, tuple(kinds), (), 1, False)
    top = _top(rows, kinds)
    above = [row for row in rows if row.line < top.line]
    below = [row for row in data if row.line > top.line]
    heading = None
    if header != "no":
        heading = _heading(above, top, below, kinds, width, source.delimiter == " ")
        commented = _commented_heading([c for c in comments if c.line < top.line], kinds, width)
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
    names = _names(heading, data, width, source)
    kinds = _kinds(data, len(names))
    for column, name in enumerate(names):
        if kinds[column] is Kind.NUMBER and name.casefold() in _DATE_NAMES:
            cells = [r.cells[column] for r in data if r.kinds[column : column + 1] == [Kind.NUMBER]]
            if all(is_date(spelled_out(cell)) for cell in cells):
                kinds[column] = Kind.DATE
    beside = [row for row in above if abs(row.line - heading.line) == 1 and row.words(kinds) > 1]
    others = tuple(tuple(map(as_name, r.cells)) for r in beside if len(r.cells) == len(names))
    return Layout(
        names, tuple(kinds), tuple(heading.cells), heading.line + 1, hash_comments, others
    )


def _survey(grid: Grid) -> tuple[list[_Row], list[_Row], bool]:
    """The first rows and some spread over the rest, the comments on top, and what # means."""
    count = int(np.clip(6_000 // grid.widths.max(initial=1), 12, 100))
    opening = next((i for i in range(len(grid)) if not is_comment(grid.row(i)[0])), len(grid))
    hash_comments = opening < len(grid) and (opening > 1 or not _hashes_are_data(grid, opening))
    opening = opening if hash_comments else 0
    spread = np.linspace(opening, len(grid) - 1, count // 2 if opening < len(grid) else 0)
    chosen = {*range(max(0, opening - 5), min(opening + count, len(grid))), *spread.astype(int)}
    rows = [_Row.of(int(grid.lines[i]), grid.row(i)) for i in sorted(chosen)]
    comments = [row for row in rows if hash_comments and is_comment(row.cells[0])]
    skipped = {row.line for row in comments}
    return [row for row in rows if row.filled and row.line not in skipped], comments, hash_comments


def _hashes_are_data(grid: Grid, opening: int) -> bool:
    below = grid.take(slice(opening + 1, 200)).column(0)
    return bool(below) and all(re.match(r"#\w", cell) for cell in below)


def _kinds(data: list[_Row], width: int) -> list[Kind]:
    tallies: list[Counter[Kind]] = [Counter() for _ in range(width)]
    for row in data:
        for tally, found in zip(tallies, row.kinds, strict=False):
            tally[found] += found is not Kind.GAP
    order = (Kind.GAP, Kind.NUMBER, Kind.DATE, Kind.TEXT)  # the first wins a tie
    return [max(order, key=tally.__getitem__) for tally in tallies]


def _top(rows: list[_Row], kinds: list[Kind]) -> _Row:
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


def _heading(
    above: list[_Row], top: _Row, below: list[_Row], kinds: list[Kind], width: int, aligned: bool
) -> _Row | None:
    """The fullest row of words over the numbers; of equals, the lowest that is not units."""
    usual = max(row.filled for row in (top, *below))

    def merit(row: _Row) -> tuple[int, int, int]:
        cells = [cell.strip() for cell in row.cells if cell.strip()]
        units = sum(bool(_UNIT.fullmatch(cell)) for cell in cells) > len(cells) / 2
        under_names = any(o.line < row.line and o.words(kinds) >= row.words(kinds) for o in above)
        return (0 if units and under_names else min(len(cells), usual)), row.words(kinds), row.line

    candidates = [
        row
        for row in above
        if row.words(kinds) > row.fitting(kinds) or (row.words(kinds) and row.filled >= usual)
        if row.filled > 1 or usual == 1
        if not aligned or width - 1 <= len(row.cells) <= width
        if row.filled >= usual - 1 or row.words(kinds) > 1
    ]
    best = max(candidates, key=merit, default=None)
    complete = best is not None and best.filled >= usual - 1
    if below and not complete and (top.words(kinds) or _counts_up(top, below, kinds)):
        return top
    return best


def _counts_up(row: _Row, below: list[_Row], kinds: list[Kind]) -> bool:
    """Whether a row of numbers names the columns: years, or the 0, 1, 2 that pandas writes."""

    def steps(row: _Row) -> list[int]:
        cells = [c.strip() for c, k in zip(row.cells, kinds, strict=False) if k is Kind.NUMBER]
        cells = cells[1:] if cells and not cells[0] else cells
        return [int(c) for c in cells] if all(re.fullmatch(r"\d{1,4}", c) for c in cells) else []

    def are_years(numbers: list[int]) -> bool:
        return len(numbers) > 1 and all(1900 <= number <= 2100 for number in numbers)

    numbers, others = steps(row), [steps(other) for other in below if other.cells != row.cells]
    if are_years(numbers):
        rising = all(0 < b - a <= 10 for a, b in pairwise(numbers))
        return rising and not any(map(are_years, others))
    if len(numbers) < 2 or numbers != list(range(len(numbers))):
        return False
    return not row.cells[0].strip() or (len(numbers) > 2 and len(below) > 2 and not any(others))


def _commented_heading(comments: list[_Row], kinds: list[Kind], width: int) -> _Row | None:
    """The last comment with words in it, if it has a name for each column."""
    for comment in reversed(comments):
        first, *rest = comment.cells
        if not re.search(r"\w", "".join(comment.cells)):
            continue
        if not re.match(r"\s*# ?of\b", first) and (first.strip("# ") or len(rest) >= width):
            first = first.lstrip("# ")
        row = _Row.of(comment.line, [first, *rest] if first else rest)
        return row if len(row.cells) == width and row.words(kinds) else None
    return None


def _names(heading: _Row, data: list[_Row], width: int, source: Source) -> tuple[str, ...]:
    names = [as_name(cell) for cell in heading.cells]
    usual = Counter(row.filled for row in data).most_common(1)[0][0]
    if usual == len(names) + 1 and _are_row_names([row for row in data if row.filled == usual]):
        return ("", *names)
    if usual > len(names):
        hint = " Numbers with commas in them need quotes." if source.delimiter == "," else ""
        raise InputError(
            f"The header on line {heading.line} names {len(names)} columns, but the rows have "
            f"{usual}.{hint} To read the rows without it, use --header no."
        )
    used = max(heading.filled, *(min(row.filled, width) for row in data))
    return tuple(names[:used])


def _are_row_names(data: list[_Row]) -> bool:
    """R leaves the column of row names out of the header."""
    cells = [row.cells[0].strip() for row in data]
    numbers = [row for row in data if row.kinds[0] is Kind.NUMBER]
    whole = all(row.cells[0].strip().isdigit() for row in numbers)
    return len(set(cells)) == len(cells) and (whole or len(numbers) < len(data) / 2)
