import csv
import io
import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from explorer.core.points import Points
from explorer.document.scene import Scene
from explorer.files import results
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


@example([(1.0, 60.0), (2.0, 120.0), (4.0, 240.0), (7.0, 420.0)])
@example([(250000001.0, 1.0), (1.0, 1.0), (1.5, 2e-309), (249999998.5, 2e-189)])
@given(st.lists(st.tuples(*[st.floats(-1e100, 1e100)] * 2), min_size=1, max_size=30))
def test_floats_come_back_exactly(pairs):
    x, y = np.array(pairs).T
    points = table_points(read_table(write_csv({"a": x, "b": y}))).points
    assert np.array_equal(points.xy, pairs)


@pytest.mark.parametrize("lab", ["regression", "svm"])
@pytest.mark.parametrize("names", [("", ""), ("id", "class"), ("set", "value"), ("n", "km")])
@pytest.mark.parametrize("count", [2, 3, 6])
def test_exported_points_and_predictions_come_back(lab, names, count):
    points = Points.of(
        [(1, 0), (2, 1), (3, 0), (4, 1), (5, 1), (15, 3)],
        classes=[0, 1, 0, 1, 1, 0],
        values=[0.5, 7, 2, 9, 4, 22.5],
        test=[False, False, True, False, True, False],
        x_name=names[0],
        y_name=names[1],
    ).take(slice(count))
    fit = Scene(lab_name=lab).lab.fit(points)
    for data in (results.points_csv(points), results.predictions_csv(fit)):
        table = read_table(data)
        plain = table_points(table, label_as="value").points
        assert np.array_equal(plain.xy, points.xy)
        assert np.array_equal(plain.test, points.test)
        labelled = table_points(table, label_as="class").points
        assert np.array_equal(labelled.xy, points.xy)
        assert np.array_equal(labelled.classes, points.classes)
        assert labelled.class_names == points.class_names
        valued = table_points(table, Columns(label="4"), "value").points
        assert np.array_equal(valued.xy, points.xy)
        assert np.array_equal(valued.values, points.values)


def test_a_labels_name_never_heads_a_column_of_class_numbers():
    table = read_table(b"a,b,species\n1,2,cat\n5,7,dog\n2,1,cat\n")
    fit = Scene(lab_name="svm").lab.fit(table_points(table, label_as="class").points)
    row = next(csv.DictReader(io.StringIO(results.predictions_csv(fit).decode("utf-8-sig"))))
    assert "species" not in row
    assert (row["class"], row["species number"]) == ("cat", "0.0")
