"""JSON tables: records, JSON Lines, and each shape that pandas' `to_json` writes."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from explorer.files.tables.numbers import StoredNumber
from explorer.files.tables.options import PastLimit, UnreadableFile, quoted
from explorer.files.tables.rows import MAX_CELLS, Source, check_cells, check_width

_START = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_MAX_VALUES = MAX_CELLS // 2  # each takes twice the memory of a cell of text
_NOT_SPACE = re.compile(r"\S")
_MAX_NAME = 200  # characters of a name that is repeated in those of its columns
_NO_TABLE = "The JSON holds no table: neither a list of records, nor columns of one length."
# Numbers stay as they are written, like the cells of any other table.
_DECODER = json.JSONDecoder(parse_float=StoredNumber, parse_int=str, parse_constant=str)


def json_source(text: str) -> Source | None:
    """None unless the text starts as JSON with names in it does. Bare lists are read as lists."""
    if not _START.match(text):
        return None
    if sum(map(text.count, ",[{\n" if "}\n{" in text else ",[{")) > _MAX_VALUES:
        raise PastLimit(f"The JSON is past the limit of {_MAX_VALUES:,} values.")
    try:
        values = list(_values(text))
        records = _records(values[0] if len(values) == 1 else values)
    except json.JSONDecodeError as error:
        raise UnreadableFile(f"The JSON is damaged or cut short on line {error.lineno}.") from None
    except RecursionError:
        raise UnreadableFile(_NO_TABLE) from None
    names, rows = records
    check_width(len(names))
    return Source(partial(_cells, rows), delimiter=None, names=tuple(names))


def _values(text: str) -> Iterator[Any]:
    """The one value of a JSON file, or each of a file of JSON Lines."""
    end = 0
    while start := _NOT_SPACE.search(text, end):
        value, end = _DECODER.raw_decode(text, start.start())
        yield value


def _records(value: Any) -> tuple[list[str], list[Any]]:
    """The names of the columns, and the rows."""
    if isinstance(value, list):
        if not value or not all(isinstance(record, dict) for record in value):
            raise UnreadableFile(_NO_TABLE)
        records = list(map(_flat, value))
        names = list({name: None for record in records for name in record})
        check_cells(len(names) * len(records))
        return names, [list(map(record.get, names)) for record in records]
    if "nbformat" in value:
        raise UnreadableFile("The file is a Jupyter notebook, not a table.")
    lists = {name: items for name, items in value.items() if isinstance(items, list) and items}
    if {"columns", "data"} <= lists.keys() and _are_all(list, lists["data"]):  # orient="split"
        return list(map(_cell, lists["columns"])), lists["data"]
    tables = [items for items in lists.values() if _are_all(dict, items)]
    if tables:  # orient="table", or a service's answer with its records under some name
        return _records(max(tables, key=len))
    if lists:
        return _side_by_side(lists)
    if not value or not _are_all(dict, list(value.values())):
        raise UnreadableFile(_NO_TABLE)
    return _nested(value)


def _are_all(kind: type, items: list[Any]) -> bool:
    return all(isinstance(item, kind) for item in items)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """{"size": {"width": 1}} has the column size.width."""
    if dict not in map(type, record.values()):
        return record
    flat = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{name[:_MAX_NAME]}.{key}": item for key, item in _flat(value).items()}
        else:
            flat[name] = value
    return flat


def _side_by_side(lists: dict[str, list[Any]]) -> tuple[list[str], list[Any]]:
    """A list is a column, and a matrix X is the columns X1, X2 and so on."""
    columns: dict[str, Any] = {}
    for name, items in lists.items():
        if not _are_all(list, items):
            columns[name] = items
        elif len(set(map(len, items))) > 1:
            raise UnreadableFile(f"The lists in {quoted(name)} differ in length.")
        else:
            check_width(len(items[0]))
            for number, column in enumerate(zip(*items, strict=True), 1):
                columns[f"{name[:_MAX_NAME]}{number}"] = column
    if len(set(map(len, columns.values()))) > 1:
        sizes = [f"{quoted(name)} has {len(items)}" for name, items in lists.items()]
        raise UnreadableFile(f"The lists differ in length: {', '.join(sizes[:5])}.")
    return list(columns), list(zip(*columns.values(), strict=True))


def _nested(outer: dict[str, dict[str, Any]]) -> tuple[list[str], list[Any]]:
    """pandas' orient="columns" or "index". The keys of the rows become an unnamed first column."""
    inner = list({key: None for values in outer.values() for key in values})
    check_cells(len(outer) * len(inner))
    if _index_likeness(list(outer)) > _index_likeness(inner):
        return ["", *inner], [[key, *map(row.get, inner)] for key, row in outer.items()]
    return ["", *outer], [[key, *(column.get(key) for column in outer.values())] for key in inner]


def _index_likeness(keys: list[str]) -> tuple[bool, int]:
    """Rows are numbered or dated, or else there are more of them than of columns."""
    return all(key[:1].isdigit() for key in keys), len(keys)


def _cells(rows: list[Any]) -> Iterator[list[str]]:
    # A record of nothing but nulls is a row with gaps, not an empty line.
    return (cells if any(cells := list(map(_cell, row))) else ["null"] for row in rows)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else "(a list or an object)"
