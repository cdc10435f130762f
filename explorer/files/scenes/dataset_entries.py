"""A built-in data set as a scene file names it: the whole table, or chosen columns and rows."""

from dataclasses import replace

import numpy as np

from explorer.core.errors import InputError
from explorer.core.live_table import points_of
from explorer.core.points import Points
from explorer.core.table import DataTable
from explorer.core.table_link import Choice, TableLink
from explorer.files.scenes.schema import DatasetEntry
from explorer.labs.common.hold_out import hold_out
from explorer.samples import DATASETS, Dataset


def read_dataset_entry(entry: str | DatasetEntry) -> Points:
    """A name alone gives a live table. An extract is plain points, with no table behind them."""
    if isinstance(entry, str):
        return _dataset(entry).load()
    points = _with_classes(_chosen_columns(entry), entry.classes)
    if entry.size is not None:
        shuffled = np.random.default_rng(entry.seed).permutation(len(points))
        points = points.take(np.sort(shuffled[: entry.size]))
    return hold_out(points, entry.test_share, "class", entry.seed)


def _dataset(name: str) -> Dataset:
    if name not in DATASETS:
        raise InputError(f"There is no data set called {name!r}.")
    return DATASETS[name]


def _chosen_columns(entry: DatasetEntry) -> Points:
    dataset = _dataset(entry.name)
    table = dataset.table()
    usual = dataset.choice
    choice = Choice(
        x=_column_index(table, entry.x) if entry.x else usual.x,
        y=_column_index(table, entry.y) if entry.y else usual.y,
        value=_column_index(table, entry.value) if entry.value else usual.value,
        label=_column_index(table, entry.label) if entry.label else usual.label,
    )
    if entry.label and not table.columns[_column_index(table, entry.label)].words:
        raise InputError(f"The label must be a column of words, and {entry.label!r} is not.")
    if entry.y is None:
        if choice.label is None:
            raise InputError(f"One feature needs a label, and {entry.name!r} has none.")
        choice = replace(choice, y=None)
    points = points_of(TableLink.to(table, choice))
    return Points.of(points.xy, points.classes, points.values, **points.names)


def _column_index(table: DataTable, name: str) -> int:
    names = [column.name for column in table.columns]
    if name not in names:
        raise InputError(f"There is no column {name!r}. The columns are {', '.join(names)}.")
    return names.index(name)


def _with_classes(points: Points, names: tuple[str, ...]) -> Points:
    """Only these classes, numbered in this order, so the second of two is the positive one."""
    if not names:
        return points
    new_indices = np.full(len(points.class_names), -1)
    for index, name in enumerate(names):
        if name not in points.class_names:
            known = ", ".join(points.class_names)
            raise InputError(f"There is no class {name!r}. The classes are {known}.")
        new_indices[points.class_names.index(name)] = index
    kept = points.take(new_indices[points.classes] >= 0)
    all_names = points.names | {"class_names": names}
    return Points.of(kept.xy, new_indices[kept.classes], kept.values, **all_names)
