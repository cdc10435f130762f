"""From the arguments of `show` to points."""

import numbers
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points, Target
from explorer.maths.numerics.arrays import Floats, Mask
from explorer.notebook.columns import Column, chosen_columns, named_column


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
    columns = chosen_columns(given[0], given[1:])
    if len(columns) not in (2, 3):
        raise InputError(
            "show needs one or two features, and then what is to be predicted, as in show(X, y). "
            f"It was given {len(columns)} column{'s' if len(columns) != 1 else ''}."
        )
    flags = _test_flags(X, test, len(columns[0].cells))
    usable = ~np.any([_missing(column.cells) for column in columns], axis=0)
    if len(usable) and not usable.any():
        raise InputError("Every row has a missing value.")
    *inputs, target = (Column(name, cells[usable]) for name, cells in columns)
    skipped = int(np.count_nonzero(~usable))

    # With one feature, 0 and 1 are outcomes, but a few other whole numbers are more likely heights.
    most_codes = limits.CLASSES if len(inputs) == 2 or label is not None else 2
    if task == "classification" or (task is None and _looks_like_classes(target, most_codes)):
        points, labels = _with_classes(inputs, target, flags[usable])
        return Data(points, "class", labels, skipped)
    if len(inputs) == 1:
        return Data(_placed([*inputs, target], test=flags[usable]), "height", (), skipped)
    values = _numbers(target, "y")
    points = _placed(inputs, values=values, value_name=target.name, test=flags[usable])
    return Data(points, "value", (), skipped)


def _placed(axes: Sequence[Column], **fields: Any) -> Points:
    across, up = axes
    xy = np.column_stack([_numbers(across, "X"), _numbers(up, "X or y")])
    return Points.of(xy, x_name=across.name, y_name=up.name, **fields)


def _with_classes(
    inputs: Sequence[Column], target: Column, test: Mask
) -> tuple[Points, tuple[tuple[str, Any], ...]]:
    cells = target.cells if _is_numeric(target.cells) else target.cells.astype(str)
    distinct, classes = np.unique(cells, return_inverse=True)
    if len(distinct) > limits.CLASSES:
        raise InputError(
            f"{_title(target, 'y')} has {len(distinct):,} different values, past the limit of "
            f"{limits.CLASSES} classes. If they are numbers to predict, use a regression."
        )
    labels = np.array(distinct.tolist()).tolist()  # in Python's own types
    names = [
        str(label).removesuffix(".0") if isinstance(label, float) else str(label)
        for label in labels
    ]
    fields: dict[str, Any] = {"classes": classes, "class_names": names, "test": test}
    fields["values"] = _numbers(target, "y") if _is_numeric(cells) else classes
    fields["value_name"] = target.name
    if len(inputs) == 1:
        fields["one_feature"] = True
        inputs = [*inputs, Column(target.name, classes)]
    return _placed(inputs, **fields), tuple(zip(names, labels, strict=True))


def _looks_like_classes(target: Column, most_codes: int) -> bool:
    """Words are classes, and so are a few whole numbers that repeat."""
    if not _is_numeric(target.cells):
        return True
    distinct = np.unique(_numbers(target, "y"))
    are_few = 0 < len(distinct) <= most_codes and len(distinct) < len(target.cells)
    return are_few and bool((distinct == distinct.round()).all())


def _is_numeric(cells: NDArray[Any]) -> bool:
    if cells.dtype != object:
        return cells.dtype.kind in "biuf"
    return all(isinstance(cell, numbers.Number | np.bool_) for cell in cells)


def _numbers(column: Column, role: str) -> Floats:
    cells = column.cells
    if cells.dtype.kind not in "cmM":  # which NumPy would turn into misleading numbers
        try:
            return cells.astype(float)
        except (ValueError, TypeError, OverflowError):
            pass
    example = next((cell for cell in cells if not isinstance(cell, numbers.Real)), cells[:1])
    raise InputError(
        f"{_title(column, role)} must hold numbers, but it has {reprlib.repr(str(example))}."
    )


def _title(column: Column, role: str) -> str:
    return f"The column {column.name!r}" if column.name else role


def _missing(cells: NDArray[Any]) -> Mask:
    if cells.dtype != object:
        return cells != cells  # true only of NaN
    # pandas has a missing value that cannot be compared, so it is known by its type's name.
    is_missing = [cell is None or type(cell).__name__ == "NAType" or cell != cell for cell in cells]
    return np.array([each is True or each is np.True_ for each in is_missing], dtype=bool)


def _test_flags(frame: Any, test: Any, count: int) -> Mask:
    if test is None:
        return np.zeros(count, dtype=bool)
    flags = named_column(frame, test).cells if isinstance(test, str) else np.asarray(test)
    if flags.shape != (count,) or not all(flag in (0, 1) for flag in set(flags.tolist())):
        raise InputError(f"test must hold True or False for each of the {count:,} points.")
    return flags.astype(bool)
