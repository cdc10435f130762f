"""A label column as classes, real values or both."""

from collections import defaultdict
from itertools import compress, count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.table import exact_text
from explorer.files.tables.cells import CellType, Gaps, as_name
from explorer.files.tables.numbers import is_fraction, is_number, read_numbers
from explorer.files.tables.table import Table
from explorer.files.tables.values import axis_name, column_values

LabelKind = Literal["class", "value"]
_CELLS_SEEN = 300  # enough to notice classes such as 3a and 3b, which read as numbers with units


def read_label(
    table: Table, column: int, usable: NDArray[np.bool_], label_as: str
) -> tuple[NDArray[np.float64], list[str]]:
    """Each row's number or NaN, and for a label of words the names that the numbers index.

    Only the `usable` rows have a say, so that a footer does not make a class.
    """
    kind = table.layout.types[column]
    if label_as == "value" or (label_as == "auto" and kind in (CellType.DATE, CellType.TIME)):
        return column_values(table, column), []
    if kind is CellType.NUMBER:
        numbers = column_values(table, column)
        is_doubtful = np.isnan(numbers)
        is_doubtful[:_CELLS_SEEN] = True
        cells = table.body.take(usable & is_doubtful).column(column)
        is_many = len(np.unique(numbers[usable & np.isfinite(numbers)])) > limits.CLASSES
        if is_many or all(_is_plain(cell, table.gaps) for cell in set(cells)):
            return numbers, []
    codes, names = read_words(table, column, usable)
    _check_class_count(table, column, len(names))
    return codes, names


def read_words(
    table: Table, column: int, usable: NDArray[np.bool_]
) -> tuple[NDArray[np.float64], list[str]]:
    """The different words in the usable rows, and each row's index into them or NaN."""
    spellings: dict[str, int] = defaultdict(count().__next__)  # numbered as they are first met
    spelling_of_row = np.fromiter(map(spellings.__getitem__, table.body.column(column)), np.intp)
    in_use = compress(spellings, np.bincount(spelling_of_row[usable]))
    name_of = {cell: as_name(cell) for cell in in_use if not table.gaps.is_no_class(cell)}
    first_spellings = {name.casefold(): name for name in reversed(name_of.values()) if name}
    names = list(first_spellings.values())
    if len(names) <= limits.CATEGORIES:  # more are never listed, and would be slow to sort
        names.sort(key=_class_order)
    index_of = {name.casefold(): index for index, name in enumerate(names)}
    codes = [index_of.get(name_of.get(cell, "").casefold(), np.nan) for cell in spellings]
    return np.array(codes, float)[spelling_of_row], names


def as_point_fields(
    table: Table, column: int, values: NDArray[np.float64], names: list[str], label_as: str
) -> tuple[LabelKind, dict[str, Any]]:
    """What kind of label `read_label` has given, and the fields of Points that it fills."""
    fields: dict[str, Any] = {"values": values, "value_name": axis_name(table, column)}
    if names:
        fields["value_name"] = f"{table.names[column] or 'class'} number"
        return "class", fields | {"classes": values, "class_names": names}
    distinct = np.unique(values)
    if label_as == "class":
        _check_class_count(table, column, len(distinct))
    if len(distinct) > limits.CLASSES:
        return "value", fields
    fields["classes"] = np.searchsorted(distinct, values)
    fields["class_names"] = list(map(exact_text, distinct))
    are_codes = len(distinct) < len(values) and (distinct == distinct.round()).all()
    is_class = label_as == "class" or (label_as == "auto" and are_codes)
    return ("class" if is_class else "value"), fields


def _is_plain(cell: str, gaps: Gaps) -> bool:
    """A gap or a bare number. One class such as "other", "3a" or "1/2" makes them all names."""
    if gaps.is_no_number(cell):
        return True
    return is_number(cell) and not is_fraction(cell) and not cell.strip()[-1].isalpha()


def _class_order(name: str) -> tuple[float, str]:
    number = read_numbers([name], "point")[0]
    return (number if np.isfinite(number) else np.inf), name.casefold()


def _check_class_count(table: Table, column: int, classes: int) -> None:
    if classes > limits.CLASSES:
        raise InputError(
            f"The label, {table.title(column)}, has {classes:,} different values, "
            f"past the limit of {limits.CLASSES} classes."
        )
