"""MATLAB's .mat files of versions 5 to 7, which mat4py reads.

mat4py trusts every size in a file, and gives up at the first variable that it does not know.
So each variable is unpacked and measured here, and handed over alone.
"""

import io
import re
import struct
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from explorer.core import limits
from explorer.files.tables.formats.archives import check_unpacked_size
from explorer.files.tables.formats.arrays import Variables
from explorer.files.tables.options import refusing_damage
from explorer.files.tables.rows import check_cells

_HEADER_BYTES = 128
_TAG_BYTES = 8
_MATRIX = 14
_COMPRESSED = 15
_SHAPE_TYPES = (5, 6)  # 32-bit integers
_MAX_SHAPE_BYTES = 12  # a third dimension is enough to refuse it
_CELL_CLASS = 1
_OPAQUE_CLASS = 17  # such as a table or a string array: its name stands in place of its shape
_UNKNOWN_CLASSES = {3: "an object", 5: "sparse", 16: "a function", 17: "a table or another object"}
_COMPLEX_FLAG = 0x800
_CELLS_PER_ARRAY = 20  # what mat4py spends on an array, however small


def is_matlab(data: bytes) -> bool:
    return bool(re.match(rb"(?s).{124}(\0\x01IM|\x01\0MI)", data))


def read_matlab(data: bytes) -> Variables:
    header = data[:_HEADER_BYTES]
    order = "<" if header.endswith(b"IM") else ">"
    variables: Variables = {}
    with refusing_damage("MATLAB file"):
        matrices = []
        cells = 0
        for matrix in _unpacked(memoryview(data)[_HEADER_BYTES:], order):
            cells = _count_cells(matrix, order, cells)
            matrices.append(matrix)
        for matrix in matrices:
            variables |= _read_variable(matrix, header, order)
    return variables


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """The type and the contents of each data element."""
    while data:
        kind, size = struct.unpack_from(order + "II", data)
        start = _TAG_BYTES
        if kind >> 16:  # a small element shares its tag's eight bytes
            size, kind = divmod(kind, 1 << 16)
            start = _TAG_BYTES // 2
        end = start + size
        if end > len(data):
            raise EOFError
        yield kind, data[start:end]
        data = data[end if kind == _COMPRESSED else end + -end % _TAG_BYTES :]


def _unpacked(data: memoryview, order: str) -> Iterator[memoryview]:
    size = 0
    for kind, contents in _elements(data, order):
        if kind == _COMPRESSED:
            stream = zlib.decompressobj()
            unpacked = stream.decompress(contents, limits.FILE_BYTES + 1 - size)
            size += len(unpacked)
            check_unpacked_size(size)
            if not stream.eof:
                raise EOFError
            contents = memoryview(unpacked)[_TAG_BYTES:]
        yield contents


def _shape(contents: memoryview, order: str) -> list[int]:
    return np.frombuffer(contents, order + "u4").tolist()


def _count_cells(matrix: memoryview, order: str, cells: int) -> int:
    """`cells`, and those of this array and all inside it. Raises as soon as they are too many."""
    cells += _CELLS_PER_ARRAY
    for index, (kind, contents) in enumerate(_elements(matrix, order)):
        if kind == _COMPRESSED:
            raise ValueError("Only a whole variable may be compressed.")
        if kind == _MATRIX:
            cells = _count_cells(contents, order, cells)
        elif index == 1 and kind in _SHAPE_TYPES:
            rows, columns, *more = _shape(contents[:_MAX_SHAPE_BYTES], order)
            cells += 0 if more else rows * (columns + 1)  # a row's list costs as much as a cell
        check_cells(cells + index)
    check_cells(cells)
    return cells


def _read_variable(matrix: memoryview, header: bytes, order: str) -> Variables:
    import mat4py

    flags, shape, name = (contents for _, contents in islice(_elements(matrix, order), 3))
    bits = struct.unpack_from(order + "I", flags)[0]
    array_class = bits & 0xFF
    title = bytes(shape if array_class == _OPAQUE_CLASS else name).decode("latin-1")
    if not title:  # MATLAB's own notes on the file's objects
        return {}
    if array_class in _UNKNOWN_CLASSES:
        return {title: f"is {_UNKNOWN_CLASSES[array_class]}, not a full matrix"}
    if bits & _COMPLEX_FLAG:
        return {title: "holds complex numbers"}
    sizes = _shape(shape[:_MAX_SHAPE_BYTES], order)
    if len(sizes) > 2:
        return {title: "has more than two dimensions"}
    if array_class == _CELL_CLASS and min(sizes) > 1:  # which mat4py would put out of order
        return {title: "is a cell array of several columns"}
    alone = header + struct.pack(order + "II", _MATRIX, len(matrix)) + matrix
    try:
        (value,) = mat4py.loadmat(io.BytesIO(alone)).values()
    except Exception:
        return {title: "is damaged, or holds something other than numbers and plain text"}
    variables = _as_arrays(title, value)
    array = variables.get(title)
    if isinstance(array, np.ndarray) and array.size == sizes[0] * sizes[1] > 1:
        return {title: array.reshape(sizes)}  # mat4py drops the dimension of a single row
    return variables


def _as_arrays(name: str, value: Any) -> Variables:
    """A structure gives a variable for each field."""
    if isinstance(value, dict):
        fields = (_as_arrays(f"{name}.{key}", field) for key, field in value.items())
        return {key: array for field in fields for key, array in field.items()}
    # As objects, texts are not all padded to the longest.
    array = np.array(value, dtype=object)
    types = set(map(type, array.flat))
    if not types <= {int, float, str}:
        return {name: "is not a plain matrix"}
    return {name: array if str in types else array.astype(float)}
