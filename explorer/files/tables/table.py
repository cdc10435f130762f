"""A file read as far as its header and rows. Its cells stay text until a column is used."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables.cells import NUMERIC, Gaps, as_name
from explorer.files.tables.layout import Layout, find_layout
from explorer.files.tables.options import ReadOptions, quoted
from explorer.files.tables.rows import Rows, Source
from explorer.files.tables.sideways import turned_upright

_ROWS_PER_POINT = 1.5  # leaves room for the rows that are left out


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    rows: Rows  # without comments
    layout: Layout
    options: ReadOptions
    sheets: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: Source, options: ReadOptions) -> "Table":
        rows = Rows.read(source.rows(), _ROWS_PER_POINT * limits.POINTS)
        if upright := turned_upright(source, rows, options):
            source = upright
            rows = Rows.read(source.rows())
        rows, comments = rows.split_comments(source)
        return cls(source, rows, find_layout(rows, comments, source, options), options)

    @cached_property
    def gaps(self) -> Gaps:
        return Gaps(self.options.missing)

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
            return find_by_name(wanted, "column", self.names, *self.layout.other_names)
        return wanted


def find_by_name(wanted: str, noun: str, names: Sequence[str], *other_names: Sequence[str]) -> int:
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
