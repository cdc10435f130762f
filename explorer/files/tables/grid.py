"""Rows of text cells, stored flat so that a column can be taken without visiting each row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import compress, islice
from operator import iadd
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.files.tables.options import Hopeless

MOST_CELLS = 6_000_000
MOST_COLUMNS = 16_384

Rows = list[list[str]]


class Exact(str):
    """A number that the file stores as a number: its decimal mark is a point, beyond doubt."""

    __slots__ = ()


@dataclass(frozen=True)
class Source:
    """A file's rows, empty ones included, which can be gone through more than once."""

    batches: Callable[[], Iterator[Rows]]
    delimiter: str | None = None  # None in a workbook, and a space in aligned text
    sheet: str | None = None
    libsvm: bool = False
    ends_mid_line: bool = False
    has_hashes: bool = True  # False spares the search for comments
    has_commas: bool = True  # in its cells; False spares the search for a decimal comma


@dataclass(frozen=True)
class Grid:
    """The rows that hold anything. `lines` numbers them as the file does, from 1."""

    cells: list[str]  # ends with an empty cell, which stands for every absent one
    starts: NDArray[np.intp]
    widths: NDArray[np.intp]
    lines: NDArray[np.intp]
    whole: bool  # False when reading stopped before the end

    @classmethod
    def read(cls, batches: Iterator[Rows], most_rows: float, share: float = 1.0) -> "Grid":
        """Read until there are more than `most_rows`, keeping a seeded share of the rows."""
        cells: list[str] = []
        widths: list[int] = []
        kept = bytearray()
        random = np.random.default_rng(0)
        for batch in batches:
            keep = bytes(map(any, batch))
            if share < 1:
                keep = (np.frombuffer(keep, bool) & (random.random(len(batch)) < share)).tobytes()
            kept += keep
            rows = list(compress(batch, keep)) if 0 in keep else batch
            widths += map(len, rows)
            reduce(iadd, rows, cells)
            check_size(len(cells))
            if len(widths) > most_rows:
                break
        cells.append("")
        sizes = np.fromiter(widths, np.intp, len(widths))
        check_size(0, sizes.max(initial=0))
        lines = np.flatnonzero(np.frombuffer(kept, bool)) + 1
        return cls(cells, np.cumsum(sizes) - sizes, sizes, lines, len(widths) <= most_rows)

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, index: int) -> list[str]:
        return self.cells[self.starts[index] : self.starts[index] + self.widths[index]]

    def column(self, index: int) -> list[str]:
        places = np.where(self.widths > index, self.starts + index, -1)
        steps = np.diff(places)
        if steps.size and places[0] >= 0 and 0 < steps.min() == steps.max():
            return self.cells[places[0] : places[-1] + 1 : steps[0]]
        return [self.cells[place] for place in places.tolist()]

    def take(self, rows: Any) -> "Grid":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )


def batched(rows: Iterator[list[str]]) -> Iterator[Rows]:
    """Few enough rows at a time that they never set the garbage collector off."""
    return iter(lambda: list(islice(rows, 256)), [])


def check_size(cells: int, columns: int = 0) -> None:
    if columns > MOST_COLUMNS:
        raise Hopeless(f"The table is past the limit of {MOST_COLUMNS:,} columns.")
    if cells > MOST_CELLS:
        raise Hopeless(f"The table is past the limit of {MOST_CELLS:,} cells.")
