import subprocess
import sys

import numpy as np
import pytest

from explorer.core import limits
from explorer.core.errors import InputError
from explorer.files.tables import (
    Ambiguous,
    Columns,
    ReadOptions,
    TooManyRows,
    read_table,
    table_points,
)

XY = [[1.5, 2], [3, -4.25], [5, 6000]]


def read(text, x=None, y=None, label=None, label_as="auto", sample=False, **options):
    table = read_table(text.encode() if isinstance(text, str) else text, ReadOptions(**options))
    return table_points(table, Columns(x, y, label), label_as, sample=sample)


def xy(*arguments, **options):
    return read(*arguments, **options).points.xy.tolist()


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,2\n3,-4.25\n5,6000",
        "a,b\r\n1.5,2\r3,-4.25\n5,6000\r\n\x1a",
        "a;b\n1,5;2\n3;-4,25\n5;6.000,0\n",
        "a;b\n1,5;2\n3;-4,25\n5;6.000\n",
        "a;b\n1,5;2\n3;-4,25\n5;6\u202f000\n",
        "a;b\n1.5;2\n3;-4.25\n5;6'000\n",
        'a,b\n"1,5",2\n3,"-4,25"\n5,6000\n',
        'a,b\n1.5,2\n3,-4.25\n5,"6,000"\n',
        'a, b\n$1.50, $2\n$3, ($4.25)\n$5, "$6,000.00"\n',
        "a;b\n1,5 €;2%\n3 €;-4,25 %\n5 €;6000%\n",
        "a,b\n1.5,2\n3,−4.25\n５,6e3\n",
        "a,b\n1.5 cm,2\n3 cm,4.25-\n5cm,6.0D+03\n",
        "a\tb\n1.5\t2\n3\t-4.25\n5\t6000\n",
        "a\t\tb\n1.5\t2\n3\t\t-4.25\n5\t\t6000\n",
        "   a      b\n 1.5      2\n   3  -4.25  \n   5   6000\n",
        "a b\n1,5 2,0\n3,0 -4,25\n5,0 6000,0\n",
        "city        a      b\nNew York  1.5      2\nRome        3  -4.25\nLa Paz      5   6000\n",
        "| a | b |\n|---|---|\n| 1.5 | 2 |\n| 3 | -4.25 |\n| 5 | 6000 |\n",
        "```csv\na,b\n1.5,2\n3,-4.25\n5,6000\n```\n",
        "a,1.5,3,5\nb,2,-4.25,6000\n",
        "sep=;\na;b\n1,5;2\n3;-4,25\n5;6000\n",
        "Results, spring 2024\n\na,b\n1.5,2\n3,-4.25\n5,6000\n\nSource: the lab, 2024\n",
        "Our results from the lab in 2024\na b\n1.5 2\n3 -4.25\n5 6000\n",
        "Exported,2024-01-31\nRows,3\nBy,the lab\n\na,b\n1.5,2\n3,-4.25\n5,6000\n",
        "Rate,100,200\n\nname,a,b\np,1.5,2\nq,3,-4.25\nr,5,6000\n",
        "Sizes,\na,b\ncm,kg\n1.5,2\n3,-4.25\n5,6000\n",
        '# one, "two\n# a,b\n1.5,2\n# 7,8\n3,-4.25\n5,6000\n',
        "# made by the lab\n#\n# a b\n1.5 2\n3 -4.25 # odd\n5 6000\n",
        "% a comment\n// and another\na,b\n1.5,2\n3,-4.25\n5,6000\n",
        "n,a,b\nu,1.5,2\n#v,7,8\nv,3,-4.25\nw,5,6000\n",
        "colour,a,b\n#f00,1.5,2\n#0f0,3,-4.25\n#00f,5,6000\n",
        "#,a,b\n1,1.5,2\n2,3,-4.25\n3,5,6000\n",
        ",,\n,a,b,\n,1.5,2,\n,,,\n  \n,3,-4.25,\n,5,6000,\n,,,\n",
        "a,b\n1.5,2,\n3,-4.25,\n5,6000,\n",
        ",a,b\n0,1.5,2\n1,3,-4.25\n2,5,6000\n",
        "Id,a,b\n7,1.5,2\n3,3,-4.25\n9,5,6000\n",
        '"a" "b"\n"1" 1.5 2\n"2" 3 -4.25\n"4" 5 6000\n',
        "a,b\none,1.5,2\ntwo,3,-4.25\nthree,5,6000\n",
        "a,b\n1.5,2\na,b\n3,-4.25\n\na,b\n5,6000\n",
        "a,b\nNA,1\n1.5,2\n?,1\n3,-4.25\n1,inf\n#DIV/0!,1\n1,1e999\n1_0,1\n5,6000\n",
        "k,a,b\np,1.5,2\nq,3,-4.25\nr,5,6000\nTotal,9.5,5997.75\nAverage,3.2,1999.25\n",
        "k,a,b\np,1.5,2\nq,3,-4.25\nSubtotal,4.5,-2.25\nr,5,6000\n",
        "k,a,b\nTotal,9.5,5997.75\np,1.5,2\nq,3,-4.25\nr,5,6000\n",
        "k,a,b\np,1.5,2\nq,3,-4.25\nr,5,6000\nMin,1.5,-4.25\nMax,5,6000\n",
        "a,b\n1.5,2\n3,-4.25\n5,6000\n\nOther things\nc,d\n7,8\n9,10\n",
        "a,b\n1.5,2\n3,-4.25\n7,1,234\n5,6000\n",
        "a,b,c\n1.5,2,p\n3,-4.25,q\n5,6000,r\n7,12",
        'a,b,c\n1.5,2,"two\nlines"\n3,-4.25,5" pipe\n5,6000,"say ""hi"""\n',
        "a,b\n1.5,2\n3,-4.25\n4,5k\n5,6000\n",
    ],
)
def test_files_as_people_save_them_give_the_same_points(text):
    points = read(text).points
    assert (points.xy.tolist(), points.x_name, points.y_name) == (XY, "a", "b")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert read("âge;dépense €\n1;2\n3;4\n".encode(encoding)).points.y_name == "dépense €"


def test_a_named_encoding():
    assert read("рост,вес\n1,2\n".encode("cp1251"), encoding="cp1251").points.x_name == "рост"


@pytest.mark.parametrize(
    "text",
    [
        "1.5,2\n3,-4.25\n5,6000\n",
        "1,5;2\n3;-4,25\n5;6000\n",
        "1,5 2,0\n3,0 -4,25\n5,0 6000,0\n",
        "Some results\n1.5,2\n3,-4.25\n5,6000\n",
        "# three points from the lab\n1.5 2\n3 -4.25\n5 6000\n",
        "1,1.5,2\n2,3,-4.25\n3,5,6000\n",
        "p,1.5,2\nq,3,-4.25\nr,5,6000\n",
        '1.5   2\t"a b"\n3   -4.25\t"c"\n5   6000\t"d e f"\n',
    ],
)
def test_without_a_header_no_row_is_lost_and_names_stay_empty(text):
    points = read(text).points
    assert (points.xy.tolist(), points.x_name, points.y_name) == (XY, "", "")


def test_either_row_of_a_double_header_names_a_column():
    text = "depth,load\nfathoms,stone\n1,2\n"
    assert xy(text, "load", "depth") == xy(text, "stone", "fathoms") == [[2, 1]]


def test_valid_utf_8_is_never_taken_for_cp1252():
    assert xy("height cm,weight\n1234.5,−3.25\n1500.25,4000\n170,5.5\n180,7.5\n")[0][1] == -3.25


def test_units_in_brackets_stay_with_their_names_in_aligned_text():
    assert read("Height (cm) Weight (kg)\n170 60\n180 80\n").points.y_name == "Weight (kg)"


def test_school_years_are_not_months():
    assert xy("year,a,b\n2009-10,1,2\n2010-11,3,4\n") == [[1, 2], [3, 4]]


def test_headers_made_of_numbers():
    assert xy("land,2015,2016\np,1,2\nland,2015,2016\nq,3,4\n", "2016", "2015") == [[2, 1], [4, 3]]
    assert len(xy("1990,2000\n1991,2500\n1992,2700\n")) == 3
    assert xy(",0,1\n0,5,6\n1,7,8\n") == [[5, 6], [7, 8]]
    assert xy("10,20\n1,2\n", "20", "10", header="yes") == [[2, 1]]
    assert read("a,b\n1,2\n", header="no").points.x_name == ""


def test_left_out_rows_keep_their_line_numbers():
    imported = read('Title\n\na,b,c\n1,2,"x\ny"\n,3,z\n4,five,z\n6,inf,z\n7,8,z,9\n3,4,z\n')
    assert imported.skipped == 4
    assert imported.left_out == (
        (6, '"a" is missing', False),
        (7, '"b" is "five", which is not a number', False),
        (8, '"b" is "inf", which is too large', False),
        (9, "it has 4 cells, and the table has 3 columns", True),
    )


def test_rows_that_only_resemble_totals_stay():
    assert len(xy("a,b\n1,1\n2,2\n3,3\n6,6\n")) == 4
    assert len(xy("grade,a,b\npoor,1,5\naverage,2,7\ngood,3,1\naverage,4,2\n")) == 4
    assert len(xy("k,a,b\npart,1,5\ntotal,2,7\npart,3,1\ntotal,4,2\n", label="k")) == 4


def test_a_gap_in_aligned_text_does_not_shift_the_columns():
    assert xy("a  b  c\n1  2  3\n4     6\n7  8  9\n", y="b") == [[1, 2], [7, 8]]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("a;b\n1;1,234\n2;5,678\n", 1234, 1.234),
        ("a;b\n1;1.234\n2;5.678\n", 1.234, 1234),
        ('a,b\n1,1.234\n"2,5",5.678\n', 1.234, 1234),
        ("a\tb\n1\t1,234\n2\t567\n", 1234, 1.234),
    ],
)
def test_an_ambiguous_number_is_asked_about(text, point, comma):
    with pytest.raises(Ambiguous, match=r'"1.234" on line 2.*--decimal point') as asked:
        read(text)
    assert asked.value.option == "decimal"
    assert xy(text, decimal="point")[0] == [1, point]
    assert xy(text, decimal="comma")[0] == [1, comma]


def test_evidence_settles_the_decimal_mark():
    assert xy("a;b\n0,5;1,234\n")[0] == [0.5, 1.234]
    assert xy("a;b\n1;1,234\n2;0,678\n")[0] == [1, 1.234]
    assert xy("a;b\n1;1.234\n2;1.234.567\n")[0] == [1, 1234]
    assert xy("a;b\n" + "1;1,234\n" * 3000 + "2;1,5\n")[0] == [1, 1.234]
    assert xy("a\tb\n1\t1.234\n")[0] == [1, 1.234]
    assert xy('a,b\n1,"12,34,567"\n')[0] == [1, 1234567]


def test_a_footer_is_no_evidence_and_mixed_marks_are_asked_about():
    assert xy("a;b\n1,5;2\n2,5;3\nVersion 1.2\n") == [[1.5, 2], [2.5, 3]]
    with pytest.raises(Ambiguous, match=r"line 2 has a decimal point.*line 3 has a decimal comma"):
        read("a;b\n1;1.5\n2;2,5\n")


def test_only_a_used_column_can_be_ambiguous():
    assert xy("a;b;c;d\n1;2;1,234;03/04/2024\n", y="b") == [[1, 2]]


@pytest.mark.parametrize(
    "written",
    [
        "2024-07-02",
        "2024/7/2",
        "02.07.2024",
        "2 Jul 2024",
        "2-Jul-24",
        '"July 2nd, 2024"',
        "2024-07-02T02:00:00+02:00",
        "2024-07-02 12:00 AM",
        "20240702",
        "45475",
    ],
)
def test_dates_become_decimal_years(written):
    points = read(f"date,b\n{written},1\n").points
    assert (points.xy[0, 0], points.x_name) == (2024.5, "date (decimal year)")


def test_the_order_of_a_date_comes_from_evidence_or_is_asked_about():
    assert xy("d,b\n02/07/2024,1\n13/07/2024,2\n")[0][0] == 2024.5
    assert xy("d,b\n07/02/2024,1\n07/13/2024,2\n")[0][0] == 2024.5
    text = "d,b\n01/01/2024,1\n02/07/2024,2\n"
    with pytest.raises(Ambiguous, match=r'"02/07/2024" on line 3.*--dates day-first'):
        read(text)
    assert xy(text, dates="day-first")[1][0] == 2024.5
    assert xy(text, dates="month-first")[1][0] == pytest.approx(2024 + 37 / 366, abs=1e-9)
    with pytest.raises(Ambiguous, match="has the month first"):
        read("d,b\n13/01/2024,1\n01/13/2024,2\n")


def test_a_number_among_dates_is_a_date_that_lost_its_format_or_is_left_out():
    points = read("d,b\n" + "2024-01-01,1\n" * 3 + "45475,3\n7,4\n").points
    assert points.xy[:, 0].tolist() == [2024, 2024, 2024, 2024.5]


def test_columns_go_by_name_and_then_by_number():
    text = "Big One,1,t,T,u,u,# of cats\n1,2,3,4,5,6,7\n"
    assert xy(text, " big one ", "1") == [[1, 2]]
    assert xy(text, "T", "6") == [[4, 6]]
    assert xy(text, "# of cats", "t") == [[7, 3]]
    assert xy(text, y="Big One") == [[2, 1]]
    with pytest.raises(InputError, match=r'2 columns are named "u".*5 or 6'):
        read(text, "u")
    assert xy(text, 1, 0) == [[2, 1]]


def test_columns_named_x_and_y_are_preferred():
    assert xy("t,y,x\n1,2,3\n") == [[3, 2]]
    assert xy("y,x1,x2\n1.5,2,3\n") == [[2, 1.5]]


def test_classes_are_merged_and_sorted():
    imported = read(
        "k,a,b\nDog,1,1\n cat,2,2\ndog ,3,3\nNA,4,4\nCAT,5,5\nTotal,7,7\n", label_as="class"
    )
    assert (imported.label_kind, imported.skipped) == ("class", 2)
    assert imported.points.class_names == ("cat", "Dog")
    assert imported.points.classes.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("cells", "names", "classes"),
    [
        ("10 +2 2.0 -1", ("-1", "2", "10"), [2, 1, 1, 0]),
        ("10 9 9 other", ("9", "10", "other"), [1, 0, 0, 2]),
        ("+ - - +", ("+", "-"), [0, 1, 1, 0]),
        ("none mild none mild", ("mild", "none"), [1, 0, 1, 0]),
        ("1a 1b 1a 2a", ("1a", "1b", "2a"), [0, 1, 0, 2]),
    ],
)
def test_class_names(cells, names, classes):
    text = "".join(f"{i * i},0.5,{cell}\n" for i, cell in enumerate(cells.split()))
    for header in ("a,b,k\n", ""):
        points = read(header + text, label_as="class").points
        assert (points.class_names, points.classes.tolist()) == (names, classes)


def test_a_numeric_label_fills_values_and_few_values_make_classes():
    few = "a,b,c\n1,2,7\n3,4,5\n5,6,7\n"
    assert read(few).label_kind is None
    assert read(few, label_as="value").label_kind is None
    assert read(few, label="c").label_kind == "class"
    imported = read(few, label="c", label_as="value")
    assert (imported.label_kind, imported.points.value_name) == ("value", "c")
    assert imported.points.values.tolist() == [7, 5, 7]
    assert imported.points.classes.tolist() == [1, 0, 1]
    many = "a,b,c\n" + "".join(f"1,2,{i}\n" for i in range(13))
    assert read(many, label="c").label_kind == "value"
    with pytest.raises(InputError, match=r"13 different values.*limit of 12"):
        read(many, label="c", label_as="class")


def test_libsvm_files_bring_their_labels_and_their_zeros():
    text = "# two classes\n+1 1:0.5 2:1.234\n-1 2:3 3:9 # note\n-1\n"
    for label_as in ("class", "value", "auto"):
        points = read(text, label_as=label_as).points
        assert points.xy.tolist() == [[0.5, 1.234], [0, 3], [0, 0]]
        assert (points.class_names, points.values.tolist()) == (("-1", "1"), [1, -1, -1])
    assert xy(text, "3", "1") == [[0, 0.5], [9, 0], [0, 0]]
    assert xy("1 0:5 1:6\n0 1:7\n") == [[5, 6], [0, 7]]


@pytest.mark.parametrize("rows", [110, 2000])
def test_past_the_point_limit_only_a_seeded_sample_is_given(monkeypatch, rows):
    monkeypatch.setattr(limits, "POINTS", 100)
    text = "a,b\n" + "".join(f"{i},{-i}\n" for i in range(rows))
    with pytest.raises(TooManyRows, match="limit of 100 points"):
        read(text)
    points = read(text, sample=True).points
    assert points == read(text, sample=True).points
    assert len(set(points.xy[:, 0])) == 100
    assert np.array_equal(points.xy[:, 0], -points.xy[:, 1])
    assert points.xy[:, 0].mean() == pytest.approx(rows / 2, rel=0.2)


def test_a_table_at_the_point_limit_is_read_whole(monkeypatch):
    monkeypatch.setattr(limits, "POINTS", 100)
    imported = read("a,b\n" + "1,2\n" * 100 + "NA,1\n" + ",\n" * 1000)
    assert (len(imported.points), imported.sampled) == (100, False)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", {}, "empty"),
        ("\ufeff \n", {}, "empty"),
        (b"\x00\x01\x02\x03" * 50, {}, "binary"),
        (b"\x89abc\r\n\x1a\n\x00\x00\x81\x8d", {}, "nor text"),
        ("<html>\n<p>1,2\n3,4", {}, "HTML"),
        ("a,b\n", {}, "no numbers"),
        ("just\nsome words\n", {}, "no numbers"),
        ("a\n1\n2\n", {}, "two columns of numbers"),
        ("id,b\n1,5\n2,7\n", {}, "index"),
        ('a,b\n1,2\n3,"4', {}, "line 3 is never closed"),
        ('a,b\n1,2\n3,"4\n', {}, "line 3 is never closed"),
        ('a,b,c\n1,2,"\n3,4,p\n5,6,"\n7,8,q\n', {}, "stray quote on line 2"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", {}, "names 2 columns, but the rows have 4"),
        ("a,b\n1,2,5\n1,4,5\n3,7,25\n", {}, "names 2 columns, but the rows have 3"),
        ("1 1:2 2:3\n1 1:2 2:3\n-1 1:4 2:", {}, "Line 3"),
        ("1 1:2 999999:3\n", {}, "columns"),
        ("a,b,k\n1,2,p\n", {"x": "k"}, 'text, not numbers, in "k"'),
        ("a,b,k\n1,2,p\n", {"label": "k", "label_as": "value"}, "text, not numbers"),
        ("a,b\n1,2\n", {"x": "c"}, 'no column "c". Use "a", "b"'),
        ("a,b\n1,2\n", {"x": "0"}, "from 1 to 2"),
        ("a,b\n1,2\n3,4\n", {"label_as": "class"}, "--label"),
        ("a,b\n1,2\n", {"decimal": "dot"}, "point or comma"),
        ("a,b\n1,2\n", {"encoding": "nonsense"}, "not an encoding"),
        ("é,b\n1,2\n", {"encoding": "ascii"}, "not text in"),
        ("a,b\n1,2\n", {"delimiter": "ab"}, "one character"),
        ("a,b\n1,2\n", {"sheet": "1"}, "workbooks"),
    ],
)
def test_refusals_name_the_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        read(data, **options)


@pytest.mark.parametrize(("name", "mark"), [("tab", "\t"), ("\\t", "\t"), (":", ":")])
def test_a_named_delimiter(name, mark):
    assert xy(f"a{mark}b\n1{mark}2\n", delimiter=name) == [[1, 2]]


def test_importing_the_package_loads_no_reader_library():
    script = "import sys, explorer.files.tables; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "explorer.files.tables" in loaded.split()
    assert not {"charset_normalizer", "mat4py", "python_calamine"} & set(loaded.split())
