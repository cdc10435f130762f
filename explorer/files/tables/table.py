"""A file read as far as its header and rows. Its cells stay text until a column is used."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from explorer import limits
from explorer.files.tables.cells import Kind, as_name, is_comment, kind
from explorer.files.tables.grid import Grid, Source
from explorer.files.tables.layout import Layout, find_layout
from explorer.files.tables.libsvm import libsvm_source
from explorer.files.tables.options import Hopeless, ReadOptions, quoted
from explorer.files.tables.text import decode, text_source
from explorer.files.tables.workbook import Workbook, is_workbook
from explorer.limits import InputError


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    grid: Grid
    layout: Layout
    options: ReadOptions
    sheets: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.layout.names

    @property
    def numeric_columns(self) -> list[int]:
        return [i for i, held in enumerate(self.layout.kinds) if held in (Kind.NUMBER, Kind.DATE)]

    @cached_property
    def body(self) -> Grid:
        """The rows below the header, without comments. Of a very long table, only the first."""
        return self._body_of(self.grid)

    @cached_property
    def thinned_body(self) -> Grid:
        """As many rows as `body`, but drawn with a seed from the whole file."""
        if self.grid.whole:
            return self.body
        total = sum(sum(map(any, batch)) for batch in self.source.batches())
        return self._body_of(Grid.read(self.source.batches(), inf, _most_rows() / total))

    def _body_of(self, grid: Grid) -> Grid:
        rows = grid.take(slice(np.searchsorted(grid.lines, self.layout.first_line), None))
        if self.layout.hash_comments and self.source.has_hashes:
            starts = enumerate(rows.column(0))
            comments = [row for row, cell in starts if "#" in cell and is_comment(cell)]
            return rows.take(np.delete(np.arange(len(rows)), comments))
        return rows

    def title(self, column: int) -> str:
        """What to call a column in a message."""
        return quoted(self.names[column]) if self.names[column] else f"column {column + 1}"

    def find(self, wanted: str) -> int:
        """By name or number. With a header of two rows, a name from the other one does too."""
        try:
            return _find(wanted, self.names, "column")
        except InputError:
            for names in self.layout.other_names:
                with suppress(InputError):
                    return _find(wanted, names[: len(self.names)], "column")
            raise

    def reference(self, column: int) -> str:
        """Text that `find` takes for this column, even where other columns are named by numbers."""
        number = str(column + 1)
        while number in self.names:
            number = "0" + number
        return number


def read_table(data: bytes, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008
    """Read a workbook, a LIBSVM file, or delimited or aligned text, whatever the file is called."""
    if is_workbook(data):
        return _read_workbook(Workbook(data), options)
    if options.sheet is not None:
        raise InputError("--sheet is for workbooks, and this file is not one.")
    if not data or not (text := decode(data, options.encoding)) or text.isspace():
        raise InputError("The file is empty.")
    sparse = libsvm_source(text) if options.delimiter is None else None
    return _table(sparse or text_source(text, options.delimiter), options)


def check_readable(data: bytes) -> Table | InputError:
    """What `read_table` gives or raises with no options. Raises only if no option would help."""
    first: Table | InputError
    try:
        first = read_table(data)
    except InputError as error:
        first = error
    if isinstance(first, Table) and len(first.numeric_columns) > 1:
        return first
    rescues = [ReadOptions(header="no")]
    if not is_workbook(data):
        rescues += [ReadOptions(delimiter=mark) for mark in ",;\t |:"]
        rescues += [ReadOptions(encoding=name) for name in ("latin-1", "utf-16")]
        data = data[: data.rfind(b"\n", 0, 100_000) // 2 * 2] if len(data) > 100_000 else data
    for options in () if isinstance(first, Hopeless) else rescues:
        with suppress(InputError):
            if len(read_table(data, options).numeric_columns) > 1:
                return first
    if isinstance(first, Table):
        raise InputError("Points need two columns of numbers, and the table has only one.")
    raise first


def _most_rows() -> int:
    """Enough rows for the most points, with room for those that are left out."""
    return limits.POINTS * 3 // 2


def _table(source: Source, options: ReadOptions, sheets: tuple[str, ...] = ()) -> Table:
    grid = Grid.read(source.batches(), _most_rows())
    if options.header != "no" and _lies_on_its_side(grid):
        turned = [list(pair) for pair in zip(grid.row(0), grid.row(1), strict=True)]
        source = replace(source, batches=lambda: iter([turned]))
        grid = Grid.read(source.batches(), inf)
    return Table(source, grid, find_layout(grid, source, options.header), options, sheets)


def _lies_on_its_side(grid: Grid) -> bool:
    """Two rows, each a name and then numbers, as textbooks print x and y."""
    return (
        len(grid) == 2
        and grid.widths[0] == grid.widths[1] > 3
        and all(kind(cell) is Kind.TEXT for cell in grid.column(0))
        and all(kind(cell) is Kind.NUMBER for row in (0, 1) for cell in grid.row(row)[1:])
    )


def _read_workbook(book: Workbook, options: ReadOptions) -> Table:
    """The chosen sheet, else the first with two columns of numbers."""
    if options.sheet is not None:
        name = book.sheets[_find(options.sheet, book.sheets, "sheet")]
        return _table(book.source(name), options, book.sheets)
    poor: Table | None = None
    refusal = InputError("The workbook has no sheets.")
    for name in book.visible or book.sheets:
        source = book.source(name)
        try:
            table = _table(source, options, book.sheets)
        except InputError as error:
            refusal = error
            continue
        if len(table.numeric_columns) > 1 and len(table.body) > 1:
            return table
        poor = poor or table
    if poor is None:
        raise refusal
    return poor


def _find(wanted: str, names: Sequence[str], noun: str) -> int:
    """The position of a name, ignoring case and spaces, or else of a number from 1."""
    for key in (as_name, lambda name: as_name(name).casefold().lstrip("# ")):
        found = [i for i, name in enumerate(names) if key(name) and key(name) == key(wanted)]
        if len(found) == 1:
            return found[0]
        if found:
            numbers = " or ".join(str(i + 1) for i in found[:5])
            raise InputError(
                f"{len(found)} {noun}s are named {quoted(wanted)}. Use a number: {numbers}."
            )
    number = wanted.strip()
    if number.isdecimal() and len(number) < 20 and 1 <= int(number) <= len(names):
        return int(number) - 1
    known = ", ".join(quoted(name) for name in names[:20] if name) + ", …" * (len(names) > 20)
    choices = f"{known}, or a number" if any(names) else "a number"
    raise InputError(f"There is no {noun} {quoted(wanted)}. Use {choices} from 1 to {len(names)}.")
