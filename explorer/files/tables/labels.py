"""A label column as classes, real values or both."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import compress, count
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from explorer import limits
from explorer.files.tables.cells import Kind, as_name, is_no_class, kind
from explorer.files.tables.grid import Grid
from explorer.files.tables.numbers import is_number, read_numbers
from explorer.files.tables.table import Table
from explorer.files.tables.values import column_values
from explorer.limits import InputError

LabelKind = Literal["class", "value"]


@dataclass(frozen=True)
class Label:
    """Each row's number, or NaN. Where the label is text, the number indexes `texts`."""

    numbers: NDArray[np.float64]
    texts: tuple[str, ...] | None = None


def read_label(table: Table, rows: Grid, column: int, usable: NDArray[np.bool_], use: str) -> Label:
    """Only the `usable` rows have a say, so that a footer does not make a class."""
    if use == "value" or (use == "auto" and table.layout.kinds[column] is Kind.DATE):
        return Label(column_values(table, rows, column))
    if table.layout.kinds[column] is Kind.NUMBER:
        numbers = column_values(table, rows, column)
        unread = set(rows.take(usable & np.isnan(numbers)).column(column))
        many = len(np.unique(numbers[usable & np.isfinite(numbers)])) > limits.CLASSES
        opening = set(rows.take(slice(300)).column(column))
        lettered = any(cell.strip()[-1:].isalpha() and is_number(cell) for cell in opening)  # 3a
        if many or not (lettered or any(kind(cell) is not Kind.GAP for cell in unread)):
            return Label(numbers)
    written: dict[str, int] = defaultdict(count().__next__)  # numbers each cell as it is first met
    places = np.fromiter(map(written.__getitem__, rows.column(column)), np.intp, len(rows))
    codes = np.full(len(written), np.nan)
    spellings: dict[str, tuple[int, str]] = {}
    for cell, place in compress(written.items(), np.bincount(places[usable])):
        if not is_no_class(cell) and (name := as_name(cell)):
            codes[place] = spellings.setdefault(name.casefold(), (len(spellings), name))[0]
            if len(spellings) > 1_000:
                raise _too_many(table, column, "over 1,000")
    return Label(codes[places], tuple(name for _, name in spellings.values()))


def label_fields(
    table: Table, column: int, label: Label, kept: NDArray[np.intp], use: str
) -> tuple[LabelKind, dict[str, Any]]:
    """What kind of label the kept rows have, and the fields of Points that it fills."""
    values = label.numbers[kept]
    distinct = np.unique(values)
    if len(distinct) > limits.CLASSES:
        if use == "class" or label.texts is not None:
            raise _too_many(table, column, f"{len(distinct):,}")
        return "value", {"values": values}
    classes = np.searchsorted(distinct, values)
    if label.texts is None:
        names = [repr(number + 0.0).removesuffix(".0") for number in distinct.tolist()]
        coded = len(distinct) < len(values) and (distinct == distinct.round()).all()
        is_class = use == "class" or (use == "auto" and coded)
        fields = {"values": values, "classes": classes, "class_names": names}
        return "class" if is_class else "value", fields
    names = [label.texts[int(code)] for code in distinct]
    ordered = sorted(names, key=_class_order)
    classes = np.array([ordered.index(name) for name in names])[classes]
    return "class", {"values": classes, "classes": classes, "class_names": ordered}


def _class_order(name: str) -> tuple[float, str]:
    number = read_numbers([name], "point")[0]
    return (number if np.isfinite(number) else np.inf), name.casefold()


def _too_many(table: Table, column: int, many: str) -> InputError:
    return InputError(
        f"The label, {table.title(column)}, has {many} different values, "
        f"past the limit of {limits.CLASSES} classes."
    )
