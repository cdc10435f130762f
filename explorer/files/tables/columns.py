"""Which columns to use where the user has not said."""

import re
from collections.abc import Collection
from typing import Literal

import numpy as np

from explorer.core import limits
from explorer.core.column_names import CODE_NAME, INDEX_NAME, words_of
from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType
from explorer.files.tables.numbers import is_fraction, is_number
from explorer.files.tables.options import Columns
from explorer.files.tables.table import Table

SPLIT_WORDS = {"train", "training", "test"}
_SAMPLE_ROWS = 300  # enough to meet every class but a rare one
_MAX_GUESSED = 100  # columns at either end of a wide table that a guess looks at
_LABEL_NAMES = ("label", "class", "target", "species", "category", "group", "outcome")
_COUNTER_NAME = re.compile(r"|n|i|obs|observation|number|num|case|sample|record|entry")
_HAS_DIGIT = re.compile(r"[^#\d]*\d")  # but not #DIV/0!
_DIGITS = re.compile(r"(\d{1,30})([.,]00?)?")
_FRACTION = re.compile(r"[.,]\d*[1-9]")

_Content = Literal["index", "code", "class", "measurement"]


def choose_columns(
    table: Table, columns: Columns, *, needs_label: bool = False
) -> tuple[int, int, int | None]:
    """The positions of x, y and the label. With a label, x and y are two features.

    Where there is just one feature, y is the label's own column.
    """
    x, y, label = map(table.find, (columns.x, columns.y, columns.label))
    if label is None and (needs_label or table.source.libsvm):
        label = guess_label(table, taken=(x, y))
        if label is None:
            raise InputError(
                f"No column looks like a label, which has at most {limits.CLASSES} classes and "
                "comes beside a column of numbers. Name one with --label."
            )
    contents = _contents(table)
    free = [column for column in contents if column not in (x, y, label)]
    if needs_label and y is None and len(free) == (1 if x is None else 0):
        y = label
    needed = (x, y).count(None)
    if len(free) < needed:
        titles = ", ".join(map(table.title, table.numeric_columns[:5])) or "none"
        raise InputError(
            f"Points need two columns of numbers besides any label, and the table has {titles}. "
            "An index is used only if you name it with --x."
        )
    predicts_y = label is None and not _is_export(table)
    named = {table.names[c].lower(): c for c in reversed(free) if not _is_export(table)}
    if {"x", "y"} <= {table.names[column].lower() for column in contents}:
        x = named.get("x") if x is None else x
        y = named.get("y") if y is None else y
    if y is None and predicts_y and "y" in named and contents[named["y"]] != "class":
        y = named["y"]
    good = [column for column in free if contents[column] != "code"]
    free = [column for column in (good if len(good) >= needed else free) if column not in (x, y)]
    if x is None:
        x = free.pop(0)
    if y is None:
        numbers = [column for column in free if table.layout.types[column] is CellType.NUMBER]
        targets = [column for column in numbers if contents[column] == "measurement"]
        y = targets[-1] if targets and predicts_y else free[0]
    return x, y, label


def guess_label(table: Table, taken: Collection[int | None] = ()) -> int | None:
    """A column of few classes: by its name, else the last column, else the first of text."""
    last = len(table.names) - 1
    if table.source.libsvm:
        return last
    if _is_export(table):
        return 2
    if table.layout.label not in (None, *taken):
        return table.layout.label
    split = split_column(table)
    if split == last:
        last -= 1
    contents = _contents(table)
    spare = contents if len({*contents, *taken} - {None}) > 2 else {}
    if len(contents) == 2 and contents[max(contents)] == "class":  # beside one feature
        spare = {max(contents): "class"}
    ranks = {}
    for column in _outer(list(range(last + 1))):
        name = table.names[column].lower()
        kind = table.layout.types[column]
        is_text = kind is CellType.TEXT
        if column in (*taken, split) or not (
            is_text or (kind is CellType.NUMBER and column in spare)
        ):
            continue
        classes = set(sample_cells(table, column))
        is_named = name in _LABEL_NAMES
        varies = len(classes) > 1
        is_candidate = 0 < len(classes) <= limits.CLASSES and (is_named or varies or column == last)
        if is_candidate and (is_text or not any(map(_FRACTION.search, classes))):
            ranks[column] = (is_named, varies, name != "x", column == last, is_text, name == "y")
    return max(ranks, key=ranks.__getitem__, default=None)


def label_beside_two_features(table: Table) -> int | None:
    """The label, if the file marks it, or if it is the last of three columns of data."""
    label = guess_label(table)
    if table.source.libsvm or table.layout.label is not None:
        return label
    data = [column for column in range(len(table.names)) if column != split_column(table)]
    if len(data) == 4 and not table.names[0] and table.names[1]:  # the first numbers the rows
        del data[0]
    return label if data[2:] == [label] else None


def split_column(table: Table) -> int | None:
    """A column that seems to say only which points are for training and which for testing."""
    for column, name in enumerate(table.names):
        words = (
            sample_cells(table, column) if name.lower().split(" (")[0] in ("set", "split") else []
        )
        if sum(word in SPLIT_WORDS for word in words) > len(words) / 2:
            return column
    return None


def _is_export(table: Table) -> bool:
    """Our own CSV files start with x, y, the class, the value and the set."""
    return [name.split(" (")[0] for name in table.names[2:5:2]] == ["class", "set"]


def _outer(columns: list[int]) -> list[int]:
    return columns[:_MAX_GUESSED] + columns[_MAX_GUESSED:][-_MAX_GUESSED:]


def sample_cells(table: Table, column: int) -> list[str]:
    """Cells from all over a column, in lower case, without gaps or repeats of its name."""
    rows = np.linspace(0, len(table.body) - 1, min(len(table.body), _SAMPLE_ROWS), dtype=int)
    cells = table.body.take(rows).column(column)
    gaps = set(filter(table.gaps.is_no_class, set(cells)))
    cells = [cell.strip().lower() for cell in cells if cell not in gaps]
    return [cell for cell in cells if cell != table.names[column].lower()]


def _contents(table: Table) -> dict[int, _Content]:
    """What each numeric column seems to hold, leaving out any index."""
    if _is_export(table) or table.source.libsvm:
        return dict.fromkeys(table.numeric_columns, "measurement")
    contents = {column: _content(table, column) for column in _outer(table.numeric_columns)}
    return {column: content for column, content in contents.items() if content != "index"}


def _content(table: Table, column: int) -> _Content:
    """A constant or a count of the rows is a "code": it may be data, but is the last choice."""
    name = words_of(table.names[column])
    cells = list(filter(_HAS_DIGIT.match, sample_cells(table, column)))
    distinct = set(cells)
    integers = [int(match[1]) for match in map(_DIGITS.fullmatch, cells) if match]
    if integers and not any(is_number(cell) for cell in distinct if not _DIGITS.fullmatch(cell)):
        is_unnamed = column == 0 and not table.names[0] and any(table.names)
        is_index = is_unnamed or INDEX_NAME.fullmatch(name)
        if is_index and len(distinct) == len(cells):
            return "index"
        is_counter = column == 0 and _COUNTER_NAME.fullmatch(name) and len(integers) > 2
        counts_rows = integers == sorted(set(integers)) and integers[-1] <= len(table.body)
        if is_index or CODE_NAME.fullmatch(name) or (is_counter and counts_rows):
            return "code"
    if len(cells) > 2 and len(distinct) == 1:
        return "code"
    # A time is often only a stamp, and 120/80 need not be a fraction.
    if table.layout.types[column] is CellType.TIME or (cells and all(map(is_fraction, distinct))):
        return "code"
    is_few = len(distinct) <= limits.CLASSES and not any(map(_FRACTION.search, distinct))
    is_named = name in _LABEL_NAMES and len(distinct) < len(cells)
    repeats = is_named or distinct <= {"-1", "0", "1", "+1"} or len(distinct) <= len(cells) / 2
    return "class" if is_few and repeats else "measurement"
