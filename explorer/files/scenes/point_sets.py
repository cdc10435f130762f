"""The sets of points in a scene file. Each is written out once, and then named by its number."""

from typing import Any

import msgspec
import numpy as np

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.core.points import Points
from explorer.core.table import DataTable
from explorer.files.scenes.dataset_entries import read_dataset_entry
from explorer.files.scenes.schema import File, PointsEntry, too_large
from explorer.files.scenes.table_entries import link_entry, read_link_entry, read_table_entry
from explorer.samples import generate

# One point in `packed`: 26 bytes, where a row of text can take 90.
_RECORD = np.dtype([("xy", "<f8", 2), ("classes", "i1"), ("values", "<f8"), ("test", "u1")])


class PointSetWriter:
    """Call `entry` for each set in the order of the file."""

    def __init__(self, packed: bool) -> None:
        self._packed = packed
        self._written: list[Points] = []
        self.tables: list[DataTable] = []  # those that the sets so far are linked to

    def entry(self, points: Points) -> dict[str, Any] | int:
        if points in self._written:
            return self._written.index(points)
        self._written.append(points)
        entry = points.names
        entry |= {"packed": _pack(points)} if self._packed else {"rows": _rows(points)}
        if link := points.link:
            if link.table not in self.tables:
                self.tables.append(link.table)
            entry["link"] = link_entry(points, self.tables.index(link.table))
        return entry


class PointSetReader:
    def __init__(self, file: File) -> None:
        entries = [
            owner.points
            for scene in file.scene_entries()
            for owner in (scene, *(scene.ghosts or ()))
            if isinstance(owner.points, PointsEntry)
        ]
        self._numbers = {id(entry): number for number, entry in enumerate(entries)}
        tables = [read_table_entry(entry) for entry in file.tables]
        self._sets: list[Points] = []
        count = 0
        for entry in entries:
            self._sets.append(_read(entry, tables))
            count += len(self._sets[-1])
            if count > limits.DOCUMENT_POINTS:  # a few bytes can name a shape or a data set
                raise too_large()

    def points(self, entry: PointsEntry | int) -> Points:
        number = entry if isinstance(entry, int) else self._numbers[id(entry)]
        if number >= len(self._sets):
            raise InputError(f"There is no set of points with the number {number}.")
        return self._sets[number]


def _rows(points: Points) -> msgspec.Raw:
    columns = [*points.xy.T, points.classes, points.values, points.test]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    return msgspec.Raw(msgspec.json.encode(list(rows)))


def _pack(points: Points) -> bytes:
    records = np.empty(len(points), _RECORD)
    for name in _RECORD.names or ():
        records[name] = getattr(points, name)
    return records.tobytes()


def _read(entry: PointsEntry, tables: list[DataTable]) -> Points:
    if entry.dataset is not None:
        return read_dataset_entry(entry.dataset)
    names = {name: getattr(entry, name) for name in Points().names}
    if entry.shape is not None:
        columns = generate(**msgspec.structs.asdict(entry.shape)).columns
    elif entry.packed:
        columns = _unpack(entry.packed)
    else:
        rows = np.array([msgspec.structs.astuple(row) for row in entry.rows], float).reshape(-1, 5)
        columns = {
            "xy": rows[:, :2],
            "classes": rows[:, 2].astype(int),
            "values": rows[:, 3],
            "test": rows[:, 4] > 0,
        }
    if entry.link:
        columns |= read_link_entry(entry.link, tables, len(columns["xy"]))
    return Points.of(**columns, **names)


def _unpack(data: bytes) -> dict[str, Any]:
    if len(data) % _RECORD.itemsize:
        raise InputError(f"Packed points must take {_RECORD.itemsize} bytes each.")
    records = np.frombuffer(data, _RECORD)
    return {name: records[name] for name in _RECORD.names or ()}
