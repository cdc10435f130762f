"""JSON tables: records, JSON Lines, and each shape that pandas' `to_json` writes."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from explorer.files.tables.numbers import StoredNumber
from explorer.files.tables.options import Ambiguous, PastLimit, UnreadableFile, quoted
from explorer.files.tables.rows import Source, check_cells, check_width

_Records = tuple[list[str], list[Any]]  # the names of the columns, and the rows

_ROWS = re.compile(r"\s*\[\s*\[")
_COMMENT = re.compile(r"(?m)^//.*")
_WORD = re.compile('"|null|true|false')
_PYTHON_DICT = re.compile(r"\s*(\[\s*)?\{\s*'")
_PYTHON_NAN = re.compile(r"(?<=[ \[])nan(?=[,\]}])")
_MAX_PYTHON_CHARACTERS = 1_000_000  # Python's parser takes hundreds of bytes for each
_OBJECT = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_MAX_TOKENS = 4_000_000  # which take about 600 MB
_NOT_SPACE = re.compile(r"\S")
_MAX_NAME = 200  # characters of a name that is repeated in those of its columns
_NO_TABLE = "The JSON holds no table: neither a list of records, nor columns of one length."
# Numbers stay as they are written, like the cells of any other table.
_DECODER = json.JSONDecoder(parse_float=StoredNumber, parse_int=str, parse_constant=str)


def json_source(text: str, points_in: str | None) -> Source | None:
    """None unless the text is JSON with names or words in it. Bare numbers are read as lists."""
    if text.startswith("//"):
        text = _COMMENT.sub("", text)
    if _PYTHON_DICT.match(text):
        text = _python_as_json(text)
    has_names = _OBJECT.match(text)
    if not has_names and not (_ROWS.match(text) and _WORD.search(text)):
        return None
    if sum(map(text.count, ",:[{}")) > _MAX_TOKENS:
        raise PastLimit(
            f"The JSON is past the limit of {_MAX_TOKENS:,} names, values and brackets."
        )
    try:
        values = list(_values(text))
        names, rows = _records(values[0] if len(values) == 1 else values, points_in)
    except json.JSONDecodeError as error:
        if not has_names:
            return None
        raise UnreadableFile(f"The JSON is damaged or cut short on line {error.lineno}.") from None
    except RecursionError:
        raise UnreadableFile(_NO_TABLE) from None
    check_width(len(names))
    return Source(partial(_cells, rows), delimiter=None, names=tuple(names))


def _python_as_json(text: str) -> str:
    """A dictionary as Python prints it. Only its written-out values are read: nothing is run."""
    if len(text) <= _MAX_PYTHON_CHARACTERS:
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return json.dumps(ast.literal_eval(_PYTHON_NAN.sub("None", text.strip())))
    return text


def _values(text: str) -> Iterator[Any]:
    """The one value of a JSON file, or each of a file of JSON Lines."""
    end = 0
    while start := _NOT_SPACE.search(text, end):
        if start[0] not in "[{":
            raise json.JSONDecodeError("Expected a record", text, start.start())
        value, end = _DECODER.raw_decode(text, start.start())
        yield value


def _records(value: Any, points_in: str | None) -> _Records:
    if isinstance(value, list):
        if _are_all(list, value):  # orient="values"
            return [], value
        if not _are_all(dict, value):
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
        return _records(max(tables, key=len), points_in)
    if lists:
        return _side_by_side(lists)
    if not value or not _are_all(dict, list(value.values())):
        raise UnreadableFile(_NO_TABLE)
    return _nested(value, points_in)


def _are_all(kind: type, items: list[Any]) -> bool:
    return all(isinstance(item, kind) for item in items)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """{"size": {"width": 1}} has the column size.width."""
    if dict not in map(type, record.values()):
        return record
    flat: dict[str, Any] = {}
    for name, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{name[:_MAX_NAME]}.{key}": item for key, item in _flat(value).items()}
        else:
            flat[name] = value
    return flat


def _side_by_side(lists: dict[str, list[Any]]) -> _Records:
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


def _nested(outer: dict[str, dict[str, Any]], points_in: str | None) -> _Records:
    """pandas' orient="columns" or "index". The keys of the rows become an unnamed first column."""
    inner = list({key: None for values in outer.values() for key in values})
    check_cells(len(outer) * len(inner))
    if (points_in or _orientation(list(outer), inner)) == "rows":
        return ["", *inner], [[key, *map(row.get, inner)] for key, row in outer.items()]
    return ["", *outer], [[key, *(column.get(key) for column in outer.values())] for key in inner]


def _orientation(outer: list[str], inner: list[str]) -> str:
    """Points are numbered or dated, or else there are twice as many of them as of names."""
    if _are_row_keys(outer) != _are_row_keys(inner):
        return "rows" if _are_row_keys(outer) else "columns"
    fewer, more = sorted((len(outer), len(inner)))
    if more < 2 * fewer:
        doubt = f"{quoted(outer[0])} and the entries beside it could be rows, or columns."
        raise Ambiguous("points_in", doubt)
    return "rows" if len(outer) == more else "columns"


def _are_row_keys(keys: list[str]) -> bool:
    """Years name columns as often as rows."""
    return all(key[:1].isdigit() for key in keys) and any(len(key) != len("2024") for key in keys)


def _cells(rows: list[Any]) -> Iterator[list[str]]:
    # A record of nothing but nulls is a row with gaps, not an empty line.
    return (cells if any(cells := list(map(_cell, row))) else ["null"] for row in rows)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else "(a list or an object)"
