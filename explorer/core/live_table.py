"""Points from a table's columns, and back: other columns, other rows, and undoing edits."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table import exact_text
from explorer.core.table_link import USES, CellsKey, Choice, Part, TableLink, Use

LOCKED = "The points are locked. Untick “Lock” above to edit them."


class Changes(NamedTuple):
    """How many rows differ from the file, whether or not they are on show."""

    edited: int
    deleted: int
    added: int


def points_of(link: TableLink) -> Points:
    choice = link.choice
    rows = np.flatnonzero(link.shown)
    x, y, classes, values = (link.cells(choice.key(part))[rows] for part in USES)
    return Points.of(
        np.column_stack([x, y]),
        classes.astype(int),
        values,
        link.test[rows],
        table_rows=rows,
        link=link,
        class_names=_class_names(link),
        x_name=_name(link, choice.x),
        y_name=_height_name(link),
        one_feature=choice.y is None,
        value_name=_name(link, choice.value),
    )


def with_choice(points: Points, choice: Choice) -> Points:
    """Other columns or rows. Whatever the user did to the old ones returns with them."""
    if choice.y is None and choice.label is None:
        raise InputError("One feature needs a label. Choose a label, or a column for y.")
    link = _with_work(points)
    chosen = points_of(replace(link, choice=choice))
    if not len(chosen):
        raise InputError("No row would be left: each is filtered out, deleted or has a gap there.")
    return chosen


def with_lock(points: Points, *, locked: bool) -> Points:
    assert points.link
    return replace(points, link=replace(points.link, locked=locked))


def require_lock_kept(old: Points, new: Points) -> None:
    """Locked points can still be held out for testing, renamed, or replaced as a whole."""
    if new is old or not old.locked or new.link is not old.link:
        return
    if not all(np.array_equal(old.part(part), new.part(part)) for part in USES):
        raise InputError(LOCKED)


def classes_to_add(points: Points) -> list[int]:
    """The classes for new points, in order of preference: under a filter, those on show first."""
    every = range(len(points.class_names))
    if points.link is None or not points.link.choice.filters:
        return list(every)
    return sorted(every, key=lambda index: index not in points.classes)


def changes(points: Points) -> Changes:
    link = _with_work(points)
    size = len(link.table)
    differs = np.zeros(size, dtype=bool)
    for key, cells in link.edited.items():
        if key[1] is not None:
            original = link.measured(key)
            differs |= (cells[:size] != original) & ~np.isnan(original)
    deleted = link.deleted[:size]
    return Changes(
        edited=int(np.count_nonzero(differs & ~deleted)),
        deleted=int(np.count_nonzero(deleted)),
        added=int(np.count_nonzero(~link.deleted[size:])),
    )


def put_back(points: Points, rows: NDArray[np.integer]) -> Points:
    """These points as the file has them."""
    x, y, classes, values = (points.measured(part)[rows] for part in USES)
    return points.changed(rows, xy=np.column_stack([x, y]), classes=classes, values=values)


def put_back_all(points: Points) -> Points:
    """The file's rows, and no others. Test flags and names stay."""
    link = _with_work(points)
    size = len(link.table)
    # Classes and values that were painted where the file has none are no edits of it.
    painted = {key: cells[:size] for key, cells in link.edited.items() if key[1] is None}
    no_rows = np.zeros(size, dtype=bool)
    return points_of(replace(link, test=link.test[:size], deleted=no_rows, edited=painted))


def text_before_edit(points: Points, row: int, part: Part) -> str | None:
    """The file's cell for this part of a point, or None if that has not been edited."""
    if points.link is None or not points.edited[row]:
        return None
    point = points.take([row])
    if point.measured(part)[0] == point.part(part)[0]:
        return None
    column = points.link.table.columns[getattr(points.link.choice, part)]
    return column.text(column.numbers[point.table_rows[0]])


def row_lines(points: Points, row: int) -> list[str]:
    """A point's whole row as plain text: its line in the file, and then each cell."""
    link = points.link
    assert link
    table = link.table
    table_row = points.table_rows[row]
    if not 0 <= table_row < len(table):
        return ["Added by you, not in the file"]
    texts = [column.text(column.numbers[table_row]) for column in table.columns]
    for part in USES:
        if text_before_edit(points, row, part) is not None:
            number = points.take([row]).part(part)[0]
            now = points.class_names[int(number)] if part == "label" else exact_text(number)
            texts[getattr(link.choice, part)] += f", edited to {now}"
    cells = (f"{title}: {text}" for title, text in zip(titles(points), texts, strict=True))
    return [f"Line {table.lines[table_row]:,}", *cells]


def titles(points: Points) -> list[str]:
    """What to call each column of their table."""
    assert points.link
    given = _column_names(points)
    return [
        given.get(index) or column.name or f"Column {index + 1}"
        for index, column in enumerate(points.link.table.columns)
    ]


def _column_names(points: Points) -> dict[int, str]:
    """Naming an axis names its column."""
    link = points.link
    assert link
    names = dict(link.column_names)
    choice = link.choice
    named = (choice.value, points.value_name), (choice.y, points.y_name), (choice.x, points.x_name)
    for index, name in named:
        if index is not None and name != _name(link, index):
            names[index] = name
    return names


def _name(link: TableLink, index: int | None) -> str:
    if index is None:
        return ""
    if index in link.column_names:
        return link.column_names[index]
    column = link.table.columns[index]
    return f"{column.name or 'class'} number" if column.words else column.name


def _height_name(link: TableLink) -> str:
    choice = link.choice
    if choice.y is None and choice.label is not None:
        return link.table.columns[choice.label].name
    return _name(link, choice.y)


def _class_names(link: TableLink) -> tuple[str, ...]:
    label = link.choice.label
    if label in link.class_names:
        return link.class_names[label]
    if label is None:
        return Points.class_names
    column = link.table.columns[label]
    return tuple(map(column.text, column.categories))


def _with_work(points: Points) -> TableLink:
    """The points' link, with all that has been done to them since it was made."""
    old = points.link
    assert old
    choice = old.choice
    rows = points.table_rows.copy()
    is_new = rows < 0
    new_count = np.count_nonzero(is_new)
    rows[is_new] = old.row_count + np.arange(new_count)

    new_flags = np.zeros(new_count, dtype=bool)
    test = np.concatenate([old.test, new_flags])
    test[rows] = points.test
    deleted = np.concatenate([old.deleted | old.shown, new_flags])
    deleted[rows] = False
    class_names = {**old.class_names, choice.label: points.class_names}
    link = replace(old, test=test, deleted=deleted, class_names=class_names)
    link = replace(link, column_names=_column_names(points))
    unedited = link  # or a column in two parts would lose the first one's edits

    for part in choice.parts:
        key = choice.key(part)
        numbers = points.part(part)
        differs = numbers != unedited.cells(key)[rows]
        link = _with_cells(link, key, rows[differs], numbers[differs])
        # A column's edits go with it from an axis to the value and back. An added point's value
        # may never have been on show, and so is no position.
        column = key[1]
        is_alone = (choice.x, choice.y, choice.value).count(column) == 1
        if part != "label" and column is not None and is_alone:
            if part == "value":
                differs &= points.from_table
            twin: Use = "axis" if part == "value" else "value"
            link = _with_cells(link, (twin, column), rows[differs], numbers[differs])
    for column, categories in choice.filters.items() if new_count else ():
        # A point that was added under a filter belongs to the rows among which it was put.
        cells = link.cells(("axis", column))
        added = cells[old.row_count :]
        if column == choice.label:
            for index, category in enumerate(old.table.columns[column].categories):
                if category in categories:
                    added[np.isnan(added) & (points.classes[is_new] == index)] = category
        added[np.isnan(added)] = categories[0]
        link = replace(link, edited={**link.edited, ("axis", column): cells})
    return link


def _with_cells(
    link: TableLink, key: CellsKey, rows: NDArray[np.int32], numbers: NDArray[np.float64]
) -> TableLink:
    if not len(rows):
        return link
    cells = link.cells(key)
    cells[rows] = numbers
    return replace(link, edited={**link.edited, key: cells})
