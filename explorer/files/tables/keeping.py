"""From a table of text to the one that a scene keeps, with every column read."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits, progress
from explorer.core.errors import InputError
from explorer.core.live_table import points_of
from explorer.core.points import Points
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.files.tables.cells import NUMERIC, CellType
from explorer.files.tables.columns import split_column
from explorer.files.tables.convert import Imported
from explorer.files.tables.labels import read_words
from explorer.files.tables.table import Table
from explorer.files.tables.values import axis_name, column_values

_MAX_UNTITLED_COLUMNS = 3  # among more, "x" and "y" would not say which columns they are

# A column of the file, and whether it is kept as text. A date is kept both ways.
_Key = tuple[int, bool]


def live_points(table: Table, imported: Imported) -> tuple[Points, int]:
    """The imported points, linked to their table, and how many of its columns are kept."""
    x, y, label = imported.columns
    one_feature = imported.points.one_feature
    x_key = x, False
    y_key = None if one_feature else (y, False)
    label_key = None if label is None else (label, imported.label_is_text)
    chosen = [key for key in (x_key, y_key, label_key) if key]
    rows = imported.data_rows
    in_use = np.isin(rows, imported.used_rows)
    columns = _columns_within_limits(table, rows, chosen)

    has_classes = False
    if label_key:
        if imported.label_kind == "class" and not columns[label_key].can_be_classes:
            columns[label_key] = _with_only(columns[label_key], in_use)
        has_classes = columns[label_key].can_be_classes
    keys = sorted(columns)
    value = keys.index(label_key) if label_key else None
    choice = Choice(
        x=keys.index(x_key),
        y=keys.index(y_key) if y_key else None,
        label=value if has_classes else None,
        value=value,
    )
    kept = DataTable(tuple(columns[key] for key in keys), table.body.lines[rows].astype(np.int32))
    link = TableLink.to(kept, choice, _test_flags(table, rows, imported))
    return points_of(link), len({column for column, _ in keys})


def column_titles(table: Table) -> list[str]:
    if table.source.libsvm:
        return [*(f"Feature {number}" for number in range(1, len(table.names))), "Label"]
    return [
        name[: limits.NAME_LENGTH] or f"Column {number}"
        for number, name in enumerate(table.names, 1)
    ]


def _columns_within_limits(
    table: Table, rows: NDArray[np.intp], chosen: list[_Key]
) -> dict[_Key, Column]:
    """The chosen columns, and then the others from the left for as long as there is room."""
    titles = column_titles(table)
    columns: dict[_Key, Column] = {}
    size = 0
    for key in dict.fromkeys([*chosen, *_usual_keys(table, chosen)]):
        index, as_text = key
        progress.report(f"Column {index + 1:,} of {len(titles):,}")
        try:
            column = _read_column(table, key, rows)
        except InputError:  # its decimal mark or order of dates is in doubt, so it stays text
            key = index, True
            column = _read_column(table, key, rows)
        if not column.name and len(titles) > _MAX_UNTITLED_COLUMNS:
            column = replace(column, name=titles[index])
        size += column.byte_count
        is_full = size > limits.TABLE_BYTES or len(columns) == limits.TABLE_COLUMNS
        if is_full and (index, as_text) not in chosen:
            break
        columns[key] = column
    return columns


def _usual_keys(table: Table, chosen: list[_Key]) -> list[_Key]:
    keys = []
    for index, kind in enumerate(table.layout.types):
        if kind in (CellType.DATE, CellType.TIME):
            keys += [(index, False), (index, True)]
        elif all(index != column for column, _ in chosen):
            keys.append((index, kind not in NUMERIC))
    return keys


def _read_column(table: Table, key: _Key, rows: NDArray[np.intp]) -> Column:
    index, as_text = key
    if as_text:
        wanted = np.zeros(len(table.body), dtype=bool)
        wanted[rows] = True
        codes, words = read_words(table, index, wanted)
        short_words = tuple(word[: limits.NAME_LENGTH] for word in words)
        return Column(table.names[index][: limits.NAME_LENGTH], codes[rows], short_words)
    numbers = column_values(table, index)[rows]
    numbers[np.abs(numbers) > limits.COORDINATE] = np.nan
    return Column(axis_name(table, index)[: limits.NAME_LENGTH], numbers)


def _with_only(label: Column, in_use: NDArray[np.bool_]) -> Column:
    """Rows that are left out have taken it past the limit of classes, so theirs become gaps."""
    is_class = np.isin(label.numbers, label.numbers[in_use])
    return replace(label, numbers=np.where(is_class, label.numbers, np.nan))


def _test_flags(table: Table, rows: NDArray[np.intp], imported: Imported) -> NDArray[np.bool_]:
    column = split_column(table)
    if column is None or not imported.points.test.any():
        return np.zeros(len(rows), dtype=bool)
    cells = table.body.take(rows).column(column)
    return np.array([cell.strip().lower() == "test" for cell in cells])
