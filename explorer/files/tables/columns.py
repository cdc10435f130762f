"""Which columns to use where the user has not said."""

import re
from collections.abc import Collection

import numpy as np

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables.cells import CellType, is_no_class
from explorer.files.tables.options import Columns
from explorer.files.tables.table import Table

_SAMPLE_ROWS = 300
_MAX_GUESSED = 100  # columns at either end of a wide table that a guess looks at
_LABEL_NAMES = ("label", "class", "target", "species", "category", "group", "outcome")
# These match a name's words, in lower case and parted by single spaces.
_INDEX_NAME = re.compile(
    r"#|unnamed 0|index|idx|row ?(names?|id|number|num)?|(.* )?(id|no|nr)|id .*"
)
_CODE_NAME = re.compile(
    r".* (number|num|code)|(zip|post)? ?code|zip|serial|key|"
    r"(?!.*(acid|paid|fluid|liquid|lipid|solid|valid|grid|bid|oid))\w{4,}id|"
    r"(subject|participant|patient|student|customer|client|user|employee|person|item|order)"
)
_COUNTER_NAME = re.compile(r"|n|i|obs|observation|number|num|case|sample|record|entry")


def choose_columns(
    table: Table, columns: Columns, *, needs_label: bool = False
) -> tuple[int, int, int | None]:
    """The positions of x, y and the label. With a label, x and y are two features."""
    named = (columns.x, columns.y, columns.label)
    x, y, label = (None if name is None else table.find(name) for name in named)
    if label is None and (needs_label or table.source.libsvm):
        label = guess_label(table, taken=(x, y))
        if label is None:
            raise InputError(
                f"No column looks like a label, which has at most {limits.CLASSES} classes and "
                "comes beside two columns of numbers. Name one with --label."
            )
    free = [column for column in _measurements(table) if column not in (x, y, label)]
    if len(free) < (x, y).count(None):
        raise _too_few_columns(table, label)
    by_name = {table.names[column].lower(): column for column in reversed(free)}
    good = [column for column in free if not _is_poor_axis(table, column)]
    if len(good) >= (x, y).count(None) and not _is_export(table) and not table.source.libsvm:
        free = good
    if {"x", "y"} <= {table.names[column].lower() for column in table.numeric_columns}:
        x = by_name.get("x") if x is None else x
        y = by_name.get("y") if y is None else y
    predicts_y = label is None and not _is_export(table)
    if y is None and predicts_y and "y" in by_name and not _is_class(table, by_name["y"]):
        y = by_name["y"]
    if x is None:
        x = next(column for column in free if column != y)
    if y is None:
        free = [column for column in free if column != x]
        numbers = [column for column in free if table.layout.types[column] is CellType.NUMBER]
        targets = (column for column in reversed(numbers) if not _is_class(table, column))
        y = next(targets, free[0]) if predicts_y else free[0]
    return x, y, label


def guess_label(table: Table, taken: Collection[int | None] = ()) -> int | None:
    """A column of few classes: by its name, else the last column, else the first of text."""
    last = len(table.names) - 1
    if table.source.libsvm:
        return last
    if _is_export(table):
        return 2
    measurements = _measurements(table)
    has_spare_numbers = len({*measurements, *taken} - {None}) > 2
    ranks = {}
    for column in _outer(list(range(last + 1))):
        name = table.names[column].lower()
        is_text = table.layout.types[column] is CellType.TEXT
        is_number = table.layout.types[column] is CellType.NUMBER and column in measurements
        if column in taken or not (is_text or (is_number and has_spare_numbers)):
            continue
        classes = set(_sample(table, column))
        is_named = name in _LABEL_NAMES
        varies = len(classes) > 1
        is_candidate = 0 < len(classes) <= limits.CLASSES and (is_named or varies or column == last)
        if is_candidate and (is_text or all(map(_is_whole, classes))):
            ranks[column] = (is_named, varies, name != "x", column == last, is_text, name == "y")
    return max(ranks, key=ranks.__getitem__, default=None)


def _is_export(table: Table) -> bool:
    """Our own CSV files start with x, y, the class, the value and the set."""
    return [name.split(" (")[0] for name in table.names[2:5:2]] == ["class", "set"]


def _outer(columns: list[int]) -> list[int]:
    return columns[:_MAX_GUESSED] + columns[_MAX_GUESSED:][-_MAX_GUESSED:]


def _measurements(table: Table) -> list[int]:
    """The numeric columns, apart from any index."""
    columns = _outer(table.numeric_columns)
    return [column for column in columns if _is_export(table) or not _is_index(table, column)]


def _sample(table: Table, column: int) -> list[str]:
    """Cells from all over a column, in lower case, without gaps and repeats of its name."""
    count = len(table.body)
    rows = np.linspace(0, count - 1, min(count, _SAMPLE_ROWS)).astype(int)
    cells = [cell.strip().casefold() for cell in table.body.take(rows).column(column)]
    return [
        cell for cell in cells if cell != table.names[column].casefold() and not is_no_class(cell)
    ]


def _is_whole(cell: str) -> bool:
    return not re.search(r"[.,]\d*[1-9]", cell)


def _first_integers(table: Table, column: int) -> list[int]:
    """The first numbers of a column, or nothing unless they are all plain digits."""
    cells = map(str.strip, table.body.take(slice(_SAMPLE_ROWS)).column(column))
    numbers = [re.sub(r"[.,]00?$", "", c) for c in cells if re.fullmatch(r"-?\d[\d.,]{0,30}", c)]
    return list(map(int, numbers)) if all(map(str.isdecimal, numbers)) else []


def _words(name: str) -> str:
    """Both ParcelId and parcel_id give the words `parcel id`."""
    return " ".join(re.findall(r"#|[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _is_index(table: Table, column: int) -> bool:
    """Different whole numbers under a name such as "id", or first in a header that skips them."""
    is_unnamed = column == 0 and not table.names[0] and any(table.names)
    if not is_unnamed and not _INDEX_NAME.fullmatch(_words(table.names[column])):
        return False
    numbers = _first_integers(table, column)
    return len(set(numbers)) == len(numbers) > 0


def _is_poor_axis(table: Table, column: int) -> bool:
    """A constant, a code or a count of the rows may be data, so it is only the last choice."""
    name = _words(table.names[column])
    if _INDEX_NAME.fullmatch(name) or _CODE_NAME.fullmatch(name):
        return bool(_first_integers(table, column))
    if column == 0 and _COUNTER_NAME.fullmatch(name):
        numbers = _first_integers(table, column)
        if len(numbers) > 2 and numbers[0] <= 1 and set(np.diff(numbers)) == {1}:
            return True
    rows = table.body.take(slice(None, None, len(table.body) // _SAMPLE_ROWS + 1))
    return len(rows) > 2 and len(set(rows.column(column))) == 1


def _is_class(table: Table, column: int) -> bool:
    """Whether a numeric column looks like class codes: a few whole numbers that come again."""
    cells = [cell for cell in _sample(table, column) if cell[-1].isdigit() or cell[-1] == "."]
    codes = set(cells)
    if len(codes) > limits.CLASSES or not all(map(_is_whole, codes)):
        return False
    is_named = table.names[column].lower() in _LABEL_NAMES and len(codes) < len(cells)
    return is_named or codes <= {"-1", "0", "1", "+1"} or len(codes) <= len(cells) / 2


def _too_few_columns(table: Table, label: int | None) -> InputError:
    found = ", ".join(map(table.title, table.numeric_columns[:5]))
    message = "Points need two columns of numbers"
    if label is not None:
        message += " besides the label"
    message += f", and the table has only {found}." if found else ", and the table has none."
    if len(_measurements(table)) < len(table.numeric_columns):
        message += " An index is used only if you name it with --x."
    return InputError(message)
