"""A file read as far as its header and rows. Its cells stay text until a column is used."""

import random
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables.cells import NUMERIC, as_name
from explorer.files.tables.layout import Layout, NoNumbers, find_layout
from explorer.files.tables.options import ReadOptions, UnreadableFile, quoted
from explorer.files.tables.rows import SAMPLE_CHARACTERS, Rows, Source
from explorer.files.tables.sideways import turned_upright
from explorer.files.tables.text import decode, text_source

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_PER_POINT = 1.5  # leaves room for the rows that are left out
_TWO_NUMBERS = re.compile(rb"\d[^\r\n]{0,200}?[,;\t |:][^\r\n]{0,200}?\d")


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    rows: Rows  # without comments
    layout: Layout
    options: ReadOptions
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.layout.names

    @property
    def numeric_columns(self) -> list[int]:
        return [column for column, kind in enumerate(self.layout.types) if kind in NUMERIC]

    @cached_property
    def body(self) -> Rows:
        """The rows of data. Of a very long table, a seeded sample of them."""
        rows = self.rows
        if not rows.complete:
            share = _ROWS_PER_POINT * limits.POINTS / sum(map(any, self.source.rows()))
            uniform = random.Random(0).random
            sample = (row if uniform() < share else [] for row in self.source.rows())
            rows, _ = Rows.read(sample).split_comments(self.source)
        is_below_header = rows.lines >= self.layout.first_line
        return rows.take(is_below_header | np.isin(rows.lines, self.layout.lines_above))

    def title(self, column: int) -> str:
        """What to call a column in a message."""
        return quoted(self.names[column]) if self.names[column] else f"column {column + 1}"

    def find(self, wanted: str | int | None) -> int | None:
        """A column's position. With a header of two rows, a name from either one will do."""
        if isinstance(wanted, str):
            return _find(wanted, "column", self.names, *self.layout.other_names)
        return wanted


def read_table(data: bytes, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """Read a workbook or text in any of the known formats, whatever the file is called."""
    if data.startswith(_WORKBOOK_STARTS):
        return _read_workbook(data, options)
    if options.sheet is not None:
        raise InputError("--sheet is for workbooks, and this file is not one.")
    return _table(text_source(decode(data, options.encoding), options.delimiter), options)


def can_be_read(data: bytes) -> bool:
    """Whether other options are worth trying: in a workbook, or if a line has two numbers."""
    start = data[:SAMPLE_CHARACTERS]
    is_text = not re.search(rb"[\x01-\x08]", start)
    return data.startswith(_WORKBOOK_STARTS) or (is_text and bool(_TWO_NUMBERS.search(start)))


def _table(source: Source, options: ReadOptions, sheets: tuple[str, ...] = ()) -> Table:
    rows = Rows.read(source.rows(), _ROWS_PER_POINT * limits.POINTS)
    if upright := turned_upright(source, rows, options):
        source = upright
        rows = Rows.read(source.rows())
    rows, comments = rows.split_comments(source)
    return Table(source, rows, find_layout(rows, comments, source, options.header), options, sheets)


def _read_workbook(data: bytes, options: ReadOptions) -> Table:
    """The chosen sheet, else the first with two columns of numbers, else the first with any."""
    from explorer.files.tables.workbook import Workbook

    book = Workbook(data)
    if options.sheet is not None:
        name = book.sheets[_find(options.sheet, "sheet", book.sheets)]
        return _table(book.source(name), options, book.sheets)
    tables = []
    for name in book.visible or book.sheets:
        with suppress(NoNumbers):
            tables.append(_table(book.source(name), options, book.sheets))
            if len(tables[-1].numeric_columns) > 1 and len(tables[-1].body) > 1:
                return tables[-1]
    if not tables:
        raise UnreadableFile("The workbook holds no numbers.")
    return tables[0]


def _find(wanted: str, noun: str, names: Sequence[str], *other_names: Sequence[str]) -> int:
    """The position of a name, ignoring case and spaces, or else of a number from 1."""
    numbers = [str(number) for number in range(1, len(names) + 1)]
    for choices in (names, numbers, *other_names):
        for key in (as_name, lambda name: as_name(name).casefold().lstrip("# ")):
            matches = [i for i, name in enumerate(choices) if key(name) == key(wanted) != ""]
            if len(matches) > 1:
                fix = " or ".join(numbers[i] for i in matches[:5])
                raise InputError(f"{len(matches)} {noun}s are named {quoted(wanted)}. Use {fix}.")
            if matches:
                return matches[0]
    known = "".join(f"{quoted(name)}, " for name in names[:20] if name)
    fix = f"{known}or a number" if known else "a number"
    raise InputError(f"There is no {noun} {quoted(wanted)}. Use {fix} from 1 to {len(names)}.")
