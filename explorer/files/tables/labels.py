"""A label column as classes, real values or both."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import compress, count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType, as_name, cell_type, is_no_class
from explorer.files.tables.numbers import is_number, read_numbers
from explorer.files.tables.table import Table
from explorer.files.tables.values import column_values

LabelKind = Literal["class", "value"]
_MAX_NAMES = 1_000  # counting further would only delay the refusal


@dataclass(frozen=True)
class Label:
    """Each row's number, or NaN. Where the label is text, the number indexes `names`."""

    title: str
    numbers: NDArray[np.float64]
    names: tuple[str, ...] | None = None

    def as_fields(self, rows: NDArray[np.intp], use: str) -> tuple[LabelKind, dict[str, Any]]:
        """What kind of label these rows have, and the fields of Points that it fills."""
        values = self.numbers[rows]
        distinct = np.unique(values)
        if len(distinct) > limits.CLASSES:
            if use == "class" or self.names is not None:
                raise _too_many_classes(self.title, f"{len(distinct):,}")
            return "value", {"values": values}
        classes = np.searchsorted(distinct, values)
        if self.names is not None:
            names = [self.names[int(code)] for code in distinct]
            ordered = sorted(names, key=_class_order)
            classes = np.array([ordered.index(name) for name in names])[classes]
            return "class", {"values": classes, "classes": classes, "class_names": ordered}
        names = [repr(number + 0.0).removesuffix(".0") for number in distinct.tolist()]
        are_codes = len(distinct) < len(values) and (distinct == distinct.round()).all()
        kind: LabelKind = "class" if use == "class" or (use == "auto" and are_codes) else "value"
        return kind, {"values": values, "classes": classes, "class_names": names}


def read_label(table: Table, column: int, usable: NDArray[np.bool_], use: str) -> Label:
    """Only the `usable` rows have a say, so that a footer does not make a class."""
    title = table.title(column)
    held = table.layout.types[column]
    if use == "value" or (use == "auto" and held is CellType.DATE):
        return Label(title, column_values(table, column))
    if held is CellType.NUMBER:
        numbers = column_values(table, column)
        unread = set(table.body.take(usable & np.isnan(numbers)).column(column))
        has_words = any(cell_type(cell) is not CellType.GAP for cell in unread)
        first_cells = set(table.body.take(slice(300)).column(column))
        has_letters = any(c.strip()[-1:].isalpha() and is_number(c) for c in first_cells)  # 3a, 3b
        is_many = len(np.unique(numbers[usable & np.isfinite(numbers)])) > limits.CLASSES
        if is_many or not (has_words or has_letters):
            return Label(title, numbers)
    spellings: dict[str, int] = defaultdict(count().__next__)  # numbered as they are first met
    spelling_of_row = np.fromiter(map(spellings.__getitem__, table.body.column(column)), np.intp)
    codes = np.full(len(spellings), np.nan)
    classes: dict[str, tuple[int, str]] = {}  # by the name in lower case: its code, and the name
    for cell, spelling in compress(spellings.items(), np.bincount(spelling_of_row[usable])):
        if not is_no_class(cell) and (name := as_name(cell)):
            codes[spelling], _ = classes.setdefault(name.casefold(), (len(classes), name))
            if len(classes) > _MAX_NAMES:
                raise _too_many_classes(title, f"over {_MAX_NAMES:,}")
    return Label(title, codes[spelling_of_row], tuple(name for _, name in classes.values()))


def _class_order(name: str) -> tuple[float, str]:
    number = read_numbers([name], "point")[0]
    return (number if np.isfinite(number) else np.inf), name.casefold()


def _too_many_classes(title: str, found: str) -> InputError:
    limit = f"the limit of {limits.CLASSES} classes"
    return InputError(f"The label, {title}, has {found} different values, past {limit}.")
