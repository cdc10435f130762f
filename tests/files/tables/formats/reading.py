"""What the tests of each format share."""

import io
import zipfile

import numpy as np
from scipy.io import savemat

from explorer.files.tables import Columns, ReadOptions, read_table, table_points

XY = [[1, 2], [2, 4.5], [3, -5], [4, 8]]
CSV = b"a,b\n1,2\n2,4.5\n3,-5\n4,8\n"


def table(data, **options):
    return read_table(data.encode() if isinstance(data, str) else data, ReadOptions(**options))


def read(data, label_as="auto", **options):
    return table_points(table(data, **options), Columns(), label_as)


def xy(data, **options):
    return read(data, **options).points.xy.tolist()


def mat(variables, **options):
    savemat(file := io.BytesIO(), variables, **options)
    return file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()
