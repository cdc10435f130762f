"""Which columns to use where the user has not said."""

import re

import numpy as np

from explorer import limits
from explorer.files.tables.cells import Kind, as_name, is_no_class
from explorer.files.tables.options import Columns
from explorer.files.tables.table import Table
from explorer.limits import InputError

_INDEX_NAME = re.compile(
    r"|#|(?i:unnamed: ?0|index|idx|row ?(names?|id)?|(.*[ _.])?(id|no\.?|nr\.?))|.*[a-z]I[dD]"
)
_COUNTER_NAME = re.compile(r"|n|i|obs|observation|number|case|sample|subject", re.IGNORECASE)
_LABEL_NAMES = ("label", "class", "target", "species", "category", "group", "outcome")


def choose_columns(
    table: Table, columns: Columns, needs_label: bool
) -> tuple[int, int, int | None]:
    """The positions of x, y and the label."""
    x, y, label = (
        None if name is None else table.find(name) for name in (columns.x, columns.y, columns.label)
    )
    if label is None and (needs_label or table.source.libsvm):
        label = guess_label(table, (x, y))
        if label is None:
            raise InputError(
                f"No column looks like a label, which has at most {limits.CLASSES} classes and "
                "comes beside two columns of numbers. Name one with --label."
            )
    free = [column for column in _axes(table) if column not in (x, y, label)]
    if len(free) > (x is None) + (y is None):
        free = [column for column in free if not _is_counter(table, column)]
    if {"x", "y"} <= {table.names[column].lower() for column in table.numeric_columns}:
        x = _take(free, table, "x") if x is None else x
        y = _take(free, table, "y") if y is None else y
    if len(free) > 2:  # a constant column is of little use
        free = sorted(free[:50], key=lambda column: len(set(_sample(table, column))) < 2)
    x = free.pop(0) if x is None and free else x
    y = free.pop(0) if y is None and free else y
    if x is None or y is None:
        found = ", ".join(map(table.title, table.numeric_columns[:5]))
        index = len(_axes(table)) < len(table.numeric_columns)
        raise InputError(
            f"Points need two columns of numbers{' besides the label' * (label is not None)}, "
            f"and the table has {f'only {found}' if found else 'none'}."
            + " An index is used only if you name it with --x."
            * index
        )
    return x, y, label


def guess_label(table: Table, taken: tuple[int | None, ...] = ()) -> int | None:
    """A column of few classes: by its name, else the last column, else the first of text."""
    last = len(table.names) - 1
    if table.source.libsvm:
        return last
    axes = _axes(table)
    spare = len([column for column in axes if column not in taken]) > 2 - sum(
        column is not None for column in taken
    )

    def merit(column: int) -> tuple[bool, ...]:
        name, text = table.names[column].lower(), column not in axes
        several = len(classes[column]) > 1
        return name in _LABEL_NAMES, several, name != "x", column == last, text, name == "y"

    classes = {
        column: _sample_classes(table, column)
        for column, kind in enumerate(table.layout.kinds)
        if column not in taken and (kind is not Kind.NUMBER or (spare and column in axes))
        if kind is not Kind.DATE and (column < 100 or column == last)
    }
    few = [column for column, found in classes.items() if 0 < len(found) <= limits.CLASSES]
    few = [c for c in few if c not in axes or all(map(_is_whole, classes[c]))]
    few = [
        c for c in few if len(classes[c]) > 1 or c == last or table.names[c].lower() in _LABEL_NAMES
    ]
    return max(few, key=merit, default=None)


def _sample(table: Table, column: int) -> list[str]:
    rows = np.linspace(0, len(table.body) - 1, min(len(table.body), 300)).astype(int)
    return [cell.strip() for cell in table.body.take(rows).column(column)]


def _sample_classes(table: Table, column: int) -> set[str]:
    written = list(dict.fromkeys(_sample(table, column)))[:100]
    cells = {as_name(cell).casefold() for cell in written if not is_no_class(cell)}
    return cells - {table.names[column].casefold()}


def _is_whole(cell: str) -> bool:
    return not re.search(r"[.,]\d*[1-9]", cell)


def _axes(table: Table) -> list[int]:
    return [column for column in table.numeric_columns if not _is_index(table, column)]


def _whole_numbers(table: Table, column: int) -> list[int]:
    """The first cells of a column if they are whole numbers, apart from notes and totals."""
    cells = [cell.strip() for cell in table.body.take(slice(300)).column(column)]
    numbers = [cell for cell in cells if re.fullmatch(r"[-+\d.,]{1,18}", cell)]
    return [int(cell) for cell in numbers] if all(map(str.isdecimal, numbers)) else []


def _is_index(table: Table, column: int) -> bool:
    name = table.names[column]
    if not any(table.names) or not _INDEX_NAME.fullmatch(name) or (column and not name):
        return False
    numbers = _whole_numbers(table, column)
    return bool(numbers) and len(set(numbers)) == len(numbers)


def _is_counter(table: Table, column: int) -> bool:
    """A first column that counts the rows may be data, so it is only the last choice."""
    if column or table.source.libsvm or not _COUNTER_NAME.fullmatch(table.names[column]):
        return False
    numbers = _whole_numbers(table, column)
    return len(numbers) > 2 and numbers[0] < 2 and set(np.diff(numbers)) == {1}


def _take(free: list[int], table: Table, name: str) -> int | None:
    column = next((column for column in free if table.names[column].lower() == name), None)
    if column is not None:
        free.remove(column)
    return column
