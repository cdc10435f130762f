"""Fractions, powers, times and gaps, and the rows round a header that are not data."""

import pytest

from explorer.files.tables.numbers import is_number
from tests.files.tables.formats.reading import XY, npy, read, table, xy


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[("3/4", 0.75), ("-3/4", -0.75), ("-1 1/2", -1.5), ("½", 0.5), ("1½", 1.5)],
        *[("1/1000", 0.001), ("1.0×10⁻³", 0.001), ("2.5 x 10^-3", 0.0025), ("10²", 100)],
        *[("2*10**3", 2000), ("−2·10^(−2)", -0.02), ("1,5×10³", 1500), ("-10^{12}", -1e12)],
    ],
)
def test_numbers(cell, value):
    assert xy(f"a;b\n{cell};1\n7;2\n")[0][0] == value


@pytest.mark.parametrize(
    "cell", ["1/0", "03/04", "3/2024", "2010/11", "12¹", "110²", "2^3", "1/2/3"]
)
def test_what_only_looks_like_a_number(cell):
    assert not is_number(cell)


def test_a_power_is_one_cell_in_aligned_text():
    assert xy("a b\n1.5 × 10³ 2\n2 × 10⁻¹ 3\n") == [[1500, 2], [0.2, 3]]


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        ("08:00,09:30", [8, 9.5], "hours"),
        ("12:30 AM,12:30 pm,1:15 p.m.", [0.5, 12.5, 13.25], "hours"),
        ("08:30,09:00:36", [8.5, 9.01], "hours"),
        ("45:00,1:30:00", [0.75, 1.5], "hours"),
        ("3:30,1:30:00", [1.5], "hours"),
        ("3:45,4:30", [3.75, 4.5], "hours or minutes"),
        ("1:01.5,2:00.0", [1.025, 2], "minutes"),
    ],
)
def test_times(cells, values, unit):
    points = read("t,b\n" + "".join(f"{cell},1.5\n" for cell in cells.split(","))).points
    assert (list(points.xy[:, 0]), points.x_name) == (pytest.approx(values), f"t ({unit})")


def test_times_and_ratios_are_the_last_choice():
    assert xy("at,a,b,bp\n08:00,1.5,2.5,120/80\n09:00,3.5,4.5,130/85\n") == [[1.5, 2.5], [3.5, 4.5]]


def test_a_day_and_a_month_are_no_fraction():
    assert table("date,b\n1/5,2\n1/6,3\n").numeric_columns == [1]


@pytest.mark.parametrize(
    ("data", "missing"),
    [
        ("a,b\n1,2\n3,9999.0\n-99,4\n", "9999, -99"),
        ("a;b\n1;2,0\n3;-99,9\n;4\n", "-99.9"),
        ("a,b\n3,n.d.\n5,n.d.\n1,2\n", "n.d."),
        (npy([[1, 2], [3, -1.0], [-1, 4]]), "-1"),
    ],
)
def test_the_user_says_what_marks_a_gap(data, missing):
    imported = read(data, missing=missing)
    assert imported.points.xy.tolist() == [[1, 2]]
    assert [row.reason.endswith("is missing") for row in imported.left_out] == [True, True]


@pytest.mark.parametrize(
    ("missing", "classes"),
    [(None, ("EU", "Na")), ("", ("?", "EU", "NA")), ("?", ("EU", "NA"))],
)
def test_the_users_gaps_replace_the_usual_ones(missing, classes):
    text = "a,b,k\n1,2,NA\n3,4,EU\n5,6,?\n7,8,\n9,1,Na\n"
    assert read(text, "class", missing=missing).points.class_names == classes


@pytest.mark.parametrize(
    "top",
    [
        "Springs, second run\na,b",
        "Results, spring\na,b",
        "Spring results,second run\na,b",
        "a,b\nticks,counts",
        "a,b\nn.d.,n.d.",
        "Mean: 2.5\nSD: 1.2\nN: 4\nMin: 1\nMax: 4\nMedian: 2\n\na,b",
        "Results, 2024\n\na,b",
        "a,b\ncm,kg",
        "a,b\n(cm),(kg)",
        "Springs, second run\na,b\nseconds,metres",
        "a,b\nfloat64,int",
        "a,b\n<dbl>,<dbl>",
        "n,4\nMean,2.5,2.4\nSD,1.3,5.5\n\na,b",
        "stat,p,q\nMin,1,-5\nMax,4,8\nMean,2,2\nMedian,2,3\nSD,1,5\na,b",
        "Fit\nslope,0.85,0.1\noffset,0.25,0.3\n\na,b",
    ],
)
def test_the_header_is_found_among_titles_units_types_and_summaries(top):
    points = read(top + "\n1,2\n2,4.5\n3,-5\n4,8\n").points
    assert (points.xy.tolist(), points.x_name, points.y_name) == (XY, "a", "b")


def test_a_report_above_aligned_columns():
    report = "Model: 2 Parameters\n\n  B0  0.5  0.1\n  B1  0.2  0.1\n\nData:   y   x\n"
    assert xy(report + "  2  1\n  4.5  2\n  -5  3\n  8  4\n") == XY


def test_a_header_under_a_title_may_look_like_units():
    assert table("Run 1, cart\ns,t\n1,2\n3,4\n").names == ("s", "t")


def test_a_description_printed_above_its_frame():
    summary = "         a    b\ncount  2.0  2.0\nmean   1.5  3.2\n\n"
    assert xy(summary + "   a    b\n0  1  2.0\n1  2  4.5\n") == XY[:2]


def test_statistics_right_under_the_header():
    assert xy("k,a,b\nMean,2,2\nSD,1,5\np,1,2\nq,2,4.5\nr,3,-5\ns,4,8\n") == XY


def test_oranges_rows_of_types_and_roles():
    imported = read("k\ta\tb\tn\nd\tc\tc\td\nclass\t\t\tmeta\n0\t1\t2\tp\n1\t3\t5\tq\n", "class")
    assert (imported.columns, imported.skipped) == ((1, 2, 0), 0)


def test_the_column_of_sets_is_not_the_label():
    text = "a,b,k,set\n1.5,2,0,train\n3.5,4,1,train\n5.5,6,1,test\n"
    assert read(text, "class").columns == (0, 1, 2)
