"""The tables in a scene file, and how each set of points is linked to one."""

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.files.scenes.schema import ColumnEntry, LinkEntry, TableEntry

_NUMBER = np.dtype("<f8")
_ROW = np.dtype("<i4")
_FLAG = np.dtype("u1")


def table_entry(table: DataTable) -> dict[str, Any]:
    columns = [
        {
            "name": column.name,
            "numbers": column.numbers.astype(_NUMBER).tobytes(),
            "words": "\n".join(column.words).encode(),
        }
        for column in table.columns
    ]
    return {"lines": table.lines.astype(_ROW).tobytes(), "columns": columns}


def link_entry(points: Points, table_number: int) -> dict[str, Any]:
    link = points.link
    assert link
    return {
        "table": table_number,
        **asdict(link.choice),
        "column_names": dict(link.column_names),
        "locked": link.locked,
        "rows": points.table_rows.astype(_ROW).tobytes(),
        "test": link.test.tobytes(),
        "deleted": link.deleted.tobytes(),
        "edited": [
            {"use": use, "column": column, "numbers": cells.astype(_NUMBER).tobytes()}
            for (use, column), cells in link.edited.items()
        ],
        "class_names": [
            {"column": column, "names": names} for column, names in link.class_names.items()
        ],
    }


def read_table_entry(entry: TableEntry) -> DataTable:
    lines = _array(entry.lines, _ROW)
    _require(0 < len(lines) <= limits.POINTS, f"it must have 1 to {limits.POINTS:,} rows")
    return DataTable(tuple(_column(each, len(lines)) for each in entry.columns), lines)


def read_link_entry(entry: LinkEntry, tables: list[DataTable], count: int) -> dict[str, Any]:
    """The fields that link `count` points to their table."""
    _require(entry.table < len(tables), f"there is none with the number {entry.table}")
    table = tables[entry.table]
    choice = Choice(entry.x, entry.y, entry.label, entry.value, entry.filters)
    edited = {(each.use, each.column): _numbers(each.numbers) for each in entry.edited}
    named = [entry.x, entry.y, entry.label, entry.value, *entry.filters]
    named += [column for _, column in edited]
    _require(all((column or 0) < len(table.columns) for column in named), "a column is absent")
    is_label = entry.label is None or table.columns[entry.label].can_be_classes
    _require(entry.y is not None or entry.label is not None, "it has neither a y nor a label")
    _require(is_label, "its label has too many classes")

    test = _array(entry.test, _FLAG) > 0
    deleted = _array(entry.deleted, _FLAG) > 0
    rows = _array(entry.rows, _ROW)
    lengths = [len(deleted), *map(len, edited.values())]
    fits = len(deleted) == len(test) and all(len(table) <= each <= len(test) for each in lengths)
    _require(fits and len(rows) == count, "its parts differ in length")
    _require(bool(((rows >= -1) & (rows < len(test))).all()), "a row is absent")

    class_names = {each.column: each.names for each in entry.class_names}
    link = TableLink(
        table, choice, test, deleted, edited, class_names, entry.locked, entry.column_names
    )
    _require(bool(link.shown[rows[rows >= 0]].all()), "a point's row has a gap or is not shown")
    return {"table_rows": rows, "link": link}


def _column(entry: ColumnEntry, row_count: int) -> Column:
    numbers = _numbers(entry.numbers)
    _require(len(numbers) == row_count, "its columns differ in length")
    words = tuple(entry.words.decode().split("\n")) if entry.words else ()
    if words:
        codes = numbers[~np.isnan(numbers)]
        _require(bool(((codes >= 0) & (codes < len(words))).all()), "a word is absent")
    return Column(entry.name, numbers, words)


def _numbers(data: bytes) -> NDArray[np.float64]:
    numbers = _array(data, _NUMBER)
    _require(not (np.abs(numbers) > limits.COORDINATE).any(), "a number is too large")
    return numbers


def _array(data: bytes, kind: np.dtype[Any]) -> NDArray[Any]:
    _require(len(data) % kind.itemsize == 0, "it is cut short")
    return np.frombuffer(data, kind)


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise InputError(f"This scene's table is damaged: {fault}.")
