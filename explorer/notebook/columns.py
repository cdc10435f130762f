"""The arguments of `show` as named columns. A data frame is known by its behaviour alone."""

import contextlib
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import InputError

_MAX_NAMES_LISTED = 12


class NamedArray(NamedTuple):
    name: str  # "" if it has none
    cells: NDArray[Any]  # of shape (n,)


def chosen_columns(X: Any, others: Sequence[Any]) -> list[NamedArray]:
    """The inputs, and last what is predicted. Each of `others` is an array or names columns."""
    if _column_names(X) is None:
        for each in others:
            if isinstance(each, str):
                raise InputError(f"{each!r} would name a column, but X is not a data frame.")
        columns = _split(X, "X") + [column for each in others for column in _split(each, "y")]
    else:
        columns = _frame_columns(X, others)
    lengths = [len(column.cells) for column in columns]
    if len(set(lengths)) > 1:
        raise InputError(
            f"X and y must have a row for each point, but X has {lengths[0]:,} rows "
            f"and y has {next(each for each in lengths if each != lengths[0]):,}."
        )
    return columns


def other_columns(frame: Any, chosen: Sequence[NamedArray]) -> Iterator[NamedArray]:
    """The rest of a data frame, to choose among in the window. What is no column is passed over."""
    taken = {array.name for array in chosen}
    for name in _column_names(frame) or ():
        with contextlib.suppress(InputError):
            array = named_column(frame, name)
            if array.name not in taken and len(array.cells) == len(chosen[0].cells):
                yield array


def named_column(frame: Any, name: Any) -> NamedArray:
    names = _column_names(frame)
    if names is None:
        raise InputError(f"{name!r} would name a column, but X is not a data frame.")
    if names.count(name) > 1:
        raise InputError(f"The data frame has several columns called {name!r}.")
    if name not in names:
        raise InputError(f"There is no column called {name!r}. {_listing(names)}")
    (array,) = _split(frame[name], f"The column {name!r}")
    return NamedArray(str(name), array.cells)


def _frame_columns(frame: Any, others: Sequence[Any]) -> list[NamedArray]:
    names = _column_names(frame) or []
    named = [name for each in others if _is_names(each, frame) for name in _as_list(each)]
    arrays = [each for each in others if not _is_names(each, frame)]
    if not named or (len(named) == 1 and not arrays):  # the rest of the frame are the inputs
        named = [name for name in names if name not in named] + named
        if len(named) + len(arrays) > 3:
            raise InputError(
                "The canvas has room for two features and a label. Choose them, as in "
                f"show(frame, x=..., y=..., label=...). {_listing(names)}"
            )
    columns = [named_column(frame, name) for name in named]
    return columns + [column for each in arrays for column in _split(each, "y")]


def _is_names(argument: Any, frame: Any) -> bool:
    """A list of words is a list of labels if it has one for each row and names no columns."""
    if isinstance(argument, str | int):
        return True
    if not isinstance(argument, list | tuple) or not 0 < len(argument) <= 3:
        return False
    names = _column_names(frame) or []
    rows = len(frame[names[0]]) if names else 0
    return len(argument) != rows or all(
        isinstance(each, str) and each in names for each in argument
    )


def _as_list(names: Any) -> list[Any]:
    return list(names) if isinstance(names, list | tuple) else [names]


def _column_names(data: Any) -> list[Any] | None:
    """Of a data frame, a dictionary of columns or a structured array. None for anything else."""
    if isinstance(data, Mapping):
        return list(data)
    if isinstance(data, np.ndarray):
        return list(data.dtype.names) if data.dtype.names else None
    return list(data.columns) if hasattr(data, "columns") else None


def _listing(names: Sequence[Any]) -> str:
    listed = ", ".join(map(repr, names[:_MAX_NAMES_LISTED]))
    return f"The columns are {listed}{', …' if len(names) > _MAX_NAMES_LISTED else '.'}"


def _split(data: Any, what: str) -> list[NamedArray]:
    """The columns of anything array-like."""
    if (names := _column_names(data)) is not None:
        return [named_column(data, name) for name in names]
    if hasattr(data, "toarray"):
        raise InputError(f"{what} is sparse. Pass its .toarray() instead.")
    if np.ma.is_masked(data):
        data = np.where(data.mask, None, data.data)
    try:
        # A list that mixes words with numbers or NaN would otherwise become all words.
        array = np.asarray(data)
        if array.dtype.kind == "U" and isinstance(data, list | tuple):
            array = np.asarray(data, dtype=object)
    except (ValueError, TypeError):
        raise InputError(f"{what} must be an array whose rows have the same length.") from None
    if array.ndim not in (1, 2):
        given = f"the shape {array.shape}" if array.ndim else reprlib.repr(data)
        raise InputError(f"{what} must be an array with a row for each point, not {given}.")
    if array.ndim == 1:
        name = getattr(data, "name", None)  # of a pandas Series
        return [NamedArray("" if name is None else str(name), array)]
    most = 2 if what == "X" else 1
    if not 0 < array.shape[1] <= most:
        advice = "Choose one or two, as in X[:, :2]." if what == "X" else "It must have one."
        raise InputError(f"{what} has {array.shape[1]:,} columns. {advice}")
    return [NamedArray("", cells) for cells in array.T]
