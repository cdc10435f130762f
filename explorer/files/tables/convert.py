"""From a table to points."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer import limits
from explorer.files.tables import screening
from explorer.files.tables.cells import Kind
from explorer.files.tables.grid import Grid
from explorer.files.tables.guess import choose_columns
from explorer.files.tables.labels import LabelKind, label_fields, read_label
from explorer.files.tables.options import Columns
from explorer.files.tables.table import Table
from explorer.files.tables.values import column_values
from explorer.limits import InputError
from explorer.points import Points


@dataclass(frozen=True)
class Imported:
    points: Points
    left_out: tuple[tuple[int, str], ...] = ()  # the line in the file, and the reason
    label_kind: LabelKind | None = None
    sampled: bool = False

    @property
    def skipped(self) -> int:
        return len(self.left_out)


class TooManyRows(InputError):
    """The table can only be had as a sample."""

    def __init__(self) -> None:
        super().__init__(f"The table has more rows than the limit of {limits.POINTS:,} points.")


class _Rows:
    """The rows that can still become points, and the first reason against each of the others."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.usable: NDArray[np.bool_] = np.ones(len(grid), bool)
        self._reasons: dict[int, str] = {}

    def leave_out(self, reasons: screening.Reasons) -> None:
        found = dict(reversed(list(reasons)))
        self.usable[list(found)] = False
        self._reasons = found | self._reasons

    def left_out(self) -> tuple[tuple[int, str], ...]:
        return tuple(
            (int(self.grid.lines[row]), reason)
            for row, reason in sorted(self._reasons.items())
            if any(map(str.strip, self.grid.row(row)))
        )


def table_points(
    table: Table,
    columns: Columns = Columns(),  # noqa: B008
    label_as: Literal["class", "value", "auto"] | str = "auto",
    sample: bool = False,
) -> Imported:
    """Points from two columns, and a label from a third. `sample` thins too long a table."""
    x, y, label = choose_columns(table, columns, needs_label=label_as == "class")
    if not table.grid.whole and not sample:
        raise TooManyRows
    grid = table.thinned_body
    rows = _Rows(grid)
    rows.leave_out(screening.misshapen_rows(table, grid))
    xy = np.array([column_values(table, grid, column) for column in (x, y)]).T
    rows.leave_out(screening.repeated_headers(table, grid, x, xy[:, 0]))
    for column, values in zip((x, y), xy.T, strict=True):
        _require_numbers(table, column, values)
        rows.leave_out(screening.unreadable_cells(table, grid, column, values))
    rows.leave_out(screening.later_tables(table, grid, x, y, rows.usable))
    rows.leave_out(screening.summary_rows(table, grid, xy, rows.usable, label))
    if label is not None:
        labels = read_label(table, grid, label, rows.usable, label_as)
        if label_as == "value":
            _require_numbers(table, label, labels.numbers)
        rows.leave_out(screening.unreadable_cells(table, grid, label, labels.numbers))

    kept, left_out = np.flatnonzero(rows.usable), rows.left_out()
    if not kept.size:
        cause = " Line {} is left out because {}.".format(*left_out[0]) if left_out else ""
        raise InputError(f"No row of the table can be used.{cause}")
    sampled = len(kept) > limits.POINTS or not table.grid.whole
    if len(kept) > limits.POINTS:
        if not sample:
            raise TooManyRows
        kept = np.sort(np.random.default_rng(0).choice(kept, limits.POINTS, replace=False))
    fields: dict[str, Any] = {"x_name": _name(table, x), "y_name": _name(table, y)}
    fields["test"] = _test_marks(table, grid, kept, label)
    kind = None
    if label is not None:
        kind, filled = label_fields(table, label, labels, kept, label_as)
        name = _name(table, label) if labels.texts is None else table.names[label]
        fields |= filled | {"value_name": name}
    return Imported(Points.of(xy.take(kept, axis=0), **fields), left_out, kind, sampled)


def _test_marks(
    table: Table, grid: Grid, kept: NDArray[np.intp], label: int | None
) -> list[bool] | bool:
    """From a column that says only which points are for training and which for testing."""
    for column, name in enumerate(table.names):
        if name.lower() in ("set", "split") and column != label:
            cells = grid.column(column)
            words = [cells[row].strip().lower() for row in kept.tolist()]
            if set(words) <= {"train", "training", "test"}:
                return [word == "test" for word in words]
    return False


def _require_numbers(table: Table, column: int, values: NDArray[np.float64]) -> None:
    """A few numbers in a column of names are chance, and no reason to use it."""
    count = np.count_nonzero(~np.isnan(values))
    if table.layout.kinds[column] is Kind.TEXT and count < len(values) / 4:
        raise InputError(f"There is text, not numbers, in {table.title(column)}.")
    if not count and table.layout.kinds[column] is Kind.GAP:
        raise InputError(f"There are no numbers in {table.title(column)}.")


def _name(table: Table, column: int) -> str:
    name = table.names[column]
    if table.layout.kinds[column] is Kind.DATE:
        return f"{name or 'date'} (decimal year)"
    return name
