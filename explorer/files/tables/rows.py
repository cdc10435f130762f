"""Rows of text cells, stored flat so that a column can be taken without visiting each row."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol, Self

import numpy as np
from numpy.typing import NDArray

from explorer.core import progress
from explorer.files.tables.cells import CellType, is_comment
from explorer.files.tables.options import PastLimit

MAX_CELLS = 6_000_000
MAX_COLUMNS = 16_384
SAMPLE_CHARACTERS = 20_000  # of a text file, which decide its format
ELLIPSIS = "..."  # a printout's cell in place of those that it skips
BATCH_ROWS = 256  # few enough new lists that they never set the garbage collector off


@dataclass(frozen=True)
class Source:
    """What a format's reader gives. `rows` starts again at each call, and has a row per line."""

    rows: Callable[[], Iterator[list[str]]]
    delimiter: str | None = ","  # None in a workbook, and a space in aligned text
    sheet: str | None = None
    declared: tuple[tuple[str, CellType], ...] = ()  # the columns, if the format states them
    names: tuple[str, ...] = ()  # the columns, if it states only their names
    decimal: str | None = None  # the decimal mark, if the format fixes it
    libsvm: bool = False
    is_printout: bool = False
    ends_mid_line: bool = False
    marks: Container[str] = "#,"  # those that its cells may hold; the others need no search


class Book(Protocol):
    """A file of several tables, each of which is called a sheet."""

    sheets: tuple[str, ...]
    visible: tuple[str, ...]  # those to try, in order, if the user names none

    def source(self, name: str) -> Source: ...


@dataclass(frozen=True)
class Rows:
    """The rows that hold anything. `lines` numbers them as the file does, from 1."""

    cells: list[str]  # ends with an empty cell, which stands for every absent one
    starts: NDArray[np.intp]
    widths: NDArray[np.intp]
    lines: NDArray[np.intp]
    complete: bool  # False when reading stopped before the end

    @classmethod
    def read(cls, rows: Iterator[list[str]], max_rows: float = np.inf) -> Self:
        """Read to the end, or until there are more than `max_rows`."""
        cells: list[str] = []
        widths: list[int] = []
        is_filled = bytearray()
        while len(widths) <= max_rows and (batch := list(islice(rows, BATCH_ROWS))):
            is_filled += bytes(map(any, batch))
            if 0 in is_filled[-len(batch) :]:
                batch = list(filter(any, batch))
            widths += map(len, batch)
            for row in batch:
                cells += row
            check_cells(len(cells))
            progress.report(f"{len(widths):,} rows")
        cells.append("")
        sizes = np.fromiter(widths, np.intp, len(widths))
        check_width(sizes.max(initial=0))
        lines = np.flatnonzero(np.frombuffer(is_filled, bool)) + 1
        return cls(cells, np.cumsum(sizes) - sizes, sizes, lines, complete=len(sizes) <= max_rows)

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> list[str]:
        return self.cells[self.starts[index] : self.starts[index] + self.widths[index]]

    def column(self, index: int) -> list[str]:
        positions = np.where(self.widths > index, self.starts + index, -1)
        steps = np.diff(positions)
        if steps.size and positions[0] >= 0 and 0 < steps.min() == steps.max():
            return self.cells[positions[0] : positions[-1] + 1 : steps[0]]
        return [self.cells[position] for position in positions.tolist()]

    def take(self, rows: slice | NDArray[np.intp | np.bool_]) -> Self:
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def split_comments(self, source: Source) -> tuple[Self, Self]:
        """The other rows, and the comments. A # that starts every row is data, as in #ff0000."""
        starts = self.column(0) if "#" in source.marks and not source.names else []
        if all(re.match(r"#\w", cell) for cell in starts[1:]):
            return self, self.take(slice(0))
        mask = np.array(["#" in cell and is_comment(cell) for cell in starts])
        return self.take(~mask), self.take(mask)


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise PastLimit(f"The table is past the limit of {MAX_CELLS:,} cells.")


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PastLimit(f"The table is past the limit of {MAX_COLUMNS:,} columns.")
