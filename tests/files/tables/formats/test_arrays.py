"""MATLAB's and NumPy's files. SciPy writes the first kind, and says what is in them."""

import io
import struct

import numpy as np
import pytest
from scipy.io import loadmat
from scipy.sparse import csc_array

from explorer.core import limits
from explorer.core.errors import InputError
from tests.files.tables.formats.reading import XY, mat, npy, npz, read, table, xy

X = np.array(XY)
Y = np.array([0, 1, 1, 0])


@pytest.mark.parametrize("compressed", [False, True])
@pytest.mark.parametrize("dtype", ["f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "?"])
@pytest.mark.parametrize("shape", [(2, 2), (3, 7), (300, 2)])
def test_every_cell_is_what_scipy_reads(shape, dtype, compressed):
    rng = np.random.default_rng(0)
    features = rng.uniform(0 if "u" in dtype else -100, 100, shape).astype(dtype)
    y = rng.normal(size=shape[0]) * 10.0 ** rng.integers(-30, 30, shape[0])
    data = mat({"y": y, "X": features}, do_compression=compressed)
    expected = loadmat(io.BytesIO(data))
    body = table(data).body
    cells = [list(map(float, body.row(index))) for index in range(len(body))]
    assert cells == np.column_stack([expected["X"], expected["y"].T]).tolist()


@pytest.mark.parametrize(
    "data",
    [
        mat({"X": X, "y": Y[:, None]}),
        mat({"X": X.T, "Y": Y}),
        mat({"data": {"X": X, "y": Y}}),
        mat({"meas": X, "species": np.array([["p"], ["qq"], ["qq"], ["p"]], object)}),
        mat({"meas": X, "species": np.array(["p ", "qq", "qq", "p "])}),
        mat({"cube": np.ones((2, 2, 2)), "S": csc_array(X), "z": X * 1j, "X": X, "y": Y, "n": 4}),
        npz(X=X, y=Y, note=np.array([{}, {}])),
        npz(arr_0=X, arr_1=Y.astype(bool)),
        npz(features=X.T, label=np.array([b"p", b"q", b"q", b"p"])),
        npy(np.column_stack([X, Y])),
        npy(np.asfortranarray(np.column_stack([X, Y]).astype(">f4"))),
        npy(np.rec.fromarrays([*X.T, Y], names="a,b,k")),
    ],
    ids=lambda data: "",
)
def test_two_features_and_a_class(data):
    points = read(data, "class").points
    assert (points.xy.tolist(), points.classes.tolist()) == (XY, Y.tolist())


@pytest.mark.parametrize(
    "names",
    [
        "X y Xval yval",
        "X y Xtest ytest",
        "X_train y_train X_test y_test",
        "trainX trainY testX testY",
    ],
)
def test_held_out_variables_become_test_points(names):
    variables = dict(zip(names.split(), [X, Y, X[:3] + 10, 1 - Y[:3]], strict=True))
    for data in (mat(variables), npz(**variables)):
        points = read(data, "class").points
        assert points.xy.tolist() == XY + (X[:3] + 10).tolist()
        assert points.classes.tolist() == [0, 1, 1, 0, 1, 0, 0]
        assert points.test.tolist() == [False] * 4 + [True] * 3


def test_either_held_out_set_can_be_had_alone():
    data = mat({"X": [1, 2], "y": [3, 5], "Xval": [4, 5], "yval": [6, 7], "Xtest": 9, "ytest": 8})
    assert xy(data) == [[1, 3], [2, 5], [4, 6], [5, 7], [9, 8]]
    assert xy(data, sheet="X, Xtest") == [[1, 3], [2, 5], [9, 8]]


def test_test_points_without_labels_are_listed_as_left_out():
    imported = read(mat({"X": X, "y": Y, "Xtest": X[:3]}), "class")
    assert (len(imported.points), imported.skipped) == (4, 3)


def test_a_stored_number_has_no_decimal_comma():
    assert xy(npy([[1.234, 2], [3, np.nan], [5, 6]]), decimal="comma") == [[1.234, 2], [5, 6]]


def test_a_wide_array_has_a_point_in_each_column_unless_told():
    assert xy(npy(X.T)) == XY
    assert len(xy(npy(X.T), points_in="rows")) == 2


def test_dates():
    days = np.array(["2024-01-01", "2024-07-02", "NaT"], "datetime64[ns]")
    assert xy(npz(day=days, kg=[1.5, 2, 3])) == [[2024, 1.5], [2024.5, 2]]


class Alarm:
    def __reduce__(self):
        return pytest.fail, ("it was unpickled",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (npy(np.array([Alarm(), Alarm()])), "pickled"),
        (npz(X=X, y=np.array([Alarm()] * 4)), '"y" holds pickled'),
        (npy(np.ones((2, 2, 2))), "more than two dimensions"),
        (npy(X * 1j), "real numbers"),
        (npy(X)[:-1], "cut short"),
        (npy(np.array(["1", "2"]))[:-1] + b"\x7f", "damaged"),
        (mat({"X": X, "y": Y})[:-9], "cut short"),
        (mat({"X": X, "y": Y}, do_compression=True)[:-3], "cut short"),
        (mat({"X": csc_array(X), "y": Y}), '"X" is sparse'),
        (mat({"X": X, "y": Y, "Xtest": X * 1j}), '"Xtest" holds complex'),
        (mat({"X": X, "y": Y[:3]}), '"X" has 4 rows, but "y" has 3'),
        (mat({"X": X, "y": Y, "Xval": np.ones((5, 3))}), '"X" has 2 columns, but "Xval" has 3'),
        (mat({"c": X.astype(object)}), "cell array"),
        (mat({"X": X}, format="4"), "MATLAB 4"),
        (mat({}), "no matrix"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_the_limit_is_on_all_variables_together_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    zeros = dict.fromkeys("abc", np.zeros(50_000))
    for data in (mat(zeros, do_compression=True), npz(**zeros)):
        with pytest.raises(InputError, match=r"Unpacked.*1 MB"):
            read(data)


@pytest.mark.parametrize("variable", [np.ones((7, 3)), {"inner": np.ones((7, 3))}])
def test_a_false_shape_is_refused_before_it_takes_memory(variable):
    data = mat({"v": variable}).replace(struct.pack("<ii", 7, 3), struct.pack("<ii", 2**31 - 1, 0))
    with pytest.raises(InputError, match="past the limit"):
        read(data)
