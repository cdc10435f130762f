"""Tables that are easy to misread: each gives the right points, or says what is wrong."""

import pytest

from explorer.core.errors import InputError
from explorer.files.tables import Ambiguous, Columns, ReadOptions, read_table, table_points

XY = [[1, 2], [2, 4.5], [3, -5], [4, 8]]


def read(text, label_as="auto", put_back=(), **options):
    table = read_table(text.encode(), ReadOptions(**options))
    return table_points(table, Columns(), label_as, put_back=put_back)


def xy(text, **options):
    return read(text, **options).points.xy.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "hours,km\n1,60\n2,120\n4,240\n7,420\n",
        "a,b\n612,12.5\n110,4\n202,3.5\n300,5\n",
        "k,a,b\np,1,60\nq,2,120\nr,4,240\n,7,420\n",
        "name,a,b\nAnn,1,5\nBo,2,7\nCy,3,1\nMax,4,2\n",
        "state,a,b\nRI,1,5\nSC,2,7\nND,3,1\nSD,4,2\nTotal,10,15\n",
        "0,1,2\n0.5,1.5,2.5\n1.5,2.5,3.1\n2.5,3.5,4.7\n",
    ],
)
def test_a_row_of_numbers_is_data_unless_its_caption_says_otherwise(text):
    assert len(xy(text)) == 4


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("k,a,b\np,1,2\nq,3,4\nTotal,7,8\n", 4),
        ("k,a,b\np,1,2\nq,3,4\nAverage,7,8\n", 4),
        ("a,b\n1,2\n3,4\n7,8,9\n", 4),
        ("a,b,c\n1,2,p\n3,4,q\n7,8", 4),
        ("a,b\n1,2\n3,4\n\nc,d\n7,8\n", 6),
        ("r,7,8\n\nk,a,b\np,1,2\nq,3,4\n", 1),
    ],
)
def test_any_left_out_row_that_has_its_numbers_can_be_put_back(text, line):
    assert [row.line for row in read(text).left_out if row.can_put_back] == [line]
    assert sorted(xy(text, put_back={line})) == [[1, 2], [3, 4], [7, 8]]


@pytest.mark.parametrize(
    "text",
    [
        "Town          Rooms Area\nNorth Lake        3 120\nOld Mill Bay      4 155\nEast  5 210\n",
        "Town name   Rooms Area\nNorth Lake      3 120\nSouth           4 155\nEast  5 210\n",
        "Ann F 3 120\nBo M 4 155\nCy M 5 210\n",
        "name sex a b\nAnn F 3 120\nBo M 4 155\nCy M 5 210\nDi 6 1\nEd 7 2\n",
        "Town Rooms Area\nNorth Lake 3 120\nSouth Hill 4 155\nEast 5 210\n",
        "North Lake   3 120\nSouth Hill   4 155\nEast         5 210\n",
        "Road      a   b\nRoute 66  3 120\nHigh St   4 155\nA1        5 210\n",
        "3 120\n4 155\n5 210\n",
        "3,0 120,0\n4,0 155,0\n5,0 210,0\n",
    ],
)
def test_neighbouring_columns_stay_apart(text):
    assert xy(text) == [[3, 120], [4, 155], [5, 210]]


def test_a_space_groups_thousands_where_the_header_leaves_no_doubt():
    text = "City     Area   People\nParis     105   2 161\nLe Havre   47   1 700\n"
    assert xy(text) == [[105, 2161], [47, 1700]]


@pytest.mark.parametrize(
    "text",
    [
        "x = [1, 2, 3, 4]\ny = [2, 4.5, -5, 8]\n",
        "y=[2,4.5,-5,8]; x=[1,2,3,4]; n = 4",
        "import numpy\nx = numpy.array([1, 2,\n 3, 4]).reshape(-1, 1)\ny = (2, 4.5, -5, 8) # 1 2",
        "x <- c(1, 2, 3, 4)\ny <- c(2, 4.5, -5, 8)\n",
        "x = [1 2 3 4];\ny = [2 4.5 -5 8];\n",
        "x = [1; 2; 3; 4];\ny = [2; 4.5; -5; 8];\n",
        "A = [1 2; 2 4.5; 3 -5; 4 8]",
        "{'x': [1, 2, 3, 4], 'y': [2, 4.5, -5, 8]}",
        'sep=,\n"x = [1"," 2"," 3"," 4]"\n"y = [2"," 4.5"," -5"," 8]"\n',
        "x: 1, 2, 3, 4\ny: 2, 4.5, -5, 8\n",
        "Time (s): 1, 2, 3, 4\nDistance run: 2, 4.5, -5, 8\n",
        "x = 1 2 3 4\ny = 2 4.5 -5 8\n",
        "x = [1, 2, 3, 4]\ny = [2, 4.5, -5, 8]\nplt.xlim(0, 5)\n",
        "[1, 2, 3, 4]\n[2, 4.5, -5, 8]\n",
        "[(1, 2), (2, 4.5), (3, -5), (4, 8)]",
        "[[ 1.   2. ]\n [ 2.   4.5]\n [ 3.  -5. ]\n [ 4.   8. ]]",
        "A = (1; 2)\nB = (2; 4,5)\nC = (3; -5)\nD = (4; 8)\n",
        "| x | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n| y | 2 | 4.5 | -5 | 8 |\n",
        "Our results\n\nx\t1\t2\t3\t4\ny\t2\t4.5\t-5\t8\n",
        "Hours studied 1 2 3 4\nScore 2 4.5 -5 8\n",
        "x;1;2;3;4;5\ny;2;4,5;-5;8;\n",
        "x,1,2,3,4\ny,2,4.5,-5,8\nkind,p,p,q,q\n",
        "1,2,3,4\n2,4.5,-5,8\n",
        'a,b,c\n1,2,"[1, 2]"\n2,4.5,"[3, 4]"\n3,-5,"[5, 6]"\n4,8,"[7, 8]"\n',
    ],
)
def test_lists_and_sideways_tables(text):
    assert xy(text) == XY


def test_a_matrix_of_features_and_a_list_of_classes():
    points = read(
        "X = [[1, 2], [2, 4.5], [3, -5], [4, 8]]\ny = ['p', 'p', 'q', 'p']", "class"
    ).points
    assert (points.xy.tolist(), points.classes.tolist()) == (XY, [0, 0, 1, 0])


def test_long_lists_are_read_whole():
    assert len(xy(f"x = {list(range(9000))}\ny = {list(range(9000))}")) == 9000


def test_a_table_that_can_be_read_either_way_up_is_asked_about():
    text = "Student,A,B,C,D\nhours,1,2,3,4\nscore,2,4.5,-5,8\n"
    with pytest.raises(Ambiguous, match="--points-in rows or --points-in columns"):
        read(text)
    assert xy(text, points_in="columns") == XY
    assert xy(text, points_in="rows") == [[1, 4], [2, 8]]


ARFF = """% Min Max
% a: 1 4
@RELATION demo
@attribute kind {0, 1}
@attribute 'leaf width' REAL
@attribute note string
@attribute height numeric % cm
@DATA
0,1,'a, b',2
% 7,7,7,7
1, 2, "it's 5%", 4.5 % checked
1,?,x,3
0,3,x,-5
1,4,?,8,{2}
"""


def test_arff():
    imported = read(ARFF, "class")
    points = imported.points
    assert (points.xy.tolist(), points.x_name, points.y_name) == (XY, "leaf width", "height")
    assert points.classes.tolist() == [0, 1, 0, 1]
    assert imported.left_out == ((12, '"leaf width" is missing', False),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = [1, 2, 3, 4]\ny = [2, 4, 5]\n", '"x" has 4, "y" has 3'),
        ("x = np.linspace(0, 1, 4)\ny = [2, 4, 5, 6]\n", "two columns of numbers"),
        ("x 1 2 3 4 5\ny 2 4 5 8\n", "differ in length"),
        (ARFF.partition("@DATA")[0], "@data"),
        (ARFF + "{1 3, 3 -5}\n", "SparseToNonSparse"),
        ("4], 3, 2,x = [1\n8], 5, 4.5,y = [2\n", "outside the lists"),
        ("4], 3, 2,x = np.array([1\n8], 5, 4.5,y = np.array([2\n", "outside the lists"),
        ("x = [1, 2, 3, 4]\ny = [2, 4, 5", "outside the lists"),
        ("x = [1, 2, 3, 4]\ny = [2, 4, 5, 8]\na, b = 1, 2\n", "outside the lists"),
        ("(1, 2)\n(2, 4.5)\n(3,", "outside the lists"),
        ("x,1,2,3,4,5\ny,2,n.d.,5,8,9\n", "--points-in"),
        ("1,2,3,4,5,x\n2,4,5,8,9,y\n", "--points-in"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("RowNumber,ParcelId,a,b,late", ("a", "b")),
        ("obs,zip code,a,b,late", ("a", "b")),
        ("id_client,customerid,a,b,late", ("a", "b")),
        ("ROWNUMBER,PARCELID,a,b,late", ("a", "b")),
        ("id,parcel id,a,b,late\n-,-,-,-,-", ("a", "b")),
        ("day,paid,a,b,late", ("day", "b")),
        ("day,y,x,b,late", ("x", "y")),
    ],
)
def test_regression_predicts_the_last_measurement_from_the_first(header, expected):
    rows = "1,9041,3.1,20,0\n2,9177,4.2,26,0\n3,9310,2.5,31,1\n4,9002,6.6,44,1\n"
    points = read(f"{header}\n{rows}").points
    assert (points.x_name, points.y_name) == expected


def test_a_name_without_letters_does_not_mark_an_index():
    assert xy("€,kg\n1,2\n3,4\n") == [[1, 2], [3, 4]]


def test_dates_in_an_unnamed_first_column_are_no_index():
    assert xy(",kg\n2024-01-01,2\n2025-01-01,4\n") == [[2024, 2], [2025, 4]]


def test_an_identifier_or_a_constant_at_the_end_is_not_predicted():
    points = read("a,b,error,site id\n1.5,2,0.1,7\n2.5,3,0.1,8\n3.5,9,0.1,7\n").points
    assert (points.x_name, points.y_name) == ("a", "b")
