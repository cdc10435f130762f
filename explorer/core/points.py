"""The points on the canvas. Every edit returns a new set, so undo only keeps the old one."""

import string
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.table_link import USES, Part, TableLink

# The label that a lab learns: the vertical coordinate, the real value or the class.
Target = Literal["height", "value", "class"]

# The fields with a row per point. Selecting, joining and comparing points go through all of them.
_COLUMNS = ("xy", "classes", "values", "test", "table_rows")
_NAMES = ("class_names", "x_name", "y_name", "value_name", "one_feature")
_BYTES_PER_POINT = 30


@dataclass(frozen=True, eq=False)
class Points:
    """Each point has a position, a class, a real value, and is for training or for testing.

    `xy` has shape (n, 2), and the other columns (n,). `classes` indexes `class_names`. Of two
    classes in use, the later one is the positive one. Points from a table have a `link` to it, and
    `table_rows` says which of its rows each one is, or −1 for a new point.

    With `one_feature`, x is the only input, and each point's height is the index of its class.
    """

    xy: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 2)))
    classes: NDArray[np.int8] = field(default_factory=lambda: np.zeros(0, np.int8))
    values: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    test: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))
    class_names: tuple[str, ...] = ("A", "B")
    x_name: str = ""
    y_name: str = ""
    value_name: str = ""
    table_rows: NDArray[np.int32] = field(default_factory=lambda: np.zeros(0, np.int32))
    link: TableLink | None = None
    one_feature: bool = False

    @classmethod
    def of(
        cls,
        xy: ArrayLike,
        classes: ArrayLike = 0,
        values: ArrayLike = 0.0,
        test: ArrayLike = False,
        *,
        class_names: Iterable[str] = class_names,
        table_rows: ArrayLike = -1,
        **other_fields: Any,
    ) -> "Points":
        """Checked points from anything array-like. A single label stands for every point."""
        positions = _checked_positions(xy)
        count = len(positions)
        class_indices = np.broadcast_to(classes, count)
        if other_fields.get("one_feature"):
            positions[:, 1] = class_indices
        return cls(
            class_names=_names_for_all(class_indices, tuple(class_names)),
            xy=_checked_numbers(positions),
            classes=class_indices.astype(np.int8),
            values=_checked_numbers(np.broadcast_to(values, count).astype(np.float64)),
            test=np.broadcast_to(test, count).astype(np.bool_),
            table_rows=np.broadcast_to(table_rows, count).astype(np.int32),
            **other_fields,
        )

    def __len__(self) -> int:
        return len(self.xy)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Points) or self.names != other.names or self.link != other.link:
            return False
        return all(np.array_equal(getattr(self, key), getattr(other, key)) for key in _COLUMNS)

    def __getstate__(self) -> dict[str, Any]:
        """The cached properties are not sent to the worker."""
        return self.columns | self.names | {"link": self.link}

    @property
    def columns(self) -> dict[str, Any]:
        """The arrays, by field name."""
        return {key: getattr(self, key) for key in _COLUMNS}

    @property
    def names(self) -> dict[str, Any]:
        """By field name: the names of the classes and the axes, and what the heights mean."""
        return {key: getattr(self, key) for key in _NAMES}

    @property
    def locked(self) -> bool:
        return self.link is not None and self.link.locked

    @cached_property
    def training_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(~self.test)

    @property
    def training(self) -> "Points":
        # Not cached without test points, since a reference to itself would delay freeing it.
        return self._training if self.test.any() else self

    @cached_property
    def _training(self) -> "Points":
        return self.take(~self.test)

    @cached_property
    def testing(self) -> "Points":
        return self.take(np.flatnonzero(self.test))

    def part(self, part: Part) -> NDArray[Any]:
        """One number for each point."""
        if part == "label":
            return self.classes
        return self.values if part == "value" else self.xy[:, 0 if part == "x" else 1]

    def measured(self, part: Part) -> NDArray[np.float64]:
        """That part as the table has it. Where the table says nothing, as the point has it."""
        link = self.link
        if link is None or getattr(link.choice, part) is None:
            return self.part(part)
        cells = link.measured(link.choice.key(part)).take(self.table_rows, mode="clip")
        return np.where(self.from_table, cells, self.part(part))

    @cached_property
    def from_table(self) -> NDArray[np.bool_]:
        """Which points are rows of the table. The user has added the others."""
        row_count = len(self.link.table) if self.link else 0
        return (self.table_rows >= 0) & (self.table_rows < row_count)

    @cached_property
    def edited(self) -> NDArray[np.bool_]:
        """Which points no longer show what the table says."""
        differs = np.zeros(len(self), dtype=bool)
        for part in USES:
            differs |= self.measured(part) != self.part(part)
        return differs

    def take(self, rows: Any) -> Self:
        """The points at these rows: indices, a mask or a slice."""
        return replace(self, **{key: column[rows] for key, column in self.columns.items()})

    def without(self, rows: Any) -> Self:
        keep = np.ones(len(self), dtype=bool)
        keep[rows] = False
        return self.take(keep)

    def plus(self, other: "Points") -> "Points":
        """These points and then the other's, under these names."""
        other = replace(other, table_rows=np.full(len(other), -1, np.int32))
        columns = {
            key: np.concatenate([column, other.columns[key]])
            for key, column in self.columns.items()
        }
        return Points.of(**columns, **self.names, link=self.link)

    def changed(self, rows: Any, **new_entries: ArrayLike) -> "Points":
        """New `xy`, `classes`, `values` or `test` for some rows."""
        columns = self.columns
        for key, entries in new_entries.items():
            columns[key] = columns[key].copy()
            columns[key][rows] = entries
        return Points.of(**columns, **self.names, link=self.link)

    def differing_rows(self, other: "Points") -> NDArray[np.intp]:
        """The rows of these points that the other lacks, or holds with other contents."""
        shared = min(len(self), len(other))
        differs = np.ones(len(self), dtype=bool)
        differs[:shared] = False
        for key, column in self.columns.items():
            unequal = column[:shared] != getattr(other, key)[:shared]
            for part in np.atleast_2d(unequal.T):  # many times quicker than any(axis=1)
                differs[:shared] |= part
        return np.flatnonzero(differs)


def count_distinct(point_sets: Iterable[Points]) -> int:
    """How many points these sets hold in memory: a set that is shared counts once."""
    return sum({id(points): len(points) for points in point_sets}.values())


def bytes_held(point_sets: Iterable[Points]) -> int:
    """The size of these sets and of their tables. Whatever they share counts once."""
    distinct = {id(points): points for points in point_sets}.values()
    links = [points.link for points in distinct if points.link]
    tables = {id(link.table): link.table for link in links}.values()
    table_bytes = sum(table.byte_count for table in tables)
    link_bytes = sum(link.byte_count for link in links)
    return _BYTES_PER_POINT * sum(map(len, distinct)) + link_bytes + table_bytes


def _checked_positions(xy: ArrayLike) -> NDArray[np.float64]:
    positions = np.array(xy, dtype=np.float64)
    if positions.shape in ((0,), (2,)):  # no points, or a single one
        positions = positions.reshape(-1, 2)
    if positions.ndim != 2 or positions.shape[1] != 2:
        raise InputError(f"Positions must have the shape (n, 2), not {positions.shape}.")
    if len(positions) > limits.POINTS:
        raise InputError(f"{len(positions):,} points are past the limit of {limits.POINTS:,}.")
    return positions


def _checked_numbers(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    if not (np.abs(numbers) <= limits.COORDINATE).all():
        raise InputError(f"Every number must be finite and within ±{limits.COORDINATE:g}.")
    return numbers


def _names_for_all(class_indices: NDArray[Any], names: tuple[str, ...]) -> tuple[str, ...]:
    """The names, and then a letter for each further class. There are always at least two."""
    needed = max(int(class_indices.max(initial=1)) + 1, len(names))
    if needed > limits.CLASSES or class_indices.min(initial=0) < 0:
        raise InputError(f"There can be at most {limits.CLASSES} classes, numbered from 0.")
    unused_letters = [letter for letter in string.ascii_uppercase if letter not in names]
    return (*names, *unused_letters[: needed - len(names)])
