import csv
import io
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.files.tables import Columns, read_table, table_points, write_csv

AWKWARD = [
    "=1+1",
    "+cmd",
    "-2+3",
    "@SUM(A1)",
    "'=1",
    "''x",
    "a;=1+1",
    'a;"=1',
    '"quoted", too',
    "# of cats",
    "NA",
    "'NA",
    "2015",
    "2024-01-01",
    "-1",
    "-",
    "<b>é</b>",
    "sep=;",
    "{a}",
    "Total",
    "a;b;c|d e",
]


def test_plain_columns_are_written_plainly():
    data = write_csv({"x": np.array([0.1, -2.0]), "class": ["-1", "b"], "n": [None, np.int8(3)]})
    assert data == b"\xef\xbb\xbfx,class,n\r\n0.1,-1,\r\n-2.0,b,3\r\n"


@pytest.mark.parametrize("text", [*AWKWARD, "\t=1", " =1", "a\n=1", "\r@x"])
def test_no_spreadsheet_finds_a_formula(text):
    written = write_csv({"x": [1.0], text: [text]}).decode("utf-8-sig")
    for delimiter in ",;\t":
        for row in csv.reader(io.StringIO(written, newline=""), delimiter=delimiter):
            assert not [cell for cell in row if re.match(r"\s*[-+=@]", cell) and cell != "-1"]


@pytest.mark.parametrize("text", AWKWARD)
def test_names_come_back(text):
    data = write_csv({text: [1.234, 5.678], "y": [1.0, 2.0], "class": [text, "zz"]})
    points = table_points(read_table(data), Columns("1", "2", "3"), "class").points
    assert points.xy.tolist() == [[1.234, 1], [5.678, 2]]
    assert (points.x_name, points.class_names[points.classes[0]]) == (text, text)


@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), min_size=1, max_size=30))
def test_floats_come_back_exactly(pairs):
    x, y = np.array(pairs).T
    points = table_points(read_table(write_csv({"a": x, "b": y}))).points
    assert np.array_equal(points.xy, pairs)
