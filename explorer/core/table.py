"""An opened table, kept whole beside the points that were made of some of its columns."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.column_names import CODE_NAME, INDEX_NAME, words_of

_ROWS_SAMPLED = 500  # they rule out most columns of measurements without a sort of the whole


@dataclass(frozen=True, eq=False)
class Column:
    """`numbers` has one for each row, and NaN in a gap. In a column of text they index `words`."""

    name: str
    numbers: NDArray[np.float64]
    words: tuple[str, ...] = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Column) or (self.name, self.words) != (other.name, other.words):
            return False
        return np.array_equal(self.numbers, other.numbers, equal_nan=True)

    @cached_property
    def byte_count(self) -> int:
        return self.numbers.nbytes + len("\n".join((self.name, *self.words)).encode())

    @cached_property
    def categories(self) -> NDArray[np.float64]:
        """Its different numbers in rising order, or none if there are too many."""
        for numbers in (self.numbers[:_ROWS_SAMPLED], self.numbers):
            distinct = np.unique(numbers[~np.isnan(numbers)])
            if len(distinct) > limits.CATEGORIES:
                return np.zeros(0)
        return distinct

    @property
    def can_be_classes(self) -> bool:
        return 0 < len(self.categories) <= limits.CLASSES

    @property
    def can_filter(self) -> bool:
        """Whether it holds a few words or whole numbers that repeat."""
        categories = self.categories
        are_whole = bool((categories == categories.round()).all())
        return are_whole and 1 < len(categories) < len(self.numbers)

    @property
    def is_identifier(self) -> bool:
        """Whether it counts the rows, or holds whole numbers under the name of an id or a code."""
        numbers = self.numbers[~np.isnan(self.numbers)]
        name = words_of(self.name)
        if INDEX_NAME.fullmatch(name) or CODE_NAME.fullmatch(name):
            return bool((numbers == numbers.round()).all())
        return any(np.array_equal(numbers, first + np.arange(len(numbers))) for first in (0, 1))

    @cached_property
    def class_indices(self) -> NDArray[np.float64]:
        """Each row's place among the categories, or NaN."""
        places = np.searchsorted(self.categories, self.numbers)
        return np.where(np.isnan(self.numbers), np.nan, places)

    def text(self, number: float) -> str:
        """One of its numbers as the cell that it stands for."""
        if np.isnan(number):
            return "missing"
        return self.words[int(number)] if self.words else exact_text(number)


@dataclass(frozen=True, eq=False)
class DataTable:
    """It never changes. `lines` holds each row's line in the file, from 1."""

    columns: tuple[Column, ...]
    lines: NDArray[np.int32]

    def __len__(self) -> int:
        return len(self.lines)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, DataTable):
            return False
        return np.array_equal(self.lines, other.lines) and self.columns == other.columns

    @cached_property
    def byte_count(self) -> int:
        return self.lines.nbytes + sum(column.byte_count for column in self.columns)


def exact_text(number: float) -> str:
    """The shortest text that reads back as this number."""
    return repr(float(number) + 0.0).removesuffix(".0")
