"""How a set of points comes from a table, and what the user has done to cells not on show."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer.core.table import DataTable

Part = Literal["x", "y", "label", "value"]  # of a point; the label is its class
Use = Literal["axis", "label", "value"]
# A column as it is used. Without a column it is all zeros, which the user can edit likewise.
CellsKey = tuple[Use, int | None]

USES: dict[Part, Use] = {"x": "axis", "y": "axis", "label": "label", "value": "value"}


@dataclass(frozen=True)
class Choice:
    """The column for each part of a point, and by column the categories whose rows are shown.

    Without a y, the points have one feature.
    """

    x: int
    y: int | None = None
    label: int | None = None
    value: int | None = None
    filters: Mapping[int, tuple[float, ...]] = field(default_factory=dict)

    @property
    def parts(self) -> list[Part]:
        """With one feature, the height only repeats the class."""
        return [part for part in USES if part != "y" or self.y is not None]

    def with_column(self, part: Part, column: int | None) -> "Choice":
        """The other axis's column swaps the axes. A value that was the label follows the label."""
        columns: dict[str, Any] = {part: column}
        if part == "x" and column == self.y:
            columns["y"] = self.x
        elif part == "y" and column == self.x and self.y is not None:
            columns["x"] = self.y
        elif part == "label" and self.value == self.label:
            columns["value"] = column
        return replace(self, **columns)

    def key(self, part: Part) -> CellsKey:
        return USES[part], getattr(self, part)


@dataclass(frozen=True, eq=False)
class TableLink:
    """The user's work as it stood when the choice was made. The points hold any newer work.

    `test` and `deleted` have a flag for each of the table's rows, and then for each added point.
    """

    table: DataTable
    choice: Choice
    test: NDArray[np.bool_]
    deleted: NDArray[np.bool_]
    edited: Mapping[CellsKey, NDArray[np.float64]] = field(default_factory=dict)
    class_names: Mapping[int | None, tuple[str, ...]] = field(default_factory=dict)  # by column
    locked: bool = False
    column_names: Mapping[int, str] = field(default_factory=dict)  # those that the user has given

    @classmethod
    def to(
        cls, table: DataTable, choice: Choice, test: NDArray[np.bool_] | None = None
    ) -> "TableLink":
        no_rows = np.zeros(len(table), dtype=bool)
        return cls(table, choice, no_rows if test is None else test, deleted=no_rows)

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return (
            isinstance(other, TableLink)
            and self.choice == other.choice
            and self.locked == other.locked
            and self.column_names == other.column_names
            and self.class_names == other.class_names
            and np.array_equal(self.test, other.test)
            and np.array_equal(self.deleted, other.deleted)
            and self.edited.keys() == other.edited.keys()
            and all(
                np.array_equal(cells, other.edited[key], equal_nan=True)
                for key, cells in self.edited.items()
            )
            and self.table == other.table
        )

    @property
    def row_count(self) -> int:
        """With the added points."""
        return len(self.test)

    @property
    def byte_count(self) -> int:
        """Without the table, which is shared."""
        return sum(array.nbytes for array in (self.test, self.deleted, *self.edited.values()))

    def with_own_target(self, choice: Choice, freed: int | None) -> Choice:
        """The choice, with no feature that is also the value to predict, if that can be had.

        Such a feature takes the column `freed`, or else the first spare column of numbers.
        The label comes after the others, and an id last.
        """
        in_use = choice.x, choice.y, choice.value
        columns = self.table.columns
        by_preference = sorted(
            range(len(columns)),
            key=lambda index: (columns[index].is_identifier, index == choice.label),
        )
        spare = [
            index
            for index in (freed, *by_preference)
            if index is not None and index not in in_use and not columns[index].words
        ]
        if not spare or choice.value is None:
            return choice
        if choice.x == choice.value:
            return replace(choice, x=spare[0])
        return replace(choice, y=spare[0]) if choice.y == choice.value else choice

    def measured(self, key: CellsKey) -> NDArray[np.float64]:
        """The file's own number for each of the table's rows."""
        use, index = key
        if index is None:
            return np.zeros(len(self.table))
        column = self.table.columns[index]
        return column.class_indices if use == "label" else column.numbers

    def cells(self, key: CellsKey) -> NDArray[np.float64]:
        """With the user's edits. An added point has a gap in a column that it was never given."""
        known = self.edited[key] if key in self.edited else self.measured(key)
        blank = 0.0 if key[1] is None else np.nan
        return np.concatenate([known, np.full(self.row_count - len(known), blank)])

    @cached_property
    def wanted(self) -> NDArray[np.bool_]:
        """The rows that pass the filters and have not been deleted.

        A row keeps the file's category, or a nudge along that column would take it out of them all.
        """
        wanted = ~self.deleted
        for column, categories in self.choice.filters.items():
            cells = self.cells(("axis", column))
            cells[: len(self.table)] = self.measured(("axis", column))
            wanted &= np.isin(cells, categories)
        return wanted

    @cached_property
    def shown(self) -> NDArray[np.bool_]:
        """Of those, the ones with no gap in a chosen column."""
        shown = self.wanted.copy()
        for part in USES:
            shown &= ~np.isnan(self.cells(self.choice.key(part)))
        return shown
