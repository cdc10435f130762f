"""Named arrays as tables. Those of one length stand side by side, and Xtest goes under X."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core import formatting
from explorer.files.tables.options import UnreadableFile, quoted, refusing_damage
from explorer.files.tables.rows import BATCH_ROWS, Source, check_cells, check_width

Variables = dict[str, NDArray[Any] | str]  # by name: an array, or why it cannot be read
_Arrays = dict[str, NDArray[Any]]

_PART = r"train(?:ing)?|trn?|val(?:id(?:ation)?)?|cv|dev|test|tst|te"
_ROLE = re.compile(
    rf"(?i)(?:\w+\.)?(?:(?P<before>{_PART})_?(?:set_)?)?(?P<axis>[xy])(?:_?(?P<after>{_PART}))?"
)
_TRAINING = ""
_MAX_SIDEWAYS_ROWS = 3  # x, y and a label
_MAX_SHEETS = 100


class ArrayBook:
    """The first sheet is X and y with all their test points. Other arrays are grouped by length."""

    def __init__(self, variables: Variables, points_in: str | None) -> None:
        arrays = _usable(variables)
        check_cells(sum(array.size for array in arrays.values()))
        parts = _parts(arrays, points_in)
        in_parts = {name for part in parts.values() for name in part}
        by_length: dict[int, _Arrays] = defaultdict(dict)
        others = {name: array for name, array in arrays.items() if name not in in_parts}
        lengths = {array.size for array in arrays.values() if _is_vector(array)}
        for name, array in others.items():
            matrix = _upright(array, lengths, points_in)
            by_length[len(matrix)][name] = matrix

        tables: list[list[_Arrays]] = []
        if training := parts.pop(_TRAINING, None):
            held_out = [_matching(training, part) for part in parts.values()]
            if not held_out:
                training = _with_others(training, by_length.pop(_length(training), {}))
            tables.append([training, *held_out])
            if len(held_out) > 1:
                tables += [[training, part] for part in held_out]
        tables += [[part] for part in parts.values()]
        tables += [[by_length[length]] for length in sorted(by_length, reverse=True)]
        self._tables = {_title(table): table for table in tables[:_MAX_SHEETS]}
        self.sheets = self.visible = tuple(self._tables)

    def source(self, name: str) -> Source:
        table = self._tables[name]
        check_width(sum(matrix.shape[1] for matrix in table[0].values()))
        names = [title for item in table[0].items() for title in _column_names(*item)]
        if len(table) > 1:
            names.append("set")
        rows = partial(_rows, table, len(names))
        return Source(rows, delimiter=None, sheet=name, names=tuple(names), decimal="point")


def _usable(variables: Variables) -> _Arrays:
    """Without the single values and all that is no table. An X or a y must not be lost so."""
    arrays = {}
    faults = {}
    for name, array in variables.items():
        if isinstance(array, str):
            faults[name] = array
        elif array.dtype.kind not in "biufUSMO":
            faults[name] = "holds neither real numbers nor text"
        elif array.squeeze().ndim > 2:
            faults[name] = "has more than two dimensions"
        elif array.size > 1 or (array.size and _ROLE.fullmatch(name)):
            arrays[name] = np.atleast_1d(array.squeeze() if array.ndim > 2 else array)
    for name, fault in faults.items():
        if _ROLE.fullmatch(name) or not arrays:
            subject = f"The variable {quoted(name)}" if name else "The array"
            raise UnreadableFile(f"{subject} {fault}.")
    if not arrays:
        raise UnreadableFile("The file holds no matrix or list of numbers.")
    return arrays


def _parts(arrays: _Arrays, points_in: str | None) -> dict[str, _Arrays]:
    """X and then y, for the training set and for each held-out set."""
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for name in arrays:
        if role := _ROLE.fullmatch(name):
            part = (role["before"] or role["after"] or "").lower()
            names[part].setdefault(role["axis"].lower(), name)
    # Beside X_train, a plain X is the whole set over again.
    if training := next((part for part in names if part.startswith("tr")), None):
        names[_TRAINING] = names.pop(training)
    parts = {}
    for part, axes in names.items():
        if "x" not in axes:
            continue
        y = {axes["y"]: _upright(arrays[axes["y"]], set(), None)} if "y" in axes else {}
        x = _upright(arrays[axes["x"]], set(map(len, y.values())), points_in)
        for name, labels in y.items():
            if len(labels) != len(x):
                sizes = f"{quoted(axes['x'])} has {len(x):,} rows"
                raise UnreadableFile(f"{sizes}, but {quoted(name)} has {len(labels):,}.")
        parts[part] = {axes["x"]: x, **y}
    return parts


def _is_vector(array: NDArray[Any]) -> bool:
    return array.size in array.shape


def _upright(array: NDArray[Any], lengths: set[int], points_in: str | None) -> NDArray[Any]:
    """A matrix with a row for each point. `lengths` are those of the vectors beside it."""
    if _is_vector(array):
        return array.reshape(1, -1) if lengths == {1} else array.reshape(-1, 1)
    rows, columns = array.shape
    if points_in is not None:
        is_sideways = points_in == "columns"
    elif lengths & {rows, columns}:
        is_sideways = rows not in lengths
    else:
        is_sideways = rows <= _MAX_SIDEWAYS_ROWS and columns >= 2 * rows
    return array.T if is_sideways else array


def _length(part: _Arrays) -> int:
    return len(next(iter(part.values())))


def _matching(training: _Arrays, held_out: _Arrays) -> _Arrays:
    for name, other in zip(training, held_out, strict=False):
        width = training[name].shape[1]
        if held_out[other].shape[1] != width:
            sizes = f"{quoted(name)} has {formatting.count(width, 'column')}"
            raise UnreadableFile(f"{sizes}, but {quoted(other)} has {held_out[other].shape[1]:,}.")
    return held_out


def _with_others(training: _Arrays, others: _Arrays) -> _Arrays:
    """X, the other arrays of its length, and y last, where a label is looked for."""
    x, *y = training.items()
    return dict([x, *others.items(), *y])


def _title(table: list[_Arrays]) -> str:
    names = list(table[0]) if len(table) == 1 else [next(iter(part)) for part in table]
    return ", ".join(names) or "array"


def _column_names(name: str, matrix: NDArray[Any]) -> list[str]:
    if role := _ROLE.fullmatch(name):
        name = role["axis"]
    if matrix.shape[1] == 1 or not name:
        return [name] * matrix.shape[1]
    stem = f"{name}_" if name[-1].isdigit() else name
    return [f"{stem}{number}" for number in range(1, matrix.shape[1] + 1)]


def _rows(table: list[_Arrays], width: int) -> Iterator[list[str]]:
    for index, part in enumerate(table):
        matrices = list(part.values())[: len(table[0])]
        for start in range(0, _length(part), BATCH_ROWS):
            with refusing_damage("array"):  # NumPy checks text only when it is taken out
                blocks = [_cells(matrix[start : start + BATCH_ROWS]) for matrix in matrices]
            for pieces in zip(*blocks, strict=True):
                row = [cell for piece in pieces for cell in piece]
                if len(table) > 1:  # a held-out set may lack its y
                    row += [""] * (width - 1 - len(row))
                    row.append("test" if index else "training")
                yield row


def _cells(matrix: NDArray[Any]) -> list[list[str]]:
    if matrix.dtype.kind == "S":
        matrix = np.char.decode(matrix, errors="replace")
    elif matrix.dtype.kind == "M":
        matrix = np.datetime_as_string(matrix.astype("datetime64[ms]"), unit="auto")
    elif matrix.dtype.kind == "b":
        matrix = matrix.astype(int)
    return [[str(value).removesuffix(".0") for value in row] for row in matrix.tolist()]
