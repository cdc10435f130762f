"""Rows of text cells, stored flat so that a column can be taken without visiting each row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.files.tables.cells import CellType
from explorer.files.tables.options import UnreadableFile

MAX_CELLS = 6_000_000
MAX_COLUMNS = 16_384
BATCH_ROWS = 256  # few enough new lists that they never set the garbage collector off


@dataclass(frozen=True)
class Source:
    """What a format's reader gives. `rows` starts again at each call, and has a row per line."""

    rows: Callable[[], Iterator[list[str]]]
    delimiter: str | None = None  # None in a workbook, and a space in aligned text
    sheet: str | None = None
    declared: tuple[tuple[str, CellType], ...] = ()  # the columns, if the format states them
    libsvm: bool = False
    ends_mid_line: bool = False
    has_hashes: bool = True  # False spares the search for comments
    has_commas: bool = True  # in its cells; False spares the search for a decimal comma


@dataclass(frozen=True)
class Rows:
    """The rows that hold anything. `lines` numbers them as the file does, from 1."""

    cells: list[str]  # ends with an empty cell, which stands for every absent one
    starts: NDArray[np.intp]
    widths: NDArray[np.intp]
    lines: NDArray[np.intp]
    complete: bool  # False when reading stopped before the end

    @classmethod
    def read(cls, source: Source, max_rows: float, share: float = 1.0) -> "Rows":
        """Read until there are more than `max_rows`, keeping a seeded share of the rows."""
        cells: list[str] = []
        widths: list[int] = []
        kept = bytearray()
        random = np.random.default_rng(0)
        unread = source.rows()
        while len(widths) <= max_rows and (batch := list(islice(unread, BATCH_ROWS))):
            keep = bytes(map(any, batch))
            if share < 1:
                keep = (np.frombuffer(keep, bool) & (random.random(len(batch)) < share)).tobytes()
            kept += keep
            if 0 in keep:
                batch = list(compress(batch, keep))
            widths += map(len, batch)
            for row in batch:
                cells += row
            if len(cells) > MAX_CELLS:
                raise UnreadableFile(f"The table is past the limit of {MAX_CELLS:,} cells.")
        cells.append("")
        sizes = np.fromiter(widths, np.intp, len(widths))
        check_width(sizes.max(initial=0))
        lines = np.flatnonzero(np.frombuffer(kept, bool)) + 1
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

    def take(self, rows: Any) -> "Rows":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise UnreadableFile(f"The table is past the limit of {MAX_COLUMNS:,} columns.")
