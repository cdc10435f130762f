"""Tables as consoles and documents print them. The frames are the real programs' output."""

import numpy as np
import pytest

from explorer.core.errors import InputError
from tests.files.tables.formats.reading import XY, read, table, xy

FRAMES = {
    "pandas": """\
       town  leaf width (cm)    b
0  New York                1  2.0
1  San Jose                2  4.5
2      Oslo                3 -5.0
3   El Paso                4  8.0
""",
    "pandas, with a named index": """\
          leaf width (cm)    b
town
New York                1  2.0
San Jose                2  4.5
Oslo                    3 -5.0
El Paso                 4  8.0
""",
    "R": """\
      town a    b
1 New York 1  2.0
2 San Jose 2  4.5
3     Oslo 3 -5.0
4  El Paso 4  8.0
""",
    "tibble": """\
# A tibble: 4 × 3
  town         a     b
  <chr>    <dbl> <dbl>
1 New York     1   2
2 San Jose     2   4.5
3 Oslo         3  -5
4 El Paso      4   8
""",
    "data.table": """\
       town     a     b
     <char> <num> <num>
1: New York     1   2.0
2: San Jose     2   4.5
3:     Oslo     3  -5.0
4:  El Paso     4   8.0
""",
    "Markdown": """\
|    | town     |   leaf width (cm) |    b |
|---:|:---------|------------------:|-----:|
|  0 | New York |                 1 |  2   |
|  1 | San Jose |                 2 |  4.5 |
|  2 | Oslo     |                 3 | -5   |
|  3 | El Paso  |                 4 |  8   |
""",
    "kable": """\


|town     |  a|    b|
|:--------|--:|----:|
|New York |  1|  2.0|
|San Jose |  2|  4.5|
|Oslo     |  3| -5.0|
|El Paso  |  4|  8.0|
""",
    "tabulate": """\
    town        leaf width (cm)     b
--  --------  -----------------  ----
 0  New York                  1   2
 1  San Jose                  2   4.5
 2  Oslo                      3  -5
 3  El Paso                   4   8
""",
    "psql": """\
+----+----------+-------------------+------+
|    | town     |   leaf width (cm) |    b |
|----+----------+-------------------+------|
|  0 | New York |                 1 |  2   |
|  1 | San Jose |                 2 |  4.5 |
|  2 | Oslo     |                 3 | -5   |
|  3 | El Paso  |                 4 |  8   |
+----+----------+-------------------+------+
""",
}


@pytest.mark.parametrize("name", FRAMES)
def test_a_frame_keeps_its_names_and_its_words_whole(name):
    frame = table(FRAMES[name])
    assert frame.names[-3:] in [("town", "leaf width (cm)", "b"), ("town", "a", "b")]
    assert frame.body.column(frame.find("town")) == ["New York", "San Jose", "Oslo", "El Paso"]
    assert (xy(FRAMES[name]), read(FRAMES[name]).skipped) == (XY, 0)


@pytest.mark.parametrize(
    "text",
    [
        FRAMES["pandas"].lstrip(),
        FRAMES["pandas"].replace("Oslo", "Oslo by the sea"),
        FRAMES["pandas"].replace("town", "\x1b[1mtown\x1b[0m"),
        FRAMES["R"].replace("Oslo", "東京"),
        f">>> df\n{FRAMES['pandas']}\n[4 rows x 3 columns]\n>>> ",
        "".join(f"## {line}\n" for line in FRAMES["tibble"].splitlines()),
        "     [,1] [,2]\n[1,]    1  2.0\n[2,]    2  4.5\n[3,]    3 -5.0\n[4,]    4  8.0\n",
        "  a\n1 1\n2 2\n3 3\n4 4\n     b\n1  2.0\n2  4.5\n3 -5.0\n4  8.0\n",
        "   a  \\\n0  1\n1  2\n2  3\n3  4\n\n     b\n0  2.0\n1  4.5\n2 -5.0\n3  8.0\n",
        "> y\n[1]  2.0  4.5\n[3] -5.0  8.0\n> x\n[1] 1 2 3 4\n",
        repr(np.array(XY, np.float32)),
        str(list(zip(*np.array(XY).T, strict=True))),
        "In [1]: x\nOut[1]: array([1, 2, 3, 4])\n\nIn [2]: y\nOut[2]: array([2, 4.5, -5, 8])\n",
        "[('New York', 1, 2), ('Oslo', 2, 4.5), ('El Paso', 3, -5), ('Rome', 4, 8)]",
        "Runs 1, 2\n\na | b\n-|--\n**1** | 2\n2 | `4.5`\n3 | -5\n4 | 8\n\nSee pages 7, 8.\n",
        "shape: (4, 2)\n┌─────┬─────┐\n│ a   ┆ b   │\n│ --- ┆ --- │\n│ i64 ┆ f64 │\n╞═════╪═════╡\n"
        "│ 1 ┆ 2 │\n│ 2 ┆ 4.5 │\n│ 3 ┆ -5 │\n│ 4 ┆ 8 │\n└─────┴─────┘\n",
    ],
)
def test_other_printouts(text):
    assert (xy(text), read(text).skipped) == (XY, 0)


@pytest.mark.parametrize(
    "text",
    [
        repr(np.arange(4000).reshape(-1, 2)),
        str(np.arange(4000).reshape(-1, 2)),
        FRAMES["tibble"] + "# ℹ 140 more rows\n# ℹ Use `print(n = ...)` to see more rows\n",
        "       a  ...    b\n0    1.5  ...  2.5\n..   ...  ...  ...\n149  3.5  ...  4.5\n",
    ],
)
def test_a_shortened_printout_says_so(text):
    (row,) = read(text).left_out
    assert row.reason == "it stands for rows that were not printed"


def test_matlabs_common_factor_is_not_dropped():
    with pytest.raises(InputError, match="mat2str"):
        read("X =\n\n   1.0e+03 *\n\n    0.0010    2.0000\n    0.0020    4.5000\n")
