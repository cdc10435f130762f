"""From the arguments of `show` to points, with the table that they are rows of."""

import itertools
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.core import formatting, limits
from explorer.core.errors import InputError
from explorer.core.live_table import points_of
from explorer.core.points import Points, Target
from explorer.core.table import Column, DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.labs.common.hold_out import hold_out
from explorer.maths.numerics.arrays import Mask
from explorer.notebook.cells import as_column, is_boolean, labels_of
from explorer.notebook.columns import NamedArray, chosen_columns, named_column, other_columns


@dataclass(frozen=True)
class Data:
    points: Points
    predicts: Target
    labels: tuple[tuple[str, Any], ...] = ()  # each class's name, and the label that it had in y
    skipped: int = 0  # rows with a missing value


def read_data(
    X: Any, more: Sequence[Any], *, x: Any, y: Any, label: Any, test: Any, task: str | None
) -> Data:
    given = [each for each in (X, *more, x, y, label) if each is not None]
    if not given:
        return Data(Points(), "class" if task == "classification" else "height")
    if X is None and x is None:
        raise InputError("X is missing: it holds the features, with a row for each point.")
    arrays = chosen_columns(given[0], given[1:])
    _check_sizes(arrays)
    usual_names = ("x", "y") if len(arrays) == 2 else ("x₁", "x₂", "y")
    chosen = [
        as_column(NamedArray(name or usual_name, cells))
        for (name, cells), usual_name in zip(arrays, usual_names, strict=True)
    ]
    *inputs, target = chosen
    # With one feature, 0 and 1 are outcomes, but a few other whole numbers are more likely heights.
    most_codes = limits.CLASSES if len(inputs) == 2 or label is not None else 2
    classifies = task == "classification" if task else _looks_like_classes(target, most_codes)
    predicts: Target = "class" if classifies else "value" if len(inputs) == 2 else "height"
    _check_cells(inputs, target, predicts)

    count = len(target.numbers)
    columns = (*chosen, *_as_many_as_fit(other_columns(X, arrays), chosen))
    table = DataTable(columns, np.arange(1, count + 1, dtype=np.int32))
    is_share = isinstance(test, float) and 0 <= test < 1
    flags = None if test is None or is_share else _test_flags(X, test, count)
    points = points_of(TableLink.to(table, _choice(len(inputs), target, predicts), flags))
    if not len(points):
        raise InputError("Every row has a missing value.")
    if is_share:
        points = hold_out(points, test, predicts, seed=0)
    labels = labels_of(target, arrays[-1]) if classifies else ()
    return Data(points, predicts, labels, skipped=count - len(points))


def _check_sizes(arrays: Sequence[NamedArray]) -> None:
    if len(arrays) not in (2, 3):
        raise InputError(
            "show needs one or two features, and then what is to be predicted, as in show(X, y). "
            f"It was given {formatting.count(len(arrays), 'column')}."
        )
    count = len(arrays[0].cells)
    if not count:
        raise InputError("X has no rows. For an empty canvas, leave it out.")
    if count > limits.POINTS:
        raise InputError(f"{count:,} rows are past the limit of {limits.POINTS:,}. Pass a sample.")


def _looks_like_classes(target: Column, most_codes: int) -> bool:
    """Words are classes, and so are a few whole numbers that repeat."""
    return bool(target.words) or (target.can_filter and len(target.categories) <= most_codes)


def _check_cells(inputs: Sequence[Column], target: Column, predicts: Target) -> None:
    for column in inputs if predicts == "class" else (*inputs, target):
        if column.words and not is_boolean(column):
            example = reprlib.repr(column.words[-1])
            raise InputError(f"The column {column.name!r} must hold numbers, but it has {example}.")
    count = len(np.unique(target.numbers[~np.isnan(target.numbers)]))
    if predicts == "class" and count > limits.CLASSES:
        raise InputError(
            f"The column {target.name!r} has {count:,} different values, past the limit of "
            f"{limits.CLASSES} classes. If they are numbers to predict, use a regression."
        )


def _choice(input_count: int, target: Column, predicts: Target) -> Choice:
    """The table starts with the inputs, and then the target."""
    if predicts == "height":
        return Choice(x=0, y=1)
    label = input_count if target.can_be_classes else None
    return Choice(x=0, y=1 if input_count == 2 else None, label=label, value=input_count)


def _as_many_as_fit(arrays: Iterable[NamedArray], chosen: Sequence[Column]) -> Iterator[Column]:
    size = sum(column.byte_count for column in chosen)
    for array in itertools.islice(arrays, limits.TABLE_COLUMNS - len(chosen)):
        column = as_column(array)
        size += column.byte_count
        if size > limits.TABLE_BYTES:
            return
        column.numbers[np.abs(column.numbers) > limits.COORDINATE] = np.nan
        yield column


def _test_flags(frame: Any, test: Any, count: int) -> Mask:
    flags = named_column(frame, test).cells if isinstance(test, str) else np.asarray(test)
    if flags.shape != (count,) or not set(map(str, flags.tolist())) <= {"False", "True", "0", "1"}:
        raise InputError(
            f"test must hold True or False for each of the {count:,} points, or be a share below 1."
        )
    return flags.astype(bool)
