"""Where the table is among a file's rows: its header, its first line and its columns."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

import numpy as np

from explorer.core.errors import InputError
from explorer.files.tables import captions
from explorer.files.tables.cells import NUMERIC, CellType, Gaps, as_name, cell_type
from explorer.files.tables.dates import as_iso_date, is_date, is_season
from explorer.files.tables.numbers import is_fraction
from explorer.files.tables.options import ReadOptions
from explorer.files.tables.rows import Rows, Source

_SAMPLE_CELLS = 6_000  # enough to tell the columns' types, and quick to classify one by one
_FULL_SHARE = 0.6  # of its numbers, which a row of data with gaps has and a title does not
_DATE_NAMES = ("date", "datetime", "datum", "fecha")
_YEAR = re.compile(r"(19|20)\d\d")


class NoNumbers(InputError):
    """A file or a sheet with no table in it."""


@dataclass(frozen=True)
class Layout:
    names: tuple[str, ...]  # one per column, and empty where the file gives none
    types: tuple[CellType, ...]
    first_line: int = 1
    other_names: tuple[tuple[str, ...], ...] = ()  # rows of words next to the header
    lines_above: tuple[int, ...] = ()  # rows above the first line that look like data
    label: int | None = None  # the column that the file marks as the class


class _Row:
    """A row with its cells classified. Its width does not count empty cells at the end."""

    def __init__(self, line: int, cells: list[str], gaps: Gaps) -> None:
        self.line = int(line)
        self.cells = [cell.strip() for cell in cells]
        self.types = [cell_type(cell, gaps) for cell in cells]
        self.width = max((i for i, cell in enumerate(self.cells, 1) if cell), default=0)
        self.count_against(self.types)

    def count_against(self, column_types: Iterable[CellType]) -> None:
        """Count the numbers and the words that this row has in the numeric columns."""
        pairs = [pair for pair in zip(self.types, column_types, strict=False) if pair[1] in NUMERIC]
        self.numbers = sum(own is usual for own, usual in pairs)
        self.words = sum(own is CellType.TEXT for own, _ in pairs)


def find_layout(rows: Rows, comments: Rows, source: Source, options: ReadOptions) -> Layout:
    """The header is the fullest row of words above the first row of numbers."""
    if source.declared:
        names, types = zip(*source.declared, strict=True)
        return Layout(names, types)
    gaps = Gaps(options.missing)
    sample = _sample(rows, gaps)
    if not any(row.numbers for row in sample):
        raise NoNumbers("The table holds no numbers.")
    if source.names:
        names = tuple(map(as_name, source.names))
        return Layout(names, _column_types(sample, names))
    summary = [] if options.header == "no" else _summary_block(sample)
    sample = sample[len(summary) :]
    max_numbers = max(row.numbers for row in sample)
    data = [row for row in sample if row.numbers >= min(2, max_numbers)]
    width = mode(len(row.cells) for row in reversed(data))
    types = _column_types(data, ("",) * max(len(row.cells) for row in data))
    for row in sample:
        row.count_against(types)
    top = _first_data_row(sample)
    above = [row for row in sample if row.line < top.line]

    header = None
    if options.header != "no":
        candidates = above
        if source.delimiter == " ":  # any title splits into words
            candidates = [_without_lead_in(row, width, gaps) for row in above]
            candidates = [row for row in candidates if width - 1 <= len(row.cells) <= width]
        header = _find_header(candidates, top, [row for row in data if row.line > top.line])
        comments = comments.take(comments.lines < top.line)
        header = header or _commented_header(comments, types, width, gaps)
    if header is None and options.header != "yes":
        first_line = next((row.line for row in above if row.numbers and not row.words), top.line)
        width = min(width, max(row.width for row in data))
        return Layout(("",) * width, types[:width], first_line)
    header = header or top
    data = [row for row in data if row.line > header.line]
    names = _column_names(header, data, width)
    beside = [row for row in above if abs(row.line - header.line) == 1 and row.words > 1]
    other_names = tuple(tuple(row.cells[: len(names)]) for row in beside)
    lines_above = tuple(
        row.line for row in summary + above if row.line < header.line and row.numbers > 1
    )
    type_rows = _type_rows([row for row in above if row.line > header.line])
    first_line = (type_rows or [header])[-1].line + 1
    marked = [row.cells.index("class") for row in type_rows if "class" in row.cells[: len(names)]]
    label = marked[0] if marked else None
    return Layout(names, _column_types(data, names), first_line, other_names, lines_above, label)


def _summary_block(sample: list[_Row]) -> list[_Row]:
    """The rows of a report that stands above the table and its header, if it has numbers in it.

    Its numbers have captions. Either those name statistics, or the table is longer and has none.
    """
    numbered: list[_Row] = []
    for index, (row, next_row) in enumerate(pairwise(sample)):
        if row.numbers > 1 and row.types[0] is not CellType.TEXT:
            break
        if row.numbers:
            numbered.append(row)
        elif numbered and row.types.count(CellType.TEXT) > 1 and next_row.numbers > 1:
            statistics = sum(captions.is_statistic(other.cells[0]) for other in numbered)
            if not statistics and any(row.cells == earlier.cells for earlier in sample[:index]):
                break  # one table, which repeats its header
            plain = [other for other in sample[index:] if other.types[0] in NUMERIC]
            is_longer = len(plain) > sum(other.numbers > 1 for other in numbered)
            if statistics > len(numbered) / 2 or (is_longer and next_row is plain[0]):
                return sample[: sample.index(numbered[-1]) + 1]
    return []


def _without_lead_in(row: _Row, width: int, gaps: Gaps) -> _Row:
    """The header in a line such as "Data:  y  x"."""
    if len(row.cells) != width + 1 or not row.cells[0].endswith(":"):
        return row
    header = _Row(row.line, row.cells[1:], gaps)
    header.words = header.types.count(CellType.TEXT)
    return header


def _type_rows(below_header: list[_Row]) -> list[_Row]:
    """A row of column types such as "float,float,str", and any row of roles that follows it."""
    if not below_header or not captions.are_column_types(below_header[0].cells):
        return []
    roles = [row for row in below_header[1:2] if captions.are_column_roles(row.cells)]
    return [row for row in (below_header[0], *roles) if not row.numbers]


def _sample(rows: Rows, gaps: Gaps) -> list[_Row]:
    """The first rows, and half as many spread over the rest."""
    count = min(len(rows), np.clip(_SAMPLE_CELLS // rows.widths.max(initial=1), 12, 100))
    spread = np.linspace(0, len(rows) - 1, count // 2, dtype=int)
    sample = [_Row(rows.lines[i], rows.row(i), gaps) for i in sorted({*range(count), *spread})]
    return [row for row in sample if row.width]


def _column_types(data: list[_Row], names: tuple[str, ...]) -> tuple[CellType, ...]:
    """What most of each column's cells hold, not counting gaps. Numbers win a tie."""
    types = []
    for column, name in enumerate(names):
        cells: dict[CellType, list[str]] = {kind: [] for kind in (CellType.GAP, *CellType)}
        for row in data:
            if column < row.width and row.types[column] is not CellType.GAP:
                cells[row.types[column]].append(row.cells[column])
        kind, examples = max(cells.items(), key=lambda entry: len(entry[1]))
        if kind is CellType.DATE and all(map(is_season, examples)):
            kind = CellType.TEXT
        elif name.casefold() in (*_DATE_NAMES, "day") and any(map(is_fraction, examples)):
            kind = CellType.TEXT if all("/" in cell for cell in examples) else kind  # 1/5 is a day
        elif kind is CellType.NUMBER and name.casefold() in _DATE_NAMES:
            kind = CellType.DATE if all(is_date(as_iso_date(c)) for c in examples) else kind
        types.append(kind)
    return tuple(types)


def _first_data_row(sample: list[_Row]) -> _Row:
    """The first row with most of its numbers, past any block of settings such as "Range,0,5"."""
    max_numbers = max(row.numbers for row in sample)
    needed = min(max_numbers, max(2, _FULL_SHARE * max_numbers))
    full = [row for row in sample if row.numbers >= needed]
    header = next((row for row in sample if row.words >= max_numbers), sample[0])
    follows_empty_line = all(row.line != header.line - 1 for row in sample)
    below = [row for row in full if row.line > header.line > full[0].line]
    if full[0].types[0] is CellType.TEXT and follows_empty_line and len(below) > len(full) / 2:
        return below[0]
    return full[0]


def _find_header(above: list[_Row], top: _Row, below: list[_Row]) -> _Row | None:
    """The fullest row of words over the numbers. Of equals, the lowest that starts a header."""
    width = max(row.width for row in [top, *below])

    def rank(row: _Row) -> tuple[int, bool, int]:
        is_second = any(_is_second_line(row, upper) for upper in above)
        return min(sum(map(bool, row.cells)), width), not is_second, row.line

    def could_be_header(row: _Row) -> bool:
        mostly_words = row.words > row.numbers or (row.words > 0 and row.width >= width)
        return mostly_words and (row.words > 1 or row.width >= max(width - 1, min(width, 2)))

    best = max(filter(could_be_header, above), key=rank, default=None)
    is_complete = best is not None and best.width >= width - 1
    if below and not is_complete and (top.words or _is_numbered_header(top, below[0])):
        return top
    return best


def _is_second_line(row: _Row, upper: _Row) -> bool:
    """Whether a row goes on from the header just above it, and is no header under a title."""
    if upper.line != row.line - 1 or upper.words < row.words:
        return False
    cells = row.cells
    if captions.are_units(cells) or captions.are_column_types(cells):
        return True
    is_prose = any(" " in cell for cell in upper.cells) and not any(" " in cell for cell in cells)
    are_names = len(set(cells)) == len(cells)
    return not ((is_prose and are_names) or {"x", "y"} <= set(map(str.lower, cells)))


def _is_numbered_header(row: _Row, next_row: _Row) -> bool:
    """Rising years over numbers of another kind, or the ",0,1,2" that pandas writes."""
    if row.width > 2 and row.cells == ["", *map(str, range(row.width - 1))]:
        return True
    years = [c for c, kind in zip(row.cells, row.types, strict=True) if kind is CellType.NUMBER]
    if len(years) < 2 or not all(map(_YEAR.fullmatch, years)):
        return False
    under_first = "".join(next_row.cells[row.cells.index(years[0]) :][:1])
    are_rising = all(0 < later - earlier <= 10 for earlier, later in pairwise(map(int, years)))
    return are_rising and not _YEAR.fullmatch(under_first)


def _commented_header(
    comments: Rows, types: tuple[CellType, ...], width: int, gaps: Gaps
) -> _Row | None:
    """The last comment with words in it, if it has a name for each column."""
    for index in reversed(range(len(comments))):
        first, *rest = comments.row(index)
        if re.search(r"\w", first + "".join(rest)):
            first = re.sub(r"^\s*#++ *+(?!of\b|$)", "", first)  # "#" and "# of cats" are names
            cells = rest if len(rest) == width and not first.strip("# ") else [first, *rest]
            row = _Row(comments.lines[index], cells, gaps)
            row.count_against(types)
            return row if len(cells) == width and row.words else None
    return None


def _column_names(header: _Row, data: list[_Row], width: int) -> tuple[str, ...]:
    if not data:
        raise NoNumbers("The table holds no numbers below its header.")
    names = tuple(map(as_name, header.cells))
    usual_width = mode(row.width for row in data)
    if usual_width <= len(names):
        return names[: max(header.width, *(min(row.width, width) for row in data))]
    # R leaves its row names, which are different words or whole numbers, out of the header.
    starts = [row.cells[0] for row in data if row.width == usual_width]
    numbers = [cell for cell in starts if cell_type(cell) is CellType.NUMBER]
    are_row_names = all(map(str.isdigit, numbers)) or len(numbers) < len(starts) / 2
    if usual_width == len(names) + 1 and are_row_names and len(set(starts)) == len(starts):
        return ("", *names)
    raise InputError(
        f"The header on line {header.line} names {len(names)} columns, but the rows have "
        f"{usual_width}. Numbers with commas in them need quotes. "
        "To read the rows without the header, use --header no."
    )
