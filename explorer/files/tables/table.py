"""A file read as far as its header and rows. Its cells stay text until a column is used."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import inf

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables.cells import NUMERIC, as_name, is_comment
from explorer.files.tables.layout import Layout, find_layout
from explorer.files.tables.options import Ambiguous, ReadOptions, UnreadableFile, quoted
from explorer.files.tables.rows import Rows, Source
from explorer.files.tables.sideways import turned_upright
from explorer.files.tables.text import decode, text_source

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ROWS_PER_POINT = 1.5  # leaves room for the rows that are left out
_TRIAL_BYTES = 100_000


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    rows: Rows
    layout: Layout
    options: ReadOptions
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.layout.names

    @property
    def numeric_columns(self) -> list[int]:
        return [column for column, held in enumerate(self.layout.types) if held in NUMERIC]

    @cached_property
    def body(self) -> Rows:
        """The rows of data, without comments. Of a very long table, a seeded sample of them."""
        rows = self.rows
        if not rows.complete:
            total = sum(map(any, self.source.rows()))
            rows = Rows.read(self.source, inf, share=_ROWS_PER_POINT * limits.POINTS / total)
        keep = rows.lines >= self.layout.first_line
        for line in self.layout.lines_above:
            keep |= rows.lines == line
        if self.layout.hash_comments and self.source.has_hashes:
            starts = enumerate(rows.column(0))
            keep[[index for index, cell in starts if "#" in cell and is_comment(cell)]] = False
        return rows.take(keep)

    def title(self, column: int) -> str:
        """What to call a column in a message."""
        return quoted(self.names[column]) if self.names[column] else f"column {column + 1}"

    def find(self, wanted: str | int) -> int:
        """A column's position. With a header of two rows, a name from either one will do."""
        if isinstance(wanted, int):
            return wanted
        try:
            return _find(wanted, self.names, "column")
        except InputError:
            for names in self.layout.other_names:
                with suppress(InputError):
                    return _find(wanted, names, "column")
            raise


def read_table(data: bytes, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """Read a workbook or text in any of the known formats, whatever the file is called."""
    if data.startswith(_WORKBOOK_STARTS):
        return _read_workbook(data, options)
    if options.sheet is not None:
        raise InputError("--sheet is for workbooks, and this file is not one.")
    return _table(text_source(decode(data, options.encoding), options.delimiter), options)


def can_be_read(data: bytes) -> bool:
    """Whether some option finds two columns of numbers at the start of the file."""
    trials = [ReadOptions(header="no")]
    if not data.startswith(_WORKBOOK_STARTS):
        trials += [ReadOptions(delimiter=mark) for mark in ",;\t |:"]
        trials += [ReadOptions(encoding=name) for name in ("latin-1", "utf-16")]
        if len(data) > _TRIAL_BYTES:  # whole lines, and an even number of bytes for UTF-16
            data = data[: data.rfind(b"\n", 0, _TRIAL_BYTES) // 2 * 2]
    for options in trials:
        with suppress(InputError):
            if len(read_table(data, options).numeric_columns) > 1:
                return True
    return False


def _table(source: Source, options: ReadOptions, sheets: tuple[str, ...] = ()) -> Table:
    rows = Rows.read(source, _ROWS_PER_POINT * limits.POINTS)
    if upright := turned_upright(source, rows, options):
        source = upright
        rows = Rows.read(source, inf)
    return Table(source, rows, find_layout(rows, source, options.header), options, sheets)


def _read_workbook(data: bytes, options: ReadOptions) -> Table:
    """The chosen sheet, else the first with two columns of numbers."""
    from explorer.files.tables.workbook import Workbook

    book = Workbook(data)
    names = book.visible or book.sheets
    if options.sheet is not None:
        names = (book.sheets[_find(options.sheet, book.sheets, "sheet")],)
    fallback = None
    refusal = InputError("The workbook has no sheets.")
    for name in names:
        try:
            table = _table(book.source(name), options, book.sheets)
        except (UnreadableFile, Ambiguous):
            raise
        except InputError as error:
            refusal = error
            continue
        if len(table.numeric_columns) > 1 and len(table.body) > 1:
            return table
        fallback = fallback or table
    if fallback is None:
        raise refusal
    return fallback


def _find(wanted: str, names: Sequence[str], noun: str) -> int:
    """The position of a name, ignoring case and spaces, or else of a number from 1."""
    for key in (as_name, lambda name: as_name(name).casefold().lstrip("# ")):
        found = [i for i, name in enumerate(names) if key(name) and key(name) == key(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            numbers = " or ".join(str(i + 1) for i in found[:5])
            raise InputError(f"{len(found)} {noun}s are named {quoted(wanted)}. Use {numbers}.")
    number = wanted.strip()
    if number.isdecimal() and len(number) < 20 and 1 <= int(number) <= len(names):
        return int(number) - 1
    known = "".join(f"{quoted(name)}, " for name in names[:20] if name)
    choices = f"{known}or a number" if known else "a number"
    raise InputError(f"There is no {noun} {quoted(wanted)}. Use {choices} from 1 to {len(names)}.")
