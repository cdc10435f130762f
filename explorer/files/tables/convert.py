"""From a table to points."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.files.tables import screening
from explorer.files.tables.cells import CellType
from explorer.files.tables.columns import choose_columns
from explorer.files.tables.labels import LabelKind, read_label
from explorer.files.tables.options import Columns
from explorer.files.tables.table import Table
from explorer.files.tables.values import column_values


class LeftOutRow(NamedTuple):
    line: int
    reason: str
    can_put_back: bool  # False if it lacks a number or a label


@dataclass(frozen=True)
class Imported:
    points: Points
    columns: tuple[int, int, int | None]  # the positions of x, y and the label
    left_out: tuple[LeftOutRow, ...]
    label_kind: LabelKind | None
    sampled: bool

    @property
    def skipped(self) -> int:
        return len(self.left_out)


class TooManyRows(InputError):
    """The table can only be had as a sample."""

    def __init__(self) -> None:
        super().__init__(f"The table has more rows than the limit of {limits.POINTS:,} points.")


class _RowFilter:
    """The rows that can still become points, and the first reason against each of the others."""

    def __init__(self, table: Table, put_back: Collection[int]) -> None:
        self._rows = table.body
        self._put_back = put_back
        self._reasons: dict[int, str] = {}
        self._unreadable: set[int] = set()
        self.usable: NDArray[np.bool_] = np.ones(len(table.body), bool)

    def leave_out(self, reasons: screening.Reasons, *, unreadable: bool = False) -> None:
        found = dict(reasons)
        if unreadable:
            self._unreadable.update(found)
        else:
            found = {
                r: why for r, why in found.items() if self._rows.lines[r] not in self._put_back
            }
        self.usable[list(found)] = False
        self._reasons = found | self._reasons

    def left_out(self) -> tuple[LeftOutRow, ...]:
        """In the file's order, and without rows of nothing but spaces."""
        rows = sorted(self._reasons)
        found = self._rows.take(rows)
        return tuple(
            LeftOutRow(line, self._reasons[row], can_put_back=row not in self._unreadable)
            for row, line, first in zip(rows, found.lines.tolist(), found.column(0), strict=True)
            if first.strip() or "".join(self._rows.row(row)).strip()
        )


def table_points(
    table: Table,
    columns: Columns = Columns(),  # noqa: B008
    label_as: str = "auto",
    *,
    sample: bool = False,
    put_back: Collection[int] = (),
) -> Imported:
    """Points from two columns, and from a third a label: a "class", a "value" or "auto".

    `sample` thins too long a table. `put_back` lists lines that are data, however they look.
    """
    if not table.rows.complete and not sample:
        raise TooManyRows
    x, y, label_column = choose_columns(table, columns, needs_label=label_as == "class")
    xy = np.array([column_values(table, column) for column in (x, y)]).T
    rows = _RowFilter(table, put_back)
    rows.leave_out(screening.misplaced_rows(table))
    rows.leave_out(screening.repeated_headers(table, x, xy[:, 0]))
    for column, values in zip((x, y), xy.T, strict=True):
        _require_numbers(table, column, values)
        rows.leave_out(screening.unreadable_cells(table, column, values), unreadable=True)
    rows.leave_out(screening.later_tables(table, x, y, rows.usable))
    rows.leave_out(screening.summary_rows(table, rows.usable, label_column))
    if label_column is not None:
        label = read_label(table, label_column, rows.usable, label_as)
        if label_as == "value":
            _require_numbers(table, label_column, label.numbers)
        faults = screening.unreadable_cells(table, label_column, label.numbers)
        # A class name is read only in rows that are in use, so the others may yet have one.
        rows.leave_out(((r, why) for r, why in faults if rows.usable[r]), unreadable=True)

    kept = np.flatnonzero(rows.usable)
    left_out = rows.left_out()
    if not kept.size:
        cause = " Line {} is left out because {}.".format(*left_out[0]) if left_out else ""
        raise InputError(f"No row of the table can be used.{cause}")
    sampled = len(kept) > limits.POINTS or not table.rows.complete
    if len(kept) > limits.POINTS:
        if not sample:
            raise TooManyRows
        kept = np.sort(np.random.default_rng(0).choice(kept, limits.POINTS, replace=False))
    kind = None
    fields: dict[str, Any] = {}
    if label_column is not None:
        kind, fields = label.as_fields(kept, label_as)
        fields["value_name"] = _axis_name(table, label_column)
        if label.names is not None:  # the values only number the classes
            fields["value_name"] = f"{table.names[label_column] or 'class'} number"
    points = Points.of(
        xy.take(kept, axis=0),
        test=_test_flags(table, kept, label_column),
        x_name=_axis_name(table, x),
        y_name=_axis_name(table, y),
        **fields,
    )
    return Imported(points, (x, y, label_column), left_out, kind, sampled)


def _test_flags(table: Table, kept: NDArray[np.intp], label: int | None) -> list[bool] | bool:
    """From a column that says only which points are for training and which for testing."""
    for column, name in enumerate(table.names):
        if name.lower().split(" (")[0] in ("set", "split") and column != label:
            words = [cell.strip().lower() for cell in table.body.take(kept).column(column)]
            if set(words) <= {"train", "training", "test"}:
                return [word == "test" for word in words]
    return False


def _require_numbers(table: Table, column: int, values: NDArray[np.float64]) -> None:
    """A few numbers in a column of names are chance, and no reason to use it."""
    count = np.count_nonzero(~np.isnan(values))
    if table.layout.types[column] is CellType.TEXT and count < len(values) / 4:
        raise InputError(f"There is text, not numbers, in {table.title(column)}.")
    if table.layout.types[column] is CellType.GAP and not count:
        raise InputError(f"There are no numbers in {table.title(column)}.")


def _axis_name(table: Table, column: int) -> str:
    if table.layout.types[column] is CellType.DATE:
        return f"{table.names[column] or 'date'} (decimal year)"
    return table.names[column]
