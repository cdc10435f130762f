"""The points on the canvas. Every edit returns a new set, so undo only keeps the old one."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer import limits
from explorer.limits import InputError

_COLUMNS = {"xy": np.float64, "classes": np.int8, "values": np.float64, "test": np.bool_}


@dataclass(frozen=True, eq=False)
class Points:
    """Each point has a position, a class, a real value, and is for training or for testing.

    `classes` indexes `class_names`. Of two classes in use, the later one is the positive one.
    """

    xy: NDArray[np.float64] = field(default_factory=lambda: np.zeros((0, 2)))
    classes: NDArray[np.int8] = field(default_factory=lambda: np.zeros(0, np.int8))
    values: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    test: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))
    class_names: tuple[str, ...] = ("A", "B")
    x_name: str = ""
    y_name: str = ""
    value_name: str = ""

    @classmethod
    def of(
        cls,
        xy: ArrayLike,
        classes: ArrayLike = 0,
        values: ArrayLike = 0.0,
        test: ArrayLike = False,
        **names: Any,
    ) -> "Points":
        """Checked points from anything array-like. A single label stands for every point."""
        positions = np.array(xy, dtype=np.float64)
        if positions.shape in ((0,), (2,)):  # no points, or a single one
            positions = positions.reshape(-1, 2)
        if positions.ndim != 2 or positions.shape[1] != 2:
            raise InputError(f"Positions must have the shape (n, 2), not {positions.shape}.")
        count = len(positions)
        if count > limits.POINTS:
            raise InputError(f"{count:,} points are past the limit of {limits.POINTS:,}.")
        labels = np.broadcast_to(classes, count)
        reals = np.broadcast_to(values, count).astype(np.float64)
        class_names = tuple(names.pop("class_names", cls.class_names))
        needed = max(int(labels.max(initial=1)) + 1, len(class_names))
        if needed > limits.CLASSES or labels.min(initial=0) < 0:
            raise InputError(f"There can be at most {limits.CLASSES} classes, numbered from 0.")
        if not all((np.abs(numbers) <= limits.COORDINATE).all() for numbers in (positions, reals)):
            raise InputError(f"Every number must be finite and within ±{limits.COORDINATE:g}.")
        spare = [letter for letter in "ABCDEFGHIJKL" if letter not in class_names]
        class_names += tuple(spare[: needed - len(class_names)])
        flags = np.broadcast_to(test, count).astype(np.bool_)
        return cls(positions, labels.astype(np.int8), reals, flags, class_names, **names)

    def __len__(self) -> int:
        return len(self.xy)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Points)
            and self.names == other.names
            and all(np.array_equal(getattr(self, key), getattr(other, key)) for key in _COLUMNS)
        )

    def __getstate__(self) -> dict[str, Any]:
        return {entry.name: getattr(self, entry.name) for entry in fields(self)}

    @property
    def columns(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _COLUMNS}

    @property
    def names(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _COLUMNS}

    @cached_property
    def training_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero(~self.test)

    @property
    def training(self) -> "Points":
        return self._split[0] if self.test.any() else self

    @property
    def testing(self) -> "Points":
        return self._split[1] if self.test.any() else self.take([])

    @cached_property
    def _split(self) -> tuple["Points", "Points"]:
        return self.take(~self.test), self.take(self.test)

    def take(self, rows: Any) -> Self:
        return replace(self, **{key: column[rows] for key, column in self.columns.items()})

    def without(self, rows: Any) -> Self:
        kept = np.ones(len(self), dtype=bool)
        kept[rows] = False
        return self.take(kept)

    def plus(self, other: "Points") -> "Points":
        """These points and then the other's, under these names."""
        joined = {
            key: np.concatenate([getattr(self, key), getattr(other, key)]) for key in _COLUMNS
        }
        return Points.of(**joined, **self.names)

    def changed(self, rows: Any, **columns: ArrayLike) -> "Points":
        """New `xy`, `classes`, `values` or `test` for some rows."""
        edited = self.columns
        for key, entries in columns.items():
            edited[key] = edited[key].copy()
            edited[key][rows] = entries
        return Points.of(**edited, **self.names)

    def differing_rows(self, other: "Points") -> NDArray[np.intp]:
        """The rows of these points that the other lacks, or holds with other contents."""
        both = min(len(self), len(other))
        mine, theirs = self.take(slice(both)), other.take(slice(both))
        moved = mine.xy != theirs.xy
        differs = moved[:, 0] | moved[:, 1] | (mine.classes != theirs.classes)
        differs |= (mine.values != theirs.values) | (mine.test != theirs.test)
        return np.concatenate([np.flatnonzero(differs), np.arange(both, len(self))])


def count_held(sets: Iterable[Points]) -> int:
    """How many points these sets hold in memory: one that is shared counts once."""
    return sum({id(points): len(points) for points in sets}.values())
