"""From a table to points."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.files.tables.columns import SPLIT_WORDS, choose_columns, split_column
from explorer.files.tables.labels import LabelKind, as_point_fields, read_label
from explorer.files.tables.options import Columns
from explorer.files.tables.screening import RowFilter
from explorer.files.tables.table import Table
from explorer.files.tables.values import axis_name, column_values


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
    skipped: int  # how many rows are left out
    label_is_text: bool
    # In the table's body: the rows of the points, and those that other columns could use as well.
    used_rows: NDArray[np.intp] = field(compare=False)
    data_rows: NDArray[np.intp] = field(compare=False)


class TooManyRows(InputError):
    """The table can only be had as a sample."""

    def __init__(self) -> None:
        super().__init__(f"The table has more rows than the limit of {limits.POINTS:,} points.")

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return TooManyRows, ()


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
    x, y, label = choose_columns(table, columns, needs_label=label_as == "class")
    one_feature = y == label and label_as != "value"
    second = x if one_feature else y  # the classes will take its place
    xy = np.array([column_values(table, column) for column in (x, second)]).T
    rows = RowFilter(table, put_back)
    rows.drop_misplaced()
    rows.drop_repeated_headers(x, xy[:, 0])
    rows.drop_unreadable(x, xy[:, 0])
    rows.drop_unreadable(second, xy[:, 1])
    rows.drop_later_tables(x, second)
    rows.drop_summaries(label)
    class_names: list[str] = []
    if label is not None:
        labels, class_names = read_label(table, label, rows.usable, label_as)
        # A class name is read only in rows that are in use, so the others may yet have one.
        rows.drop_unreadable(label, np.where(rows.usable, labels, 0))
    left_out = tuple(
        LeftOutRow(int(table.body.lines[row]), reason, can_put_back=row not in rows.unreadable)
        for row, reason in sorted(rows.reasons.items())
        if "".join(table.body.row(row)).strip()
    )
    used = np.flatnonzero(rows.usable)
    if not used.size:
        cause = " Line {} is left out because {}.".format(*left_out[0]) if left_out else ""
        raise InputError(f"No row of the table can be used.{cause}")
    sampled = len(used) > limits.POINTS or not table.rows.complete
    if sampled and not sample:
        raise TooManyRows
    if len(used) > limits.POINTS:
        used = np.sort(np.random.default_rng(0).choice(used, limits.POINTS, replace=False))
    kind = None
    fields: dict[str, Any] = {"x_name": axis_name(table, x), "y_name": axis_name(table, y)}
    if label is not None:
        kind, label_fields = as_point_fields(table, label, labels[used], class_names, label_as)
        fields |= label_fields | {"one_feature": one_feature and kind == "class"}
    points = Points.of(xy.take(used, axis=0), test=_test_flags(table, used, label), **fields)
    data_rows = rows.data_rows(label)
    return Imported(
        points,
        (x, y, label),
        left_out,
        kind,
        sampled,
        skipped=len(left_out),
        label_is_text=bool(class_names),
        used_rows=used,
        data_rows=data_rows if len(data_rows) <= limits.POINTS else used,
    )


def _test_flags(table: Table, used: NDArray[np.intp], label: int | None) -> list[bool] | bool:
    """From a column that says only which points are for training and which for testing."""
    column = split_column(table)
    if column is None or column == label:
        return False
    words = [cell.strip().lower() for cell in table.body.take(used).column(column)]
    return [word == "test" for word in words] if set(words) <= SPLIT_WORDS else False
