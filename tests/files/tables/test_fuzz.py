"""Whatever the bytes, the outcome is finite points or an InputError."""

import gzip
import io
import random
import zipfile
from collections import Counter

import numpy as np
import openpyxl
import pytest

from explorer.core.errors import InputError
from explorer.files.tables import Columns, ReadOptions, can_be_read, read_table, table_points
from tests.files.tables.formats.reading import CSV, XY, mat, npy, npz, zipped
from tests.files.tables.formats.test_printouts import FRAMES

CELLS = [
    *[
        "1",
        "2",
        "3",
        "-4.5",
        "1,5",
        "1,234",
        "1.234",
        "1e400",
        "(3)",
        "$5",
        "7%",
        "−2",
        "²",
        "٣",
        "1_0",
        "nan",
        "inf",
        "NA",
        "?",
        "x",
        "y",
        "id",
        "Total",
        "2015",
    ],
    *("", " ", '"', '"a,b"', "#", "# a", "#N/A", "'=1", "1:2", "1 2", "\0", "é", "9" * 400),
    *("03/04/2024", "31.02.2024", "0000-01-01", "2024-01-31 25:00", "date", "45000", "sep=;"),
    *("08:30", "1:02:03 pm", "1/2", "½", "2×10⁻³", "10^999", "Mean", "float", "class", "..."),
]
TEXTS = [
    b'Title\n# a,b\nname,a,b,k\n"p, q",1.5,"2,000",u\nr,3,-4,v\ns,5,6,u\nTotal,9.5,2002,\n',
    "d;b\n01.02.2024;1,5 €\n03.02.2024;2,5 €\n".encode("utf-16"),
    b'"a" "b"\n"1"  1 2\n"2"  3 4\n',
    b"+1 1:0.5 2:1\n-1 2:3\n-1 1:2 2:4\n",
]
VARIABLES = {"X": XY, "y": [0, 1, 1, 0], "Xval": XY, "yval": [1, 0, 0, 1]}
BINARIES = [
    mat(VARIABLES),
    mat(VARIABLES, do_compression=True),
    mat({"s": {"a": XY}, "k": np.array(["p", "q", "p", "q"], object)}),
    npy(XY),
    npy(np.rec.fromrecords([(1, 2.5, "p"), (3, 4.5, "q")])),
    npz(**VARIABLES),
    zipped({"a.csv": CSV, "b.csv": CSV}),
    gzip.compress(CSV),
]
PRINTED = [
    *FRAMES.values(),
    '[{"a": 1, "b": {"c": 2.5}}, {"a": 3, "b": {"c": 4}}]',
    '{"a": {"0": 1, "1": 2}, "b": {"0": 3.5, "1": 4}}',
    '{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}',
    "{'X': [[1, 2], [3, 4]], 'y': ['p', 'q']}",
    "> x\n[1] 1 2\n[3] 3\n> y\n[1] 4 5 6\n",
    "array([[1, 2],\n ...,\n [3, 4]], shape=(9, 2))",
]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice([rng.randbytes(1), rng.choice([*CELLS, *",;\t\n"]).encode(), b""])
        data[at : at + rng.choice([0, 0, 1, 1, 5, 500])] = piece
    return bytes(data)


def random_table(rng):
    delimiter, width = rng.choice(",;\t |"), rng.randint(1, 5)
    cells = rng.sample(CELLS, 6) + ["1", "2.5", "7"] * rng.randint(0, 4)
    rows = [rng.choices(cells, k=width + rng.choice([0, 0, 0, 0, -1, 1])) for _ in range(9)]
    return "\n".join(map(delimiter.join, rows[: rng.randint(1, 9)])).encode()


def mutated_text(rng):
    return mutated(rng.choice(TEXTS), rng)


def mutated_printout(rng):
    return mutated(rng.choice(PRINTED).encode(), rng)


def mutated_binary(rng):
    """Most have one byte changed in place, which leaves the rest where its reader looks."""
    data = bytearray(rng.choice(BINARIES))
    if rng.random() < 0.3:
        return mutated(data, rng)[: rng.randint(1, 2 * len(data))]
    data[rng.randrange(len(data))] = rng.choice([0, 1, 2, 127, 255, rng.randrange(256)])
    return bytes(data)


def mutated_workbook(rng):
    if rng.random() < 0.2:
        return mutated(WORKBOOK, rng)
    with (
        zipfile.ZipFile(io.BytesIO(WORKBOOK)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        victim = rng.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, mutated(old.read(name), rng) if name == victim else old.read(name))
    return out.getvalue()


def small_workbook():
    book = openpyxl.Workbook()
    for row in (["a", "b", "k"], [1.5, 2, "u"], [3, "4,5", True]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


WORKBOOK = small_workbook()


def outcome(data, rng):
    def sometimes(*choices):
        return rng.choice(choices) if rng.random() < 0.15 else None

    options = ReadOptions(
        delimiter=sometimes(",", " ", "1", "\\"),
        decimal=sometimes("point", "comma"),
        header=sometimes("yes", "no"),
        points_in=sometimes("rows", "columns"),
        missing=sometimes("", "1,x"),
    )
    columns = Columns(*(sometimes("1", "2", "3", "a", "") for _ in range(3)))
    try:
        if sometimes(True):
            can_be_read(data)
        table = read_table(data, options)
        points = table_points(table, columns, rng.choice(["auto", "class", "value"])).points
    except InputError as error:
        assert str(error).isprintable()
        return "refused"
    assert len(points) > 0
    assert np.isfinite(points.xy).all()
    return "read"


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (random_table, 600),
        (mutated_text, 600),
        (mutated_printout, 600),
        (mutated_binary, 600),
        (mutated_workbook, 150),
    ],
)
def test_any_input_gives_points_or_a_refusal(make, count):
    rng = random.Random(0)
    outcomes = Counter(outcome(make(rng), rng) for _ in range(count))
    assert min(outcomes["read"], outcomes["refused"]) > count / 20
