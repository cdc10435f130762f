"""From an array of any type to a column of the table that a scene keeps."""

import numbers
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.core import limits
from explorer.core.table import Column
from explorer.maths.numerics.arrays import Mask
from explorer.notebook.columns import NamedArray


def as_column(array: NamedArray) -> Column:
    """Real numbers stay numbers, and anything else becomes words. A missing value is NaN."""
    name = array.name[: limits.NAME_LENGTH]
    is_known = ~_missing(array.cells)
    known = array.cells[is_known]
    cells = np.full(len(is_known), np.nan)
    if _are_numbers(known):
        cells[is_known] = known.astype(float)
        return Column(name, cells)
    texts = [str(cell)[: limits.NAME_LENGTH] for cell in known]
    words = sorted(set(texts))
    indices = {word: index for index, word in enumerate(words)}
    cells[is_known] = [indices[text] for text in texts]
    return Column(name, cells, tuple(words))


def is_boolean(column: Column) -> bool:
    return bool(column.words) and set(column.words) <= {"False", "True"}


def labels_of(column: Column, array: NamedArray) -> tuple[tuple[str, Any], ...]:
    """Each class's name, and its label as the array has it, in Python's own types."""
    labels = []
    for category in column.categories:
        name = column.text(category)
        cell = array.cells[np.argmax(column.numbers == category)]
        is_number = isinstance(cell, numbers.Real | np.bool_)
        labels.append((name, np.asarray(cell).item() if is_number else name))
    return tuple(labels)


def _are_numbers(cells: NDArray[Any]) -> bool:
    """True and False are words, so that classes are called by them."""
    if cells.dtype != object:
        return cells.dtype.kind in "iuf"
    kinds = set(map(type, cells))
    return bool not in kinds and all(issubclass(kind, numbers.Real | Decimal) for kind in kinds)


def _missing(cells: NDArray[Any]) -> Mask:
    if cells.dtype != object:
        return cells != cells  # true only of NaN
    # pandas has a missing value that cannot be compared, so it is known by its type's name.
    is_missing = [cell is None or type(cell).__name__ == "NAType" or cell != cell for cell in cells]
    return np.array([each is True or each is np.True_ for each in is_missing], dtype=bool)
