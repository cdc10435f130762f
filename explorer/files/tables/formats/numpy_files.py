"""NumPy's .npy and .npz files. An array of Python objects is a pickle, and is never loaded."""

import io

import numpy as np

from explorer.files.tables.formats.archives import Archive, check_unpacked_size
from explorer.files.tables.formats.arrays import Variables
from explorer.files.tables.options import refusing_damage


def is_npy(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY")


def read_npy(data: bytes, name: str = "") -> Variables:
    with refusing_damage("NumPy array"):
        try:
            array = np.load(io.BytesIO(data), allow_pickle=False)
        except ValueError as error:
            if "Object arrays" not in str(error):
                raise
            return {name: "holds pickled Python objects, and opening those could run code"}
        if array.dtype.names:
            return {field: array[field] for field in array.dtype.names}
        return {name: np.asarray(array)}


def read_npz(archive: Archive) -> Variables:
    check_unpacked_size(sum(archive.sizes.values()))
    variables: Variables = {}
    for member in archive.files:
        name = member.removesuffix(".npy")
        for field, array in read_npy(archive.read(member), name).items():
            variables[f"{name}.{field}" if field != name and field in variables else field] = array
    return variables
