"""Where the table is among a file's rows: its header, its first line and its columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.core.errors import InputError
from explorer.files.tables.cells import NUMERIC, CellType, as_name, cell_type, is_comment
from explorer.files.tables.dates import as_iso_date, is_date, is_season
from explorer.files.tables.rows import Rows, Source

_SAMPLE_CELLS = 6_000  # enough to tell the columns' types, and quick to classify one by one
_DATE_NAMES = ("date", "datetime", "datum", "fecha")


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one per column, and empty where the file gives none
    types: tuple[CellType, ...]
    first_line: int = 1
    hash_comments: bool = False  # False where # starts the data, as in #ff0000 or #12
    other_names: tuple[tuple[str, ...], ...] = ()  # rows of words next to the header
    lines_above: tuple[int, ...] = ()  # rows above the first line that look like data


class SampleRow:
    """A row with its cells classified. Its width does not count empty cells at the end."""

    def __init__(self, line: int, cells: list[str]) -> None:
        self.line = line
        self.cells = [cell.strip() for cell in cells]
        self.types = [cell_type(cell) for cell in cells]
        self.width = max((i for i, cell in enumerate(self.cells, 1) if cell), default=0)
        self.numbers = sum(held in NUMERIC for held in self.types)
        self.words = 0

    def compare(self, types: list[CellType]) -> None:
        """Count the numbers and the words that this row has in the numeric columns."""
        pairs = [pair for pair in zip(self.types, types, strict=False) if pair[1] in NUMERIC]
        self.numbers = sum(held is wanted for held, wanted in pairs)
        self.words = sum(held is CellType.TEXT for held, _ in pairs)


def find_layout(rows: Rows, source: Source, header_option: str | None) -> Layout:
    if source.declared:
        names, declared_types = zip(*source.declared, strict=True)
        return Layout(names, declared_types)
    # Where every row starts with something like #ff0000 or #12, a # marks no comment.
    hashed = (re.match(r"#\w", rows.row(index)[0]) for index in range(1, len(rows)))
    hash_comments = len(rows) < 2 or not all(hashed)
    sample, comments = _sample(rows, hash_comments=hash_comments)
    most = max((row.numbers for row in sample), default=0)
    if not most:
        raise InputError("The table holds no numbers." if sample else "The file holds no rows.")
    data = [row for row in sample if row.numbers >= min(2, most)]
    width = Counter(len(row.cells) for row in reversed(data)).most_common(1)[0][0]
    types = _column_types(data, max(len(row.cells) for row in data))
    for row in sample:
        row.compare(types)
    top = _first_data_row(sample)
    above = [row for row in sample if row.line < top.line]

    header = None
    if header_option != "no":
        candidates = above
        if source.delimiter == " ":  # any title splits into words
            candidates = [row for row in above if width - 1 <= len(row.cells) <= width]
        header = _find_header(candidates, [row for row in data if row.line >= top.line] or [top])
        header = header or _commented_header(comments, top, types, width)
    if header is None and header_option == "yes":
        header = top

    if header is None:
        first_line = next((r.line for r in above if r.numbers and not r.words), top.line)
        width = min(width, max(row.width for row in data))
        return Layout(("",) * width, tuple(types[:width]), first_line, hash_comments)
    data = [row for row in data if row.line > header.line]
    names = _column_names(header, data, width, source)
    beside = [row for row in above if abs(row.line - header.line) == 1 and row.words > 1]
    return Layout(
        names,
        tuple(_named_column_types(names, data)),
        first_line=header.line + 1,
        hash_comments=hash_comments,
        other_names=tuple(tuple(map(as_name, row.cells[: len(names)])) for row in beside),
        lines_above=tuple(r.line for r in above if r.line < header.line and r.numbers > 1),
    )


def _sample(rows: Rows, *, hash_comments: bool) -> tuple[list[SampleRow], list[SampleRow]]:
    """The first rows and some spread over the rest; and apart from them, the comments."""
    count = int(np.clip(_SAMPLE_CELLS // rows.widths.max(initial=1), 12, 100))
    start = next((i for i in range(len(rows)) if not is_comment(rows.row(i)[0])), 0)
    start = start if hash_comments else 0
    first = range(max(0, start - 5), min(start + count, len(rows)))
    spread = np.linspace(start, len(rows) - 1, min(count // 2, len(rows))).astype(int)
    sample = [SampleRow(int(rows.lines[i]), rows.row(i)) for i in sorted({*first, *spread})]
    comments = [row for row in sample if hash_comments and is_comment(row.cells[0])]
    return [row for row in sample if row.width and row not in comments], comments


def _column_types(data: list[SampleRow], width: int) -> list[CellType]:
    """What most of each column's cells hold, not counting gaps."""
    counts: list[Counter[CellType]] = [Counter() for _ in range(width)]
    for row in data:
        for column, held in zip(counts, row.types, strict=False):
            if held is not CellType.GAP:
                column[held] += 1
    order = (CellType.GAP, CellType.NUMBER, CellType.DATE, CellType.TEXT)  # the first wins a tie
    return [max(order, key=column.__getitem__) for column in counts]


def _named_column_types(names: tuple[str, ...], data: list[SampleRow]) -> list[CellType]:
    """Under "date", numbers such as 20240131 are dates. School years such as 2010-11 are text."""
    types = _column_types(data, len(names))
    for column, held in enumerate(types):
        cells = [row.cells[column] for row in data if row.types[column : column + 1] == [held]]
        if held is CellType.DATE and all(map(is_season, cells)):
            types[column] = CellType.TEXT
        elif cells and names[column].casefold() in _DATE_NAMES:
            types[column] = CellType.DATE if all(is_date(as_iso_date(c)) for c in cells) else held
    return types


def _first_data_row(sample: list[SampleRow]) -> SampleRow:
    """The first row with most of its numbers, past any block of settings such as "Range,0,5"."""
    most = max(row.numbers for row in sample)
    full = [row for row in sample if row.numbers >= min(most, max(2, 0.6 * most))]
    top = full[0]
    has_header = any(row.words >= most for row in sample if row.line < top.line)
    if top.types[0] is CellType.TEXT and not has_header:
        for before, row in pairwise(sample):
            later = [other for other in full if other.line > row.line]
            follows_gap = row.line > before.line + 1 > top.line
            if follows_gap and row.words >= most and len(later) > len(full) / 2:
                return later[0]
    return top


def _find_header(above: list[SampleRow], data: list[SampleRow]) -> SampleRow | None:
    """The fullest row of words over the numbers; of a pair, the upper one, as units come second."""
    width = max(row.width for row in data)

    def rank(row: SampleRow) -> tuple[int, bool, int]:
        is_second = any(r.line == row.line - 1 and r.words >= row.words for r in above)
        return min(sum(map(bool, row.cells)), width), not is_second, row.line

    def could_be_header(row: SampleRow) -> bool:
        mostly_words = row.words > row.numbers or (row.words > 0 and row.width >= width)
        return mostly_words and (row.words > 1 or row.width >= max(width - 1, min(width, 2)))

    best = max(filter(could_be_header, above), key=rank, default=None)
    top, *below = data
    is_complete = best is not None and best.width >= width - 1
    if below and not is_complete and (top.words or _is_numbered_header(top, below)):
        return top
    return best


def _is_numbered_header(row: SampleRow, below: list[SampleRow]) -> bool:
    """Rising years over numbers of another kind, or the ",0,1,2" that pandas writes."""
    if row.width > 2 and row.cells == ["", *map(str, range(row.width - 1))]:
        return True
    columns = [column for column, held in enumerate(row.types) if held is CellType.NUMBER]
    is_year = re.compile(r"(19|20)\d\d").fullmatch
    if len(columns) < 2 or not all(is_year(row.cells[column]) for column in columns):
        return False
    rising = all(0 < int(row.cells[b]) - int(row.cells[a]) <= 10 for a, b in pairwise(columns))
    return rising and not is_year("".join(below[0].cells[columns[0] :][:1]))


def _commented_header(
    comments: list[SampleRow], top: SampleRow, types: list[CellType], width: int
) -> SampleRow | None:
    """The last comment above the data with words in it, if it has a name for each column."""
    for comment in reversed(comments):
        if comment.line < top.line and re.search(r"\w", "".join(comment.cells)):
            first, *rest = comment.cells
            if not re.match(r"# ?of\b", first) and (first.strip("# ") or len(rest) >= width):
                first = first.lstrip("# ")
            row = SampleRow(comment.line, [first, *rest] if first else rest)
            row.compare(types)
            return row if len(row.cells) == width and row.words else None
    return None


def _column_names(
    header: SampleRow, data: list[SampleRow], width: int, source: Source
) -> tuple[str, ...]:
    if not data:
        raise InputError("The table holds no numbers below its header.")
    names = [as_name(cell) for cell in header.cells]
    usual = Counter(row.width for row in data).most_common(1)[0][0]
    if usual == len(names) + 1 and _have_row_names([row for row in data if row.width == usual]):
        return ("", *names)
    if usual > len(names):
        hint = " Numbers with commas in them need quotes." if source.delimiter == "," else ""
        raise InputError(
            f"The header on line {header.line} names {len(names)} columns, but the rows have "
            f"{usual}.{hint} To read the rows without it, use --header no."
        )
    used = max(header.width, *(min(row.width, width) for row in data))
    return tuple(names[:used])


def _have_row_names(data: list[SampleRow]) -> bool:
    """R leaves its column of row names, which are words or whole numbers, out of the header."""
    numbers = [row.cells[0] for row in data if row.types[0] is CellType.NUMBER]
    unique = len({row.cells[0] for row in data}) == len(data)
    return unique and (all(map(str.isdigit, numbers)) or len(numbers) < len(data) / 2)
